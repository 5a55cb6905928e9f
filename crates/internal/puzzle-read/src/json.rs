//! JSON objects: the command's own records, and other programs' objects with a puzzle in them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use grid_core::ParseError;
use grid_core::text::{GridText, Place};
use serde_json::value::RawValue;

use super::puzzle_file::grid_in_string;
use super::source::{Locator, Piece, scan_brackets};
use super::{Entry, Found, Header, Hints, keys, lists};

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Whether the text starts with an object, or with a list of objects.
pub(crate) fn starts(text: &str) -> bool {
    let text = text.trim_start();
    let object = text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{');
    object.is_some_and(|inside| inside.trim_start().starts_with(['"', '}']))
}

/// Whether the line is one whole object.
pub(crate) fn is_record(line: &str) -> bool {
    serde_json::from_str::<Object>(line).is_ok_and(|object| inner_objects(&object).is_none())
}

/// The puzzles in one JSON value after another, each read as it is asked for.
pub(crate) fn read(text: Arc<String>, hints: &Hints) -> impl Iterator<Item = Found> + use<> {
    let (mut records, hints) = (Vec::new(), hints.clone());
    let end = find_records(Piece::at_line(&text, 1), &mut records);
    let read = move |(span, place)| read_record(Piece { text: &text[span], place }, &hints);
    records.into_iter().map(read).chain(end.err().map(Err))
}

/// The puzzle on a line of JSON lines.
pub(crate) fn read_line(line: Piece, hints: &Hints) -> Found {
    let mut records = Vec::new();
    find_records(line, &mut records)?;
    match &records[..] {
        [(span, _)] => read_record(line.slice(span.clone()), hints),
        _ => Err(line.error("one JSON object with one puzzle is needed on each line")),
    }
}

/// Where a value that should describe one puzzle is written.
type Record = (Range<usize>, Place);

/// Lists the records, as far as the text is JSON.
fn find_records(piece: Piece, records: &mut Vec<Record>) -> Result<(), ParseError> {
    scan_brackets(piece, drop)?;
    let mut locator = Locator::new(piece);
    for value in serde_json::Deserializer::from_str(piece.text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| {
            let place = piece.place_of(Place::new(error.line().max(1), error.column().max(1)));
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            ParseError::new(place, format!("this is not valid JSON: {cause}"))
        })?;
        unwrap_records(value, &mut |record| {
            let span = locator.span_of(record.get());
            records.push((span.clone(), locator.place(span.start)));
        });
    }
    Ok(())
}

/// Visits the records in a value, through the lists and objects that only wrap them.
fn unwrap_records(value: &RawValue, visit: &mut impl FnMut(&RawValue)) {
    let object = serde_json::from_str::<Object>(value.get()).ok();
    let wrapped = object.as_ref().and_then(inner_objects);
    let list = wrapped.or(Some(value).filter(|value| starts(value.get())));
    match list.and_then(|list| serde_json::from_str::<Vec<&RawValue>>(list.get()).ok()) {
        Some(items) => items.into_iter().for_each(|item| unwrap_records(item, visit)),
        None => match wrapped {
            Some(inner) => unwrap_records(inner, visit),
            None => visit(value),
        },
    }
}

/// An object that describes a puzzle, or a board by itself.
fn read_record(record: Piece, hints: &Hints) -> Found {
    let mut reader = Reader { locator: Locator::new(record), hints };
    if let Ok(object) = serde_json::from_str(record.text) {
        return reader.entry(&object, record.place);
    }
    let board =
        serde_json::from_str(record.text).map_err(|_| record.error("this is not valid JSON"))?;
    let mut entry = Entry::at(record.place);
    entry.grid = Some(reader.grid(board, &mut entry.header)?);
    Ok(entry)
}

/// The value that holds the puzzles, if the object only wraps others.
fn inner_objects<'a>(object: &Object<'a>) -> Option<&'a RawValue> {
    let several = first_of(object, &["puzzles"]).filter(|value| value.get().starts_with('['));
    several.or_else(|| first_of(object, &keys::PUZZLE_NAMES).filter(|value| starts(value.get())))
}

