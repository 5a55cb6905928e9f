//! A kind's keys as the formats write them.

use puzzle_draw::labels::write_number;
use puzzle_read::{Heading, Node, Value};

use super::cells::write_quoted;
use crate::keys::KeyValue;

/// How a table and a missing value are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    Json,
    /// Inline tables, and `[]` for null, which TOML does not have.
    Toml,
}

pub(super) fn write_value(value: &Value, syntax: Syntax, out: &mut Vec<u8>) {
    let is_json = syntax == Syntax::Json;
    match value {
        Value::Null => out.extend_from_slice(if is_json { b"null" } else { b"[]" }),
        Value::Integer(number) => write_number(*number, out),
        Value::Text(text) => write_quoted(text, out),
        Value::List(items) => {
            out.push(b'[');
            for (index, item) in items.iter().enumerate() {
                out.extend((index > 0).then_some(b','));
                write_value(&item.value, syntax, out);
            }
            out.push(b']');
        }
        Value::Table(fields) => {
            out.extend_from_slice(if is_json { b"{" } else { b"{ " });
            for (index, (name, item)) in fields.iter().enumerate() {
                if index > 0 {
                    out.extend_from_slice(if is_json { b"," } else { b", " });
                }
                let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
                match !is_json && !name.is_empty() && name.bytes().all(is_bare) {
                    true => out.extend_from_slice(name.as_bytes()),
                    false => write_quoted(name, out),
                }
                out.extend_from_slice(if is_json { b":" } else { b" = " });
                write_value(&item.value, syntax, out);
            }
            out.extend_from_slice(if is_json { b"}" } else { b" }" });
        }
    }
}

/// The value of a key in a puzzle file. A list of lists or of tables has a line for each.
pub(super) fn write_toml(value: &Value, out: &mut Vec<u8>) {
    let is_nested = |item: &Node| matches!(item.value, Value::List(_) | Value::Table(_));
    match value {
        Value::List(items) if items.len() > 1 && items.iter().any(is_nested) => {
            out.extend_from_slice(b"[\n");
            for item in items {
                out.extend_from_slice(b"  ");
                write_value(&item.value, Syntax::Toml, out);
                out.extend_from_slice(b",\n");
            }
            out.push(b']');
        }
        _ => write_value(value, Syntax::Toml, out),
    }
}

/// The keys of a puzzle's rules as phrases of its heading. The last names those that are only
/// drawn, so that a reader refuses the drawing and does not take it for a plainer puzzle.
pub(super) fn rule_phrases(keys: &[KeyValue]) -> impl Iterator<Item = String> {
    let drawn = keys.iter().filter(|(key, _)| key.heading == Heading::Omitted);
    let drawn: Vec<_> = drawn.map(|(key, _)| key.name.replace('_', " ")).collect();
    let drawn = (!drawn.is_empty()).then(|| format!("with {}", grid_core::listed(drawn, "and")));
    keys.iter().filter_map(phrase).chain(drawn)
}

/// A key as a phrase in the heading above a board, if it belongs there.
pub(super) fn phrase((key, value): &KeyValue) -> Option<String> {
    let word = |item: &Node| item.value.to_string();
    let words = match value {
        Value::List(items) => items.iter().map(word).collect::<Vec<_>>().join(" "),
        _ => value.to_string(),
    };
    match (key.heading, value) {
        (Heading::Omitted, _) => None,
        (Heading::Bare, _) => Some(words),
        (Heading::Noun, Value::Text(_)) => Some(format!("{words} {}", key.name)),
        (Heading::Named | Heading::Noun, _) => Some(format!("{} {words}", key.name)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tree_is_written_as_json_and_as_toml() {
        let cells = Value::list([Value::list([1, 2]), "r1c3".into()]);
        let cages = Value::list([Value::table([("sum", 3.into()), ("a b", cells)]), Value::Null]);
        let written = [Syntax::Json, Syntax::Toml].map(|syntax| {
            let mut out = Vec::new();
            write_value(&cages, syntax, &mut out);
            String::from_utf8(out).unwrap()
        });
        assert_eq!(written[0], r#"[{"sum":3,"a b":[[1,2],"r1c3"]},null]"#);
        assert_eq!(written[1], r#"[{ sum = 3, "a b" = [[1,2],"r1c3"] },[]]"#);
    }
}
