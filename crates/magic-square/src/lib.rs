//! Magic squares: construct any order, complete a partly filled one, count, check and explain.
//!
//! ```
//! use magic_square::MagicSquare;
//!
//! let puzzle: MagicSquare = "4 9 . / . . . / . . .".parse()?;
//! let solution = puzzle.solve().expect("it has a solution");
//! assert_eq!(solution.to_string(), "4 9 2\n3 5 7\n8 1 6");
//! assert_eq!(puzzle.count(), 1);
//! # Ok::<(), magic_square::ParseError>(())
//! ```
//!
//! [`Options`] describe the other squares that people bring, such as a worksheet in which any
//! whole number may be used:
//!
//! ```
//! use magic_square::{MagicSquare, Numbers, Options};
//!
//! let options = Options::new().with_numbers(Numbers::Any).with_sum(0);
//! let worksheet = MagicSquare::from_text(&"-1 4 . / . 0 . / . . .".parse()?, &options)?;
//! assert_eq!(format!("{:#}", worksheet.solve().unwrap()), "-1 4 -3 / -2 0 2 / 3 -4 1");
//! assert!(MagicSquare::empty(3)?.with_options(&options)?.count().is_endless());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arithmetic;
mod bits;
mod check;
mod construct;
mod count;
mod disguises;
mod effort;
mod generate;
mod hints;
mod lattice;
mod lines;
mod listing;
mod logic;
mod obstacle;
mod options;
mod precheck;
mod properties;
mod puzzle;
mod rules;
#[cfg(feature = "serde")]
mod saving;
mod search;
mod solve;
mod square;
mod stock;
mod text;
mod wording;

pub use check::LineSum;
pub use grid_core::text::{GridText, Mark, Place, Setting};
pub use grid_core::{
    Analysis, Backtracker, Cell, Check, Conflict, Count, Disguise, Drawing, Engine, Game,
    GenerateError, Generated, Grade, Grid, GridError, HintError, Limits, Link, Look, Marks,
    Mistake, MoveError, Outcome, ParseError, Position, Progress, Puzzle, Recipe, Restricted, Rule,
    Rules, Solutions, Stop, Symmetry, Verdict,
};
pub use logic::{Rating, Step, Technique};
pub use options::{Numbers, Options, UnknownVariant, Variant};
pub use properties::Properties;
pub use square::{BoardError, MagicSquare};
