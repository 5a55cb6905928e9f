//! What a caller says about puzzles whose files do not say it.

use grid_core::Alphabet;

use crate::keys::KeyValue;
use crate::kinds::{Kind, sudoku};

/// What a header would say, as the command's `--kind`, `--size`, `--box` and `--symbols` do. A
/// file that says otherwise is refused.
#[derive(Clone, Debug)]
#[must_use]
pub struct ReadOptions {
    pub(crate) kind: Option<&'static Kind>,
    /// The keys of a kind that the caller has stated.
    pub(crate) keys: Vec<KeyValue>,
    /// The side of a Sudoku whose boxes the caller has stated.
    pub(crate) box_cells: Option<usize>,
    /// What the readers need of all this.
    pub(crate) reader: puzzle_read::Options,
}

impl ReadOptions {
    /// Nothing is known: a file with no header holds Sudoku.
    pub fn new() -> Self {
        let kinds = Kind::all();
        let reader = puzzle_read::Options::new(kinds.iter().map(|kind| kind.info), kinds[0].info);
        Self { kind: None, keys: Vec::new(), box_cells: None, reader }
    }

    /// The puzzles are of this kind.
    pub fn with_kind(mut self, kind: &'static Kind) -> Self {
        (self.kind, self.reader.kind) = (Some(kind), kind.info);
        self
    }

    /// They have this many rows and columns.
    pub fn with_size(mut self, rows: usize, columns: usize) -> Self {
        self.reader.size = Some((rows, columns));
        self
    }

    /// A Sudoku's boxes have this height and width.
    pub fn with_boxes(mut self, height: usize, width: usize) -> Self {
        self.box_cells = Some(height.saturating_mul(width));
        self.keys.push(sudoku::BOX.with(&(height, width)));
        self
    }

    /// A Sudoku is written in these symbols.
    pub fn with_symbols(mut self, symbols: Alphabet) -> Self {
        self.reader.symbol_count = symbols.symbol_count();
        self.keys.push(sudoku::SYMBOLS.with(&symbols));
        self
    }

    /// The rows and columns, if they were given.
    pub fn size(&self) -> Option<(usize, usize)> {
        self.reader.size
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
