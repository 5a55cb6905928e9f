//! A puzzle of a grade: random grids are dug until one has it.

use grid_core::{Budget, GenerateError, Generated, Grade, Recipe};
use search_kit::Rng;
use sudoku_engine::{Layout, Variant};

use super::digger::Digger;
use super::{by_reasoning, by_search};
use crate::geometry::Geometry;

/// The largest side at which digging by search is quicker than digging by reasoning.
pub(super) const MAX_SIDE_BY_SEARCH: usize = 9;

/// The grids tried for a grade, times the cells in each. A rarer grade is reported as not found.
const CELLS_TRIED: usize = 1_000_000;

/// A new puzzle with exactly one solution, and that solution.
pub fn generate(
    layout: Layout,
    recipe: &Recipe,
    budget: &mut Budget,
) -> Result<Generated<Vec<u8>>, GenerateError> {
    let (side, grade) = (layout.side(), recipe.grade());
    if let Some(grade) = grade.filter(|&grade| side == 4 && grade > Grade::Easy) {
        return Err(GenerateError::Impossible(format!(
            "no 4×4 puzzle is {grade}: hidden singles solve them all, so they are all easy"
        )));
    }
    let (geometry, mut rng) = (Geometry::new(layout), Rng::new(recipe.seed()));
    let mut orbits = recipe.symmetry().orbits(side, side)?;
    // With diagonals, a puzzle dug as far as it goes is nearly always beyond a person.
    let by_search =
        side <= MAX_SIDE_BY_SEARCH && (grade.is_some() || layout.variant == Variant::Classic);
    for _ in 0..CELLS_TRIED / layout.cell_count() {
        let solution = sudoku_engine::random_grid(layout, &mut rng, budget)?;
        rng.shuffle(&mut orbits);
        let mut digger = Digger::new(layout, &geometry, &solution);
        let found = match grade {
            Some(Grade::Easy) => by_reasoning::dig_easy(&mut digger, &orbits, budget)?,
            _ if by_search => by_search::dig(&mut digger, &orbits, grade, budget)?,
            _ => by_reasoning::dig(&mut digger, &orbits, grade, budget)?,
        };
        if found {
            return Ok(Generated::new(digger.into_puzzle(), solution));
        }
    }
    Err(GenerateError::GradeNotFound(grade.unwrap_or(Grade::Easy)))
}
