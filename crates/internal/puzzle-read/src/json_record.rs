//! One JSON record: the command's own, or another program's object with a puzzle in it.

use grid_core::ParseError;
use grid_core::text::{GridText, Place};

use crate::cells::{Cells, Notation};
use crate::entry::{Entry, Found, Header, Key};
use crate::json_object::{Object, Raw};
use crate::json_tree::node;
use crate::names::{PUZZLE_NAMES, SOLUTION_NAMES, is_puzzle_name};
use crate::options::{KindInfo, Options, Shape};
use crate::source::{Locator, Piece};
use crate::words::is_label;
use crate::{cell_objects, columns, fpuzzles, lists, literals, one_line, rules, strings};

/// An object that describes a puzzle, or a board by itself. `header` is what its wrappers say.
pub(crate) fn read(record: Piece, header: &Header, options: &Options) -> Found {
    if let Ok(object) = serde_json::from_str(record.text) {
        return read_object(&object, record, header, options);
    }
    let mut reader = Reader { locator: Locator::new(record), options };
    let mut entry = Entry { header: header.clone(), ..Entry::at(record.place) };
    let board =
        serde_json::from_str(record.text).map_err(|_| record.error("this is not valid JSON"))?;
    entry.grid = Some(reader.board(board, &mut entry)?);
    Ok(entry)
}

/// The record that `object`, which is parsed from `source`, is.
pub(crate) fn read_object(
    object: &Object,
    source: Piece,
    header: &Header,
    options: &Options,
) -> Found {
    if has_drawn_cells(object) && fpuzzles::is_puzzle(source.text) {
        return fpuzzles::read(source.text, source.place, options);
    }
    let entry = Entry { header: header.clone(), ..Entry::at(source.place) };
    Reader { locator: Locator::new(source), options }.entry(object, entry)
}

/// Whether an object has a board under the name of `--field`, or else under a usual one.
pub(crate) fn has_board(object: &Object, options: &Options) -> bool {
    has_drawn_cells(object)
        || puzzle_of(object, options).is_some()
        || (options.field.is_none()
            && board_of(object, &SOLUTION_NAMES, options).is_some()
            && !has_other_board(object))
}

/// Whether it has a `size` and rows of objects, as f-puzzles writes.
fn has_drawn_cells(object: &Object) -> bool {
    let is_rows = |grid: Raw| grid.get().starts_with('[') && grid.get().contains('{');
    object.contains_key("size") && object.get("grid").is_some_and(is_rows)
}

/// Whether the puzzle beside a solution may be under a name that is not one of the usual ones.
fn has_other_board(object: &Object) -> bool {
    let is_other = |key: &str| !SOLUTION_NAMES.iter().any(|name| key.eq_ignore_ascii_case(name));
    !object.contains_key("kind")
        && object.iter().any(|(key, value)| {
            is_other(key)
                && (value.get().len() >= 81 || is_puzzle_name(key) && value.get().len() >= 16)
        })
}

fn puzzle_of<'a>(object: &Object<'a>, options: &Options) -> Option<Raw<'a>> {
    let usual = || board_of(object, &PUZZLE_NAMES, options);
    match &options.field {
        // Where a board has an object for each cell, the field is a key of those.
        Some(field) => board_of(object, &[field], options)
            .or_else(|| usual().filter(|&value| holds_cell_objects(value, options))),
        None => usual(),
    }
}

/// The first board under one of `names`. A number, a flag or a label there is none, as in
/// `"puzzle": 17`, and nor is a list of several boards.
fn board_of<'a>(object: &Object<'a>, names: &[&str], options: &Options) -> Option<Raw<'a>> {
    let is_own = object.contains_key("kind") || options.kind.shape != Shape::SymbolSquare;
    let is_board = |value: &Raw| match value.get().as_bytes() {
        [b'"', ..] => {
            is_own || object.iter().len() == 1 || !is_label(value.get().trim_matches('"'))
        }
        [b'[', ..] if value.get().contains('{') => holds_cell_objects(*value, options),
        [b'[', ..] if object.contains_key("kind") => true,
        [b'[', rest @ ..] => {
            let start: Vec<u8> =
                rest.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(84).collect();
            let has_long_string = start.len() == 84
                && start[0] == b'"'
                && start[1..82].iter().all(|byte| byte.is_ascii_digit() || *byte == b'.');
            !(start.starts_with(b"[[") || has_long_string)
        }
        _ => false,
    };
    names.iter().filter_map(|&name| object.stated(name)).find(is_board)
}

/// Whether a value is a list, or rows, of objects that are too small to hold a board each.
pub(crate) fn holds_cell_objects(value: Raw, options: &Options) -> bool {
    let text = value.get();
    if !text.contains('{') {
        return false;
    }
    let inside = text.trim_start_matches(|before: char| before == '[' || before.is_whitespace());
    let first = serde_json::Deserializer::from_str(inside).into_iter::<Object>().next();
    let is_cell = |cell: Object| {
        let is_small = |(key, value): (&str, Raw)| {
            let length =
                value.get().bytes().filter(|byte| !byte.is_ascii_whitespace()).take(64).count();
            length < if value.get().starts_with('[') && !is_puzzle_name(key) { 24 } else { 12 }
        };
        first_of(&cell, &["kind", "size", "status"]).is_none() && cell.iter().all(is_small)
    };
    let fewest = if options.kind.shape == Shape::SymbolSquare { 8 } else { 4 };
    text.starts_with('[')
        && first.and_then(Result::ok).is_some_and(is_cell)
        && text.matches('{').nth(fewest - 1).is_some()
        && text.contains(|digit: char| digit.is_ascii_digit())
}

