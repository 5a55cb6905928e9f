//! Cutting an input into pieces. This is the only work that one input does on one thread at a
//! time, so it does as little as it can.

use std::iter::Peekable;
use std::sync::Arc;
use std::time::Duration;

use grid_core::Limits;
use memchr::memchr_iter;
use puzzle_read::{Buffer, Chunk, Chunker, Found, LineFormat, Opened, Options, lines_of};

use super::pace::Pace;
use super::sheet::{Answer, best_reading};
use crate::input::{self, Input};
use crate::job::Job;
use crate::read_error::ReadError;
use crate::report::{Format, Reporter, WriteOptions};
use crate::verb::{Detail, Verb};
use crate::verbs::{Assignment, Made, Run};

/// The most bytes of lines in a piece. Larger pieces keep the lanes of the 9×9 solver fuller and
/// make fewer system calls; smaller ones touch fewer pages and stay in the cache.
const MAX_BYTES: usize = 1 << 16;

/// The most entries of a document in a piece.
const MAX_ENTRIES: usize = 32;

/// The most new puzzles in a piece. They are made as it is cut, on every thread.
const MAX_NEW_PUZZLES: usize = 1024;

/// What else a run reads beside an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Company {
    /// Nothing. If the input has one puzzle, that gets every thread.
    Alone,
    /// Other inputs, each with an output of its own.
    SeparateOutputs,
    /// Other inputs, whose records go to the same output.
    SharedOutput,
}

/// What the pieces of one input share.
pub(super) struct Source<'a> {
    pub(super) reporter: Reporter<'a>,
    /// The puzzles that its entries answer, if any.
    pub(super) assignments: &'a [Assignment],
    pub(super) pace: Pace,
    limits: &'a Limits,
    /// Whether its one puzzle is the only one of the run.
    pub(super) is_alone: bool,
    /// Whether the index of a puzzle matters. To count the lines that hold one takes time.
    counts_puzzles: bool,
}

/// Some consecutive puzzles of an input.
#[must_use]
pub struct Piece<'a> {
    pub(super) source: Arc<Source<'a>>,
    /// The place of its first puzzle in the input, from 1.
    pub(super) index: u64,
    pub(super) content: Content,
    extent: u64,
    pub(super) is_first: bool,
    pub(super) is_last: bool,
}

impl Piece<'_> {
    /// Its share of the input, for a progress bar: bytes that are read, or puzzles that are made.
    pub fn extent(&self) -> u64 {
        self.extent
    }

    /// Whether it starts its input.
    pub fn is_first(&self) -> bool {
        self.is_first
    }

    /// Whether it ends its input.
    pub fn is_last(&self) -> bool {
        self.is_last
    }
}

pub(super) enum Content {
    /// The lines in the worker's buffer: the number of the first, and how to read them.
    Lines(usize, Arc<LineFormat>),
    /// Entries, and the text that their places refer to.
    Entries(Vec<Found>, Arc<String>),
    /// Every entry of the input, to be judged together.
    Sheet(Vec<Answer>),
    /// New puzzles.
    Made(Vec<Made>),
    EmptyBoard,
    Unreadable(ReadError),
}

/// The rest of an input.
#[must_use]
pub struct Feed<'a> {
    source: Arc<Source<'a>>,
    /// The index of the next puzzle. Where puzzles are not counted, it only tells whether there
    /// has been one.
    index: u64,
    is_begun: bool,
    rest: Rest<'a>,
}

enum Rest<'a> {
    Lines(Lines),
    Entries(Box<Document>),
    Run(Box<Run<'a>>),
    Only(Content),
}

