//! JSON objects: the command's own records, and other programs' objects with a puzzle in them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use grid_core::ParseError;
use grid_core::text::{GridText, Place};
use serde_json::value::RawValue;

use crate::cells::{Cells, Notation};
use crate::entry::{Entries, Entry, Found, Key};
use crate::head::Head;
use crate::names::{PUZZLE_NAMES, SOLUTION_NAMES};
use crate::options::{KindInfo, Options};
use crate::source::{Locator, Piece, scan_brackets};
use crate::value::{Node, Value};
use crate::{fpuzzles, lists, strings};

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Whether a file is JSON that does not have a record on each line.
pub(crate) fn recognises(head: &Head) -> bool {
    let start: String =
        head.lines().take(3).flat_map(|line| line.trim_start().chars().take(64)).collect();
    starts(&start) && !is_record(head.first_line())
}

/// Whether the text starts with an object, or with a list of objects.
fn starts(text: &str) -> bool {
    let text = text.trim_start();
    let object = text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{');
    object.is_some_and(|inside| inside.trim_start().starts_with(['"', '}']))
}

/// Whether the line is one whole object.
pub(crate) fn is_record(line: &str) -> bool {
    serde_json::from_str::<Object>(line).is_ok_and(|object| inner_objects(&object).is_none())
}

/// The puzzles in one JSON value after another, each read as it is asked for.
pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    let (mut records, options) = (Vec::new(), options.clone());
    let end = find_records(Piece::at_line(&text, 1), &mut records);
    let read = move |(span, place)| read_record(Piece { text: &text[span], place }, &options);
    Box::new(records.into_iter().map(read).chain(end.err().map(Err)))
}

/// The puzzle on a line of JSON lines.
pub(crate) fn read_line(line: Piece, options: &Options) -> Found {
    let mut records = Vec::new();
    find_records(line, &mut records)?;
    match &records[..] {
        [(span, _)] => read_record(line.slice(span.clone()), options),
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
fn read_record(record: Piece, options: &Options) -> Found {
    let mut reader = Reader { locator: Locator::new(record), options };
    if let Ok(object) = serde_json::from_str::<Object>(record.text) {
        if object.contains_key("size") && fpuzzles::is_puzzle(record.text) {
            return fpuzzles::read(record.text, record.place, options);
        }
        return reader.entry(&object, record.place);
    }
    let board =
        serde_json::from_str(record.text).map_err(|_| record.error("this is not valid JSON"))?;
    let mut entry = Entry::at(record.place);
    entry.grid = Some(reader.grid(board, options.kind)?);
    Ok(entry)
}

/// The value that holds the puzzles, if the object only wraps others.
fn inner_objects<'a>(object: &Object<'a>) -> Option<&'a RawValue> {
    let several = first_of(object, &["puzzles"]).filter(|value| value.get().starts_with('['));
    several.or_else(|| first_of(object, &PUZZLE_NAMES).filter(|value| starts(value.get())))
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

/// The list or the object that `text` is, if it is one.
pub(crate) fn nested(text: Piece) -> Option<Node> {
    scan_brackets(text, drop).ok().filter(|()| text.text.starts_with(['[', '{']))?;
    Some(node(serde_json::from_str(text.text).ok()?, &mut Locator::new(text)))
}

/// The tree of a value whose nesting is known to be within the limit.
fn node(value: &RawValue, locator: &mut Locator) -> Node {
    let source = locator.piece_of(value.get());
    let text = source.text;
    let value = match text.as_bytes().first() {
        Some(b'"') => return Node::string(plain_text(value), source),
        Some(b'[') => {
            let items: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
            Value::List(items.into_iter().map(|item| node(item, locator)).collect())
        }
        Some(b'{') => {
            let fields: Object = serde_json::from_str(text).unwrap_or_default();
            Value::Table(fields.into_iter().map(|(key, item)| (key, node(item, locator))).collect())
        }
        _ if text == "null" => Value::Null,
        _ => text.parse().map_or_else(|_| text.into(), Value::Integer),
    };
    Node::new(value, source.place).of_values()
}

struct Reader<'a> {
    locator: Locator<'a>,
    options: &'a Options,
}

impl Reader<'_> {
    fn entry(&mut self, object: &Object, place: Place) -> Found {
        let mut entry = Entry::at(place);
        for key in Key::of_record(first_of(object, &["kind"]).is_some(), self.options) {
            if let Some(value) = first_of(object, &[key.name()]) {
                entry.set(key, node(value, &mut self.locator))?;
            }
        }
        let kind = entry.header.kind(self.options);
        entry.meta = object.get("meta").and_then(|meta| serde_json::from_str(meta.get()).ok());
        let blocked = first_of(object, &["blocked"]).map(|cells| self.cells(cells)).transpose()?;
        let mut board = |names: &[&str]| {
            // A number or a flag under such a name is no board: `"puzzle": 17`, `"solved": true`.
            let mut values = names.iter().filter_map(|&name| first_of(object, &[name]));
            let grid = values
                .find(|value| value.get().starts_with(['"', '[']))
                .map(|value| self.grid(value, kind))
                .transpose()?;
            Ok::<_, ParseError>(
                grid.map(|grid| block(grid, blocked.as_deref().unwrap_or_default())),
            )
        };
        let (grid, solution) = (board(&PUZZLE_NAMES)?, board(&SOLUTION_NAMES)?);
        let status = first_of(object, &["status"]).map(plain_text);
        Entry { grid, solution, ..entry }.finish_record(status.as_deref())
    }

    fn grid(&mut self, value: &RawValue, kind: KindInfo) -> Result<Cells, ParseError> {
        let source = self.locator.piece_of(value.get());
        if source.text.starts_with('"') {
            return strings::grid(source, &plain_text(value), Some(kind)).map(Cells::from);
        } else if !source.text.starts_with('[') {
            return Err(source.error("a board is a string or a list of rows"));
        }
        let text = lists::read_one(source, kind)?;
        if text.rows().len() == 0 {
            return Err(source.error("this board has no cells"));
        }
        let notation = if source.text.contains('"') { Notation::Symbols } else { Notation::Values };
        Ok(Cells { notation, ..text.into() })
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
fn block(grid: Cells, cells: &[(usize, usize)]) -> Cells {
    if cells.is_empty() {
        return grid;
    }
    let mut blocked = GridText::new();
    for (row, marks) in (1..).zip(grid.text.rows()) {
        for (column, mark) in (1..).zip(marks) {
            let is_blocked = mark.is_blank() && cells.binary_search(&(row, column)).is_ok();
            blocked.push(if is_blocked { "x" } else { mark.text() }, mark.place());
        }
        blocked.end_row();
    }
    Cells { text: blocked, ..grid }
}
