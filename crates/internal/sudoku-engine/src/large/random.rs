//! Random full grids, from integer randomness alone.

use grid_core::{Budget, Stop};
use search_kit::{Rng, first_bits, luby};

use super::domains::Domains;
use super::local_search::LocalSearch;
use crate::{Houses, Layout, Variant};

/// The largest side that is filled cell by cell. Beyond it, or with diagonals, local search is
/// quicker.
const MAX_SIDE_IN_ORDER: usize = 9;

/// Guesses for each cell before filling in order starts again: a bad start is slow to mend.
const GUESSES_PER_CELL: usize = 6;

/// Steps for each cell in the shortest run of local search, which restarts by Luby's sequence.
/// Fewer abandons more runs that would have finished.
const STEPS_PER_CELL: u64 = 4000;

/// A random full grid. Any grid of the layout can come out, though not all with equal chance.
///
/// It depends on `rng` alone: not on the machine, the engine or the number of threads.
///
/// # Errors
///
/// The budget ran out.
pub fn random_grid(layout: Layout, rng: &mut Rng, budget: &mut Budget) -> Result<Vec<u8>, Stop> {
    if layout.side() <= MAX_SIDE_IN_ORDER && layout.variant == Variant::Classic {
        loop {
            budget.spend(4 * layout.cell_count() as u64)?;
            if let Some(grid) = fill_in_order(layout, rng) {
                return Ok(grid);
            }
        }
    }
    let houses = Houses::of_layout(layout);
    let board = Domains::new(&houses, &vec![0; layout.cell_count()]).expect("no givens, no clash");
    let mut run = 0;
    loop {
        let steps = STEPS_PER_CELL * layout.cell_count() as u64 * luby(run);
        if let Some(grid) = LocalSearch::new(&board, rng.next_u64()).run(steps, budget)? {
            return Ok(grid);
        }
        run += 1;
    }
}

/// Backtracks over the cells in reading order, for a limited number of guesses.
fn fill_in_order(layout: Layout, rng: &mut Rng) -> Option<Vec<u8>> {
    const CELLS: usize = MAX_SIDE_IN_ORDER * MAX_SIDE_IN_ORDER;
    let side = layout.side();
    // A bit for each house of a cell, and for each value a bit for each house that holds it.
    let mut houses = [0u32; CELLS];
    let mut holding = [0u32; MAX_SIDE_IN_ORDER];
    for (cell, houses) in houses[..layout.cell_count()].iter_mut().enumerate() {
        let [row, column, number] = layout.row_column_box(cell);
        *houses = 1 << row | 1 << (9 + column) | 1 << (18 + number);
    }
    let mut grid = vec![0u8; layout.cell_count()];
    let mut untried = [first_bits(side); CELLS];
    let mut cell = 0;
    for _ in 0..GUESSES_PER_CELL * grid.len() {
        while untried[cell] == 0 {
            cell = cell.checked_sub(1)?;
            holding[usize::from(grid[cell] - 1)] ^= houses[cell];
        }
        let value = rng.bit_of(untried[cell]);
        untried[cell] ^= 1 << value;
        holding[value] ^= houses[cell];
        grid[cell] = value as u8 + 1;
        cell += 1;
        if cell == grid.len() {
            return Some(grid);
        }
        let free = |(value, held): (usize, &u32)| u64::from(held & houses[cell] == 0) << value;
        untried[cell] = holding.iter().enumerate().map(free).sum::<u64>() & first_bits(side);
    }
    None
}
