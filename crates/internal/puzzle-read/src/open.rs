//! Reading as much of a stream as it takes to tell lines from a document.

use std::io::{self, Read};
use std::sync::Arc;

use grid_core::ParseError;
use grid_core::text::Place;

use crate::chunks::{Chunker, read_some};
use crate::decode::{MAX_DOCUMENT, NOT_TEXT, decode, has_plain_lines, too_large};
use crate::formats;
use crate::head::{ENOUGH, Head};
use crate::line_file::{LineFormat, LineKind};
use crate::options::Options;
use crate::sniff::{Sniff, judge};
use crate::streams::{Filtered, OneRowALine, Utf16};

/// The most that is read to decide the format.
const HEAD: usize = 1 << 16;

/// The most wrappings that are removed: UTF-16 in gzip. A file can be made to unpack for ever.
const MAX_LAYERS: usize = 2;

type Stream = Box<dyn Read + Send>;

/// A stream whose shape is known.
#[expect(clippy::large_enum_variant, reason = "there is one for each file")]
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
        if error.to_string() == NOT_TEXT {
            Self::Content(refusal(NOT_TEXT))
        } else {
            Self::Io(error)
        }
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
    let (mut head, mut layers) = (Vec::new(), 0);
    loop {
        let at_end = match length {
            Some(length) => {
                head.reserve(length.min(HEAD as u64) as usize + 1);
                (&mut stream).take(HEAD as u64).read_to_end(&mut head)? < HEAD
            }
            None => {
                let old = head.len();
                head.resize(HEAD.max(old + 1), 0);
                let new = read_some(&mut stream, &mut head[old..])?;
                head.truncate(old + new);
                new == 0
            }
        };
        if head.is_empty() {
            return Ok(Opened::Empty);
        }
        // Two bytes of text and a line end are the least that can be told from another encoding.
        if head.len() < 4 && !at_end {
            continue;
        }
        if let Some(wrapping) = Wrapping::of(&head).filter(|_| layers < MAX_LAYERS) {
            stream = wrapping.remove(rejoin(std::mem::take(&mut head), at_end, stream))?;
            layers += 1;
            continue;
        }
        match sniff(&head, at_end, extension, options) {
            Sniff::NeedMore => {}
            Sniff::Lines(format) => {
                return lines(format, head, at_end && length.is_some(), at_end, stream);
            }
            Sniff::Document => {
                if !at_end {
                    read_rest(&mut stream, length.filter(|_| layers == 0), &mut head)?;
                }
                let length = length.unwrap_or(head.len() as u64);
                return Ok(Opened::Document(Arc::new(text_of(head, options)?), length));
            }
        }
    }
}

/// Judges a file by `head`, what has arrived of it.
pub(crate) fn sniff(
    head: &[u8],
    at_end: bool,
    extension: Option<&str>,
    options: &Options,
) -> Sniff {
    if !has_plain_lines(head) || options.marks.has_syntax() {
        return Sniff::Document;
    }
    let head = Head::new(head, at_end, extension, options);
    match formats::matching(&head).next().map_or_else(|| judge(&head), |_| Sniff::Document) {
        Sniff::NeedMore if at_end || head.bytes.len() >= ENOUGH => Sniff::Document,
        verdict => verdict,
    }
}

fn lines(
    format: LineFormat,
    mut head: Vec<u8>,
    is_whole_file: bool,
    mut at_end: bool,
    mut stream: Stream,
) -> Result<Opened, Unreadable> {
    if let LineKind::Table(table) = &format.kind {
        let rows = rejoin(std::mem::take(&mut head), at_end, stream);
        stream = Box::new(Filtered::new(rows, OneRowALine::new(table.delimiter)));
        at_end = is_whole_file;
        if is_whole_file {
            stream.read_to_end(&mut head)?;
        }
    }
    let mut puzzles = head.split(|&byte| byte == b'\n').filter(|line| format.holds_puzzle(line));
    let is_single = is_whole_file && puzzles.nth(1).is_none();
    Ok(Opened::Lines { format, chunker: Chunker::new(head, at_end, stream), is_single })
}

/// A stream with its start put back.
fn rejoin(head: Vec<u8>, at_end: bool, rest: Stream) -> Stream {
    let head = io::Cursor::new(head);
    if at_end { Box::new(head) } else { Box::new(head.chain(rest)) }
}

/// What a stream of text may be wrapped in.
enum Wrapping {
    Gzip,
    Utf16(Utf16),
}

impl Wrapping {
    fn of(head: &[u8]) -> Option<Self> {
        if head.starts_with(b"\x1F\x8B") {
            Some(Self::Gzip)
        } else {
            Utf16::of(head).map(Self::Utf16)
        }
    }

    fn remove(self, stream: Stream) -> Result<Stream, ParseError> {
        match self {
            #[cfg(feature = "gzip")]
            Self::Gzip => Ok(Box::new(flate2::read::MultiGzDecoder::new(stream))),
            #[cfg(not(feature = "gzip"))]
            Self::Gzip => Err(refusal("this is gzip, which this build does not read")),
            Self::Utf16(filter) => Ok(Box::new(Filtered::new(stream, filter))),
        }
    }
}

/// The text of a document. A workbook is a zip archive, or in Excel's old format.
#[cfg_attr(not(feature = "workbooks"), expect(unused_variables))]
fn text_of(bytes: Vec<u8>, options: &Options) -> Result<String, ParseError> {
    if !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return decode(bytes);
    }
    #[cfg(feature = "workbooks")]
    return crate::workbook::to_text(&bytes, options).map_err(refusal);
    #[cfg(not(feature = "workbooks"))]
    Err(refusal("this is a workbook or an archive, which this build does not read"))
}

fn refusal(message: impl Into<String>) -> ParseError {
    ParseError::new(Place::START, message)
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
