//! The examples of `--help`, and the manual page that is made from it.

use std::io::{self, Write};

use clap_mangen::Man;

pub(super) const EXAMPLES: &str = "\
Examples:
  puzzles                          Ask for a file and solve it
  puzzles solve board.toml         Show a puzzle and its solution
  puzzles solve folder/            Solve every puzzle in a folder
  puzzles generate sudoku -n 20 --difficulty hard -o booklet.pdf
  puzzles help solve               The flags and examples of one command";

const EXIT_CODES: &str = "\
Exit codes:
  0    All is well
  1    An answer was no: unsolvable, invalid, incomplete or ambiguous
  2    Bad input, usage or I/O
  3    A puzzle timed out
  130  Interrupted
  In a batch 2 wins over 3, and 3 over 1.";

pub(super) const SOLVE: &str = "\
Examples:
  puzzles solve board.toml
  puzzles solve grid.txt --kind xsudoku
  puzzles solve killer.toml        Cages, regions and other rules are keys of the file
  puzzles solve millions.txt -o solutions.txt
  puzzles solve folder/ -o answers/ --format json --resume
  puzzles solve --kind magic-square --size 5
  puzzles solve --kind magic-square --size 4 --all --distinct --format line
  puzzles solve draft.txt --candidates
  puzzles solve millions.txt --prove -o checked.csv";

pub(super) const CHECK: &str = "\
Examples:
  puzzles check finished.txt --kind xsudoku
  puzzles check answers/ --against puzzle.toml -o marks.csv
  puzzles check answers/ --against keys/ --scores";

pub(super) const COUNT: &str = "\
Examples:
  puzzles count board.toml
  puzzles count millions.txt --limit 2
  puzzles count --kind numbrix --size 9";

pub(super) const GENERATE: &str = "\
Examples:
  puzzles generate sudoku
  puzzles generate sudoku --count 20 --difficulty hard -o booklet.pdf
  puzzles generate sudoku --clues 22-24 --technique x-wing
  puzzles generate numbrix --size 7x9 --symmetry rotate180 --seed 42";

pub(super) const MINIMIZE: &str = "\
Examples:
  puzzles minimize board.toml
  puzzles minimize puzzles.txt --symmetry rotate180";

pub(super) const HINT: &str = "\
Examples:
  puzzles hint stuck.txt
  puzzles hint stuck.txt --against puzzle.txt --nudge
  puzzles hint game.sdx --technique x-wing -o step.svg
  puzzles hint game.toml -o next.toml
  puzzles hint board.toml --all -o walk.pdf";

pub(super) const RATE: &str = "\
Examples:
  puzzles rate board.toml
  puzzles rate collection.txt -o ratings.csv";

pub(super) const CANONICAL: &str = "\
Examples:
  puzzles canonical collection.txt
  puzzles canonical millions.txt --distinct -o different.txt";

pub(super) const SHUFFLE: &str = "\
Examples:
  puzzles shuffle board.toml
  puzzles shuffle training.csv --count 100 --seed 1 -o more.csv";

pub(super) const SHOW: &str = "\
Examples:
  puzzles show board.toml
  puzzles show pack.opensudoku --format line
  puzzles show board.toml -o board.svg";

pub(super) const BOOK: &str = "\
Examples:
  puzzles book plan.toml -o book.pdf
  puzzles book class.toml -o sheets.pdf --keys keys/

A plan:
  [book]
  title = \"Friday puzzles\"
  paper = \"6x9in\"
  names = [\"Ada\", \"Ben\"]  # or copies = 28, for worksheets; neither for a book

  [[chapter]]
  title = \"Warming up\"
  kind = \"sudoku\"         # with the flags of generate; or from = \"a file or folder\"
  difficulty = \"easy\"
  count = 2";

pub(super) const COMPLETIONS: &str = "\
Examples:
  puzzles completions bash > ~/.local/share/bash-completion/completions/puzzles
  puzzles completions fish > ~/.config/fish/completions/puzzles.fish";

pub(super) const MANUAL: &str = "\
Examples:
  puzzles manual > ~/.local/share/man/man1/puzzles.1";

/// What `puzzles --help` ends with.
pub(super) fn overview() -> String {
    format!("{EXAMPLES}\n\n{EXIT_CODES}")
}

/// One manual page for every command.
pub(super) fn page(root: clap::Command) -> io::Result<Vec<u8>> {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    let mut page = Vec::new();
    let man = Man::new(root.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    write_verbatim(&mut page, ".SH", EXAMPLES)?;
    for command in root.get_subcommands_mut() {
        write_command(&mut page, command)?;
    }
    write_verbatim(&mut page, ".SH", EXIT_CODES)?;
    man.render_version_section(&mut page)?;
    Ok(page)
}

/// A section with a command's purpose, usage, flags and examples.
fn write_command(page: &mut Vec<u8>, command: &mut clap::Command) -> io::Result<()> {
    writeln!(page, ".SH \"PUZZLES {}\"", command.get_name().to_uppercase())?;
    writeln!(page, "{}.", escaped(command.get_about().cloned().unwrap_or_default()))?;
    writeln!(page, ".PP\n{}", escaped(command.render_usage()))?;
    for argument in command.get_arguments().filter(|argument| argument.get_id() != "help") {
        let short = argument.get_short().map(|short| format!("-{short}, ")).unwrap_or_default();
        writeln!(page, ".TP\n\\fB{}\\fR", escaped(format!("{short}{argument}")))?;
        writeln!(page, "{}", escaped(argument.get_help().cloned().unwrap_or_default()))?;
        let choices = argument.get_possible_values();
        if !choices.is_empty() {
            let names: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
            writeln!(page, ".br\nOne of: {}", escaped(names.join(", ")))?;
        }
    }
    write_verbatim(page, ".SS", &command.get_after_help().cloned().unwrap_or_default().to_string())
}

/// The first line of `text` as a heading of this `level`, and the rest laid out as it is.
fn write_verbatim(page: &mut Vec<u8>, level: &str, text: &str) -> io::Result<()> {
    let (heading, body) = text.split_once(":\n").unwrap_or((text, ""));
    writeln!(page, "{level} \"{}\"\n.nf", heading.to_uppercase())?;
    body.lines().try_for_each(|line| writeln!(page, "{}", escaped(line.trim_start())))?;
    writeln!(page, ".fi")
}

/// One line of text in which nothing is a request to roff.
fn escaped(text: impl ToString) -> String {
    format!("\\&{}", text.to_string().replace('\\', "\\e").replace('-', "\\-"))
}
