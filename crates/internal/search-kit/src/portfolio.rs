//! Algorithm portfolios: several engines take turns on one puzzle, and the first to settle it wins.
//!
//! Turns are measured in steps of a [`Budget`] and never in time, so the answer depends on the
//! puzzle alone. Which engines run, and their shares of the work, is up to each kind.

mod cubes;
mod race;

use grid_core::{Budget, Stop};

pub use race::{Portfolio, Progress, Round, STRETCH_STEPS, Turn, race};

/// Why an [`Enumerator`] has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It is at a solution that it has not found before.
    Found,
    /// It has proved that there are no more.
    Exhausted,
    /// Its turn is over, or it has nothing more to try.
    Paused,
}

/// An engine that finds solutions one by one, and can be paused.
pub trait Enumerator {
    /// A solution, in the engine's own terms.
    type Solution;

    /// Searches on to the next solution, or until `budget` has spent about `until` in all.
    fn advance(&mut self, until: u64, budget: &mut Budget) -> Result<Event, Stop>;

    /// The solution that was just found.
    fn solution(&self) -> Self::Solution;
}
