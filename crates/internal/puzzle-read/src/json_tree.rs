//! From JSON that is known to be valid to a tree of [`Node`]s, in one pass.
//!
//! serde_json gives no places, and to find them through its raw values would parse a list once for
//! each level of its nesting.

use smol_str::SmolStr;

use crate::json_object::Raw;
use crate::source::{Locator, Piece, scan_brackets};
use crate::value::{Node, Value};

/// A list starts with room for a pair of cells, and then gets room for a row. Growing by
/// doubling would take longer than all the rest of the reading.
const FIRST_ROOM: usize = 2;
const SECOND_ROOM: usize = 9;

/// The list or the object that `text` is, if it is one.
pub(crate) fn nested(text: Piece) -> Option<Node> {
    scan_brackets(text, drop).ok().filter(|()| text.text.starts_with(['[', '{']))?;
    Some(node(serde_json::from_str(text.text).ok()?, &mut Locator::new(text)))
}

/// The tree of a value whose nesting is known to be within the limit.
pub(crate) fn node(value: Raw, locator: &mut Locator) -> Node {
    let span = locator.span_of(value.get());
    Reader { text: value.get(), at: 0, offset: span.start, locator }.node()
}

struct Reader<'a, 'b> {
    text: &'a str,
    at: usize,
    /// Where `text` starts in the locator's.
    offset: usize,
    locator: &'a mut Locator<'b>,
}

impl<'a> Reader<'a, '_> {
    #[inline(always)]
    fn node(&mut self) -> Node {
        let first = self.next_byte();
        let place = self.locator.place(self.offset + self.at);
        let value = match first {
            Some(b'[') => self.list(),
            Some(b'{') => self.table(),
            Some(b'"') => {
                let text = self.quoted();
                return Node::string(unquoted(text), Piece { text, place });
            }
            _ => self.word(),
        };
        Node::new(value, place).of_values()
    }

    fn list(&mut self) -> Value {
        self.at += 1;
        let mut items = Vec::with_capacity(FIRST_ROOM);
        while self.has_more() {
            if items.len() == FIRST_ROOM {
                items.reserve(SECOND_ROOM - FIRST_ROOM);
            }
            // A digit or a cell's name is built in its place: moving it there would stall the processor.
            let place = self.locator.place(self.offset + self.at);
            match self.text.as_bytes()[self.at..] {
                [digit @ b'0'..=b'9', b',' | b']', ..] => {
                    self.at += 1;
                    items.push(Node::new(i64::from(digit - b'0'), place).of_values());
                }
                [b'"', b'r', b'0'..=b'9', b'c', b'0'..=b'9', b'"', ..] => {
                    let name = SmolStr::new_inline(&self.text[self.at + 1..][..4]);
                    self.at += 6;
                    items.push(Node::new(Value::Text(name), place));
                }
                _ => items.push(self.node()),
            }
        }
        Value::List(items)
    }

    fn table(&mut self) -> Value {
        self.at += 1;
        let mut fields = Vec::with_capacity(FIRST_ROOM);
        while self.has_more() {
            fields.push((unquoted(self.quoted()), self.node()));
        }
        Value::Table(fields)
    }

    /// Passes over spaces, commas and colons.
    #[inline(always)]
    fn next_byte(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                ..=b' ' | b',' | b':' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    /// Whether the open list or object has another item. If not, it is closed.
    #[inline(always)]
    fn has_more(&mut self) -> bool {
        let is_closed = matches!(self.next_byte(), Some(b']' | b'}') | None);
        self.at += usize::from(is_closed);
        !is_closed
    }

    /// A string with its quotes.
    #[inline(always)]
    fn quoted(&mut self) -> &'a str {
        let (bytes, mut end) = (self.text.as_bytes(), self.at + 1);
        while let Some(&byte) = bytes.get(end).filter(|&&byte| byte != b'"') {
            end += if byte == b'\\' { 2 } else { 1 };
        }
        self.take_until(end + 1)
    }

    #[inline(always)]
    fn word(&mut self) -> Value {
        let rest = self.text.as_bytes().get(self.at..).unwrap_or_default();
        let length = rest.iter().take_while(|byte| !matches!(byte, 0..=b' ' | b',' | b']' | b'}'));
        let word = self.take_until(self.at + length.count());
        match word {
            "null" => Value::Null,
            _ => word.parse().map_or_else(|_| word.into(), Value::Integer),
        }
    }

    #[inline(always)]
    fn take_until(&mut self, end: usize) -> &'a str {
        self.text.get(std::mem::replace(&mut self.at, end)..end).unwrap_or_default()
    }
}

#[inline(always)]
fn unquoted(string: &str) -> SmolStr {
    let inside = string.get(1..string.len().saturating_sub(1)).unwrap_or_default();
    if inside.bytes().any(|byte| byte == b'\\') {
        return serde_json::from_str::<String>(string).map_or_else(|_| inside.into(), Into::into);
    }
    inside.into()
}
