//! Numbrix and Hidato as kinds.

use grid_core::{Marks, MoveError, ParseError};
use numbrix::{Moves, Numbrix, Options};
use puzzle_read::{Cells, KindInfo, Shape};

use super::{Content, at, no_board};
use crate::board::{Board, KindBoard, erased, restricted};

pub(super) const fn info(name: &'static str) -> KindInfo {
    let limit = "a Numbrix or Hidato has at most 10,000 cells";
    KindInfo { name, shape: Shape::NumberGrid, keys: &[], max_cells: Numbrix::MAX_CELLS, limit }
}

pub(super) fn build(moves: Moves, content: Content<'_>) -> Result<Board, ParseError> {
    let puzzle = match content {
        Content::Written(cells) => {
            Numbrix::from_text(&cells.text, &Options::new().with_moves(moves))?
        }
        Content::Unstated(place) => return Err(no_board(place)),
        Content::Empty((rows, columns), place) => {
            Numbrix::empty(rows, columns).map_err(at(place))?.with_moves(moves)
        }
    };
    Ok(erased(puzzle))
}

impl KindBoard for Numbrix {
    fn with_candidates(&self, candidates: &Marks<i64>) -> Result<Board, MoveError> {
        restricted(self, candidates)
    }

    fn read_alike(&self, cells: &Cells) -> Result<Board, ParseError> {
        build(self.moves(), Content::Written(cells))
    }
}
