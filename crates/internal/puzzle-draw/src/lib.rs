//! Boards as text and as pictures. Nothing here knows a kind of puzzle: it draws a [`Diagram`].
//!
//! This crate is internal: it has no stable API.

mod candidates;
mod diagram;
pub mod frame;
pub mod labels;
mod partition;
pub mod picture;
mod spoken;
pub mod words;

pub use diagram::{Diagram, Emphasis};
