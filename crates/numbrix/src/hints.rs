//! Hints, explanations and ratings.

use grid_core::{Analysis, Budget, Limits, Stop};

use crate::logic::Reasoner;
use crate::map::Map;
use crate::{Numbrix, Rating, Step};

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
        self.analyse(limits, |mut reasoner, budget| {
            let mut steps = Vec::new();
            while let Some(deduction) = reasoner.easiest(budget)? {
                steps.push(reasoner.describe(&deduction));
                reasoner.apply(&deduction, budget)?;
            }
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
        Analysis::unique(|known| self.find(known, budget)).and_then(|solution| {
            let [map, solved] = [self, &solution].map(|board| Map::new(board).expect("no repeats"));
            work(Reasoner::new(&map, &solved.givens, budget)?, budget)
        })
    }
}
