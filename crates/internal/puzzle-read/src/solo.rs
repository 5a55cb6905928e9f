//! The game ids of Solo, from Simon Tatham's Portable Puzzle Collection.
//!
//! `3x3x:2a4_5…` gives the height and width of a box, an `x` if the diagonals count, and then
//! the cells: a number is a given, the k-th letter is k blanks, and `_` separates two numbers.

use grid_core::text::{GridText, Place};
use sudoku_family::exports::BoxShape;

use crate::cells::{Cells, Notation, Stated};
use crate::entry::{Entry, Found};
use crate::options::{Options, Shape};
use crate::source::Piece;

/// Whether the line has the form of a game id.
pub(crate) fn is_id(line: &str) -> bool {
    let is_plain = |text: &str| {
        text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b','))
    };
    line.trim().split_once(':').is_some_and(|(shape, cells)| {
        let after_number = shape.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let has_shape = (1..=2).contains(&(shape.len() - after_number.len()))
            && after_number.starts_with(['x', 'j']);
        has_shape && !cells.is_empty() && is_plain(shape) && is_plain(cells)
    })
}

pub(crate) fn read(line: Piece, options: &Options) -> Found {
    let id = line.slice(line.text.len() - line.text.trim_start().len()..line.text.trim_end().len());
    let (shape, cells) = id.text.split_once(':').unwrap_or_default();
    if options.kind.shape != Shape::SymbolSquare {
        return Err(id.error("this is a game id of Solo, and holds a Sudoku"));
    } else if shape.contains(['j', 'k']) {
        return Err(id.error("Solo's jigsaw and killer puzzles have other rules than Sudoku"));
    }
    let (height, rest) = leading_number(shape);
    let (width, flags) = leading_number(rest.strip_prefix('x').unwrap_or(rest));
    let boxes = BoxShape::new(height, width).map_err(|error| id.error(error.to_string()))?;
    let mut entry = Entry::at(id.place);
    if flags.starts_with('x') {
        entry.header.kind = Some(Stated { value: "xsudoku".to_owned(), place: id.place });
    }

    let (mut values, mut rest, needed) = (GridText::new(), cells, boxes.side().pow(2));
    let place =
        |rest: &str| Place::new(id.place.line(), id.place.column() + id.text.len() - rest.len());
    let mut found = 0;
    while let Some(&first) = rest.as_bytes().first() {
        let digits = rest.len() - leading_number(rest).1.len();
        let (mark, times) = match first {
            b'a'..=b'z' => (".", usize::from(first - b'a') + 1),
            b'_' => ("", 0),
            _ => (&rest[..digits.max(1)], 1),
        };
        (found..needed).take(times).for_each(|_| values.push(mark, place(rest)));
        found += times;
        rest = &rest[digits.max(1)..];
    }
    if found != needed {
        return Err(id.error(format!("{found} cells, {needed} needed")));
    }
    let boxes = Some(Stated { value: (height, width), place: id.place });
    entry.grid = Some(Cells { text: values, notation: Notation::Values, boxes });
    Ok(entry)
}

/// The number that the text starts with, or 0, and what follows it.
fn leading_number(text: &str) -> (usize, &str) {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    (text[..text.len() - rest.len()].parse().unwrap_or(0), rest)
}
