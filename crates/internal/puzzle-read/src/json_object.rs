//! The fields of a JSON object, with their values left as they are written.
//!
//! serde_json reads any object. A plain one, as programs write a record, is split by hand in
//! one quicker pass, which matters where reading a puzzle takes longer than solving it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::source::MAX_NESTING;

/// The text of one valid JSON value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Raw<'a>(&'a str);

impl<'a> Raw<'a> {
    pub(crate) fn get(self) -> &'a str {
        self.0
    }

    /// Whether both are written at the same place.
    pub(crate) fn is(self, other: Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<'a> Deserialize<'a> for Raw<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|value| Self(value.get()))
    }
}

/// An object's fields, sorted by key. Of two with one key, the later counts.
#[derive(Debug)]
pub(crate) struct Object<'a>(Vec<(Cow<'a, str>, Raw<'a>)>);

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = BTreeMap::<String, Raw>::deserialize(deserializer)?;
        Ok(Self(fields.into_iter().map(|(key, value)| (key.into(), value)).collect()))
    }
}

impl<'a> Object<'a> {
    /// The object that `text` is, if it has no escape, fraction or repeated key, and is nested
    /// within the limit.
    pub(crate) fn plain(text: &'a str) -> Option<Self> {
        let (bytes, mut fields) = (text.as_bytes(), Vec::with_capacity(8));
        let start = skip_spaces(bytes, 0);
        let field = |at| {
            let (key_end, value) = key(bytes, at)?;
            let end = value_end(bytes, value, 1)?;
            fields.push((Cow::from(&text[at + 1..key_end - 1]), Raw(&text[value..end])));
            Some(end)
        };
        let end = bytes.get(start).filter(|&&byte| byte == b'{');
        let end = end.and_then(|_| items_end(bytes, start, b'}', field))?;
        fields.sort_by(|one, other| one.0.cmp(&other.0));
        let is_distinct = fields.windows(2).all(|pair| pair[0].0 != pair[1].0);
        (is_distinct && skip_spaces(bytes, end) == bytes.len()).then_some(Self(fields))
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&str, Raw<'a>)> {
        self.0.iter().map(|(key, value)| (&**key, *value))
    }

    /// The fields in the order of the file.
    pub(crate) fn as_written(&self) -> Vec<(&str, Raw<'a>)> {
        let mut fields: Vec<_> = self.iter().collect();
        fields.sort_by_key(|(_, value)| value.get().as_ptr().addr());
        fields
    }

    pub(crate) fn get(&self, name: &str) -> Option<Raw<'a>> {
        self.iter().find(|&(key, _)| key == name).map(|(_, value)| value)
    }

    pub(crate) fn contains_key(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// The value under `name` in any letter case, unless it is `null`.
    #[inline]
    pub(crate) fn stated(&self, name: &str) -> Option<Raw<'a>> {
        let (_, value) = self.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        (value.get() != "null").then_some(value)
    }
}

#[inline(always)]
fn skip_spaces(bytes: &[u8], mut at: usize) -> usize {
    while bytes.get(at) == Some(&b' ') {
        at += 1;
    }
    at
}

/// Where the value at `at` ends. It lies inside `depth` lists and objects.
#[inline(always)]
fn value_end(bytes: &[u8], at: usize, depth: usize) -> Option<usize> {
    match *bytes.get(at)? {
        b'"' => string_end(bytes, at),
        b'0' => Some(at + 1),
        b'1'..=b'9' => Some(at + bytes[at..].iter().position(|byte| !byte.is_ascii_digit())?),
        _ => other_end(bytes, at, depth),
    }
}

fn other_end(bytes: &[u8], at: usize, depth: usize) -> Option<usize> {
    match bytes[at..] {
        [b'[' | b'{', ..] if depth == MAX_NESTING => None,
        [b'[', ..] => items_end(bytes, at, b']', |at| value_end(bytes, at, depth + 1)),
        [b'{', ..] => {
            items_end(bytes, at, b'}', |at| value_end(bytes, key(bytes, at)?.1, depth + 1))
        }
        [b'n', b'u', b'l', b'l', ..] | [b't', b'r', b'u', b'e', ..] => Some(at + 4),
        [b'f', b'a', b'l', b's', b'e', ..] => Some(at + 5),
        _ => None,
    }
}

/// Where the list or object at `at` ends. `item` takes an item's start and gives its end.
#[inline(always)]
fn items_end(
    bytes: &[u8],
    at: usize,
    closing: u8,
    mut item: impl FnMut(usize) -> Option<usize>,
) -> Option<usize> {
    let mut at = skip_spaces(bytes, at + 1);
    if bytes.get(at) == Some(&closing) {
        return Some(at + 1);
    }
    loop {
        at = item(at)?;
        match *bytes.get(at)? {
            b',' => at = skip_spaces(bytes, at + 1),
            byte => return (byte == closing).then_some(at + 1),
        }
    }
}

/// Where the key at `at` ends, and where its value starts.
#[inline(always)]
fn key(bytes: &[u8], at: usize) -> Option<(usize, usize)> {
    let end = bytes.get(at).filter(|&&byte| byte == b'"').and_then(|_| string_end(bytes, at))?;
    (bytes.get(end) == Some(&b':')).then(|| (end, skip_spaces(bytes, end + 1)))
}

#[inline(always)]
fn string_end(bytes: &[u8], at: usize) -> Option<usize> {
    let inside = &bytes[at + 1..];
    let length = inside.iter().position(|byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
    (inside[length] == b'"').then_some(at + length + 2)
}

#[cfg(test)]
mod tests {
    use search_kit::Rng;

    use super::*;

    #[test]
    fn a_plain_object_is_split_as_serde_splits_it() {
        let whole = r#"{"b": [[0,12],[]], "é":{"a":null,"c":[true,false]},"a":"r1c2","":{}}"#;
        assert!(Object::plain(whole).is_some());
        let (marks, mut rng): (Vec<char>, _) =
            (r#"{}[]",: 01ab\.-"#.chars().collect(), Rng::new(1));
        let mut plain = 0;
        for _ in 0..20_000 {
            let mut text: Vec<char> = whole.chars().collect();
            for _ in 0..=rng.below(2) {
                let (at, mark) = (rng.below(text.len()), marks[rng.below(marks.len())]);
                text.splice(at..at + rng.below(2), std::iter::repeat_n(mark, rng.below(2)));
            }
            let text: String = text.into_iter().collect();
            if let Some(object) = Object::plain(&text) {
                let usual: Object = serde_json::from_str(&text).expect(&text);
                assert_eq!(format!("{object:?}"), format!("{usual:?}"));
                plain += 1;
            }
        }
        assert!(plain > 1000);
    }
}
