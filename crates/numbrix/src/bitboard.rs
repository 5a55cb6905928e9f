//! Backtracking with constraint propagation on bitboards, for boards that fit in one or two words.
//!
//! The variables are the numbers, and a domain is the set of cells that a number may take.
//! [`sweep`] narrows the domains. When it reaches a fixed point, the search branches on the number
//! with the smallest domain for its conflict weight (dom/wdeg). Until the first solution it
//! restarts on a geometric schedule, keeping only the weights.

mod bits;
mod layout;
mod sweep;

use fearless_simd::{Level, dispatch};
use grid_core::{Budget, Engine, Stop};
use search_kit::Rng;
use search_kit::portfolio::{Enumerator, Event};

use crate::Moves;
use crate::map::{Map, Path};
use bits::{LANES, LaneRow, Set};
use layout::BitLayout;
use sweep::{Class, Contradiction, Domains};

/// Failures before the first restart. Each later run is a tenth longer.
const FIRST_RUN: u64 = 30;
/// Room for this many guesses is made at the first, which spares growing in small steps.
const USUAL_DEPTH: usize = 8;
/// The part of each conflict weight that survives a restart. Less favours recent conflicts, and
/// forgets more.
const WEIGHT_KEPT: f32 = 0.25;

/// The search of a map with two cells or more; `None` if the map is too large for it. Beyond two
/// words, which is 15×15 for Numbrix and 11×11 for Hidato, clause learning is as fast.
pub(crate) fn enumerator(
    map: &Map,
    engine: Engine,
    seed: u64,
) -> Option<Box<dyn Enumerator<Solution = Path> + Send>> {
    let level = search_kit::level(engine);
    Some(match (map.moves, layout::words_needed(map)?) {
        (Moves::Orthogonal, 1) => Box::new(BitboardSearch::<1, 4>::new(map, level, seed)),
        (Moves::Orthogonal, 2) => Box::new(BitboardSearch::<2, 4>::new(map, level, seed)),
        (Moves::King, 1) => Box::new(BitboardSearch::<1, 8>::new(map, level, seed)),
        (Moves::King, 2) => Box::new(BitboardSearch::<2, 8>::new(map, level, seed)),
        _ => return None,
    })
}

/// Whether a map is small enough for this search.
pub(crate) fn fits(map: &Map) -> bool {
    layout::words_needed(map).is_some_and(|words| words <= 2)
}

/// A guess in force, and what was known of the cells before it.
struct Guess<const WORDS: usize, const DIRECTIONS: usize> {
    slot: (usize, usize),
    cell: Set<WORDS>,
    classes: [Class<WORDS, DIRECTIONS>; 2],
}

struct BitboardSearch<const WORDS: usize, const DIRECTIONS: usize> {
    layout: BitLayout<WORDS, DIRECTIONS>,
    state: Domains<WORDS, DIRECTIONS>,
    guesses: Vec<Guess<WORDS, DIRECTIONS>>,
    /// The rows as they were before each guess, end to end.
    saved_rows: Vec<LaneRow<WORDS>>,
    /// For each row and lane, the conflict weight of that number.
    weights: Vec<[f32; LANES]>,
    failures: u64,
    next_restart: u64,
    restart_interval: u64,
    is_at_solution: bool,
    rng: Rng,
    level: Level,
}

impl<const WORDS: usize, const DIRECTIONS: usize> BitboardSearch<WORDS, DIRECTIONS> {
    fn new(map: &Map, level: Level, seed: u64) -> Self {
        let layout = BitLayout::new(map);
        let mut state = Domains::new(&layout);
        for (lane, givens) in map.givens.chunks(layout.run).enumerate() {
            for (index, (row, &given)) in state.rows[1..].iter_mut().zip(givens).enumerate() {
                let class = BitLayout::<WORDS, DIRECTIONS>::class_of(index + 1);
                let cells = match given {
                    0 => layout.empty[class],
                    spot => layout.set_of(map, spot.into(), class),
                };
                row.set_lane(lane, cells);
            }
        }
        Self {
            weights: vec![[1.0; LANES]; state.rows.len()],
            layout,
            state,
            guesses: Vec::new(),
            saved_rows: Vec::new(),
            failures: 0,
            next_restart: FIRST_RUN,
            restart_interval: FIRST_RUN,
            is_at_solution: false,
            rng: Rng::new(seed),
            level,
        }
    }

