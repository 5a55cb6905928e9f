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
        let cell = (at.row() - 1) * layout.side() + at.column() - 1;
        let mut peers = layout.houses_of(cell).flat_map(|house| layout.cells_of(house));
        peers.all(|peer| grid.cells().get(peer) != Some(value))
    }
}
