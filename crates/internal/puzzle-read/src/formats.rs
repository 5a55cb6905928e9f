//! The table of formats that are read whole. Adding one is a reader and a row here.
//!
//! A file that no row claims is plain text: a puzzle on each line, or one grid after another.
//! Formats that fit on one line are in [`crate::codes`].

use std::sync::Arc;

use crate::entry::Entries;
use crate::head::Head;
use crate::options::Options;
use crate::{
    board_output, iss, json, lists, opensudoku, pencil_marks, puzzle_file, sadman, simple_sudoku,
};

/// A format with a syntax of its own.
pub(crate) struct Format {
    /// Whether a file that starts like this is in the format.
    recognises: fn(&Head) -> bool,
    /// The puzzles of the whole file.
    pub(crate) read: fn(Arc<String>, &Options) -> Entries,
}

/// The first row that recognises a file reads it.
const DOCUMENTS: &[Format] = &[
    Format { recognises: puzzle_file::recognises, read: puzzle_file::read },
    Format { recognises: puzzle_file::is_likely, read: read_toml_or_code },
    Format { recognises: board_output::recognises, read: board_output::read },
    Format { recognises: json::recognises, read: json::read },
    Format { recognises: opensudoku::recognises, read: opensudoku::read },
    Format { recognises: iss::recognises, read: iss::read_file },
    Format { recognises: sadman::recognises, read: sadman::read },
    Format { recognises: simple_sudoku::recognises, read: simple_sudoku::read },
    Format { recognises: pencil_marks::recognises, read: pencil_marks::read },
    Format { recognises: is_code, read: lists::read },
];

/// The format of the file that starts with `head`, unless it is plain text.
pub(crate) fn find(head: &Head) -> Option<&'static Format> {
    DOCUMENTS.iter().find(|format| (format.recognises)(head))
}

fn is_code(head: &Head) -> bool {
    lists::recognises(head) && !json::is_record(head.first_line())
}

/// Python's `grid = [[5, None, …` starts as TOML does.
fn read_toml_or_code(text: Arc<String>, options: &Options) -> Entries {
    match puzzle_file::try_read(&text, options) {
        Ok(entries) => Box::new(entries.into_iter()),
        Err(_) if lists::recognises(&Head::of(&text, options)) => lists::read(text, options),
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}
