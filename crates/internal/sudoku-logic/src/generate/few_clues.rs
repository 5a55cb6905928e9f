//! Puzzles with few givens, by vicinity search.
//!
//! Digging seldom gets below 22 givens on a 9×9. So the search walks among puzzles by *{-1+1}*
//! moves: take one given away, and put in any other that leaves one solution, which need not be the
//! old one. Now and then a neighbour has a given to spare, and the walk goes on one lower. With a
//! symmetry, whole orbits move.

use grid_core::{Budget, Stop};
use search_kit::Rng;
use sudoku_engine::{Batch, Layout};

use super::digger::Orbit;
use crate::bits::members;
use crate::geometry::Geometry;
use crate::marks::PencilMarks;
use crate::techniques::singles;

/// The moves without a gain after which a walk ends. Few neighbours are connected at 19 givens and
/// below, so a fresh grid is then the better bet.
const MAX_MOVES_WITHOUT_GAIN: usize = 150;

/// The random ways to fill an orbit of several cells that are tried. A single cell gets every value.
const FILLINGS_OF_AN_ORBIT: usize = 12;

/// A walk, with the buffers that it keeps from one grid to the next.
pub(super) struct Vicinity<'a> {
    layout: Layout,
    geometry: &'a Geometry,
    /// The 9×9 engine tests puzzles side by side for much less than one at a time.
    batch: Option<Batch>,
    /// Boards to test, end to end.
    trials: Vec<u8>,
}

fn clues_in(puzzle: &[u8]) -> usize {
    puzzle.iter().filter(|&&value| value != 0).count()
}

impl<'a> Vicinity<'a> {
    pub(super) fn new(layout: Layout, geometry: &'a Geometry) -> Self {
        let batch = (layout.side() == 9).then(|| Batch::new(layout.variant));
        Self { layout, geometry, batch, trials: Vec::new() }
    }

    /// Walks from a minimal puzzle to one with at most `max_clues` givens, if it finds one.
    pub(super) fn descend(
        &mut self,
        mut puzzle: Vec<u8>,
        orbits: &[Orbit],
        max_clues: usize,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<Option<Vec<u8>>, Stop> {
        let mut moves_left = MAX_MOVES_WITHOUT_GAIN;
        while clues_in(&puzzle) > max_clues {
            let Some(left) = moves_left.checked_sub(1) else { return Ok(None) };
            let given: Vec<_> = orbits.iter().filter(|orbit| puzzle[orbit[0]] != 0).collect();
            let taken = given[rng.below(given.len())];
            self.try_exchanges(&puzzle, taken, orbits, rng);
            let mut neighbours = self.proper(budget)?;
            neighbours.retain(|neighbour| *neighbour != puzzle);
            for neighbour in &neighbours {
                given.iter().filter(|&&orbit| orbit != taken).for_each(|orbit| {
                    self.push_trial(neighbour, orbit.iter().map(|&cell| (cell, 0)));
                });
            }
            let smaller = self.proper(budget)?;
            let next = if smaller.is_empty() { neighbours } else { smaller };
            let before = clues_in(&puzzle);
            puzzle = next.get(rng.below(next.len())).cloned().unwrap_or(puzzle);
            moves_left = if clues_in(&puzzle) < before { MAX_MOVES_WITHOUT_GAIN } else { left };
        }
        Ok(Some(puzzle))
    }

    /// Queues the puzzle without `taken`, alone and with each other orbit that is no larger.
    fn try_exchanges(&mut self, puzzle: &[u8], taken: &Orbit, orbits: &[Orbit], rng: &mut Rng) {
        let mut rest = puzzle.to_vec();
        taken.iter().for_each(|&cell| rest[cell] = 0);
        self.push_trial(&rest, []);
        // A given that singles would fill in anyway rules out no solution.
        let mut board = PencilMarks::new(self.geometry, &rest);
        singles::fill(&mut board, true);
        let values = |cell: usize| board.written(cell).map_or(board.values(cell), |it| 1 << it);
        let is_open = |orbit: &&Orbit| orbit.iter().any(|&cell| board.written(cell).is_none());
        for orbit in orbits.iter().filter(|orbit| orbit.len() <= taken.len()).filter(is_open) {
            if let [cell] = orbit[..] {
                members(values(cell)).for_each(|it| self.push_trial(&rest, [(cell, it as u8 + 1)]));
                continue;
            }
            for _ in 0..FILLINGS_OF_AN_ORBIT {
                let filling = orbit.iter().map(|&cell| (cell, rng.bit_of(values(cell)) as u8 + 1));
                self.push_trial(&rest, filling);
            }
        }
    }

    fn push_trial(&mut self, puzzle: &[u8], changes: impl IntoIterator<Item = (usize, u8)>) {
        let start = self.trials.len();
        self.trials.extend_from_slice(puzzle);
        changes.into_iter().for_each(|(cell, value)| self.trials[start + cell] = value);
    }

    /// Takes the queued boards, and returns those that have exactly one solution.
    fn proper(&mut self, budget: &mut Budget) -> Result<Vec<Vec<u8>>, Stop> {
        budget.spend(self.trials.len() as u64)?;
        let limits = budget.remaining().with_solutions(2);
        let boards = self.trials.chunks(self.layout.cell_count());
        let count = |board| sudoku_engine::count(self.layout, board, &mut Budget::new(&limits));
        let one_by_one: Vec<_>;
        let counts = match &mut self.batch {
            Some(batch) => batch.count(self.trials.as_chunks().0, &limits),
            None => {
                one_by_one = boards.clone().map(count).collect();
                &one_by_one
            }
        };
        if let Some(stop) = counts.iter().find_map(|count| count.stop()) {
            return Err(stop);
        }
        let proper = boards.zip(counts).filter(|(_, count)| **count == 1);
        let proper = proper.map(|(board, _)| board.to_vec()).collect();
        self.trials.clear();
        Ok(proper)
    }
}
