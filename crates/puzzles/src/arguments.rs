//! The raw command line, as clap reads it. [`crate::settings`] validates it.

mod manual;
mod values;

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};
use puzzle_kit::{
    Alphabet, Engine, Format, Grade, Kind, Layout, Numbers, Paper, Symmetry, Variant, WriteOptions,
};

use crate::typed;

/// Solve, check, count, explain, generate and print Sudoku, X-Sudoku, Hexudoku, Killer, jigsaw,
/// Samurai and other variants, Numbrix, Hidato and magic squares.
#[derive(Parser)]
#[command(name = "puzzles", version, after_help = manual::EXAMPLES, after_long_help = manual::overview())]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
#[command(defer = true)]
#[expect(clippy::large_enum_variant, reason = "a process has one")]
pub(crate) enum Command {
    #[command(flatten)]
    Run(VerbCommand),
    /// Make a book of puzzles, or a worksheet for each pupil, from a plan
    #[command(after_help = manual::BOOK)]
    Book(BookArguments),
    /// Print the completion script for a shell
    #[command(after_help = manual::COMPLETIONS)]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    #[command(after_help = manual::MANUAL, alias = "man")]
    Manual,
}

// The commands that run a verb of the kit.
#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum VerbCommand {
    /// Solve puzzles, or say why they have no solution
    #[command(after_help = manual::SOLVE)]
    Solve {
        #[command(flatten)]
        solving: Solving,
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Say whether grids are valid solutions, and what is wrong if not
    #[command(after_help = manual::CHECK)]
    Check {
        /// Judge the grids as answers to the puzzles in this file, or in this folder's file of the same name
        #[arg(long, value_name = "PUZZLE")]
        against: Option<PathBuf>,
        /// Give one record a file, with how many of its answers are right
        #[arg(long)]
        scores: bool,
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Count solutions
    #[command(after_help = manual::COUNT)]
    Count {
        /// Stop at this many solutions; 2 tests for uniqueness
        #[arg(long, value_name = "N")]
        limit: Option<NonZeroU64>,
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Make puzzles that have exactly one solution
    #[command(after_help = manual::GENERATE)]
    Generate {
        /// The kind of puzzle to make
        #[arg(value_parser = values::KindParser, ignore_case = true)]
        kind: &'static Kind,
        #[command(flatten)]
        request: Request,
        #[command(flatten)]
        options: Options,
    },
    /// Remove givens until none can be spared
    #[command(after_help = manual::MINIMIZE)]
    Minimize {
        /// Remove givens in groups that keep this symmetry
        #[arg(long, default_value = "none", value_parser = values::symmetry(), ignore_case = true)]
        symmetry: Symmetry,
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Give the next step that a person could take
    #[command(after_help = manual::HINT)]
    Hint {
        /// Give every step to the solution
        #[arg(long)]
        all: bool,
        /// Give away only the technique and where to look
        #[arg(long, conflicts_with = "all")]
        nudge: bool,
        /// Give every step of this technique in the position, such as x-wing
        #[arg(long, value_name = "NAME", conflicts_with_all = ["all", "nudge"])]
        technique: Option<String>,
        /// Take what each grid has beside the givens of this puzzle for the player's entries
        #[arg(long, value_name = "PUZZLE")]
        against: Option<PathBuf>,
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Say how hard puzzles are for a person
    #[command(after_help = manual::RATE)]
    Rate(Inputs),
    /// Give one form for all puzzles that are the same in disguise
    #[command(after_help = manual::CANONICAL)]
    Canonical {
        /// Keep only the first puzzle that has each form
        #[arg(long, conflicts_with = "resume")]
        distinct: bool,
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Make random disguises of puzzles
    #[command(after_help = manual::SHUFFLE)]
    Shuffle {
        /// How many to make of each
        #[arg(short = 'n', long, value_name = "N", default_value = "1")]
        count: NonZeroU64,
        /// The same seed gives the same disguises [default: a fresh one, which is reported]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Display, convert or draw puzzles without solving them
    #[command(after_help = manual::SHOW)]
    Show {
        /// Show the candidates of every empty cell
        #[arg(long)]
        marks: bool,
        #[command(flatten)]
        inputs: Inputs,
    },
}

// What `solve` is to find out.
#[derive(Args, Default)]
pub(crate) struct Solving {
    /// Give every solution, as they are found
    #[arg(long)]
    pub(crate) all: bool,
    /// With --all, stop at this many solutions of each puzzle
    #[arg(long, value_name = "N", requires = "all")]
    pub(crate) limit: Option<NonZeroU64>,
    /// With --all, leave out rotations and reflections of other solutions
    #[arg(long, requires = "all")]
    pub(crate) distinct: bool,
    /// Give the values that each cell has in some solution
    #[arg(long, conflicts_with_all = ["all", "limit", "distinct"])]
    pub(crate) candidates: bool,
    /// Settle whether each solution is the only one
    #[arg(long, conflicts_with_all = ["all", "limit", "distinct"])]
    pub(crate) prove: bool,
}

#[derive(Args)]
pub(crate) struct BookArguments {
    /// A TOML file with a `[book]` table and a `[[chapter]]` for each part
    pub(crate) plan: PathBuf,
    /// The PDF to write
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: PathBuf,
    /// Also write each pupil's puzzles and solutions to FOLDER/NAME.toml
    #[arg(long, value_name = "FOLDER")]
    pub(crate) keys: Option<PathBuf>,
    /// The paper, by name or as a size such as 6x9in or 170x240mm [default: the plan's, or a4]
    #[arg(long, value_parser = values::PaperParser)]
    pub(crate) paper: Option<Paper>,
    /// A TrueType or OpenType font [default: the plan's, or DejaVu Sans Condensed]
    #[arg(long, value_name = "FILE")]
    pub(crate) font: Option<PathBuf>,
    /// Puzzles on a page [default: the plan's, or by their size]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=WriteOptions::MAX_PER_PAGE as i64))]
    pub(crate) per_page: Option<u8>,
    /// The same seed gives the same book [default: the plan's, or a fresh one, which is reported]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Leave the summary out of standard error
    #[arg(short, long)]
    pub(crate) quiet: bool,
    /// Threads to work on [default: all cores]
    #[arg(short = 'j', long, value_name = "N")]
    pub(crate) threads: Option<NonZeroUsize>,
    /// Give up on a puzzle after this long; 0 for never [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub(crate) timeout: Option<Duration>,
}

// What `generate` is to make.
#[derive(Args)]
pub(crate) struct Request {
    /// How many to make
    #[arg(short = 'n', long, value_name = "N", default_value = "1")]
    pub(crate) count: NonZeroU64,
    /// The grade that `rate` is to give them; with several, --count of each [default: any]
    #[arg(long, value_name = "GRADE", value_parser = values::grade(), ignore_case = true)]
    #[arg(value_delimiter = ',')]
    pub(crate) difficulty: Vec<Grade>,
    /// So many givens
    #[arg(long, value_name = "N[-M]", value_parser = values::range::<usize>)]
    pub(crate) clues: Option<RangeInclusive<usize>>,
    /// A rating in this range, such as 3.0-4.2
    #[arg(long, value_name = "A-B", value_parser = values::range::<f64>)]
    pub(crate) rating: Option<RangeInclusive<f64>>,
    /// A technique that `hint --all` is to use, such as x-wing
    #[arg(long, value_name = "NAME")]
    pub(crate) technique: Option<String>,
    /// Givens where the board in this file has them
    #[arg(long, value_name = "FILE")]
    pub(crate) pattern: Option<PathBuf>,
    /// The symmetry of the givens
    #[arg(long, default_value = "none", value_parser = values::symmetry(), ignore_case = true)]
    pub(crate) symmetry: Symmetry,
    /// The same seed gives the same puzzles [default: a fresh one, which is reported]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

#[derive(Args, Default)]
pub(crate) struct Inputs {
    /// Files, folders, a puzzle or a link, or - for standard input [default: a pipe, or the empty board of --size]
    #[arg(value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// The kind of a puzzle whose file does not say [default: sudoku]
    #[arg(short, long, value_parser = values::KindParser, help_heading = "Board")]
    pub(crate) kind: Option<&'static Kind>,
    /// The marks that are blanks, such as + or 0,-1
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, help_heading = "Input")]
    pub(crate) blank: Option<String>,
    /// The marks that are holes in a Numbrix or Hidato
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, help_heading = "Input")]
    pub(crate) blocked: Option<String>,
    /// Rows of cells; a row, a column and a value on each line; or a puzzle on every line
    #[arg(long, value_parser = values::layout(), ignore_case = true, help_heading = "Input")]
    pub(crate) layout: Option<Layout>,
    /// The key, the column or the variable that holds the puzzle
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub(crate) field: Option<String>,
    /// Carry the input's own columns, and the puzzle, into CSV (the default then) or JSON
    #[arg(long, help_heading = "Output")]
    pub(crate) keep_columns: bool,
    /// Skip files whose output is already there and newer than they are
    #[arg(long, requires = "output", help_heading = "Output")]
    pub(crate) resume: bool,
    #[command(flatten)]
    pub(crate) options: Options,
}

#[derive(Args, Default)]
pub(crate) struct Options {
    /// A side, or rows and columns as in 5x8
    #[arg(short, long, value_parser = values::size, help_heading = "Board")]
    pub(crate) size: Option<(usize, usize)>,
    /// The height and width of a Sudoku's boxes
    #[arg(long = "box", value_name = "HxW", value_parser = values::pair, help_heading = "Board")]
    pub(crate) boxes: Option<(usize, usize)>,
    /// A Sudoku's alphabet in order, such as 0-F, 1-G or WXYZ
    #[arg(long, help_heading = "Board")]
    pub(crate) symbols: Option<Alphabet>,
    /// What each line of a magic square adds up to
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "Board")]
    pub(crate) sum: Option<i64>,
    /// A magic square's numbers, such as 2,4,6 or 0..8, or `any` [default: 1 to n²]
    #[arg(long, value_name = "LIST", value_parser = values::numbers, help_heading = "Board")]
    #[arg(allow_hyphen_values = true)]
    pub(crate) numbers: Option<Numbers>,
    /// Which lines of a magic square count [default: standard]
    #[arg(long, value_parser = values::variant(), ignore_case = true, help_heading = "Board")]
    pub(crate) variant: Option<Variant>,
    /// How to write records [default: a board for a puzzle, lines for lines, a row a puzzle for a folder]
    #[arg(short, long, value_parser = values::format(), ignore_case = true, help_heading = "Output")]
    pub(crate) format: Option<Format>,
    /// A file, whose extension picks the format, or a folder that mirrors the input
    #[arg(short, long, value_name = "PATH", help_heading = "Output")]
    pub(crate) output: Option<PathBuf>,
    /// The paper of a PDF, by name or as a size such as 6x9in or 170x240mm [default: a4]
    #[arg(long, value_parser = values::PaperParser, help_heading = "Output")]
    pub(crate) paper: Option<Paper>,
    /// A TrueType or OpenType font for a PDF or a PNG [default: DejaVu Sans Condensed]
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(crate) font: Option<PathBuf>,
    /// Puzzles on a page of a PDF [default: by their size]
    #[arg(long, value_name = "N", help_heading = "Output")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=WriteOptions::MAX_PER_PAGE as i64))]
    pub(crate) per_page: Option<u8>,
    /// Leave progress and the summary out of standard error
    #[arg(short, long, help_heading = "Output")]
    pub(crate) quiet: bool,
    /// Threads to work on [default: all cores]
    #[arg(short = 'j', long, value_name = "N", help_heading = "Search")]
    pub(crate) threads: Option<NonZeroUsize>,
    /// Give up on a puzzle after this long; 0 for never [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, help_heading = "Search")]
    #[arg(allow_negative_numbers = true)]
    pub(crate) timeout: Option<Duration>,
    /// The code that searches [default: auto]
    #[arg(long, value_parser = values::engine(), ignore_case = true, help_heading = "Search")]
    pub(crate) engine: Option<Engine>,
}

/// Reads the command line. Help, the version and most usage errors end the process here.
pub(crate) fn parse() -> Command {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| {
        // With no command, `puzzles board.toml` and `puzzles --size 4` can only mean one thing.
        let mut words: Vec<_> = std::env::args_os().collect();
        let names_a_command =
            || words[1..].iter().any(|word| Arguments::command().find_subcommand(word).is_some());
        let means_solve = match error.kind() {
            ErrorKind::InvalidSubcommand => {
                Path::new(&words[1]).exists() || words[1].to_str().is_some_and(typed::is_puzzle)
            }
            ErrorKind::UnknownArgument => !names_a_command(),
            _ => false,
        };
        if !means_solve {
            error.exit();
        }
        words.insert(1, "solve".into());
        Arguments::parse_from(words)
    });
    arguments.command.unwrap_or_else(|| {
        Command::Run(VerbCommand::Solve { solving: Solving::default(), inputs: Inputs::default() })
    })
}

/// The completion script for a shell.
pub(crate) fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "puzzles", &mut script);
    script
}

/// The manual page, in roff.
pub(crate) fn manual_page() -> Result<Vec<u8>, String> {
    manual::page(Arguments::command()).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_well_formed_and_has_examples() {
        let mut root = Arguments::command();
        root.build();
        for command in root.get_subcommands().filter(|command| command.get_name() != "help") {
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(examples.contains(&format!("puzzles {}", command.get_name())), "{command}");
        }
        root.debug_assert();
    }
}
