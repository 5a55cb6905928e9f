//! Why a board cannot be built.

use grid_core::Position;

use crate::{BoxShape, ShapeError};

/// Why a board cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// No board has that side or those boxes.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A Hexudoku cannot have this side.
    #[error("a Hexudoku's side is 16, 25 or 36, and this one's is {0}")]
    NotHexudoku(usize),
    /// The grid is not the square that is needed.
    #[error("the grid is {rows}×{columns}, {side}×{side} needed")]
    #[non_exhaustive]
    WrongSize {
        /// The grid's height.
        rows: usize,
        /// The grid's width.
        columns: usize,
        /// The side that it must have.
        side: usize,
    },
    /// The boxes are for a board of another side.
    #[error("boxes of {boxes} make a board of side {}, and this one's is {side}", boxes.side())]
    #[non_exhaustive]
    WrongBoxes {
        /// The boxes asked for.
        boxes: BoxShape,
        /// The board's side.
        side: usize,
    },
    /// The alphabet is for a board of another side.
    #[error("the alphabet has {symbols} symbols, {side} needed")]
    #[non_exhaustive]
    WrongAlphabet {
        /// How many symbols it has.
        symbols: usize,
        /// The board's side.
        side: usize,
    },
    /// A cell holds a value above the side.
    #[error("{position} holds {value}, and the largest value is {side}")]
    #[non_exhaustive]
    ValueTooLarge {
        /// The cell.
        position: Position,
        /// What it holds.
        value: u32,
        /// The board's side.
        side: usize,
    },
}
