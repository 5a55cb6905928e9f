//! The phrases that explanations are made of.
//!
//! Every cell and house that a reason names is remembered, so what is marked on the board always matches
//! the text.

use std::cell::RefCell;
use std::collections::BTreeSet;

use grid_core::listed;

use crate::Symbols;
use crate::bits::{Mask, bit, members};
use crate::marks::{Candidate, Choice, PencilMarks};

/// "a, b and c".
pub(crate) fn all_of(items: impl IntoIterator<Item = String>) -> String {
    listed(items, "and")
}

/// "a, b or c".
pub(crate) fn one_of(items: impl IntoIterator<Item = String>) -> String {
    listed(items, "or")
}

/// What a link says of its second end: true if the first is false, or false if the first is true.
#[derive(Clone, Copy)]
pub(crate) enum Strength {
    Strong,
    Weak,
}

/// A line of text before the conclusion.
pub(crate) enum Line {
    Remark(String),
    Link { strength: Strength, from: Vec<Candidate>, to: Vec<Candidate>, text: String },
}

/// What a reason has named or marked.
#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) cells: BTreeSet<usize>,
    pub(crate) candidates: BTreeSet<Candidate>,
    pub(crate) houses: BTreeSet<usize>,
    pub(crate) lines: Vec<Line>,
}

/// Names things on one board, in its own alphabet.
pub(crate) struct Words<'a> {
    pub(crate) board: &'a PencilMarks<'a>,
    symbols: Symbols<'a>,
    notes: RefCell<Notes>,
}

impl<'a> Words<'a> {
    pub(crate) fn new(board: &'a PencilMarks<'a>, symbols: Symbols<'a>) -> Self {
        Self { board, symbols, notes: RefCell::default() }
    }

    /// Marks cells on the board without naming them.
    pub(crate) fn mark(&self, cells: impl IntoIterator<Item = usize>) {
        self.notes.borrow_mut().cells.extend(cells);
    }

    /// Marks candidates as part of the reason.
    pub(crate) fn rest_on(&self, candidates: impl IntoIterator<Item = Candidate>) {
        self.notes.borrow_mut().candidates.extend(candidates);
    }

    /// Marks houses as the place to look, without naming them.
    pub(crate) fn look_in(&self, houses: impl IntoIterator<Item = usize>) {
        self.notes.borrow_mut().houses.extend(houses);
    }

    /// Adds a line of whole sentences.
    pub(crate) fn say(&self, text: String) {
        self.notes.borrow_mut().lines.push(Line::Remark(text));
    }

    /// Adds a link as a line, and its ends to the reason.
    pub(crate) fn link(
        &self,
        strength: Strength,
        from: impl IntoIterator<Item = Candidate>,
        to: impl IntoIterator<Item = Candidate>,
        text: String,
    ) {
        let (from, to): (Vec<_>, Vec<_>) = (from.into_iter().collect(), to.into_iter().collect());
        self.rest_on(from.iter().chain(&to).copied());
        self.notes.borrow_mut().lines.push(Line::Link { strength, from, to, text });
    }

    /// All that was named or marked so far.
    pub(crate) fn take_notes(&self) -> Notes {
        self.notes.take()
    }

    /// "r1c3".
    pub(crate) fn cell(&self, cell: usize) -> String {
        self.mark([cell]);
        self.board.geometry.position(cell).to_string()
    }

    pub(crate) fn cells(&self, cells: impl IntoIterator<Item = usize>) -> Vec<String> {
        cells.into_iter().map(|cell| self.cell(cell)).collect()
    }

    /// The cells at some places in a house.
    pub(crate) fn cells_at(&self, house: usize, places: Mask) -> Vec<String> {
        self.cells(self.board.geometry.cells_at(house, places))
    }

    pub(crate) fn value(&self, value: usize) -> String {
        (self.symbols)(value as u32 + 1)
    }

    pub(crate) fn values(&self, values: Mask) -> Vec<String> {
        members(values).map(|value| self.value(value)).collect()
    }

    /// "row 3", "the main diagonal".
    pub(crate) fn house(&self, house: usize) -> String {
        self.look_in([house]);
        self.board.geometry.rule(house).to_string()
    }

    /// "its last candidate", "the last places in row 3": why `count` options of a choice are left.
    pub(crate) fn last_of(&self, choice: Choice, count: usize) -> String {
        match choice {
            Choice::Cell(_) => "its last candidate".to_owned(),
            Choice::Place { house, .. } if count == 1 => {
                format!("the last place in {}", self.house(house))
            }
            Choice::Place { house, .. } => format!("the last places in {}", self.house(house)),
        }
    }

    /// "r1c3 is 5".
    pub(crate) fn is(&self, Candidate { cell, value }: Candidate) -> String {
        format!("{} is {}", self.cell(cell), self.value(value))
    }

    /// "r1c3 is not 5".
    pub(crate) fn is_not(&self, Candidate { cell, value }: Candidate) -> String {
        format!("{} is not {}", self.cell(cell), self.value(value))
    }

    /// "r1c3 is 2 or 5", for all that the cell can take.
    pub(crate) fn is_one_of(&self, cell: usize) -> String {
        self.rest_on(self.board.options(Choice::Cell(cell)));
        format!("{} is {}", self.cell(cell), one_of(self.values(self.board.values(cell))))
    }

    /// "r1c3 and r1c4 cannot be 5, and r2c1 cannot be 5 or 6", for candidates in reading order.
    pub(crate) fn cannot_be(&self, removals: &[Candidate]) -> String {
        let mut groups: Vec<(Mask, Vec<usize>)> = Vec::new();
        for in_cell in removals.chunk_by(|one, other| one.cell == other.cell) {
            let values = in_cell.iter().fold(0, |mask, gone| mask | bit(gone.value));
            match groups.iter_mut().find(|(shared, _)| *shared == values) {
                Some((_, cells)) => cells.push(in_cell[0].cell),
                None => groups.push((values, vec![in_cell[0].cell])),
            }
        }
        let clause = |(values, cells)| {
            format!("{} cannot be {}", all_of(self.cells(cells)), one_of(self.values(values)))
        };
        let clauses: Vec<String> = groups.into_iter().map(clause).collect();
        clauses.join(if clauses.len() == 2 { ", and " } else { "; " })
    }
}
