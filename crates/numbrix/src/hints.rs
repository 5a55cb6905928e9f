//! Hints, explanations and ratings.

use std::ops::ControlFlow;

use grid_core::{Analysis, Budget, Limits, Marks, Position, Stop};

use crate::logic::Reasoner;
use crate::map::Map;
use crate::{Moves, Numbrix, Rating, Step};

impl Numbrix {
    /// The easiest next step; `None` for a board that is full.
    ///
    /// ```
    /// let puzzle: numbrix::Numbrix = "1 . . / . . 4 / . . 9".parse()?;
    /// let step = puzzle.hint().done().flatten().unwrap();
    /// assert_eq!(step.placements().len(), 1);
    /// println!("{step}");
    /// # Ok::<(), numbrix::ParseError>(())
    /// ```
    pub fn hint(&self) -> Analysis<Option<Step>> {
        self.hint_within(&Limits::new())
    }

    /// Like [`hint`](Self::hint), but it may be stopped.
    pub fn hint_within(&self, limits: &Limits) -> Analysis<Option<Step>> {
        self.analyse(limits, |mut reasoner, budget| {
            Ok(reasoner.easiest(budget)?.map(|deduction| reasoner.describe(&deduction)))
        })
    }

    /// Every step from the puzzle to its solution.
    pub fn explain(&self) -> Analysis<Vec<Step>> {
        self.explain_within(&Limits::new())
    }

    /// Like [`explain`](Self::explain), but it may be stopped.
    pub fn explain_within(&self, limits: &Limits) -> Analysis<Vec<Step>> {
        self.analyse(limits, |reasoner, budget| {
            let mut steps = Vec::new();
            reasoner.walk(budget, &mut |step| {
                steps.push(step);
                ControlFlow::Continue(())
            })?;
            Ok(steps)
        })
    }

    /// The difficulty of the hardest step on the easiest way through.
    pub fn rate(&self) -> Analysis<Rating> {
        self.rate_within(&Limits::new())
    }

    /// Like [`rate`](Self::rate), but it may be stopped.
    pub fn rate_within(&self, limits: &Limits) -> Analysis<Rating> {
        self.analyse(limits, |reasoner, budget| reasoner.rating(budget))
    }

    /// Proves that there is one solution, and then puts a reasoner to work.
    fn analyse<T>(
        &self,
        limits: &Limits,
        work: impl FnOnce(Reasoner, &mut Budget) -> Result<T, Stop>,
    ) -> Analysis<T> {
        let budget = &mut Budget::new(limits);
        let only = Analysis::unique(|known| self.find(known, budget));
        only.and_then(|solution| self.reason(&Marks::new(), &solution, budget, work))
    }

    /// Puts a reasoner to work from `marks`, of which `solution` is the only one.
    pub(crate) fn reason<T>(
        &self,
        marks: &Marks,
        solution: &Self,
        budget: &mut Budget,
        work: impl FnOnce(Reasoner, &mut Budget) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let [map, solved] = [self, solution].map(|board| Map::new(board).expect("no repeats"));
        work(Reasoner::new(&map, &solved.givens, budget)?.keeping_to(marks, budget)?, budget)
    }

    /// The missing numbers that could reach a cell from the written ones on either side of them,
    /// if nothing were in the way.
    pub(crate) fn numbers_left_at(&self, at: Position) -> Option<Vec<u32>> {
        self.grid().get_value(at.row(), at.column()).filter(|_| !self.is_blocked(at))?;
        let numbered = self.numbered();
        let reaches = |number: u32, &(written, from): &(u32, Position)| {
            let spare =
                (number.abs_diff(written) as usize).checked_sub(self.moves().distance(from, at));
            // A step along a side changes the colour on a chessboard, so steps are spent in pairs.
            spare.is_some_and(|spare| self.moves() == Moves::King || spare % 2 == 0)
        };
        let fits = |&number: &u32| {
            let above = numbered.partition_point(|&(written, _)| written < number);
            let mut beside = numbered[above.saturating_sub(1)..].iter().take(1 + above.min(1));
            beside.all(|written| reaches(number, written))
        };
        Some((1..=self.last_number()).filter(fits).collect())
    }
}
