//! Finding the cells among the marks.
//!
//! A row is *spaced*, with a mark for each cell (`5 3 . 12`), or *packed*, with a character for
//! each (`53. .7. ...`). The rows of a board vote, so one slip does not change how all are read.

use grid_core::text::{GridText, Mark, Setting};
use grid_core::{ParseError, count_of};
use sudoku_core::{BoxShape, ShapeError};

use super::surplus;

/// A packed row has one group of characters for each box, and so at most this many.
const MAX_GROUPS: usize = 6;

/// The sides that a miscounted line is taken to be meant for.
const COMMON_SIDES: [usize; 10] = [4, 6, 8, 9, 12, 16, 25, 36, 49, 64];

/// One mark for each cell of a square.
pub(super) struct Cells<'a> {
    pub(super) side: usize,
    pub(super) marks: Vec<Mark<'a>>,
    pub(super) packed: bool,
    /// Into how many groups spaces divide every packed row.
    pub(super) groups: Option<usize>,
}

/// How many cells most rows of the text have.
pub fn row_length(text: &GridText) -> usize {
    let packed = is_packed(text);
    commonest(text.rows().map(|row| length(row, packed)))
}

impl<'a> Cells<'a> {
    /// The cells of `text`. `expected` is the side to count against when they make no square.
    pub(super) fn find(text: &'a GridText, expected: Option<usize>) -> Result<Self, ParseError> {
        let mut rows = text.rows();
        match (rows.next(), rows.len()) {
            (None, _) => Err(ParseError::new(text.place(), "there is no grid here")),
            (Some(line), 0) => Self::from_line(text, is_packed_line(line), expected),
            _ => Self::from_rows(text, expected),
        }
    }

    fn from_line(
        text: &'a GridText,
        packed: bool,
        expected: Option<usize>,
    ) -> Result<Self, ParseError> {
        let found = length(text.marks(), packed);
        if found > BoxShape::MAX_SIDE.pow(2) + BoxShape::MAX_SIDE {
            return Err(too_large(text, (found - 1).isqrt() + 1));
        }
        let (side, marks) = (found.isqrt(), split(text.marks(), packed, found));
        if side * side == found && side >= 4 {
            return Ok(Self { side, marks, packed, groups: None });
        }
        let needed = expected.unwrap_or_else(|| intended_side(&marks)).saturating_pow(2);
        Err(miscount(&marks, needed, format!("{}, {needed} needed", count_of(found, "cell"))))
    }

    fn from_rows(text: &'a GridText, expected: Option<usize>) -> Result<Self, ParseError> {
        let (packed, side, count) = (is_packed(text), row_length(text), text.rows().len());
        let total: usize = text.rows().map(|row| length(row, packed)).sum();
        if is_folded(side, count, total) {
            return Self::from_line(text, packed, expected);
        }
        let longest = text.rows().map(|row| length(row, packed)).max().unwrap_or(0);
        if side > BoxShape::MAX_SIDE + 1 || count > 3 * BoxShape::MAX_SIDE {
            return Err(too_large(text, side.max(count)));
        } else if longest > BoxShape::MAX_SIDE.pow(2) {
            return Err(too_large(text, longest));
        }
        let mut rows: Vec<Vec<Mark>> = text.rows().map(|row| split(row, packed, side)).collect();
        let side = surplus::remove(&mut rows, side, expected)?;
        check_square(&rows, side).map_err(|error| {
            let could_be_numbers = text.rows().all(|row| row.len() == text.marks().len() / count);
            if could_be_numbers && text.marks().len() > count {
                error.settled_by(Setting::Kind)
            } else {
                error
            }
        })?;
        let groups = text.marks().len() / count;
        let is_even = packed
            && groups > 1
            && text.marks().all(|mark| length([mark].into_iter(), true) * groups == side);
        Ok(Self { side, marks: rows.concat(), packed, groups: is_even.then_some(groups) })
    }
}

