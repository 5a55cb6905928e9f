//! What a caller says about puzzles whose files do not say it.

use grid_core::Alphabet;
use puzzle_read::Hints;

use crate::kinds::Kind;

/// What a header would say, as the command's `--kind`, `--size`, `--box` and `--symbols` do. A
/// file that says otherwise is refused.
#[derive(Clone, Debug)]
#[must_use]
pub struct ReadOptions {
    pub(crate) kind: Option<&'static Kind>,
    pub(crate) boxes: Option<(usize, usize)>,
    /// The size and the symbols, with what else the readers need.
    pub(crate) hints: Hints,
}

impl ReadOptions {
    /// Nothing is known: a file with no header holds Sudoku.
    pub fn new() -> Self {
        let lookup = |name: &str| Kind::named(name).ok().map(|kind| kind.traits);
        let hints = Hints { kind: None, size: None, symbols: None, lookup };
        Self { kind: None, boxes: None, hints }
    }

    /// The puzzles are of this kind.
    pub fn with_kind(mut self, kind: &'static Kind) -> Self {
        (self.kind, self.hints.kind) = (Some(kind), Some(kind.traits));
        self
    }

    /// They have this many rows and columns.
    pub fn with_size(mut self, rows: usize, columns: usize) -> Self {
        self.hints.size = Some((rows, columns));
        self
    }

    /// A Sudoku's boxes have this height and width.
    pub fn with_boxes(self, height: usize, width: usize) -> Self {
        Self { boxes: Some((height, width)), ..self }
    }

    /// A Sudoku is written in these symbols.
    pub fn with_symbols(mut self, symbols: Alphabet) -> Self {
        self.hints.symbols = Some(symbols);
        self
    }

    /// The rows and columns, if they were given.
    pub fn size(&self) -> Option<(usize, usize)> {
        self.hints.size
    }

    /// The kind of a puzzle that has no header.
    pub(crate) fn usual_kind(&self) -> &'static Kind {
        self.kind.unwrap_or(&Kind::all()[0])
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::new()
    }
}
