//! A board as it was written.

use grid_core::Alphabet;
use grid_core::text::{GridText, Place};

/// Something that a file says, and where it says so.
#[derive(Clone, Debug)]
pub struct Stated<T> {
    /// What it says.
    pub value: T,
    /// Where.
    pub place: Place,
}

/// The marks of one board, and what its format says about them.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// The marks, row by row.
    pub text: GridText,
    /// What a mark that is a number stands for.
    pub notation: Notation,
    /// The height and width of the boxes, where a game id or a line of sizes gives them.
    pub boxes: Option<Stated<(usize, usize)>>,
    /// Whether it was put together from a list of clues.
    pub is_placed: bool,
}

/// What a number stands for in a square of symbols. In a grid of numbers it stands for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// The symbol that is written so.
    #[default]
    Symbols,
    /// The k-th symbol is k, whatever the alphabet, and 0 is a blank.
    Values,
}

impl Cells {
    /// The side of the square that its rows make, or that its one row folds into.
    pub fn side(&self) -> usize {
        let rows = self.text.rows().len();
        if rows == 1 { self.text.marks().len().isqrt() } else { rows }
    }

    /// The marks of a board in [`Notation::Values`], with each value written as its symbol.
    pub fn spell(&self, alphabet: &Alphabet) -> GridText {
        let (side, mut spelt) = (self.side(), GridText::new());
        for row in self.text.rows() {
            for mark in row {
                match mark.text().parse::<u32>() {
                    Ok(value) if value as usize <= side => {
                        spelt.push(&alphabet.symbol(value).to_string(), mark.place())
                    }
                    _ => spelt.push(mark.text(), mark.place()),
                }
            }
            spelt.end_row();
        }
        spelt
    }
}

impl From<GridText> for Cells {
    fn from(text: GridText) -> Self {
        Self { text, ..Self::default() }
    }
}
