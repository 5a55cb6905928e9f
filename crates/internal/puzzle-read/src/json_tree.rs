//! From JSON that is known to be valid to a tree of [`Node`]s, in one pass.
//!
//! serde_json gives no places, and to find them through its raw values would parse a list once for
//! each level of its nesting.

use serde_json::value::RawValue;

use crate::source::{Locator, Piece, scan_brackets, string_length};
use crate::value::{Node, Value};

/// The list or the object that `text` is, if it is one.
pub(crate) fn nested(text: Piece) -> Option<Node> {
    scan_brackets(text, drop).ok().filter(|()| text.text.starts_with(['[', '{']))?;
    Some(node(serde_json::from_str(text.text).ok()?, &mut Locator::new(text)))
}

/// The tree of a value whose nesting is known to be within the limit.
pub(crate) fn node(value: &RawValue, locator: &mut Locator) -> Node {
    next_node(&mut value.get(), locator)
}

fn next_node(rest: &mut &str, locator: &mut Locator) -> Node {
    let token = next_token(rest);
    let source = locator.piece_of(token);
    let value = match token {
        "[" => Value::List(
            std::iter::from_fn(|| has_more(rest).then(|| next_node(rest, locator))).collect(),
        ),
        "{" => {
            let field =
                || has_more(rest).then(|| (string(next_token(rest)), next_node(rest, locator)));
            Value::Table(std::iter::from_fn(field).collect())
        }
        "null" => Value::Null,
        _ if token.starts_with('"') => return Node::string(string(token), source),
        _ => token.parse().map_or_else(|_| token.into(), Value::Integer),
    };
    Node::new(value, source.place).of_values()
}

fn skip_gap(rest: &mut &str) {
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b',' | b':');
    *rest = &rest[rest.bytes().take_while(is_gap).count()..];
}

/// Whether the open list or object has another item. If not, it is closed.
fn has_more(rest: &mut &str) -> bool {
    skip_gap(rest);
    let after_end = rest.strip_prefix([']', '}']);
    *rest = after_end.unwrap_or(rest);
    after_end.is_none() && !rest.is_empty()
}

fn next_token<'a>(rest: &mut &'a str) -> &'a str {
    skip_gap(rest);
    let length = match rest.as_bytes() {
        [b'[' | b'{', ..] => 1,
        [b'"', ..] => string_length(rest.as_bytes()),
        bytes => bytes.iter().take_while(|byte| !b",]} \t\r\n".contains(byte)).count(),
    };
    let token;
    (token, *rest) = rest.split_at(length);
    token
}

fn string(token: &str) -> String {
    let inside = token.get(1..token.len().saturating_sub(1)).unwrap_or_default();
    let unescaped = inside.contains('\\').then(|| serde_json::from_str(token).ok());
    unescaped.flatten().unwrap_or_else(|| inside.to_owned())
}
