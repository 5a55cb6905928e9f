//! Mistakes and hints in a game.

use std::fmt;
use std::ops::ControlFlow;

use super::Game;
use crate::{
    Analysis, Budget, Cell, Limits, Marks, NumberCell, Position, Puzzle, StepOf, Stop, ValueOf,
    listed,
};

/// A cell where the player has left the only solution. Displays as a clause that does not give
/// the true value away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// The entry is not the true value.
    WrongEntry(Position),
    /// The marks leave out the true value.
    StruckValue(Position),
}

impl Mistake {
    /// The cell.
    pub fn position(self) -> Position {
        let (Self::WrongEntry(at) | Self::StruckValue(at)) = self;
        at
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongEntry(at) => write!(f, "the entry at {at} is wrong"),
            Self::StruckValue(at) => write!(f, "the marks at {at} leave out the true value"),
        }
    }
}

/// Why a game has no hint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HintError {
    /// These must be mended first. They are in reading order.
    #[error("{}", listed(.0, "and"))]
    Mistakes(Vec<Mistake>),
    /// The puzzle has several solutions, and the entries and marks leave none of them.
    #[error("the entries and marks leave no solution")]
    DeadEnd,
    /// The puzzle is proved to have no solution.
    #[error("the puzzle has no solution")]
    Unsolvable,
    /// The puzzle is proved to have several solutions, even with the entries and marks.
    #[error("the puzzle has more than one solution")]
    Ambiguous,
    /// The search gave up, with nothing proved.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl<P: Puzzle> Game<P> {
    /// The easiest step from the entries and marks; `None` once the board is solved. After
    /// [`apply`](Self::apply) the next call gives the next step.
    pub fn hint(&self) -> Result<Option<StepOf<P>>, HintError> {
        self.hint_within(&Limits::new())
    }

    /// [`hint`](Self::hint), unless `limits` stop it first.
    pub fn hint_within(&self, limits: &Limits) -> Result<Option<StepOf<P>>, HintError> {
        let mut first = None;
        self.follow_within(limits, |step| {
            first = Some(step);
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// Hands `take` one step after another, until it breaks off or the board would be full. The
    /// game stays as it is.
    pub fn follow_within(
        &self,
        limits: &Limits,
        mut take: impl FnMut(StepOf<P>) -> ControlFlow<()>,
    ) -> Result<(), HintError> {
        let (budget, marks) = (Budget::new(limits), self.open_marks());
        let solution = self.solution_within(limits)?;
        Ok(self.board.steps_from(&marks, &solution, &budget.remaining(), &mut take)?)
    }

    /// Every step of one technique that could be taken now, whether or not an easier one could.
    pub fn find_within(
        &self,
        technique: P::Technique,
        limits: &Limits,
    ) -> Result<Vec<StepOf<P>>, HintError> {
        let (budget, marks) = (Budget::new(limits), self.open_marks());
        let solution = self.solution_within(limits)?;
        Ok(self.board.steps_using(technique, &marks, &solution, &budget.remaining())?)
    }

    /// The one solution that the game is heading for, or the mistakes that keep it from there.
    ///
    /// If the puzzle has several solutions, the entries and marks choose among them.
    pub fn solution_within(&self, limits: &Limits) -> Result<P, HintError> {
        let budget = Budget::new(limits);
        let analysis = Analysis::unique(|known| match known {
            None => self.puzzle.solve_within(&budget.remaining()).settled(),
            Some(known) => self.puzzle.solve_other_within(known, &budget.remaining()).settled(),
        });
        let marks = self.open_marks();
        let has_work = !marks.is_empty() || self.board.grid() != self.puzzle.grid();
        let (analysis, if_none) = match analysis {
            Analysis::Ambiguous if has_work => {
                let find = |known: Option<&P>| {
                    self.board.solve_among(&marks, known, &budget.remaining()).settled()
                };
                (Analysis::unique(find), HintError::DeadEnd)
            }
            _ => (analysis, HintError::Unsolvable),
        };
        match analysis {
            Analysis::Done(solution) => match self.mistakes(&solution) {
                mistakes if mistakes.is_empty() => Ok(solution),
                mistakes => Err(HintError::Mistakes(mistakes)),
            },
            Analysis::Unsolvable => Err(if_none),
            Analysis::Ambiguous => Err(HintError::Ambiguous),
            Analysis::Stopped(stop) => Err(stop.into()),
        }
    }

    fn mistakes(&self, solution: &P) -> Vec<Mistake> {
        let cells = self.board.grid().iter().zip(solution.grid().cells());
        let mistakes =
            cells.filter_map(|((at, cell), truth)| match (cell.value(), truth.value()?) {
                (Some(value), truth) => (value != truth).then_some(Mistake::WrongEntry(at)),
                (None, truth) => {
                    (!self.marks.allows(at, truth)).then_some(Mistake::StruckValue(at))
                }
            });
        mistakes.collect()
    }

    /// The marks of the empty cells.
    fn open_marks(&self) -> Marks<ValueOf<P>> {
        let open = self.marks.iter().filter(|&(at, _)| self.board.grid()[at].is_empty());
        open.map(|(at, values)| (at, values.iter().copied())).collect()
    }
}
