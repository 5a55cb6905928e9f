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
use crate::sections::Sections;
use crate::source::{Locator, MAX_NESTING, Piece, scan_brackets, too_deep};
use crate::tokens::unquoted;
use crate::value::{self, Node};
use crate::words::quote;
use crate::{lists, punctuation, strings};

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

/// Whether a file that starts as TOML does has only keys that are also common in programs.
pub(crate) fn may_be_code(head: &Head) -> bool {
    let is_own = |key: &str| {
        all_keys(head.options).any(|known| known == key)
            && !["grid", "size", "solution"].contains(&key)
    };
    let is_own_line = |line: &str| {
        line.contains("[puzzle]") || line.split_once('=').is_some_and(|(key, _)| is_own(key.trim()))
    };
    is_likely(head) && !head.lines().any(is_own_line)
}

/// Whether a text is TOML with a `grid`.
pub(crate) fn has_grid(text: &str) -> bool {
    let parses = |text: &str| {
        let lean = without_large_arrays(Piece::at_line(text, 1));
        lean.is_ok_and(|lean| {
            DeTable::parse(&lean).is_ok_and(|root| root.get_ref().contains_key("grid"))
        })
    };
    parses(text) || restyled(text).is_some_and(|text| parses(&text))
}

/// The puzzles of a file. Those of a collection are parsed as they are asked for.
pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    let (whole, options) = (Piece::at_line(&text, 1), options.clone());
    let collection = Sections::of(whole).and_then(|sections| {
        let Some(sections) = sections else { return Ok(None) };
        let shared = sections.shared_text(&text);
        let meta = Reader::new(whole, &options).shared(&shared).or_else(|error| {
            let plain = restyled(&shared).ok_or(error)?;
            Reader::new(whole, &options).shared(&plain)
        })?;
        Ok(Some((sections.puzzles, meta)))
    });
    let (puzzles, meta) = match collection {
        Ok(Some(collection)) => collection,
        Ok(None) => return Box::new(read_part(whole, &options).into_iter()),
        Err(error) => return Box::new(std::iter::once(Err(error))),
    };
    let mut locator = Locator::new(whole);
    let puzzles: Vec<_> =
        puzzles.into_iter().map(|span| (locator.place(span.start), span)).collect();
    Box::new(puzzles.into_iter().flat_map(move |(place, span)| {
        let mut found = read_part(Piece { text: &text[span], place }, &options);
        found.iter_mut().flatten().for_each(|entry| inherit(entry, meta.as_ref()));
        found
    }))
}

/// The puzzles of a whole file, or the one of a section.
fn read_part(part: Piece, options: &Options) -> Vec<Found> {
    let read =
        |text: &str| Reader::new(Piece { text, ..part }, options).all(Piece { text, ..part });
    let found = read(part.text).or_else(|error| read(&restyled(part.text).ok_or(error)?));
    found.unwrap_or_else(|error| vec![Err(error)])
}

/// The text with plain spaces and quotes, if a word processor or a web page has restyled any.
fn restyled(text: &str) -> Option<String> {
    let plain = |character| match character {
        '\u{a0}' | '\u{202f}' => ' ',
        '“' | '”' | '„' => '"',
        _ => character,
    };
    text.chars()
        .any(|character| plain(character) != character)
        .then(|| text.chars().map(plain).collect())
}

fn inherit(entry: &mut Entry, shared: Option<&toml::Table>) {
    for (key, value) in shared.into_iter().flatten() {
        entry.meta.get_or_insert_default().entry(key).or_insert_with(|| value.clone());
    }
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

impl<'a> Reader<'a> {
    fn new(whole: Piece<'a>, options: &'a Options) -> Self {
        Self { locator: Locator::new(whole), keys: Key::of_record(true, options), options }
    }

    /// The puzzles of a document, or of one inline table. An error is one that spoils them all.
    fn all(&mut self, whole: Piece) -> Result<Vec<Found>, ParseError> {
        let lean = without_large_arrays(whole)?;
        if whole.text.starts_with('{') {
            let table = DeValue::parse(&lean).map_err(|error| self.syntax_error(&error))?;
            return Ok(vec![self.puzzle(&table)]);
        }
        let root = DeTable::parse(&lean).map_err(|error| self.syntax_error(&error))?;
        let root = root.get_ref();
        self.check_version(root)?;
        let Some(puzzles) = root.get("puzzle") else {
            return Ok(Vec::from_iter((!root.is_empty()).then(|| self.entry(root, 0))));
        };
        let shared = self.top_level(root)?;
        let tables = puzzles.get_ref().as_array().map_or(std::slice::from_ref(puzzles), |all| all);
        let mut found: Vec<Found> = tables.iter().map(|table| self.puzzle(table)).collect();
        found.iter_mut().flatten().for_each(|entry| inherit(entry, shared.as_ref()));
        Ok(found)
    }

    /// The `meta` in what a collection has outside its puzzles.
    fn shared(&mut self, text: &str) -> Result<Option<toml::Table>, ParseError> {
        let root = DeTable::parse(text).map_err(|error| self.syntax_error(&error))?;
        self.check_version(root.get_ref())?;
        self.top_level(root.get_ref())
    }

    /// The `meta` beside `puzzle`, where no other key belongs.
    fn top_level(&mut self, root: &DeTable) -> Result<Option<toml::Table>, ParseError> {
        if let Some(key) =
            root.keys().find(|key| !matches!(&**key.get_ref(), "puzzle" | "version" | "meta"))
        {
            let message = match all_keys(self.options).find(|known| known == key.get_ref()) {
                Some(known) => format!("`{known}` belongs below a `[puzzle]` line"),
                None => unknown_key(key.get_ref(), self.options),
            };
            return Err(self.error(key.span().start, message));
        }
        root.get("meta").map(|meta| self.meta(meta)).transpose()
    }

    fn puzzle(&mut self, table: &Value) -> Found {
        match table.get_ref() {
            DeValue::Table(keys) => self.entry(keys, table.span().start),
            _ => {
                Err(self
                    .error(table.span().start, "`puzzle` is a table; the cells go in its `grid`"))
            }
        }
    }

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
        let symbols = punctuation::symbols(&entry.header, self.options);
        entry.grid =
            table.get("grid").map(|grid| self.grid(grid, kind, symbols.as_deref())).transpose()?;
        entry.solution = table
            .get("solution")
            .map(|grid| self.grid(grid, kind, symbols.as_deref()))
            .transpose()?;
        if entry.grid.is_none() && !entry.header.may_give_size() && self.options.size.is_none() {
            return Err(ParseError::new(
                entry.place,
                "a puzzle needs a `grid`, or the `size` of an empty board",
            ));
        }
        Ok(entry)
    }

    fn grid(
        &mut self,
        value: &Value,
        kind: KindInfo,
        symbols: Option<&str>,
    ) -> Result<Cells, ParseError> {
        let source = self.locator.piece(value.span());
        let grid = match value.get_ref() {
            DeValue::String(text) => {
                match punctuation::grid(source.slice(unquoted(source.text)), symbols) {
                    Some(grid) => grid,
                    None => strings::grid(source, text, Some(kind))?,
                }
            }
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
                let fields = fields.iter().map(|(name, item)| {
                    Ok((name.get_ref().as_ref().into(), self.node(key, item)?))
                });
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
