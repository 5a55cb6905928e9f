//! The fields of a record, and their values as JSON and as CSV.

use std::time::Duration;

use grid_core::{Count, Marks, Position};
use puzzle_draw::labels::write_number;
use puzzle_draw::words::printable;

use super::cells::{self, close, write_quoted};
use super::header::{self, Syntax};
use super::position;
use crate::board::{DynPuzzle, Step};

/// Above this, many JSON readers round an integer, so it is written as a string.
const LARGEST_EXACT: u64 = 1 << 53;

macro_rules! fields {
    ($($field:ident $name:literal),*) => {
        /// A field of a record. Fields are written in this order.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Field {
            $($field,)*
            /// A key of the puzzle's kind. These follow `puzzle`.
            Key(&'static str),
        }

        impl Field {
            pub(super) fn name(self) -> &'static str {
                match self { $(Self::$field => $name,)* Self::Key(name) => name }
            }
        }
    };
}

fields! {
    Source "source", Index "index", Kind "kind", Status "status", Seconds "seconds",
    Title "title", Puzzle "puzzle", Blocked "blocked", Solution "solution", Unique "unique", Count "count",
    Exact "exact", Rating "rating", Grade "grade", Technique "technique", Seed "seed",
    Right "right", Total "total",
    Steps "steps", Message "message", Conflicts "conflicts", Suspects "suspects",
    SuspectsComplete "suspects_complete", Where "where", Entries "entries", Marks "marks",
    Candidates "candidates", Number "number", Clues "clues"
}

/// What a field holds.
#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Text(&'a str),
    /// Text of our own that needs no escapes and no quotes in a CSV.
    Plain(&'a str),
    /// Text from outside, which a spreadsheet must not take for a formula.
    Untrusted(&'a str),
    Flag(bool),
    Integer(i64),
    Tenths(f64),
    Time(Duration),
    Count(&'a Count),
    Numbers(&'a [i64]),
    Key(&'a puzzle_read::Value),
    Cells(&'a [Position]),
    Board(&'a dyn DynPuzzle),
    /// The marks of a board with these rows and columns.
    Marks(&'a Marks<i64>, (usize, usize)),
    Digits(&'a [u8; 81]),
    Steps(&'a [Step]),
}

/// A value as JSON. Those that a puzzle file can hold are TOML too.
pub(super) fn write_json(value: Value<'_>, out: &mut Vec<u8>) {
    match value {
        Value::Text(text) | Value::Untrusted(text) => write_quoted(text, out),
        Value::Plain(text) => {
            out.push(b'"');
            out.extend_from_slice(text.as_bytes());
            out.push(b'"');
        }
        Value::Flag(flag) => out.extend_from_slice(if flag { b"true" } else { b"false" }),
        Value::Integer(number) => write_number(number, out),
        Value::Tenths(number) => out.extend(format!("{number:.1}").bytes()),
        Value::Time(time) => {
            write_number(time.as_secs() as i64, out);
            let point = out.len();
            write_number(1_000_000_000 + i64::from(time.subsec_nanos()), out);
            out[point] = b'.';
        }
        Value::Count(count) => {
            let quote = count.to_u64().is_none_or(|count| count > LARGEST_EXACT).then_some(b'"');
            out.extend(quote);
            cells::write_count(count, out);
            out.extend(quote);
        }
        Value::Numbers(numbers) => {
            write_list(numbers, out, |&number, out| write_number(number, out))
        }
        Value::Key(value) => header::write_value(value, Syntax::Json, out),
        Value::Cells(cells) => write_list(cells, out, |at, out| {
            write_json(Value::Numbers(&[at.row() as i64, at.column() as i64]), out);
        }),
        Value::Board(board) => cells::write_rows(board.size(), |cell| board.value(cell), out),
        Value::Marks(marks, size) => position::write_marks(marks, size, ["null", ""], out),
        Value::Digits(digits) => write_list(digits.as_chunks::<9>().0, out, |row, out| {
            let mut text = *b"[0,0,0,0,0,0,0,0,0]";
            row.iter().enumerate().for_each(|(column, value)| text[2 * column + 1] += value);
            out.extend_from_slice(&text);
        }),
        Value::Steps(steps) => write_list(steps, out, write_step),
    }
}

fn write_step(step: &Step, out: &mut Vec<u8>) {
    let write_change = |&(at, value): &(Position, i64), out: &mut Vec<u8>| {
        write_json(Value::Numbers(&[at.row() as i64, at.column() as i64, value]), out);
    };
    out.extend_from_slice(b"{\"technique\":");
    write_quoted(&step.technique(), out);
    out.extend_from_slice(b",\"text\":");
    write_quoted(&step.to_string(), out);
    out.extend_from_slice(b",\"place\":");
    write_list(step.placements(), out, write_change);
    out.extend_from_slice(b",\"remove\":");
    write_list(step.removals(), out, write_change);
    out.push(b'}');
}

fn write_list<T>(items: &[T], out: &mut Vec<u8>, write: impl Fn(&T, &mut Vec<u8>)) {
    out.push(b'[');
    for item in items {
        write(item, out);
        out.push(b',');
    }
    close(b']', out);
}

/// A value as a CSV field: boards in `line` form, lists as JSON, and never a raw line end.
pub(super) fn write_csv(value: Value<'_>, out: &mut Vec<u8>) {
    let start = out.len();
    match value {
        Value::Untrusted(text) => {
            // A spreadsheet shows a field that starts with an apostrophe as text.
            if text != "-" && text.trim_start().starts_with(['=', '+', '-', '@']) {
                out.push(b'\'');
            }
            out.extend_from_slice(printable(text).as_bytes());
        }
        Value::Text(text) => out.extend_from_slice(printable(text).as_bytes()),
        Value::Key(puzzle_read::Value::Text(text)) => {
            // An alphabet such as `0123` or `1E23` must not become a number, nor `+-×÷` a formula.
            let is_number = text.starts_with(|first: char| first.is_ascii_digit())
                && text.parse::<f64>().is_ok();
            out.extend((is_number || text.starts_with(['=', '+', '-', '@'])).then_some(b'\''));
            out.extend_from_slice(printable(text).as_bytes())
        }
        Value::Board(board) => {
            cells::write_line(board, out);
            let is_negative =
                matches!(out[start..], [b'-', b'0'..=b'9', ..]) && out[start..].contains(&b' ');
            if matches!(out.get(start), Some(b'=' | b'+' | b'-' | b'@')) && !is_negative {
                out.insert(start, b'\'');
            }
        }
        Value::Digits(digits) => {
            cells::write_digits(digits, b',', out);
            return out.truncate(start + 81);
        }
        Value::Plain(text) => return out.extend_from_slice(text.as_bytes()),
        Value::Count(count) => return cells::write_count(count, out),
        _ => write_json(value, out),
    }
    // Some spreadsheets split at semicolons too.
    if out[start..].iter().any(|byte| matches!(byte, b',' | b'"' | b';')) {
        let field = out.split_off(start);
        out.push(b'"');
        for byte in field {
            out.extend(std::iter::repeat_n(byte, 1 + usize::from(byte == b'"')));
        }
        out.push(b'"');
    }
}
