//! The one board behind the `sudoku`, `xsudoku` and `hexudoku` crates.
//!
//! This crate is internal: it has no stable API. [`Board`] reads, draws, checks and solves;
//! [`public_board!`] wraps it as each crate's own type, and [`exports`] is what those crates
//! pass on to their users.

mod board;
mod disguises;
mod faults;
mod listing;
mod marks;
mod public;
mod puzzle;
mod reasoning;
#[cfg(feature = "serde")]
mod saving;
mod solving;
mod text;

pub use board::{Board, Kind};
#[cfg(feature = "serde")]
#[doc(hidden)]
pub use serde;
#[doc(hidden)]
pub use sudoku_engine::Batch as EngineBatch;
pub use sudoku_logic::Request;
pub use sudoku_symmetry::Minlex;
pub use text::row_length;

/// Everything that the public crates re-export.
pub mod exports {
    pub use grid_core::text::{GridText, Mark, Place, Setting};
    pub use grid_core::{
        Alphabet, AlphabetError, Analysis, Backtracker, Cell, Check, Conflict, Count, Disguise,
        Drawing, Engine, Game, GenerateError, Generated, Grade, Grid, GridError, HintError, Limits,
        Link, Look, Marks, Mistake, MoveError, Outcome, ParseError, Position, Progress, Puzzle,
        Recipe, Restricted, Rule, Rules, Solutions, Stop, Symmetry, Verdict,
    };
    pub use sudoku_core::{BoardError, BoxShape, Options, ShapeError, Technique};
    pub use sudoku_logic::{Rating, Step};
}
