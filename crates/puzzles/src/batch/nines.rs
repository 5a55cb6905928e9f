//! The fast path for lines of 9×9 puzzles.
//!
//! The solver takes about 100 ns for an easy puzzle, so a line must cost far less than that. All
//! the plain lines of a chunk go to the solver in one bulk call. Any other line is only noted, and
//! goes to the general reader in its turn.

use std::time::Instant;

use grid_core::Outcome;

use super::worker::Desk;
use super::{Run, usual_kind};
use crate::commands::Detail;
use crate::kinds::{Board, BulkSolver, Given, Kind};
use crate::record::{Record, Status};
use crate::report::{Answers, Bulk};
use crate::settings::{Settings, Verb};
use puzzle_read::LineFormat;
use puzzle_read::Sorted;

/// One thread's bulk solver and its buffers.
pub(super) struct Nines {
    solver: Box<dyn BulkSolver>,
    sorted: Sorted,
    settings: &'static Settings,
    kind: &'static Kind,
    /// The empty board, from which one is made for a puzzle that needs explaining.
    template: Board,
}

impl Nines {
    /// `None` unless the command, the kind and the flags allow bulk calls.
    pub(super) fn new(run: &'static Run) -> Option<Self> {
        let (settings, kind, flags) = (run.settings, usual_kind(&run.reading), &run.reading);
        let solver =
            kind.bulk.filter(|_| matches!(settings.verb, Verb::Solve | Verb::Count { .. }))?;
        let is_nine = flags.hints.size.is_none_or(|size| size == (9, 9));
        let template = kind.empty((9, 9), flags).ok().filter(|_| is_nine)?;
        let header = template.header();
        (header.symbols.is_none() && header.boxes.is_none()).then(|| Self {
            solver: solver(),
            sorted: Sorted::default(),
            settings,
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
        desk: &mut Desk<'_>,
    ) {
        self.sorted.sort(search_kit::level(self.settings.limits.engine()), chunk, format);
        let (puzzles, others) = (self.sorted.puzzles(), self.sorted.others());
        let start = Instant::now();
        let answers = match self.settings.verb {
            Verb::Solve => Answers::Solutions(self.solver.solve(puzzles, &self.settings.limits)),
            _ => Answers::Counts(self.solver.count(puzzles, &self.settings.limits)),
        };
        let time = start.elapsed() / puzzles.len().max(1) as u32;
        let bulk = Bulk { kind: self.kind.name(), time, answers };

        let mut next = 0;
        for passed in 0..=others.len() {
            let end = others.get(passed).map_or(puzzles.len(), |other| other.0);
            while next < end {
                let successes =
                    desk.reporter.successes(desk.index, &bulk, next..end, &mut desk.part);
                desk.index += successes as u64;
                next += successes;
                if next < end {
                    let value = |cell: usize| {
                        Some(i64::from(puzzles[next][cell])).filter(|&value| value != 0)
                    };
                    let given =
                        || Some(Given::bare(self.kind, self.template.with_values(&value).ok()?));
                    report_failure(desk, &bulk, next, given);
                    next += 1;
                }
            }
            if let Some((_, line)) = others.get(passed) {
                desk.line(&chunk[line.clone()], first_line + end + passed, format);
            }
        }
    }
}

/// Reports an answer that is no success, with the reason if the format has room for one.
#[cold]
fn report_failure(
    desk: &mut Desk<'_>,
    bulk: &Bulk<'_>,
    at: usize,
    given: impl FnOnce() -> Option<Given>,
) {
    let (stop, count) = match bulk.answers {
        Answers::Solutions(outcomes) => (Outcome::settled(outcomes[at]).err(), None),
        Answers::Counts(counts) => (counts[at].stop(), Some(counts[at].clone())),
    };
    match (desk.reporter.detail() > Detail::Bare).then(given).flatten() {
        Some(given) if stop.is_none() => desk.bare(given),
        given => {
            let record = stop.map_or(Record::new(Status::Unsolvable), Record::stopped);
            desk.record(&Record { given, count, time: bulk.time, ..record });
        }
    }
}
