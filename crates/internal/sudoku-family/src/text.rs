//! From marks to a board, in three steps: find the cells, the boxes, and what the symbols mean.

mod cells;
mod surplus;
mod symbols;

use grid_core::text::{GridText, Setting};
use grid_core::{Grid, ParseError};
use sudoku_core::internal::{check_alphabet, check_boxes, check_size, requested};
use sudoku_core::{BoardError, BoxShape, Options, ShapeError};
use sudoku_engine::Layout;

use crate::{Board, Kind};
use cells::Cells;
pub use cells::row_length;

impl Board {
    /// Reads a board, inferring whatever `options` leaves open.
    pub fn from_text(kind: Kind, text: &GridText, options: &Options) -> Result<Self, ParseError> {
        let (asked_side, boxes, alphabet) = requested(options);
        let known_side =
            asked_side.or(boxes.map(BoxShape::side)).or_else(|| alphabet?.symbol_count());
        let cells = Cells::find(text, known_side)?;
        let side = cells.side;
        let refuse = |error: BoardError| {
            let refusal = ParseError::new(text.place(), error.to_string());
            match error {
                BoardError::Shape(ShapeError::TooLarge(_) | ShapeError::NoBoxes(_))
                | BoardError::NotHexudoku(_) => refusal.settled_by(Setting::Kind),
                _ => refusal,
            }
        };
        let usual = kind.boxes(side).map_err(refuse)?;
        check_size(side, side, asked_side.unwrap_or(side)).map_err(refuse)?;
        let boxes = match boxes {
            Some(boxes) => check_boxes(boxes, side).map(|()| boxes).map_err(refuse)?,
            None => drawn_boxes(text, &cells)?.unwrap_or(usual),
        };
        let layout = Layout { boxes, variant: kind.variant() };
        let (alphabet, assumption) = match alphabet {
            Some(given) => {
                check_alphabet(given, side).map(|()| (given.clone(), None)).map_err(refuse)?
            }
            None => symbols::infer(&cells, layout)?,
        };
        let mut grid = Grid::square(side);
        symbols::read(&cells.marks, &alphabet, side, grid.cells_mut())?;
        Ok(Self { layout, alphabet, grid, assumption })
    }

    /// What was assumed because the text could be read in two ways.
    pub fn assumption(&self) -> Option<String> {
        self.assumption.map(|assumption| assumption.describe(&self.alphabet, self.side()))
    }
}

/// The boxes that rules and bars mark out. Lines around every cell mark out nothing.
fn drawn_boxes(text: &GridText, cells: &Cells) -> Result<Option<BoxShape>, ParseError> {
    let side = cells.side;
    let extent = |parts: Option<usize>| {
        parts.filter(|&parts| parts < side && side.is_multiple_of(parts)).map(|parts| side / parts)
    };
    let (height, width) = match (extent(text.bands()), extent(text.stacks().or(cells.groups))) {
        (None, None) => return Ok(None),
        (Some(height), None) => (height, side / height),
        (None, Some(width)) => (side / width, width),
        (Some(height), Some(width)) => (height, width),
    };
    let fitting = BoxShape::new(height, width).ok().filter(|boxes| boxes.side() == side);
    fitting.map(Some).ok_or_else(|| {
        let message = format!("the boxes are drawn {height}×{width}, and a box needs {side} cells");
        ParseError::new(text.place(), message).settled_by(Setting::Box)
    })
}
