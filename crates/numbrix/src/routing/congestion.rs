//! The costs that guide the routes, and the search's one move: rerouting a segment more cheaply.

use fearless_simd::{Level, Simd, dispatch};
use grid_core::Engine;
use search_kit::Rng;

use super::routes::{NONE, Routes};
use super::window::{CELLS, FORBIDDEN, MAX_SEGMENT, SIDE, Window};
use crate::Moves;
use crate::map::Map;

/// What a route gains by taking an empty spot. It sets the scale of the other costs.
const VACANCY: i16 = 112;
/// What each other route on a spot adds to its cost, when spots may be shared.
const SHARING: i16 = 2 * VACANCY;
/// The same when they may not: more than any segment can gain.
const NO_SHARING: i16 = 2000;
/// What each cell too many costs a route, and each cell too few. Both are less than a vacancy, so
/// that a fault can pass into a route's length, and come out of it anywhere along the route.
const TOO_LONG: i16 = 90;
const TOO_SHORT: i16 = 64;
/// Random costs up to this break ties. More explores further, and takes more poor moves.
const NOISE: usize = 32;
/// A window takes its noise from a table, at one of this many offsets, which spares drawing a
/// random number for each cell.
const NOISE_PATTERNS: usize = 256;
/// The least and the most cells in a segment to be rerouted. Longer segments move a route further,
/// and take longer to search than that is worth.
const SEGMENT_CELLS: [usize; 2] = [3, 9];
/// The most nodes that a gap's cursor skips between reroutes. More spreads the reroutes along the
/// route sooner, and takes longer to walk.
const MAX_SKIP: usize = 20;
/// One in this many reroutes along a route with a free end are at that end.
const END_ODDS: usize = 4;

/// Routes, and what each spot and each cell of length costs them.
pub(super) struct Congestion {
    pub(super) map: Map,
    pub(super) routes: Routes,
    /// Each spot's history cost, which rises while it is shared and falls while it is empty.
    pub(super) history: Vec<i16>,
    /// The length penalty of each gap, for each cell: it rises while the route is too long, and
    /// falls while it is too short.
    pub(super) penalties: Vec<i16>,
    /// Every spot that does not have exactly one node, and some that have been mended since.
    pub(super) faults: Vec<u16>,
    pub(super) rng: Rng,
    /// The work done since this was last reset, in a budget's steps.
    pub(super) work: u64,
    /// How many reroutes have changed a route.
    pub(super) changes: u64,
    is_listed: Vec<bool>,
    /// The cost of entering each spot, with room at the end for a window to overhang.
    entry_costs: Vec<i16>,
    sharing: i16,
    /// For each gap, the node at which its last reroute began.
    cursors: Vec<u32>,
    noise: Vec<i16>,
    window: Window,
    level: Level,
}

/// The nodes between two that stay, and the rows and columns that they all span.
struct Segment {
    from: u32,
    to: u32,
    cells: usize,
    low: [usize; 2],
    high: [usize; 2],
}

impl Congestion {
    pub(super) fn new(map: Map, engine: Engine, seed: u64) -> Self {
        let (spots, mut rng) = (map.tiles.len(), Rng::new(seed));
        Self {
            routes: Routes::new(&map),
            history: vec![0; spots],
            penalties: vec![0; map.gaps.len()],
            faults: Vec::new(),
            work: 0,
            changes: 0,
            is_listed: vec![false; spots],
            entry_costs: vec![FORBIDDEN; spots + SIDE * (map.stride() + 1)],
            sharing: NO_SHARING,
            cursors: Vec::new(),
            noise: (0..NOISE_PATTERNS + CELLS).map(|_| rng.below(NOISE) as i16).collect(),
            window: Window::new(map.moves.directions()),
            level: search_kit::level(engine),
            rng,
            map,
        }
    }

    /// Recomputes every cost, after the routes or the history costs were changed from outside.
    pub(super) fn reset(&mut self, may_share: bool) {
        self.sharing = if may_share { SHARING } else { NO_SHARING };
        self.cursors = (0..self.map.gaps.len()).map(Routes::start).collect();
        self.update_costs();
    }

