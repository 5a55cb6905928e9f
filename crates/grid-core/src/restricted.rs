//! A puzzle whose cells have candidates of their own.

use std::fmt;
use std::ops::ControlFlow;

use crate::moves::{MoveError, check_marks};
use crate::{
    Analysis, Budget, Cell, Check, Conflict, Count, GenerateError, Generated, Grid, Limits, Look,
    Marks, NumberCell, Outcome, Position, Puzzle, Rating, Recipe, Rule, Solutions, StepOf, Stop,
    ValueOf,
};

/// A board of any kind in which some cells may hold only certain values. A Sudoku of this sort is
/// a *Sukaku*. The candidates are part of the puzzle, and bind every verb of [`Puzzle`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "Sukaku", alias = "pencil-mark Sudoku")]
pub struct Restricted<P: Puzzle> {
    board: P,
    candidates: Marks<ValueOf<P>>,
}

impl<P: Puzzle> Restricted<P> {
    /// `board` with these candidates, which must be values that it can hold.
    pub fn new(board: P, candidates: Marks<ValueOf<P>>) -> Result<Self, MoveError> {
        check_marks(&board, &candidates)?;
        Ok(Self { board, candidates })
    }

    /// The board without its candidates.
    pub fn board(&self) -> &P {
        &self.board
    }

    /// The values that its cells may hold.
    pub fn candidates(&self) -> &Marks<ValueOf<P>> {
        &self.candidates
    }

    fn around(&self, board: P) -> Self {
        Self { board, candidates: self.candidates.clone() }
    }

    /// Proves that there is one solution, and goes on with it.
    fn analyse<T>(
        &self,
        limits: &Limits,
        next: impl FnOnce(&P, &Limits) -> Result<T, Stop>,
    ) -> Analysis<T> {
        let budget = Budget::new(limits);
        let find = |known: Option<&P>| {
            self.board.solve_among(&self.candidates, known, &budget.remaining()).settled()
        };
        Analysis::unique(find).and_then(|solution| next(&solution, &budget.remaining()))
    }

    fn steps(&self, after_each: ControlFlow<()>, limits: &Limits) -> Analysis<Vec<StepOf<P>>> {
        self.analyse(limits, |solution, limits| {
            let mut steps = Vec::new();
            self.board.steps_from(&self.candidates, solution, limits, &mut |step| {
                steps.push(step);
                after_each
            })?;
            Ok(steps)
        })
    }
}

impl<P: Puzzle> Puzzle for Restricted<P> {
    type Cell = P::Cell;
    type Technique = P::Technique;
    type Error = P::Error;

    fn grid(&self) -> &Grid<P::Cell> {
        self.board.grid()
    }

    fn with_grid(&self, grid: Grid<P::Cell>) -> Result<Self, P::Error> {
        self.board.with_grid(grid).map(|board| self.around(board))
    }

    fn look(&self) -> Look {
        self.board.look()
    }

    fn instructions(&self) -> String {
        self.board.instructions() + " A cell with candidates holds one of them."
    }

    fn check(&self) -> Check {
        let check = self.board.check();
        let strays = self.grid().iter().filter(|&(at, cell)| {
            cell.value().is_some_and(|value| !self.candidates.allows(at, value))
        });
        let strays = strays.map(|(at, _)| {
            Conflict::new(Rule::Numbers, vec![at], format!("{at} holds none of its candidates"))
        });
        Check::new(check.conflicts().iter().cloned().chain(strays).collect(), check.blanks())
    }

    fn obstacle(&self) -> Option<Conflict> {
        let broken = self.check().conflicts().first().cloned();
        broken.or_else(|| self.board.obstacle()).or_else(|| {
            let mut blanks = self.candidates.iter().filter(|&(at, _)| self.grid()[at].is_empty());
            let (at, _) = blanks.find(|&(at, _)| self.candidates_at(at) == Some(Vec::new()))?;
            let text = format!("the givens rule out every candidate of {at}");
            Some(Conflict::new(Rule::Numbers, vec![at], text))
        })
    }

