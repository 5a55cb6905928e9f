//! A Sukaku on one line: nine characters for each cell of a 9×9, which are its candidates in their
//! places and `.` or `0` for the others.

use grid_core::text::{GridText, Place};
use grid_core::{ParseError, Position};

use crate::cells::Stated;
use crate::entry::{Entry, Found};
use crate::options::Options;
use crate::source::Piece;
use crate::work::Lists;

const SIDE: usize = 9;
const CELLS: usize = SIDE * SIDE;
const LENGTH: usize = CELLS * SIDE;

/// A line with up to so many characters too many or too few is a damaged Sukaku.
const MAX_SLIP: usize = 9;

pub(crate) fn recognises(line: &str) -> bool {
    field(line).is_some()
}

/// The first field of a line that is a Sukaku, as an offset and its text. A 27×27 board is as long,
/// but hardly any of its digits stand in their own places.
fn field(line: &str) -> Option<(usize, &str)> {
    if line.len() < LENGTH - MAX_SLIP {
        return None;
    }
    let is_sukaku = |field: &&str| {
        let digits = field.bytes().filter(|byte| matches!(byte, b'1'..=b'9')).count();
        let in_place = field.bytes().zip((b'1'..=b'9').cycle()).filter(|(a, b)| a == b).count();
        match field.len().abs_diff(LENGTH) {
            0 => in_place >= CELLS && 10 * in_place >= 9 * digits,
            slip => {
                slip <= MAX_SLIP && field.bytes().all(|byte| matches!(byte, b'.' | b'0'..=b'9'))
            }
        }
    };
    let field = line.split([' ', '\t', '\r', ',', ';', ':', '"', '#']).find(is_sukaku)?;
    Some((field.as_ptr().addr() - line.as_ptr().addr(), field))
}

pub(crate) fn read(line: Piece, _: &Options) -> Found {
    let (start, text) = field(line.text).ok_or_else(|| line.error("there is no Sukaku here"))?;
    let field = line.slice(start..start + text.len());
    let cells = candidates(field)?;
    let mut givens = GridText::new();
    for (cell, (_, values)) in cells.iter().enumerate() {
        let place = field.place_of(Place::new(1, cell * SIDE + 1));
        match values[..] {
            [value] if is_placed(&cells, cell) => givens.push(&value.to_string(), place),
            _ => givens.push(".", place),
        }
    }
    let mut entry = Entry::of(givens);
    entry.work.candidates = Some(Lists::Values(Stated { value: cells, place: field.place }));
    Ok(entry)
}

fn candidates(field: Piece) -> Result<Vec<(Position, Vec<i64>)>, ParseError> {
    let error = |offset: usize, message: String| {
        Err(ParseError::new(field.place_of(Place::new(1, offset + 1)), message))
    };
    if field.text.len() != LENGTH {
        return error(
            0,
            format!("this Sukaku has {} characters, {LENGTH} needed", field.text.len()),
        );
    }
    let mut cells = Vec::new();
    for (cell, marks) in field.text.as_bytes().chunks(SIDE).enumerate() {
        let (at, mut values) = (Position::from_index(cell, SIDE), Vec::new());
        for (index, (&mark, value)) in marks.iter().zip(1..).enumerate() {
            match mark {
                b'.' | b'0' | b'-' | b'_' => {}
                _ if mark == b'0' + value => values.push(i64::from(value)),
                _ => {
                    return error(
                        cell * SIDE + index,
                        format!("this is the place of {value} in {at}"),
                    );
                }
            }
        }
        if values.is_empty() {
            return error(cell * SIDE, format!("{at} has no candidate"));
        }
        cells.push((at, values));
    }
    Ok(cells)
}

/// Whether a cell's first candidate is gone from its row, column and box. A lone one is then a
/// given, so that a Sudoku keeps its rating in this form.
fn is_placed(cells: &[(Position, Vec<i64>)], cell: usize) -> bool {
    let houses = |cell: usize| [cell / SIDE, cell % SIDE, cell / 27 * 3 + cell % SIDE / 3];
    let sees = |&other: &usize| {
        other != cell && houses(cell).into_iter().zip(houses(other)).any(|(a, b)| a == b)
    };
    (0..CELLS).filter(sees).all(|peer| !cells[peer].1.contains(&cells[cell].1[0]))
}
