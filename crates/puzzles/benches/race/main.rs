//! The project's benchmark: `puzzles` beside any other programs, on any boards, in one run.
//!
//! Contestants take turns, so that a noisy moment hits them alike, and each one's best run counts.
//! Every answer is held to the benchmark's own copy of the rules. With no arguments it runs on
//! the samples; `cargo bench --bench race -- --help` lists the rest.

mod arguments;
mod board;
mod corpus;
mod disguise;
mod general;
mod generating;
mod geometry;
mod judge;
mod library;
mod process;
mod score;
mod sets;
mod solving;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Mode};
use solving::Question;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The races that run when none is asked for, from the top of the checkout.
const TOUR: [&str; 9] = [
    "solve puzzles/sudoku/worlds-hardest.toml puzzles/sudoku/empty-9x9.toml --each --repeat 20",
    "solve puzzles/sudoku/worlds-hardest.toml --disguise 10000 --library",
    "solve puzzles/sudoku/graded-9x9.txt puzzles/xsudoku/graded-9x9.toml --disguise 100000 --library",
    "count puzzles/sudoku/graded-9x9.txt --disguise 100000",
    "solve puzzles/sudoku/graded-9x9.txt --disguise 500000 --threads 1,2",
    "solve puzzles/sudoku puzzles/xsudoku puzzles/hexudoku",
    "solve puzzles/numbrix puzzles/hidato puzzles/magic-square",
    "generate sudoku --count 200 --difficulty easy,medium,hard",
    "generate numbrix --count 20",
];

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<()> {
    let Arguments { mode, binary, from_cargo } = arguments;
    // Cargo starts a benchmark in its package's folder, but paths mean what they did in the shell.
    if from_cargo && let Some(folder) = std::env::var_os("PWD") {
        std::env::set_current_dir(folder)?;
    }
    let binary = std::path::absolute(binary)?;
    if let Some(mode) = mode {
        return race(&binary, &mode);
    }
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    for line in TOUR {
        println!("$ cargo bench --bench race -- {line}\n");
        race(&binary, &Mode::parse_from(["race"].into_iter().chain(line.split(' '))))?;
    }
    Ok(())
}

fn race(binary: &Path, mode: &Mode) -> Result<()> {
    match mode {
        Mode::Solve(options) => solving::race(binary, Question::Solution, options),
        Mode::Count { options, most } => solving::race(binary, Question::Count(*most), options),
        Mode::Generate(options) => generating::race(binary, options),
        Mode::Make(options) => sets::make(options),
    }
}
