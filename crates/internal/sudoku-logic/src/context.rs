//! What the techniques that search are given beside the pencil marks.

use grid_core::{Budget, Stop};

use crate::deduction::Deduction;
use crate::marks::Candidate;
use crate::screens::Screens;

/// The effort after which hints do without the patterns that ratings do not know. More keeps
/// forcing chains away for longer on the hardest large boards, and takes longer.
const MAX_EXTRA_EFFORT: u64 = 200_000_000;

/// The answer of a technique that may be stopped.
pub(crate) type Found = Result<Option<Deduction>, Stop>;

/// The solution, which is empty if none is known, the budget and the screens.
///
/// The solution only saves time: there is no point in trying to refute a true candidate. No
/// argument short of trial and error rests on it.
pub(crate) struct Context<'a, 'limits> {
    pub(crate) screens: Screens<'a>,
    solution: &'a [u8],
    budget: &'a mut Budget<'limits>,
    effort: u64,
    extra_effort: u64,
    is_on_extra: bool,
    candidates_bind: bool,
}

impl<'a, 'limits> Context<'a, 'limits> {
    pub(crate) fn new(solution: &'a [u8], budget: &'a mut Budget<'limits>) -> Self {
        Self {
            screens: Screens::new(solution),
            solution,
            budget,
            effort: 0,
            extra_effort: 0,
            is_on_extra: false,
            candidates_bind: false,
        }
    }

    /// Notes that the candidates are part of the puzzle, as in a Sukaku.
    pub(crate) fn bind_candidates(&mut self) {
        self.candidates_bind = true;
    }

    pub(crate) fn candidates_bind(&self) -> bool {
        self.candidates_bind
    }

    pub(crate) fn may_be_true(&self, candidate: Candidate) -> bool {
        self.solution.is_empty() || self.is_true(candidate)
    }

    /// Looks for a pattern that only hints use. Its effort is counted apart, and takes nothing
    /// from the other techniques.
    pub(crate) fn extra(&mut self, find: impl FnOnce(&mut Self) -> Found) -> Found {
        if self.is_done_with_extras() {
            return Ok(None);
        }
        self.is_on_extra = true;
        let found = find(self);
        self.is_on_extra = false;
        found
    }

    pub(crate) fn is_done_with_extras(&self) -> bool {
        self.extra_effort > MAX_EXTRA_EFFORT
    }

    #[inline]
    pub(crate) fn is_true(&self, candidate: Candidate) -> bool {
        self.solution.get(candidate.cell) == Some(&(candidate.value as u8 + 1))
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        *(if self.is_on_extra { &mut self.extra_effort } else { &mut self.effort }) += steps as u64;
        self.budget.spend(steps as u64)
    }

    /// The steps spent on reasoning alone. Unlike the budget's count, which takes in the
    /// engines' work, this is the same on every machine, so answers may depend on it.
    pub(crate) fn effort(&self) -> u64 {
        self.effort
    }
}
