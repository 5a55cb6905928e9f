//! Inputs of any length, answered piece by piece in memory that does not grow.
//!
//! This module serves the project's own fronts, and has no stable API.
//!
//! A [`Feed`] cuts an input into pieces, one after another. A [`Worker`] answers a [`Piece`] with a
//! [`Part`] of the report, and an [`Output`] takes the parts in order, after a [`Sieve`] if repeats
//! are to be left out. Only cutting and taking are serial, so a caller with several threads gives
//! each a worker. [`Job::report`] is the whole loop on one thread.

mod bulk;
mod bulk_check;
mod feed;
mod output;
mod pace;
mod piece_writer;
mod series;
mod sheet;
mod sieve;
mod values;
mod worker;

pub use feed::{Company, Feed, Piece};
pub use output::{Output, Report};
pub use sieve::Sieve;
pub use values::BulkSolver;
pub use worker::Worker;

use puzzle_draw::picture::MAX_CELLS;

use crate::input::{Input, Origin};
use crate::job::Job;
use crate::loaded::AnyPuzzle;
use crate::read_error::ReadError;
use crate::record::Record;
pub use crate::report::Part;
use crate::report::{Format, Reporter, WriteError, WriteOptions};
use crate::verb::Verb;

impl Job {
    /// Refuses, before any work, a run that could not be carried out or written with `options`.
    pub fn validate(&self, options: &WriteOptions) -> Result<(), ReadError> {
        let Verb::Generate(generation) = &self.verb else { return Ok(()) };
        let cells = AnyPuzzle::template(&self.options)?.board.cell_count() as u64;
        let is_drawn = options.format().is_some_and(Format::is_picture);
        if is_drawn && generation.count().saturating_mul(cells) > MAX_CELLS as u64 {
            return Err(ReadError::new(WriteError::TooMuchToDraw));
        }
        Ok(())
    }

    /// Answers every puzzle of `input`, with the bytes and notes that the command gives for it.
    pub fn report(&self, input: Input, options: &WriteOptions) -> Result<Report, WriteError> {
        let (mut worker, mut output) = (Worker::new(self), Output::new(self, options, Vec::new()));
        let (mut report, mut sieve) = (Report::default(), Sieve::new());
        let mut feed = Some(Feed::open(self, input, options, Company::Alone));
        while let Some(rest) = feed.take() {
            let (piece, rest) = rest.cut(&mut worker);
            let mut taken = Ok(());
            let mut part = worker.answer(piece, &mut |part| {
                if taken.is_ok() {
                    taken = report.take(part, &mut output);
                }
            });
            taken?;
            sieve.sift(&mut part);
            feed = rest.filter(|_| !part.is_fatal() && !self.cores.limits.is_cancelled());
            report.take(part, &mut output)?;
        }
        report.finish(output)
    }

    /// Writes records of this job, by default as boards. Their `source` is `-`.
    pub fn write(&self, records: &[Record], options: &WriteOptions) -> Result<Report, WriteError> {
        let format = options.format().unwrap_or(Format::Board);
        let reporter = Reporter {
            is_single: records.len() == 1,
            ..Reporter::new(&self.verb, format, options, "-".to_owned(), Origin::Made)
        };
        let mut part = Part::new(format, Vec::new());
        (1..).zip(records).for_each(|(index, record)| reporter.record(index, record, &mut part));
        Sieve::new().sift(&mut part);
        let (mut report, mut output) = (Report::default(), Output::new(self, options, Vec::new()));
        report.take(part, &mut output)?;
        report.finish(output)
    }
}
