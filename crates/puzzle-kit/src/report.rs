//! Records as bytes, in each format.
//!
//! Workers write their records into a [`Part`] each, so formatting is as parallel as solving and
//! all that is left to do in order is to copy bytes.

mod bare_board;
mod board;
mod bulk;
mod cells;
mod fields;
mod figure;
mod header;
mod kept;
mod options;
mod paper;
mod part;
mod position;
mod results;
mod rows;
mod series;
mod steps;
mod toml_file;
mod value;

pub use bare_board::BoardPicture;
pub(crate) use kept::Alignment;
pub use options::{Format, WriteError, WriteOptions};
#[cfg(feature = "pdf")]
pub(crate) use paper::points_of_length;
#[cfg(any(feature = "pdf", feature = "png"))]
pub use paper::{Font, FontError};
pub use paper::{Paper, PaperError};
pub use part::Part;
pub(crate) use results::{Bulk, BulkResults};
pub(crate) use series::is_line_of_digits;

use grid_core::Stop;
use puzzle_draw::frame::Screen;
use puzzle_draw::words::printable;

use crate::input::Origin;
use crate::read_error::ReadError;
use crate::record::{Record, Status};
use crate::verb::{Detail, Verb};

/// A note is repeated for further puzzles until a part has this many.
const MAX_REPEATS: usize = 3;

impl Format {
    /// What an output starts with, before any record.
    pub(crate) fn preamble(self, verb: &Verb) -> Vec<u8> {
        if self == Self::Csv { fields::csv_header(verb) } else { Vec::new() }
    }
}

/// Writes the records of one source.
pub(crate) struct Reporter<'a> {
    pub(crate) verb: &'a Verb,
    pub(crate) format: Format,
    pub(crate) screen: Screen,
    pub(crate) has_styled_notes: bool,
    /// Whether every empty cell gets its candidates as marks.
    pub(crate) has_marks: bool,
    /// The name of the source.
    pub(crate) source: String,
    pub(crate) origin: Origin,
    /// Whether the source holds just one puzzle.
    pub(crate) is_single: bool,
    /// Whether the output holds the records of no other source.
    pub(crate) owns_output: bool,
}

impl<'a> Reporter<'a> {
    /// The reporter of a source that has several puzzles and an output of its own.
    pub(crate) fn new(
        verb: &'a Verb,
        format: Format,
        options: &WriteOptions,
        source: String,
        origin: Origin,
    ) -> Self {
        let (screen, has_styled_notes) = (options.screen, options.has_styled_notes);
        let (has_marks, is_single, owns_output) = (options.has_marks, false, true);
        Self {
            verb,
            format,
            screen,
            has_styled_notes,
            has_marks,
            source,
            origin,
            is_single,
            owns_output,
        }
    }

    /// How much this report can say.
    pub(crate) fn detail(&self) -> Detail {
        match self.format {
            Format::Line => Detail::Bare,
            Format::Board => Detail::Full,
            _ if self.verb.is_hint() => Detail::Reasons,
            _ if self.is_lone() && !self.format.is_picture() => Detail::Full,
            _ => Detail::Reasons,
        }
    }

    /// Whether the output is to hold one record and no other.
    pub(crate) fn is_lone(&self) -> bool {
        self.is_single && self.owns_output && !self.verb.is_series()
    }

    /// Adds the record of puzzle number `index`.
    pub(crate) fn record(&self, index: u64, record: &Record, part: &mut Part) {
        // A board that is shown alone has room to say that it was interrupted, and how far it came.
        let is_unfinished = record.stop == Some(Stop::Cancelled);
        if is_unfinished && !(self.is_lone() && self.format == Format::Board) {
            part.has_gap = true;
            return;
        }
        if part.has_gap && self.format == Format::Line {
            return;
        }
        let is_refusal = record.status == Status::Error && record.puzzle.is_some();
        let is_told = match self.format {
            Format::Line => is_refusal,
            format => format.is_picture() && (is_refusal || record.status != Status::Error),
        };
        if let Some(message) = record.message.as_ref().filter(|_| is_told) {
            self.note(message, part);
        }
        part.totals.add(record.status, u64::from(!is_unfinished));
        let start = part.end();
        self.write(index, record, part);
        part.forms.extend(record.fingerprint.map(|hash| (hash, start..part.end())));
    }

