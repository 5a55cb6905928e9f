//! The TOML puzzle file.

use std::borrow::Cow;

use grid_core::ParseError;
use grid_core::text::{GridText, Place};
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::source::{Locator, MAX_NESTING, Piece, scan_brackets, too_deep};
use super::{Entry, Found, Hints, Traits, keys, lists};

/// The newest version of the format.
const VERSION: i64 = 1;

/// The keys beside [`keys::SETTINGS`].
const OTHER_KEYS: [&str; 4] = ["grid", "solution", "version", "meta"];

/// A key that is further than this many edits from every real one gets no suggestion.
const NEAR: usize = 3;

/// The bytes above which an array grid is kept from the TOML parser, at the cost of one copy.
const LARGE_ARRAY: usize = 1 << 16;

type Value<'a> = Spanned<DeValue<'a>>;

/// Whether the line sets a key of the format.
pub(crate) fn is_key_line(line: &str) -> bool {
    line.split_once('=').is_some_and(|(key, _)| all_keys().any(|known| known == key.trim()))
}

/// The puzzles of a file. An error is one that spoils them all.
pub(crate) fn read(text: &str, hints: &Hints) -> Result<Vec<Found>, ParseError> {
    read_exactly(text, hints).or_else(|error| {
        // A word processor or a web page may have restyled the spaces and the quotes.
        let plain = |character| match character {
            '\u{a0}' | '\u{202f}' => ' ',
            '“' | '”' | '„' => '"',
            _ => character,
        };
        if text.chars().all(|character| plain(character) == character) {
            return Err(error);
        }
        read_exactly(&text.chars().map(plain).collect::<String>(), hints)
    })
}

fn read_exactly(text: &str, hints: &Hints) -> Result<Vec<Found>, ParseError> {
    let whole = Piece::at_line(text, 1);
    let lean = without_large_arrays(whole)?;
    let mut reader = Reader { locator: Locator::new(whole), hints };
    let root = DeTable::parse(&lean).map_err(|error| reader.syntax_error(&error))?;
    let root = root.get_ref();
    reader.check_version(root)?;
    let Some(puzzles) = root.get("puzzle") else {
        return Ok(Vec::from_iter((!root.is_empty()).then(|| reader.entry(root, 0))));
    };
    if let Some(key) =
        root.keys().find(|key| !matches!(&**key.get_ref(), "puzzle" | "version" | "meta"))
    {
        let message = match all_keys().find(|known| known == key.get_ref()) {
            Some(known) => format!("`{known}` belongs below a `[puzzle]` line"),
            None => unknown_key(key.get_ref()),
        };
        return Err(reader.error(key.span().start, message));
    }
    let tables = puzzles.get_ref().as_array().map_or(std::slice::from_ref(puzzles), |all| all);
    let shared = root.get("meta").map(|meta| reader.meta(meta)).transpose()?;
    let entry = |table: &Value| match table.get_ref() {
        DeValue::Table(keys) => {
            let mut entry = reader.entry(keys, table.span().start)?;
            for (key, value) in shared.iter().flatten() {
                entry.meta.get_or_insert_default().entry(key).or_insert_with(|| value.clone());
            }
            Ok(entry)
        }
        _ => {
            Err(reader.error(table.span().start, "`puzzle` is a table; the cells go in its `grid`"))
        }
    };
    Ok(tables.iter().map(entry).collect())
}

/// The text with spaces for the cells of large array grids. Those are read from the original, and
/// the TOML parser would spend a hundred times their size on them.
fn without_large_arrays(whole: Piece<'_>) -> Result<Cow<'_, str>, ParseError> {
    let (text, mut lean, mut is_in_meta) = (whole.text, Cow::from(whole.text), false);
    scan_brackets(whole, |span| {
        let before = text[..span.start].trim_end_matches([' ', '\t']);
        let Some(key) = before.strip_suffix('=') else {
            is_in_meta = text[span].contains("meta");
            return;
        };
        if span.len() > LARGE_ARRAY && !is_in_meta && text[span.start..].starts_with('[') {
            let key = key.rsplit('\n').next().unwrap_or_default().trim();
            if matches!(key, "grid" | "solution") {
                lean.to_mut()
                    .replace_range(span.start + 1..span.end - 1, &" ".repeat(span.len() - 2));
            }
        }
    })?;
    Ok(lean)
}

struct Reader<'a> {
    locator: Locator<'a>,
    hints: &'a Hints,
}

