//! Files with one puzzle a line. Each line is read by itself, so any thread can read any line.

use grid_core::ParseError;
use grid_core::text::Place;

use crate::columns::{self, Column};
use crate::decode::{MAX_DOCUMENT, bare_line, decode_line};
use crate::entry::Found;
use crate::options::Options;
use crate::options::Shape::{self, SymbolSquare};
use crate::packed::{Packed, find_packed, is_gap, two_nines};
use crate::source::Piece;
use crate::table::Table;
use crate::tidy::tidy;
use crate::words::{is_comment, quote};
use crate::{codes, json, links, one_line, qqwing};

/// The most bytes in a line of a Sudoku file.
const MAX_SUDOKU_LINE: usize = 1 << 20;

/// What is on each line.
#[derive(Clone, Debug)]
pub(crate) enum LineKind {
    /// A puzzle, and perhaps notes on it.
    Plain,
    Table(Table),
    Json,
}

/// How to read the lines of one file.
#[derive(Clone, Debug)]
pub struct LineFormat {
    pub(crate) kind: LineKind,
    pub(crate) shape: Shape,
    /// Whether the user has given marks a meaning, so that no line is as it looks.
    pub(crate) has_stated_marks: bool,
    /// The title, count or header lines above the first puzzle.
    pub(crate) preamble: Vec<String>,
}

impl LineFormat {
    /// Whether a line of 81 digits and blanks is a Sudoku with nothing more to know.
    pub fn is_plain(&self) -> bool {
        self.shape == SymbolSquare && !self.has_stated_marks && matches!(self.kind, LineKind::Plain)
    }

    /// What to tell the user if a line at the top is passed over as a title.
    pub fn note(&self) -> Option<String> {
        let is_prose = |line: &&String| {
            line.contains(char::is_alphanumeric) && !line.contains([',', ';', '\t'])
        };
        let title = quote(self.preamble.iter().find(is_prose)?);
        Some(format!("{title} at the top is read as a title, not as a puzzle"))
    }

    /// The most bytes that a line may have.
    pub fn max_line(&self) -> usize {
        match &self.kind {
            LineKind::Json => MAX_DOCUMENT,
            LineKind::Table(table) if table.states_kinds() => MAX_DOCUMENT,
            _ if self.shape == SymbolSquare => MAX_SUDOKU_LINE,
            _ => MAX_DOCUMENT,
        }
    }

    /// The refusal of a line above [`Self::max_line`].
    pub fn too_long(&self, number: usize) -> ParseError {
        let message = format!("a line of this file is at most {} MiB", self.max_line() >> 20);
        ParseError::new(Place::new(number, 1), message)
    }

    /// Whether [`Self::read_line`] gives anything for this line.
    pub fn holds_puzzle(&self, line: &[u8]) -> bool {
        let line = bare_line(line).trim_ascii();
        let is_aside = match (line.first(), &self.kind) {
            (None, _) => true,
            (Some(b'#' | b'%' | b'/'), LineKind::Table(table)) if table.is_row(line) => false,
            (Some(b'#' | b'%' | b'/' | b'`'), _) => is_comment(line),
            (Some(b'A'..=b'Z'), LineKind::Plain) | (Some(b'0'..=b'9'), _) => {
                qqwing::is_remark(line)
            }
            (Some(&rule @ (b'-' | b'=' | b',' | b';')), _) => {
                line.iter().all(|&byte| byte == rule)
                    && (rule != b'-' || line.len().isqrt().pow(2) != line.len() || line.len() < 16)
            }
            (Some(0x80..), _) => decode_line(line).trim().is_empty(),
            _ => false,
        };
        !is_aside && !self.preamble.iter().any(|skipped| skipped.as_bytes() == line)
    }

    /// The puzzle's field, if it is 81 bytes long and the rest of the line does not bear on it.
    pub fn nine_field<'a>(&self, line: &'a [u8]) -> Option<&'a [u8; 81]> {
        let line = bare_line(line);
        let field = match &self.kind {
            _ if self.shape != SymbolSquare
                || self.has_stated_marks
                || !self.holds_puzzle(line) =>
            {
                return None;
            }
            LineKind::Plain => match find_packed(line)? {
                Packed::At(field) => &line[field],
                Packed::Twice(_) => return None,
            },
            LineKind::Table(table) => table.bare_puzzle(line)?,
            LineKind::Json => return None,
        };
        field.try_into().ok()
    }

    /// Whether a line of two 9×9 boards with this byte between them is a puzzle and its solution.
    #[inline]
    pub(crate) fn joins_pair(&self, byte: u8) -> bool {
        self.shape == SymbolSquare
            && !self.has_stated_marks
            && match &self.kind {
                LineKind::Plain => is_gap(byte),
                LineKind::Table(table) => {
                    byte == table.delimiter && table.pair_columns() == Some([0, 1])
                }
                LineKind::Json => false,
            }
    }

    /// The fields of a puzzle and its solution, if they are 81 bytes long and the rest of the line
    /// does not bear on them. A line with one such field and no header gives that twice.
    pub(crate) fn pair_fields<'a>(&self, line: &'a [u8]) -> Option<[&'a [u8; 81]; 2]> {
        let line = bare_line(line);
        if self.shape != SymbolSquare || self.has_stated_marks || !self.holds_puzzle(line) {
            return None;
        }
        let is_cells = |text: &str| codes::find(text).is_none() && !links::is_link(text);
        match &self.kind {
            LineKind::Plain if line.len() == 81 => Some([line.try_into().ok()?; 2]),
            LineKind::Plain => two_nines(line)
                .filter(|_| line.is_ascii() && str::from_utf8(line).is_ok_and(is_cells)),
            LineKind::Table(table) => {
                let [puzzle, solution] = table.bare_pair(line)?;
                Some([puzzle.try_into().ok()?, solution.try_into().ok()?])
            }
            LineKind::Json => None,
        }
    }

    /// The puzzle on a line; `None` for an empty line, a comment or a header.
    pub fn read_line(&self, line: &[u8], number: usize, options: &Options) -> Option<Found> {
        if line.len() > self.max_line() {
            return Some(Err(self.too_long(number)));
        } else if !self.holds_puzzle(line) {
            return None;
        }
        let text = decode_line(line);
        let line = Piece::at_line(&text, number);
        let found = match &self.kind {
            LineKind::Plain => one_line::read(line, options),
            LineKind::Table(table) => table.read(line, options),
            LineKind::Json => json::read_line(line, options),
        };
        let mut found = found.and_then(|entry| tidy(entry, options));
        if let Some(entry) = found.as_mut().ok().filter(|_| options.keeps_columns)
            && entry.columns.is_empty()
        {
            entry.columns = self.columns(&text);
        }
        Some(found)
    }

    /// The fields of a line as they are written, whether or not its puzzle can be read.
    pub fn columns(&self, line: &str) -> Vec<Column> {
        match &self.kind {
            LineKind::Plain if self.shape == SymbolSquare => columns::of_line(line),
            LineKind::Plain => Vec::new(),
            LineKind::Table(table) => table.columns(line),
            LineKind::Json => serde_json::from_str(line)
                .map_or(Vec::new(), |object| columns::of_object(&object, None)),
        }
    }
}
