//! JSON documents and JSON lines: finding the records, through whatever only wraps them.
//!
//! A record is an object with a board under one of the usual names. In a value that has no record,
//! any list or string with the shape of a board is a puzzle.

use std::ops::Range;
use std::sync::Arc;

use grid_core::ParseError;
use grid_core::text::Place;

use crate::cells::Notation;
use crate::embedded::{self, Pair};
use crate::entry::{Entries, Found, Header};
use crate::head::Head;
use crate::json_object::{Object, Raw};
use crate::json_record::{self as record, first_of, holds_cell_objects};
use crate::names::PUZZLE_NAMES;
use crate::options::Options;
use crate::source::{Locator, Piece, scan_brackets};
use crate::{literals, rules};

/// Whether a file is JSON that does not have a record on each line.
pub(crate) fn recognises(head: &Head) -> bool {
    let start: String =
        head.lines().take(4).flat_map(|line| line.trim_start().chars().take(64)).collect();
    starts(&start) && !is_record(head.first_line(), head.options)
}

/// Whether the text starts with an object, or with lists of objects.
fn starts(text: &str) -> bool {
    let object = text
        .trim_start_matches(|before: char| before == '[' || before.is_whitespace())
        .strip_prefix('{');
    let is_key = |inside: &str| {
        inside
            .split('"')
            .nth(2)
            .is_none_or(|after| after.trim_start().chars().next().is_none_or(|next| next == ':'))
    };
    object.map(str::trim_start).is_some_and(|inside| {
        inside.starts_with('}') || (inside.starts_with('"') && is_key(inside))
    })
}

/// Whether the line is one whole object, for one puzzle.
pub(crate) fn is_record(line: &str, options: &Options) -> bool {
    serde_json::from_str::<Object>(line).is_ok_and(|object| {
        object.stated("puzzles").is_none_or(|value| !value.get().starts_with('['))
            && (object.contains_key("kind") && record::has_board(&object, options)
                || Finder::find(Piece::at_line(line, 1), options).len() == 1)
    })
}

/// The puzzles in one JSON value after another, each read as it is asked for.
pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    let (records, options) = (Finder::find(Piece::at_line(&text, 1), options), options.clone());
    Box::new(records.into_iter().map(move |record| record.read(&text, &options)))
}

/// The puzzle on a line of JSON lines.
pub(crate) fn read_line(line: Piece, options: &Options) -> Found {
    // Nearly every line is a record by itself, and is then parsed only once.
    let any = || serde_json::from_str(line.text).ok().filter(|_| scan_brackets(line, drop).is_ok());
    if let Some(object) = Object::plain(line.text).or_else(any)
        && object.stated("puzzles").is_none()
        && record::has_board(&object, options)
    {
        return record::read_object(&object, line, &Header::default(), options);
    }
    match &Finder::find(line, options)[..] {
        [record] | [.., record @ Record::Fault(_)] => record.read(line.text, options),
        _ => Err(line.error("one JSON object with one puzzle is needed on each line")),
    }
}

/// Something that describes one puzzle, with what the objects around it say of its rules.
enum Record {
    Value(Range<usize>, Place, Arc<Header>),
    Embedded(Box<Pair>, Arc<Header>),
    Fault(Box<ParseError>),
}

impl Record {
    fn read(&self, text: &str, options: &Options) -> Found {
        match self {
            Self::Value(span, place, header) => {
                record::read(Piece { text: &text[span.clone()], place: *place }, header, options)
            }
            Self::Embedded(pair, header) => pair.read(text, header, Notation::Values, options),
            Self::Fault(error) => Err(ParseError::clone(error)),
        }
    }
}

struct Finder<'a> {
    locator: Locator<'a>,
    options: &'a Options,
    records: Vec<Record>,
}

impl<'a> Finder<'a> {
    /// The records of a text, as far as it is JSON.
    fn find(piece: Piece<'a>, options: &'a Options) -> Vec<Record> {
        let mut finder = Self { locator: Locator::new(piece), options, records: Vec::new() };
        let mut visit_all = || {
            scan_brackets(piece, drop)?;
            for value in serde_json::Deserializer::from_str(piece.text).into_iter::<Raw>() {
                finder.visit(value.map_err(|error| syntax_error(piece, &error))?, &Arc::default());
            }
            Ok(())
        };
        if let Err(error) = visit_all() {
            finder.records.push(Record::Fault(Box::new(error)));
        }
        finder.records
    }

