//! How a search ends: yes, no, or stopped.

/// Why a search gave up. Giving up proves nothing about the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The time in its [`Limits`](crate::Limits) ran out.
    #[error("the time limit was reached")]
    Time,
    /// The work in its [`Limits`](crate::Limits) ran out.
    #[error("the work limit was reached")]
    Work,
    /// The cancel flag was raised, or the interrupt asked to stop.
    #[error("the search was cancelled")]
    Cancelled,
    /// This kind of puzzle has no way to answer, as it has no reasoning from candidates or no
    /// canonical form.
    #[error("this kind of puzzle has no way to answer that")]
    Unsupported,
    /// Going on would take more memory than one search is allowed.
    #[error("the search would need too much memory")]
    Memory,
    /// There is an answer, but it is too large for its type.
    #[error("the answer is too large to represent")]
    TooLarge,
}

/// The answer of a search that may be stopped. These three are all there will ever be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Outcome<T> {
    /// A solution.
    Solved(T),
    /// A proof that there is no solution.
    Unsolvable,
    /// The search gave up, with nothing proved.
    Stopped(Stop),
}

impl<T> Outcome<T> {
    /// The solution, if one was found. `None` does not tell "unsolvable" from "stopped".
    pub fn solution(self) -> Option<T> {
        self.settled().ok().flatten()
    }

    /// The proved answer, or why there is none; handy with `?`.
    pub fn settled(self) -> Result<Option<T>, Stop> {
        match self {
            Self::Solved(solution) => Ok(Some(solution)),
            Self::Unsolvable => Ok(None),
            Self::Stopped(stop) => Err(stop),
        }
    }

    /// The same outcome with its solution converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        self.settled().map(|solution| solution.map(convert)).into()
    }
}

impl<T> From<Result<Option<T>, Stop>> for Outcome<T> {
    fn from(result: Result<Option<T>, Stop>) -> Self {
        match result {
            Ok(Some(solution)) => Self::Solved(solution),
            Ok(None) => Self::Unsolvable,
            Err(stop) => Self::Stopped(stop),
        }
    }
}
