//! Streams that rewrite another as it is read, so that a line file of any length stays one.

use std::io::{self, Read};

use memchr::{memchr, memchr2};

use crate::chunks::read_some;
use crate::decode::NOT_TEXT;

/// The bytes that are read at once.
const BLOCK: usize = 1 << 16;

/// A quoted field that is still open after this many bytes is taken to have a stray quote.
const MAX_QUOTED: usize = 1 << 16;

/// Stands for a line end inside a quoted field.
pub(crate) const INNER_BREAK: u8 = 0x1E;

/// A way to rewrite bytes that arrive in blocks.
pub(crate) trait Filter {
    /// Appends what the start of `input` becomes, and returns the length of that start. The rest
    /// comes again with more behind it, unless this is the end.
    fn apply(&mut self, input: &[u8], at_end: bool, output: &mut Vec<u8>) -> io::Result<usize>;

    /// Whether `input` can pass as it is.
    fn passes(&mut self, _input: &[u8]) -> bool {
        false
    }
}

pub(crate) struct Filtered<R, F> {
    stream: R,
    filter: F,
    waiting: Vec<u8>,
    ready: io::Cursor<Vec<u8>>,
    at_end: bool,
}

impl<R: Read, F: Filter> Filtered<R, F> {
    pub(crate) fn new(stream: R, filter: F) -> Self {
        Self { stream, filter, waiting: Vec::new(), ready: io::Cursor::default(), at_end: false }
    }
}

impl<R: Read, F: Filter> Read for Filtered<R, F> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.ready.read(room)?;
            if length > 0 || room.is_empty() || self.at_end {
                return Ok(length);
            }
            let end = room.len().min(BLOCK);
            let length = read_some(&mut self.stream, &mut room[..end])?;
            self.at_end = length == 0;
            if self.waiting.is_empty() && self.filter.passes(&room[..length]) {
                return Ok(length);
            }
            self.waiting.extend_from_slice(&room[..length]);
            self.ready.set_position(0);
            self.ready.get_mut().clear();
            let used = self.filter.apply(&self.waiting, self.at_end, self.ready.get_mut())?;
            self.waiting.drain(..used);
        }
    }
}

/// From UTF-16 to UTF-8. It holds the function that joins two bytes.
pub(crate) struct Utf16(fn([u8; 2]) -> u16);

impl Utf16 {
    /// `Some` if a file has UTF-16's byte-order mark, or its zero in every other byte.
    pub(crate) fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => Some(Self(u16::from_le_bytes)),
            [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => Some(Self(u16::from_be_bytes)),
            _ => None,
        }
    }
}

impl Filter for Utf16 {
    fn apply(&mut self, input: &[u8], at_end: bool, output: &mut Vec<u8>) -> io::Result<usize> {
        let not_text = || io::Error::new(io::ErrorKind::InvalidData, NOT_TEXT);
        let (mut pairs, _) = input.as_chunks();
        if let [before @ .., last] = pairs
            && (0xD800..0xDC00).contains(&self.0(*last))
        {
            pairs = before;
        }
        for character in char::decode_utf16(pairs.iter().copied().map(self.0)) {
            let character = character.map_err(|_| not_text())?;
            output.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
        if at_end && 2 * pairs.len() < input.len() { Err(not_text()) } else { Ok(2 * pairs.len()) }
    }
}

/// Puts each row of a CSV on one line. A line end inside quotes becomes [`INNER_BREAK`], and an
/// empty line after the row makes up for it, so that all rows keep their line numbers.
pub(crate) struct OneRowALine {
    delimiter: u8,
    /// The last byte that has been passed on, spaces aside.
    previous: u8,
    owed_lines: usize,
}

impl OneRowALine {
    pub(crate) fn new(delimiter: u8) -> Self {
        Self { delimiter, previous: b'\n', owed_lines: 0 }
    }

    fn saw(&mut self, bytes: &[u8]) {
        self.previous = bytes.iter().rfind(|&&byte| byte != b' ').copied().unwrap_or(self.previous);
    }

    /// The length of the quoted field that `rest` starts with; 1 for a stray quote, and `None` if
    /// it has not all arrived.
    fn field_length(&self, rest: &[u8], at_end: bool) -> Option<usize> {
        let mut at = 1;
        while let Some(found) = memchr(b'"', &rest[at..]) {
            at += found + 1;
            match rest.get(at) {
                Some(b'"') => at += 1,
                Some(&next) if next == self.delimiter || b"\r\n ".contains(&next) => {
                    return Some(at);
                }
                Some(_) => return Some(1),
                None => return at_end.then_some(at),
            }
        }
        (at_end || rest.len() > MAX_QUOTED).then_some(1)
    }
}

impl Filter for OneRowALine {
    fn passes(&mut self, input: &[u8]) -> bool {
        let passes = self.owed_lines == 0 && memchr(b'"', input).is_none();
        if passes {
            self.saw(input);
        }
        passes
    }

    fn apply(&mut self, input: &[u8], at_end: bool, output: &mut Vec<u8>) -> io::Result<usize> {
        let mut rest = input;
        while let Some(&first) = rest.first() {
            let length = match first {
                b'"' if self.previous == b'\n' || self.previous == self.delimiter => {
                    let Some(length) = self.field_length(rest, at_end) else { break };
                    length
                }
                b'"' | b'\n' => 1,
                _ => memchr2(b'"', b'\n', rest).unwrap_or(rest.len()),
            };
            let (start, piece) = (output.len(), &rest[..length]);
            output.extend_from_slice(piece);
            if first == b'\n' {
                output.extend(std::iter::repeat_n(b'\n', std::mem::take(&mut self.owed_lines)));
            } else if first == b'"' {
                for at in memchr::memchr_iter(b'\n', piece) {
                    output[start + at] = INNER_BREAK;
                    self.owed_lines += 1;
                }
            }
            self.saw(piece);
            rest = &rest[length..];
        }
        Ok(input.len() - rest.len())
    }
}
