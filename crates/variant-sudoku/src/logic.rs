//! Hints and ratings: reasoning as people do it, under any mixture of rules.
//!
//! To read it, start at `ladder`. It puts three sorts of technique on the one scale of classic
//! Sudoku: those that examine a single house, cage, clue or area (`propagation`), the classic
//! patterns within each grid (`classic`), and chains across all the rules (`forcing`).

mod areas;
mod cages;
mod classic;
mod clues;
mod combinations;
mod deduction;
mod forcing;
mod geometry;
mod houses;
mod innies;
mod ladder;
mod leftovers;
mod notes;
mod propagation;
mod sets;
mod technique;
mod words;

use std::ops::ControlFlow;

use grid_core::{Analysis, Budget, Grade, Limits, Marks, Position, Puzzle, Stop};
use sudoku_family::Board;

pub(crate) use combinations::for_each_set;
pub use deduction::Step;
pub(crate) use geometry::{Cage, Geometry};
pub(crate) use ladder::Ladder;
pub use ladder::Rating;
pub(crate) use notes::Notes;
pub(crate) use propagation::{End, fills, propagate};
pub(crate) use sets::Cells;
pub use technique::Technique;

use crate::board::VariantSudoku;
use crate::digits::{bit, digits};

impl VariantSudoku {
    /// The easiest step that a person could take next; `None` for a full board.
    pub fn hint_within(&self, limits: &Limits) -> Analysis<Option<Step>> {
        self.steps(ControlFlow::Break(()), limits).map(|steps| steps.into_iter().next())
    }

    /// Every step from the puzzle to its solution.
    pub fn explain_within(&self, limits: &Limits) -> Analysis<Vec<Step>> {
        self.steps(ControlFlow::Continue(()), limits)
    }

    /// How hard it is for a person, on the scale of classic Sudoku.
    pub fn rate_within(&self, limits: &Limits) -> Analysis<Rating> {
        self.analyse(limits, |solution, limits| self.rate_marked(&Marks::new(), solution, limits))
    }

    fn steps(&self, after_each: ControlFlow<()>, limits: &Limits) -> Analysis<Vec<Step>> {
        self.analyse(limits, |solution, limits| {
            let mut steps = Vec::new();
            self.walk(&Marks::new(), solution, limits, &mut |step| {
                steps.push(step);
                after_each
            })?;
            Ok(steps)
        })
    }

    /// Proves that there is one solution, and hands it to `work` with the limits that are left.
    fn analyse<T>(
        &self,
        limits: &Limits,
        work: impl FnOnce(&Self, &Limits) -> Result<T, Stop>,
    ) -> Analysis<T> {
        let budget = Budget::new(limits);
        let unique = Analysis::unique(|known| match known {
            None => self.solve_within(&budget.remaining()).settled(),
            Some(known) => self.solve_other_within(known, &budget.remaining()).settled(),
        });
        unique.and_then(|solution| work(&solution, &budget.remaining()))
    }

    /// The digits that no filled cell plainly rules out of this one.
    pub(crate) fn digits_left_at(&self, at: Position) -> Option<Vec<u32>> {
        let (rules, layout) = (&*self.rules, &self.rules.layout);
        let cell = self.contains(at).then(|| layout.cell(at))?;
        let mut left =
            self.allowed_digits().map_or(layout.all_digits(), |all| all[usize::from(cell)].0);
        geometry::for_each_distinct_group(rules, |cells| {
            if cells.contains(&cell) {
                cells.iter().for_each(|&peer| left &= !bit(self.grid.cells()[usize::from(peer)]));
            }
        });
        Some(digits(left).collect())
    }

    pub(crate) fn walk(
        &self,
        marks: &Marks,
        solution: &Self,
        limits: &Limits,
        take: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        if let Some((board, solution)) = self.classic_with(solution) {
            return board
                .steps_from(marks, &solution, limits, &mut |step| take(from_classic(step)));
        }
        let (mut ladder, notes) = self.start(marks, solution)?;
        ladder.walk(notes, &mut Budget::new(limits), take)
    }

    pub(crate) fn find_steps(
        &self,
        technique: Technique,
        marks: &Marks,
        solution: &Self,
        limits: &Limits,
    ) -> Result<Vec<Step>, Stop> {
        if let (Technique::Classic(classic), Some((board, solution))) =
            (technique, self.classic_with(solution))
        {
            let steps = board.steps_using(classic, marks, &solution, limits)?;
            return Ok(steps.into_iter().map(from_classic).collect());
        }
        let (ladder, notes) = self.start(marks, solution)?;
        ladder.every(technique, &notes, &mut Budget::new(limits))
    }

    pub(crate) fn rate_marked(
        &self,
        marks: &Marks,
        solution: &Self,
        limits: &Limits,
    ) -> Result<Rating, Stop> {
        if let Some((board, solution)) = self.classic_with(solution) {
            return Ok(board.rate_from(marks, &solution, limits)?.map(Technique::Classic));
        }
        let (mut ladder, mut notes) = self.start(marks, solution)?;
        let rating = ladder.rate(&mut notes, Grade::Extreme, &mut Budget::new(limits))?;
        Ok(rating.expect("trial and error applies to any board with a blank"))
    }

    /// The board and its solution as classic ones, if it has no further rule.
    fn classic_with(&self, solution: &Self) -> Option<(Board, Board)> {
        self.classic().zip(solution.classic())
    }

    fn start(&self, marks: &Marks, solution: &Self) -> Result<(Ladder<'_>, Notes), Stop> {
        let (geometry, layout) = (Geometry::new(&self.rules), &self.rules.layout);
        if solution.grid.cells().len() != layout.cell_count() {
            return Err(Stop::Unsupported);
        }
        let mut notes = Notes::new(&geometry, self.grid.cells());
        for (at, kept) in marks.iter().filter(|&(at, _)| self.contains(at) && self.grid[at] == 0) {
            let kept = kept.iter().fold(0, |mask, &digit| mask | bit(digit));
            notes.remove(&geometry, layout.cell(at), !kept);
        }
        Ok((Ladder::new(geometry, self.rules.masks(&solution.grid)), notes))
    }
}

fn from_classic(step: sudoku_logic::Step) -> Step {
    step.map(Technique::Classic, |digit| digit)
}
