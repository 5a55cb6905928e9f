//! What can be asked about a puzzle.

use grid_core::Symmetry;

use crate::generation::Generation;

/// What is to be done with each puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verb {
    /// Finds a solution, or the reason why there is none.
    Solve,
    /// Judges the solution that is written beside the puzzle, or else the grid itself.
    Check,
    /// Checks every answer of an input, and gives one record with how many are right.
    Score,
    /// Counts the solutions, up to [`Limits::with_solutions`](crate::Limits::with_solutions).
    Count,
    /// Makes new puzzles.
    Generate(Generation),
    /// Removes givens until none can be spared, in groups that keep this symmetry.
    Minimize(Symmetry),
    /// Gives the next step that a person could take, from their entries and marks.
    Hint,
    /// Gives every step to the solution.
    Explain,
    /// Gives only the technique of the next step, and where to look.
    Nudge,
    /// Gives every step of the technique with this name that could be taken now.
    Find(String),
    /// Says how hard the puzzle is for a person.
    Rate,
    /// Passes the puzzle on unchanged, to convert or draw it.
    Show,
}

impl Verb {
    /// Whether it is one of the forms of `hint`.
    pub fn is_hint(&self) -> bool {
        matches!(self, Self::Hint | Self::Explain | Self::Nudge | Self::Find(_))
    }
}

/// How much is worth finding out, which depends on how much the format can say.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// The answer alone.
    Bare,
    /// Also the reason for a no.
    Reasons,
    /// Also whether a solution is the only one.
    Full,
}
