//! Telling a line file from a document by its first lines.

use crate::head::Head;
use crate::json;
use crate::line_file::{LineFormat, LineKind};
use crate::options::Layout;
use crate::options::Options;
use crate::options::Shape::{self, SymbolSquare};
use crate::roles::{self, Role};
use crate::small_boards::{Run, judge_run, small_board};
use crate::table::Table;
use crate::words::words;

/// The most titles and counts above the first puzzle of a line file.
const MAX_PREAMBLE: usize = 8;

/// How a file is to be read.
#[derive(Clone, Debug)]
pub(crate) enum Sniff {
    /// Line by line.
    Lines(LineFormat),
    /// Whole.
    Document,
    /// Too little of it has arrived to say.
    NeedMore,
}

/// Judges plain text. One whole puzzle on a line is enough, so that a program at the other end of
/// a pipe gets its answer before it sends the next.
pub(crate) fn judge(head: &Head) -> Sniff {
    let (lines, at_end, options) = (Vec::from_iter(head.lines()), head.at_end, head.options);
    let shape = options.kind.shape;
    let format = |kind, preamble: &[&str]| {
        let preamble = preamble.iter().map(|line| line.trim_ascii().to_owned()).collect();
        Sniff::Lines(LineFormat {
            kind,
            shape,
            has_stated_marks: !options.marks.is_empty(),
            preamble,
        })
    };
    if options.layout == Some(Layout::Lines) {
        return match lines.first().map(|first| (first, Table::from_header(first, options))) {
            None if !at_end => Sniff::NeedMore,
            Some((first, _)) if first.trim_start().starts_with('{') => format(LineKind::Json, &[]),
            Some((_, Some(table))) => format(LineKind::Table(table), &lines[..1]),
            _ => format(LineKind::Plain, &[]),
        };
    } else if lines.first().is_some_and(|first| json::is_record(first, options)) {
        return format(LineKind::Json, &[]);
    } else if lines.iter().any(|line| line.trim_start().starts_with('┌'))
        || head.first_line().starts_with('{')
    {
        return Sniff::Document;
    }
    for index in 0..lines.len().min(MAX_PREAMBLE + 1) {
        let (above, rest) = lines.split_at(index);
        let is_above_a_row =
            |table: &Table| rest.get(1).is_some_and(|row| table.is_shaped_alike(rest[0], row));
        if let Some(table) = Table::from_header(rest[0], options).filter(|table| {
            table.states_kinds() || options.field.is_some() || is_above_a_row(table)
        }) {
            return format(LineKind::Table(table), &lines[..=index]);
        }
        match start(rest, at_end, options) {
            Start::Preamble => {}
            Start::Undecided => return Sniff::NeedMore,
            Start::Grid => return Sniff::Document,
            Start::Puzzle if is_mixed(above, rest, shape) => return Sniff::Document,
            Start::Puzzle => {
                let header = |(at, line): (usize, &&str)| {
                    Some((
                        at,
                        Table::from_header(line, options)
                            .filter(|_| line.contains([',', ';', '\t']))?,
                    ))
                };
                return match above.iter().enumerate().rev().find_map(header) {
                    Some((at, table)) => format(LineKind::Table(table), &above[..=at]),
                    None => format(LineKind::Plain, above),
                };
            }
        }
    }
    if lines.len() > MAX_PREAMBLE { Sniff::Document } else { Sniff::NeedMore }
}

/// What a line at the top of a file is.
enum Start {
    /// A title, a header or a count of puzzles.
    Preamble,
    /// A whole puzzle, or a damaged one.
    Puzzle,
    Grid,
    Undecided,
}

fn start(lines: &[&str], at_end: bool, options: &Options) -> Start {
    let (line, next, shape) = (lines[0], lines.get(1).copied(), options.kind.shape);
    let is_whole_next = || next.is_some_and(|next| roles::role(next, shape) == Role::Whole);
    let is_count = line.len() <= 8 && !line.starts_with('0') && line.parse::<u32>().is_ok();
    match roles::role_among(line, || ["", next.unwrap_or_default()], shape) {
        _ if is_status(line) => Start::Puzzle,
        _ if is_column_names(line) => Start::Preamble,
        Role::Whole => Start::Puzzle,
        Role::Row if words(line).next().is_none() => Start::Preamble,
        Role::Drawing if words(line).nth(1).is_some() => Start::Grid,
        Role::Row if is_whole_next() => {
            if is_count {
                Start::Preamble
            } else {
                Start::Puzzle
            }
        }
        Role::Row if shape == SymbolSquare => {
            match judge_run(lines.iter().copied(), options.side(), at_end) {
                Run::Boards => Start::Puzzle,
                Run::Undecided => Start::Undecided,
                Run::Rows if next.is_none() => Start::Undecided,
                Run::Rows | Run::DoubtfulRows => Start::Grid,
            }
        }
        Role::Row => Start::Grid,
        Role::Title | Role::Sizes | Role::Drawing | Role::Empty | Role::Comment => Start::Preamble,
    }
}

/// Whether the line is what the `line` format writes in place of an answer.
fn is_status(line: &str) -> bool {
    ["unsolvable", "error", "timeout", "ambiguous"].contains(&line.trim())
}

/// Whether it is a header with a name for each cell, such as `r1c1,r1c2,…`.
fn is_column_names(line: &str) -> bool {
    let is_name =
        |word: &str| (2..16).contains(&word.len()) && word.starts_with(char::is_alphabetic);
    line.contains([',', ';', '\t']) && words(line).all(is_name) && words(line).next().is_some()
}

/// Whether a file that starts with a puzzle on one line goes on to grids, or labels its lines.
fn is_mixed(above: &[&str], lines: &[&str], shape: Shape) -> bool {
    let is = |role, line: &str| roles::role(line, shape) == role;
    let is_title =
        |line: &&str| is(Role::Title, line) && !is_status(line) && !line.contains([',', ';', '\t']);
    let is_row =
        |line: &&str| line.len() < 64 && is(Role::Row, line) && small_board(line).is_none();
    let is_grid = |rows: &[&str]| {
        rows.len() >= if shape == SymbolSquare && !rows[0].contains('|') { 4 } else { 2 }
    };
    lines.get(1).is_some_and(|line| roles::is_solution_label(line))
        || (above.last().is_some_and(is_title) && lines.get(1).is_some_and(is_title))
        || lines.split(|line| !is_row(line)).any(|rows| !rows.is_empty() && is_grid(rows))
}
