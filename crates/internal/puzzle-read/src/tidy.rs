//! The last step of every reader: the marks of an entry are put as its kind expects them.
//!
//! It is the same for all formats. Stray separators go, stated marks and holes get their usual
//! spelling, and damage that has a known cause is refused with that cause.

use grid_core::ParseError;
use grid_core::text::{GridText, Mark};

use crate::cells::{Cells, Stated};
use crate::entry::{Entry, Found};
use crate::holes::{self, Reading};
use crate::marks::{StatedMarks, spelling};
use crate::options::{Layout, Options, Shape};
use crate::words::quote;
use crate::{clues, spreadsheet};

pub(crate) fn tidy(mut entry: Entry, options: &Options) -> Found {
    let (kind, stated) = (entry.header.kind(options), &options.marks);
    if options.layout == Some(Layout::Clues) {
        clues::place_rows(&mut entry, kind, options)?;
    }
    if stated.has_blocked() && kind.shape != Shape::NumberGrid {
        let message = format!("--blocked means nothing for kind {}", kind.name);
        return Err(ParseError::new(entry.place, message));
    }
    let mut reading = None;
    for cells in entry.grid.iter_mut().chain(&mut entry.solution) {
        if let Some(text) = without_strays(&cells.text, kind.shape, stated) {
            replace(cells, text);
        }
        if kind.shape == Shape::NumberGrid {
            if is_ragged(&cells.text)
                && let Some(text) = holes::fill_gaps(&cells.text, stated)
            {
                cells.text = text;
            }
            let reading = reading.get_or_insert_with(|| Reading::of(&cells.text, stated));
            respell(cells, |mark| reading.plain(mark, stated));
        } else if kind.shape == Shape::NumberSquare {
            respell(
                cells,
                |mark| if stated.is_blank(mark) || spelling(mark) == "?" { "." } else { mark },
            );
        } else if !stated.is_empty() {
            blank_symbols(cells, stated);
        }
    }
    match (&entry.grid, kind.shape) {
        (Some(grid), Shape::SymbolSquare) => {
            spreadsheet::check_number(&grid.text)?;
            check_sukaku(&grid.text)?;
        }
        (Some(grid), shape) => check_signs(&grid.text, shape)?,
        (None, _) => {}
    }
    if let Some(note) = reading.and_then(|reading| reading.note) {
        entry.add_note(&note);
    }
    Ok(entry)
}

fn is_ragged(grid: &GridText) -> bool {
    let lengths = grid.rows().map(|row| row.len());
    lengths.clone().min() != lengths.max()
}

/// The marks that `keep` holds for, by their row and column from 0.
fn filtered(grid: &GridText, keep: impl Fn(usize, usize, Mark) -> bool) -> GridText {
    let mut kept = GridText::new();
    for (row, marks) in grid.rows().enumerate() {
        for (_, mark) in marks.enumerate().filter(|&(column, mark)| keep(row, column, mark)) {
            kept.push(mark.text(), mark.place());
        }
        kept.end_row();
    }
    kept
}

/// The grid without the empty fields that a separator too many leaves, if only that makes it a board.
fn without_strays(grid: &GridText, shape: Shape, stated: &StatedMarks) -> Option<GridText> {
    let is_empty = |mark: &Mark| mark.text().is_empty();
    if !grid.marks().any(|mark| is_empty(&mark)) || stated.is_blank("") || stated.is_blocked("") {
        return None;
    }
    let is_board = |grid: &GridText| {
        let (rows, cells) = (grid.rows().len(), grid.marks().len());
        !is_ragged(grid)
            && match shape {
                Shape::SymbolSquare if rows == 1 => cells.isqrt().pow(2) == cells,
                Shape::SymbolSquare | Shape::NumberSquare => rows * rows == cells,
                Shape::NumberGrid => holes::adds_up(grid, stated),
            }
    };
    // Where blanks have a mark, no empty field is a cell.
    let is_blank =
        |mark: Mark| mark.is_blank() || matches!(spelling(mark.text()), "0" | "-1" | "?");
    if grid.marks().filter(|mark| !is_empty(mark)).any(is_blank) {
        let kept = filtered(grid, |_, _, mark| !is_empty(&mark));
        let is_mended = shape == Shape::NumberGrid && is_ragged(grid) && !is_ragged(&kept);
        if is_mended || (is_board(&kept) && (shape == Shape::NumberGrid || !is_board(grid))) {
            return Some(kept);
        }
    }
    // Otherwise only a margin can go. A Sudoku's own reader knows its margins.
    if shape == Shape::SymbolSquare || is_ragged(grid) || is_board(grid) {
        return None;
    }
    let last = grid.rows().next()?.len() - 1;
    let is_margin =
        |column| grid.rows().all(|mut row| row.nth(column).is_some_and(|mark| is_empty(&mark)));
    let choices = [vec![last], vec![0], vec![0, last]].into_iter();
    let margins = choices.filter(|columns| columns.iter().copied().all(is_margin));
    margins.map(|columns| filtered(grid, |_, column, _| !columns.contains(&column))).find(is_board)
}

