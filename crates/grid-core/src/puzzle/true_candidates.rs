//! The values that each cell has in some solution.
//!
//! Solutions are listed first, which settles a puzzle that has few. Then each value that has not
//! been seen in a cell is written there and the rest is solved. That either rules the value out,
//! or shows a solution and so a value for every cell. The values to try are those that the
//! solutions use. If the solutions do not all use the same ones, the listing goes on to the end.

use std::collections::BTreeSet;

use super::{Puzzle, ValueOf};
use crate::{Budget, Cell, NumberCell, Stop};

/// The cells of all the solutions that are listed first. More spares the trials on a puzzle that
/// has few solutions, and is wasted on one that has many.
const LISTED_CELLS: usize = 1 << 13;

/// The most pairs of a cell and a value that are kept: about 200 MB.
const MAX_PAIRS: usize = 1 << 23;

/// `None` if there is no solution.
pub(super) fn find<P: Puzzle + 'static>(
    puzzle: &P,
    budget: &mut Budget,
) -> Result<Option<Vec<Vec<ValueOf<P>>>>, Stop> {
    let givens = puzzle.grid().cells();
    let enough = (LISTED_CELLS / givens.len().max(1)).max(2);
    let mut solutions = puzzle.solutions_within(&budget.remaining().with_solutions(u64::MAX));
    let Some(first) = solutions.next_grid().cloned() else {
        return solutions.stop().map_or(Ok(None), Err);
    };
    if solutions.is_endless() {
        return Err(Stop::TooLarge);
    }
    let mut seen = Seen { values: vec![BTreeSet::new(); givens.len()], pairs: 0 };
    seen.add(first.cells())?;
    let values = super::values_in(first.cells());
    let (mut listed, mut are_values_fixed) = (1, true);
    while (listed < enough || !are_values_fixed)
        && let Some(solution) = solutions.next_grid()
    {
        seen.add(solution.cells())?;
        are_values_fixed = are_values_fixed && super::values_in(solution.cells()) == values;
        listed += 1;
    }
    solutions.stop().map_or(Ok(()), Err)?;

    let is_open = |&cell: &usize| givens[cell].is_empty() && !first.cells()[cell].is_empty();
    for cell in (0..givens.len()).filter(is_open).filter(|_| !solutions.found().is_exact()) {
        // Starting each cell at another value leads the solver to more varied solutions.
        let (before, after) = values.split_at(cell % values.len());
        for &value in after.iter().chain(before) {
            if value.value().is_some_and(|value| !seen.values[cell].contains(&value)) {
                let mut grid = puzzle.grid().clone();
                grid.cells_mut()[cell] = value;
                if let Some(solution) = super::solve_grid(puzzle, grid, None, budget)? {
                    seen.add(solution.grid().cells())?;
                }
            }
        }
    }
    Ok(Some(seen.values.into_iter().map(Vec::from_iter).collect()))
}

struct Seen<V> {
    values: Vec<BTreeSet<V>>,
    pairs: usize,
}

impl<V: Ord> Seen<V> {
    fn add(&mut self, solution: &[impl NumberCell<Value = V>]) -> Result<(), Stop> {
        for (values, cell) in self.values.iter_mut().zip(solution) {
            self.pairs += usize::from(cell.value().is_some_and(|value| values.insert(value)));
        }
        if self.pairs > MAX_PAIRS { Err(Stop::Memory) } else { Ok(()) }
    }
}
