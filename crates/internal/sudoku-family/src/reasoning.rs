//! Handing a board to the reasoning that explains, rates and makes puzzles.

use grid_core::{Analysis, Budget, GenerateError, Generated, Limits, Recipe};
use sudoku_logic::{Rating, Request, Step};

use crate::Board;

impl Board {
    /// The next step that a person could take.
    pub fn hint_within(&self, limits: &Limits) -> Analysis<Option<Step>> {
        let (name, budget) = (|value| self.name(value), &mut Budget::new(limits));
        self.with_bytes(|cells| sudoku_logic::hint(self.layout, cells, &name, budget))
    }

    /// Every step to the solution.
    pub fn explain_within(&self, limits: &Limits) -> Analysis<Vec<Step>> {
        let (name, budget) = (|value| self.name(value), &mut Budget::new(limits));
        self.with_bytes(|cells| sudoku_logic::explain(self.layout, cells, &name, budget))
    }

    /// How hard it is for a person.
    pub fn rate_within(&self, limits: &Limits) -> Analysis<Rating> {
        self.with_bytes(|cells| sudoku_logic::rate(self.layout, cells, &mut Budget::new(limits)))
    }

    /// A new puzzle with this board's houses and alphabet.
    pub fn generate_within(
        &self,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<Generated<Self>, GenerateError> {
        let made = sudoku_logic::generate(self.layout, recipe, &mut Budget::new(limits))?;
        Ok(made.map(|cells| self.with_cells(&cells)))
    }

    /// A new puzzle that is near a setter's request; `None` if a long search found none.
    pub fn draft(
        &self,
        recipe: &Recipe,
        request: &Request,
        limits: &Limits,
    ) -> Result<Option<Generated<Self>>, GenerateError> {
        let made = sudoku_logic::draft(self.layout, recipe, request, &mut Budget::new(limits))?;
        Ok(made.map(|made| made.map(|cells| self.with_cells(&cells))))
    }
}