    fn solve_within(&self, limits: &Limits) -> Outcome<Self> {
        self.solve_among(&Marks::new(), None, limits)
    }

    fn solve_other_within(&self, known: &Self, limits: &Limits) -> Outcome<Self> {
        self.solve_among(&Marks::new(), Some(known), limits)
    }

    fn count_within(&self, limits: &Limits) -> Count {
        self.board.count_among(&self.candidates, limits)
    }

    fn solutions_within(&self, limits: &Limits) -> Solutions<Self, P::Cell>
    where
        Self: 'static,
    {
        self.solutions_among(&Marks::new(), limits)
    }

    fn solutions_among(
        &self,
        marks: &Marks<ValueOf<P>>,
        limits: &Limits,
    ) -> Solutions<Self, P::Cell>
    where
        Self: 'static,
    {
        let candidates = self.candidates.clone();
        let solutions = self.board.solutions_among(&candidates.intersection(marks), limits);
        solutions.wrapped(move |board| Self { board, candidates: candidates.clone() })
    }

    fn hint_within(&self, limits: &Limits) -> Analysis<Option<StepOf<P>>> {
        self.steps(ControlFlow::Break(()), limits).map(|mut steps| steps.pop())
    }

    fn explain_within(&self, limits: &Limits) -> Analysis<Vec<StepOf<P>>> {
        self.steps(ControlFlow::Continue(()), limits)
    }

    fn rate_within(&self, limits: &Limits) -> Analysis<Rating<P::Technique>> {
        self.analyse(limits, |only, limits| self.board.rate_from(&self.candidates, only, limits))
    }

    /// The new puzzle has givens, and no candidates.
    fn generate_within(
        &self,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<Generated<Self>, GenerateError> {
        let made = self.board.generate_within(recipe, limits)?;
        Ok(made.map(|board| Self { board, candidates: Marks::new() }))
    }

    fn candidates_at(&self, at: Position) -> Option<Vec<ValueOf<P>>> {
        self.candidates.narrow(at, self.board.candidates_at(at))
    }

    fn techniques(&self) -> Vec<P::Technique> {
        self.board.techniques()
    }

    fn solve_among(
        &self,
        marks: &Marks<ValueOf<P>>,
        known: Option<&Self>,
        limits: &Limits,
    ) -> Outcome<Self> {
        let (marks, known) = (self.candidates.intersection(marks), known.map(Self::board));
        self.board.solve_among(&marks, known, limits).map(|board| self.around(board))
    }

    fn count_among(&self, marks: &Marks<ValueOf<P>>, limits: &Limits) -> Count {
        self.board.count_among(&self.candidates.intersection(marks), limits)
    }

    fn steps_from(
        &self,
        marks: &Marks<ValueOf<P>>,
        solution: &Self,
        limits: &Limits,
        take: &mut dyn FnMut(StepOf<P>) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        self.board.steps_from(&self.candidates.intersection(marks), &solution.board, limits, take)
    }

    fn steps_using(
        &self,
        technique: P::Technique,
        marks: &Marks<ValueOf<P>>,
        solution: &Self,
        limits: &Limits,
    ) -> Result<Vec<StepOf<P>>, Stop> {
        let marks = self.candidates.intersection(marks);
        self.board.steps_using(technique, &marks, &solution.board, limits)
    }

    fn rate_from(
        &self,
        marks: &Marks<ValueOf<P>>,
        solution: &Self,
        limits: &Limits,
    ) -> Result<Rating<P::Technique>, Stop> {
        self.board.rate_from(&self.candidates.intersection(marks), &solution.board, limits)
    }
}

/// The board, without its candidates.
impl<P: Puzzle + fmt::Display> fmt::Display for Restricted<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}
