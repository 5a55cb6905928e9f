//! The `serde` form of a board.

use grid_core::{Alphabet, Grid};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sudoku_core::BoxShape;

use crate::{Board, Kind};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Sudoku", deny_unknown_fields)]
struct Saved {
    grid: Grid,
    boxes: BoxShape,
    diagonals: bool,
    alphabet: Alphabet,
}

impl Board {
    /// Saves its cells, its houses and its alphabet.
    pub fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (grid, alphabet) = (self.grid.clone(), self.alphabet.clone());
        let diagonals = self.kind() == Kind::XSudoku;
        Saved { grid, boxes: self.boxes(), diagonals, alphabet }.serialize(serializer)
    }

    /// Restores a board, which must be of this kind.
    pub fn restore<'de, D: Deserializer<'de>>(kind: Kind, saved: D) -> Result<Self, D::Error> {
        let Saved { grid, boxes, diagonals, alphabet } = Saved::deserialize(saved)?;
        if diagonals != (kind == Kind::XSudoku) {
            return Err(D::Error::custom("an X-Sudoku has diagonals, and no other Sudoku has"));
        }
        let board = Self::from_grid(kind, grid).and_then(|board| board.with_boxes(boxes));
        board.and_then(|board| board.with_alphabet(alphabet)).map_err(D::Error::custom)
    }
}
