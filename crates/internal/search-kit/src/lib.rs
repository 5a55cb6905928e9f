//! Small tools that several of the Puzzles searches need.
//!
//! This crate is internal: it has no stable API.

pub mod bit_set;
pub mod listing;
mod masks;
pub mod portfolio;
mod restarts;
mod rng;
mod vectors;
mod workers;

pub use masks::{bits, first_bits};
pub use restarts::luby;
pub use rng::Rng;
pub use vectors::level;
pub use workers::on_threads;
