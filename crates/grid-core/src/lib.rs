//! What every Puzzles solver stands on: a [`Grid`] of cells, drop-in [`Rules`] with a generic
//! [`Backtracker`], plain grid [`text`], the [`Puzzle`] trait with the verbs of every kind,
//! the [`Limits`] and answers that those verbs share, and a [`Game`] to play any kind on.
//!
//! Rows and columns count from 1, as in the `r1c3` of every message.
//!
//! ```
//! use grid_core::Grid;
//!
//! let mut grid = Grid::new(2, 3);
//! grid.set_value(1, 3, 7)?;
//! assert_eq!(grid.get_value(1, 3), Some(7));
//! assert_eq!(grid.to_string(), ". . 7\n. . .");
//! # Ok::<(), grid_core::GridError>(())
//! ```

mod alphabet;
mod analysis;
mod backtrack;
mod budget;
mod cell;
mod check;
mod clock;
mod count;
mod decoration;
mod disguise;
mod drawing;
mod game;
mod grid;
mod limits;
mod look;
mod marks;
mod moves;
mod outcome;
mod position;
mod puzzle;
mod rating;
mod recipe;
mod restricted;
mod rules;
#[cfg(feature = "serde")]
mod saving;
mod solutions;
mod step;
pub mod text;
mod wording;

pub use alphabet::{Alphabet, AlphabetError};
pub use analysis::Analysis;
pub use backtrack::Backtracker;
pub use budget::Budget;
pub use cell::{Cell, NumberCell};
pub use check::{Check, Conflict, Rule, Verdict};
pub use clock::Stopwatch;
pub use count::Count;
pub use decoration::{Decoration, Motif};
pub use disguise::Disguise;
pub use drawing::Drawing;
pub use game::{Game, HintError, Mistake};
pub use grid::{Grid, GridError};
pub use limits::{Engine, Limits, Progress};
pub use look::{Adjacency, LineSums, Look};
pub use marks::Marks;
pub use moves::MoveError;
pub use outcome::{Outcome, Stop};
pub use position::Position;
pub use puzzle::{Puzzle, StepOf, ValueOf};
pub use rating::{Grade, Rating};
pub use recipe::{GenerateError, Generated, Recipe, Symmetry};
pub use restricted::Restricted;
pub use rules::Rules;
pub use solutions::Solutions;
pub use step::{Link, Step};
pub use text::ParseError;
#[doc(hidden)]
pub use wording::{capitalised, count_of, listed};
