//! The verbs that every kind of puzzle has.

use std::fmt::{Debug, Display};

use crate::{
    Analysis, Cell, Check, Conflict, Count, GenerateError, Generated, Grid, Limits, Look, Outcome,
    Rating, Recipe, Step,
};

/// A [`Cell`] that holds a whole number or nothing.
pub trait NumberCell: Cell + Copy + Send + Sync + 'static {
    /// What a filled cell holds.
    type Value: Copy + Ord + Debug + Display + Into<i64> + TryFrom<i64> + Send + Sync;

    /// The number in this cell.
    fn value(self) -> Option<Self::Value>;

    /// The cell that holds `value`.
    fn holding(value: Self::Value) -> Self;
}

impl NumberCell for u32 {
    type Value = Self;

    #[inline]
    fn value(self) -> Option<Self> {
        (self != 0).then_some(self)
    }

    #[inline]
    fn holding(value: Self) -> Self {
        value
    }
}

impl NumberCell for Option<i64> {
    type Value = i64;

    #[inline]
    fn value(self) -> Self {
        self
    }

    #[inline]
    fn holding(value: i64) -> Self {
        Some(value)
    }
}

/// A [`Step`] of the puzzle type `P`.
pub type StepOf<P> = Step<<P as Puzzle>::Technique, <<P as Puzzle>::Cell as NumberCell>::Value>;

/// A board of some kind with its rules, solved or not.
///
/// The main type of every solver crate implements this, and has the same verbs as methods of its
/// own. A verb that may take long has a `_within` form, which takes [`Limits`]. The
/// `latin_square` example of this crate implements the trait from plain [`Rules`](crate::Rules).
///
/// ```
/// use grid_core::{Limits, Puzzle};
///
/// fn is_proper(puzzle: &impl Puzzle) -> bool {
///     puzzle.count_within(&Limits::new().with_solutions(2)) == 1
/// }
/// ```
pub trait Puzzle: Clone + Send + Sync {
    /// What its grid holds.
    type Cell: NumberCell;
    /// The kinds of deduction that its hints name.
    type Technique: Copy + Display;
    /// Why a grid does not fit its rules.
    type Error: std::error::Error;

    /// The cells.
    fn grid(&self) -> &Grid<Self::Cell>;

    /// A board with the same rules and these cells.
    fn with_grid(&self, grid: Grid<Self::Cell>) -> Result<Self, Self::Error>;

    /// What to draw beside the values.
    fn look(&self) -> Look;

    /// The rules in a sentence or two, to print under the board.
    fn instructions(&self) -> String;

    /// Whether the grid as it stands is a solution, with every rule that it breaks.
    fn check(&self) -> Check;

    /// A quick, simple reason why there is no solution. `None` proves nothing.
    fn obstacle(&self) -> Option<Conflict> {
        self.check().conflicts().first().cloned()
    }

    /// A solution, unless `limits` stop the search first.
    fn solve_within(&self, limits: &Limits) -> Outcome<Self>;

    /// A solution other than `known`. `Unsolvable` proves that there is no other.
    fn solve_other_within(&self, known: &Self, limits: &Limits) -> Outcome<Self>;

    /// The number of solutions, as far as `limits` allow.
    fn count_within(&self, limits: &Limits) -> Count;

    /// The next step that a person could take; `None` for a full board.
    fn hint_within(&self, limits: &Limits) -> Analysis<Option<StepOf<Self>>> {
        self.explain_within(limits).map(|steps| steps.into_iter().next())
    }

    /// Every step from the puzzle to its solution.
    fn explain_within(&self, limits: &Limits) -> Analysis<Vec<StepOf<Self>>>;

    /// How hard it is for a person.
    fn rate_within(&self, limits: &Limits) -> Analysis<Rating<Self::Technique>>;

    /// A new puzzle with exactly one solution, under this board's rules. Its cells play no part.
    fn generate_within(
        &self,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<Generated<Self>, GenerateError>;

    /// A solution. `None` is a proof that there is none.
    fn solve(&self) -> Option<Self> {
        self.solve_within(&Limits::new()).solution()
    }

    /// [`count_within`](Self::count_within), with no limits.
    fn count(&self) -> Count {
        self.count_within(&Limits::new())
    }

    /// [`hint_within`](Self::hint_within), with no limits.
    fn hint(&self) -> Analysis<Option<StepOf<Self>>> {
        self.hint_within(&Limits::new())
    }

    /// [`explain_within`](Self::explain_within), with no limits.
    fn explain(&self) -> Analysis<Vec<StepOf<Self>>> {
        self.explain_within(&Limits::new())
    }

    /// [`rate_within`](Self::rate_within), with no limits.
    fn rate(&self) -> Analysis<Rating<Self::Technique>> {
        self.rate_within(&Limits::new())
    }

    /// [`generate_within`](Self::generate_within), with no limits.
    fn generate(&self, recipe: &Recipe) -> Result<Generated<Self>, GenerateError> {
        self.generate_within(recipe, &Limits::new())
    }
}
