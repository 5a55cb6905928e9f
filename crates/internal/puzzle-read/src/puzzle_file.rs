//! The TOML puzzle file.

use std::borrow::Cow;
use std::sync::Arc;

use grid_core::ParseError;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::cells::Cells;
use crate::entry::{Entries, Entry, Found, Key};
use crate::head::Head;
use crate::options::{KindInfo, Options};
use crate::source::{Locator, MAX_NESTING, Piece, scan_brackets, too_deep};
use crate::value::{self, Node};
use crate::words::quote;
use crate::{lists, strings};

/// The newest version of the format.
const VERSION: i64 = 1;

/// The keys that are no part of a header.
const OTHER_KEYS: [&str; 4] = ["grid", "solution", "version", "meta"];

/// A key that is further than this many edits from every real one gets no suggestion.
const MAX_EDITS: usize = 3;

/// The bytes above which an array grid is kept from the TOML parser, at the cost of one copy.
const LARGE_ARRAY: usize = 1 << 16;

type Value<'a> = Spanned<DeValue<'a>>;

/// How many lines are searched for a key, when the name of a file does not say TOML.
const LINES_SEARCHED: usize = 8;

pub(crate) fn recognises(head: &Head) -> bool {
    head.has_extension("toml")
}

/// Whether a file of another name starts as TOML does, and sets a key of the format.
pub(crate) fn is_likely(head: &Head) -> bool {
    let is_key = |key: &str| all_keys(head.options).any(|known| known == key.trim());
    let sets_key = |line: &str| line.split_once('=').is_some_and(|(key, _)| is_key(key));
    let first = head.first_line();
    (first.contains('=') || first.starts_with('['))
        && head.lines().take(LINES_SEARCHED).any(sets_key)
}

pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    Box::new(try_read(&text, options).unwrap_or_else(|error| vec![Err(error)]).into_iter())
}

/// The puzzles of a file. An error is one that spoils them all.
pub(crate) fn try_read(text: &str, options: &Options) -> Result<Vec<Found>, ParseError> {
    read_exactly(text, options).or_else(|error| {
        // A word processor or a web page may have restyled the spaces and the quotes.
        let plain = |character| match character {
            '\u{a0}' | '\u{202f}' => ' ',
            '“' | '”' | '„' => '"',
            _ => character,
        };
        if text.chars().all(|character| plain(character) == character) {
            return Err(error);
        }
        read_exactly(&text.chars().map(plain).collect::<String>(), options)
    })
}

fn read_exactly(text: &str, options: &Options) -> Result<Vec<Found>, ParseError> {
    let whole = Piece::at_line(text, 1);
    let lean = without_large_arrays(whole)?;
    let mut reader =
        Reader { locator: Locator::new(whole), keys: Key::of_record(true, options), options };
    let root = DeTable::parse(&lean).map_err(|error| reader.syntax_error(&error))?;
    let root = root.get_ref();
    reader.check_version(root)?;
    let Some(puzzles) = root.get("puzzle") else {
        return Ok(Vec::from_iter((!root.is_empty()).then(|| reader.entry(root, 0))));
    };
    if let Some(key) =
        root.keys().find(|key| !matches!(&**key.get_ref(), "puzzle" | "version" | "meta"))
    {
        let message = match all_keys(options).find(|known| known == key.get_ref()) {
            Some(known) => format!("`{known}` belongs below a `[puzzle]` line"),
            None => unknown_key(key.get_ref(), options),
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
    keys: Vec<Key>,
    options: &'a Options,
}

impl Reader<'_> {
    fn entry(&mut self, table: &DeTable, start: usize) -> Found {
        self.check_version(table)?;
        let mut entry = Entry::at(self.locator.place(start));
        for (key, value) in table {
            let name = &**key.get_ref();
            match self.keys.iter().find(|known| known.name() == name) {
                Some(&known) => entry.set(known, self.node(name, value)?)?,
                None if name == "meta" => entry.meta = Some(self.meta(value)?),
                None if OTHER_KEYS.contains(&name) => {}
                None => return Err(self.error(key.span().start, unknown_key(name, self.options))),
            }
        }
        let kind = entry.header.kind(self.options);
        entry.grid = table.get("grid").map(|grid| self.grid(grid, kind)).transpose()?;
        entry.solution = table.get("solution").map(|grid| self.grid(grid, kind)).transpose()?;
        if entry.grid.is_none() && !entry.header.may_give_size() && self.options.size.is_none() {
            return Err(ParseError::new(
                entry.place,
                "a puzzle needs a `grid`, or the `size` of an empty board",
            ));
        }
        Ok(entry)
    }

    fn grid(&mut self, value: &Value, kind: KindInfo) -> Result<Cells, ParseError> {
        let source = self.locator.piece(value.span());
        let grid = match value.get_ref() {
            DeValue::String(text) => strings::grid(source, text, Some(kind))?,
            DeValue::Array(_) => lists::read_one(source, kind)?,
            _ => return Err(source.error("a grid is a string or an array of rows")),
        };
        if grid.rows().len() == 0 {
            return Err(source.error("this grid has no cells"));
        }
        Ok(grid.into())
    }

    /// The tree of a value that is written under `key`.
    fn node(&mut self, key: &str, value: &Value) -> Result<Node, ParseError> {
        let source = self.locator.piece(value.span());
        let value = match value.get_ref() {
            DeValue::String(text) => return Ok(Node::string(text.to_string(), source)),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| number.to_string().into(), value::Value::Integer),
            DeValue::Array(items) => {
                let items = items.iter().map(|item| self.node(key, item));
                value::Value::List(items.collect::<Result<_, _>>()?)
            }
            DeValue::Table(fields) => {
                let fields = fields
                    .iter()
                    .map(|(name, item)| Ok((name.get_ref().to_string(), self.node(key, item)?)));
                value::Value::Table(fields.collect::<Result<_, ParseError>>()?)
            }
            other => {
                return Err(source.error(format!("`{key}` cannot be of type {}", other.type_str())));
            }
        };
        Ok(Node::new(value, source.place))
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
        let version = self.node("version", value).ok();
        let message = match version.and_then(|node| node.value.to_string().parse::<i64>().ok()) {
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

fn is_within(value: &DeValue, depth: usize) -> bool {
    let fits = |inner: &Value| depth > 0 && is_within(inner.get_ref(), depth - 1);
    match value {
        DeValue::Table(table) => table.values().all(fits),
        DeValue::Array(items) => items.iter().all(fits),
        _ => true,
    }
}

fn all_keys(options: &Options) -> impl Iterator<Item = &'static str> {
    Key::of_record(true, options).into_iter().map(Key::name).chain(OTHER_KEYS)
}

fn unknown_key(key: &str, options: &Options) -> String {
    let lower_case: String = key.to_lowercase().chars().take(40).collect();
    let distances = all_keys(options)
        .chain(["puzzle"])
        .map(|known| (strsim::osa_distance(&lower_case, known), known));
    let key = quote(key);
    match distances.min().filter(|&(distance, known)| {
        distance <= MAX_EDITS.min(known.len() / 2 + 1) && distance < known.len()
    }) {
        Some((_, nearest)) => format!("unknown key {key}; did you mean `{nearest}`?"),
        None => {
            let known = all_keys(options).collect::<Vec<_>>().join(", ");
            format!("unknown key {key}; the keys are {known}, and `meta` takes any others")
        }
    }
}
