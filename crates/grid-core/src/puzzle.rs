//! The verbs that every kind of puzzle has.

mod branching;
mod partition;
mod true_candidates;

use std::fmt::Display;
use std::ops::ControlFlow;

use crate::{
    Analysis, Budget, Check, Conflict, Count, Disguise, GenerateError, Generated, Grid, Limits,
    Look, Marks, NumberCell, Outcome, Position, Rating, Recipe, Solutions, Step, Stop,
};

/// What a filled cell of the puzzle type `P` holds.
pub type ValueOf<P> = <<P as Puzzle>::Cell as NumberCell>::Value;

/// A [`Step`] of the puzzle type `P`.
pub type StepOf<P> = Step<<P as Puzzle>::Technique, ValueOf<P>>;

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

    /// Every solution, each once, as far as `limits` allow.
    ///
    /// The provided method is [`Solutions::by_solving`], which is slow. A kind with a search of its
    /// own passes that to [`Solutions::new`].
    fn solutions_within(&self, limits: &Limits) -> Solutions<Self, Self::Cell>
    where
        Self: 'static,
    {
        Solutions::by_solving(self, limits)
    }

    /// One of each set of solutions that are rotations or reflections of each other.
    fn distinct_solutions_within(&self, limits: &Limits) -> Solutions<Self, Self::Cell>
    where
        Self: 'static,
    {
        self.solutions_within(limits).up_to_symmetry(|board| board.check().is_valid())
    }

    /// For each cell in reading order, the values that it has in some solution, in rising order.
    /// Endlessly many solutions give [`Stop::TooLarge`].
    fn true_candidates_within(&self, limits: &Limits) -> Outcome<Vec<Vec<ValueOf<Self>>>>
    where
        Self: 'static,
    {
        true_candidates::find(self, &mut Budget::new(limits)).into()
    }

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

    /// The values that the filled cells leave for an empty one at a glance, in rising order. They
    /// include its value in every solution. `None` if they cannot be listed.
    fn candidates_at(&self, _at: Position) -> Option<Vec<ValueOf<Self>>> {
        None
    }

    /// The techniques that [`steps_using`](Self::steps_using) can look for.
    fn techniques(&self) -> Vec<Self::Technique> {
        Vec::new()
    }

    /// A solution, other than `known`, in which every cell holds a value that `marks` allow.
    ///
    /// Unless the kind has a faster way, this tries the marks cell by cell.
    fn solve_among(
        &self,
        marks: &Marks<ValueOf<Self>>,
        known: Option<&Self>,
        limits: &Limits,
    ) -> Outcome<Self> {
        branching::solve(self, marks, known, limits).into()
    }

    /// The number of solutions in which every cell holds a value that `marks` allow.
    fn count_among(&self, marks: &Marks<ValueOf<Self>>, limits: &Limits) -> Count {
        branching::count(self, marks, limits)
    }

    /// Every solution in which each cell holds a value that `marks` allow.
    fn solutions_among(
        &self,
        marks: &Marks<ValueOf<Self>>,
        limits: &Limits,
    ) -> Solutions<Self, Self::Cell>
    where
        Self: 'static,
    {
        branching::solutions(self, marks, limits)
    }

    /// Hands `take` the steps from this board and `marks` to the end, until it breaks off.
    ///
    /// This is what [`Game`](crate::Game) and [`Restricted`](crate::Restricted) are built on, and
    /// they prove what it needs: `solution` must be the only one that `marks` allow. Unless the
    /// kind reasons from marks, these are its usual steps without those that the marks have made.
    fn steps_from(
        &self,
        marks: &Marks<ValueOf<Self>>,
        _solution: &Self,
        limits: &Limits,
        take: &mut dyn FnMut(StepOf<Self>) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let is_left = |&(at, value): &(Position, ValueOf<Self>)| {
            marks.narrow(at, self.candidates_at(at)).is_some_and(|left| left.contains(&value))
        };
        let is_new = |step: &StepOf<Self>| {
            !step.placements().is_empty() || step.removals().iter().any(is_left)
        };
        let steps = match self.explain_within(limits) {
            Analysis::Done(steps) => steps,
            Analysis::Stopped(stop) => return Err(stop),
            Analysis::Unsolvable | Analysis::Ambiguous => return Err(Stop::Unsupported),
        };
        _ = steps.into_iter().filter(is_new).try_for_each(take);
        Ok(())
    }

    /// Every step of one technique on this board with `marks`, of which `solution` is the only one.
    fn steps_using(
        &self,
        _technique: Self::Technique,
        _marks: &Marks<ValueOf<Self>>,
        _solution: &Self,
        _limits: &Limits,
    ) -> Result<Vec<StepOf<Self>>, Stop> {
        Err(Stop::Unsupported)
    }

    /// How hard this board is with `marks`, of which `solution` is the only one.
    fn rate_from(
        &self,
        _marks: &Marks<ValueOf<Self>>,
        _solution: &Self,
        _limits: &Limits,
    ) -> Result<Rating<Self::Technique>, Stop> {
        Err(Stop::Unsupported)
    }

    /// Whether there is exactly one solution.
    fn is_unique(&self) -> bool {
        self.count_within(&Limits::new().with_solutions(2)) == 1
    }

    /// The disguise that gives the canonical form: one board for all that are the same in
    /// disguise. [`Stop::Unsupported`] if no symmetries are known to keep this board's rules.
    fn canonical_disguise(&self, _limits: &Limits) -> Result<Disguise, Stop> {
        Err(Stop::Unsupported)
    }

    /// One of its disguises, chosen by `seed`; `None` if it has no canonical form.
    fn random_disguise(&self, _seed: u64) -> Option<Disguise> {
        None
    }

    /// The board in a disguise that it, or a board with the same rules, has given.
    fn disguised(&self, disguise: &Disguise) -> Option<Self> {
        self.with_grid(disguise.apply(self.grid())?).ok()
    }

    /// The board in its [`canonical_disguise`](Self::canonical_disguise).
    fn canonical_within(&self, limits: &Limits) -> Result<Self, Stop> {
        self.disguised(&self.canonical_disguise(limits)?).ok_or(Stop::Unsupported)
    }

    /// A solution. `None` is a proof that there is none.
    fn solve(&self) -> Option<Self> {
        self.solve_within(&Limits::new()).solution()
    }

    /// [`count_within`](Self::count_within), with no limits.
    fn count(&self) -> Count {
        self.count_within(&Limits::new())
    }

    /// [`solutions_within`](Self::solutions_within), with no limits.
    fn solutions(&self) -> Solutions<Self, Self::Cell>
    where
        Self: 'static,
    {
        self.solutions_within(&Limits::new())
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

/// A solution of `grid` under the rules of `puzzle`, other than `known`.
fn solve_grid<P: Puzzle>(
    puzzle: &P,
    grid: Grid<P::Cell>,
    known: Option<&P>,
    budget: &mut Budget,
) -> Result<Option<P>, Stop> {
    budget.spend(grid.cells().len() as u64)?;
    let Ok(board) = puzzle.with_grid(grid) else { return Ok(None) };
    match known {
        Some(known) => board.solve_other_within(known, &budget.remaining()).settled(),
        None => board.solve_within(&budget.remaining()).settled(),
    }
}

/// The different values among these cells, in rising order.
fn values_in<T: NumberCell>(cells: &[T]) -> Vec<T> {
    let mut values: Vec<_> = cells.iter().filter_map(|cell| cell.value()).collect();
    values.sort_unstable();
    values.dedup();
    values.into_iter().map(T::holding).collect()
}
