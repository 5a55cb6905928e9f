//! Turning the puzzles of one piece into records, one after another.

use std::borrow::Cow;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use grid_core::ParseError;
use puzzle_read::{Column, Entry, Found, LineFormat};

use crate::job::Job;
use crate::loaded::{self, AnyPuzzle};
use crate::read_error::ReadError;
use crate::record::{Record, Status};
use crate::report::{Bulk, Format, Part, Reporter};
use crate::verb::Verb;
use crate::verbs::{self, Assignment, Made, Searcher};

/// A part of a report, while its records are being added.
pub(super) struct PieceWriter<'a, 'job> {
    pub(super) job: &'job Job,
    pub(super) reporter: &'a Reporter<'job>,
    pub(super) searcher: &'a mut Searcher<'job>,
    /// The index of the next record.
    pub(super) index: u64,
    pub(super) part: Part,
    /// The puzzle that the next entry answers, if any.
    pub(super) assignment: Option<&'job Assignment>,
    /// While a score is being taken, it gets the status of each record in place of the part.
    pub(super) statuses: Option<Vec<Status>>,
    /// The fields of the entry in hand, if they are kept.
    pub(super) columns: Arc<[Column]>,
    /// Takes a part that cannot wait for the end of the piece.
    pub(super) early: &'a mut dyn FnMut(Part),
}

impl PieceWriter<'_, '_> {
    /// Answers one line, if it holds a puzzle.
    pub(super) fn line(&mut self, line: &[u8], number: usize, format: &LineFormat) {
        if let Some(found) = format.read_line(line, number, &self.job.options.reader) {
            if found.is_err() && self.job.options.reader.keeps_columns {
                self.columns = format.columns(&puzzle_read::decode_line(line)).into();
            }
            self.entry(found, || (puzzle_read::decode_line(line), number));
        }
    }

    /// Has `report` write each run of the `count` lines of a chunk that were answered in bulk, and
    /// answers the `others` between them, each of which comes with the number before it.
    #[inline(always)]
    pub(super) fn in_order(
        &mut self,
        (chunk, first_line, format): (&[u8], usize, &LineFormat),
        count: usize,
        others: &[(usize, Range<usize>)],
        mut report: impl FnMut(&mut Self, Range<usize>),
    ) {
        let mut next = 0;
        for passed in 0..=others.len() {
            let end = others.get(passed).map_or(count, |other| other.0);
            report(self, std::mem::replace(&mut next, end)..end);
            if let Some((_, line)) = others.get(passed) {
                self.line(&chunk[line.clone()], first_line + end + passed, format);
            }
        }
    }

    /// Reports the successes in a run of bulk answers, and has `fail` report each of the rest.
    #[inline(always)]
    pub(super) fn run_of(
        &mut self,
        bulk: &Bulk<'_>,
        mut run: Range<usize>,
        mut fail: impl FnMut(&mut Self, usize),
    ) {
        while !run.is_empty() {
            let successes = self.reporter.successes(self.index, bulk, run.clone(), &mut self.part);
            self.index += successes as u64;
            if let Some(at) = run.nth(successes) {
                fail(self, at);
            }
        }
    }

    /// Answers an entry. `text` gives what its places refer to, and the number of its first line.
    pub(super) fn entry<'t>(&mut self, found: Found, text: impl FnOnce() -> (Cow<'t, str>, usize)) {
        let is_kind_stated = loaded::is_kind_stated(&found, &self.job.options);
        if let Err(error) = self.guarded(|writer| writer.answer(found?)) {
            let (text, first_line) = text();
            let error = ReadError::of(&error, is_kind_stated);
            self.error(error.in_text((&text, first_line), &self.job.excerpts));
        }
    }

    fn answer(&mut self, mut entry: Entry) -> Result<Record, ParseError> {
        let (job, detail) = (self.job, self.reporter.detail());
        if job.options.reader.keeps_columns {
            self.columns = std::mem::take(&mut entry.columns).into();
        }
        if let Some(note) = entry.note.take() {
            self.reporter.note(&loaded::at_line(entry.place, &note), &mut self.part);
        }
        let Some(assignment) = self.assignment else {
            let puzzle = loaded::load(entry, &job.options)?;
            puzzle.notes.iter().for_each(|note| self.reporter.note(note, &mut self.part));
            return self.run(puzzle);
        };
        if job.verb.is_hint() || entry.work.is_played() {
            return match assignment.read_position(entry, &job.options, detail, self.searcher)? {
                Ok(position) => verbs::run(&job.verb, position, detail, self.searcher),
                Err(record) => Ok(*record),
            };
        }
        let title = entry.title.take();
        let answer = assignment.read_answer(entry, &job.options)?;
        Ok(assignment.mark(&*answer, title, detail, self.searcher))
    }

    /// Answers a puzzle that has nothing written beside it, and so no fault of its own.
    pub(super) fn bare(&mut self, puzzle: AnyPuzzle) {
        if let Err(error) = self.guarded(|writer| writer.run(puzzle)) {
            self.error(ReadError::new(error.message()));
        }
    }

    /// The record of a puzzle. If it has several, the others have been written.
    fn run(&mut self, puzzle: AnyPuzzle) -> Result<Record, ParseError> {
        match self.job.verb {
            Verb::SolveAll { distinct } => Ok(self.solutions(puzzle, distinct)),
            Verb::Shuffle { seed, count } => self.disguises(&puzzle, seed, count),
            ref verb => verbs::run(verb, puzzle, self.reporter.detail(), self.searcher),
        }
    }

    /// Reports a new puzzle. If the first cannot be made, the run has failed as a whole.
    pub(super) fn made(&mut self, made: Made) {
        match made {
            Ok(record) => self.record(&record),
            Err(error) => {
                self.part.is_fatal = self.index == 1;
                self.error(error);
                if self.part.is_fatal && !matches!(self.part.format, Format::Json | Format::Csv) {
                    self.part.bytes.clear();
                }
            }
        }
    }

    /// Reports the record that `make` makes. A defect in a solver costs one record, not the batch.
    fn guarded(
        &mut self,
        make: impl FnOnce(&mut Self) -> Result<Record, ParseError>,
    ) -> Result<(), ParseError> {
        const DEFECT: &str = "this puzzle met a defect in the program; please report it";
        match catch_unwind(AssertUnwindSafe(|| make(self))) {
            Ok(record) => self.record(&record?),
            Err(_) => self.error(ReadError::new(DEFECT)),
        }
        Ok(())
    }

    /// What a record of the entry in hand carries of its input.
    pub(super) fn kept_columns(&self) -> Option<Arc<[Column]>> {
        self.job.options.reader.keeps_columns.then(|| self.columns.clone())
    }

    pub(super) fn record(&mut self, record: &Record) {
        let kept = self.kept_columns().map(|columns| {
            self.columns = Arc::default();
            Record { columns: Some(columns), ..record.clone() }
        });
        let record = kept.as_ref().unwrap_or(record);
        match &mut self.statuses {
            Some(statuses) => statuses.push(record.status),
            None if matches!(self.job.verb, Verb::SolveAll { .. }) => {
                self.reporter.end_listing(self.index, record, &mut self.part)
            }
            None => self.reporter.record(self.index, record, &mut self.part),
        }
        self.index += 1;
    }

    /// Reports a puzzle that could not be read, with its diagnostic.
    pub(super) fn error(&mut self, error: ReadError) {
        self.reporter.diagnose(&error, &mut self.part);
        self.record(&error.into());
    }
}
