//! Pencil-mark grids with more in a cell than its digits: a forum's tags, as in `*67` or `a12-3`,
//! or the `u` that SudoCue (`.sdx`) puts before an entry.
//!
//! Such a grid is rewritten in place as its givens, so the rest of the document is read as usual.
//! A pencil-mark grid with digits alone needs no reader: see [`Lists::in_grid`].

use std::sync::Arc;

use grid_core::Position;
use grid_core::text::{GridText, Place};

use crate::cells::Stated;
use crate::entry::Entries;
use crate::grids::Grids;
use crate::head::Head;
use crate::options::{Options, Shape};
use crate::work::{Lists, Work};

/// The sides of the boards whose symbols are digits, so that a letter can only be a tag.
const SIDES: [usize; 4] = [4, 6, 8, 9];

/// The most characters in a cell beside its digits.
const MAX_TAG: usize = 4;

/// The first grid ends within so many lines.
const MAX_LINES_ABOVE: usize = 200;

/// A longer line is no row, which spares a large file a close look.
const MAX_ROW_BYTES: usize = 400;

/// One cell as it is written.
#[derive(Clone)]
struct Cell {
    /// Its first character, counted from 0 in its line, and how many it has.
    span: (usize, usize),
    digits: Vec<i64>,
    is_entry: bool,
    is_tagged: bool,
}

/// A line of cells, after its number.
type Row = (usize, Vec<Cell>);

pub(crate) fn recognises(head: &Head) -> bool {
    // A row may start with the tag `#`, so the head's own lines, which have no comments, do not do.
    let lines = head.bytes.split(|&byte| byte == b'\n').take(MAX_LINES_ABOVE);
    let lines = lines.map(|line| std::str::from_utf8(line).unwrap_or_default());
    head.options.kind.shape == Shape::SymbolSquare && !tagged_grids(lines).is_empty()
}

pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let split = |rows: &Vec<Row>| (rows[0].0, take_work(rows, &mut lines));
    let mut works: Vec<_> = tagged_grids(text.lines()).iter().map(split).collect();
    Box::new(Grids::new(Arc::new(lines.join("\n")), options).map(move |found| {
        let mut entry = found?;
        if let Ok(index) = works.binary_search_by_key(&entry.place.line(), |work| work.0) {
            entry.work = std::mem::take(&mut works[index].1);
        }
        Ok(entry)
    }))
}

/// The squares of cells that have an entry, or a tag and several sets of marks.
fn tagged_grids<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Vec<Row>> {
    let is_rule = |line: &str| !line.contains(char::is_alphanumeric) && !line.contains(". .");
    let lines = (1..).zip(lines).filter(|(_, line)| !is_rule(line));
    let rows: Vec<Row> =
        lines.map(|(number, line)| (number, cells_of(line).unwrap_or_default())).collect();
    let is_tagged = |grid: &&[Row]| {
        let cells = || grid.iter().flat_map(|row| &row.1);
        let has_sets = cells().filter(|cell| cell.digits.len() > 1).nth(1).is_some();
        cells().any(|cell| cell.is_entry || (cell.is_tagged && has_sets))
    };
    // With a row too many or too few, there is no telling which rows belong together.
    let runs = rows.chunk_by(|above, below| above.1.len() == below.1.len());
    let runs = runs.filter(|run| run.len().is_multiple_of(run[0].1.len()));
    runs.flat_map(|run| run.chunks(run[0].1.len())).filter(is_tagged).map(<[Row]>::to_vec).collect()
}

