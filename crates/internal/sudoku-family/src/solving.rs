//! Handing a board to the searches.

use grid_core::{Budget, Count, Grid, Limits, Outcome};

use crate::Board;

impl Board {
    /// A solution.
    pub fn solve_within(&self, limits: &Limits) -> Outcome<Self> {
        let budget = &mut Budget::new(limits);
        let outcome = self.with_bytes(|cells| sudoku_engine::solve(self.layout, cells, budget));
        outcome.map(|cells| self.with_cells(&cells))
    }

    /// A solution with other cells than `known`.
    pub fn solve_other_within(&self, known: &Self, limits: &Limits) -> Outcome<Self> {
        let mut givens = self.grid.cells().iter().zip(known.grid.cells());
        let is_solution = known.side() == self.side()
            && givens.all(|(&given, &value)| value != 0 && (given == 0 || given == value))
            && !crate::faults::has_clash(self.layout, known.grid.cells());
        if !is_solution {
            return self.solve_within(limits);
        }
        let budget = &mut Budget::new(limits);
        let outcome = self.with_bytes(|cells| {
            known.with_bytes(|known| sudoku_engine::solve_other(self.layout, cells, known, budget))
        });
        outcome.map(|cells| self.with_cells(&cells))
    }

    /// The number of solutions.
    pub fn count_within(&self, limits: &Limits) -> Count {
        self.with_bytes(|cells| sudoku_engine::count(self.layout, cells, &mut Budget::new(limits)))
    }

    /// Lends the cells as the engines take them. A 9×9 board costs no allocation.
    pub(crate) fn with_bytes<T>(&self, search: impl FnOnce(&[u8]) -> T) -> T {
        let cells = self.grid.cells();
        let (nine, other): ([u8; 81], Vec<u8>);
        let bytes: &[u8] = if let Ok(cells) = <&[u32; 81]>::try_from(cells) {
            nine = std::array::from_fn(|cell| cells[cell] as u8);
            &nine
        } else {
            other = cells.iter().map(|&value| value as u8).collect();
            &other
        };
        search(bytes)
    }

    /// This board with the cells that an engine gave back.
    pub(crate) fn with_cells(&self, cells: &[u8]) -> Self {
        let cells = cells.iter().map(|&value| u32::from(value)).collect();
        let grid = Grid::from_cells(self.side(), self.side(), cells);
        let grid = grid.expect("an engine returns as many cells as it was given");
        Self { grid, alphabet: self.alphabet.clone(), ..*self }
    }
}
