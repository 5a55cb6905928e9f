//! One attempt at routing, in four phases.
//!
//! First the givens are joined by short routes that do not meet. The routes then grow towards their
//! lengths, still without meeting. Negotiation follows: each fault raises a cost, and a short
//! segment near it is rerouted as cheaply as it can be. Where a fault persists, the routes near it
//! are ripped up and go back to the first phase.

use grid_core::{Budget, Engine, Stop};

use super::congestion::Congestion;
use super::initial::InitialRouter;
use crate::map::{EMPTY, Map, Path};

/// What a round at fault adds to a spot's history cost, and to a gap's length penalty. Larger steps
/// move faults faster, and create more of them.
const HISTORY_STEP: i16 = 12;
const PENALTY_STEP: i16 = 3;
/// The limits of both, which keep the cost of a segment within 16 bits.
const MAX_HISTORY: i16 = 500;
const MAX_PENALTY: i16 = 300;
/// Both lose a sixteenth every this many rounds. Sooner forgets old faults faster, and gives a
/// lasting one less time to build up its cost.
const ROUNDS_PER_DECAY: u64 = 128;
/// Every this many rounds, routes are ripped up round each spot that was at fault in
/// `PERSISTENT` of them. Sooner removes crossings faster, and discards more that negotiation
/// would have mended.
const ROUNDS_PER_RIP_UP: u64 = 300;
const PERSISTENT: u16 = 100;
/// A route that is this many cells short after growing counts as blocked by the others. A smaller
/// shortfall is left to negotiation.
const BLOCKED_SHORTFALL: i32 = 16;
/// Shrink-and-regrow rounds without improvement before switching to negotiation.
const MAX_IDLE_ROUNDS: u32 = 4;

pub(super) struct Attempt {
    costs: Congestion,
    initial: InitialRouter,
    /// In how many recent rounds each spot was wrong.
    fault_rounds: Vec<u16>,
    rounds: u64,
}

impl Attempt {
    /// Lays out routes on a map that has a given.
    pub(super) fn new(
        map: Map,
        engine: Engine,
        seed: u64,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (initial, fault_rounds) = (InitialRouter::new(&map, !seed), vec![0; map.tiles.len()]);
        let every_gap = (0..map.gaps.len()).collect();
        let mut attempt =
            Self { costs: Congestion::new(map, engine, seed), initial, fault_rounds, rounds: 0 };
        attempt.rebuild(every_gap, budget)?;
        Ok(attempt)
    }

    /// The solution, if the routes are one.
    pub(super) fn solution(&mut self) -> Option<Path> {
        self.costs.prune_faults();
        let Congestion { faults, routes, map, .. } = &self.costs;
        let is_solved = faults.is_empty() && routes.surpluses.iter().all(|&surplus| surplus == 0);
        is_solved.then(|| routes.path(map))
    }

    /// Moves on from a solution: by a reroute if one finds another, and else by a rip-up.
    pub(super) fn perturb(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let costs = &mut self.costs;
        costs.history.fill(0);
        costs.penalties.fill(0);
        costs.update_costs();
        let (changes, spots) = (costs.changes, costs.map.tiles.len());
        for _ in 0..spots / 4 {
            let spot = costs.rng.below(spots);
            costs.reroute_at(spot);
            if costs.changes != changes {
                return self.charge(budget);
            }
        }
        let centre = costs.rng.below(spots);
        self.rip_up(&[centre], budget)
    }

    /// One round: each fault raises its cost, and a segment near it is rerouted.
    pub(super) fn negotiate(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let costs = &mut self.costs;
        for index in 0..costs.faults.len() {
            let spot = usize::from(costs.faults[index]);
            let excess = costs.routes.occupancy[spot].min(4) as i16 - 1;
            if excess == 0 {
                continue;
            }
            self.fault_rounds[spot] += 1;
            let history = costs.history[spot] + HISTORY_STEP * excess;
            costs.history[spot] = history.clamp(-MAX_HISTORY, MAX_HISTORY);
            costs.update_cost(spot);
            // A shared spot is mended by a route through it, or by one nearby that makes room.
            let mut near = spot;
            // How far to step from a shared spot (the first eight), and from an empty one.
            let steps = [0, 0, 0, 0, 0, 1, 1, 2, 1, 1, 1, 1, 1, 1, 1, 2];
            for _ in 0..steps[costs.rng.below(8) + if excess > 0 { 0 } else { 8 }] {
                let offsets = costs.map.offsets();
                let next = near.wrapping_add_signed(offsets[costs.rng.below(offsets.len())]);
                near = if costs.map.tiles[next] == EMPTY { next } else { near };
            }
            costs.reroute_at(near);
        }
        for gap in 0..costs.map.gaps.len() {
            let surplus = costs.routes.surpluses[gap].clamp(-2, 2) as i16;
            if surplus != 0 {
                let penalty = costs.penalties[gap] + PENALTY_STEP * surplus;
                costs.penalties[gap] = penalty.clamp(-MAX_PENALTY, MAX_PENALTY);
                costs.reroute_along(gap);
            }
        }
        costs.work += 2 + costs.map.gaps.len() as u64 / 16;
        self.rounds += 1;
        if self.rounds.is_multiple_of(ROUNDS_PER_DECAY) {
            costs
                .history
                .iter_mut()
                .chain(&mut costs.penalties)
                .for_each(|cost| *cost -= *cost / 16);
            costs.update_costs();
        }
        if self.rounds.is_multiple_of(ROUNDS_PER_RIP_UP) {
            let persistent: Vec<_> = costs
                .map
                .empty_spots()
                .filter(|&spot| self.fault_rounds[spot] > PERSISTENT)
                .collect();
            self.fault_rounds.iter_mut().for_each(|rounds| *rounds /= 2);
            if !persistent.is_empty() {
                self.rip_up(&persistent, budget)?;
            }
        }
        self.charge(budget)
    }

