//! The table of formats that are read whole. Adding one is a reader and a row here.
//!
//! A file that no row claims is plain text: a puzzle on each line, or one grid after another.
//! Formats that fit on one line are in [`crate::codes`].

use std::sync::Arc;

use crate::entry::Entries;
use crate::head::Head;
use crate::literals::Survey;
use crate::options::{Layout, Options};
use crate::{
    board_output, clues, embedded, iss, json, lists, opensudoku, pencil_marks, punctuation,
    puzzle_file, sadman, simple_sudoku, solo_save, yaml,
};

/// A format with a syntax of its own.
pub(crate) struct Format {
    /// Whether a file that starts like this is in the format.
    recognises: fn(&Head) -> bool,
    /// The puzzles of the whole file.
    pub(crate) read: fn(Arc<String>, &Options) -> Entries,
}

/// The first row that recognises a file reads it. If it finds nothing, the next is tried.
const DOCUMENTS: &[Format] = &[
    #[cfg(feature = "workbooks")]
    Format { recognises: crate::workbook::recognises, read: crate::workbook::read },
    Format { recognises: puzzle_file::recognises, read: puzzle_file::read },
    Format { recognises: punctuation::recognises, read: punctuation::read },
    Format { recognises: embedded::is_source_file, read: embedded::read },
    Format { recognises: puzzle_file::may_be_code, read: read_code_that_is_no_toml },
    Format { recognises: puzzle_file::is_likely, read: puzzle_file::read },
    Format { recognises: board_output::recognises, read: board_output::read },
    Format { recognises: json::recognises, read: json::read },
    Format { recognises: opensudoku::recognises, read: opensudoku::read },
    Format { recognises: iss::recognises, read: iss::read_file },
    Format { recognises: sadman::recognises, read: sadman::read },
    Format { recognises: simple_sudoku::recognises, read: simple_sudoku::read },
    Format { recognises: pencil_marks::recognises, read: pencil_marks::read },
    Format { recognises: solo_save::recognises, read: solo_save::read },
    Format { recognises: yaml::recognises, read: yaml::read },
    Format { recognises: clues::recognises, read: clues::read },
    Format { recognises: is_list, read: read_lists },
];

/// The formats that a file which starts with `head` may be in.
pub(crate) fn matching(head: &Head) -> impl Iterator<Item = &'static Format> {
    let has_lines = head.options.layout == Some(Layout::Lines) && !puzzle_file::recognises(head);
    DOCUMENTS.iter().filter(move |format| !has_lines && (format.recognises)(head))
}

fn is_list(head: &Head) -> bool {
    lists::recognises(head) && !json::is_record(head.first_line(), head.options)
}

/// Lists alone are read strictly, so that none is passed over. Among code, most lists are no boards.
fn read_lists(text: Arc<String>, options: &Options) -> Entries {
    let is_code =
        |survey: &Survey| survey.has_code || survey.rule.is_some() || survey.has_solutions();
    let test = if options.field.is_some() { |_: &Survey| true } else { is_code };
    let mut boards = embedded::read_if(text.clone(), options, test).peekable();
    if boards.peek().is_some() || options.field.is_some() {
        Box::new(boards)
    } else {
        lists::read(text, options)
    }
}

/// Python's `grid = [[5, None, …` starts as TOML does.
fn read_code_that_is_no_toml(text: Arc<String>, options: &Options) -> Entries {
    if puzzle_file::has_grid(&text) {
        Box::new(std::iter::empty())
    } else if lists::recognises(&Head::of(&text, options)) {
        read_lists(text, options)
    } else {
        embedded::read(text, options)
    }
}
