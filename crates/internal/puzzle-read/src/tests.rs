//! Tests of the readers, from bytes to boards.

mod documents;
mod lines;
mod properties;
mod structured;

use std::sync::Arc;

use grid_core::ParseError;
use sudoku_family::exports::{BoxShape, Options};
use sudoku_family::{Board, Kind};

use super::{Entry, Found, Hints, Numbers, Sniff, Traits, decode, read_document, sniff};

/// Arto Inkala's puzzle of 2012, and its solution.
const PUZZLE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

fn lookup(name: &str) -> Option<Traits> {
    let kind =
        |is_sudoku, max_cells, limit| Some(Traits { name: "test", is_sudoku, max_cells, limit });
    match name.to_lowercase().replace('-', "").as_str() {
        "sudoku" | "xsudoku" | "hexudoku" => kind(true, 64 * 64, "side at most 64"),
        "numbrix" | "magic square" => kind(false, 10_000, "at most 10,000 cells"),
        _ => None,
    }
}

fn hints(kind: Option<&str>) -> Hints {
    Hints { kind: kind.and_then(lookup), size: None, symbols: None, lookup }
}

/// The entries of a file, read as the command reads it.
fn entries(bytes: &[u8], hints: &Hints) -> Vec<Found> {
    match sniff(bytes, true, None, hints) {
        Sniff::Lines(format) => {
            let lines = bytes.split(|&byte| byte == b'\n').zip(1..);
            lines.filter_map(|(line, number)| format.read_line(line, number, hints)).collect()
        }
        _ => match decode(bytes.to_vec()) {
            Ok(text) => read_document(Arc::new(text), None, hints).collect(),
            Err(error) => vec![Err(error)],
        },
    }
}

fn only_entry(text: &str) -> Entry {
    let [found] = entries(text.as_bytes(), &hints(None)).try_into().unwrap();
    found.unwrap()
}

fn board(entry: &Entry) -> Result<Board, ParseError> {
    let mut options = Options::new();
    if let Some(symbols) = &entry.header.symbols {
        options = options.with_alphabet(symbols.value.clone());
    }
    if let Some(Ok(boxes)) =
        entry.header.boxes.as_ref().map(|boxes| BoxShape::new(boxes.value.0, boxes.value.1))
    {
        options = options.with_boxes(boxes);
    }
    Board::from_text(Kind::Sudoku, &entry.grid.clone().unwrap_or_default(), &options)
}

fn describe(error: &ParseError) -> String {
    format!("{}:{}: {}", error.line(), error.column(), error.message())
}

/// Each Sudoku of a file on one line, or its error.
fn sudokus(file: impl AsRef<[u8]>) -> Vec<String> {
    let boards = entries(file.as_ref(), &hints(None)).into_iter().map(|found| board(&found?));
    boards
        .map(|board| board.map_or_else(|error| describe(&error), |board| format!("{board:#}")))
        .collect()
}

/// The marks of each Numbrix of a file, or its error.
fn paths(file: &str) -> Vec<String> {
    let found = entries(file.as_bytes(), &hints(Some("numbrix"))).into_iter();
    found.map(|found| found.map_or_else(|error| describe(&error), |entry| marks(&entry))).collect()
}

fn marks(entry: &Entry) -> String {
    let rows = entry.grid.iter().flat_map(|grid| grid.rows());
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
