//! Verbs that have several records for one puzzle. However many there are, they are handed on in
//! parts as they come.

use std::time::Duration;

use grid_core::{Count, ParseError, Stop, Stopwatch};

use super::piece_writer::PieceWriter;
use crate::loaded::AnyPuzzle;
use crate::record::{Record, Status};
use crate::report::{Format, Part, is_line_of_digits};
use crate::verbs;

/// A part is handed on when it holds this many bytes. More makes fewer system calls; less stays in the
/// cache.
const MAX_BYTES: usize = 1 << 16;

/// A part is also handed on once it is this old, so that slow solutions are seen as they come.
const MAX_WAIT: Duration = Duration::from_millis(50);

/// After so many records in a part, they come too quickly for the clock to matter.
const MAX_TIMED_RECORDS: u64 = 64;

/// When the part in hand was begun, and how many records it has.
struct Filling(Stopwatch, u64);

impl PieceWriter<'_, '_> {
    /// Writes a record for each solution, and returns the one that closes the listing.
    pub(super) fn solutions(&mut self, given: AnyPuzzle, are_distinct: bool) -> Record {
        let limits = &self.job.cores.limits;
        let (stopwatch, mut filling) = (limits.stopwatch(), Filling(limits.stopwatch(), 0));
        let mut listing = given.board.solutions(are_distinct, limits);
        if listing.is_endless() {
            self.reporter.note("there are endlessly many solutions", &mut self.part);
        }
        let has_digits = self.part.format == Format::Line && is_line_of_digits(&*given.board);
        let mut record = Record { puzzle: Some(given.clone()), ..Record::new(Status::Solved) };
        record.columns = self.kept_columns();
        for number in 1.. {
            if has_digits {
                if !listing.next_digits(&mut self.part.bytes) {
                    break;
                }
                self.part.bytes.push(b'\n');
            } else {
                let search = limits.stopwatch();
                let Some(solution) = listing.next_board() else { break };
                (record.solution, record.number) = (Some(solution), Some(number));
                record.time = search.elapsed().unwrap_or_default();
                record.count =
                    (limits.solutions() == Some(number)).then(|| Count::at_least(number));
                self.reporter.write(self.index, &record, &mut self.part);
            }
            // The search for a second solution may be a long proof, so the first is not kept waiting.
            if self.is_due(&mut filling) || (number == 1 && self.reporter.is_single) {
                listing.pause();
                self.hand_on(&mut filling);
            }
        }
        self.searcher.begin();
        let end =
            verbs::end_of_listing(&given, listing.found(), self.reporter.detail(), self.searcher);
        Record { puzzle: Some(given), time: stopwatch.elapsed().unwrap_or_default(), ..end }
    }

    /// Writes all but the last of so many disguises, and returns that one.
    pub(super) fn disguises(
        &mut self,
        given: &AnyPuzzle,
        seed: u64,
        count: u64,
    ) -> Result<Record, ParseError> {
        let limits = &self.job.cores.limits;
        let (mut filling, mut number) = (Filling(limits.stopwatch(), 0), 0);
        loop {
            number += 1;
            let record = verbs::shuffle(given, seed, [self.index, number])?;
            if record.status != Status::Shown {
                return Ok(record);
            }
            let record = Record { number: Some(number), columns: self.kept_columns(), ..record };
            if number >= count {
                return Ok(record);
            } else if limits.is_cancelled() {
                return Ok(Record::stopped(Stop::Cancelled));
            }
            self.reporter.write(self.index, &record, &mut self.part);
            if self.is_due(&mut filling) {
                self.hand_on(&mut filling);
            }
        }
    }

    /// Counts a record, and says whether the part should now be handed on.
    #[inline]
    fn is_due(&self, Filling(begun, records): &mut Filling) -> bool {
        *records += 1;
        let is_old = || begun.elapsed().is_some_and(|age| age >= MAX_WAIT);
        self.part.bytes.len() >= MAX_BYTES
            || !self.part.items.is_empty()
            || (*records <= MAX_TIMED_RECORDS && is_old())
    }

    fn hand_on(&mut self, filling: &mut Filling) {
        let next = Part::new(self.part.format, self.job.spare_buffer());
        self.part.has_puzzle = true;
        (self.early)(std::mem::replace(&mut self.part, next));
        *filling = Filling(self.job.cores.limits.stopwatch(), 0);
    }
}