    #[inline(always)]
    fn guess(&mut self) {
        let (mut best, mut slot) = (0.0, (1, 0));
        for row in 1..=self.layout.run {
            for lane in 0..LANES {
                let size = self.state.rows[row].lane(lane).len();
                let score = if size > 1 { self.weights[row][lane] / size as f32 } else { 0.0 };
                if score > best {
                    (best, slot) = (score, (row, lane));
                }
            }
        }
        let mut cells = self.state.rows[slot.0].lane(slot.1);
        for _ in 0..self.rng.below(cells.len() as usize) {
            cells = cells.without(Set::only(cells.first()));
        }
        let cell = Set::only(cells.first());
        if self.saved_rows.capacity() == 0 {
            self.saved_rows.reserve(USUAL_DEPTH * self.state.rows.len());
            self.guesses.reserve(USUAL_DEPTH);
        }
        self.saved_rows.extend_from_slice(&self.state.rows);
        self.guesses.push(Guess { slot, cell, classes: self.state.classes });
        self.state.rows[slot.0].set_lane(slot.1, cell);
    }

    /// Takes back the last guess, and returns it.
    fn take_back(&mut self) -> Option<Guess<WORDS, DIRECTIONS>> {
        let guess = self.guesses.pop()?;
        let kept = self.saved_rows.len() - self.state.rows.len();
        self.state.rows.copy_from_slice(&self.saved_rows[kept..]);
        self.saved_rows.truncate(kept);
        self.state.classes = guess.classes;
        Some(guess)
    }

    /// Rules out the cell that was guessed last. False if there is no guess left.
    fn reverse_last_guess(&mut self) -> bool {
        let Some(Guess { slot: (row, lane), cell, .. }) = self.take_back() else { return false };
        let row = &mut self.state.rows[row];
        row.set_lane(lane, row.lane(lane).without(cell));
        true
    }

    fn restart(&mut self) {
        while self.take_back().is_some() {}
        self.restart_interval += self.restart_interval / 10;
        self.next_restart = self.failures + self.restart_interval;
        for weight in self.weights.as_flattened_mut() {
            *weight = 1.0 + (*weight - 1.0) * WEIGHT_KEPT;
        }
    }

    /// Raises the conflict weight of the first number whose domain emptied. If none did, the
    /// increase is shared among the numbers that could reach the contradiction's cells before the
    /// last guess.
    fn raise_weights(&mut self, contradiction: &Contradiction<WORDS>) {
        let rows = &self.state.rows;
        let Some(kept) = self.saved_rows.len().checked_sub(rows.len()) else { return };
        let emptied = self.layout.slots().filter(|&(row, lane)| rows[row].lane(lane).is_empty());
        let first = match self.state.was_upward() {
            true => emptied.min_by_key(|&(row, _)| row),
            false => emptied.max_by_key(|&(row, _)| row),
        };
        if let Some((row, lane)) = first {
            self.weights[row][lane] += 1.0;
            return;
        }
        let before = &self.saved_rows[kept..];
        let involved = || {
            self.layout.slots().filter(|&(row, lane)| {
                BitLayout::<WORDS, DIRECTIONS>::class_of(row) == contradiction.class
                    && !(before[row].lane(lane) & contradiction.cells).is_empty()
            })
        };
        let share = 1.0 / involved().count() as f32;
        involved().for_each(|(row, lane)| self.weights[row][lane] += share);
    }
}

impl<const WORDS: usize, const DIRECTIONS: usize> Enumerator for BitboardSearch<WORDS, DIRECTIONS> {
    type Solution = Path;

    fn advance(&mut self, until: u64, budget: &mut Budget) -> Result<Event, Stop> {
        if std::mem::take(&mut self.is_at_solution) && !self.reverse_last_guess() {
            return Ok(Event::Exhausted);
        }
        while budget.spent() < until {
            let mut sweeps = 0;
            let outcome = self.state.propagate(self.level, &self.layout, &mut sweeps);
            budget.spend((sweeps + 1) * (self.state.rows.len() * WORDS * DIRECTIONS / 6) as u64)?;
            match outcome {
                Ok(()) if self.state.is_full(&self.layout) => {
                    (self.is_at_solution, self.next_restart) = (true, u64::MAX);
                    return Ok(Event::Found);
                }
                // Counting bits is one instruction at the better levels.
                Ok(()) => dispatch!(self.level, _ => self.guess()),
                Err(contradiction) => {
                    self.raise_weights(&contradiction);
                    if !self.reverse_last_guess() {
                        return Ok(Event::Exhausted);
                    }
                    self.failures += 1;
                    if self.failures >= self.next_restart {
                        self.restart();
                    }
                }
            }
        }
        Ok(Event::Paused)
    }

    fn solution(&self) -> Path {
        let mut path = vec![0; self.layout.length];
        for (lane, spots) in path.chunks_mut(self.layout.run).enumerate() {
            for (index, (row, spot)) in self.state.rows[1..].iter().zip(spots).enumerate() {
                let class = BitLayout::<WORDS, DIRECTIONS>::class_of(index + 1);
                *spot = self.layout.spot(class, row.lane(lane).first());
            }
        }
        path
    }
}
