//! Hints and ratings.

use grid_core::{Analysis, Budget, Grade, Limits};
pub use sudoku_core::Technique;

use crate::board::VariantSudoku;

/// One deduction.
pub type Step = grid_core::Step<Technique>;

/// How hard a puzzle is for a person.
pub type Rating = grid_core::Rating<Technique>;

impl VariantSudoku {
    /// Every step from the puzzle to its solution.
    pub fn explain_within(&self, limits: &Limits) -> Analysis<Vec<Step>> {
        let budget = Budget::new(limits);
        let unique = Analysis::unique(|known| match known {
            None => self.solve_within(&budget.remaining()).settled(),
            Some(known) => self.solve_other_within(known, &budget.remaining()).settled(),
        });
        unique.map(|solution: Self| {
            let blanks = solution.grid.iter().filter(|&(at, &digit)| self.grid[at] != digit);
            let step = |(at, &digit)| {
                let text = format!("A search shows that only {digit} fits in {at}.");
                Step::new(Technique::TrialAndError, text).placing([(at, digit)])
            };
            blanks.map(step).collect()
        })
    }

    /// How hard it is for a person.
    pub fn rate_within(&self, limits: &Limits) -> Analysis<Rating> {
        self.explain_within(limits).map(|steps| match steps.first() {
            Some(step) => Rating::new(120, Grade::Extreme, Some(step.technique())),
            None => Rating::new(0, Grade::Easy, None),
        })
    }
}
