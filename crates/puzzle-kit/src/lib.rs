//! Any kind of puzzle: read it from a file's bytes, run a verb on it, and write the record.
//!
//! ```
//! use puzzle_kit::{AnyPuzzle, Format, Job, Status, Verb};
//!
//! let file = "[puzzle]\nkind = 'hidato'\ngrid = '1 . . / . . . / . 9 .'";
//! let puzzle: AnyPuzzle = file.parse()?; // or `read`, for bytes with any number of puzzles
//! let job = Job::new(Verb::Solve);
//! let record = job.run(puzzle);
//! assert_eq!(record.status(), Status::Solved);
//! let svg = job.write(&[record], &Format::Svg.into())?;
//! assert!(svg.text().contains("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `puzzles` command is a thin front on this crate, so a call gives the command's record and
//! a [`Generation`] gives its puzzles. The crate keeps no global state, opens no file and prints
//! nothing. [`Input::puzzles`] reads a stream of any length, and threads may share a [`Job`].
//!
//! The `pdf` feature, on by default, adds [`Format::Pdf`] and [`book`], and `png` adds `Format::Png`.
//! With neither, no font file is linked. `gzip` and `workbooks` add the readers of those files.
//! `serde` saves an [`AnyPuzzle`] with the game on it, a [`Step`] and a [`Rating`].

mod answer_key;
#[doc(hidden)]
pub mod batch;
mod board;
#[cfg(feature = "pdf")]
pub mod book;
mod generation;
mod input;
mod job;
mod keys;
mod kinds;
mod loaded;
mod nine_lines;
mod read_error;
mod read_options;
mod record;
mod report;
#[cfg(feature = "serde")]
mod saving;
mod verb;
mod verbs;

pub use batch::Report;
pub use board::{Rating, Step};
pub use generation::Generation;
pub use grid_core::text::Place;
pub use grid_core::{
    Alphabet, Conflict, Count, Engine, Grade, Grid, HintError, Limits, Link, Look, Marks, Mistake,
    MoveError, Outcome, Position, Progress, Recipe, Stop, Symmetry,
};
pub use input::{Input, read};
pub use job::Job;
pub use kinds::{Kind, UnknownKind};
pub use loaded::{AnyPuzzle, Solutions};
pub use magic_square::{Numbers, Variant};
pub use read_error::ReadError;
pub use read_options::{Layout, ReadOptions};
pub use record::{Record, Status, Totals};
pub use report::{BoardPicture, Format, Paper, PaperError, WriteError, WriteOptions};
#[cfg(any(feature = "pdf", feature = "png"))]
pub use report::{Font, FontError};
pub use verb::Verb;

/// The examples of the manual's page on the library.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct LibraryPage;
