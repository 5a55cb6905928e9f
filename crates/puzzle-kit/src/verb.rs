//! What can be asked about a puzzle.

use grid_core::{Grade, Recipe, Symmetry};
use search_kit::Rng;

/// What is to be done with each puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verb {
    /// Finds a solution, or the reason why there is none.
    Solve,
    /// Judges the solution that is written beside the puzzle, or else the grid itself.
    Check,
    /// Counts the solutions, up to [`Limits::with_solutions`](crate::Limits::with_solutions).
    Count,
    /// Makes new puzzles.
    Generate(Generation),
    /// Gives the next step that a person could take.
    Hint,
    /// Gives every step to the solution.
    Explain,
    /// Says how hard the puzzle is for a person.
    Rate,
    /// Passes the puzzle on unchanged, to convert or draw it.
    Show,
}

/// A run of new puzzles, as `puzzles generate` makes them.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Generation {
    seed: u64,
    count: u64,
    grade: Option<Grade>,
    symmetry: Symmetry,
}

impl Generation {
    /// One puzzle of any grade. `seed` is the command's `--seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed, count: 1, grade: None, symmetry: Symmetry::None }
    }

    /// Asks for this many puzzles, 1 or more.
    pub fn with_count(self, count: u64) -> Self {
        Self { count: count.max(1), ..self }
    }

    /// Asks for puzzles that `rate` gives this grade.
    pub fn with_grade(self, grade: Grade) -> Self {
        Self { grade: Some(grade), ..self }
    }

    /// Asks for givens in a symmetric pattern.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The seed of the run.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many puzzles it has.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The recipe of puzzle number `index`, from 1, for the `generate` of a solver crate. Its seed
    /// is a hash of the run's seed and the index, so runs with neighbouring seeds are unrelated.
    pub fn recipe(&self, index: u64) -> Recipe {
        let seed = Rng::new(Rng::new(self.seed).next_u64() ^ index).next_u64();
        let recipe = Recipe::new(seed).with_symmetry(self.symmetry);
        self.grade.map_or(recipe, |grade| recipe.with_grade(grade))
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
