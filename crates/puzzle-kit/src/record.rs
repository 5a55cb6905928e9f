//! What a verb found out about one puzzle, before it is put into any format.

use std::fmt;
use std::ops::AddAssign;
use std::sync::Arc;
use std::time::Duration;

use grid_core::{Count, Marks, Position, Stop};
use puzzle_read::Column;

use crate::board::{Board, Rating, Step};
use crate::loaded::AnyPuzzle;
use crate::read_error::ReadError;
use crate::verb::Verb;

/// The outcome in a word. Displays as the `status` field of a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A solution was found.
    Solved,
    /// The grid is a solution.
    Valid,
    /// The solutions were counted.
    Counted,
    /// A puzzle was made.
    Generated,
    /// The givens that could be spared were removed.
    Minimized,
    /// There is a hint.
    Explained,
    /// There is a rating.
    Rated,
    /// The puzzle was read, and nothing was asked.
    Shown,
    /// The puzzle is an earlier one in disguise. It is counted, and has no record.
    Duplicate,
    /// The puzzle is proved to have no solution.
    Unsolvable,
    /// The grid breaks a rule, or is a wrong answer.
    Invalid,
    /// The grid breaks no rule, but has empty cells.
    Incomplete,
    /// The verb needs one solution, and the puzzle is proved to have several.
    Ambiguous,
    /// The search gave up, with nothing proved.
    Timeout,
    /// The puzzle could not be read or made.
    #[default]
    Error,
}

