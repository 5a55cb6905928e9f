//! Why a board cannot be built.

use std::fmt;

use grid_core::Position;

use crate::clue::GlobalRule;

/// Why a board cannot be built. Displays as a clause with no full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariantError {
    part: Part,
    cell: Option<Position>,
    message: String,
}

/// What was given to a [`Builder`](crate::Builder), for an error to point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The side.
    Side,
    /// The shape of the boxes.
    Boxes,
    /// The alphabet.
    Alphabet,
    /// The overlapping grid at this index, from 0.
    Grid(usize),
    /// The map of regions.
    Regions,
    /// This rule of the whole board.
    Rule(GlobalRule),
    /// The clue at this index, from 0, in the order in which they were added.
    Clue(usize),
    /// The givens.
    Givens,
}

impl VariantError {
    pub(crate) fn new(part: Part, message: impl ToString) -> Self {
        Self { part, cell: None, message: message.to_string() }
    }

    pub(crate) fn at(self, cell: Position) -> Self {
        Self { cell: Some(cell), ..self }
    }

    /// What is at fault.
    pub fn part(&self) -> Part {
        self.part
    }

    /// The cell at fault, if it is one cell. It may lie off the board.
    pub fn cell(&self) -> Option<Position> {
        self.cell
    }
}

impl fmt::Display for VariantError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for VariantError {}
