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

use std::ops::ControlFlow;

use grid_core::{Budget, Grade, Stop};

use crate::MagicSquare;
use reasoner::Reason;
pub(crate) use reasoner::{Deduction, Reasoner};
pub(crate) use sentences::describe;
pub use technique::{Rating, Step, Technique};

impl Reasoner<'_> {
    /// Shows `visit` each deduction on the way to the only solution, until it breaks off.
    pub(crate) fn walk(
        mut self,
        solution: &MagicSquare,
        budget: &mut Budget,
        mut visit: impl FnMut(&Self, &Deduction) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        while let Some(deduction) = self.next_towards(solution, budget)?
            && visit(&self, &deduction).is_continue()
        {
            budget.spend(self.square.order() as u64)?;
            self.write(deduction.cell, deduction.number);
        }
        Ok(())
    }

    /// The rating of the hardest deduction on that way.
    pub(crate) fn rating(
        self,
        solution: &MagicSquare,
        budget: &mut Budget,
    ) -> Result<Rating, Stop> {
        let mut techniques = Vec::new();
        self.walk(solution, budget, |reasoner, deduction| {
            techniques.push(deduction.technique(reasoner));
            ControlFlow::Continue(())
        })?;
        Ok(match techniques.into_iter().max_by_key(|technique| technique.tenths()) {
            Some(hardest) => Rating::new(hardest.tenths(), hardest.grade(), Some(hardest)),
            None => Rating::new(0, Grade::Easy, None),
        })
    }

    /// A step for each blank that `technique` fills now. Of combinations of lines only the
    /// shortest is found, and a long case split applies only when nothing else does.
    pub(crate) fn every(
        mut self,
        technique: Technique,
        solution: &MagicSquare,
        budget: &mut Budget,
    ) -> Result<Vec<Step>, Stop> {
        let mut found = Vec::from_iter(self.next_towards(solution, budget)?);
        found.extend(self.all_forced().chain(self.last_marks()).chain(self.centre()));
        match self.unused {
            _ if technique.grade() == Grade::Easy => {}
            Some(_) => found.extend(candidates::every(&mut self, technique, budget)?),
            None => found.extend(algebra::deduce(&self, Grade::Extreme, budget)?),
        }
        found.retain(|deduction| deduction.technique(&self) == technique);
        found.sort_by_key(|deduction| deduction.cell);
        found.dedup_by_key(|deduction| deduction.cell);
        Ok(found.iter().map(|deduction| describe(&self, deduction)).collect())
    }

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
            None => {
                let marked = self.marked_blanks().min_by_key(|(_, marks)| marks.len());
                let equations = || Reason::Combination { lines: Vec::new(), times: 1 };
                (marked.map(|(cell, marks)| (cell, Reason::LongSplit(marks.to_vec()))))
                    .or_else(|| Some((*self.blanks.first()?, equations())))
            }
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
        if let Some(deduction) = self.forced().or_else(|| self.last_marks().next()) {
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
