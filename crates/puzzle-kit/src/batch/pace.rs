//! How large the next piece of a source should be.
//!
//! A puzzle takes anything from 50 ns to a minute, and a file does not say which. Pieces start at
//! one puzzle and grow while they are answered quickly, so hard puzzles are spread over the
//! workers one by one and easy ones cost next to nothing to hand out.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// How long a piece should take. Longer wastes less on handing out; shorter balances better.
const TARGET: Duration = Duration::from_millis(20);

/// The most that a piece outgrows the one that was measured, in case that was luckily easy.
const GROWTH: usize = 8;

/// The size of the next piece, in whatever unit its source is cut by.
pub(super) struct Pace(AtomicUsize);

impl Pace {
    pub(super) fn new() -> Self {
        Self(AtomicUsize::new(1))
    }

    pub(super) fn next(&self, most: usize) -> usize {
        self.0.load(Ordering::Relaxed).min(most)
    }

    /// Learns that a piece of `size` took `time`.
    pub(super) fn observe(&self, size: usize, time: Duration) {
        let fitting = size as f64 * TARGET.as_secs_f64() / time.as_secs_f64().max(1e-9);
        let next = (fitting as usize).min(size.saturating_mul(GROWTH));
        self.0.store(next.max(1), Ordering::Relaxed);
    }
}
