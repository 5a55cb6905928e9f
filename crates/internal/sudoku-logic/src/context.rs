//! What the techniques that search are given beside the pencil marks.

use grid_core::{Budget, Stop};

use crate::deduction::Deduction;
use crate::marks::Candidate;

/// The answer of a technique that may be stopped.
pub(crate) type Found = Result<Option<Deduction>, Stop>;

/// The solution, which is empty if none is known, and the budget.
///
/// The solution only saves time: there is no point in trying to refute a true candidate. No
/// argument short of trial and error rests on it.
pub(crate) struct Context<'a, 'limits> {
    solution: &'a [u8],
    budget: &'a mut Budget<'limits>,
    effort: u64,
}

impl<'a, 'limits> Context<'a, 'limits> {
    pub(crate) fn new(solution: &'a [u8], budget: &'a mut Budget<'limits>) -> Self {
        Self { solution, budget, effort: 0 }
    }

    #[inline]
    pub(crate) fn is_true(&self, candidate: Candidate) -> bool {
        self.solution.get(candidate.cell) == Some(&(candidate.value as u8 + 1))
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.effort += steps as u64;
        self.budget.spend(steps as u64)
    }

    /// The steps spent on reasoning alone. Unlike the budget's count, which takes in the
    /// engines' work, this is the same on every machine, so answers may depend on it.
    pub(crate) fn effort(&self) -> u64 {
        self.effort
    }
}
