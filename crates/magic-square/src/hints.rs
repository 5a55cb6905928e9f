//! Hints, explanations and ratings.

use grid_core::{Analysis, Budget, Grade, Limits, Stop};

use crate::MagicSquare;
use crate::logic::{Deduction, Rating, Reasoner, Step, describe};

impl MagicSquare {
    /// The easiest next step; `None` for a square that is full.
    pub fn hint(&self) -> Analysis<Option<Step>> {
        self.hint_within(&Limits::new())
    }

    /// Like [`hint`](Self::hint), but it may be stopped.
    pub fn hint_within(&self, limits: &Limits) -> Analysis<Option<Step>> {
        self.analyse(limits, |solution, budget| {
            let mut reasoner = Reasoner::new(self);
            let deduction = reasoner.next_towards(solution, budget)?;
            Ok(deduction.map(|deduction| describe(&reasoner, &deduction)))
        })
    }

    /// Every step from the puzzle to its solution.
    pub fn explain(&self) -> Analysis<Vec<Step>> {
        self.explain_within(&Limits::new())
    }

    /// Like [`explain`](Self::explain), but it may be stopped.
    pub fn explain_within(&self, limits: &Limits) -> Analysis<Vec<Step>> {
        self.analyse(limits, |solution, budget| self.follow(solution, budget, describe))
    }

    /// The difficulty of the hardest step on the easiest way through.
    pub fn rate(&self) -> Analysis<Rating> {
        self.rate_within(&Limits::new())
    }

    /// Like [`rate`](Self::rate), but it may be stopped.
    pub fn rate_within(&self, limits: &Limits) -> Analysis<Rating> {
        self.analyse(limits, |solution, budget| self.rating(solution, budget))
    }

    pub(crate) fn rating(&self, solution: &Self, budget: &mut Budget) -> Result<Rating, Stop> {
        let techniques =
            self.follow(solution, budget, |reasoner, deduction| deduction.technique(reasoner))?;
        Ok(match techniques.into_iter().max_by_key(|technique| technique.tenths()) {
            Some(hardest) => Rating::new(hardest.tenths(), hardest.grade(), Some(hardest)),
            None => Rating::new(0, Grade::Easy, None),
        })
    }

    /// What `note` makes of each deduction on the way to the only solution.
    fn follow<T>(
        &self,
        solution: &Self,
        budget: &mut Budget,
        note: impl Fn(&Reasoner, &Deduction) -> T,
    ) -> Result<Vec<T>, Stop> {
        let (mut reasoner, mut notes) = (Reasoner::new(self), Vec::new());
        while let Some(deduction) = reasoner.next_towards(solution, budget)? {
            budget.spend(self.order() as u64)?;
            notes.push(note(&reasoner, &deduction));
            reasoner.write(deduction.cell, deduction.number);
        }
        Ok(notes)
    }

    /// Goes on to `next` with the solution, if there is exactly one.
    fn analyse<T>(
        &self,
        limits: &Limits,
        next: impl FnOnce(&Self, &mut Budget) -> Result<T, Stop>,
    ) -> Analysis<T> {
        let budget = &mut Budget::new(limits);
        Analysis::unique(|known| self.find(known, budget)).and_then(|only| next(&only, budget))
    }
}
