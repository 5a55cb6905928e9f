//! Where reports go: standard output, one file, or a folder that mirrors the input.

mod plan;
mod writer;

use std::io::{self, Write};

pub(crate) use plan::{Guard, Plan};
pub(crate) use writer::Writer;

use crate::session::Failure;
use puzzle_draw::words::describe;

/// Writes text that is no report to standard output.
pub(crate) fn print(text: &[u8]) -> Result<(), Failure> {
    io::stdout().write_all(text).map_err(|error| cannot_write("standard output", &error))
}

pub(crate) fn cannot_write(name: impl std::fmt::Display, error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Error(format!("cannot write {name}: {}", describe(error))),
    }
}
