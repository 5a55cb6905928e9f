//! The one place that picks a document's reader.

use std::sync::Arc;

use grid_core::ParseError;
use grid_core::text::Place;

use crate::entry::Entries;
use crate::head::Head;
use crate::options::Options;
use crate::tidy::tidy;
use crate::{formats, links, plain};

/// The extensions of the files that are read from a folder.
const EXTENSIONS: [&str; 22] = [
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
    "dzn",
    "yaml",
    "yml",
    "xlsx",
    "ods",
];

/// Whether a file with this extension is taken for a puzzle file when it is met in a folder.
pub fn is_puzzle_extension(extension: &str) -> bool {
    EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// The puzzles of a document, in order. There is at least one item: no puzzle is an error.
pub fn read_document(text: Arc<String>, extension: Option<&str>, options: &Options) -> Entries {
    let message = if text.trim().is_empty() {
        "the file is empty"
    } else if options.field.is_some() {
        "there is no puzzle under the name that --field gives"
    } else if links::is_link(&text) {
        "this link holds no puzzle in a form that is read, and no page is fetched"
    } else {
        "there is no puzzle in this file"
    };
    let head = Head::new(text.as_bytes(), true, extension, options);
    let claimed = formats::matching(&head).find_map(|format| {
        let mut entries = (format.read)(text.clone(), options).peekable();
        entries.peek().is_some().then(|| Box::new(entries) as Entries)
    });
    let mut entries = claimed.unwrap_or_else(|| plain::read(text.clone(), options));
    let first = entries.next().unwrap_or_else(|| Err(ParseError::new(Place::START, message)));
    let options = options.clone();
    Box::new(std::iter::once(first).chain(entries).map(move |found| tidy(found?, &options)))
}
