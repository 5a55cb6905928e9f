//! The one place that picks a document's reader.

use std::sync::Arc;

use grid_core::ParseError;
use grid_core::text::Place;

use crate::entry::Entries;
use crate::grids::Grids;
use crate::head::Head;
use crate::line_file::{Layout, LineFormat};
use crate::options::Options;
use crate::sniff::{self, Sniff};
use crate::source::Cursor;
use crate::{formats, table};

/// The extensions of the files that are read from a folder.
const EXTENSIONS: [&str; 17] = [
    "toml",
    "txt",
    "text",
    "csv",
    "tsv",
    "json",
    "jsonl",
    "ndjson",
    "sdk",
    "sdm",
    "sdx",
    "ss",
    "iss",
    "opensudoku",
    "xml",
    "sudoku",
    "dat",
];

/// The most lines that one row of a table may run over.
const MAX_ROW_LINES: usize = 128;

/// Whether a file with this extension is taken for a puzzle file when it is met in a folder.
pub fn is_puzzle_extension(extension: &str) -> bool {
    EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// The puzzles of a document, in order. There is at least one item: no puzzle is an error.
pub fn read_document(text: Arc<String>, extension: Option<&str>, options: &Options) -> Entries {
    let message = if text.trim().is_empty() {
        "the file is empty"
    } else {
        "there is no puzzle in this file"
    };
    let head = Head::new(text.as_bytes(), true, extension, options);
    let mut entries = if let Some(format) = formats::find(&head) {
        (format.read)(text.clone(), options)
    } else if let Sniff::Lines(format) = sniff::judge(&head) {
        read_lines(text.clone(), format, options.clone())
    } else {
        Box::new(Grids::new(text.clone(), options))
    };
    let first = entries.next().unwrap_or_else(|| Err(ParseError::new(Place::START, message)));
    Box::new(std::iter::once(first).chain(entries))
}

/// A line file that could not be streamed: it is in UTF-16, or its quoted fields hold line ends.
fn read_lines(text: Arc<String>, format: LineFormat, options: Options) -> Entries {
    let mut at = Cursor::START;
    Box::new(std::iter::from_fn(move || {
        loop {
            let (start, (line, mut end)) = (at, at.line(&text)?);
            if matches!(format.layout, Layout::Table(_)) && table::is_unfinished(line) {
                let below = end.lines(&text);
                let closing =
                    below.take(MAX_ROW_LINES).find(|(line, _)| table::is_unfinished(line));
                end = closing.map_or(end, |(_, next)| next);
            }
            at = end;
            let row = start.up_to(end, &text).text.trim_end_matches('\n');
            if let Some(found) = format.read_line(row.as_bytes(), start.number, &options) {
                return Some(found);
            }
        }
    }))
}
