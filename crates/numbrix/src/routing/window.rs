//! The cheapest way to reroute a short segment inside a window of 8×8 cells, by branch and bound.
//!
//! Dynamic programming on vectors finds, for every cell and step, the cost of the cheapest walk to
//! the finish that never turns straight back. Such a walk may still cross itself, so its cost is
//! only a lower bound. The bound is tight enough for a depth-first search to go almost straight to
//! the cheapest true route.

use fearless_simd::{Simd, i16x16, prelude::*};

/// The side of the window.
pub(super) const SIDE: usize = 8;
pub(super) const CELLS: usize = SIDE * SIDE;
/// The most cells in a segment: room for the longest that is chosen, and for its growth.
pub(super) const MAX_SEGMENT: usize = 16;
/// The cost of a cell that cannot be entered, and of a length that is not allowed.
pub(super) const FORBIDDEN: i16 = i16::MAX;

/// The search gives up after this many visits for each cell of the segment. More finds better
/// segments where the bound is poor, and takes longer over them.
const VISITS_PER_CELL: usize = 10;

/// The cells in one vector, and the margin that lets a load be shifted by a step.
const LANES: usize = 16;

/// The change of cell for each direction, in the order of the map's offsets.
const OFFSETS: [isize; 8] = [1, -1, 8, -8, 9, -9, 7, -7];

/// For each direction: the highest cost where a step leaves the window, and else the lowest.
const EDGES: [[i16; CELLS]; 8] = {
    let mut edges = [[i16::MIN; CELLS]; 8];
    let mut index = 0;
    while index < 8 * CELLS {
        let (direction, cell) = (index / CELLS, index % CELLS);
        let next = cell as isize + OFFSETS[direction];
        if next < 0 || next >= CELLS as isize || (next as usize % SIDE).abs_diff(cell % SIDE) > 1 {
            edges[direction][cell] = FORBIDDEN;
        }
        index += 1;
    }
    edges
};

/// A bound for each cell of the window, between two margins.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Bounds([i16; CELLS + 2 * LANES]);

/// A segment to be rerouted. The caller fills in the costs and calls [`improve`](Self::improve).
pub(super) struct Window {
    /// What it costs to enter each cell.
    pub(super) entry_costs: [i16; CELLS],
    /// 0 for the cells where the segment may stop, and else [`FORBIDDEN`].
    pub(super) finishes: [i16; CELLS],
    /// What it costs for the segment to have each number of cells.
    pub(super) lengths: [i16; MAX_SEGMENT + 1],
    /// For each step and each direction of arrival: no way on from a cell is cheaper than this.
    bounds: Vec<Bounds>,
    walk: [u8; MAX_SEGMENT],
    best: [u8; MAX_SEGMENT],
    best_length: Option<usize>,
    best_cost: i32,
    longest: usize,
    visits_left: usize,
}

impl Window {
    pub(super) fn new(directions: usize) -> Self {
        Self {
            entry_costs: [FORBIDDEN; CELLS],
            finishes: [FORBIDDEN; CELLS],
            lengths: [FORBIDDEN; MAX_SEGMENT + 1],
            bounds: vec![Bounds([FORBIDDEN; _]); (MAX_SEGMENT + 1) * directions],
            walk: [0; MAX_SEGMENT],
            best: [0; MAX_SEGMENT],
            best_length: None,
            best_cost: 0,
            longest: 0,
            visits_left: 0,
        }
    }

    /// Lets the segment stop beside `target`, and nowhere else.
    pub(super) fn finish_beside(&mut self, target: usize, directions: usize) {
        self.finishes.fill(FORBIDDEN);
        for direction in (0..directions).filter(|&direction| EDGES[direction][target] != FORBIDDEN)
        {
            self.finishes[target.wrapping_add_signed(OFFSETS[direction])] = 0;
        }
    }

