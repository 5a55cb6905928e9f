//! Every solution of a puzzle of any kind.

use std::fmt;
use std::iter::FusedIterator;

use grid_core::{Count, Limits, Marks, Stop};

use super::AnyPuzzle;
use crate::board::DynListing;
use crate::kinds::Kind;

/// An iterator over the solutions of an [`AnyPuzzle`], each once and in constant memory.
///
/// It owns its state, and searches only when it is asked for the next one. It also ends when its
/// limits do, so ask [`found`](Self::found) or [`stop`](Self::stop) whether there may be more.
#[must_use]
pub struct Solutions {
    kind: &'static Kind,
    listing: Box<dyn DynListing>,
}

impl AnyPuzzle {
    /// A solution; `None` is a proof that there is none.
    pub fn solve(&self, limits: &Limits) -> Result<Option<Self>, Stop> {
        self.board.solve(limits).map(|solution| Self::bare(self.kind, solution)).settled()
    }

    /// Every solution, as far as `limits` allow. Only the time spent searching counts.
    pub fn solutions(&self, limits: &Limits) -> Solutions {
        Solutions { kind: self.kind, listing: self.board.solutions(false, limits) }
    }

    /// One of each set of solutions that are rotations or reflections of each other.
    pub fn distinct_solutions(&self, limits: &Limits) -> Solutions {
        Solutions { kind: self.kind, listing: self.board.solutions(true, limits) }
    }

    /// The values that each cell has in some solution; `None` is a proof that there is none.
    pub fn true_candidates(&self, limits: &Limits) -> Result<Option<Marks<i64>>, Stop> {
        self.board.true_candidates(limits).settled()
    }
}

impl Solutions {
    /// How many solutions have been given. The count is exact once they are proved to be all.
    pub fn found(&self) -> Count {
        self.listing.found()
    }

    /// Why the search gave up, if it did.
    pub fn stop(&self) -> Option<Stop> {
        self.found().stop()
    }
}

impl Iterator for Solutions {
    type Item = AnyPuzzle;

    fn next(&mut self) -> Option<AnyPuzzle> {
        let board = self.listing.next_board();
        self.listing.pause();
        Some(AnyPuzzle::bare(self.kind, board?))
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("found", &self.found()).finish_non_exhaustive()
    }
}
