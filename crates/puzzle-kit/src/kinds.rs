//! The one table of kinds. Adding a kind is one [`KindBoard`](crate::board::KindBoard) and one row here.

mod magic;
mod numbrix;
mod sudoku;

use grid_core::text::{GridText, Place};
use grid_core::{Count, Limits, Outcome, ParseError};
use puzzle_read::{Header, Traits};

use crate::board::Board;

/// A kind of puzzle: a row of the table that headers and flags name.
#[derive(Debug)]
pub struct Kind {
    /// Its name in headers and flags, and what the readers need to know about it.
    pub(crate) traits: Traits,
    /// Its name in a sentence.
    title: &'static str,
    /// The side that `generate` makes unless it is told otherwise.
    pub(crate) usual_side: usize,
    /// The header keys that it takes, beside `kind` and `size`.
    pub(crate) keys: &'static [&'static str],
    /// Makes a puzzle of this kind.
    pub(crate) build: fn(&Header, Cells<'_>) -> Result<Board, ParseError>,
    /// Its solver for many 9×9 puzzles at once, if it has one.
    pub(crate) bulk: Option<fn() -> Box<dyn BulkSolver>>,
}

/// What a new board holds.
#[derive(Clone, Copy)]
pub(crate) enum Cells<'a> {
    Written(&'a GridText),
    /// Nothing, in the rows and columns that were stated at this place.
    Empty((usize, usize), Place),
}

/// A solver for many 9×9 puzzles at once. A puzzle is 81 values, 0 for a blank.
pub(crate) trait BulkSolver {
    fn solve(&mut self, puzzles: &[[u8; 81]], limits: &Limits) -> &[Outcome<[u8; 81]>];
    fn count(&mut self, puzzles: &[[u8; 81]], limits: &Limits) -> &[Count];
}

const KINDS: &[Kind] = &[
    Kind {
        traits: sudoku::traits("sudoku"),
        title: "Sudoku",
        usual_side: 9,
        keys: sudoku::KEYS,
        build: |header, cells| sudoku::build(sudoku_family::Kind::Sudoku, header, cells),
        bulk: Some(|| Box::new(::sudoku::Batch::new())),
    },
    Kind {
        traits: sudoku::traits("xsudoku"),
        title: "X-Sudoku",
        usual_side: 9,
        keys: sudoku::KEYS,
        build: |header, cells| sudoku::build(sudoku_family::Kind::XSudoku, header, cells),
        bulk: Some(|| Box::new(xsudoku::Batch::new())),
    },
    Kind {
        traits: sudoku::traits("hexudoku"),
        title: "Hexudoku",
        usual_side: 16,
        keys: sudoku::KEYS,
        build: |header, cells| sudoku::build(sudoku_family::Kind::Hexudoku, header, cells),
        bulk: None,
    },
    Kind {
        traits: numbrix::traits("numbrix"),
        title: "Numbrix",
        usual_side: 9,
        keys: &[],
        build: |_, cells| numbrix::build(::numbrix::Moves::Orthogonal, cells),
        bulk: None,
    },
    Kind {
        traits: numbrix::traits("hidato"),
        title: "Hidato",
        usual_side: 8,
        keys: &[],
        build: |_, cells| numbrix::build(::numbrix::Moves::King, cells),
        bulk: None,
    },
    Kind {
        traits: magic::TRAITS,
        title: "magic square",
        usual_side: 4,
        keys: magic::KEYS,
        build: magic::build,
        bulk: None,
    },
];

/// A name that is no kind's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a kind of puzzle; the kinds are {names}", names = names())]
pub struct UnknownKind(String);

fn names() -> String {
    KINDS.iter().map(Kind::name).collect::<Vec<_>>().join(", ")
}

impl Kind {
    /// Every kind. The first is that of a file with no header.
    pub fn all() -> &'static [Self] {
        KINDS
    }

    /// The kind with this name. Letter case, `-`, `_` and spaces do not matter.
    pub fn named(name: &str) -> Result<&'static Self, UnknownKind> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|letter| !"-_ ".contains(*letter)).flat_map(char::to_lowercase)
        }
        let kind = KINDS.iter().find(|kind| letters(kind.name()).eq(letters(name)));
        kind.ok_or_else(|| UnknownKind(name.chars().take(40).collect()))
    }

    /// Its name in headers and flags: `xsudoku`.
    pub fn name(&self) -> &'static str {
        self.traits.name
    }

    /// Its name in a sentence: `X-Sudoku`.
    pub fn title(&self) -> &'static str {
        self.title
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Kind {}

/// The side of a kind that is always square.
fn side_of((rows, columns): (usize, usize), place: Place) -> Result<usize, ParseError> {
    let oblong = || ParseError::new(place, format!("this kind is square, not {rows}×{columns}"));
    (rows == columns).then_some(rows).ok_or_else(oblong)
}

/// Turns an error of a solver crate into one at `place`.
pub(crate) fn at<E: ToString>(place: Place) -> impl Fn(E) -> ParseError {
    move |error| ParseError::new(place, error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_is_found_however_it_is_spelt() {
        assert_eq!(Kind::named("X-Sudoku").unwrap().name(), "xsudoku");
        assert_eq!(Kind::named("Magic Square").unwrap().name(), "magic-square");
        assert!(Kind::named("soduku").unwrap_err().to_string().contains("sudoku, xsudoku"));
    }
}