    /// Adds a record without counting it, as one of several for a puzzle.
    pub(crate) fn write(&self, index: u64, record: &Record, part: &mut Part) {
        part.has_puzzle |= record.puzzle.is_some();
        let marked = self.has_marks.then(|| self.with_marks(record, part)).flatten();
        let record = marked.as_ref().unwrap_or(record);
        if self.format == Format::Line
            && matches!(record.status, Status::Shown | Status::Generated | Status::Minimized)
        {
            self.note_what_a_line_loses(record, part);
        }
        let out = &mut part.bytes;
        match self.format {
            Format::Board => board::write(self, index, record, out),
            Format::Line => write_line(self.verb, record, out),
            Format::Json | Format::Csv => fields::write(self, index, record, out),
            Format::Toml => toml_file::write(self, index, record, out),
            Format::Rows => rows::write(self, index, record, out),
            _ => part.items.extend(figure::item(self, record)),
        }
    }

    /// The record with every candidate of its puzzle marked.
    fn with_marks(&self, record: &Record, part: &mut Part) -> Option<Record> {
        let mut puzzle = record.puzzle.clone()?;
        if puzzle.board.cell_count() > position::MAX_MARKED_CELLS {
            self.note("this board is too large to have its marks filled in", part);
            return None;
        }
        puzzle.fill_marks();
        Some(Record { puzzle: Some(puzzle), ..record.clone() })
    }

    fn note_what_a_line_loses(&self, record: &Record, part: &mut Part) {
        let Some(given) = &record.puzzle else { return };
        if !given.rule_keys().is_empty() {
            return;
        }
        if let name @ ("windoku" | "samurai") = given.kind.name() {
            self.note(&format!("a line does not say its kind; read it with --kind {name}"), part);
        }
        if given.board.candidates().is_some() && position::sukaku_line(given).is_none() {
            self.note("a line leaves out the `candidates`; toml, json and csv keep them", part);
        }
    }

    /// What to call the source in a message; `None` for boards that no source gave.
    fn name(&self) -> Option<&str> {
        match self.origin {
            Origin::Stdin => Some("<stdin>"),
            Origin::Made => None,
            Origin::Named => Some(&self.source),
        }
    }

    /// Adds a note for standard error, unless it repeats the last.
    pub(crate) fn note(&self, note: &str, part: &mut Part) {
        let source = self.name().map(|name| format!("{name}: ")).unwrap_or_default();
        let note = printable(&format!("note: {source}{note}")).into_owned();
        // A file of a million puzzles may have the same note on each, after its line.
        let sentence = note.rsplit(": ").next().unwrap_or_default();
        let is_repeat = |last: &String| last.ends_with(sentence) && part.notes.len() >= MAX_REPEATS;
        if !part.notes.last().is_some_and(is_repeat) {
            part.notes.push(note);
        }
    }

    /// Adds the diagnostic of a puzzle that could not be read.
    pub(crate) fn diagnose(&self, error: &ReadError, part: &mut Part) {
        part.notes.push(error.diagnostic(self.name(), self.has_styled_notes));
    }
}

/// The `line` format: the bare answer, or else the status.
fn write_line(verb: &Verb, record: &Record, out: &mut Vec<u8>) {
    match record {
        Record { status: Status::Solved, solution: Some(solution), .. } => {
            cells::write_line(&**solution, out);
            out.extend_from_slice(cells::verdict(record.unique.filter(|_| *verb == Verb::Prove)));
        }
        Record { candidates: Some(candidates), puzzle: Some(given), .. } => {
            cells::write_candidates(&*given.board, candidates, out);
        }
        Record {
            status: Status::Shown | Status::Generated | Status::Minimized,
            puzzle: Some(given),
            ..
        } => match position::sukaku_line(given) {
            _ if !given.rule_keys().is_empty() => fields::write_object(given, out),
            Some(line) => out.extend(line),
            None => cells::write_line(&*given.board, out),
        },
        Record { score: Some(score), .. } => {
            out.extend(format!("{}/{}", score.right, score.total).bytes())
        }
        Record { count: Some(count), .. } if count.stop().is_none() => {
            cells::write_count(count, out)
        }
        Record { rating: Some(rating), .. } if matches!(verb, Verb::Rate) => {
            out.extend(format!("{:.1}", rating.value()).bytes());
        }
        Record { steps: Some(steps), .. } if !steps.is_empty() => {
            let texts: Vec<_> = steps.iter().map(ToString::to_string).collect();
            out.extend(printable(&texts.join(" ")).bytes());
        }
        Record { status: Status::Explained, message: Some(message), .. } => {
            out.extend(printable(message).bytes());
        }
        Record { steps: Some(_), .. } => out.extend(board::FINISHED.bytes()),
        _ => out.extend(record.status.word().bytes()),
    }
    out.push(b'\n');
}