struct Lines {
    format: Arc<LineFormat>,
    chunker: Chunker,
    next_line: usize,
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

impl<'a> Feed<'a> {
    /// Reads as much of `input` as it takes to tell its format. If it cannot be read, its one
    /// piece is the error.
    pub fn open(job: &'a Job, input: Input, options: &WriteOptions, company: Company) -> Self {
        let (name, origin) = (input.name.clone(), input.origin);
        let (assignments, (rest, is_single)) = match job.assign(input) {
            Ok((assignments, input)) => (assignments, Rest::open(job, input, assignments, options)),
            Err(error) => (&[][..], (Rest::Only(Content::Unreadable(error)), true)),
        };
        let is_scored = job.verb == Verb::Score;
        let has_lines = !is_single && matches!(rest, Rest::Lines(_) | Rest::Run(_));
        let has_lines = has_lines || matches!(job.verb, Verb::Shuffle { count: 2.., .. });
        let format = if has_lines { Format::Line } else { Format::Board };
        let reporter = Reporter {
            is_single: is_scored || (is_single && assignments.len() <= 1),
            owns_output: company != Company::SharedOutput,
            ..Reporter::new(&job.verb, options.format().unwrap_or(format), options, name, origin)
        };
        let source = Source {
            is_alone: reporter.is_single && company == Company::Alone,
            counts_puzzles: reporter.format != Format::Line
                || matches!(job.verb, Verb::SolveAll { .. } | Verb::Shuffle { .. }),
            assignments,
            pace: Pace::new(),
            limits: &job.cores.limits,
            reporter,
        };
        Self { source: Arc::new(source), index: 1, is_begun: false, rest }
    }

    /// Whether the input is judged whole: for a score, or to match its answers to their puzzles.
    pub(super) fn is_sheet(&self) -> bool {
        self.source.assignments.len() > 1 || *self.source.reporter.verb == Verb::Score
    }

    /// All the entries as one piece, unless the input cannot be read to its end.
    pub(super) fn into_sheet(mut self, buffer: &mut Buffer, options: &Options) -> Piece<'a> {
        let (mut answers, mut extent) = (Vec::new(), 0);
        loop {
            let (piece, rest) = self.cut_into(buffer);
            extent += piece.extent;
            piece.source.pace.observe(MAX_BYTES, Duration::ZERO);
            let mut content = None;
            match piece.content {
                Content::Entries(entries, text) => {
                    let answer = |found| Answer { found, text: text.clone(), first_line: 1 };
                    answers.extend(entries.into_iter().map(answer));
                }
                Content::Lines(first_line, format) => {
                    for (first_line, line) in (first_line..).zip(lines_of(buffer.lines())) {
                        let text = Arc::new(puzzle_read::decode_line(line).into_owned());
                        let found = format.read_line(line, first_line, options);
                        answers.extend(found.map(|found| Answer { found, text, first_line }));
                    }
                }
                other => content = Some(other),
            }
            let Some(rest) = rest else {
                let content = content.unwrap_or(Content::Sheet(answers));
                return Piece { index: 1, content, extent, is_first: true, ..piece };
            };
            self = rest;
        }
    }

    /// The next piece, with its lines in `buffer`, and what is left after it.
    pub(super) fn cut_into(self, buffer: &mut Buffer) -> (Piece<'a>, Option<Self>) {
        let Self { source, index, is_begun, rest } = self;
        let Cut { content, puzzles, extent, rest } = match rest {
            Rest::Only(content) => Cut::last(content),
            Rest::Lines(lines) => lines.cut(&source, index, buffer),
            Rest::Entries(document) => document.cut(source.pace.next(MAX_ENTRIES)),
            Rest::Run(mut run) => {
                let stopwatch = source.limits.stopwatch();
                let made = run.next_batch(source.pace.next(MAX_NEW_PUZZLES) as u64);
                source.pace.observe(made.len(), stopwatch.elapsed().unwrap_or_default());
                let (puzzles, rest) =
                    (made.len() as u64, (!run.is_finished()).then_some(Rest::Run(run)));
                Cut { content: Content::Made(made), puzzles, extent: puzzles, rest }
            }
        };
        let rest = rest.map(|rest| Self {
            source: source.clone(),
            index: index + puzzles,
            is_begun: true,
            rest,
        });
        let (is_first, is_last) = (!is_begun, rest.is_none());
        (Piece { source, index, content, extent, is_first, is_last }, rest)
    }
}

