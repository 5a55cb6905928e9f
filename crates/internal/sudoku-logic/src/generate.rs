//! Making puzzles: take a random full grid, and dig givens out while one solution stays.
//!
//! Small boards are dug as far as the engine's proofs allow, and then rated. On large boards that
//! would take far too long, and give puzzles that nobody could solve, so there a given goes only
//! if the techniques of the grade can work it out again. Either way, each choice rests on a proof
//! or on the seed, so that one recipe gives one puzzle everywhere.

mod by_reasoning;
mod by_search;
mod digger;
mod draft;
mod few_clues;
mod graded;

pub use draft::{Request, draft};
pub use graded::generate;
