//! Sudoku with further rules, in any mixture: Killer cages, jigsaw regions, overlapping grids,
//! thermometers, arrows, dots and more, at sides 4 to 16. A [`CustomRule`] adds one of your own.
//!
//! ```
//! use variant_sudoku::{Clue, Position, Puzzle, VariantSudoku};
//!
//! let row = |row, columns: &[usize]| columns.iter().map(|&c| Position::new(row, c)).collect();
//! let puzzle = VariantSudoku::builder(4)
//!     .with_clue(Clue::Thermo(row(1, &[1, 2, 3, 4])))
//!     .with_clue(Clue::Thermo(row(4, &[4, 3, 2, 1])))
//!     .with_clue(Clue::Cage { cells: vec![Position::new(2, 1), Position::new(3, 1)], sum: Some(5) })
//!     .build()?;
//! assert_eq!(puzzle.count(), 1);
//! let solution = puzzle.solve().expect("it has a solution");
//! assert_eq!(solution.grid().row(2), Some(&[3, 4, 1, 2][..]));
//! # Ok::<(), variant_sudoku::VariantError>(())
//! ```

mod board;
mod builder;
mod clue;
mod custom;
mod digits;
mod error;
mod faults;
mod generate;
mod implied;
mod lanes;
mod layout;
mod logic;
mod network;
mod puzzle;
mod rule_set;
mod rules;
#[cfg(feature = "serde")]
mod saving;
mod search;
mod solving;

pub use board::VariantSudoku;
pub use builder::Builder;
pub use clue::{Clue, GlobalRule, Line};
pub use custom::CustomRule;
pub use digits::Digits;
pub use error::{Part, VariantError};
pub use grid_core::{
    Alphabet, Analysis, Backtracker, Check, Conflict, Count, Decoration, Engine, Game,
    GenerateError, Generated, Grade, Grid, HintError, Limits, Link, Look, Marks, Mistake, Motif,
    MoveError, Outcome, Position, Puzzle, Recipe, Restricted, Rule, Rules, Solutions, Stop,
    Symmetry, Verdict,
};
pub use logic::{Rating, Step, Technique};
pub use sudoku_core::{BoxShape, Technique as ClassicTechnique};