/// The cells of a line, if it is a row of a pencil-mark grid.
fn cells_of(line: &str) -> Option<Vec<Cell>> {
    if line.len() > MAX_ROW_BYTES || line.trim_start().starts_with("# ") {
        return None;
    }
    let (mut cells, mut start, mut tag_start) = (Vec::new(), 0, None);
    for word in line.split(|gap: char| gap.is_whitespace() || "|!:│┃║".contains(gap)) {
        let length = word.chars().count();
        let is_blank = matches!(word, "." | "0" | "-1");
        let digits = word.chars().filter_map(|mark| mark.to_digit(10)).filter(|_| !is_blank);
        let digits: Vec<i64> = digits.map(i64::from).collect();
        let is_set =
            (0..digits.len()).all(|at| digits[at] > 0 && !digits[..at].contains(&digits[at]));
        if length > digits.len() + MAX_TAG || !is_set || cells.len() > SIDES[SIDES.len() - 1] {
            return None;
        } else if is_blank || !digits.is_empty() {
            let first = tag_start.take().unwrap_or(start);
            let is_entry = length == 2 && word.starts_with('u');
            let is_tagged = first < start || (!is_blank && length > digits.len());
            cells.push(Cell { span: (first, start + length - first), digits, is_entry, is_tagged });
        } else if length > 0 {
            // A tag that stands apart from its cell.
            tag_start = tag_start.or(Some(start));
        }
        start += length + 1;
    }
    let fits = cells.iter().flat_map(|cell| &cell.digits).all(|&digit| digit <= cells.len() as i64);
    (fits && SIDES.contains(&cells.len())).then_some(cells)
}

/// The entries and marks of a grid. Its `lines` are left with the givens and dots.
fn take_work(rows: &[Row], lines: &mut [String]) -> Work {
    let lone_marks = lone_marks(rows);
    let (mut entries, mut marks) = (GridText::new(), Vec::new());
    for (row, (number, cells)) in (1..).zip(rows) {
        let mut line: Vec<char> = lines[number - 1].chars().collect();
        for (column, cell) in (1..).zip(cells) {
            let (at, (start, length)) = (Position::new(row, column), cell.span);
            let digit = cell.digits.first().map_or('.', |&digit| char::from(b'0' + digit as u8));
            let is_marks = cell.digits.len() > 1 || lone_marks.contains(&at);
            let inside = &mut line[start..start + length];
            inside.iter_mut().filter(|mark| **mark != '|').for_each(|mark| *mark = ' ');
            inside[length - 1] = if is_marks || cell.is_entry { '.' } else { digit };
            let written = if cell.is_entry { digit } else { '.' };
            entries.push(&written.to_string(), Place::new(*number, start + 1));
            marks.extend(is_marks.then(|| (at, cell.digits.clone())));
        }
        entries.end_row();
        lines[number - 1] = line.into_iter().collect();
    }
    let marks = Lists::Values(Stated { value: marks, place: entries.place() });
    Work { entries: Some(entries.into()), marks: Some(marks), ..Work::default() }
}

/// The cells of a game whose one digit is a last mark. `.sdx` writes those as it does givens, and
/// after a wrong entry they are wrong too. A given's digit is gone from the marks of its peers,
/// so a digit that is still among them is no given, unless that is true of half the digits.
fn lone_marks(rows: &[Row]) -> Vec<Position> {
    let side = rows.len();
    let cells: Vec<&Cell> = rows.iter().flat_map(|row| &row.1).collect();
    let height = side.isqrt();
    let houses = |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        [row, column, row / height * side + column / (side / height)]
    };
    let is_still_marked = |&cell: &usize| {
        let sees = |other: usize| houses(cell).into_iter().zip(houses(other)).any(|(a, b)| a == b);
        let mut sets = cells.iter().enumerate().filter(|(_, other)| other.digits.len() > 1);
        sets.any(|(other, set)| sees(other) && set.digits.contains(&cells[cell].digits[0]))
    };
    let singles = (0..cells.len()).filter(|&it| cells[it].digits.len() == 1 && !cells[it].is_entry);
    let lone: Vec<usize> = singles.clone().filter(is_still_marked).collect();
    let is_game = cells.iter().any(|cell| cell.is_entry) && 2 * lone.len() < singles.count();
    lone.into_iter().filter(|_| is_game).map(|cell| Position::from_index(cell, side)).collect()
}
