//! Boards as text and as pictures. Nothing here knows a kind of puzzle: it draws a [`Diagram`].
//!
//! This crate is internal: it has no stable API.

mod diagram;
pub mod frame;
pub mod labels;
pub mod picture;
pub mod words;

pub use diagram::{Diagram, Emphasis};
