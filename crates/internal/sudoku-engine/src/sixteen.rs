//! The vector kernel for 16×16, which also serves every smaller side, classic or diagonal.
//!
//! One vector holds a row of the [`board`], with a lane for each digit, so a sweep that [`deduce`]s
//! singles and locked candidates treats all sixteen digits at once. A depth-first [`search`] makes
//! each [`guess`] where guesses have lately been failing.
//!
//! The kernel learns no clauses, so on a few boards it would repeat one mistake for ever. Each
//! entry point returns `None` for a board that has used up the search's patience, as it does for
//! one that is too large, and the general engines take it from there.

mod board;
mod deduce;
mod diagonals;
mod guess;
mod search;
mod tally;
#[cfg(test)]
mod tests;

use grid_core::{Budget, Count, Outcome};

use self::search::{Ending, Goal, Walk};
use crate::Layout;

/// The largest side that fits the vectors.
pub(crate) const MAX_SIDE: usize = board::LANES;

/// A solution, which depends on the board alone.
pub(crate) fn solve(layout: Layout, cells: &[u8], budget: &mut Budget) -> Option<Outcome<Vec<u8>>> {
    solve_other(layout, cells, &[], budget)
}

/// A solution other than `known`.
pub(crate) fn solve_other(
    layout: Layout,
    cells: &[u8],
    known: &[u8],
    budget: &mut Budget,
) -> Option<Outcome<Vec<u8>>> {
    let Walk { ending, solution, .. } = search::walk(layout, cells, Goal::OtherThan(known), budget);
    match ending {
        Ending::Reached => Some(Outcome::Solved(solution)),
        Ending::Exhausted => Some(Outcome::Unsolvable),
        Ending::Stopped(stop) => Some(Outcome::Stopped(stop)),
        Ending::Declined => None,
    }
}

/// The number of solutions, up to the budget's limit on them.
pub(crate) fn count(layout: Layout, cells: &[u8], budget: &mut Budget) -> Option<Count> {
    let goal = Goal::Count(budget.limits().solutions().unwrap_or(u64::MAX));
    let Walk { ending, found, .. } = search::walk(layout, cells, goal, budget);
    match ending {
        Ending::Reached => Some(Count::at_least(found)),
        Ending::Exhausted => Some(Count::exact(found)),
        Ending::Stopped(stop) => Some(Count::stopped(found, stop)),
        Ending::Declined => None,
    }
}
