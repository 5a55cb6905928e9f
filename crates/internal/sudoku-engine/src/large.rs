//! The general engines: a portfolio for any layout, and the only search for sides above 16.
//!
//! No one method wins on large boards. [`local_search`] fills sparse ones, [`belief`] propagation
//! solves half-filled ones, and [clause learning](crate::learning) does the rest. Only clause
//! learning and the propagation in [`domains`] are complete or prove anything, so only they ever
//! say "no solution". The [`schedule`] says which runs when.
//!
//! They are sound where the houses are the only rules. Belief propagation allows a cell two extra
//! houses at most.

pub(crate) mod among;
mod belief;
mod counting;
mod domains;
mod local_search;
mod lower_bound;
mod matching;
mod random;
mod schedule;
mod swaps;
#[cfg(test)]
mod tests;

use grid_core::{Budget, Count, Outcome, Stop};

use crate::{Houses, Layout};
use domains::Domains;
pub use random::random_grid;
use schedule::SearchResult;
use swaps::Swaps;

/// A solution, which depends on the board alone.
pub(crate) fn solve(layout: Layout, cells: &[u8], budget: &mut Budget) -> Outcome<Vec<u8>> {
    on_board(layout, cells, budget, schedule::solve).into()
}

/// A solution other than `known`.
pub(crate) fn solve_other(
    layout: Layout,
    cells: &[u8],
    known: &[u8],
    budget: &mut Budget,
) -> Outcome<Vec<u8>> {
    let search = |board: &Domains, budget: &mut Budget| match board.is_solved_by(known) {
        true => other_solution(board, known, budget),
        false => schedule::solve(board, budget),
    };
    on_board(layout, cells, budget, search).into()
}

/// The number of solutions, up to the budget's limit on them.
pub(crate) fn count(layout: Layout, cells: &[u8], budget: &mut Budget) -> Count {
    let search = |board: &Domains, budget: &mut Budget| {
        let solution = schedule::solve(board, budget)?;
        Ok(solution.map(|solution| count_from(board, &solution, budget)))
    };
    match on_board(layout, cells, budget, search) {
        Ok(count) => count.unwrap_or(Count::exact(0)),
        Err(stop) => Count::stopped(0, stop),
    }
}

/// Whether deductions alone prove that there is no solution.
pub(crate) fn is_refuted(layout: Layout, cells: &[u8], budget: &mut Budget) -> Result<bool, Stop> {
    let deduce =
        |board: &Domains, budget: &mut Budget| Ok(schedule::deduce(board, budget)?.map(drop));
    Ok(on_board(layout, cells, budget, deduce)?.is_none())
}

/// Places the singles and has `search` go on from there; `None` if there is no solution.
fn on_board<T>(
    layout: Layout,
    cells: &[u8],
    budget: &mut Budget,
    search: impl FnOnce(&Domains, &mut Budget) -> Result<Option<T>, Stop>,
) -> Result<Option<T>, Stop> {
    budget.spend(3 * cells.len() as u64)?;
    Domains::new(&Houses::of_layout(layout), cells).map_or(Ok(None), |board| search(&board, budget))
}

fn other_solution(board: &Domains, solution: &[u8], budget: &mut Budget) -> SearchResult {
    if board.is_full() {
        return Ok(None);
    }
    match Swaps::new(board, solution).and_then(|swaps| swaps.neighbours().next()) {
        Some(other) => Ok(Some(other)),
        None => schedule::solve_completely(board, Some(solution), budget),
    }
}

/// Counts on a board that has `solution`, by the cheapest means that settles the matter.
fn count_from(board: &Domains, solution: &[u8], budget: &mut Budget) -> Count {
    let mut least = Swaps::new(board, solution).map_or(1, |swaps| swaps.lower_bound());
    let mut count = || {
        match budget.limits().solutions() {
            Some(limit) if limit <= least => return Ok(Count::at_least(limit)),
            Some(2) => {
                let other = other_solution(board, solution, budget)?;
                return Ok(other.map_or(Count::exact(1), |_| Count::at_least(2)));
            }
            Some(limit) if lower_bound::reaches(board, solution, limit, &mut least, budget)? => {
                return Ok(Count::at_least(limit));
            }
            _ => {}
        }
        let deduced = schedule::deduce(board, budget)?;
        Ok(counting::count(deduced.as_ref().unwrap_or(board), solution, budget))
    };
    let count = count().unwrap_or_else(|stop| Count::stopped(1, stop));
    match count.stop() {
        Some(stop) => Count::stopped(count.to_u64().unwrap_or(0).max(least), stop),
        None => count,
    }
}
