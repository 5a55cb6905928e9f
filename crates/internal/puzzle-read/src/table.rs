//! CSV with a header line and one puzzle a row.

use std::ops::Range;

use crate::entry::{Entry, Found, Key};
use crate::names::{PUZZLE_NAMES, SOLUTION_NAMES};
use crate::options::Options;
use crate::source::Piece;
use crate::value::Node;
use crate::{json, one_line};

/// The shortest text that is taken for a board in a table that does not state kinds.
const MIN_BOARD: usize = 16;

/// What a header says about the rows below it.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    delimiter: u8,
    puzzle: Option<usize>,
    solution: Option<usize>,
    status: Option<usize>,
    /// The columns that are named after keys of the puzzle file.
    settings: Vec<(Key, usize)>,
}

impl Table {
    /// The table that `header` starts, if it names a column of puzzles or of solutions.
    pub(crate) fn from_header(header: &str, options: &Options) -> Option<Self> {
        let count = |delimiter: &u8| header.bytes().filter(|byte| byte == delimiter).count();
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(count)?;
        let names: Vec<&str> =
            fields(header.as_bytes(), delimiter).map(|field| header[field].trim()).collect();
        let column = |name: &str| names.iter().position(|found| found.eq_ignore_ascii_case(name));
        let puzzle = PUZZLE_NAMES.into_iter().find_map(column);
        let solution = SOLUTION_NAMES.into_iter().find_map(column);
        puzzle.or(solution)?;
        let keys = Key::of_record(column("kind").is_some(), options).into_iter();
        let settings = keys.filter_map(|key| Some((key, column(key.name())?))).collect();
        Some(Self { delimiter, puzzle, solution, status: column("status"), settings })
    }

    /// Whether each row says what kind it is, as the command's own do.
    pub(crate) fn states_kinds(&self) -> bool {
        self.settings.iter().any(|&(key, _)| key == Key::Kind)
    }

    /// Whether `row` has as many fields as `header`, which has several names and no gap in them.
    pub(crate) fn is_shaped_alike(&self, header: &str, row: &str) -> bool {
        let names = fields(header.as_bytes(), self.delimiter);
        let (named, unnamed): (Vec<_>, Vec<_>) = names.partition(|name| !name.is_empty());
        let count = fields(row.as_bytes(), self.delimiter).count();
        named.len() > 1 && unnamed.len() <= 1 && count == named.len() + unnamed.len()
    }

    /// Whether a line that starts as a comment does is a row, such as `#7,…`.
    pub(crate) fn is_row(&self, line: &[u8]) -> bool {
        line.get(1) != Some(&b' ') && line.contains(&self.delimiter)
    }

    /// The puzzle's field, where that alone says all about the row.
    pub(crate) fn bare_puzzle<'a>(&self, row: &'a [u8]) -> Option<&'a [u8]> {
        let column = self.puzzle.filter(|_| self.settings.is_empty())?;
        fields(row, self.delimiter).nth(column).map(|field| &row[field])
    }

    pub(crate) fn read(&self, row: Piece, options: &Options) -> Found {
        let all: Vec<Range<usize>> =
            fields(row.text.as_bytes(), self.delimiter).take(1024).collect();
        let field = |column: Option<usize>| {
            let field = row.slice(all.get(column?)?.clone());
            (!field.text.trim().is_empty()).then_some(field)
        };
        let mut entry = Entry::at(row.place);
        for &(key, column) in &self.settings {
            if let Some(value) = field(Some(column)) {
                let text = value.text.replace("\"\"", "\"");
                let value = Piece { text: without_guard(&text), ..value };
                // A kind's lists and tables are written in JSON.
                let nested = matches!(key, Key::Owned(_) | Key::Marks | Key::Candidates)
                    .then(|| json::nested(value))
                    .flatten();
                entry.set(key, nested.unwrap_or_else(|| Node::new(value.text, value.place)))?;
            }
        }
        let kind = entry.header.kind(options);
        let is_label = |field: Piece| field.text.len() < MIN_BOARD && !field.text.contains('/');
        if !self.states_kinds() && field(self.puzzle).is_some_and(is_label) {
            // The column named `puzzle` holds a number or a name, and another one the cells.
            let grid = one_line::read(row, options)?.grid;
            return Ok(Entry { grid, ..entry });
        }
        let board = |field: Piece| {
            field
                .slice(field.text.len() - without_guard(field.text).len()..field.text.len())
                .grid(kind)
                .map(Into::into)
        };
        entry.grid = field(self.puzzle).map(board).transpose()?;
        if entry.grid.is_some() || self.status.is_some() || self.puzzle.is_none() {
            let solution =
                field(self.solution).filter(|&field| self.states_kinds() || !is_label(field));
            entry.solution = solution.map(board).transpose()?;
        }
        entry.finish_record(field(self.status).map(|status| status.text))
    }
}

/// A field without the apostrophe that keeps a spreadsheet from taking it for a formula.
fn without_guard(field: &str) -> &str {
    let is_guarded = |rest: &&str| {
        rest.starts_with(|first: char| "=+-@.".contains(first) || first.is_ascii_digit())
    };
    field.strip_prefix('\'').filter(is_guarded).unwrap_or(field)
}

/// Whether a quoted field is still open at the end of `text`.
pub(crate) fn is_unfinished(text: &str) -> bool {
    !text.matches('"').count().is_multiple_of(2)
}

/// Where each field of a row is, without its quotes.
fn fields(row: &[u8], delimiter: u8) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = row.get(start..)?;
        let indent = rest.iter().take_while(|&&byte| byte == b' ').count();
        let mut inside = None;
        if rest.get(indent) == Some(&b'"') {
            let mut quotes = memchr::memchr_iter(b'"', rest).skip(1);
            while let Some(quote) = quotes.next() {
                if rest.get(quote + 1) != Some(&b'"') {
                    inside = Some(indent + 1..quote);
                    break;
                }
                quotes.next();
            }
        }
        let from = inside.as_ref().map_or(0, |inside| inside.end);
        let length =
            memchr::memchr(delimiter, &rest[from..]).map_or(rest.len(), |found| from + found);
        let inside = inside.unwrap_or(indent..length);
        let field = start + inside.start..start + inside.end;
        start += length + 1;
        Some(field)
    })
}
