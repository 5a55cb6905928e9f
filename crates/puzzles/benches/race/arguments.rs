//! The benchmark's command line.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser};

use crate::board::Kind;
use crate::sets::Set;

const PEERS: &str = "\
A peer is NAME=COMMAND. In the command, {} is a file of the boards (without it they come on
standard input), {limit} the seconds a board, and {count} and {grade} what is to be generated.

Sudoku of side 4 to 9 comes one a line from 1, and of side 16, 25 or 36 in 0-9 and A-Z, with dots
for blanks. Numbrix, Hidato and magic squares come as rows of numbers, with an empty line after
each board. A corpus that needs more than that comes as the records of `puzzles show --format json`.

A peer prints one line a board: the solution in reading order, a count, `unsolvable`, `timeout`,
or a record like ours. A tab and the seconds for that board may follow. A peer that prints only
`solved SECONDS` is taken at its word, and marked so.

Examples:
  cargo bench --bench race -- solve 17clue.txt --disguise 100000 --peer 'other=./other {}'
  cargo bench --bench race -- solve 36x36.txt --first 20 --limit 10 --runs 1
  cargo bench --bench race -- solve 17clue.txt --disguise 1000000 --threads 1,2
  cargo bench --bench race -- solve 25x25.txt --sat 'CaDiCaL=cadical -q' --cp-sat venv/bin/python
  cargo bench --bench race -- generate sudoku --count 2000 --peer-count 100 \\
      --peer 'qqwing=qqwing --generate {count} --one-line'";

const RECIPES: &str = "\
A set is KIND/SIDE-RECIPE, and is written to FOLDER/KIND/SIDE-RECIPE.txt. The recipes are:
  fill-P           P per cent of the cells are given
  blanks-B         A row has B blanks on average
  minimal, unique  Givens are removed in a random order while one solution stays
  holes-P          Numbrix and Hidato: 15% of the cells are blocked, and P% of the rest given
  easy             9×9 Sudoku: givens are removed down to 32 to 36 while singles solve it

Example:
  cargo bench --bench race -- make sudoku/36-fill-52 magic-square/12-blanks-3.5 --seed 7";

/// Races `puzzles` against other programs, and checks every answer.
#[derive(Parser)]
#[command(name = "race", bin_name = "cargo bench --bench race --", after_help = PEERS)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) mode: Option<Mode>,
    /// Another build of `puzzles` to measure
    #[arg(long, global = true, default_value = env!("CARGO_BIN_EXE_puzzles"), hide_default_value = true)]
    pub(crate) binary: PathBuf,
    #[arg(long = "bench", global = true, hide = true)]
    pub(crate) from_cargo: bool,
}

#[derive(Parser)]
pub(crate) enum Mode {
    /// Find a solution of each board
    #[command(after_help = PEERS)]
    Solve(Solving),
    /// Count the solutions of each board
    #[command(after_help = PEERS)]
    Count {
        #[command(flatten)]
        options: Solving,
        /// Stop counting here; 2 proves a solution unique, and 0 counts them all
        #[arg(long, default_value_t = 2, value_name = "N")]
        most: u64,
    },
    /// Make puzzles that have one solution
    #[command(after_help = PEERS)]
    Generate(Generating),
    /// Write sets of boards to race on, each from its name and a seed
    #[command(after_help = RECIPES)]
    Make(Making),
}

#[derive(Args)]
pub(crate) struct Making {
    /// Names such as numbrix/20-fill-05
    #[arg(required = true)]
    pub(crate) sets: Vec<Set>,
    /// The boards in each set. A smaller set is the start of a larger one
    #[arg(long, default_value = "20", value_name = "N")]
    pub(crate) count: NonZero<usize>,
    /// The same seed gives the same boards on every machine
    #[arg(long, default_value_t = 1)]
    pub(crate) seed: u64,
    /// Where to write them
    #[arg(long, default_value = "target/sets", value_name = "FOLDER")]
    pub(crate) into: PathBuf,
}