    pub(super) fn update_costs(&mut self) {
        for spot in 0..self.map.tiles.len() {
            if self.map.tiles[spot] == crate::map::EMPTY {
                self.update_cost(spot);
            }
        }
        self.work += self.map.tiles.len() as u64 / 4;
    }

    #[inline]
    pub(super) fn update_cost(&mut self, spot: usize) {
        let occupancy = self.routes.occupancy[spot];
        self.entry_costs[spot] =
            self.history[spot] - VACANCY + self.sharing * occupancy.min(8) as i16;
        if occupancy != 1 && !std::mem::replace(&mut self.is_listed[spot], true) {
            self.faults.push(spot as u16);
        }
    }

    /// Drops the spots that are no longer at fault from the list.
    pub(super) fn prune_faults(&mut self) {
        self.faults.retain(|&spot| {
            let spot = usize::from(spot);
            self.is_listed[spot] = self.routes.occupancy[spot] != 1;
            self.is_listed[spot]
        });
    }

    /// Reroutes a segment through `spot`, if any route visits it.
    pub(super) fn reroute_at(&mut self, spot: usize) {
        let which = self.rng.below(self.routes.occupancy[spot].into());
        let chosen = self.routes.on(spot).nth(which);
        if let Some(node) = chosen {
            self.reroute(self.routes.node(node).previous, 1);
        }
    }

    /// Reroutes a segment a little further along a route than last time.
    pub(super) fn reroute_along(&mut self, gap: usize) {
        // A free end is the one place where a route can grow in a corridor, or by a single cell.
        let finish = self.routes.node(Routes::start(gap) + 1);
        if finish.spot == 0 && self.rng.below(END_ODDS) == 0 {
            return self.reroute(finish.previous, 0);
        }
        let mut node = self.cursors[gap];
        for _ in 0..self.rng.below(MAX_SKIP) {
            node = self.routes.node(node).next;
            if self.routes.node(node).next == NONE {
                node = Routes::start(gap);
            }
        }
        self.cursors[gap] = node;
        self.reroute(node, 0);
    }

    /// Reroutes a segment that includes the `cells` nodes after `from`.
    fn reroute(&mut self, from: u32, cells: usize) {
        let segment = self.segment(from, cells);
        dispatch!(self.level, simd => match self.map.moves {
            Moves::Orthogonal => self.reroute_on::<_, 4>(simd, &segment),
            Moves::King => self.reroute_on::<_, 8>(simd, &segment),
        });
    }

    /// Widens a segment by a random amount each way, as far as it fits in a window.
    fn segment(&mut self, from: u32, cells: usize) -> Segment {
        let wanted = SEGMENT_CELLS[0] + self.rng.below(SEGMENT_CELLS[1] - SEGMENT_CELLS[0] + 1);
        let behind = 1 + self.rng.below(wanted);
        let (map, routes) = (&self.map, &self.routes);
        let mut segment = Segment { from, to: from, cells, low: [usize::MAX; 2], high: [0; 2] };
        segment.include(map, routes, from);
        for _ in 0..=cells {
            segment.to = routes.node(segment.to).next;
            segment.include(map, routes, segment.to);
        }
        for (is_backward, enough) in [(true, behind), (false, wanted), (true, wanted)] {
            while segment.cells < enough {
                let (from, to) = (routes.node(segment.from), routes.node(segment.to));
                let node = if is_backward { from.previous } else { to.next };
                if node == NONE || !segment.include(map, routes, node) {
                    break;
                }
                *(if is_backward { &mut segment.from } else { &mut segment.to }) = node;
                segment.cells += 1;
            }
        }
        segment
    }

