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
    /// Proves that a puzzle has exactly one solution, and gives that solution. Go on to reason
    /// about the puzzle with [`and_then`](Self::and_then).
    ///
    /// `find(None)` must search for any solution and `find(Some(known))` for one other than
    /// `known`. It answers `Ok(None)` only if it has proved that there is none.
    ///
    /// ```
    /// use grid_core::Analysis;
    ///
    /// let root = |square: i32| {
    ///     Analysis::unique(|known| Ok((-3..9).find(|n| n * n == square && Some(n) != known)))
    /// };
    /// assert_eq!(root(25).and_then(|root| Ok(root + 1)), Analysis::Done(6));
    /// assert_eq!(root(4), Analysis::Ambiguous);
    /// assert_eq!(root(5), Analysis::Unsolvable);
    /// ```
    pub fn unique(mut find: impl FnMut(Option<&T>) -> Result<Option<T>, Stop>) -> Self {
        let mut prove = || {
            let Some(solution) = find(None)? else { return Ok(Self::Unsolvable) };
            Ok(find(Some(&solution))?.map_or(Self::Done(solution), |_| Self::Ambiguous))
        };
        prove().unwrap_or_else(Self::Stopped)
    }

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
