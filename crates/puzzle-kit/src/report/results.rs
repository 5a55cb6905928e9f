//! What a bulk call on 9×9 puzzles returns.

use std::time::Duration;

use grid_core::{Count, Outcome};

use crate::record::Status;

/// What a bulk call returned.
#[derive(Clone, Copy)]
pub(crate) enum BulkResults<'a> {
    Solutions(&'a [Outcome<[u8; 81]>]),
    /// The same with the count of each, up to 2.
    Proofs(&'a [Outcome<[u8; 81]>], &'a [Count]),
    Counts(&'a [Count]),
    /// Whether each answer is valid, and what is said of one that is.
    Verdicts(&'a [bool], &'a str),
}

/// The answers of a bulk call, with what their records have in common.
pub(crate) struct Bulk<'a> {
    pub(crate) kind: &'static str,
    /// One puzzle's share of the time.
    pub(crate) time: Duration,
    pub(crate) puzzles: &'a [[u8; 81]],
    pub(crate) answers: BulkResults<'a>,
}

/// One success.
#[derive(Clone, Copy)]
pub(super) enum Success<'a> {
    /// A solution, and whether it is the only one if that was asked.
    Solution(&'a [u8; 81], Option<bool>),
    Count(&'a Count),
    /// A valid answer, and what is said of it.
    Valid(&'a str),
}

impl Success<'_> {
    pub(super) fn status(self) -> Status {
        match self {
            Self::Solution(..) => Status::Solved,
            Self::Count(_) => Status::Counted,
            Self::Valid(_) => Status::Valid,
        }
    }
}
