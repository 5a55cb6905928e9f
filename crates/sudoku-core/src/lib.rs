//! The types that the `sudoku`, `xsudoku` and `hexudoku` crates share, and re-export.

mod error;
#[doc(hidden)]
pub mod internal;
mod options;
mod shape;
mod technique;

pub use error::BoardError;
pub use options::Options;
pub use shape::{BoxShape, ShapeError};
pub use technique::Technique;
