//! The fast path for lines of 9×9 puzzles.
//!
//! The solver takes about 100 ns for an easy puzzle, so a line must cost far less than that. All
//! the plain lines of a chunk go to the solver in one bulk call. Any other line is only noted, and
//! goes to the general reader in its turn.

use grid_core::Outcome;
use puzzle_read::{LineFormat, Sorted};

use super::piece_writer::PieceWriter;
use crate::board::Board;
use crate::job::Job;
use crate::kinds::{BulkSolver, Kind};
use crate::loaded::AnyPuzzle;
use crate::record::{Record, Status};
use crate::report::{Bulk, BulkResults};
use crate::verb::{Detail, Verb};

/// One thread's bulk solver and its buffers.
pub(super) struct BulkPath<'a> {
    solver: Box<dyn BulkSolver>,
    sorted: Sorted,
    job: &'a Job,
    kind: &'static Kind,
    /// The empty board, from which one is made for a puzzle that needs explaining.
    template: Board,
}

impl<'a> BulkPath<'a> {
    /// `None` unless the verb, the kind and the options allow bulk calls.
    pub(super) fn new(job: &'a Job) -> Option<Self> {
        let (kind, options) = (job.options.usual_kind(), &job.options);
        let solver = kind.bulk.filter(|_| matches!(job.verb, Verb::Solve | Verb::Count))?;
        let is_nine = options.size().is_none_or(|size| size == (9, 9));
        let template = kind.empty((9, 9), options).ok().filter(|_| is_nine)?;
        template.keys().is_empty().then(|| Self {
            solver: solver(),
            sorted: Sorted::default(),
            job,
            kind,
            template,
        })
    }

    /// BulkResults every line of `chunk`, in order.
    pub(super) fn answer(
        &mut self,
        chunk: &[u8],
        first_line: usize,
        format: &LineFormat,
        writer: &mut PieceWriter<'_, '_>,
    ) {
        let limits = &self.job.cores.limits;
        self.sorted.sort(search_kit::level(limits.engine()), chunk, format);
        let (puzzles, others) = (self.sorted.puzzles(), self.sorted.others());
        let stopwatch = limits.stopwatch();
        let answers = match self.job.verb {
            Verb::Solve => BulkResults::Solutions(self.solver.solve(puzzles, limits)),
            _ => BulkResults::Counts(self.solver.count(puzzles, limits)),
        };
        let time = stopwatch.elapsed().unwrap_or_default() / puzzles.len().max(1) as u32;
        let bulk = Bulk { kind: self.kind.name(), time, puzzles, answers };

        let mut next = 0;
        for passed in 0..=others.len() {
            let end = others.get(passed).map_or(puzzles.len(), |other| other.0);
            while next < end {
                let successes =
                    writer.reporter.successes(writer.index, &bulk, next..end, &mut writer.part);
                writer.index += successes as u64;
                next += successes;
                if next < end {
                    let value = |cell: usize| {
                        Some(i64::from(puzzles[next][cell])).filter(|&value| value != 0)
                    };
                    let given = || {
                        Some(AnyPuzzle::bare(self.kind, self.template.with_values(&value).ok()?))
                    };
                    report_failure(writer, &bulk, next, given);
                    next += 1;
                }
            }
            if let Some((_, line)) = others.get(passed) {
                writer.line(&chunk[line.clone()], first_line + end + passed, format);
            }
        }
    }
}

/// Reports an answer that is no success, with the reason if the format has room for one.
#[cold]
fn report_failure(
    writer: &mut PieceWriter<'_, '_>,
    bulk: &Bulk<'_>,
    at: usize,
    given: impl FnOnce() -> Option<AnyPuzzle>,
) {
    let (stop, count) = match bulk.answers {
        BulkResults::Solutions(outcomes) => (Outcome::settled(outcomes[at]).err(), None),
        BulkResults::Counts(counts) => (counts[at].stop(), Some(counts[at].clone())),
    };
    match (writer.reporter.detail() > Detail::Bare).then(given).flatten() {
        Some(given) if stop.is_none() => writer.bare(given),
        given => {
            let record = stop.map_or(Record::new(Status::Unsolvable), Record::stopped);
            writer.record(&Record { puzzle: given, count, time: bulk.time, ..record });
        }
    }
}
