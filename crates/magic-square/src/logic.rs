//! Solving as a person does: one number at a time, by the easiest deduction that there is.
//!
//! [`reasoner`] holds the square and finds the numbers that one line forces. Harder deductions
//! come from [`candidates`] where the numbers are listed, and from [`algebra`] where any may be
//! used.

mod algebra;
mod candidates;
mod reasoner;
mod sentences;
mod technique;

use grid_core::{Budget, Grade, Stop};

use crate::MagicSquare;
use reasoner::Reason;
pub(crate) use reasoner::{Deduction, Reasoner};
pub(crate) use sentences::describe;
pub use technique::{Rating, Step, Technique};

impl Reasoner<'_> {
    /// The easiest deduction, falling back on the only solution; `None` if the square is full.
    pub(crate) fn next_towards(
        &mut self,
        solution: &MagicSquare,
        budget: &mut Budget,
    ) -> Result<Option<Deduction>, Stop> {
        if let Some(deduction) = self.next(Grade::Expert, budget)? {
            return Ok(Some(deduction));
        }
        let last_resort = match self.unused {
            Some(_) => {
                candidates::fewest(self, budget)?.map(|(cell, all)| (cell, Reason::LongSplit(all)))
            }
            None => self
                .blanks
                .first()
                .map(|&cell| (cell, Reason::Combination { lines: Vec::new(), times: 1 })),
        };
        Ok(last_resort.and_then(|(cell, reason)| {
            Some(Deduction { cell, number: solution.cells()[cell]?, reason })
        }))
    }

    /// The easiest deduction that is no harder than `ceiling`. It holds in every solution.
    pub(crate) fn next(
        &mut self,
        ceiling: Grade,
        budget: &mut Budget,
    ) -> Result<Option<Deduction>, Stop> {
        budget.spend(20)?;
        if self.blanks.is_empty() {
            return Ok(None);
        }
        if self.sum.is_none() {
            self.sum = self.read_sum(ceiling);
        }
        if let Some(deduction) = self.forced() {
            return Ok(Some(deduction));
        }
        match self.centre() {
            _ if ceiling == Grade::Easy => Ok(None),
            Some(deduction) => Ok(Some(deduction)),
            None if self.unused.is_some() => candidates::deduce(self, ceiling, budget),
            None => algebra::deduce(self, ceiling, budget),
        }
    }
}