/// What an object says of the rules of the puzzles inside it. In a wrapper, `size` may be their
/// number and `kind` may be anything.
pub(crate) fn shared_header(
    object: &Object,
    outer: &Header,
    is_wrapper: bool,
    locator: &mut Locator,
    options: &Options,
) -> Result<Header, ParseError> {
    let mut entry = Entry { header: outer.clone(), ..Entry::at(Place::START) };
    let is_shared = |key, value: Raw| match key {
        Key::Kind => options.find_kind(&plain_text(value)).is_some(),
        Key::Size => !is_wrapper && !value.get().starts_with('{'),
        key => matches!(key, Key::Owned(_)),
    };
    set_keys(&mut entry, object, is_shared, locator, options)?;
    Ok(entry.header)
}

/// Sets the keys that `takes`, and refuses any other that states a rule.
fn set_keys(
    entry: &mut Entry,
    object: &Object,
    takes: impl Fn(Key, Raw) -> bool,
    locator: &mut Locator,
    options: &Options,
) -> Result<(), ParseError> {
    let states_kind = entry.header.kind.is_some() || object.stated("kind").is_some();
    let mut taken = Vec::with_capacity(8);
    taken.push("meta");
    for key in Key::of_record(states_kind, options) {
        if let Some(value) = object.stated(key.name()).filter(|&value| takes(key, value)) {
            entry.set(key, node(value, locator))?;
            taken.push(key.name());
        }
    }
    let kind = entry.header.kind(options);
    for (key, value) in
        object.iter().filter(|(key, _)| !taken.iter().any(|name| key.eq_ignore_ascii_case(name)))
    {
        if let Some(rule) = rules::unread(key, value.get(), kind) {
            return Err(rules::refusal(rule, kind, locator.piece_of(value.get()).place));
        }
    }
    Ok(())
}

pub(crate) fn first_of<'a>(object: &Object<'a>, names: &[&str]) -> Option<Raw<'a>> {
    names.iter().find_map(|name| object.stated(name))
}

/// A string's value, or any other value as it is written.
fn plain_text(value: Raw) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
}

struct Reader<'a> {
    locator: Locator<'a>,
    options: &'a Options,
}

impl Reader<'_> {
    fn entry(&mut self, object: &Object, mut entry: Entry) -> Found {
        let options = self.options;
        set_keys(&mut entry, object, |_, _| true, &mut self.locator, options)?;
        entry.meta = object.get("meta").and_then(|meta| serde_json::from_str(meta.get()).ok());
        let blocked = object.stated("blocked").map(|cells| self.cells(cells)).transpose()?;
        let mut board = |value| {
            let cells = self.board(value, &mut entry)?;
            Ok::<_, ParseError>(block(cells, blocked.as_deref().unwrap_or_default()))
        };
        let puzzle = puzzle_of(object, options);
        let grid = puzzle.map(&mut board).transpose()?;
        let solution = board_of(object, &SOLUTION_NAMES, options)
            .filter(|_| puzzle.is_some() || options.field.is_none());
        let solution = solution.map(board).transpose()?;
        let status = object.stated("status").map(plain_text);
        if options.keeps_columns {
            entry.columns = columns::of_object(object, puzzle);
        }
        Entry { grid, solution, ..entry }.finish_record(status.as_deref(), options)
    }

    fn board(&mut self, value: Raw, entry: &mut Entry) -> Result<Cells, ParseError> {
        let kind = entry.header.kind(self.options);
        if holds_cell_objects(value, self.options) {
            cell_objects::read(entry, &node(value, &mut self.locator), kind, self.options)?;
            return Ok(entry.grid.take().unwrap_or_default());
        } else if value.get().starts_with('"') && one_line::is_code(&plain_text(value)) {
            let place = self.locator.piece_of(value.get()).place;
            let linked = one_line::read(Piece { text: &plain_text(value), place }, self.options)?;
            return Ok(entry.adopt(linked));
        }
        let mut cells = self.grid(value, kind)?;
        // A flat list of numbers is a board of the stated size, or a square.
        if kind.shape != Shape::SymbolSquare && value.get().matches('[').count() == 1 {
            let columns = entry.header.size.as_ref().map(|size| size.value).or(self.options.size);
            cells.text =
                literals::fold(&cells.text, columns.map(|size| size.1)).unwrap_or(cells.text);
        }
        Ok(cells)
    }

    fn grid(&mut self, value: Raw, kind: KindInfo) -> Result<Cells, ParseError> {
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

    fn cells(&mut self, value: Raw) -> Result<Vec<(usize, usize)>, ParseError> {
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
