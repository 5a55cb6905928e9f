//! A game that SadMan Sudoku saved (`.sdk`). Below the puzzle, `[State]` has the board with its
//! entries, and `[PencilMarks]` has a row of marks on each line, with commas between the cells.

use std::sync::Arc;

use grid_core::text::{GridText, Place};

use crate::entry::{Entries, Entry, Found};
use crate::grids::Grids;
use crate::head::Head;
use crate::options::Options;
use crate::work::Lists;

const STATE: &str = "[State]";
const PENCIL_MARKS: &str = "[PencilMarks]";

pub(crate) fn recognises(head: &Head) -> bool {
    head.lines().any(|line| [STATE, PENCIL_MARKS].contains(&line.trim()))
}

pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    // The reader of grids passes over these sections.
    let mut found: Vec<Found> = Grids::new(text.clone(), options).collect();
    let mut lines = (1..).zip(text.lines().map(str::trim));
    while let Some((number, name)) = lines.find(|(_, line)| [STATE, PENCIL_MARKS].contains(line)) {
        let rows = lines.clone().take_while(|(_, line)| !line.is_empty() && !line.starts_with('['));
        let line_of =
            |found: &Found| found.as_ref().map_or_else(|it| it.line(), |it| it.place.line());
        let above = found.partition_point(|found| line_of(found) < number);
        if let Some(Ok(entry)) = found[..above].last_mut() {
            add(entry, name, rows);
        }
    }
    Box::new(found.into_iter())
}

/// Adds a section to its puzzle, or else a note that it has another shape.
fn add<'a>(entry: &mut Entry, name: &str, rows: impl Iterator<Item = (usize, &'a str)>) {
    let mut cells = GridText::new();
    for (number, row) in rows {
        let marks =
            if name == STATE { row.split_inclusive(|_| true).collect() } else { fields(row) };
        let mut column = 1;
        for mark in marks {
            cells.push(mark.trim(), Place::new(number, column));
            column += mark.chars().count() + usize::from(name != STATE);
        }
        cells.end_row();
    }
    let side = entry.grid.as_ref().map_or(0, |grid| grid.side());
    if cells.rows().len() != side || cells.rows().any(|row| row.len() != side) {
        entry.note = Some(format!("{name} does not have the puzzle's shape, and is left out"));
    } else if name == STATE {
        entry.work.entries = Some(cells.into());
    } else {
        entry.work.marks = Some(Lists::Text(cells));
    }
}

fn fields(row: &str) -> Vec<&str> {
    if row.contains(',') { row.split(',').collect() } else { row.split_whitespace().collect() }
}
