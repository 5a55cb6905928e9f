//! Tests of the readers, from bytes to boards.

mod documents;
mod lines;
mod properties;
mod structured;

use std::sync::Arc;

use grid_core::{Alphabet, ParseError};
use sudoku_family::exports::{self as sudoku, BoxShape};
use sudoku_family::{Board, Kind};

use crate::*;

/// Arto Inkala's puzzle of 2012, and its solution.
const PUZZLE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

const fn key(name: &'static str, heading: Heading) -> KeyInfo {
    KeyInfo { name, heading }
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
    match sniff(bytes, true, None, options) {
        Sniff::Lines(format) => {
            let lines = bytes.split(|&byte| byte == b'\n').zip(1..);
            lines.filter_map(|(line, number)| format.read_line(line, number, options)).collect()
        }
        _ => match decode(bytes.to_vec()) {
            Ok(text) => read_document(Arc::new(text), None, options).collect(),
            Err(error) => vec![Err(error)],
        },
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
    let found = entries(file.as_bytes(), &options(NUMBRIX)).into_iter();
    found.map(|found| found.map_or_else(|error| describe(&error), |entry| marks(&entry))).collect()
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
