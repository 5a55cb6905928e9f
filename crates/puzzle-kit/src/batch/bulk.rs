//! The fast path for lines of 9×9 puzzles.
//!
//! The solver takes about 100 ns for an easy puzzle, so a line must cost far less than that. All
//! the plain lines of a chunk go to the solver in one bulk call. Any other line is only noted, and
//! goes to the general reader in its turn.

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
        let (kind, template) = job.bulk_kind()?;
        let solver = kind.bulk?();
        let minlex = match job.verb {
            Verb::Solve | Verb::Prove | Verb::Count => None,
            Verb::Canonical { .. } => Some(solver.minlex(job.cores.limits.engine())?),
            _ => return None,
        };
        Some(Self {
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
        let (puzzles, others) = (self.sorted.puzzles(), self.sorted.others());
        let lines = (chunk, first_line, format);
        if let Some((minlex, rules)) = &mut self.minlex {
            let is_hashed = self.job.verb == Verb::Canonical { distinct: true };
            return writer.in_order(lines, puzzles.len(), others, |writer, run| {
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

        writer.in_order(lines, puzzles.len(), others, |writer, run| {
            writer.run_of(&bulk, run, |writer, at| {
                let value = |cell: usize| Some(i64::from(puzzles[at][cell])).filter(|&it| it != 0);
                let given =
                    || Some(AnyPuzzle::bare(self.kind, self.template.with_values(&value).ok()?));
                report_failure(writer, &bulk, at, given);
            });
        });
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
        BulkResults::Verdicts(..) => (None, None),
    };
    match (writer.reporter.detail() > Detail::Bare).then(given).flatten() {
        Some(given) if stop.is_none() => writer.bare(given),
        given => {
            let record = stop.map_or(Record::new(Status::Unsolvable), Record::stopped);
            writer.record(&Record { puzzle: given, count, time: bulk.time, ..record });
        }
    }
}
