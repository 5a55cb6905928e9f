//! Something to read puzzles from, and reading them one by one.

use std::io::{Cursor, Read};
use std::path::Path;
use std::str::FromStr;

use puzzle_draw::words::describe;
use puzzle_read::{Buffer, Chunk, Chunker, Found, LineFormat, Opened, Unreadable, lines_of};

use crate::loaded::{self, AnyPuzzle};
use crate::read_error::{Excerpts, ReadError};
use crate::read_options::ReadOptions;

pub(crate) const EMPTY: &str = "it is empty: there is no puzzle here";
pub(crate) const NO_PUZZLE: &str = "there is no puzzle here";

/// The bytes of lines that [`Input::puzzles`] reads ahead.
const READ_AHEAD: usize = 1 << 13;

/// A named stream of bytes. Its name is the `source` of its records, and the name's extension
/// helps to tell its format.
#[must_use]
pub struct Input {
    pub(crate) name: String,
    pub(crate) origin: Origin,
    /// The stream and its length if it is a file, or why there is none.
    stream: Result<(Box<dyn Read + Send>, Option<u64>), String>,
    /// Whether no bytes at all stand for the empty board of the read options.
    pub(crate) has_fallback: bool,
}

/// What messages call an input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Its name.
    Named,
    Stdin,
    /// Nothing: it is the empty board of the read options, or new puzzles.
    Made,
}

/// The puzzles of an input, or what is wrong with each.
type Puzzles = Box<dyn Iterator<Item = Result<AnyPuzzle, ReadError>> + Send>;

/// The puzzles in the bytes of a file of any format, or what is wrong with each. One bad puzzle
/// loses no other. There is always at least one item.
pub fn read(
    bytes: &[u8],
    options: &ReadOptions,
) -> impl Iterator<Item = Result<AnyPuzzle, ReadError>> + Send + use<> {
    Input::bytes("", bytes).puzzles(options)
}

/// Reads text that holds exactly one puzzle, in any format.
impl FromStr for AnyPuzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::parse(text, &ReadOptions::new())
    }
}

impl AnyPuzzle {
    /// Reads text that holds exactly one puzzle, in any format.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        // Telling the format of a plain line would take longer than solving it.
        if let Some(values) = options.plain_nine(text.trim_end().as_bytes()) {
            let (empty, value) = (Self::empty(options)?, |cell: usize| i64::from(values[cell]));
            let board = empty.board.with_values(&|cell| Some(value(cell)).filter(|&it| it != 0));
            return Ok(Self { board: board.map_err(ReadError::new)?, ..empty });
        }
        let mut puzzles = read(text.as_bytes(), options);
        let first = puzzles.next().unwrap_or_else(|| Err(ReadError::new(NO_PUZZLE)))?;
        match puzzles.next().transpose()? {
            Some(_) => Err(ReadError::new("there is more than one puzzle here")),
            None => Ok(first),
        }
    }
}

