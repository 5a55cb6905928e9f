//! Plain text that is in memory: a puzzle on each line, or one grid after another.

use std::borrow::Cow;
use std::io::Read;
use std::sync::Arc;

use crate::entry::Entries;
use crate::grids::Grids;
use crate::head::Head;
use crate::line_file::{LineFormat, LineKind};
use crate::options::Options;
use crate::sniff::{self, Sniff};
use crate::source::Cursor;
use crate::streams::{Filtered, OneRowALine};
use crate::{embedded, frames};

pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    let simple = || match frames::simplify(&text, options) {
        Cow::Owned(simple) => Arc::new(simple),
        Cow::Borrowed(_) => text.clone(),
    };
    let lines = if options.marks.has_syntax() { simple() } else { text.clone() };
    if let Sniff::Lines(format) = sniff::judge(&Head::of(&lines, options)) {
        return read_lines(lines, format, options.clone());
    }
    // Text with no cells of its own may be a program that holds some.
    if memchr::memchr3(b'[', b'{', b'=', text.as_bytes()).is_some() || text.contains("((") {
        let mut boards = embedded::read_if(text.clone(), options, |survey| {
            !survey.has_bare_cells && survey.has_names
        })
        .peekable();
        if boards.peek().is_some() {
            return Box::new(boards);
        }
    }
    Box::new(Grids::new(simple(), options))
}

/// A line file that could not be streamed.
fn read_lines(mut text: Arc<String>, format: LineFormat, options: Options) -> Entries {
    if let LineKind::Table(table) = &format.kind {
        let mut rows = String::new();
        let mut stream = Filtered::new(text.as_bytes(), OneRowALine::new(table.delimiter));
        if stream.read_to_string(&mut rows).is_ok() {
            text = Arc::new(rows);
        }
    }
    let mut at = Cursor::START;
    Box::new(std::iter::from_fn(move || {
        loop {
            let (number, (line, next)) = (at.number, at.line(&text)?);
            at = next;
            if let Some(found) = format.read_line(line.as_bytes(), number, &options) {
                return Some(found);
            }
        }
    }))
}
