//! Digging out the givens that can be worked out again.
//!
//! If sound steps fill the cells just dug, the puzzle has the solutions that it had before, so it
//! still has one. A first pass allows only simple steps, which is quick and does nearly all the
//! digging. For a higher grade, a second pass allows that grade's techniques.

use std::ops::ControlFlow;

use grid_core::{Budget, Grade, Grid, Stop};
use sudoku_logic::band;

use crate::digits::bit;
use crate::layout::Cell;
use crate::logic::{Ladder, Notes, fills};
use crate::network::Network;
use crate::search::Searcher;

/// The share of the cells, in hundredths, that an easy puzzle keeps if it has no other clues: 32
/// givens on a 9×9. With fewer the steps are no harder, but take a beginner longer to find.
const EASY_PERCENT_GIVEN: usize = 40;

/// Once the grade is reached, one more given is dug out for every so many cells. Fewer cells make a
/// large puzzle need its grade's techniques more often, and take longer.
const CELLS_PER_EXTRA_DIG: usize = 100;

/// The search's work, for each cell, in looking for a second solution before reasoning is tried.
/// More saves failed reasoning, and is wasted where there is no second solution.
const WORK_OF_A_QUICK_SEARCH: u64 = 500;

/// Digs the orbits in order. `None` if that misses the grade. With no grade, the puzzle is easy or
/// medium.
pub(super) fn dig(
    ladder: &mut Ladder,
    solution: &Grid,
    orbits: &[Vec<Cell>],
    grade: Option<Grade>,
    budget: &mut Budget,
) -> Result<Option<Grid>, Stop> {
    let mut digger = Digger { ladder, solution, puzzle: solution.clone() };
    digger.dig_simply(
        orbits,
        grade.map_or(Grade::Medium, |grade| grade.min(Grade::Medium)),
        budget,
    )?;
    let has_grade = match grade {
        None | Some(Grade::Easy) => true,
        Some(Grade::Medium) => digger.grade(Grade::Easy, budget)?.is_none(),
        Some(grade) => digger.dig_on(orbits, grade, budget)?,
    };
    Ok(has_grade.then_some(digger.puzzle))
}

struct Digger<'a, 'rules> {
    ladder: &'a mut Ladder<'rules>,
    solution: &'a Grid,
    puzzle: Grid,
}

impl Digger<'_, '_> {
    /// Digs out cells that are given, or puts back cells that are not.
    fn toggle(&mut self, cells: &[Cell]) {
        for cell in cells.iter().copied().map(usize::from) {
            self.puzzle.cells_mut()[cell] ^= self.solution.cells()[cell];
        }
    }

    fn notes(&self) -> Notes {
        Notes::new(self.ladder.geometry(), self.puzzle.cells())
    }

    /// The puzzle's grade, unless it is above `top`.
    fn grade(&mut self, top: Grade, budget: &mut Budget) -> Result<Option<Grade>, Stop> {
        let rating = self.ladder.rate(&mut self.notes(), top, budget)?;
        Ok(rating.map(|rating| rating.grade()))
    }

    fn dig_simply(
        &mut self,
        orbits: &[Vec<Cell>],
        top: Grade,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut max_blanks: usize = orbits.iter().map(Vec::len).sum();
        if top == Grade::Easy && self.ladder.geometry().rules.clues.is_empty() {
            max_blanks -= max_blanks * EASY_PERCENT_GIVEN / 100;
        }
        for orbit in orbits {
            if orbit.len() <= max_blanks {
                self.toggle(orbit);
                match fills(
                    self.ladder.geometry(),
                    &mut self.notes(),
                    orbit,
                    *band(top).end(),
                    budget,
                )? {
                    true => max_blanks -= orbit.len(),
                    false => self.toggle(orbit),
                }
            }
        }
        Ok(())
    }

    /// The second pass. Says whether the puzzle then has the grade.
    fn dig_on(
        &mut self,
        orbits: &[Vec<Cell>],
        grade: Grade,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (mut network, mut searcher) = (Network::default(), Searcher::default());
        self.ladder.geometry().rules.constrain(&mut network);
        let (mut digs_in_grade, extra_digs) =
            (0, self.solution.cells().len() / CELLS_PER_EXTRA_DIG);
        for orbit in orbits {
            if self.puzzle.cells()[usize::from(orbit[0])] == 0 || digs_in_grade == extra_digs + 1 {
                continue;
            }
            self.toggle(orbit);
            let reached = match grade {
                _ if self.has_plain_second_solution(orbit, &network, &mut searcher, budget) => None,
                // How far beyond expert it lies is slow to find out, and does not matter.
                Grade::Extreme => match self.ladder.solves(&mut self.notes(), grade, budget)? {
                    true => self.grade(Grade::Expert, budget)?.or(Some(grade)),
                    false => None,
                },
                _ => self.grade(grade, budget)?,
            };
            match reached {
                Some(reached) if reached == grade => digs_in_grade += 1,
                Some(_) if digs_in_grade == 0 => {}
                _ => self.toggle(orbit),
            }
        }
        Ok(digs_in_grade > 0)
    }

    /// Whether a short search finds a second solution. If there is one, reasoning fails too, only
    /// more slowly. So it does not matter that processors differ in what they find in time.
    fn has_plain_second_solution(
        &self,
        dug: &[Cell],
        network: &Network,
        searcher: &mut Searcher,
        budget: &Budget,
    ) -> bool {
        let work = WORK_OF_A_QUICK_SEARCH * self.solution.cells().len() as u64;
        let (limits, notes) = (budget.remaining().with_work(work), self.notes());
        dug.iter().any(|&cell| {
            let mut masks = notes.masks().to_vec();
            masks[usize::from(cell)] &= !bit(self.solution.cells()[usize::from(cell)]);
            let (budget, stop) =
                (&mut Budget::new(&limits), &mut |_: &[u16]| ControlFlow::Break(()));
            masks[usize::from(cell)] != 0
                && searcher.run(network, &masks, budget, stop).is_ok_and(|end| end.is_break())
        })
    }
}
