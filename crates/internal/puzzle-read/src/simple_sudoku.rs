//! A game that Simple Sudoku saved (`.ss`): the puzzle, and then a line for each move.
//!
//! A move starts with `I` for an entry or `E` for a candidate that was struck. Two digits count
//! its cell from 0, and the last digit is its value.

use std::sync::Arc;

use grid_core::text::{GridText, Place};
use grid_core::{ParseError, Position};

use crate::entry::{Entries, Entry, Found};
use crate::grids::Grids;
use crate::head::Head;
use crate::options::{Options, Shape};

const SIDE: usize = 9;

struct Move {
    is_entry: bool,
    cell: usize,
    value: u8,
}

impl Move {
    fn of(line: &str) -> Option<Self> {
        let (&letter, digits) = line.trim().as_bytes().split_first()?;
        let is_move = matches!((letter, digits.len()), (b'I', 3) | (b'E', 3..=7));
        (is_move && digits.iter().all(u8::is_ascii_digit)).then(|| Self {
            is_entry: letter == b'I',
            cell: usize::from(10 * (digits[0] - b'0') + (digits[1] - b'0')),
            value: digits[digits.len() - 1] - b'0',
        })
    }
}

pub(crate) fn recognises(head: &Head) -> bool {
    let mut moves = head.lines().enumerate().skip_while(|(_, line)| Move::of(line).is_none());
    head.options.kind.shape == Shape::SymbolSquare
        && moves.next().is_some_and(|(above, _)| above >= SIDE)
        && moves.all(|(_, line)| Move::of(line).is_some())
}

pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    let above = text.split_inclusive('\n').take_while(|line| Move::of(line).is_none());
    let mut found: Vec<Found> = Grids::new(Arc::new(above.collect()), options).collect();
    let last = found.pop().map(|found| with_moves(found?, &text));
    Box::new(found.into_iter().chain(last))
}

fn with_moves(mut entry: Entry, text: &str) -> Found {
    let mut entries = [(0, entry.place); SIDE * SIDE];
    let lines = (1..).zip(text.lines()).skip_while(|(_, line)| Move::of(line).is_none());
    for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
        let place = Place::new(number, 1);
        match Move::of(line).filter(|step| step.cell < entries.len()) {
            Some(Move { is_entry: true, cell, value }) => entries[cell] = (value, place),
            Some(Move { cell, value, .. }) => {
                entry.work.struck.push((Position::from_index(cell, SIDE), value.into()));
            }
            None => return Err(ParseError::new(place, "this is not a move on a 9×9 board")),
        }
    }
    let mut cells = GridText::new();
    entries.iter().for_each(|&(value, place)| cells.push(&value.to_string(), place));
    entry.work.entries = Some(cells.into());
    Ok(entry)
}
