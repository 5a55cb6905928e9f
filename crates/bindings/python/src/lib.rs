//! `gridpuzzles._native`: `puzzle-kit` for the Python package, which gives it its Python manners.
//!
//! Every search runs with the GIL released, and stops at Ctrl-C.

#![cfg(feature = "python")]

mod board;
mod errors;
mod options;
mod record;
mod rows;
mod table;
mod watch;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::board::{Board, Solutions, generate, parse, read, write};
    #[pymodule_export]
    use crate::options::{Options, kinds};
    #[pymodule_export]
    use crate::record::{Record, Step};
    #[pymodule_export]
    use crate::rows::Question;
    #[pymodule_export]
    use crate::table::{answer_array, answer_lines};
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
