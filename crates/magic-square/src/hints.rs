//! Hints, explanations and ratings.

use std::ops::ControlFlow;

use grid_core::{Analysis, Budget, Limits, Position, Stop};

use crate::MagicSquare;
use crate::logic::{Rating, Reasoner, Step, describe};
use crate::square::validate_number;
use crate::stock::Stock;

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
        self.analyse(limits, |solution, budget| {
            let mut steps = Vec::new();
            Reasoner::new(self).walk(solution, budget, |reasoner, deduction| {
                steps.push(describe(reasoner, deduction));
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
        self.analyse(limits, |solution, budget| self.rating(solution, budget))
    }

    /// Whether there is exactly one solution.
    pub fn is_unique(&self) -> bool {
        grid_core::Puzzle::is_unique(self)
    }

    pub(crate) fn rating(&self, solution: &Self, budget: &mut Budget) -> Result<Rating, Stop> {
        Reasoner::new(self).rating(solution, budget)
    }

    /// The unused numbers that leave every line through a blank a total within reach. With any
    /// numbers, only the last blank of a line has a list.
    pub(crate) fn numbers_left_at(&self, at: Position) -> Option<Vec<i64>> {
        self.grid().get_value(at.row(), at.column())?;
        let (cell, lines) = ((at.row() - 1) * self.order() + at.column() - 1, self.lines());
        // What each line lacks, and how many other blanks it has.
        let lack = |line: usize| {
            let others =
                lines.cells(line).filter(|&other| other != cell).map(|it| self.cells()[it]);
            let others: Vec<Option<i64>> = others.collect();
            let blanks = others.iter().filter(|other| other.is_none()).count();
            Some((self.fixed_sum()? - others.iter().flatten().sum::<i64>(), blanks))
        };
        let lacks: Vec<(i64, usize)> = lines.through(cell).filter_map(lack).collect();
        let Some(mut stock) = Stock::of(self) else {
            let &(last, _) = lacks.iter().find(|&&(_, blanks)| blanks == 0)?;
            return validate_number(&last).is_ok().then(|| vec![last]);
        };
        self.cells().iter().flatten().for_each(|&number| _ = stock.take(number));
        let unused = stock.left();
        let mut numbers = unused.clone();
        for (lack, blanks) in lacks {
            let least: i64 = unused.iter().take(blanks).sum();
            let most: i64 = unused.iter().rev().take(blanks).sum();
            numbers.retain(|number| (least..=most).contains(&(lack - number)));
        }
        numbers.dedup();
        Some(numbers)
    }

    /// Goes on to `next` with the solution, if there is exactly one.
    fn analyse<T>(
        &self,
        limits: &Limits,
        next: impl FnOnce(&Self, &mut Budget) -> Result<T, Stop>,
    ) -> Analysis<T> {
        let budget = &mut Budget::new(limits);
        match Analysis::unique(|known| self.find(known, budget)) {
            Analysis::Stopped(Stop::TooLarge)
                if self.count_within(&budget.remaining()).is_endless() =>
            {
                Analysis::Ambiguous
            }
            analysis => analysis.and_then(|only| next(&only, budget)),
        }
    }
}
