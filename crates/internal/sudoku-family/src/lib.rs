//! The one board behind the `sudoku`, `xsudoku` and `hexudoku` crates.
//!
//! This crate is internal: it has no stable API. [`Board`] reads, draws, checks and solves;
//! [`public_board!`] wraps it as each crate's own type, and [`exports`] is what those crates
//! pass on to their users.

mod board;
mod faults;
mod public;
mod puzzle;
mod reasoning;
mod solving;
mod text;

pub use board::{Board, Kind};
#[doc(hidden)]
pub use sudoku_engine::Batch as EngineBatch;
pub use text::{cells_in_row, row_length};

/// Everything that the public crates re-export.
pub mod exports {
    pub use grid_core::text::{GridText, Mark, Place, Setting};
    pub use grid_core::{
        Alphabet, AlphabetError, Analysis, Backtracker, Cell, Check, Conflict, Count, Drawing,
        Engine, GenerateError, Generated, Grade, Grid, GridError, Limits, Look, Outcome,
        ParseError, Position, Progress, Puzzle, Recipe, Rule, Rules, Stop, Symmetry, Verdict,
    };
    pub use sudoku_core::{BoardError, BoxShape, Options, ShapeError, Technique};
    pub use sudoku_logic::{Rating, Step};
}
