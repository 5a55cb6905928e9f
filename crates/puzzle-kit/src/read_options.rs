//! What a caller says about puzzles whose files do not say it.

use grid_core::Alphabet;
use magic_square::{Numbers, Variant};

use crate::keys::KeyValue;
use crate::kinds::{Kind, magic, sudoku};

/// How the lines of a plain text file hold its puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// As rows of cells, even if they could be clues.
    Grid,
    /// A row, a column and a value on each line, under a line or two of sizes.
    Clues,
    /// Every line is a record and none is a title, as in one part of a file that was split.
    Lines,
}

impl Layout {
    /// The layouts with their names.
    pub const NAMED: &[(&str, Self)] =
        &[("grid", Self::Grid), ("clues", Self::Clues), ("lines", Self::Lines)];
}

/// What a header would say, and how a file is written, as the command's `--kind`, `--size`,
/// `--blank` and the like do. A file that says otherwise is refused.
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
        self.reader.symbols = Some(symbols.to_string());
        self.keys.push(sudoku::SYMBOLS.with(&symbols));
        self
    }

    /// A magic square holds these numbers.
    pub fn with_numbers(mut self, numbers: &Numbers) -> Self {
        self.keys.extend((*numbers != Numbers::Normal).then(|| magic::NUMBERS.with(numbers)));
        self
    }

    /// Each line of a magic square adds up to this.
    pub fn with_sum(mut self, sum: i64) -> Self {
        self.keys.push(magic::SUM.with(&sum));
        self
    }

    /// A magic square is of this variant.
    pub fn with_variant(mut self, variant: Variant) -> Self {
        self.keys.push(magic::VARIANT.with(&variant));
        self
    }

    /// These marks are blanks. Commas or spaces separate them, and punctuation needs neither:
    /// `0,-1` or `+?`.
    pub fn with_blank(mut self, marks: &str) -> Self {
        self.reader.marks.add_blank(marks);
        self
    }

    /// These marks, written likewise, are the holes of a Numbrix or Hidato. No mark at all stands
    /// for an empty field.
    pub fn with_blocked(mut self, marks: &str) -> Self {
        self.reader.marks.add_blocked(marks);
        self
    }

    /// Plain text has this layout, whatever it looks like.
    pub fn with_layout(mut self, layout: Layout) -> Self {
        self.reader.layout = Some(match layout {
            Layout::Grid => puzzle_read::Layout::Grid,
            Layout::Clues => puzzle_read::Layout::Clues,
            Layout::Lines => puzzle_read::Layout::Lines,
        });
        self
    }

    /// The puzzle is under this JSON or YAML key, in this column, or in this variable of a program.
    pub fn with_field(mut self, name: impl Into<String>) -> Self {
        self.reader.field = Some(name.into());
        self
    }

    /// Has CSV and JSON reports carry the input's own columns, and the puzzle.
    pub fn with_kept_columns(mut self) -> Self {
        self.reader.keeps_columns = true;
        self
    }

    /// The values of a line of 81 digits and dots, if these options read it as a plain 9×9. It is
    /// what a [`BulkSolver`](crate::batch::BulkSolver) takes; any other line needs the readers.
    #[doc(hidden)]
    pub fn plain_nine(&self, line: &[u8]) -> Option<[u8; 81]> {
        let marks: &[u8; 81] = line.try_into().ok().filter(|_| self.is_plain())?;
        let values = marks.map(|mark| if mark == b'.' { 0 } else { mark.wrapping_sub(b'0') });
        (values.iter().fold(0, |largest, &value| value.max(largest)) <= 9).then_some(values)
    }

    /// Whether nothing is stated that a plain 9×9 of a kind with a bulk solver would not meet.
    pub(crate) fn is_plain(&self) -> bool {
        let reader = &self.reader;
        self.usual_kind().bulk.is_some()
            && self.keys.is_empty()
            && reader.size.is_none_or(|size| size == (9, 9))
            && reader.marks.is_empty()
            && reader.layout.is_none()
            && reader.field.is_none()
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
