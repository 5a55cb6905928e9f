//! The keys of one table of a plan, taken one by one so that any that is left can be refused.

use std::fmt::Display;
use std::ops::RangeInclusive;

use grid_core::text::Place;
use grid_core::{ParseError, listed};
use puzzle_read::{Node, Value};

pub(super) struct Fields<'a> {
    pub(super) place: Place,
    /// What messages call the table.
    name: &'static str,
    left: Vec<(&'a str, &'a Node)>,
    /// The keys that have been asked for.
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub(super) fn of(table: &'a Node, name: &'static str) -> Result<Self, ParseError> {
        let Value::Table(fields) = &table.value else {
            return Err(table.error(format!("{name} must be a table")));
        };
        let left = fields.iter().map(|(key, node)| (&**key, node)).collect();
        Ok(Self { place: table.place, name, left, known: Vec::new() })
    }

    /// The value of `key`, which may be written with `-` for `_` as a flag is.
    pub(super) fn take(&mut self, key: &'static str) -> Option<&'a Node> {
        self.known.push(key);
        self.take_unlisted(key)
    }

    /// The same for a key that is too rare to be named to someone who has mistyped another.
    pub(super) fn take_unlisted(&mut self, key: &str) -> Option<&'a Node> {
        let index = self.left.iter().position(|(name, _)| name.replace('-', "_") == key)?;
        Some(self.left.remove(index).1)
    }

    /// What `parse` makes of the value of `key`, as it would of a flag's.
    pub(super) fn parsed<T, E: Display>(
        &mut self,
        key: &'static str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, ParseError> {
        let read = |node: &Node| {
            let text = match node.list() {
                Some(items) => {
                    items.iter().map(|it| it.value.to_string()).collect::<Vec<_>>().join(",")
                }
                None => node.value.to_string(),
            };
            parse(&text).map_err(|error| node.error(format!("`{key}`: {error}")))
        };
        self.take(key).map(read).transpose()
    }

    pub(super) fn text(&mut self, key: &'static str) -> Result<Option<String>, ParseError> {
        self.take(key).map(|node| text(node, key)).transpose()
    }

    pub(super) fn number(
        &mut self,
        key: &'static str,
        range: RangeInclusive<u64>,
    ) -> Result<Option<u64>, ParseError> {
        self.parsed(key, |text| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| {
                format!("give a whole number from {} to {}", range.start(), range.end())
            })
        })
    }

    /// Refuses the first key that nobody has asked for.
    pub(super) fn finish(self) -> Result<(), ParseError> {
        let Some((key, node)) = self.left.iter().min_by_key(|(_, node)| node.place.line()) else {
            return Ok(());
        };
        let (key, known): (String, _) = (key.chars().take(40).collect(), listed(self.known, "and"));
        Err(node.error(format!("`{key}` is not a key of {}, which takes {known}", self.name)))
    }
}

/// A single value as text.
pub(super) fn text(node: &Node, key: &str) -> Result<String, ParseError> {
    match &node.value {
        Value::Text(_) | Value::Integer(_) => Ok(node.value.to_string()),
        _ => Err(node.error(format!("`{key}`: give text in quotes"))),
    }
}

/// The choice with this name, in any letter case.
pub(super) fn one_of<T: Copy>(choices: &[(&str, T)], word: &str) -> Result<T, String> {
    let chosen = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(word.trim()));
    let names = || listed(choices.iter().map(|choice| choice.0), "or");
    chosen.map(|choice| choice.1).ok_or_else(|| format!("give {}", names()))
}
