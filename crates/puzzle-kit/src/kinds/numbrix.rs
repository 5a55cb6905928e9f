//! Numbrix and Hidato as kinds.

use grid_core::ParseError;
use grid_core::text::GridText;
use numbrix::{Moves, Numbrix, Options};
use puzzle_read::Traits;

use super::{Cells, at};
use crate::board::{Board, KindBoard, erased};

pub(super) const fn traits(name: &'static str) -> Traits {
    let limit = "a Numbrix or Hidato has at most 10,000 cells";
    Traits { name, is_sudoku: false, max_cells: Numbrix::MAX_CELLS, limit }
}

pub(super) fn build(moves: Moves, cells: Cells<'_>) -> Result<Board, ParseError> {
    let puzzle = match cells {
        Cells::Written(text) => Numbrix::from_text(text, &Options::new().with_moves(moves))?,
        Cells::Empty((rows, columns), place) => {
            Numbrix::empty(rows, columns).map_err(at(place))?.with_moves(moves)
        }
    };
    Ok(erased(puzzle))
}

impl KindBoard for Numbrix {
    fn read_alike(&self, text: &GridText) -> Result<Board, ParseError> {
        build(self.moves(), Cells::Written(text))
    }
}