    fn visit(&mut self, value: Raw<'a>, header: &Arc<Header>) {
        let is_unwrapped = match serde_json::from_str::<Object>(value.get()) {
            Ok(object) => self.unwrap(value, &object, header),
            Err(_) if starts(value.get()) && !holds_cell_objects(value, self.options) => {
                items(value).into_iter().for_each(|item| self.visit(item, header));
                Ok(true)
            }
            Err(_) => Ok(false),
        };
        match is_unwrapped {
            Ok(true) => {}
            Ok(false) => {
                let span = self.locator.span_of(value.get());
                self.records.push(Record::Value(
                    span.clone(),
                    self.locator.place(span.start),
                    header.clone(),
                ));
            }
            Err(error) => self.records.push(Record::Fault(Box::new(error))),
        }
    }

    /// Finds the puzzles inside an object, unless it is a record itself.
    fn unwrap(
        &mut self,
        value: Raw,
        object: &Object<'a>,
        outer: &Header,
    ) -> Result<bool, ParseError> {
        let options = self.options;
        let several = object
            .stated("puzzles")
            .filter(|value| value.get().starts_with('[') && options.field.is_none());
        let several = several.filter(|&value| !holds_cell_objects(value, options));
        if several.is_none()
            && (record::has_board(object, options)
                || object.contains_key("status") && object.contains_key("source"))
        {
            return Ok(false);
        }
        let named = first_of(object, &PUZZLE_NAMES).filter(|value| starts(value.get()));
        let mut inner = several.map_or_else(|| values(object), items);
        if several.is_none() {
            let keys = options.all_keys().iter().map(|key| key.name).chain(["meta"]);
            let read: Vec<_> = keys.filter_map(|key| object.stated(key)).collect();
            inner.retain(|&value| {
                !read.iter().any(|&key| key.is(value)) && holds_record(value, options)
            });
            // `{"puzzle": {"grid": …}, "solution": {"grid": …}}` is one puzzle.
            if inner.len() > 1
                && object.stated("solution").is_some_and(|value| holds_record(value, options))
            {
                inner.clear();
            }
        }
        let is_wrapper = several.is_some() || !inner.is_empty();
        let header =
            Arc::new(record::shared_header(object, outer, is_wrapper, &mut self.locator, options)?);
        if !is_wrapper && self.find_embedded(value, &header)? {
            return Ok(true);
        }
        inner.extend(named.filter(|_| !is_wrapper));
        inner.iter().for_each(|&value| self.visit(value, &header));
        Ok(is_wrapper || !inner.is_empty())
    }

    /// Takes whatever has the shape of a board, if anything has.
    fn find_embedded(&mut self, value: Raw, header: &Arc<Header>) -> Result<bool, ParseError> {
        let kind = header.kind(self.options);
        let survey = literals::survey(value.get(), kind.shape, self.options);
        let is_read =
            |name: &str| header.keys.iter().any(|(key, _)| key.eq_ignore_ascii_case(name));
        let mut literals = survey.literals;
        literals.retain(|literal| !literal.names.first().is_some_and(|name| is_read(name)));
        let offset = self.locator.span_of(value.get()).start;
        let pairs = embedded::pairs(&literals, offset, &mut self.locator, self.options);
        if let Some(rule) = survey
            .rule
            .filter(|rule| !pairs.is_empty() && !is_read(rule) && !rules::is_obeyed(rule, kind))
        {
            return Err(rules::refusal(rule, kind, self.locator.piece_of(rule).place));
        }
        let is_any = !pairs.is_empty();
        self.records
            .extend(pairs.into_iter().map(|pair| Record::Embedded(Box::new(pair), header.clone())));
        Ok(is_any)
    }
}

fn items(list: Raw) -> Vec<Raw> {
    serde_json::from_str(list.get()).unwrap_or_default()
}

/// The values of an object, in the order of the file.
fn values<'a>(object: &Object<'a>) -> Vec<Raw<'a>> {
    object.as_written().into_iter().map(|(_, value)| value).collect()
}

/// Whether a value is a record, or wraps one.
fn holds_record(value: Raw, options: &Options) -> bool {
    let any = |values: Vec<Raw>| values.into_iter().any(|value| holds_record(value, options));
    starts(value.get())
        && match serde_json::from_str::<Object>(value.get()) {
            Ok(object) => record::has_board(&object, options) || any(values(&object)),
            Err(_) => holds_cell_objects(value, options) || any(items(value)),
        }
}

fn syntax_error(piece: Piece, error: &serde_json::Error) -> ParseError {
    let place = piece.place_of(Place::new(error.line().max(1), error.column().max(1)));
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    ParseError::new(place, format!("this is not valid JSON: {cause}"))
}
