//! Making puzzles.

use grid_core::{GenerateError, Generated, Limits, Recipe};

use crate::board::VariantSudoku;

impl VariantSudoku {
    /// A new puzzle with exactly one solution, under this board's rules.
    pub fn generate_within(
        &self,
        _: &Recipe,
        _: &Limits,
    ) -> Result<Generated<Self>, GenerateError> {
        Err(GenerateError::Impossible("variants cannot be generated".into()))
    }
}
