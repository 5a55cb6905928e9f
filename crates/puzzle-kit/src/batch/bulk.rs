//! The fast path for lines of 9×9 puzzles.
//!
//! The solver takes about 100 ns for an easy puzzle, so a line must cost far less than that. All
//! the plain lines of a chunk go to the solver in one bulk call. Any other line is only noted, and
//! goes to the general reader in its turn.

use std::ops::Range;

use grid_core::{Count, Outcome};
use puzzle_read::{LineFormat, Sorted};
use sudoku_family::Minlex;

use super::piece_writer::PieceWriter;
use crate::board::Board;
use crate::job::Job;
use crate::kinds::{BulkSolver, Kind};
use crate::loaded::{AnyPuzzle, RulesHash};
use crate::record::{Record, Status};
use crate::report::{Bulk, BulkResults};
use crate::verb::{Detail, Verb};

/// One thread's bulk solver and its buffers.
pub(super) struct BulkPath<'a> {
    solver: Box<dyn BulkSolver>,
    /// What `canonical` takes in place of the solver.
    minlex: Option<(Minlex, RulesHash)>,
    /// The counts that go with the solutions of `solve --prove`.
    counts: Vec<Count>,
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
        let solver = kind.bulk.filter(|_| !options.reader.keeps_columns)?();
        let minlex = match job.verb {
            Verb::Solve | Verb::Prove | Verb::Count => None,
            Verb::Canonical { .. } => Some(solver.minlex(job.cores.limits.engine())?),
            _ => return None,
        };
        let is_nine = options.size().is_none_or(|size| size == (9, 9));
        let template = kind.empty((9, 9), options).ok().filter(|_| is_nine)?;
        template.keys().is_empty().then(|| Self {
            solver,
            minlex: minlex.map(|it| (it, AnyPuzzle::bare(kind, template.clone()).rules_hash())),
            counts: Vec::new(),
            sorted: Sorted::default(),
            job,
            kind,
            template,
        })
    }

    /// Answers every line of `chunk`, in order.
    pub(super) fn answer(
        &mut self,
        chunk: &[u8],
        first_line: usize,
        format: &LineFormat,
        writer: &mut PieceWriter<'_, '_>,
    ) {
        let limits = &self.job.cores.limits;
        self.sorted.sort(search_kit::level(limits.engine()), chunk, format);
        let puzzles = self.sorted.puzzles();
        if let Some((minlex, rules)) = &mut self.minlex {
            let is_hashed = self.job.verb == Verb::Canonical { distinct: true };
            return in_order(&self.sorted, chunk, first_line, format, writer, |writer, run| {
                for form in puzzles[run].iter().map(|puzzle| minlex.form(puzzle)) {
                    let hash = is_hashed.then(|| rules.with_cells(&form));
                    writer.reporter.form(&form, hash, &mut writer.part);
                    writer.index += 1;
                }
            });
        }
        let stopwatch = limits.stopwatch();
        let answers = match self.job.verb {
            Verb::Prove => {
                let up_to_two = limits.clone().with_solutions(2);
                self.solver.count(puzzles, &up_to_two).clone_into(&mut self.counts);
                BulkResults::Proofs(self.solver.solve(puzzles, limits), &self.counts)
            }
            Verb::Solve => BulkResults::Solutions(self.solver.solve(puzzles, limits)),
            _ => BulkResults::Counts(self.solver.count(puzzles, limits)),
        };
        let time = stopwatch.elapsed().unwrap_or_default() / puzzles.len().max(1) as u32;
        let bulk = Bulk { kind: self.kind.name(), time, puzzles, answers };

        in_order(&self.sorted, chunk, first_line, format, writer, |writer, run| {
            let Range { start: mut next, end } = run;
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
        });
    }
}

/// Has `report` write each run of plain puzzles, and answers the other lines between them.
#[inline(always)]
fn in_order(
    sorted: &Sorted,
    chunk: &[u8],
    first_line: usize,
    format: &LineFormat,
    writer: &mut PieceWriter<'_, '_>,
    mut report: impl FnMut(&mut PieceWriter<'_, '_>, Range<usize>),
) {
    let (others, mut next) = (sorted.others(), 0);
    for passed in 0..=others.len() {
        let end = others.get(passed).map_or(sorted.puzzles().len(), |other| other.0);
        report(writer, std::mem::replace(&mut next, end)..end);
        if let Some((_, line)) = others.get(passed) {
            writer.line(&chunk[line.clone()], first_line + end + passed, format);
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
        BulkResults::Proofs(outcomes, counts) => {
            (Outcome::settled(outcomes[at]).err().or(counts[at].stop()), None)
        }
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
