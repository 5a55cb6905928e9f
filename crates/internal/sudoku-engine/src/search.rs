//! The entry points, and which engine each board goes to.
//!
//! A kernel for one size comes first. It answers `None` for a board that is not of its size or
//! that has proved stubborn, and the [complete search](large) takes whatever is left.

use grid_core::{Backtracker, Budget, Count, Engine, Grid, Outcome};

use crate::{Layout, SudokuRules, large, nine, sixteen};

/// A solution, which depends on the board alone.
pub fn solve(layout: Layout, cells: &[u8], budget: &mut Budget) -> Outcome<Vec<u8>> {
    if let Some(solver) = backtracker(layout, budget) {
        return solver.solve_within(&to_grid(layout, cells), &budget.remaining()).map(to_cells);
    }
    nine::solve(layout, cells, budget)
        .or_else(|| sixteen::solve(layout, cells, budget))
        .unwrap_or_else(|| large::solve(layout, cells, budget))
}

/// A solution other than `known`.
pub fn solve_other(
    layout: Layout,
    cells: &[u8],
    known: &[u8],
    budget: &mut Budget,
) -> Outcome<Vec<u8>> {
    if let Some(solver) = backtracker(layout, budget) {
        let (puzzle, known) = (to_grid(layout, cells), to_grid(layout, known));
        return solver.solve_other_within(&puzzle, &known, &budget.remaining()).map(to_cells);
    }
    nine::solve_other(layout, cells, known, budget)
        .or_else(|| sixteen::solve_other(layout, cells, known, budget))
        .unwrap_or_else(|| large::solve_other(layout, cells, known, budget))
}

/// The number of solutions, up to the budget's limit on them.
pub fn count(layout: Layout, cells: &[u8], budget: &mut Budget) -> Count {
    if let Some(solver) = backtracker(layout, budget) {
        return solver.count_within(&to_grid(layout, cells), &budget.remaining());
    }
    nine::count(layout, cells, budget)
        .or_else(|| sixteen::count(layout, cells, budget))
        .unwrap_or_else(|| large::count(layout, cells, budget))
}

/// The generic backtracker, if the caller asked for it.
fn backtracker(layout: Layout, budget: &Budget) -> Option<Backtracker<SudokuRules>> {
    (budget.limits().engine() == Engine::Backtrack).then(|| Backtracker::new(SudokuRules(layout)))
}

fn to_grid(layout: Layout, cells: &[u8]) -> Grid {
    let mut grid = Grid::square(layout.side());
    grid.cells_mut().iter_mut().zip(cells).for_each(|(cell, &value)| *cell = value.into());
    grid
}

fn to_cells(grid: Grid) -> Vec<u8> {
    grid.cells().iter().map(|&value| value as u8).collect()
}
