//! The keys that describe a puzzle, which TOML, JSON, CSV and board headings share.

use grid_core::text::GridText;
use grid_core::{Alphabet, ParseError};

use super::source::Piece;
use super::{Entry, Found, Header, Hints, Numbers, Stated};

/// What other programs call the puzzle in a table or a JSON object, the likeliest first.
pub(crate) const PUZZLE_NAMES: [&str; 11] = [
    "puzzle", "grid", "quizzes", "quiz", "question", "board", "sudoku", "givens", "problem",
    "puzzles", "mission",
];

/// What they call its solution.
pub(crate) const SOLUTION_NAMES: [&str; 4] = ["solution", "solutions", "answer", "solved"];

/// The keys that [`set`] knows.
pub(crate) const SETTINGS: [&str; 8] =
    ["kind", "title", "size", "box", "symbols", "numbers", "sum", "variant"];

/// Those of them that only a magic square has. Where no kind is stated, they are more likely
/// another program's words for something else.
pub(crate) const MAGIC_SETTINGS: [&str; 3] = ["numbers", "sum", "variant"];

/// Records one of [`SETTINGS`]. `value` is a string without its quotes, a number or a list.
pub(crate) fn set(entry: &mut Entry, key: &str, value: Piece) -> Result<(), ParseError> {
    let wrong = |form: &str| value.error(format!("`{key}` is {form}"));
    let header = &mut entry.header;
    match key {
        "kind" => header.kind = stated(value.text.to_owned(), value),
        "variant" => header.variant = stated(value.text.to_owned(), value),
        "title" => entry.title = Some(value.text.to_owned()),
        "size" => match integers(value.text).as_deref() {
            Some(&[side]) if side > 0 => header.size = stated((side, side), value),
            Some(&[rows, columns]) if rows > 0 && columns > 0 => {
                header.size = stated((rows, columns), value)
            }
            _ => return Err(wrong("a side or [rows, columns], in whole numbers from 1")),
        },
        "box" => match integers(value.text).as_deref() {
            Some(&[height, width]) => header.boxes = stated((height, width), value),
            _ => return Err(wrong("[height, width], in whole numbers")),
        },
        "sum" => match integers(value.text).as_deref() {
            Some(&[sum]) => header.sum = stated(sum, value),
            _ => return Err(wrong("a whole number of at most 18 digits")),
        },
        "numbers" if value.text.eq_ignore_ascii_case("any") => {
            header.numbers = stated(Numbers::Any, value)
        }
        "numbers" => {
            let list =
                integers(value.text).ok_or_else(|| wrong("a list of whole numbers, or \"any\""))?;
            header.numbers = stated(Numbers::List(list), value);
        }
        _ => {
            let is_list = value.text.starts_with('[');
            let symbols =
                value.text.replace(|mark| is_list && matches!(mark, '[' | ']' | '"' | '\''), " ");
            let alphabet =
                symbols.parse::<Alphabet>().map_err(|error| value.error(error.to_string()))?;
            header.symbols = stated(alphabet, value);
        }
    }
    Ok(())
}

pub(crate) fn stated<T>(value: T, source: Piece) -> Option<Stated<T>> {
    Some(Stated { value, place: source.place })
}

/// The numbers in `9`, `[5, 8]` or `2x3`.
pub(crate) fn integers<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
    let is_gap =
        |gap: char| gap.is_whitespace() || matches!(gap, '[' | ']' | ',' | 'x' | 'X' | '×');
    text.split(is_gap).filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

/// Completes an entry from a record of results, which may have a solution and no puzzle.
pub(crate) fn finish_record(mut entry: Entry, status: Option<&str>) -> Found {
    entry.grid = entry.grid.or_else(|| entry.solution.take());
    match status {
        _ if entry.grid.is_some() || (status.is_none() && entry.header.size.is_some()) => Ok(entry),
        Some(status) => Err(ParseError::new(
            entry.place,
            format!("there is no board in this record, whose status is {}", quote(status)),
        )),
        None => Err(ParseError::new(entry.place, "there is no puzzle in this record")),
    }
}

/// A little of the user's text, safe to put in a message.
pub(crate) fn quote(text: &str) -> String {
    format!("`{}`", text.chars().take(40).flat_map(char::escape_debug).collect::<String>())
}

/// Rewrites a Sudoku that is given as values, where the k-th symbol is k, in its symbols.
pub(crate) fn spell(values: &GridText, header: &mut Header, hints: &Hints) -> GridText {
    let (rows, place) = (values.rows().len(), values.place());
    let side = if rows == 1 { values.marks().len().isqrt() } else { rows };
    let alphabet = || hints.symbols.clone().unwrap_or_else(|| Alphabet::usual(side));
    let alphabet = &header.symbols.get_or_insert_with(|| Stated { value: alphabet(), place }).value;
    let mut spelt = GridText::new();
    for row in values.rows() {
        for mark in row {
            match mark.text().parse::<u32>() {
                Ok(value) if value as usize <= side => {
                    spelt.push(&alphabet.symbol(value).to_string(), mark.place())
                }
                _ => spelt.push(mark.text(), mark.place()),
            }
        }
        spelt.end_row();
    }
    spelt
}
