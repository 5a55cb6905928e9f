//! The game ids of Solo, from Simon Tatham's Portable Puzzle Collection.
//!
//! `3x3x:2a4_5…` gives the height and width of a box, an `x` if the diagonals count, and then
//! the cells: a number is a given, the k-th letter is k blanks, and `_` separates two numbers.
//! After a comma, a jigsaw (`9j`) has the walls of its regions. A Killer (`3x3k`) then has the walls
//! of its cages, and their sums in the form of the cells.

use grid_core::ParseError;
use sudoku_family::exports::BoxShape;

use crate::draft::{Diagonal, Draft};
use crate::entry::Found;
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
    let id = line.part(line.text.trim());
    let (shape, description) = id.text.split_once(':').unwrap_or_default();
    if options.kind.shape != Shape::SymbolSquare {
        return Err(id.error("this is a game id of Solo, and holds a Sudoku"));
    }
    let (height, rest) = leading_number(shape);
    let (width, flags) = rest.strip_prefix('x').map_or((1, rest), leading_number);
    let mut draft = Draft::new(height.saturating_mul(width), id.place)?;
    if !flags.contains('j') {
        BoxShape::new(height, width).map_err(|error| id.error(error.to_string()))?;
        draft.boxes = Some((height, width));
    }
    if flags.contains('x') {
        draft.add_diagonal(Diagonal::Falling);
        draft.add_diagonal(Diagonal::Rising);
    }
    let (side, mut parts) = (draft.side, description.split(',').map(|part| id.part(part)));
    let mut next =
        |name| parts.next().ok_or_else(|| id.error(format!("this id ends before {name}")));
    draft.givens = numbers(next("its cells")?, side, id)?;
    if flags.contains('j') {
        draft.regions = Some(areas(next("the walls of its regions")?, side)?);
    }
    if flags.contains('k') {
        let cages = areas(next("the walls of its cages")?, side)?;
        let part = next("its sums")?;
        let sums = numbers(part, side, part)?;
        draft.place = part.place;
        for (_, cells) in draft.groups(&cages) {
            let sums = cells.iter().map(|at| sums[(at.row() - 1) * side + at.column() - 1]);
            match sums.filter(|&sum| sum != 0).collect::<Vec<_>>()[..] {
                [sum] => draft.add_cage(Some(sum), &cells),
                _ => return Err(part.error(format!("the cage at {} needs one sum", cells[0]))),
            }
        }
    }
    match parts.next() {
        Some(extra) => Err(extra.error("this id goes on after its last part")),
        None => draft.finish(options),
    }
}

/// A number for each cell, with 0 for a blank. The wrong count is blamed on `whole`.
fn numbers(part: Piece, side: usize, whole: Piece) -> Result<Vec<i64>, ParseError> {
    let (mut values, mut rest, mut found, needed) = (Vec::new(), part.text, 0, side * side);
    while let Some(&first) = rest.as_bytes().first() {
        let (number, after) = leading_number(rest);
        let (value, times, after) = match first {
            b'a'..=b'z' => (0, usize::from(first - b'a') + 1, &rest[1..]),
            b'_' => (0, 0, &rest[1..]),
            _ => (i64::try_from(number).unwrap_or(i64::MAX), 1, after),
        };
        found += times;
        values.resize(found.min(needed), value);
        rest = after;
    }
    if found == needed {
        Ok(values)
    } else {
        Err(whole.error(format!("{found} cells, {needed} needed")))
    }
}

/// For each cell, an id of the area that walls enclose it in.
///
/// The edges between cells are taken row by row and then column by column, with one more wall at
/// the end. `_` is a wall and the k-th letter is k open edges and a wall, but `z` is 25 and none.
fn areas(part: Piece, side: usize) -> Result<Vec<i64>, ParseError> {
    let across =
        (0..side * side).filter(|cell| cell % side + 1 < side).map(|cell| (cell, cell + 1));
    let down = (0..side).flat_map(|column| (1..side).map(move |row| row * side + column));
    let edges: Vec<_> = across.chain(down.map(|cell| (cell - side, cell))).collect();
    let (mut ids, mut edge): (Vec<i64>, _) = ((0..(side * side) as i64).collect(), 0);
    for letter in part.text.bytes() {
        let (open, walls) = match letter {
            b'_' => (0, 1),
            b'z' => (25, 0),
            b'a'..=b'y' => (usize::from(letter - b'a') + 1, 1),
            _ => return Err(part.error("walls are written in letters and `_`")),
        };
        for &(first, second) in edges.iter().skip(edge).take(open) {
            let (kept, merged) = (ids[first], ids[second]);
            ids.iter_mut().filter(|id| **id == merged).for_each(|id| *id = kept);
        }
        edge += open + walls;
    }
    let needed = edges.len() + 1;
    if edge == needed {
        Ok(ids)
    } else {
        Err(part.error(format!("these walls span {edge} edges, {needed} needed")))
    }
}

/// The number that the text starts with, or 0, and what follows it.
fn leading_number(text: &str) -> (usize, &str) {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (digits.parse().unwrap_or(if digits.is_empty() { 0 } else { usize::MAX }), rest)
}