impl Input {
    /// A file that is in memory.
    pub fn bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        let length = bytes.len() as u64;
        Self::stream(name, Cursor::new(bytes), Some(length))
    }

    /// A file of `length` bytes, or with `None` a pipe, whose lines are answered as they come.
    pub fn stream(
        name: impl Into<String>,
        stream: impl Read + Send + 'static,
        length: Option<u64>,
    ) -> Self {
        let stream = Ok((Box::new(stream) as _, length));
        Self { name: name.into(), origin: Origin::Named, stream, has_fallback: false }
    }

    /// A pipe that records call `-`, and messages `<stdin>`.
    pub fn stdin(stream: impl Read + Send + 'static) -> Self {
        Self { origin: Origin::Stdin, ..Self::stream("-", stream, None) }
    }

    /// A file that could not be opened. It gives one error record, with `reason` as its message.
    pub fn unreadable(name: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { stream: Err(reason.into()), ..Self::bytes(name, []) }
    }

    /// No file: the empty board that the read options describe, or the puzzles of
    /// [`Verb::Generate`](crate::Verb::Generate).
    pub fn made(name: impl Into<String>) -> Self {
        Self { origin: Origin::Made, ..Self::bytes(name, []).or_empty_board() }
    }

    /// Lets an input with no bytes stand for the empty board that the read options describe.
    #[doc(hidden)]
    pub fn or_empty_board(self) -> Self {
        Self { has_fallback: true, ..self }
    }

    /// Its puzzles, or what is wrong with each, as [`read`] gives them. Lines are streamed.
    pub fn puzzles(
        self,
        options: &ReadOptions,
    ) -> impl Iterator<Item = Result<AnyPuzzle, ReadError>> + Send + use<> {
        let only = |puzzle| -> Puzzles { Box::new(std::iter::once(puzzle)) };
        let (has_fallback, extension) = (self.has_fallback, self.extension());
        let (options, excerpts) = (options.clone(), Excerpts::default());
        let mut puzzles = match self.open(&options) {
            Err(error) => only(Err(error)),
            Ok(Opened::Empty) if has_fallback => only(AnyPuzzle::empty(&options)),
            Ok(Opened::Empty) => only(Err(ReadError::new(EMPTY))),
            Ok(Opened::Lines { format, chunker, .. }) => of_lines(format, chunker, options),
            Ok(Opened::Document(text, _)) => {
                let entries =
                    puzzle_read::read_document(text.clone(), extension.as_deref(), &options.reader);
                Box::new(entries.map(move |found| load(found, (&text, 1), &options, &excerpts)))
            }
        };
        let first = puzzles.next().unwrap_or_else(|| Err(ReadError::new(NO_PUZZLE)));
        std::iter::once(first).chain(puzzles)
    }

    /// Whether files with this extension, in lower case, are taken for puzzles in a folder.
    pub fn is_puzzle_extension(extension: &str) -> bool {
        puzzle_read::is_puzzle_extension(extension)
    }

    pub(crate) fn extension(&self) -> Option<String> {
        let extension =
            Path::new(self.name.strip_suffix(".gz").unwrap_or(&self.name)).extension()?;
        Some(extension.to_string_lossy().to_lowercase())
    }

    /// Moves up to `limit` bytes from its front to `bytes`. False if it cannot be read.
    pub(crate) fn take_into(&mut self, bytes: &mut Vec<u8>, limit: u64) -> bool {
        let Ok((stream, length)) = &mut self.stream else { return false };
        let _ = bytes.try_reserve(length.unwrap_or(0).min(limit) as usize);
        if let Err(error) = stream.take(limit).read_to_end(bytes) {
            self.stream = Err(unreadable(error).message().to_owned());
        }
        self.stream.is_ok()
    }

    /// The input with the bytes that were taken from it back in front.
    pub(crate) fn after(self, taken: impl Read + Send + 'static) -> Self {
        let stream = self.stream.map(|(rest, length)| (Box::new(taken.chain(rest)) as _, length));
        Self { stream, ..self }
    }

    pub(crate) fn open(self, options: &ReadOptions) -> Result<Opened, ReadError> {
        let extension = self.extension();
        let (stream, length) = self.stream.map_err(ReadError::new)?;
        puzzle_read::open(stream, length, extension.as_deref(), &options.reader).map_err(unreadable)
    }
}

pub(crate) fn unreadable(cause: impl Into<Unreadable>) -> ReadError {
    match cause.into() {
        Unreadable::Io(error) => ReadError::new(format!("cannot be read: {}", describe(&error))),
        Unreadable::Content(error) => ReadError::new(error.message()),
    }
}

fn of_lines(format: LineFormat, chunker: Chunker, options: ReadOptions) -> Puzzles {
    let (mut chunker, mut buffer, mut number) = (Some(chunker), Buffer::default(), 0);
    let excerpts = Excerpts::default();
    let next_chunk = move || {
        let mut rest = chunker.take().filter(|chunker| !chunker.is_finished())?;
        let puzzles = match rest.next(READ_AHEAD, format.max_line(), &mut buffer) {
            Err(error) => return Some(vec![Err(unreadable(error))]),
            Ok(Chunk::TooLong) => {
                number += 1;
                vec![load(Err(format.too_long(number)), ("", 1), &options, &excerpts)]
            }
            Ok(Chunk::Lines) => (lines_of(buffer.lines()).filter_map(|line| {
                number += 1;
                let found = format.read_line(line, number, &options.reader)?;
                Some(load(found, (&puzzle_read::decode_line(line), number), &options, &excerpts))
            }))
            .collect(),
        };
        chunker = Some(rest);
        Some(puzzles)
    };
    Box::new(std::iter::from_fn(next_chunk).flatten())
}

/// The puzzle of an entry in `text`, whose first line has the number beside it.
fn load(
    found: Found,
    text: (&str, usize),
    options: &ReadOptions,
    excerpts: &Excerpts,
) -> Result<AnyPuzzle, ReadError> {
    let is_kind_stated = loaded::is_kind_stated(&found, options);
    let puzzle = found.and_then(|entry| loaded::load(entry, options));
    puzzle.map_err(|error| ReadError::of(&error, is_kind_stated).in_text(text, excerpts))
}
