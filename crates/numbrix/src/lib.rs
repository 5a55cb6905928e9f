//! Solve, count, check, explain and generate Numbrix and Hidato.
//!
//! A board is filled with the numbers from 1 up, so that each touches the next: along a side in
//! Numbrix, and at a corner too in Hidato (see [`Moves`]). `x` marks a blocked cell.
//!
//! ```
//! use numbrix::{Moves, Numbrix};
//!
//! let puzzle: Numbrix = "1 . . / . . 4 / . . 9".parse()?;
//! assert_eq!(puzzle.solve().unwrap().to_string(), "1 2 3\n6 5 4\n7 8 9");
//! assert_eq!(puzzle.count(), 1);
//!
//! let hidato = Numbrix::empty(3, 3)?.with_moves(Moves::King);
//! assert_eq!(hidato.count(), 784);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitboard;
mod board;
mod check;
mod cycles;
mod disguises;
mod frontier;
mod generate;
mod hints;
mod listing;
mod logic;
mod map;
mod moves;
mod obstacle;
mod portfolio;
mod puzzle;
mod reach;
mod routing;
mod rules;
mod sat;
#[cfg(feature = "serde")]
mod saving;
mod solving;
#[cfg(test)]
mod tests;
mod text;

pub use board::{BoardError, Numbrix};
pub use grid_core::text::{GridText, Mark, Place, Setting};
pub use grid_core::{
    Analysis, Backtracker, Cell, Check, Conflict, Count, Disguise, Drawing, Engine, Game,
    GenerateError, Generated, Grade, Grid, GridError, HintError, Limits, Link, Look, Marks,
    Mistake, MoveError, Outcome, ParseError, Position, Progress, Puzzle, Recipe, Restricted, Rule,
    Rules, Solutions, Stop, Symmetry, Verdict,
};
pub use logic::{Rating, Step, Technique};
pub use moves::Moves;
pub use text::Options;
