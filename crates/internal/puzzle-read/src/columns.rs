//! The fields of a record as its file has them, for an output that carries them along.

use crate::json_object::{Object, Raw};
use crate::packed::{self, Packed};

/// One field of a row, a line or a JSON record.
#[derive(Clone, Debug)]
pub struct Column {
    /// The name in its header, or its key. One that has none is `column_1`, `column_2` and so on.
    pub name: String,
    /// Its value, without quotes.
    pub text: String,
    /// Whether that is JSON other than a string, such as a number or a list.
    pub is_json: bool,
    /// Whether it holds the puzzle.
    pub is_puzzle: bool,
}

impl Column {
    /// The text field at `place`, from 0.
    pub(crate) fn new(name: Option<&str>, place: usize, text: String, is_puzzle: bool) -> Self {
        let name = name.filter(|name| !name.is_empty()).map(str::to_owned);
        let name = name.unwrap_or_else(|| format!("column_{}", place + 1));
        Self { name, text, is_json: false, is_puzzle }
    }
}

/// The keys of an object in the order of its file, of which one may have the `puzzle`.
pub(crate) fn of_object(object: &Object, puzzle: Option<Raw>) -> Vec<Column> {
    let column = |(place, (key, value)): (usize, (&str, Raw))| {
        let string = serde_json::from_str::<String>(value.get()).ok();
        let is_json = string.is_none();
        // A line end in JSON is never inside a string.
        let text =
            string.unwrap_or_else(|| value.get().split(['\n', '\r']).map(str::trim).collect());
        let is_puzzle = puzzle.is_some_and(|puzzle| puzzle.is(value));
        Column { is_json, ..Column::new(Some(key), place, text, is_puzzle) }
    };
    object.as_written().into_iter().enumerate().map(column).collect()
}

/// The puzzle on a line that has no header, and whatever stands beside it.
pub(crate) fn of_line(line: &str) -> Vec<Column> {
    let Some(Packed::At(puzzle)) = packed::find_packed(line.as_bytes()) else { return Vec::new() };
    let delimiter = ['\t', ',', ';'].into_iter().find(|&delimiter| line.contains(delimiter));
    let (fields, comment) = line.split_once("# ").unwrap_or((line, ""));
    let fields: Vec<&str> = match delimiter.filter(|&delimiter| fields.contains(delimiter)) {
        Some(delimiter) => fields.split(delimiter).collect(),
        None => fields.split([' ', ':', '|']).filter(|field| !field.is_empty()).collect(),
    };
    let column = |(place, field): (usize, &str)| {
        let text = field.trim().trim_matches('"');
        let is_puzzle = line.get(puzzle.clone()) == Some(text);
        Column::new(is_puzzle.then_some("puzzle"), place, text.to_owned(), is_puzzle)
    };
    let comment = (!comment.is_empty())
        .then(|| Column::new(Some("comment"), 0, comment.trim().to_owned(), false));
    fields.into_iter().enumerate().map(column).chain(comment).collect()
}
