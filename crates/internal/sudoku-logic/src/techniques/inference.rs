//! Following a supposition to see what it forces, and writing out the argument afterwards.

mod proof;
mod propagator;
#[cfg(test)]
mod tests;

pub(crate) use proof::Proof;
pub(crate) use propagator::{Contradiction, Propagator, Reach};

use crate::deduction::Effect;
use crate::marks::{Candidate, PencilMarks};

/// A statement that a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub(crate) candidate: Candidate,
    pub(crate) holds: bool,
}

impl Fact {
    pub(crate) fn is(candidate: Candidate) -> Self {
        Self { candidate, holds: true }
    }

    pub(crate) fn is_not(candidate: Candidate) -> Self {
        Self { candidate, holds: false }
    }

    fn denied(self) -> Self {
        Self { holds: !self.holds, ..self }
    }

    /// A number for each fact, for tables. A fact and its denial differ in the lowest bit.
    #[inline]
    pub(crate) fn index(self, board: &PencilMarks) -> usize {
        2 * board.index(self.candidate) + usize::from(self.holds)
    }

    /// What knowing this does to a board.
    pub(crate) fn effect(self) -> Effect {
        if self.holds {
            Effect::Place(self.candidate)
        } else {
            Effect::Remove(vec![self.candidate])
        }
    }
}