fn first_of<'a>(object: &Object<'a>, names: &[&str]) -> Option<&'a RawValue> {
    let named = |name: &str| {
        object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, &value)| value)
    };
    names.iter().find_map(|name| named(name).filter(|value| value.get() != "null"))
}

/// A string's value, or any other value as it is written.
fn plain_text(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
}

struct Reader<'a> {
    locator: Locator<'a>,
    hints: &'a Hints,
}

impl Reader<'_> {
    fn entry(&mut self, object: &Object, place: Place) -> Found {
        let mut entry = Entry::at(place);
        let is_bare_sudoku = self.hints.is_sudoku() && first_of(object, &["kind"]).is_none();
        for key in keys::SETTINGS {
            let applies = !(is_bare_sudoku && keys::MAGIC_SETTINGS.contains(&key));
            if let Some(value) = first_of(object, &[key]).filter(|_| applies) {
                let place = self.locator.piece_of(value.get()).place;
                keys::set(&mut entry, key, Piece { text: &plain_text(value), place })?;
            }
        }
        entry.meta = object.get("meta").and_then(|meta| serde_json::from_str(meta.get()).ok());
        let blocked = first_of(object, &["blocked"]).map(|cells| self.cells(cells)).transpose()?;
        let mut board = |names: &[&str]| {
            // A number or a flag under such a name is no board: `"puzzle": 17`, `"solved": true`.
            let mut values = names.iter().filter_map(|&name| first_of(object, &[name]));
            let grid = values
                .find(|value| value.get().starts_with(['"', '[']))
                .map(|value| self.grid(value, &mut entry.header))
                .transpose()?;
            Ok::<_, ParseError>(
                grid.map(|grid| block(grid, blocked.as_deref().unwrap_or_default())),
            )
        };
        let (grid, solution) = (board(&keys::PUZZLE_NAMES)?, board(&keys::SOLUTION_NAMES)?);
        let status = first_of(object, &["status"]).map(plain_text);
        keys::finish_record(Entry { grid, solution, ..entry }, status.as_deref())
    }

    fn grid(&mut self, value: &RawValue, header: &mut Header) -> Result<GridText, ParseError> {
        let (source, kind) = (self.locator.piece_of(value.get()), self.hints.kind_of(header));
        if source.text.starts_with('"') {
            return grid_in_string(source, &plain_text(value), kind);
        } else if !source.text.starts_with('[') {
            return Err(source.error("a board is a string or a list of rows"));
        }
        let grid = lists::read_one(source, kind)?;
        let is_values = kind.is_some_and(|kind| kind.is_sudoku) && !source.text.contains('"');
        let rows = grid.rows().len();
        match rows {
            0 => Err(source.error("this board has no cells")),
            _ if is_values => Ok(keys::spell(&grid, header, self.hints)),
            _ => Ok(grid),
        }
    }

    fn cells(&mut self, value: &RawValue) -> Result<Vec<(usize, usize)>, ParseError> {
        let source = self.locator.piece_of(value.get());
        let mut cells: Vec<(usize, usize)> = serde_json::from_str(value.get())
            .map_err(|_| source.error("`blocked` is a list of [row, column]"))?;
        cells.sort_unstable();
        Ok(cells)
    }
}

/// The grid with an `x` in each of `cells`, which are sorted.
fn block(grid: GridText, cells: &[(usize, usize)]) -> GridText {
    if cells.is_empty() {
        return grid;
    }
    let mut blocked = GridText::new();
    for (row, marks) in (1..).zip(grid.rows()) {
        for (column, mark) in (1..).zip(marks) {
            let is_blocked = mark.is_blank() && cells.binary_search(&(row, column)).is_ok();
            blocked.push(if is_blocked { "x" } else { mark.text() }, mark.place());
        }
        blocked.end_row();
    }
    blocked
}