/// The side that a line with the wrong number of cells is most likely meant for.
fn intended_side(marks: &[Mark]) -> usize {
    let digits =
        marks.iter().filter_map(|mark| mark.text().parse().ok().filter(|&digit| digit <= 9));
    let highest: usize = digits.max().unwrap_or(0);
    let miss = |side: usize| marks.len().abs_diff(side * side);
    let sides = COMMON_SIDES
        .into_iter()
        .filter(|&side| side >= highest && (miss(side) <= 2 || [9, 16, 25, 36].contains(&side)));
    sides.min_by_key(|&side| miss(side)).unwrap_or(9)
}

/// Whether the rows are one cell each, or several rows of the board each.
fn is_folded(length: usize, rows: usize, total: usize) -> bool {
    let side = total.isqrt();
    let is_whole = side * side == total && side >= 4 && length * rows == total;
    is_whole
        && (length == 1
            || (side >= 9 && length > side && length.is_multiple_of(side) && rows * rows == side))
}

fn check_square(rows: &[Vec<Mark>], side: usize) -> Result<(), ParseError> {
    if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != side) {
        let message =
            format!("row {} has {}, {side} needed", index + 1, count_of(row.len(), "cell"));
        return Err(miscount(row, side, message));
    }
    match rows.get(side).or(rows.last()) {
        Some(row) if rows.len() != side => {
            let (found, cells, needed) =
                (count_of(rows.len(), "row"), count_of(side, "cell"), count_of(side, "row"));
            Err(row[0].error(format!("the grid has {found} of {cells}, {needed} needed")))
        }
        _ => Ok(()),
    }
}

fn is_packed(text: &GridText) -> bool {
    2 * text.rows().filter(|row| is_packed_row(row.clone())).count() >= text.rows().len()
}

fn is_packed_row<'a>(mut row: impl ExactSizeIterator<Item = Mark<'a>> + Clone) -> bool {
    let lengths = row.clone().map(|mark| mark.text().len());
    let (shortest, longest) = (lengths.clone().min(), lengths.max());
    match row.len() {
        ..=3 => true,
        ..=MAX_GROUPS if shortest == longest && shortest >= Some(3) => true,
        _ => shortest >= Some(2) && row.any(is_mixed),
    }
}

/// Whether a mark has both blanks and symbols in it, as no single cell does.
fn is_mixed(mark: Mark) -> bool {
    mark.text() != "-1" && !mark.is_blank() && mark.characters().any(Mark::is_blank)
}

/// A line is spaced if its marks are mostly short, or are as many as the cells of a 9×9 board.
fn is_packed_line<'a>(line: impl ExactSizeIterator<Item = Mark<'a>> + Clone) -> bool {
    let marks = line.len();
    marks != 81
        && 2 * line.filter(|mark| mark.text().chars().nth(2).is_some() || is_mixed(*mark)).count()
            >= marks
}

fn length<'a>(row: impl ExactSizeIterator<Item = Mark<'a>>, packed: bool) -> usize {
    if packed { row.map(|mark| mark.text().chars().count().max(1)).sum() } else { row.len() }
}

fn split<'a>(row: impl Iterator<Item = Mark<'a>>, packed: bool, room: usize) -> Vec<Mark<'a>> {
    let mut cells = Vec::with_capacity(room);
    for mark in row {
        if packed && !mark.text().is_empty() {
            mark.characters().for_each(|cell| cells.push(cell))
        } else {
            cells.push(mark)
        }
    }
    cells
}

/// The length that occurs most often. In a tie it is one that a board can have.
fn commonest(lengths: impl Iterator<Item = usize>) -> usize {
    let mut lengths: Vec<usize> = lengths.collect();
    lengths.sort_unstable();
    let runs = lengths.chunk_by(|a, b| a == b);
    let best =
        runs.max_by_key(|run| (run.len(), run[0] == lengths.len(), COMMON_SIDES.contains(&run[0])));
    best.map_or(0, |run| run[0])
}

/// An error at the first cell too many, or at the last of too few.
fn miscount(cells: &[Mark], needed: usize, message: String) -> ParseError {
    cells[needed.min(cells.len() - 1)].error(message)
}

fn too_large(text: &GridText, side: usize) -> ParseError {
    ParseError::new(text.place(), ShapeError::TooLarge(side).to_string()).settled_by(Setting::Kind)
}
