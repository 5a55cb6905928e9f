//! What `sudoku-family` needs of the private fields here. This module has no stable API.

use grid_core::{Alphabet, Grid, Position};

use crate::{BoardError, BoxShape, Options};

/// The side, the boxes and the alphabet that were asked for.
pub fn requested(options: &Options) -> (Option<usize>, Option<BoxShape>, Option<&Alphabet>) {
    (options.side, options.boxes, options.alphabet.as_ref())
}

/// Refuses any size but `side × side`.
pub fn check_size(rows: usize, columns: usize, side: usize) -> Result<(), BoardError> {
    let fits = (rows, columns) == (side, side);
    if fits { Ok(()) } else { Err(BoardError::WrongSize { rows, columns, side }) }
}

/// Refuses boxes for another side.
pub fn check_boxes(boxes: BoxShape, side: usize) -> Result<(), BoardError> {
    if boxes.side() == side { Ok(()) } else { Err(BoardError::WrongBoxes { boxes, side }) }
}

/// Refuses an alphabet for another side.
pub fn check_alphabet(alphabet: &Alphabet, side: usize) -> Result<(), BoardError> {
    match alphabet.symbol_count() {
        Some(symbols) if symbols != side => Err(BoardError::WrongAlphabet { symbols, side }),
        _ => Ok(()),
    }
}

/// Refuses a grid of another size, or with a value above `side`.
pub fn check_cells(grid: &Grid, side: usize) -> Result<(), BoardError> {
    check_size(grid.row_count(), grid.column_count(), side)?;
    match grid.cells().iter().position(|&value| value as usize > side) {
        Some(cell) => {
            let (position, value) = (Position::from_index(cell, side), grid.cells()[cell]);
            Err(BoardError::ValueTooLarge { position, value, side })
        }
        None => Ok(()),
    }
}
