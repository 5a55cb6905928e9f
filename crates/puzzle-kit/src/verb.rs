//! What can be asked about a puzzle.

use grid_core::Symmetry;

use crate::generation::Generation;

/// What is to be done with each puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "there is one for a whole run")]
pub enum Verb {
    /// Finds a solution, or the reason why there is none.
    Solve,
    /// Like `Solve`, and always settles whether the solution is the only one.
    Prove,
    /// Gives the values that each cell has in some solution.
    Candidates,
    /// Gives a record for each solution, up to
    /// [`Limits::with_solutions`](crate::Limits::with_solutions).
    SolveAll {
        /// Whether to leave out rotations and reflections of the others.
        distinct: bool,
    },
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
    /// Gives one form for all puzzles that are the same in disguise.
    Canonical {
        /// Whether a report leaves out each puzzle whose form it has had before.
        distinct: bool,
    },
    /// Gives random disguises of each puzzle.
    Shuffle {
        /// The same seed gives the same disguises.
        seed: u64,
        /// How many of each puzzle, from 1.
        count: u64,
    },
}

impl Verb {
    /// Whether a picture can show its answer.
    pub fn has_picture(&self) -> bool {
        !matches!(self, Self::Check | Self::Score | Self::Count | Self::Rate)
    }

    /// Whether it is one of the forms of `hint`.
    pub(crate) fn is_hint(&self) -> bool {
        matches!(self, Self::Hint | Self::Explain | Self::Nudge | Self::Find(_))
    }

    /// Whether it answers with the puzzle in disguise.
    pub(crate) fn is_disguise(&self) -> bool {
        matches!(self, Self::Canonical { .. } | Self::Shuffle { .. })
    }

    /// Whether one puzzle may have several records.
    pub(crate) fn is_series(&self) -> bool {
        matches!(self, Self::SolveAll { .. } | Self::Shuffle { count: 2.., .. })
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
