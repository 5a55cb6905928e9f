//! Numbrix and Hidato as kinds.

use grid_core::text::GridText;
use grid_core::{ParseError, Position};
use numbrix::{Moves, Numbrix, Options};

use super::puzzle::{boxed, verbs};
use super::{Board, Cells, Look, Path, Puzzle, at};
use puzzle_read::Traits;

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
    Ok(boxed(puzzle))
}

verbs!(Numbrix);

impl Puzzle for Numbrix {
    fn read_alike(&self, text: &GridText) -> Result<Board, ParseError> {
        build(self.moves(), Cells::Written(text))
    }

    fn task(&self) -> String {
        let touch = if self.moves() == Moves::King { "a side or a corner" } else { "a side" };
        format!("Fill in 1 to {} so that consecutive numbers share {touch}.", self.last_number())
    }

    fn look(&self) -> Look {
        let path = if self.moves() == Moves::King { Path::SidesAndCorners } else { Path::Sides };
        Look { path: Some(path), ..Look::default() }
    }

    fn blocked(&self) -> Vec<Position> {
        Self::blocked(self).collect()
    }
}