    /// The cells after `start` of a segment that has at most `longest` and is cheaper than `cost`.
    #[inline(always)]
    pub(super) fn improve<S: Simd, const DIRECTIONS: usize>(
        &mut self,
        simd: S,
        start: usize,
        longest: usize,
        cost: i32,
    ) -> Option<&[u8]> {
        self.bound::<S, DIRECTIONS>(simd, longest);
        (self.best_cost, self.best_length, self.longest) = (cost, None, longest);
        self.visits_left = VISITS_PER_CELL * longest;
        self.descend::<DIRECTIONS>(start, 0, 0, 1 << start);
        self.best_length.map(|length| &self.best[..length])
    }

    #[inline(always)]
    fn bound<S: Simd, const DIRECTIONS: usize>(&mut self, simd: S, longest: usize) {
        let (layers, _) = self.bounds.as_chunks_mut::<DIRECTIONS>();
        layers[longest].fill(Bounds([FORBIDDEN; _]));
        for step in (0..longest).rev() {
            let [layer, later, ..] = &mut layers[step..] else { unreachable!() };
            let stop_here = i16x16::splat(simd, self.lengths[step + 1]);
            for cell in (0..CELLS).step_by(LANES) {
                let mut onward = [stop_here; DIRECTIONS];
                for direction in 0..DIRECTIONS {
                    let next = (LANES + cell).wrapping_add_signed(OFFSETS[direction]);
                    let edge = load(simd, &EDGES[direction], cell);
                    onward[direction] = load(simd, &later[direction].0, next).max(edge);
                }
                let stop = load(simd, &self.finishes, cell).saturating_add(stop_here);
                let entry_cost = load(simd, &self.entry_costs, cell);
                for arrival in 0..DIRECTIONS {
                    let mut cheapest = stop;
                    for axis in (0..DIRECTIONS).step_by(2) {
                        if axis != arrival & !1 {
                            cheapest = cheapest.min(onward[axis].min(onward[axis + 1]));
                        }
                    }
                    let bound = cheapest.min(onward[arrival]).saturating_add(entry_cost);
                    bound.store_slice(&mut layer[arrival].0[LANES + cell..][..LANES]);
                }
            }
        }
    }

    fn descend<const DIRECTIONS: usize>(
        &mut self,
        cell: usize,
        length: usize,
        cost: i32,
        seen: u64,
    ) {
        let stopped = cost + i32::from(self.lengths[length]) + i32::from(self.finishes[cell]);
        if stopped < self.best_cost {
            (self.best_cost, self.best_length, self.best) = (stopped, Some(length), self.walk);
        }
        if length == self.longest || self.visits_left == 0 {
            return;
        }
        self.visits_left -= 1;
        // Each bound carries its direction in its low bits, so that the least names the way.
        let layer = &self.bounds[length * DIRECTIONS..][..DIRECTIONS];
        let mut ways: [i32; DIRECTIONS] = std::array::from_fn(|direction| {
            let next = cell.wrapping_add_signed(OFFSETS[direction]) % CELLS;
            let bound = layer[direction].0[LANES + next].max(EDGES[direction][cell]);
            let repeat = (seen >> next & 1) as i32 * i32::from(FORBIDDEN);
            (cost + i32::from(bound) + repeat) << 3 | direction as i32
        });
        loop {
            let way = ways.into_iter().fold(i32::MAX, i32::min);
            if way >> 3 >= self.best_cost {
                return;
            }
            let direction = way as usize % DIRECTIONS;
            let next = cell.wrapping_add_signed(OFFSETS[direction]) % CELLS;
            ways = ways.map(|other| if other == way { i32::MAX } else { other });
            self.walk[length] = next as u8;
            let cost = cost + i32::from(self.entry_costs[next]);
            self.descend::<DIRECTIONS>(next, length + 1, cost, seen | 1 << next);
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, cells: &[i16], first: usize) -> i16x16<S> {
    i16x16::from_slice(simd, &cells[first..][..LANES])
}
