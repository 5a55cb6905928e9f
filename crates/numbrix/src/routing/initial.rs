//! The first routes: short ones that join the givens and do not meet.
//!
//! Which way a route passes each given is hard to change once the board is full, and easy while it
//! is nearly empty. So routes start out no longer than they need be. Each takes its cheapest way by
//! A* search. A shared spot costs more each round, until all but one of its routes avoid it. This
//! is the PathFinder method of McMurchie and Ebeling, from the wiring of chips.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid_core::{Budget, Stop};
use search_kit::Rng;

use super::routes::{Routes, ends};
use crate::map::{EMPTY, Map};
use crate::reach::Distances;

/// The cost of a step. Sharing a spot starts at as much again, and each round in which it is shared
/// adds as much to its history cost.
const STEP: u32 = 8;
/// Random costs up to this break ties, so that no two attempts are alike.
const NOISE: usize = 4;
/// Rounds before the crossings that are left are handed on to the negotiation.
const MAX_ROUNDS: u32 = 200;
/// The cells kept for a route with a free end, so that it is not walled in from the start.
const STUB: usize = 4;
/// A budget's steps for each spot that a search settles.
const WORK_PER_SPOT: u64 = 8;

/// How a search reached a spot.
#[derive(Clone, Copy, Default)]
struct Visit {
    search: u64,
    from: u16,
    steps: u16,
}

pub(super) struct InitialRouter {
    /// The history cost of each spot, which rises with each round in which it is shared.
    history: Vec<u32>,
    /// What a spot costs in this round for each other route on it.
    sharing_cost: u32,
    visits: Vec<Visit>,
    searches: u64,
    /// The estimated cost, the steps left and the spot, packed so that they sort in that order.
    queue: BinaryHeap<Reverse<u64>>,
    work: u64,
    rng: Rng,
}

impl InitialRouter {
    pub(super) fn new(map: &Map, seed: u64) -> Self {
        Self {
            history: vec![0; map.tiles.len()],
            sharing_cost: 0,
            visits: vec![Visit::default(); map.tiles.len()],
            searches: 0,
            queue: BinaryHeap::new(),
            work: 0,
            rng: Rng::new(seed),
        }
    }

    /// Gives short routes to the `unrouted` gaps, and to any that they cannot get past.
    pub(super) fn route(
        &mut self,
        map: &Map,
        routes: &mut Routes,
        mut unrouted: Vec<usize>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let is_shared = |routes: &Routes, spot: usize| routes.occupancy[spot] > 1;
        self.history.iter_mut().for_each(|history| *history /= 2);
        unrouted.iter().for_each(|&gap| routes.clear(gap));
        let mut shared = Vec::new();
        for round in 0..MAX_ROUNDS {
            self.sharing_cost = STEP + round;
            self.rng.shuffle(&mut unrouted);
            for gap in unrouted.drain(..) {
                if round == 0 || routes.route(gap).any(|spot| is_shared(routes, spot)) {
                    routes.clear(gap);
                    self.join(map, routes, gap);
                    budget.spend(std::mem::take(&mut self.work))?;
                    shared.extend(routes.route(gap).filter(|&spot| is_shared(routes, spot)));
                }
            }
            shared.retain(|&spot| is_shared(routes, spot));
            if shared.is_empty() {
                break;
            }
            shared.sort_unstable();
            shared.dedup();
            shared.iter().for_each(|&spot| self.history[spot] += STEP);
            unrouted = routes.gaps_on(shared.iter().copied());
        }
        Ok(())
    }

    /// Draws a cheap route that is not too long for its gap.
    fn join(&mut self, map: &Map, routes: &mut Routes, gap: usize) {
        let size = map.gaps[gap].size;
        let Some(finish) = ends(&map.gaps[gap]).1 else {
            self.search(map, routes, gap, |_, steps| 1 + size.min(STUB) - steps);
            return;
        };
        // Distances that ignore obstacles cost nothing, and nearly always lead to a route.
        if !self.search(map, routes, gap, |spot, _| map.distance(spot, finish)) {
            let mut distances = Distances::new(map);
            distances.measure(map, finish, size);
            self.work += distances.reached().len() as u64;
            self.search(map, routes, gap, |spot, _| distances.steps(spot).into());
        }
    }

    /// A* search, where `steps_left(spot, steps)` is 1 on the last cell of a route.
    fn search(
        &mut self,
        map: &Map,
        routes: &mut Routes,
        gap: usize,
        steps_left: impl Fn(usize, usize) -> usize,
    ) -> bool {
        self.searches += 1;
        self.queue.clear();
        let start = ends(&map.gaps[gap]).0;
        let (mut spot, mut steps, mut cost) = (start, 0, 0);
        loop {
            for next in map.around(spot) {
                if map.tiles[next] != EMPTY || self.visits[next].search == self.searches {
                    continue;
                }
                let left = steps_left(next, steps + 1);
                if steps + left <= map.gaps[gap].size {
                    self.visits[next] =
                        Visit { search: self.searches, from: spot as u16, steps: steps as u16 + 1 };
                    let congestion =
                        self.history[next] + self.sharing_cost * u32::from(routes.occupancy[next]);
                    let entry_cost = STEP + congestion + self.rng.below(NOISE) as u32;
                    let estimate = cost + u64::from(entry_cost + STEP * left as u32);
                    self.queue.push(Reverse(estimate << 32 | (left as u64) << 16 | next as u64));
                }
            }
            let Some(Reverse(entry)) = self.queue.pop() else { return false };
            let left = u64::from((entry >> 16) as u16);
            (spot, cost) = (usize::from(entry as u16), (entry >> 32) - u64::from(STEP) * left);
            steps = self.visits[spot].steps.into();
            self.work += WORK_PER_SPOT;
            if left == 1 {
                break;
            }
        }
        while spot != start {
            routes.insert(spot, routes.node(Routes::start(gap)).next);
            spot = self.visits[spot].from.into();
        }
        true
    }
}
