//! What can be said about a board beside its cells.

use grid_core::Alphabet;

use crate::BoxShape;

/// What is known about a board before its text is read. The rest is inferred.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) side: Option<usize>,
    pub(crate) boxes: Option<BoxShape>,
    pub(crate) alphabet: Option<Alphabet>,
}

impl Options {
    /// Nothing is known.
    pub fn new() -> Self {
        Self::default()
    }

    /// The board has this many rows and columns.
    pub fn with_side(self, side: usize) -> Self {
        Self { side: Some(side), ..self }
    }

    /// Its boxes have this shape, whatever is drawn.
    pub fn with_boxes(self, boxes: BoxShape) -> Self {
        Self { boxes: Some(boxes), ..self }
    }

    /// It is written in these symbols.
    pub fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet: Some(alphabet), ..self }
    }
}
