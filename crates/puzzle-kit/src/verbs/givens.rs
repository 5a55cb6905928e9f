//! The givens of one solution, added and removed while it stays the only one.

use grid_core::{Budget, GenerateError, Stop, Symmetry};

use crate::board::{Board, DynPuzzle};

/// A puzzle with one solution. Its givens change by orbits: cells that a symmetry keeps together.
#[derive(Clone)]
pub(crate) struct Givens<'a> {
    pub(crate) puzzle: Board,
    solution: &'a dyn DynPuzzle,
}

/// The orbits of the cells that `solution` fills.
pub(crate) fn orbits(
    solution: &dyn DynPuzzle,
    symmetry: Symmetry,
) -> Result<Vec<Vec<usize>>, GenerateError> {
    let (rows, columns) = solution.size();
    let mut orbits = symmetry.orbits(rows, columns)?;
    orbits.iter_mut().for_each(|orbit| orbit.retain(|&cell| solution.value(cell).is_some()));
    orbits.retain(|orbit| !orbit.is_empty());
    Ok(orbits)
}

impl<'a> Givens<'a> {
    /// `solution` must be the only one of `puzzle`.
    pub(crate) fn new(puzzle: Board, solution: &'a dyn DynPuzzle) -> Self {
        Self { puzzle, solution }
    }

    pub(crate) fn count(&self) -> usize {
        self.puzzle.filled().count()
    }

    pub(crate) fn has(&self, orbit: &[usize]) -> bool {
        orbit.iter().any(|&cell| self.puzzle.value(cell).is_some())
    }

    pub(crate) fn add(&mut self, orbit: &[usize]) {
        let source = |cell| if orbit.contains(&cell) { self.solution } else { &*self.puzzle };
        if let Ok(more) = self.puzzle.with_values(&|cell| source(cell).value(cell)) {
            self.puzzle = more;
        }
    }

    /// Removes an orbit unless that would allow a second solution, and says whether it did.
    pub(crate) fn remove(&mut self, orbit: &[usize], budget: &mut Budget) -> Result<bool, Stop> {
        budget.spend(self.puzzle.cell_count() as u64)?;
        let value = |cell| self.puzzle.value(cell).filter(|_| !orbit.contains(&cell));
        let Ok(fewer) = self.puzzle.with_values(&value) else { return Ok(false) };
        let is_spare = fewer.solve_other(self.solution, &budget.remaining()).settled()?.is_none();
        if is_spare {
            self.puzzle = fewer;
        }
        Ok(is_spare)
    }
}
