//! The puzzles of f-puzzles, as JSON and as links, which SudokuPad also wraps.

mod constraints;
mod json;
mod link;
mod lz_string;
mod values;

pub(crate) use json::{is_puzzle, read};
pub(crate) use link::{is_link, read_link};
