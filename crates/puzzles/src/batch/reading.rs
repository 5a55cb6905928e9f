//! Opening a source, and reading as much of it as it takes to tell lines from a document.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use grid_core::ParseError;

use crate::commands::Assignment;
use crate::kinds;
use crate::report::Fault;
use crate::session::{self, Failure};
use crate::settings::Reading;
use crate::sources::{Origin, Source, describe};
use puzzle_read::{self as input, Hints, LineFormat, MAX_DOCUMENT, Sniff};
use puzzle_read::{Chunker, read_some};

/// The most that is read to decide the format.
const HEAD: usize = 1 << 16;

/// How long a pipe may be silent before the user is told what the run is waiting for.
const SILENCE: Duration = Duration::from_secs(2);

/// A source whose shape is known.
pub(super) enum Opened {
    /// One puzzle a line. `is_single` says that it is a file with just one.
    Lines {
        format: LineFormat,
        chunker: Chunker,
        is_single: bool,
    },
    /// Text that is read whole, and its length in the file.
    Document(Arc<String>, u64),
    Empty,
}

/// Why a source cannot be read at all.
pub(super) struct Unreadable(pub(super) String);

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        Self(format!("cannot be read: {}", describe(&error)))
    }
}

impl From<ParseError> for Unreadable {
    fn from(error: ParseError) -> Self {
        Self(error.message().to_owned())
    }
}

pub(super) fn extension(path: &Path) -> Option<String> {
    path.extension().map(|extension| extension.to_string_lossy().to_lowercase())
}

pub(super) fn open(source: &Source, hints: &Hints) -> Result<Opened, Unreadable> {
    let (mut stream, length): (Box<dyn Read + Send>, _) = match &source.origin {
        Origin::Made => return Ok(Opened::Empty),
        Origin::Broken { reason, .. } => return Err(Unreadable(reason.clone())),
        Origin::Stdin => (Box::new(io::stdin()), None),
        Origin::Named | Origin::Found { .. } => {
            let file = File::open(&source.path)?;
            let metadata = file.metadata()?;
            (Box::new(file), metadata.is_file().then_some(metadata.len()))
        }
    };
    let extension = extension(&source.path);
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
        match input::sniff(&head, at_end, extension.as_deref(), hints) {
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
                return Ok(Opened::Document(Arc::new(input::decode(head)?), length));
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
        return Err(input::too_large().into());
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
        _ => Err(input::too_large().into()),
    }
}

/// The puzzles of `--against`. Their kind becomes that of the answers.
pub(super) fn assignments(path: &Path, reading: &mut Reading) -> Result<Vec<Assignment>, Failure> {
    let report = |fault: Fault<'_>| {
        session::say(&fault.render(Some(&path.to_string_lossy())));
        Failure::Reported
    };
    let read = || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        let length = file.metadata()?.len();
        read_rest(&mut file, Some(length), &mut bytes)?;
        Ok(Arc::new(input::decode(bytes)?))
    };
    let text = read().map_err(|Unreadable(reason)| report(Fault::new(reason)))?;
    let entries = input::read_document(text.clone(), extension(path).as_deref(), &reading.hints);
    let puzzles: Vec<_> = entries
        .map(|entry| kinds::read(entry?, reading))
        .collect::<Result<_, _>>()
        .map_err(|error| report(Fault::in_text(&error, &text, 1, reading.kind.is_some())))?;
    if let Some(kind) = puzzles.first().map(|puzzle| puzzle.kind)
        && puzzles.iter().all(|puzzle| puzzle.kind.name() == kind.name())
    {
        (reading.kind, reading.hints.kind) = (Some(kind), Some(kind.traits));
    }
    Ok(puzzles.into_iter().map(Assignment::new).collect())
}

/// Whether standard input is a pipe or a file, which may hold puzzles.
pub(super) fn stdin_is_fed() -> bool {
    let metadata = same_file::Handle::stdin().and_then(|stdin| stdin.as_file().metadata());
    #[cfg(unix)]
    let is_pipe = |kind: std::fs::FileType| std::os::unix::fs::FileTypeExt::is_fifo(&kind);
    #[cfg(not(unix))]
    let is_pipe = |_| !io::IsTerminal::is_terminal(&io::stdin());
    metadata.is_ok_and(|metadata| metadata.is_file() || is_pipe(metadata.file_type()))
}

/// Runs `open`, with a note if it takes long. Someone who wants the empty board of `--size` may
/// have inherited a pipe, and only its end can tell that from puzzles that are slow to come.
pub(super) fn explain_wait<T>(open: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        let (_until_open, opened) = mpsc::channel::<()>();
        scope.spawn(move || {
            if opened.recv_timeout(SILENCE) == Err(RecvTimeoutError::Timeout) {
                session::say(
                    "note: waiting for puzzles on standard input; for the empty board, add </dev/null",
                );
            }
        });
        open()
    })
}