/// Gives a board other marks. The boxes that were drawn around the old ones stay.
fn replace(cells: &mut Cells, text: GridText) {
    let (old, side) = (&cells.text, cells.text.rows().len());
    if let (Some(bands), Some(stacks)) = (old.bands(), old.stacks())
        && bands * stacks == side
    {
        cells.boxes.get_or_insert(Stated { value: (stacks, bands), place: old.place() });
    }
    cells.text = text;
}

fn respell(cells: &mut Cells, plain: impl Fn(&str) -> &str) {
    if cells.text.marks().all(|mark| plain(mark.text()) == mark.text()) {
        return;
    }
    let mut text = GridText::new();
    for row in cells.text.rows() {
        row.for_each(|mark| text.push(plain(mark.text()), mark.place()));
        text.end_row();
    }
    cells.text = text;
}

/// Writes the stated blanks as dots, also inside rows that have no gaps.
fn blank_symbols(cells: &mut Cells, stated: &StatedMarks) {
    let mut text = GridText::new();
    for row in cells.text.rows() {
        let is_spaced = row.len() > 6 || row.clone().all(|mark| mark.text().len() <= 2);
        for mark in row {
            let dot = |cell: Mark<'_>| {
                if stated.is_blank(cell.text()) { ".".to_owned() } else { cell.text().to_owned() }
            };
            let plain = if is_spaced { dot(mark) } else { mark.characters().map(dot).collect() };
            text.push(&plain, mark.place());
        }
        text.end_row();
    }
    replace(cells, text);
}

/// Refuses a short mark that is no number, with the flags that would give it a meaning.
fn check_signs(grid: &GridText, shape: Shape) -> Result<(), ParseError> {
    let has_holes = shape == Shape::NumberGrid;
    let is_sign = |mark: &Mark| {
        let text = mark.text();
        let is_known =
            mark.is_blank() || text.contains(char::is_numeric) || (has_holes && text == "x");
        !is_known && spelling(text).chars().count() == 1
    };
    let Some(mark) = grid.marks().find(is_sign) else { return Ok(()) };
    let (what, flags) = match has_holes {
        true => ("a number from 1 up, a blank or a blocked `x`", "--blank or --blocked"),
        false => ("a whole number or a blank", "--blank"),
    };
    let mark_name = quote(mark.text());
    Err(mark.error(format!("{mark_name} is not {what}; if it is meant as one, give {flags}")))
}

/// Refuses nine candidates for each of 81 cells, which would pass for a 27×27 board.
fn check_sukaku(grid: &GridText) -> Result<(), ParseError> {
    let bytes = grid.marks().flat_map(|mark| mark.text().bytes());
    let is_candidate = |(byte, digit): (u8, u8)| byte == digit || b".0-_*".contains(&byte);
    if grid.marks().map(|mark| mark.text().len()).sum::<usize>() == 729
        && bytes.clone().zip((b'1'..=b'9').cycle()).all(is_candidate)
        && bytes.filter(|byte| matches!(byte, b'1'..=b'9')).count() >= 81
    {
        let message = "these are the 729 candidates of a Sukaku, which are read only in one run";
        return Err(ParseError::new(grid.place(), message));
    }
    Ok(())
}