impl<'a> Rest<'a> {
    /// All of an input, and whether it has just one puzzle.
    fn open(
        job: &'a Job,
        input: Input,
        assignments: &[Assignment],
        options: &WriteOptions,
    ) -> (Self, bool) {
        if let Verb::Generate(generation) = &job.verb {
            let is_single = generation.count() == 1;
            // Lines have no room for a rating, which takes time.
            let is_bare = options.format().map_or(!is_single, |format| format == Format::Line);
            let detail = if is_bare { Detail::Bare } else { Detail::Reasons };
            let run = Run::new(generation, &job.options, &job.cores, detail);
            return (Self::Run(Box::new(run)), is_single);
        }
        let only = |content| (Self::Only(content), true);
        let (has_fallback, extension) = (input.has_fallback, input.extension());
        match input.open(&job.options) {
            Err(error) => only(Content::Unreadable(error)),
            Ok(Opened::Empty) if has_fallback => only(Content::EmptyBoard),
            Ok(Opened::Empty) => only(Content::Unreadable(ReadError::new(input::EMPTY))),
            Ok(Opened::Lines { format, chunker, is_single }) => {
                (Self::Lines(Lines { format: Arc::new(format), chunker, next_line: 1 }), is_single)
            }
            Ok(Opened::Document(text, length)) => {
                let read = |reader: &Options| {
                    puzzle_read::read_document(text.clone(), extension.as_deref(), reader)
                };
                let reader = &job.options.reader;
                let entries = match assignments {
                    [] | [_] => read(reader),
                    puzzles => best_reading(read, reader, puzzles),
                };
                let mut entries = entries.peekable();
                let (first, is_single) = (entries.next(), entries.peek().is_none());
                let bytes_per_line =
                    length as f64 / (memchr_iter(b'\n', text.as_bytes()).count() + 1) as f64;
                let document =
                    Document { entries, text, bytes_left: length, bytes_per_line, length, first };
                (Self::Entries(Box::new(document)), is_single)
            }
        }
    }
}

struct Cut<'a> {
    content: Content,
    puzzles: u64,
    extent: u64,
    rest: Option<Rest<'a>>,
}

impl<'a> Cut<'a> {
    fn last(content: Content) -> Self {
        Self { content, puzzles: 1, extent: 0, rest: None }
    }
}

impl Lines {
    fn cut<'a>(mut self, source: &Source, index: u64, buffer: &mut Buffer) -> Cut<'a> {
        let (format, first_line) = (&self.format, self.next_line);
        let wanted = source.pace.next(MAX_BYTES);
        let (content, lines, puzzles) = match self.chunker.next(wanted, format.max_line(), buffer) {
            Err(error) => return Cut::last(Content::Unreadable(input::unreadable(error))),
            Ok(Chunk::TooLong) => {
                (Content::Entries(vec![Err(format.too_long(first_line))], Arc::default()), 1, 1)
            }
            Ok(Chunk::Lines) => {
                let puzzles = lines_of(buffer.lines()).filter(|line| format.holds_puzzle(line));
                let puzzles = puzzles.take(if source.counts_puzzles { usize::MAX } else { 1 });
                let lines = memchr_iter(b'\n', buffer.lines()).count();
                (Content::Lines(first_line, format.clone()), lines, puzzles.count() as u64)
            }
        };
        if self.chunker.is_finished() && index + puzzles == 1 {
            return Cut::last(Content::Unreadable(ReadError::new(input::NO_PUZZLE)));
        }
        self.next_line += lines;
        let rest = (!self.chunker.is_finished()).then_some(Rest::Lines(self));
        Cut { content, puzzles, extent: buffer.lines().len() as u64, rest }
    }
}

impl Document {
    fn cut<'a>(mut self: Box<Self>, size: usize) -> Cut<'a> {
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
