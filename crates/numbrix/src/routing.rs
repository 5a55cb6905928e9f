//! Negotiated-congestion routing, as in PathFinder: a local search for large and sparse boards. It
//! finds solutions, and proves nothing.
//!
//! Each gap always has a route between its givens. A *fault* is a route of the wrong length, or a
//! spot with several routes or none. Unlike wires on a chip, the routes must have exact lengths and
//! cover every spot, so empty spots and wrong lengths have costs as shared spots do. [`attempt`]
//! removes the faults, and attempts restart on Luby's schedule.

mod attempt;
mod congestion;
mod initial;
mod routes;
mod window;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use grid_core::{Budget, Engine, Stop};
use search_kit::portfolio::{Enumerator, Event};
use search_kit::{Rng, luby};

use crate::Moves;
use crate::map::{Map, Path};
use attempt::Attempt;

/// An attempt gets this much work, and twice the square of the path's length, times a term of
/// Luby's sequence. That is a few times what most attempts need.
const MIN_ATTEMPT_WORK: u64 = 200_000;
/// No more solutions than this are listed, since each must be remembered.
const MAX_SOLUTIONS: usize = 1 << 20;

pub(crate) struct Router<'a> {
    map: &'a Map,
    engine: Engine,
    rng: Rng,
    attempt: Option<Attempt>,
    attempts: u64,
    work_left: u64,
    path: Path,
    /// A hash of each solution listed. A collision can only hide a solution, never add one.
    seen: HashSet<u64>,
}

impl<'a> Router<'a> {
    pub(crate) fn new(map: &'a Map, engine: Engine, seed: u64) -> Self {
        let (rng, path, seen) = (Rng::new(seed), Path::new(), HashSet::new());
        Self { map, engine, rng, attempt: None, attempts: 0, work_left: 0, path, seen }
    }

    /// The map with a given for the routes to start from. If it has none, the ends of the path are
    /// put in dead ends, or else 1 is put on a random spot.
    fn anchored(&mut self) -> Map {
        let map = self.map;
        if map.has_givens() {
            return map.clone();
        }
        let first_colour = map.first_colour();
        let suits = |number: usize, spot: usize| {
            map.moves == Moves::King || (map.colour(spot) + number + 1) % 2 == first_colour
        };
        let mut spots: Vec<_> = map.empty_spots().collect();
        self.rng.shuffle(&mut spots);
        let mut ends = vec![1, map.length];
        let mut givens = Vec::new();
        for &spot in spots.iter().filter(|&&spot| map.neighbours(spot).count() == 1) {
            if let Some(index) = ends.iter().position(|&number| suits(number, spot)) {
                givens.push((ends.remove(index), spot));
            }
        }
        if givens.is_empty() {
            givens.extend(spots.iter().find(|&&spot| suits(1, spot)).map(|&spot| (1, spot)));
        }
        map.with_givens(givens)
    }

    /// A little more work; true if it ends in a solution that is new.
    fn step(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        let Some(attempt) = self.attempt.as_mut().filter(|_| self.work_left > 0) else {
            let length = self.map.length as u64;
            self.work_left = (MIN_ATTEMPT_WORK + 2 * length * length) * luby(self.attempts);
            self.attempts += 1;
            let (map, seed) = (self.anchored(), self.rng.next_u64());
            self.attempt = Some(Attempt::new(map, self.engine, seed, budget)?);
            return Ok(false);
        };
        let Some(path) = attempt.solution() else {
            attempt.negotiate(budget)?;
            return Ok(false);
        };
        budget.spend(path.len() as u64)?;
        let is_new = self.seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&path));
        if !is_new {
            attempt.perturb(budget)?;
        }
        self.path = path;
        Ok(is_new)
    }
}

impl Enumerator for Router<'_> {
    type Solution = Path;

    fn advance(&mut self, until: u64, budget: &mut Budget) -> Result<Event, Stop> {
        while budget.spent() < until && self.seen.len() < MAX_SOLUTIONS {
            let before = budget.spent();
            if self.step(budget)? {
                return Ok(Event::Found);
            }
            self.work_left = self.work_left.saturating_sub(budget.spent() - before);
        }
        Ok(Event::Paused)
    }

    fn solution(&self) -> Path {
        self.path.clone()
    }
}
