//! The entry points, and which engine each board goes to.
//!
//! A [`Kernel`] goes first, if one is sound for the board. It answers `None` once it has reached
//! its own limit on work, and the [general engines](large) take whatever is left.

use grid_core::{Backtracker, Budget, Count, Engine, Grid, Outcome, Stop};
use search_kit::listing::Enumeration;

use crate::rules::MaskedRules;
use crate::{BoxShape, Layout, SudokuRules, Variant, large, nine, sixteen};

/// A vector engine. Its houses are built into its bit layout, and not read from a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    Nine,
    Sixteen,
}

impl Kernel {
    /// The fastest kernel that enforces exactly the rules of this layout.
    pub(crate) fn sound_for(layout: Layout) -> Option<Self> {
        // No wildcard: a new variant must be placed here before it compiles.
        match layout.variant {
            Variant::Classic | Variant::Diagonal if layout.boxes == BoxShape::NINE => {
                Some(Self::Nine)
            }
            Variant::Classic | Variant::Diagonal => {
                (layout.side() <= sixteen::MAX_SIDE).then_some(Self::Sixteen)
            }
        }
    }
}

/// A solution, which depends on the board alone.
pub fn solve(layout: Layout, cells: &[u8], budget: &mut Budget) -> Outcome<Vec<u8>> {
    if let Some(solver) = backtracker(layout, budget) {
        return solver.solve_within(&to_grid(layout, cells), &budget.remaining()).map(to_cells);
    }
    let quick = Kernel::sound_for(layout).and_then(|kernel| match kernel {
        Kernel::Nine => nine::solve(layout, cells, budget),
        Kernel::Sixteen => sixteen::solve(layout, cells, budget),
    });
    quick.unwrap_or_else(|| large::solve(layout, cells, budget))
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
    let quick = Kernel::sound_for(layout).and_then(|kernel| match kernel {
        Kernel::Nine => nine::solve_other(layout, cells, known, budget),
        Kernel::Sixteen => sixteen::solve_other(layout, cells, known, budget),
    });
    quick.unwrap_or_else(|| large::solve_other(layout, cells, known, budget))
}

/// The number of solutions, up to the budget's limit on them.
pub fn count(layout: Layout, cells: &[u8], budget: &mut Budget) -> Count {
    if let Some(solver) = backtracker(layout, budget) {
        return solver.count_within(&to_grid(layout, cells), &budget.remaining());
    }
    let quick = Kernel::sound_for(layout).and_then(|kernel| match kernel {
        Kernel::Nine => nine::count(layout, cells, budget),
        Kernel::Sixteen => sixteen::count(layout, cells, budget),
    });
    quick.unwrap_or_else(|| large::count(layout, cells, budget))
}

/// A solution, other than `known`, within a mask for each cell. Bit 0 stands for the value 1.
pub fn solve_among(
    layout: Layout,
    masks: &[u64],
    known: Option<&[u8]>,
    budget: &mut Budget,
) -> Outcome<Vec<u8>> {
    if budget.limits().engine() != Engine::Backtrack {
        return large::among::solve(layout, masks, known, budget).into();
    }
    let (solver, empty) =
        (Backtracker::new(MaskedRules(layout, masks.to_vec())), Grid::square(layout.side()));
    let known = to_grid(layout, known.unwrap_or_default());
    solver.solve_other_within(&empty, &known, &budget.remaining()).map(to_cells)
}

/// The number of solutions within a mask for each cell.
pub fn count_among(layout: Layout, masks: &[u64], budget: &mut Budget) -> Count {
    if budget.limits().engine() != Engine::Backtrack {
        return large::among::count(layout, masks, budget);
    }
    let solver = Backtracker::new(MaskedRules(layout, masks.to_vec()));
    solver.count_within(&Grid::square(layout.side()), &budget.remaining())
}

/// The kernel's search for every solution within a mask for each cell, if a kernel lists this
/// layout. Each call writes the next solution, or returns false.
pub fn kernel_listing(
    layout: Layout,
    masks: &[u64],
) -> Option<impl FnMut(&mut [u32], &mut Budget) -> Result<bool, Stop> + Send + use<>> {
    let is_nine = Kernel::sound_for(layout) == Some(Kernel::Nine);
    let mut listing = is_nine.then(|| nine::Listing::new(layout.variant, masks))?;
    let oracle = move |masks: &[u64], budget: &mut Budget| {
        Ok(large::among::solve(layout, masks, None, budget)?.is_some())
    };
    Some(move |cells: &mut [u32], budget: &mut Budget| {
        let Some(solution) = listing.next(&oracle, budget)? else { return Ok(false) };
        cells[..81].iter_mut().zip(solution).for_each(|(cell, &value)| *cell = value.into());
        Ok(true)
    })
}

/// The general engine for every solution within a mask for each cell; `None` if there is none.
pub fn enumeration(
    layout: Layout,
    masks: &[u64],
    budget: &mut Budget,
) -> Result<Option<Enumeration<u32>>, Stop> {
    large::among::enumeration(layout, masks, budget)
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
