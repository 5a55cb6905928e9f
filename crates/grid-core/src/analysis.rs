//! The answer to a question that only makes sense for a puzzle with one solution.

use crate::Stop;

/// What `hint`, `explain` and `rate` return. These four are all there will ever be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Analysis<T> {
    /// The puzzle has exactly one solution, and here is what was asked for.
    Done(T),
    /// The puzzle is proved to have no solution.
    Unsolvable,
    /// The puzzle is proved to have several solutions.
    Ambiguous,
    /// The search gave up, with nothing proved.
    Stopped(Stop),
}

impl<T> Analysis<T> {
    /// What was asked for, if the puzzle has exactly one solution.
    pub fn done(self) -> Option<T> {
        match self {
            Self::Done(answer) => Some(answer),
            _ => None,
        }
    }

    /// The same analysis with its answer converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Analysis<U> {
        self.and_then(|answer| Ok(convert(answer)))
    }

    /// Goes on from the answer with further work that may be stopped.
    pub fn and_then<U>(self, next: impl FnOnce(T) -> Result<U, Stop>) -> Analysis<U> {
        match self {
            Self::Done(answer) => next(answer).map_or_else(Analysis::Stopped, Analysis::Done),
            Self::Unsolvable => Analysis::Unsolvable,
            Self::Ambiguous => Analysis::Ambiguous,
            Self::Stopped(stop) => Analysis::Stopped(stop),
        }
    }
}