    /// Starts again with the routes that pass within two rows and columns of these spots.
    fn rip_up(&mut self, centres: &[usize], budget: &mut Budget) -> Result<(), Stop> {
        let Congestion { map, routes, .. } = &self.costs;
        let near = |middle: usize, last: usize| middle.saturating_sub(2)..=(middle + 2).min(last);
        let spots = centres.iter().map(|&centre| map.position(centre)).flat_map(|at| {
            near(at.row(), map.rows).flat_map(move |row| {
                near(at.column(), map.columns).map(move |column| row * map.stride() + column)
            })
        });
        spots.clone().for_each(|spot| self.fault_rounds[spot] = 0);
        self.rebuild(routes.gaps_on(spots), budget)
    }

    fn rebuild(&mut self, unrouted: Vec<usize>, budget: &mut Budget) -> Result<(), Stop> {
        let Congestion { map, routes, history, penalties, .. } = &mut self.costs;
        self.initial.route(map, routes, unrouted, budget)?;
        map.empty_spots()
            .filter(|&spot| routes.occupancy[spot] != 1)
            .for_each(|spot| history[spot] = 0);
        penalties.fill(0);
        self.costs.reset(false);
        self.lengthen(budget)?;
        self.costs.reset(true);
        Ok(())
    }

    /// Lengthens the routes without letting them meet, which would create new crossings.
    fn lengthen(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (mut best, mut idle) = (i32::MIN, 0);
        loop {
            self.grow(budget)?;
            let surpluses = &self.costs.routes.surpluses;
            let total = surpluses.iter().map(|&surplus| surplus.min(0)).sum();
            (best, idle) = if total > best { (total, 0) } else { (best, idle + 1) };
            if idle == MAX_IDLE_ROUNDS
                || surpluses.iter().all(|&surplus| surplus > -BLOCKED_SHORTFALL)
            {
                return Ok(());
            }
            self.shrink_and_regrow(budget)?;
        }
    }

    /// Grows all routes together until each is full or stuck. The furthest from full grow fastest.
    fn grow(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut growing: Vec<_> = (0..self.costs.map.gaps.len()).map(|gap| (gap, 0)).collect();
        while !growing.is_empty() {
            let costs = &mut self.costs;
            growing.retain_mut(|(gap, failures)| {
                let surplus = costs.routes.surpluses[*gap];
                if surplus >= 0 {
                    return false;
                }
                let tries = 1 - surplus / 32;
                (0..tries).for_each(|_| costs.reroute_along(*gap));
                let has_grown = costs.routes.surpluses[*gap] > surplus;
                *failures = if has_grown { 0 } else { *failures + tries };
                // A reroute covers a few cells, so this many have been over the whole route.
                *failures < 2 + (costs.map.gaps[*gap].size as i32 + surplus) / 4
            });
            self.charge(budget)?;
        }
        Ok(())
    }

    /// Shrinks the other routes a little, and lets the blocked ones regrow into the freed spots.
    fn shrink_and_regrow(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (blocked, others): (Vec<_>, Vec<_>) = (0..self.costs.map.gaps.len())
            .partition(|&gap| self.costs.routes.surpluses[gap] <= -BLOCKED_SHORTFALL);
        for (gaps, penalty, cells_per_try) in [(others, MAX_PENALTY, 16), (blocked, 0, 2)] {
            for gap in gaps {
                let costs = &mut self.costs;
                costs.penalties[gap] = penalty;
                (0..costs.map.gaps[gap].size / cells_per_try)
                    .for_each(|_| costs.reroute_along(gap));
                costs.penalties[gap] = 0;
                self.charge(budget)?;
            }
        }
        Ok(())
    }

    fn charge(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        budget.spend(std::mem::take(&mut self.costs.work))
    }
}
