//! The plain rules, which every fast engine is tested against.

use grid_core::{Grid, Position, Rules};

use crate::Layout;

/// No value twice in a house.
#[derive(Clone, Copy, Debug)]
pub struct SudokuRules(pub Layout);

impl Rules for SudokuRules {
    fn values(&self, _grid: &Grid) -> Vec<u32> {
        (1..=self.0.side() as u32).collect()
    }

    fn allows(&self, grid: &Grid, at: Position, value: &u32) -> bool {
        let layout = self.0;
        let range = 1..=layout.side();
        if ![at.row(), at.column(), *value as usize].iter().all(|number| range.contains(number)) {
            return false;
        }
        let cell = (at.row() - 1) * layout.side() + at.column() - 1;
        let mut peers = layout.houses_of(cell).flat_map(|house| layout.cells_of(house));
        peers.all(|peer| grid.cells().get(peer) != Some(value))
    }
}

/// The same, where each cell holds one of the values in its mask.
#[derive(Clone, Debug)]
pub struct MaskedRules(pub Layout, pub Vec<u64>);

impl Rules for MaskedRules {
    fn values(&self, grid: &Grid) -> Vec<u32> {
        SudokuRules(self.0).values(grid)
    }

    fn allows(&self, grid: &Grid, at: Position, value: &u32) -> bool {
        let mask = self.1[(at.row() - 1) * self.0.side() + at.column() - 1];
        mask >> (value - 1) & 1 == 1 && SudokuRules(self.0).allows(grid, at, value)
    }
}
