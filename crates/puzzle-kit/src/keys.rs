//! The header keys that kinds own: how one is declared, read and written.
//!
//! A kind declares each key as a [`Key`] in its own file and lists it in its row of the table.
//! Every format then reads it, and `toml` and `json` write it.

use std::fmt::Display;

use grid_core::ParseError;
use grid_core::text::Place;
use puzzle_read::{Header, Heading, KeyInfo, Node, Stated, Value};

/// A header key whose value means a `T`.
pub(crate) struct Key<T> {
    pub(crate) info: KeyInfo,
    parse: fn(&Node) -> Result<T, ParseError>,
    write: fn(&T) -> Value,
}

/// A key with its value, as a board or a flag states it.
pub(crate) type KeyValue = (KeyInfo, Value);

impl<T> Key<T> {
    /// The key `name`. What `write` gives, `parse` must read back.
    pub(crate) const fn new(
        name: &'static str,
        parse: fn(&Node) -> Result<T, ParseError>,
        write: fn(&T) -> Value,
    ) -> Self {
        Self { info: KeyInfo { name, heading: Heading::Omitted, is_alphabet: false }, parse, write }
    }

    /// The same key, shown in the heading above a drawn board.
    pub(crate) const fn in_heading(self, heading: Heading) -> Self {
        Self { info: KeyInfo { heading, ..self.info }, ..self }
    }

    /// The same key, as the one that lists the symbols of the cells.
    pub(crate) const fn listing_symbols(self) -> Self {
        Self { info: KeyInfo { is_alphabet: true, ..self.info }, ..self }
    }

    /// The key with this value.
    pub(crate) fn with(&self, value: &T) -> KeyValue {
        (self.info, (self.write)(value))
    }
}

/// What the file and the flags say about one puzzle.
pub(crate) struct Keys<'a> {
    pub(crate) header: &'a Header,
    pub(crate) flags: &'a [KeyValue],
    /// Where the puzzle starts. What only a flag says is taken to be written there.
    pub(crate) place: Place,
}

impl Keys<'_> {
    /// What `key` says, if it is stated. A flag that contradicts the file is an error.
    pub(crate) fn get<T: PartialEq>(&self, key: &Key<T>) -> Result<Option<Stated<T>>, ParseError> {
        self.get_or(key, None)
    }

    /// Like [`Self::get`], where the file may have `implied` the value without the key.
    pub(crate) fn get_or<T: PartialEq>(
        &self,
        key: &Key<T>,
        implied: Option<Stated<T>>,
    ) -> Result<Option<Stated<T>>, ParseError> {
        let parse =
            |node: &Node| (key.parse)(node).map(|value| Stated { value, place: node.place });
        let file = self.header.get(key.info.name).map(parse).transpose()?.or(implied);
        let flag = self.flags.iter().rfind(|(flag, _)| *flag == key.info);
        let flag =
            flag.map(|(_, value)| parse(&Node::new(value.clone(), self.place))).transpose()?;
        merge(key.info.name, file, flag, |value| shown(&(key.write)(value)))
    }

    /// The name and the place of every key that is stated.
    pub(crate) fn stated(&self) -> impl Iterator<Item = (&'static str, Place)> {
        let in_file = self.header.keys.iter().map(|(name, node)| (*name, node.place));
        in_file.chain(self.flags.iter().map(|(key, _)| (key.name, self.place)))
    }
}

/// What the file says, or else the flag. It is an error if they differ.
pub(crate) fn merge<T: PartialEq>(
    key: &str,
    file: Option<Stated<T>>,
    flag: Option<Stated<T>>,
    show: impl Fn(&T) -> String,
) -> Result<Option<Stated<T>>, ParseError> {
    match (file, flag) {
        (Some(file), Some(flag)) if file.value != flag.value => {
            Err(contradiction(key, file.place, show(&file.value), show(&flag.value)))
        }
        (file, flag) => Ok(file.or(flag)),
    }
}

pub(crate) fn contradiction(
    key: &str,
    place: Place,
    file: impl Display,
    flag: impl Display,
) -> ParseError {
    ParseError::new(place, format!("the file says {key} {file}, but --{key} says {flag}"))
}

/// A value as a message names it. A pair is a height and a width.
fn shown(value: &Value) -> String {
    match value {
        Value::List(pair) if pair.len() == 2 => format!("{}×{}", pair[0].value, pair[1].value),
        _ => value.to_string(),
    }
}