#[derive(Args)]
pub(crate) struct Solving {
    /// Files or folders of boards, in any format that `puzzles` reads; each is a race of its own
    #[arg(required = true)]
    pub(crate) corpora: Vec<PathBuf>,
    /// The kind in a .txt file [default: its folder's name if that is a kind, else sudoku]
    #[arg(long)]
    pub(crate) kind: Option<Kind>,
    /// Use only the first N boards
    #[arg(long, value_name = "N")]
    pub(crate) first: Option<NonZero<usize>>,
    /// Go through the boards N times, for sets that take less time than starting a process
    #[arg(long, default_value = "1", value_name = "N")]
    pub(crate) repeat: NonZero<usize>,
    /// Race on N relabellings and rearrangements of 9×9 boards, so that nothing is remembered
    #[arg(long, value_name = "N", conflicts_with = "repeat")]
    pub(crate) disguise: Option<NonZero<usize>>,
    /// Start a process for each board: this gives any peer a time limit and a worst time
    #[arg(long)]
    pub(crate) each: bool,
    /// Hand over the file or folder itself, and not its boards written out plainly
    #[arg(long, conflicts_with_all = ["first", "repeat", "disguise", "each"])]
    pub(crate) as_is: bool,
    /// Also time the library: one puzzle a call, and 9×9 in bulk
    #[arg(long)]
    pub(crate) library: bool,
    /// A SAT solver to enter, which is given each board as DIMACS; may be repeated
    #[arg(long, value_name = "NAME=COMMAND", value_parser = peer)]
    pub(crate) sat: Vec<Peer>,
    /// Enter CP-SAT, through a Python that has the `ortools` package
    #[arg(long, value_name = "PYTHON")]
    pub(crate) cp_sat: Option<PathBuf>,
    /// Our engines to enter, such as auto,portable
    #[arg(long, value_delimiter = ',', default_value = "auto")]
    pub(crate) engine: Vec<String>,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Args)]
pub(crate) struct Generating {
    pub(crate) kind: Kind,
    /// As `puzzles generate` takes it
    #[arg(long)]
    pub(crate) size: Option<String>,
    /// As `puzzles generate` takes it
    #[arg(long)]
    pub(crate) symmetry: Option<String>,
    /// Grades, each a race of its own [default: any]
    #[arg(long, value_delimiter = ',', value_name = "GRADES")]
    pub(crate) difficulty: Vec<String>,
    /// How many puzzles to make
    #[arg(long, default_value = "100", value_name = "N")]
    pub(crate) count: NonZero<usize>,
    /// How many a slower peer makes [default: as many]
    #[arg(long, value_name = "N")]
    pub(crate) peer_count: Option<NonZero<usize>>,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Args)]
pub(crate) struct Common {
    /// Another program to enter; may be repeated
    #[arg(long = "peer", value_name = "NAME=COMMAND", value_parser = peer)]
    pub(crate) peers: Vec<Peer>,
    /// Thread counts to enter, such as 1,2. With more than one thread, time is by the wall clock
    #[arg(long, value_delimiter = ',', default_value = "1", value_name = "COUNTS")]
    pub(crate) threads: Vec<NonZero<usize>>,
    /// Seconds a board
    #[arg(long, default_value = "10", value_name = "SECONDS", value_parser = seconds)]
    pub(crate) limit: Duration,
    /// Turns for each contestant; its best counts
    #[arg(long, default_value = "3", value_name = "N")]
    pub(crate) runs: NonZero<usize>,
    /// Of the disguises, or of the puzzles to generate
    #[arg(long, default_value_t = 1)]
    pub(crate) seed: u64,
}

#[derive(Clone)]
pub(crate) struct Peer {
    pub(crate) name: String,
    pub(crate) words: Vec<String>,
}

fn peer(text: &str) -> Result<Peer, &'static str> {
    let (name, command) = text.split_once('=').ok_or("write NAME=COMMAND")?;
    let words = shlex::split(command).ok_or("a quote is not closed")?;
    if words.is_empty() {
        return Err("the command is empty");
    }
    Ok(Peer { name: name.to_owned(), words })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("give a number of seconds above 0")
}