impl Reader<'_> {
    fn entry(&mut self, table: &DeTable, start: usize) -> Found {
        self.check_version(table)?;
        let mut entry = Entry::at(self.locator.place(start));
        for (key, value) in table {
            match &**key.get_ref() {
                "meta" => entry.meta = Some(self.meta(value)?),
                known if OTHER_KEYS.contains(&known) => {}
                known if keys::SETTINGS.contains(&known) => {
                    let place = self.locator.place(value.span().start);
                    let wrong = || {
                        ParseError::new(
                            place,
                            format!("`{known}` cannot be of type {}", value.get_ref().type_str()),
                        )
                    };
                    let text = plain_text(value.get_ref()).ok_or_else(wrong)?;
                    keys::set(&mut entry, known, Piece { text: &text, place })?;
                }
                unknown => return Err(self.error(key.span().start, unknown_key(unknown))),
            }
        }
        let kind = self.hints.kind_of(&entry.header);
        entry.grid = table.get("grid").map(|grid| self.grid(grid, kind)).transpose()?;
        entry.solution = table.get("solution").map(|grid| self.grid(grid, kind)).transpose()?;
        if entry.grid.is_none() && entry.header.size.is_none() && self.hints.size.is_none() {
            return Err(ParseError::new(
                entry.place,
                "a puzzle needs a `grid`, or the `size` of an empty board",
            ));
        }
        Ok(entry)
    }

    fn grid(&mut self, value: &Value, kind: Option<Traits>) -> Result<GridText, ParseError> {
        let source = self.locator.piece(value.span());
        let grid = match value.get_ref() {
            DeValue::String(text) => grid_in_string(source, text, kind)?,
            DeValue::Array(_) => lists::read_one(source, kind)?,
            _ => return Err(source.error("a grid is a string or an array of rows")),
        };
        if grid.rows().len() == 0 {
            return Err(source.error("this grid has no cells"));
        }
        Ok(grid)
    }

    fn meta(&mut self, value: &Value) -> Result<toml::Table, ParseError> {
        let DeValue::Table(table) = value.get_ref() else {
            return Err(self.error(value.span().start, "`meta` is a table"));
        };
        if !is_within(value.get_ref(), MAX_NESTING) {
            return Err(too_deep(self.locator.place(value.span().start)));
        }
        let table = toml::de::Deserializer::from(Spanned::new(value.span(), table.clone()));
        toml::Table::deserialize(table).map_err(|error| self.syntax_error(&error))
    }

    fn check_version(&mut self, table: &DeTable) -> Result<(), ParseError> {
        let Some(value) = table.get("version") else { return Ok(()) };
        let message = match plain_text(value.get_ref()).and_then(|text| text.parse::<i64>().ok()) {
            Some(1..=VERSION) => return Ok(()),
            Some(newer) if newer > VERSION => {
                format!(
                    "this file is in version {newer} of the format, and this program reads up to version {VERSION}"
                )
            }
            _ => "`version` is a whole number from 1".to_owned(),
        };
        Err(self.error(value.span().start, message))
    }

    fn syntax_error(&mut self, error: &toml::de::Error) -> ParseError {
        let place = self.locator.place(error.span().map_or(0, |span| span.start));
        if error.message().contains("recursion") {
            return too_deep(place);
        }
        ParseError::new(place, format!("this is not valid TOML: {}", error.message()))
    }

    fn error(&mut self, offset: usize, message: impl Into<String>) -> ParseError {
        ParseError::new(self.locator.place(offset), message)
    }
}

/// The grid in a TOML or JSON string whose value is `text` and which is written as `source`.
pub(crate) fn grid_in_string(
    source: Piece,
    text: &str,
    kind: Option<Traits>,
) -> Result<GridText, ParseError> {
    let quotes = if source.text.len() >= 6
        && (source.text.starts_with("\"\"\"") || source.text.starts_with("'''"))
    {
        3
    } else {
        1
    };
    let inside = source.slice(quotes..source.text.len() - quotes);
    if source.text.starts_with('\'') || !inside.text.contains('\\') {
        return inside.grid(kind);
    }
    // Escapes have moved the marks. Nearly all are written as themselves, so find each in turn.
    let (mut locator, mut from) = (Locator::new(inside), 0);
    let grid = Piece::at_line(text, 1).grid(kind).map_err(|error| source.error(error.message()))?;
    let places: Vec<Place> = grid
        .marks()
        .map(|mark| {
            let start = skip_to(inside.text, from, mark.text());
            from = start.map_or(from, |start| start + mark.text().len());
            locator.place(start.unwrap_or(from))
        })
        .collect();
    let mut places = places.into_iter();
    Ok(grid.map_places(|_| places.next().unwrap_or(source.place)))
}

/// Where `mark` is next written, outside any escape and not far from `from`.
fn skip_to(source: &str, from: usize, mark: &str) -> Option<usize> {
    /// More than a ruled line and its indents.
    const FARTHEST: usize = 1024;
    let bytes = source.as_bytes();
    let is_escaped = |at: usize| at > 0 && bytes[at - 1] == b'\\';
    (from..bytes.len())
        .take(FARTHEST)
        .find(|&at| bytes[at..].starts_with(mark.as_bytes()) && !is_escaped(at))
}

/// A string's value, a number's digits, or a list of those.
fn plain_text(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => {
            let parsed = i128::from_str_radix(number.as_str(), number.radix());
            Some(parsed.map_or_else(|_| number.to_string(), |number| number.to_string()))
        }
        DeValue::Array(items) => {
            let flat =
                |item: &Value| plain_text(item.get_ref()).filter(|_| !item.get_ref().is_array());
            Some(format!("[{}]", items.iter().map(flat).collect::<Option<Vec<_>>>()?.join(", ")))
        }
        _ => None,
    }
}

fn is_within(value: &DeValue, depth: usize) -> bool {
    let fits = |inner: &Value| depth > 0 && is_within(inner.get_ref(), depth - 1);
    match value {
        DeValue::Table(table) => table.values().all(fits),
        DeValue::Array(items) => items.iter().all(fits),
        _ => true,
    }
}

fn all_keys() -> impl Iterator<Item = &'static str> {
    keys::SETTINGS.into_iter().chain(OTHER_KEYS)
}

fn unknown_key(key: &str) -> String {
    let lower_case: String = key.to_lowercase().chars().take(40).collect();
    let distances =
        all_keys().chain(["puzzle"]).map(|known| (strsim::osa_distance(&lower_case, known), known));
    let key = keys::quote(key);
    match distances.min().filter(|&(distance, known)| {
        distance <= NEAR.min(known.len() / 2 + 1) && distance < known.len()
    }) {
        Some((_, nearest)) => format!("unknown key {key}; did you mean `{nearest}`?"),
        None => {
            let known = all_keys().collect::<Vec<_>>().join(", ");
            format!("unknown key {key}; the keys are {known}, and `meta` takes any others")
        }
    }
}