    #[inline(always)]
    fn reroute_on<S: Simd, const DIRECTIONS: usize>(&mut self, simd: S, segment: &Segment) {
        let &Segment { from, to, cells, low, high } = segment;
        let [top, left] = [0, 1]
            .map(|axis| (low[axis] + high[axis] + self.rng.below(2)).saturating_sub(SIDE - 1) / 2);
        self.load_window(top, left);
        let in_window = |spot: u16| {
            let at = self.map.position(spot.into());
            (at.row() - top) * SIDE + at.column() - left
        };
        let mut node = self.routes.node(from);
        let (gap, start, mut cost) = (usize::from(node.gap), in_window(node.spot), 0);
        for _ in 0..cells {
            node = self.routes.node(node.next);
            let entry_cost = &mut self.window.entry_costs[in_window(node.spot)];
            *entry_cost = entry_cost.saturating_sub(self.sharing);
            cost += i32::from(*entry_cost);
        }
        match self.routes.node(to).spot {
            0 => self.window.finishes.fill(0),
            spot => self.window.finish_beside(in_window(spot), DIRECTIONS),
        }
        let longest = self.load_length_costs(gap, cells);
        self.work += 20 + (longest * DIRECTIONS) as u64;
        if let Some(better) = self.window.improve::<S, DIRECTIONS>(simd, start, longest, cost) {
            let mut spots = [0; MAX_SEGMENT];
            for (spot, cell) in spots.iter_mut().zip(better.iter().map(|&cell| usize::from(cell))) {
                *spot = (top + cell / SIDE) * self.map.stride() + left + cell % SIDE;
            }
            let length = better.len();
            self.replace(segment, &spots[..length]);
        }
    }

    /// Gives the window the costs of the spots from this corner on, plus noise.
    #[inline(always)]
    fn load_window(&mut self, top: usize, left: usize) {
        let stride = self.map.stride();
        for (row, entry_costs) in (top..).zip(self.window.entry_costs.chunks_exact_mut(SIDE)) {
            entry_costs.copy_from_slice(&self.entry_costs[row * stride + left..][..SIDE]);
            if let Some(overhang) = entry_costs.get_mut(stride - left..) {
                overhang.fill(FORBIDDEN);
            }
        }
        let noise = &self.noise[self.rng.below(NOISE_PATTERNS)..][..CELLS];
        for (entry_cost, &noise) in self.window.entry_costs.iter_mut().zip(noise) {
            *entry_cost = entry_cost.saturating_add(noise);
        }
    }

    /// Tells the window what each length costs in place of `cells`, and returns the longest.
    #[inline(always)]
    fn load_length_costs(&mut self, gap: usize, cells: usize) -> usize {
        // Beyond this far from its right length, every cell counts the same to a route.
        let far = MAX_SEGMENT as i32;
        let surplus = self.routes.surpluses[gap].clamp(-far, far) as i16;
        let length_cost = |surplus: i16| (surplus * TOO_LONG).max(-surplus * TOO_SHORT);
        for (change, cost) in (-(cells as i16)..).zip(&mut self.window.lengths) {
            *cost =
                length_cost(surplus + change) - length_cost(surplus) + change * self.penalties[gap];
        }
        let room = if self.sharing == NO_SHARING { (-surplus).max(0) } else { i16::MAX };
        cells + room.min(if surplus < -2 { 4 } else { 2 }) as usize
    }

    fn replace(&mut self, segment: &Segment, spots: &[usize]) {
        let mut old = [0; MAX_SEGMENT];
        for old in &mut old[..segment.cells] {
            let node = self.routes.node(segment.from).next;
            let cursor = &mut self.cursors[usize::from(self.routes.node(node).gap)];
            if *cursor == node {
                *cursor = segment.from;
            }
            *old = self.routes.node(node).spot.into();
            self.routes.remove(node);
        }
        spots.iter().for_each(|&spot| self.routes.insert(spot, segment.to));
        old[..segment.cells].iter().chain(spots).for_each(|&spot| self.update_cost(spot));
        self.changes += 1;
    }
}

impl Segment {
    /// Widens the span to a node, unless the window would then have no room to spare.
    #[inline]
    fn include(&mut self, map: &Map, routes: &Routes, node: u32) -> bool {
        let spot = routes.node(node).spot;
        if spot == 0 {
            return true;
        }
        let at = map.position(spot.into());
        let low = [self.low[0].min(at.row()), self.low[1].min(at.column())];
        let high = [self.high[0].max(at.row()), self.high[1].max(at.column())];
        let fits = (high[0] - low[0]).max(high[1] - low[1]) < SIDE - 1;
        if fits {
            (self.low, self.high) = (low, high);
        }
        fits
    }
}
