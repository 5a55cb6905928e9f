//! HoDoKu's library format: `:technique:digits:cells:deleted candidates:…`.
//!
//! `+` before a digit makes it an entry. A deleted candidate is three digits: value, row, column.
//! The technique and the fields after the deleted candidates describe a step, and are not read.

use grid_core::text::{GridText, Place};
use grid_core::{ParseError, Position};

use crate::entry::{Entry, Found};
use crate::options::Options;
use crate::source::Piece;
use crate::words::quote;

const CELLS: usize = 81;

pub(crate) fn recognises(line: &str) -> bool {
    let Some(fields) = line.trim_start().strip_prefix(':') else { return false };
    let mut fields = fields.split(':');
    fields.next().is_some_and(|technique| technique.len() <= 12)
        && fields.nth(1).is_some_and(|cells| cells.len() > CELLS / 2)
}

pub(crate) fn read(line: Piece, _: &Options) -> Found {
    let mut start = 0;
    let mut fields = line.text.split(':').map(|field| {
        start += field.len() + 1;
        line.slice(start - field.len() - 1..start - 1)
    });
    let cells = fields.nth(3).unwrap_or(line);
    let (mut givens, mut entries, mut is_entry) = (GridText::new(), GridText::new(), false);
    for (offset, mark) in cells.text.trim_end().chars().enumerate() {
        let place = cells.place_of(Place::new(1, offset + 1));
        if mark != '+' {
            let mark = &mark.to_string();
            givens.push(if is_entry { "." } else { mark }, place);
            entries.push(if is_entry { mark } else { "." }, place);
        }
        is_entry = mark == '+';
    }
    if givens.marks().len() != CELLS {
        return Err(cells.error(format!("{} cells, {CELLS} needed", givens.marks().len())));
    }
    let mut entry = Entry::of(givens);
    entry.work.entries = cells.text.contains('+').then(|| entries.into());
    if let Some(deleted) = fields.next() {
        let words = deleted.text.split_whitespace();
        entry.work.struck = words.map(|word| candidate(word, deleted)).collect::<Result<_, _>>()?;
    }
    Ok(entry)
}

fn candidate(word: &str, field: Piece) -> Result<(Position, i64), ParseError> {
    match *word.as_bytes() {
        [value @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] => {
            let at = Position::new(usize::from(row - b'0'), usize::from(column - b'0'));
            Ok((at, i64::from(value - b'0')))
        }
        _ => Err(field.error(format!("{} is not a value, a row and a column", quote(word)))),
    }
}
