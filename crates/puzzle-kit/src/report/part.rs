//! Some consecutive records, ready to be written.

use std::ops::Range;

use puzzle_draw::picture::Item;

use super::options::Format;
use crate::record::{Status, Totals};

/// Some consecutive records of one input, already in their format.
#[must_use]
pub struct Part {
    pub(crate) format: Format,
    pub(crate) bytes: Vec<u8>,
    /// In place of bytes, for a picture.
    pub(crate) items: Vec<Item>,
    pub(crate) notes: Vec<String>,
    pub(crate) totals: Totals,
    /// The hash of each record that may be a repeat, and its bytes or its item.
    pub(crate) forms: Vec<(u128, Range<usize>)>,
    /// Whether some record has a puzzle, even if it is an error.
    pub(crate) has_puzzle: bool,
    pub(crate) has_gap: bool,
    pub(crate) is_fatal: bool,
}

impl Part {
    pub(crate) fn new(format: Format, bytes: Vec<u8>) -> Self {
        let (items, notes, totals) = Default::default();
        Self {
            format,
            bytes,
            items,
            notes,
            totals,
            forms: Vec::new(),
            has_puzzle: false,
            has_gap: false,
            is_fatal: false,
        }
    }

    /// Where the next record starts: among the items of a picture, and otherwise the bytes.
    pub(crate) fn end(&self) -> usize {
        self.items.len() + self.bytes.len()
    }

    /// The format that its records are in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Takes the notes and diagnostics that go with it, for standard error.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// How many records it has of each status.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// Whether it says more than that puzzles could not be read.
    pub fn has_answer(&self) -> bool {
        self.has_puzzle || self.totals.counts().any(|(status, _)| status != Status::Error)
    }

    /// Whether a record is left out because its search was cancelled.
    pub fn has_gap(&self) -> bool {
        self.has_gap
    }

    /// Whether the rest of the job would fail as this part did, and should not be tried.
    pub fn is_fatal(&self) -> bool {
        self.is_fatal
    }

    /// Roughly the bytes of memory that it holds.
    pub fn weight(&self) -> usize {
        let cells: usize = self.items.iter().map(Item::cell_count).sum();
        let notes: usize = self.notes.iter().map(String::len).sum();
        size_of::<Self>()
            + size_of_val(&self.forms[..])
            + self.bytes.capacity()
            + notes
            + cells * 2 * size_of::<Option<i64>>()
    }
}
