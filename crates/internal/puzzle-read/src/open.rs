//! Reading as much of a stream as it takes to tell lines from a document.

use std::io::{self, Read};
use std::sync::Arc;

use grid_core::ParseError;

use crate::chunks::{Chunker, read_some};
use crate::decode::{MAX_DOCUMENT, decode, too_large};
use crate::line_file::LineFormat;
use crate::options::Options;
use crate::sniff::{Sniff, sniff};

/// The most that is read to decide the format.
const HEAD: usize = 1 << 16;

/// A stream whose shape is known.
pub enum Opened {
    /// One puzzle a line.
    Lines {
        /// How to read a line.
        format: LineFormat,
        /// The lines.
        chunker: Chunker,
        /// Whether it is a file with just one puzzle.
        is_single: bool,
    },
    /// Text that is read whole, and its length in the file.
    Document(Arc<String>, u64),
    /// No bytes at all.
    Empty,
}

/// Why a stream cannot be read at all.
#[derive(Debug)]
pub enum Unreadable {
    /// The stream failed.
    Io(io::Error),
    /// It is no text, or too much.
    Content(ParseError),
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<ParseError> for Unreadable {
    fn from(error: ParseError) -> Self {
        Self::Content(error)
    }
}

/// Finds the shape of `stream`. With a `length` it is a file, which never keeps a reader waiting.
pub fn open(
    mut stream: Box<dyn Read + Send>,
    length: Option<u64>,
    extension: Option<&str>,
    options: &Options,
) -> Result<Opened, Unreadable> {
    let mut head = Vec::new();
    loop {
        let at_end = match length {
            Some(length) => {
                head.reserve(length.min(HEAD as u64) as usize + 1);
                (&mut stream).take(HEAD as u64).read_to_end(&mut head)? < HEAD
            }
            None => {
                let old = head.len();
                head.resize(HEAD, 0);
                let new = read_some(&mut stream, &mut head[old..])?;
                head.truncate(old + new);
                new == 0
            }
        };
        if head.is_empty() {
            return Ok(Opened::Empty);
        }
        match sniff(&head, at_end, extension, options) {
            Sniff::NeedMore => {}
            Sniff::Lines(format) => {
                let lines = head.split(|&byte| byte == b'\n');
                let mut puzzles = lines.filter(|line| format.holds_puzzle(line));
                let is_single = at_end && length.is_some() && puzzles.nth(1).is_none();
                return Ok(Opened::Lines {
                    format,
                    chunker: Chunker::new(head, at_end, stream),
                    is_single,
                });
            }
            Sniff::Document => {
                if !at_end {
                    read_rest(&mut stream, length, &mut head)?;
                }
                let length = head.len() as u64;
                return Ok(Opened::Document(Arc::new(decode(head)?), length));
            }
        }
    }
}

/// Reads a document to its end, or refuses it as soon as it is known to be over the limit.
fn read_rest(
    stream: &mut dyn Read,
    length: Option<u64>,
    bytes: &mut Vec<u8>,
) -> Result<(), Unreadable> {
    if length.is_some_and(|length| length > MAX_DOCUMENT as u64) {
        return Err(too_large().into());
    }
    let out_of_memory = |_| io::Error::from(io::ErrorKind::OutOfMemory);
    let mut step = length.map_or(HEAD, |length| (length as usize + 1).saturating_sub(bytes.len()));
    while bytes.len() < MAX_DOCUMENT {
        step = step.clamp(1, MAX_DOCUMENT - bytes.len());
        bytes.try_reserve_exact(step).map_err(out_of_memory)?;
        if stream.take(step as u64).read_to_end(bytes)? < step {
            return Ok(());
        }
        step = bytes.len();
    }
    match read_some(stream, &mut [0])? {
        0 => Ok(()),
        _ => Err(too_large().into()),
    }
}
