//! The searches that the `sudoku`, `xsudoku` and `hexudoku` crates share.
//!
//! This crate is internal: it has no stable API. A board here is a [`Layout`] and a flat slice of
//! `side × side` values, 1 to `side`, with 0 for a blank. Givens may clash.

mod batch;
mod houses;
mod large;
mod layout;
mod learning;
mod nine;
mod rules;
mod search;
mod sixteen;

pub use batch::Batch;
pub use houses::Houses;
pub use large::random_grid;
pub use layout::{Digits, House, Layout, Variant};
pub use rules::{MaskedRules, SudokuRules};
pub use search::{
    count, count_among, enumeration, kernel_listing, solve, solve_among, solve_other,
};
pub use sudoku_core::BoxShape;
