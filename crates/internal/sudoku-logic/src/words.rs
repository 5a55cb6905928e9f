//! The phrases that explanations are made of.
//!
//! Every cell that a reason names is remembered, so what is marked on the board always matches
//! the text.

use std::cell::RefCell;
use std::collections::BTreeSet;

use grid_core::{Position, listed};

use crate::Symbols;
use crate::bits::{Mask, bit, members};
use crate::marks::{Candidate, PencilMarks};

/// "a, b and c".
pub(crate) fn all_of(items: impl IntoIterator<Item = String>) -> String {
    listed(items, "and")
}

/// "a, b or c".
pub(crate) fn one_of(items: impl IntoIterator<Item = String>) -> String {
    listed(items, "or")
}

/// Names things on one board, in its own alphabet.
pub(crate) struct Words<'a> {
    pub(crate) board: &'a PencilMarks<'a>,
    symbols: Symbols<'a>,
    marked: RefCell<BTreeSet<usize>>,
}

impl<'a> Words<'a> {
    pub(crate) fn new(board: &'a PencilMarks<'a>, symbols: Symbols<'a>) -> Self {
        Self { board, symbols, marked: RefCell::default() }
    }

    /// Marks cells on the board without naming them.
    pub(crate) fn mark(&self, cells: impl IntoIterator<Item = usize>) {
        self.marked.borrow_mut().extend(cells);
    }

    /// The cells named or marked so far, in reading order.
    pub(crate) fn marked(&self) -> Vec<usize> {
        self.marked.borrow().iter().copied().collect()
    }

    /// "r1c3".
    pub(crate) fn cell(&self, cell: usize) -> String {
        self.mark([cell]);
        Position::from_index(cell, self.board.geometry.side()).to_string()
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
        self.board.geometry.name(house).rule().to_string()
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
