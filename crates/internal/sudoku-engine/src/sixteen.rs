//! The 16×16 kernel: depth-first search with bit-parallel propagation and conflict-weighted
//! branching, in the manner of dom/wdeg.
//!
//! One vector holds each of the [`rows`], with a lane for each digit, so a sweep can [`propagate`]
//! all sixteen digits at once. The [`search`] makes each [`guess`] where guesses have lately
//! failed.
//!
//! It is sound for rectangular boxes up to side 16, with or without diagonals. It learns no
//! clauses, so on a few boards it would repeat one mistake for ever. Each entry point returns
//! `None` after too many failures, and the general engines take over.

mod counters;
mod diagonals;
mod guess;
mod propagate;
mod rows;
mod search;
#[cfg(test)]
mod tests;

use grid_core::{Budget, Count, Outcome};

use self::search::{Ending, Goal, Traversal};
use crate::Layout;

/// The largest side that fits the vectors.
pub(crate) const MAX_SIDE: usize = rows::LANES;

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
    let Traversal { ending, solution, .. } =
        search::traverse(layout, cells, Goal::OtherThan(known), budget);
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
    let Traversal { ending, found, .. } = search::traverse(layout, cells, goal, budget);
    match ending {
        Ending::Reached => Some(Count::at_least(found)),
        Ending::Exhausted => Some(Count::exact(found)),
        Ending::Stopped(stop) => Some(Count::stopped(found, stop)),
        Ending::Declined => None,
    }
}
