//! Tests of the readers, from bytes to boards.

mod documents;
mod embedded;
mod lines;
mod numbers;
mod properties;
mod streams;
mod structured;

use std::sync::Arc;

use grid_core::{Alphabet, ParseError};
use sudoku_family::exports::{self as sudoku, BoxShape};
use sudoku_family::{Board, Kind};

use crate::open::sniff;
use crate::sniff::Sniff;
use crate::*;

/// Arto Inkala's puzzle of 2012, and its solution.
const PUZZLE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

const fn key(name: &'static str, heading: Heading) -> KeyInfo {
    KeyInfo { name, heading, is_alphabet: matches!(name.as_bytes(), b"symbols") }
}

const SUDOKU: KindInfo = KindInfo {
    name: "sudoku",
    shape: Shape::SymbolSquare,
    keys: &[key("box", Heading::Omitted), key("symbols", Heading::Named)],
    max_cells: 64 * 64,
    limit: "side at most 64",
};

const NUMBRIX: KindInfo = KindInfo {
    name: "numbrix",
    shape: Shape::NumberGrid,
    keys: &[],
    max_cells: 10_000,
    limit: "at most 10,000 cells",
};

const MAGIC: KindInfo = KindInfo {
    name: "magic-square",
    shape: Shape::NumberSquare,
    keys: &[
        key("numbers", Heading::Noun),
        key("sum", Heading::Named),
        key("variant", Heading::Bare),
    ],
    ..NUMBRIX
};

fn options(kind: KindInfo) -> Options {
    Options::new([SUDOKU, KindInfo { name: "xsudoku", ..SUDOKU }, NUMBRIX, MAGIC], kind)
}

/// A kind's key as text.
fn stated(entry: &Entry, key: &str) -> String {
    entry.header.get(key).unwrap().value.to_string()
}

/// The entries of a file, read as the command reads it.
fn entries(bytes: &[u8], options: &Options) -> Vec<Found> {
    named_entries(bytes, None, options)
}

fn named_entries(bytes: &[u8], extension: Option<&str>, options: &Options) -> Vec<Found> {
    let stream = Box::new(std::io::Cursor::new(bytes.to_vec()));
    match open(stream, Some(bytes.len() as u64), extension, options) {
        Ok(Opened::Lines { format, mut chunker, .. }) => {
            let (mut buffer, mut lines) = (Buffer::default(), Vec::new());
            while !chunker.is_finished() {
                chunker.next(1 << 10, usize::MAX, &mut buffer).unwrap();
                lines.extend_from_slice(buffer.lines());
            }
            let lines = lines_of(&lines).zip(1..);
            lines.filter_map(|(line, number)| format.read_line(line, number, options)).collect()
        }
        Ok(Opened::Document(text, _)) => read_document(text, extension, options).collect(),
        Ok(Opened::Empty) => read_document(Arc::default(), extension, options).collect(),
        Err(Unreadable::Content(error)) => vec![Err(error)],
        Err(Unreadable::Io(error)) => {
            vec![Err(ParseError::new(grid_core::text::Place::START, error.to_string()))]
        }
    }
}

fn only_entry(text: &str) -> Entry {
    let [found] = entries(text.as_bytes(), &options(SUDOKU)).try_into().unwrap();
    found.unwrap()
}

fn board(entry: &Entry) -> Result<Board, ParseError> {
    let (mut options, mut cells) = (sudoku::Options::new(), entry.grid.clone().unwrap_or_default());
    let mut symbols =
        entry.header.get("symbols").and_then(|key| key.value.to_string().parse().ok());
    if cells.notation == Notation::Values {
        cells.text = cells.spell(symbols.get_or_insert_with(|| Alphabet::usual(cells.side())));
    }
    if let Some(symbols) = symbols {
        options = options.with_alphabet(symbols);
    }
    if let Some(Ok(boxes)) = cells.boxes.map(|boxes| BoxShape::new(boxes.value.0, boxes.value.1)) {
        options = options.with_boxes(boxes);
    }
    Board::from_text(Kind::Sudoku, &cells.text, &options)
}

fn describe(error: &ParseError) -> String {
    format!("{}:{}: {}", error.line(), error.column(), error.message())
}

/// Each Sudoku of a file on one line, or its error.
fn sudokus(file: impl AsRef<[u8]>) -> Vec<String> {
    let boards = entries(file.as_ref(), &options(SUDOKU)).into_iter().map(|found| board(&found?));
    boards
        .map(|board| board.map_or_else(|error| describe(&error), |board| format!("{board:#}")))
        .collect()
}

/// The marks of each Numbrix of a file, or its error.
fn paths(file: &str) -> Vec<String> {
    boards(file, &options(NUMBRIX))
}

fn marks(entry: &Entry) -> String {
    let rows = entry.grid.iter().flat_map(|grid| grid.text.rows());
    let rows = rows.map(|row| row.map(|mark| mark.text()).collect::<Vec<_>>().join(" "));
    rows.collect::<Vec<_>>().join("/")
}

/// A one-line board as rows, with `gap` between cells and `blank` for a blank.
fn rows(line: &str, gap: &str, blank: &str) -> Vec<String> {
    let cells: Vec<String> =
        line.chars().map(|cell| cell.to_string().replace('.', blank)).collect();
    cells.chunks(cells.len().isqrt()).map(|row| row.join(gap)).collect()
}

fn grid(line: &str, gap: &str, blank: &str) -> String {
    rows(line, gap, blank).join("\n") + "\n"
}

/// The marks of each puzzle of a file, or its error.
fn boards(file: &str, options: &Options) -> Vec<String> {
    let found = entries(file.as_bytes(), options).into_iter();
    found.map(|found| found.map_or_else(|error| describe(&error), |entry| marks(&entry))).collect()
}

/// The options of a kind, after `change`.
fn with(kind: KindInfo, change: impl FnOnce(&mut Options)) -> Options {
    let mut options = options(kind);
    change(&mut options);
    options
}

/// Holds every file against what it should give, and reports all that differ.
/// An expected `…words` is any error with those words.
#[track_caller]
fn all_give<F: AsRef<str>>(
    files: impl IntoIterator<Item = F>,
    read: impl Fn(&str) -> Vec<String>,
    expected: &[&str],
) {
    let fault = |file: F| {
        let found = read(file.as_ref());
        let is_right = found.len() == expected.len()
            && found.iter().zip(expected).all(|(found, expected)| {
                expected.strip_prefix('…').map_or(found == expected, |words| found.contains(words))
            });
        (!is_right).then(|| format!("{}\n  gives {found:?}\n", file.as_ref()))
    };
    let faults: Vec<String> = files.into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn as_sudokus(file: &str) -> Vec<String> {
    sudokus(file)
}
