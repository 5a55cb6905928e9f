//! Cutting a source into pieces. This is the only work that one source does on one thread at a
//! time, so it does as little as it can.

use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::sync::Arc;

use memchr::memchr_iter;

use super::Run;
use super::pace::Pace;
use super::reading::{self, Opened, Unreadable, explain_wait};
use crate::output::Plan;
use crate::report::{Format, Reporter};
use crate::settings::Verb;
use crate::sources::Origin;
use puzzle_read::{self as input, Found, LineFormat};
use puzzle_read::{Buffer, Chunk, Chunker};

/// The most bytes of lines in a piece. Larger pieces keep the lanes of the 9×9 solver fuller and
/// make fewer system calls; smaller ones touch fewer pages and stay in the cache.
const MOST_BYTES: usize = 1 << 16;

/// The most entries of a document, or new puzzles, in a piece.
const MOST_ENTRIES: usize = 32;

/// What the pieces of one source share.
pub(super) struct Feed {
    pub(super) source: usize,
    pub(super) reporter: Reporter,
    pub(super) pace: Pace,
    /// How to read its lines, if it is a source of lines.
    pub(super) lines: Option<LineFormat>,
}

/// Some consecutive puzzles of a source.
pub(super) struct Piece {
    pub(super) feed: Arc<Feed>,
    /// The place of its first puzzle in the source, from 1.
    pub(super) index: u64,
    pub(super) content: Content,
    /// Its share of the run's extent.
    pub(super) extent: u64,
    pub(super) is_first: bool,
    pub(super) is_last: bool,
}

pub(super) enum Content {
    /// The lines in the worker's buffer, and the number of the first.
    Lines(usize),
    /// Entries, and the text that their places refer to.
    Entries(Vec<Found>, Arc<String>),
    /// The indexes of puzzles to generate.
    Recipes(RangeInclusive<u64>),
    EmptyBoard,
    Fault(String),
}

/// The rest of a source.
pub(super) struct Task {
    feed: Arc<Feed>,
    /// The index of the next puzzle. In `line` format, where it is not written, it only tells
    /// whether there has been one.
    index: u64,
    is_begun: bool,
    rest: Rest,
}

enum Rest {
    Lines { chunker: Chunker, next_line: usize },
    Entries(Box<Document>),
    Recipes { count: u64 },
    Only(Content),
}

struct Document {
    entries: Peekable<Box<dyn Iterator<Item = Found> + Send>>,
    text: Arc<String>,
    /// The bytes of the file that no piece has been credited with yet.
    bytes_left: u64,
    bytes_per_line: f64,
    length: u64,
    /// The entry that was taken to see whether there is a second.
    first: Option<Found>,
}

impl Task {
    /// Opens a source. If that fails, its one piece is the fault.
    pub(super) fn open(run: &'static Run, number: usize) -> Self {
        let source = &run.sources[number];
        let only = |content| (Rest::Only(content), true, None);
        let open = || reading::open(source, &run.reading.hints);
        let is_in_doubt = run.has_fallback && matches!(source.origin, Origin::Stdin);
        let opened = if is_in_doubt && !run.settings.quiet { explain_wait(open) } else { open() };
        let (rest, is_single, lines) = match (&run.settings.verb, opened) {
            (Verb::Generate(generation), _) => {
                (Rest::Recipes { count: generation.count }, generation.count == 1, None)
            }
            (_, Err(Unreadable(reason))) => only(Content::Fault(reason)),
            (_, Ok(Opened::Empty)) if run.has_fallback => only(Content::EmptyBoard),
            (_, Ok(Opened::Empty)) => {
                only(Content::Fault("it is empty: there is no puzzle here".to_owned()))
            }
            (_, Ok(Opened::Lines { format, chunker, is_single })) => {
                (Rest::Lines { chunker, next_line: 1 }, is_single, Some(format))
            }
            (_, Ok(Opened::Document(text, length))) => {
                let extension = reading::extension(&source.path);
                let mut entries =
                    input::read_document(text.clone(), extension.as_deref(), &run.reading.hints)
                        .peekable();
                let (first, is_single) = (entries.next(), entries.peek().is_none());
                let bytes_per_line =
                    length as f64 / (memchr_iter(b'\n', text.as_bytes()).count() + 1) as f64;
                let document =
                    Document { entries, text, bytes_left: length, bytes_per_line, length, first };
                (Rest::Entries(Box::new(document)), is_single, None)
            }
        };
        let has_lines = !is_single && matches!(rest, Rest::Lines { .. } | Rest::Recipes { .. });
        let reporter = Reporter {
            verb: &run.settings.verb,
            format: run.format.unwrap_or(if has_lines { Format::Line } else { Format::Board }),
            screen: run.screen,
            source: source.name(),
            origin: &source.origin,
            is_single: is_single && run.assignments.len() <= 1,
            owns_output: run.sources.len() == 1 || matches!(run.plan, Plan::Mirrored(_)),
        };
        let feed = Arc::new(Feed { source: number, reporter, pace: Pace::new(), lines });
        Self { feed, index: 1, is_begun: false, rest }
    }

