//! The one table of kinds. Adding a kind is one [`KindBoard`](crate::board::KindBoard) and one row here.

pub(crate) mod magic;
mod numbrix;
pub(crate) mod sudoku;
pub(crate) mod variant;

use grid_core::text::Place;
use grid_core::{Count, Engine, Limits, Outcome, ParseError};
use puzzle_read::{Cells, KindInfo};
use sudoku_family::Kind as Family;

use self::variant::Variant;
use sudoku_family::Minlex;

use crate::board::Board;
use crate::keys::Keys;

/// A kind of puzzle: a row of the table that headers and flags name.
#[derive(Debug)]
pub struct Kind {
    /// Its name in headers and flags, its keys, and what else the readers need to know.
    pub(crate) info: KindInfo,
    /// Its name in a sentence.
    title: &'static str,
    /// The side that `generate` makes unless it is told otherwise.
    pub(crate) usual_side: usize,
    /// Makes a puzzle of this kind.
    pub(crate) build: fn(&Keys, Content<'_>) -> Result<Board, ParseError>,
    /// Its solver for many 9×9 puzzles at once, if it has one.
    pub(crate) bulk: Option<fn() -> Box<dyn BulkSolver>>,
}

/// What a new board holds.
#[derive(Clone, Copy)]
pub(crate) enum Content<'a> {
    Written(&'a Cells),
    /// Nothing, in the rows and columns that were stated at this place.
    Empty((usize, usize), Place),
    /// Nothing, and no size is stated either. The keys of the puzzle at this place may give one.
    Unstated(Place),
}

/// A solver for many 9×9 puzzles at once. A puzzle is 81 values, 0 for a blank.
pub(crate) trait BulkSolver {
    fn solve(&mut self, puzzles: &[[u8; 81]], limits: &Limits) -> &[Outcome<[u8; 81]>];
    fn count(&mut self, puzzles: &[[u8; 81]], limits: &Limits) -> &[Count];
    /// What finds the canonical forms of such puzzles, if those are minlex forms.
    fn minlex(&self, engine: Engine) -> Option<Minlex>;
}

const KINDS: &[Kind] = &[
    Kind {
        info: variant::info("sudoku"),
        title: "Sudoku",
        usual_side: 9,
        build: |keys, content| variant::build(Variant::Classic(Family::Sudoku), keys, content),
        bulk: Some(|| Box::new(::sudoku::Batch::new())),
    },
    Kind {
        info: variant::info("xsudoku"),
        title: "X-Sudoku",
        usual_side: 9,
        build: |keys, content| variant::build(Variant::Classic(Family::XSudoku), keys, content),
        bulk: Some(|| Box::new(xsudoku::Batch::new())),
    },
    Kind {
        info: variant::info("hexudoku"),
        title: "Hexudoku",
        usual_side: 16,
        build: |keys, content| variant::build(Variant::Classic(Family::Hexudoku), keys, content),
        bulk: None,
    },
    Kind {
        info: numbrix::info("numbrix"),
        title: "Numbrix",
        usual_side: 9,
        build: |_, content| numbrix::build(::numbrix::Moves::Orthogonal, content),
        bulk: None,
    },
    Kind {
        info: numbrix::info("hidato"),
        title: "Hidato",
        usual_side: 8,
        build: |_, content| numbrix::build(::numbrix::Moves::King, content),
        bulk: None,
    },
    Kind {
        info: magic::INFO,
        title: "magic square",
        usual_side: 4,
        build: magic::build,
        bulk: None,
    },
    Kind {
        info: variant::info("killer"),
        title: "Killer",
        usual_side: 9,
        build: |keys, content| variant::build(Variant::Killer, keys, content),
        bulk: None,
    },
    Kind {
        info: variant::info("jigsaw"),
        title: "Jigsaw",
        usual_side: 9,
        build: |keys, content| variant::build(Variant::Jigsaw, keys, content),
        bulk: None,
    },
    Kind {
        info: variant::info("windoku"),
        title: "Windoku",
        usual_side: 9,
        build: |keys, content| variant::build(Variant::Windoku, keys, content),
        bulk: None,
    },
    Kind {
        info: variant::info("samurai"),
        title: "Samurai",
        usual_side: 21,
        build: |keys, content| variant::build(Variant::Samurai, keys, content),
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
        let kind = KINDS.iter().find(|kind| kind.info.is_named(name));
        kind.ok_or_else(|| UnknownKind(name.chars().take(40).collect()))
    }

    /// Its name in headers and flags: `xsudoku`.
    pub fn name(&self) -> &'static str {
        self.info.name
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

/// The error for a puzzle whose size nothing gives.
fn no_board(place: Place) -> ParseError {
    ParseError::new(place, "a puzzle needs a `grid`, or the `size` of an empty board")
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
