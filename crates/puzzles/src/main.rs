//! The `puzzles` command: a front on `puzzle-kit` that adds files, threads, signals and progress.
//!
//! [`arguments`] become validated [`settings`], and paths become [`sources`]. A [`batch`] has the
//! kit answer them on every thread, and [`output`] puts the records in their place, in order.
//! [`session`] says how the run is going and ends it.

mod arguments;
mod atomic;
mod batch;
mod book;
mod destination;
mod greeting;
mod links;
mod lock;
mod named_files;
mod output;
mod session;
mod settings;
mod sources;
mod stdin;
mod typed;

use arguments::Command;
use session::Failure;
use settings::Settings;

fn main() {
    session::end(run(arguments::parse()))
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Completions { shell } => output::print(&arguments::completions(shell)),
        Command::Manual => output::print(&arguments::manual_page()?),
        Command::Book(arguments) => book::run(arguments),
        Command::Run(verb) => batch::run(Settings::new(verb)?),
    }
}
