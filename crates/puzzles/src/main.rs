//! The `puzzles` command: arguments → input → kind → solver → report.
//!
//! [`arguments`] become validated [`settings`]. A [`batch`] cuts the sources into pieces for the
//! threads; [`input`] reads entries from them; the table of [`kinds`] turns each into a puzzle;
//! one of the [`commands`] makes a [`record`] of it; [`report`] writes that in the chosen format,
//! and [`output`] puts it in its place, in order. [`session`] says how the run is going and ends it.

mod arguments;
mod batch;
mod commands;
mod greeting;
mod kinds;
mod output;
mod picture;
mod record;
mod report;
mod session;
mod settings;
mod sources;

use arguments::Request;
use session::Failure;

fn main() {
    let outcome = match arguments::parse() {
        Ok(Request::Print(text)) => output::print(&text),
        Ok(Request::Run(settings, paths)) => batch::run(Box::leak(settings), paths),
        Err(message) => Err(Failure::Error(message)),
    };
    session::end(outcome)
}
