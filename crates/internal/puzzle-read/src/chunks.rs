//! Cutting a stream into chunks of whole lines, without ever waiting for more than one line.

use std::io::{self, Read};

use memchr::{memchr, memchr_iter, memrchr};

/// The least that is read at once, so that a source of slow puzzles is not read line by line.
const MIN_READ: usize = 1 << 13;

/// A worker's copy of a chunk. Its bytes stay allocated and initialised from chunk to chunk.
#[derive(Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    length: usize,
}

impl Buffer {
    /// The lines that it holds.
    pub fn lines(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// Room for `more` bytes after those that it holds.
    fn room(&mut self, more: usize) -> &mut [u8] {
        let end = self.length + more;
        if self.bytes.len() < end {
            self.bytes.resize(end, 0);
        }
        &mut self.bytes[self.length..end]
    }

    fn push(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.length += bytes.len();
    }
}

/// What [`Chunker::next`] found.
#[derive(Debug, PartialEq, Eq)]
pub enum Chunk {
    /// The buffer holds whole lines, each with its `\n`; none at the end of the stream.
    Lines,
    /// One line was over the limit. The rest of it is skipped.
    TooLong,
}

/// Cuts a stream into chunks of whole lines.
pub struct Chunker {
    stream: Box<dyn Read + Send>,
    /// What has been read and not handed out is `pending[start..]`.
    pending: Vec<u8>,
    start: usize,
    at_end: bool,
    is_skipping: bool,
}

impl Chunker {
    /// Cuts `head` and then, unless that is all, `stream`.
    pub fn new(head: Vec<u8>, at_end: bool, stream: Box<dyn Read + Send>) -> Self {
        Self { stream, pending: head, start: 0, at_end, is_skipping: false }
    }

    /// Whether every line has been handed out.
    pub fn is_finished(&self) -> bool {
        self.at_end && self.start == self.pending.len()
    }

    /// Fills `buffer` with about `wanted` bytes of lines: fewer if the input pauses.
    pub fn next(
        &mut self,
        wanted: usize,
        max_line: usize,
        buffer: &mut Buffer,
    ) -> io::Result<Chunk> {
        buffer.length = 0;
        self.skip_long_line(buffer)?;
        let pending = &self.pending[self.start..];
        if let Some(end) = end_of_lines(pending, wanted) {
            buffer.push(&pending[..end]);
            self.start += end;
            return Ok(Chunk::Lines);
        }
        buffer.push(pending);
        self.keep(&[]);
        while !self.at_end {
            let old = buffer.length;
            if old > max_line {
                self.is_skipping = true;
                return Ok(Chunk::TooLong);
            }
            buffer.length += self.read(buffer.room(wanted.max(MIN_READ)))?;
            if let Some(first) = memchr(b'\n', &buffer.lines()[old..]).map(|offset| old + offset) {
                let is_too_long = first > max_line;
                let end = if is_too_long { None } else { end_of_lines(buffer.lines(), wanted) };
                let end = end.unwrap_or(first + 1);
                self.keep(&buffer.lines()[end..]);
                buffer.length = end;
                return Ok(if is_too_long { Chunk::TooLong } else { Chunk::Lines });
            }
        }
        if buffer.length > 0 {
            buffer.push(b"\n");
        }
        Ok(Chunk::Lines)
    }

    fn skip_long_line(&mut self, buffer: &mut Buffer) -> io::Result<()> {
        while self.is_skipping && !self.at_end {
            let room = buffer.room(8 * MIN_READ);
            let length = self.read(room)?;
            if let Some(end) = memchr(b'\n', &room[..length]) {
                self.keep(&room[end + 1..length]);
                self.is_skipping = false;
            }
        }
        Ok(())
    }

    fn keep(&mut self, bytes: &[u8]) {
        self.pending.clear();
        self.pending.extend_from_slice(bytes);
        self.start = 0;
    }

    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let length = read_some(&mut self.stream, room)?;
        self.at_end = length == 0;
        Ok(length)
    }
}

/// Reads what has arrived, waiting only if nothing has.
pub(crate) fn read_some(stream: &mut dyn Read, room: &mut [u8]) -> io::Result<usize> {
    loop {
        match stream.read(room) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// The lines of a chunk, without their `\n`.
pub fn lines_of(chunk: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    memchr_iter(b'\n', chunk).map(move |end| &chunk[std::mem::replace(&mut start, end + 1)..end])
}

/// The end of the first whole line that reaches `wanted` bytes, or else of the last whole line.
fn end_of_lines(bytes: &[u8], wanted: usize) -> Option<usize> {
    let (before, after) = bytes.split_at(wanted.saturating_sub(1).min(bytes.len()));
    let newline = memchr(b'\n', after).map(|offset| before.len() + offset);
    newline.or_else(|| memrchr(b'\n', before)).map(|newline| newline + 1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// A stream that gives a few bytes at a time.
    struct Trickle(io::Cursor<Vec<u8>>, usize);

    impl Read for Trickle {
        fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
            let length = room.len().min(self.1);
            self.0.read(&mut room[..length])
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn every_line_arrives_once_or_is_refused(
            lines in prop::collection::vec("[a-z]{1,30}", 0..20),
            (wanted, step) in (1..80usize, 1..20usize),
            has_last_newline: bool,
        ) {
            const MAX_LINE: usize = 20;
            let text = lines.join("\n") + if has_last_newline && !lines.is_empty() { "\n" } else { "" };
            let stream = Box::new(Trickle(io::Cursor::new(text.into_bytes()), step));
            let (mut chunker, mut buffer) = (Chunker::new(Vec::new(), false, stream), Buffer::default());
            let mut found = String::new();
            while !chunker.is_finished() {
                found += match chunker.next(wanted, MAX_LINE, &mut buffer).unwrap() {
                    Chunk::Lines => std::str::from_utf8(buffer.lines()).unwrap(),
                    Chunk::TooLong => "!\n",
                };
            }
            let expected = |line: &String| if line.len() > MAX_LINE { "!\n".into() } else { format!("{line}\n") };
            prop_assert_eq!(found, lines.iter().map(expected).collect::<String>());
        }
    }
}