    /// The next piece, and what is left after it.
    pub(super) fn cut(self, buffer: &mut Buffer) -> (Piece, Option<Self>) {
        let Self { feed, index, is_begun, rest } = self;
        let Cut { content, puzzles, extent, rest } = match rest {
            Rest::Only(content) => Cut::last(content),
            Rest::Lines { chunker, next_line } => {
                cut_lines(&feed, chunker, (next_line, index), buffer)
            }
            Rest::Entries(document) => document.cut(feed.pace.next(MOST_ENTRIES)),
            Rest::Recipes { count } => {
                let puzzles = (feed.pace.next(MOST_ENTRIES) as u64).min(count - (index - 1));
                let last = index - 1 + puzzles;
                let rest = (last < count).then_some(Rest::Recipes { count });
                Cut { content: Content::Recipes(index..=last), puzzles, extent: puzzles, rest }
            }
        };
        let rest = rest.map(|rest| Self {
            feed: feed.clone(),
            index: index + puzzles,
            is_begun: true,
            rest,
        });
        (Piece { feed, index, content, extent, is_first: !is_begun, is_last: rest.is_none() }, rest)
    }
}

struct Cut {
    content: Content,
    puzzles: u64,
    extent: u64,
    rest: Option<Rest>,
}

impl Cut {
    fn last(content: Content) -> Self {
        Self { content, puzzles: 1, extent: 0, rest: None }
    }
}

fn cut_lines(
    feed: &Feed,
    mut chunker: Chunker,
    (first_line, index): (usize, u64),
    buffer: &mut Buffer,
) -> Cut {
    let format = feed.lines.as_ref().expect("a source of lines has their format");
    let (content, lines, puzzles) =
        match chunker.next(feed.pace.next(MOST_BYTES), format.max_line(), buffer) {
            Err(error) => return Cut::last(Content::Fault(Unreadable::from(error).0)),
            Ok(Chunk::TooLong) => {
                (Content::Entries(vec![Err(format.too_long(first_line))], Arc::default()), 1, 1)
            }
            Ok(Chunk::Lines) => {
                let puzzles = lines_of(buffer.lines()).filter(|line| format.holds_puzzle(line));
                let puzzles = match feed.reporter.counts_puzzles() {
                    true => puzzles.count(),
                    false => puzzles.take(1).count(),
                };
                (
                    Content::Lines(first_line),
                    memchr_iter(b'\n', buffer.lines()).count(),
                    puzzles as u64,
                )
            }
        };
    if chunker.is_finished() && index + puzzles == 1 {
        return Cut::last(Content::Fault("there is no puzzle here".to_owned()));
    }
    let rest =
        (!chunker.is_finished()).then(|| Rest::Lines { chunker, next_line: first_line + lines });
    Cut { content, puzzles, extent: buffer.lines().len() as u64, rest }
}

/// The lines of a chunk, without their `\n`.
pub(super) fn lines_of(chunk: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    memchr_iter(b'\n', chunk).map(move |end| &chunk[std::mem::replace(&mut start, end + 1)..end])
}

impl Document {
    fn cut(mut self: Box<Self>, size: usize) -> Cut {
        let entries: Vec<_> =
            self.first.take().into_iter().chain(&mut self.entries).take(size).collect();
        let line = |entry: &Found| {
            entry.as_ref().map_or_else(|error| error.line(), |entry| entry.place.line())
        };
        let reached =
            self.entries.peek().map(|next| (line(next) as f64 * self.bytes_per_line) as u64);
        let left =
            reached.map_or(0, |reached| self.length.saturating_sub(reached)).min(self.bytes_left);
        let extent = std::mem::replace(&mut self.bytes_left, left) - left;
        let (puzzles, text) = (entries.len() as u64, self.text.clone());
        let rest = reached.map(|_| Rest::Entries(self));
        Cut { content: Content::Entries(entries, text), puzzles, extent, rest }
    }
}
