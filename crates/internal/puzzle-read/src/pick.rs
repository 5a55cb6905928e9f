//! The one place that picks a document's reader.

use std::sync::Arc;

use grid_core::ParseError;
use grid_core::text::Place;

use super::grids::Grids;
use super::line_file::{Layout, LineFormat};
use super::source::Cursor;
use super::{
    Found, Hints, board_output, json, lists, opensudoku, puzzle_file, roles, sniff, table,
};

/// The extensions of the files that are read from a folder.
const EXTENSIONS: [&str; 16] = [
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
    "opensudoku",
    "xml",
    "sudoku",
    "dat",
];

/// How many lines are searched for a key of the puzzle file, when the name does not say TOML.
const LINES_SEARCHED: usize = 8;

/// The most lines that one row of a table may run over.
const LONGEST_ROW: usize = 128;

type Entries = Box<dyn Iterator<Item = Found> + Send>;

/// Whether a file with this extension is taken for a puzzle file when it is met in a folder.
pub fn is_puzzle_extension(extension: &str) -> bool {
    EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// The puzzles of a document, in order. There is at least one item: no puzzle is an error.
pub fn read_document(text: Arc<String>, extension: Option<&str>, hints: &Hints) -> Entries {
    let message = if text.trim().is_empty() {
        "the file is empty"
    } else {
        "there is no puzzle in this file"
    };
    let mut entries = pick(text, extension, hints);
    let first = entries.next().unwrap_or_else(|| Err(ParseError::new(Place::START, message)));
    Box::new(std::iter::once(first).chain(entries))
}

fn pick(text: Arc<String>, extension: Option<&str>, hints: &Hints) -> Entries {
    let lines: Vec<&str> =
        text.lines().filter(|line| !roles::is_aside(line)).take(LINES_SEARCHED).collect();
    if is_toml_extension(extension) || is_toml(&lines) {
        match puzzle_file::read(&text, hints) {
            Ok(entries) => Box::new(entries.into_iter()),
            // Python's `grid = [[5, None, …` starts as TOML does.
            Err(_) if !is_toml_extension(extension) && is_list(&lines) => {
                Box::new(lists::read(text, hints))
            }
            Err(error) => Box::new(std::iter::once(Err(error))),
        }
    } else if board_output::is_in(&text, hints) {
        Box::new(board_output::read(&text, hints).into_iter())
    } else if let Some(format) = sniff::line_format(&text, hints) {
        read_lines(text, format, hints.clone())
    } else if json::starts(&text) {
        Box::new(json::read(text, hints))
    } else if opensudoku::starts(&text) {
        Box::new(opensudoku::read(&text, hints).into_iter())
    } else if is_list(&lines) {
        Box::new(lists::read(text, hints))
    } else {
        Box::new(Grids::new(text, hints))
    }
}

pub(crate) fn is_toml_extension(extension: Option<&str>) -> bool {
    extension.is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Whether a file with these first lines has brackets, tags or frames, and so cannot be read by the line.
pub(crate) fn is_structured(lines: &[&str]) -> bool {
    let starts = |first: &&str| first.trim_start().starts_with('{') || opensudoku::starts(first);
    let has_frame = lines.iter().any(|line| line.trim_start().starts_with('┌'));
    lines.first().is_some_and(starts) || has_frame || is_toml(lines) || is_list(lines)
}

fn is_toml(lines: &[&str]) -> bool {
    let is_start = |first: &&str| first.contains('=') || first.trim_start().starts_with('[');
    lines.first().is_some_and(is_start)
        && lines.iter().take(LINES_SEARCHED).any(|line| puzzle_file::is_key_line(line))
}

fn is_list(lines: &[&str]) -> bool {
    let mut code = lines
        .iter()
        .copied()
        .skip_while(|line| line.starts_with("import ") || line.starts_with("from "));
    code.next().is_some_and(|first| lists::starts(first, code.next()))
}

/// A line file that could not be streamed: it is in UTF-16, or its quoted fields hold line ends.
fn read_lines(text: Arc<String>, format: LineFormat, hints: Hints) -> Entries {
    let mut at = Cursor::START;
    Box::new(std::iter::from_fn(move || {
        loop {
            let (start, (line, mut end)) = (at, at.line(&text)?);
            if matches!(format.layout, Layout::Table(_)) && table::is_unfinished(line) {
                let below = end.lines(&text);
                let closing = below.take(LONGEST_ROW).find(|(line, _)| table::is_unfinished(line));
                end = closing.map_or(end, |(_, next)| next);
            }
            at = end;
            let row = start.up_to(end, &text).text.trim_end_matches('\n');
            if let Some(found) = format.read_line(row.as_bytes(), start.number, &hints) {
                return Some(found);
            }
        }
    }))
}
