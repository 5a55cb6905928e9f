//! The fast path for `check` on lines of 9×9 puzzles with their solutions.
//!
//! A full grid keeps the rules if the bulk solver counts one solution for it, which takes a single
//! sweep. A wrong answer goes to the general reader if the format has room to say why it is wrong.

use puzzle_read::{LineFormat, Pairs};

use super::piece_writer::PieceWriter;
use crate::job::Job;
use crate::kinds::{BulkSolver, Kind};
use crate::record::{Record, Status};
use crate::report::{Bulk, BulkResults};
use crate::verb::{Detail, Verb};
use crate::verbs::valid_message;

/// One thread's bulk solver and its buffers.
pub(super) struct BulkCheck<'a> {
    solver: Box<dyn BulkSolver>,
    pairs: Pairs,
    are_valid: Vec<bool>,
    job: &'a Job,
    kind: &'static Kind,
    /// What the record of a valid answer says.
    message: String,
}

impl<'a> BulkCheck<'a> {
    /// `None` unless the verb, the kind and the options allow bulk calls.
    pub(super) fn new(job: &'a Job) -> Option<Self> {
        let (kind, _) = job.bulk_kind().filter(|_| job.verb == Verb::Check)?;
        let (solver, pairs) = (kind.bulk?(), Pairs::default());
        Some(Self { solver, pairs, are_valid: Vec::new(), job, kind, message: valid_message(kind) })
    }

    /// Answers every line of `chunk`, in order.
    pub(super) fn answer(
        &mut self,
        chunk: &[u8],
        first_line: usize,
        format: &LineFormat,
        writer: &mut PieceWriter<'_, '_>,
    ) {
        let limits = &self.job.cores.limits.clone().with_solutions(2);
        self.pairs.sort(search_kit::level(limits.engine()), chunk, format);
        let (pairs, stopwatch) = (&self.pairs, limits.stopwatch());
        let (puzzles, counts) = (pairs.puzzles(), self.solver.count(pairs.answers(), limits));
        self.are_valid.clear();
        let verdicts = puzzles.iter().zip(pairs.answers()).zip(counts);
        self.are_valid.extend(verdicts.map(|((puzzle, answer), count)| {
            count.stop().is_none() && *count == 1 && keeps_givens(puzzle, answer)
        }));
        let time = stopwatch.elapsed().unwrap_or_default() / puzzles.len().max(1) as u32;
        let answers = BulkResults::Verdicts(&self.are_valid, &self.message);
        let bulk = Bulk { kind: self.kind.name(), time, puzzles, answers };

        let lines = (chunk, first_line, format);
        writer.in_order(lines, puzzles.len(), pairs.others(), |writer, run| {
            writer.run_of(&bulk, run, |writer, at| {
                if writer.reporter.detail() == Detail::Bare && counts[at].stop().is_none() {
                    return writer.record(&Record::new(Status::Invalid));
                }
                let (index, line) = pairs.line(at);
                writer.line(&chunk[line], first_line + index, format);
            });
        });
    }
}

fn keeps_givens(puzzle: &[u8; 81], answer: &[u8; 81]) -> bool {
    let cells = puzzle.iter().zip(answer);
    cells.fold(true, |all, (&given, &value)| all & ((given == 0) | (given == value)))
}
