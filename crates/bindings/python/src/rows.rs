//! One thread's answers to the rows of a table.

use puzzle_kit::batch::BulkSolver;
use puzzle_kit::{
    AnyPuzzle, Count, Job, Limits, Outcome, ReadError, ReadOptions, Status, Stop, Verb,
};
use pyo3::prelude::*;

use crate::errors::{Fault, fault};

/// Above this, the float that carries a count to Python would round it.
const MAX_COUNT: u64 = 1 << 53;

/// What is asked about each row.
#[pyclass(frozen, eq, from_py_object, module = "gridpuzzles._native")]
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Question {
    Solve,
    Count,
    Rate,
    Canonical,
}

/// Why a row has no answer: the status, as the command words it, and the message with its place.
pub(crate) type Failure = (String, Fault);

pub(crate) enum Answer<'a> {
    Nine(&'a [u8; 81]),
    Board(AnyPuzzle),
    Number(f64),
    Failed(Failure),
}

/// A row, in the form that is quickest to answer.
pub(crate) enum Row {
    /// The next of the plain 9×9 puzzles.
    Nine,
    Other(Box<Result<AnyPuzzle, Fault>>),
}

impl Row {
    pub(crate) fn of(read: Result<AnyPuzzle, ReadError>) -> Self {
        Self::Other(Box::new(read.map_err(|error| fault(&error))))
    }
}

impl Question {
    pub(crate) fn job(self, options: ReadOptions, limits: Limits) -> Job {
        let verb = match self {
            Self::Solve => Verb::Solve,
            Self::Count => Verb::Count,
            Self::Rate => Verb::Rate,
            Self::Canonical => Verb::Canonical { distinct: false },
        };
        Job::new(verb).with_options(options).with_limits(limits.with_threads(1))
    }
}

fn failed(status: Status, message: impl ToString) -> Answer<'static> {
    Answer::Failed((status.to_string(), (message.to_string(), None, None)))
}

fn gave_up(stop: Stop) -> Answer<'static> {
    failed(Status::Timeout, stop)
}

fn counted<'a>(count: &Count) -> Answer<'a> {
    match (count.stop(), count.to_u64()) {
        (Some(stop), _) => gave_up(stop),
        (None, Some(count @ ..=MAX_COUNT)) => Answer::Number(count as f64),
        (None, None) if count.is_endless() => Answer::Number(f64::INFINITY),
        (None, _) => failed(Status::Error, "this count is too large for a table; use Puzzle.count"),
    }
}

/// Answers `rows` in their order. `nines` are the values of those that are [`Row::Nine`].
pub(crate) fn answer(
    job: &Job,
    bulk: Option<&mut BulkSolver<'_>>,
    (rows, nines): (&mut Vec<Row>, &[[u8; 81]]),
    mut take: impl FnMut(Answer<'_>),
) {
    let (solutions, counts) = match (bulk, job.verb()) {
        (Some(bulk), Verb::Solve) => (bulk.solve(nines), &[][..]),
        (Some(bulk), _) => (&[][..], bulk.count(nines)),
        (None, _) => Default::default(),
    };
    let mut nines = counts.iter().map(counted).chain(solutions.iter().map(|it| match it {
        Outcome::Solved(solution) => Answer::Nine(solution),
        Outcome::Unsolvable => failed(Status::Unsolvable, ""),
        Outcome::Stopped(stop) => gave_up(*stop),
    }));
    for row in rows.drain(..) {
        match row {
            Row::Nine => nines.next().into_iter().for_each(&mut take),
            Row::Other(read) => take(match *read {
                Ok(puzzle) => answer_one(job, puzzle),
                Err(fault) => Answer::Failed((Status::Error.to_string(), fault)),
            }),
        }
    }
}

fn answer_one(job: &Job, puzzle: AnyPuzzle) -> Answer<'static> {
    let record = job.answer(puzzle);
    let answer = match job.verb() {
        _ if record.stop().is_some() => record.stop().map(gave_up),
        Verb::Solve => record.solution().map(Answer::Board),
        Verb::Count => record.count().map(counted),
        Verb::Rate => record.rating().map(|rating| Answer::Number(rating.value())),
        _ => {
            record.puzzle().filter(|_| record.status().exit_code() == 0).cloned().map(Answer::Board)
        }
    };
    answer.unwrap_or_else(|| failed(record.status(), record.message().unwrap_or_default()))
}
