//! A puzzle and the work on it, as the JSON record that the page keeps.

use puzzle_kit::{AnyPuzzle, Format, Job, Verb};
use serde_json::{Map, Value};

use crate::fault::Fault;

pub(crate) type Keys = Map<String, Value>;

/// The fields of a record that are no part of a position.
const OF_THE_RUN: [&str; 6] = ["source", "index", "status", "seconds", "clues", "solution"];

fn written(puzzle: &AnyPuzzle, format: Format) -> Result<String, Fault> {
    let job = Job::new(Verb::Show);
    Ok(job.write(&[job.answer(puzzle.clone())], &format.into())?.text().trim_end().to_owned())
}

fn is_blank(value: &Value) -> bool {
    value.as_array().map_or(value.is_null(), |items| items.iter().all(is_blank))
}

pub(crate) fn keys(puzzle: &AnyPuzzle) -> Result<Keys, Fault> {
    let mut keys: Keys = serde_json::from_str(&written(puzzle, Format::Json)?)?;
    keys.retain(|key, value| match key.as_str() {
        "entries" | "marks" => !is_blank(value),
        key => !OF_THE_RUN.contains(&key),
    });
    Ok(keys)
}

pub(crate) fn text(puzzle: &AnyPuzzle) -> Result<String, Fault> {
    Ok(Value::Object(keys(puzzle)?).to_string())
}

/// An error has no place here, since the user has not seen this text.
pub(crate) fn read(text: &str) -> Result<AnyPuzzle, Fault> {
    text.parse().map_err(|error: puzzle_kit::ReadError| Fault::new(error.message()))
}

/// The position on one line: its cells alone, if they say it all.
pub(crate) fn link(puzzle: &AnyPuzzle) -> Result<String, Fault> {
    let (whole, line) = (text(puzzle)?, written(puzzle, Format::Line)?);
    let says_it_all = read(&line).and_then(|it| text(&it)).is_ok_and(|it| it == whole);
    Ok(if says_it_all { line } else { whole })
}