impl Status {
    /// Every status, in the order of a summary.
    pub(crate) const ALL: [Self; 15] = {
        use Status::*;
        [
            Solved, Valid, Counted, Generated, Minimized, Explained, Rated, Shown, Duplicate,
            Unsolvable, Invalid, Incomplete, Ambiguous, Timeout, Error,
        ]
    };

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Valid => "valid",
            Self::Counted => "counted",
            Self::Generated => "generated",
            Self::Minimized => "minimized",
            Self::Explained => "explained",
            Self::Rated => "rated",
            Self::Shown => "shown",
            Self::Duplicate => "duplicate",
            Self::Unsolvable => "unsolvable",
            Self::Invalid => "invalid",
            Self::Incomplete => "incomplete",
            Self::Ambiguous => "ambiguous",
            Self::Timeout => "timeout",
            Self::Error => "error",
        }
    }

    /// The command's exit code for a record with this status.
    pub fn exit_code(self) -> i32 {
        match self {
            Self::Unsolvable | Self::Invalid | Self::Incomplete | Self::Ambiguous => 1,
            Self::Error => 2,
            Self::Timeout => 3,
            _ => 0,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// How many records there are of each status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals([u64; Status::ALL.len()]);

impl Totals {
    /// No records.
    pub const fn new() -> Self {
        Self([0; Status::ALL.len()])
    }

    pub(crate) fn add(&mut self, status: Status, records: u64) {
        self.0[status as usize] += records;
    }

    /// Counts as duplicates some records that were shown.
    pub(crate) fn withdraw(&mut self, records: u64) {
        self.0[Status::Shown as usize] -= records;
        self.add(Status::Duplicate, records);
    }

    /// The statuses that occur, with their numbers.
    pub fn counts(&self) -> impl Iterator<Item = (Status, u64)> {
        let counts = Status::ALL.into_iter().map(|status| (status, self.0[status as usize]));
        counts.filter(|&(_, count)| count > 0)
    }

    /// How many records there are in all.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The exit code of the gravest status, which is the last.
    pub fn exit_code(&self) -> i32 {
        self.counts().last().map_or(0, |(status, _)| status.exit_code())
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        other.counts().for_each(|(status, records)| self.add(status, records));
    }
}

/// The givens whose removal alone makes a puzzle solvable.
#[derive(Clone)]
pub(crate) struct Suspects {
    pub(crate) cells: Vec<Position>,
    /// Whether every given was settled one way or the other.
    pub(crate) is_complete: bool,
}

/// As much of a step as gives nothing away.
#[derive(Clone)]
pub(crate) struct Nudge {
    pub(crate) technique: String,
    /// Where to look, as a phrase: `in box 1`.
    pub(crate) region: String,
}

/// How many of the answers on a sheet are right.
#[derive(Clone, Copy)]
pub(crate) struct Score {
    pub(crate) right: usize,
    pub(crate) total: usize,
}

/// One puzzle and its outcome.
#[derive(Clone, Default)]
#[must_use]
pub struct Record {
    pub(crate) status: Status,
    /// Why the search gave up, if it did.
    pub(crate) stop: Option<Stop>,
    /// The time of the search, without that of reading, explaining and writing.
    pub(crate) time: Duration,
    /// The puzzle; `None` if it could not be read.
    pub(crate) puzzle: Option<AnyPuzzle>,
    /// The solution that was found, made or given, or the answer that was checked.
    pub(crate) solution: Option<Board>,
    pub(crate) unique: Option<bool>,
    /// What a person is told of an outcome that is no success, and of a valid grid.
    pub(crate) message: Option<String>,
    /// Further sentences for a person.
    pub(crate) remarks: Vec<String>,
    pub(crate) conflicts: Vec<Position>,
    /// Where another solution differs from `solution`.
    pub(crate) differences: Vec<Position>,
    pub(crate) suspects: Option<Suspects>,
    pub(crate) count: Option<Count>,
    pub(crate) rating: Option<Rating>,
    pub(crate) seed: Option<u64>,
    pub(crate) score: Option<Score>,
    pub(crate) steps: Option<Vec<Step>>,
    /// After a hint that only rules out candidates, the further steps up to a placement.
    pub(crate) follow_up: Vec<Step>,
    /// The position after `steps`.
    pub(crate) next: Option<AnyPuzzle>,
    pub(crate) nudge: Option<Nudge>,
    /// The values that each cell has in some solution.
    pub(crate) candidates: Option<Marks<i64>>,
    /// Its place, from 1, among the solutions or the disguises of one puzzle.
    pub(crate) number: Option<u64>,
    /// The hash of its canonical form, if repeats of that are to be left out.
    pub(crate) fingerprint: Option<u128>,
    /// The fields of its input, if a report is to carry them and the puzzle.
    pub(crate) columns: Option<Arc<[Column]>>,
}

impl From<ReadError> for Record {
    fn from(error: ReadError) -> Self {
        Self::saying(Status::Error, error.to_string())
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Record");
        fields.field("status", &self.status).field("message", &self.message).finish_non_exhaustive()
    }
}

impl Record {
    /// The outcome in a word.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Why the search gave up, if it did.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The time of the search; zero where there is no clock.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The puzzle; `None` if it could not be read or made.
    pub fn puzzle(&self) -> Option<&AnyPuzzle> {
        self.puzzle.as_ref()
    }

    /// The solution that was found, made or given, or the answer that was checked.
    pub fn solution(&self) -> Option<AnyPuzzle> {
        Some(AnyPuzzle::bare(self.puzzle.as_ref()?.kind, self.solution.clone()?))
    }

    /// Whether the solution is the only one, if that was proved either way.
    pub fn is_unique(&self) -> Option<bool> {
        self.unique
    }

    /// What a person is told of an outcome that is no success, and of a valid grid.
    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    /// Further sentences for a person.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// The cells at fault.
    pub fn conflicts(&self) -> &[Position] {
        &self.conflicts
    }

    /// The cells where another solution differs.
    pub fn differences(&self) -> &[Position] {
        &self.differences
    }

    /// Givens whose removal alone makes the puzzle solvable.
    pub fn suspects(&self) -> &[Position] {
        self.suspects.as_ref().map_or(&[], |suspects| &suspects.cells)
    }

    /// The values that each cell has in some solution.
    pub fn candidates(&self) -> Option<&Marks<i64>> {
        self.candidates.as_ref()
    }

    /// The number of solutions.
    pub fn count(&self) -> Option<&Count> {
        self.count.as_ref()
    }

    /// How hard the puzzle is.
    pub fn rating(&self) -> Option<&Rating> {
        self.rating.as_ref()
    }

    /// The hint, or every step of an explanation.
    pub fn steps(&self) -> &[Step] {
        self.steps.as_deref().unwrap_or_default()
    }

    /// For each of its [`steps`](Self::steps), a hint's record of that step alone, in the position
    /// that it is taken in. `verb` is the one that made this record.
    #[doc(hidden)]
    pub fn split_steps(&self, verb: &Verb) -> Vec<Self> {
        let Some(puzzle) = &self.puzzle else { return Vec::new() };
        let steps = puzzle.along(self.steps().iter(), !matches!(verb, Verb::Find(_)));
        let record = |(before, step): (_, &Step)| Self {
            puzzle: Some(before),
            steps: Some(vec![step.clone()]),
            ..Self::new(Status::Explained)
        };
        steps.map(record).collect()
    }

    /// After a hint that only rules out candidates, the further steps up to a placement.
    pub fn follow_up(&self) -> &[Step] {
        &self.follow_up
    }

    /// The puzzle with the player's work, after the [`steps`](Self::steps) if there are any.
    pub fn position(&self) -> Option<&AnyPuzzle> {
        self.next.as_ref().or(self.puzzle.as_ref())
    }

    pub(crate) fn new(status: Status) -> Self {
        Self { status, ..Self::default() }
    }

    pub(crate) fn saying(status: Status, message: String) -> Self {
        Self { message: Some(message), ..Self::new(status) }
    }

    /// The record of a search that gave up.
    pub(crate) fn stopped(stop: Stop) -> Self {
        let message = match stop {
            Stop::Unsupported => {
                return Self::saying(Status::Error, format!("There is no answer: {stop}."));
            }
            Stop::Cancelled => "Interrupted before the answer was known.",
            Stop::Time => {
                "Gave up at the time limit, which proves nothing; --timeout allows more time."
            }
            Stop::TooLarge => {
                let message = "There is a solution, but its numbers are too large for 64 bits.";
                return Self {
                    stop: Some(stop),
                    ..Self::saying(Status::Error, message.to_owned())
                };
            }
            _ => "Gave up: the working outgrew what the solver can hold, which proves nothing.",
        };
        Self { stop: Some(stop), ..Self::saying(Status::Timeout, message.to_owned()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bad_input_wins_over_a_timeout_and_that_over_a_no() {
        let mut totals = Totals::new();
        for (status, code) in
            [(Status::Solved, 0), (Status::Invalid, 1), (Status::Timeout, 3), (Status::Error, 2)]
        {
            totals.add(status, 1);
            assert_eq!(totals.exit_code(), code);
        }
    }
}
