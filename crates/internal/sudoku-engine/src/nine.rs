//! The 9×9 kernel: depth-first search with bit-parallel constraint propagation.
//!
//! What differs from the usual is that each lane of a vector holds a whole [`packed`] board. One
//! branch-free [`sweep`] propagates in all the [`lanes`], and only a lane that has finished or
//! needs a [`guess`] is handled on its own. The lanes hold many puzzles in [`bulk`], or the
//! branches of a [`single`] one, which they take in order to find its [`first`] solution.
//!
//! It is sound for 3×3 boxes, with or without diagonals. Each entry point returns `None` for one of
//! the rare sparse puzzles whose contradiction guessing does not find.

mod bulk;
mod first;
mod guess;
mod lanes;
mod listing;
mod packed;
mod single;
mod sweep;
mod word;

use grid_core::{Budget, Count, Outcome, Stop};

pub(crate) use self::bulk::{LaneSearches, Output};
pub(crate) use self::listing::Listing;
use crate::Layout;

/// The work that one sweep counts as.
const STEPS_PER_SWEEP: u64 = 8;

/// The solution that a [`Batch`](crate::Batch) finds.
pub(crate) fn solve(layout: Layout, cells: &[u8], budget: &mut Budget) -> Option<Outcome<Vec<u8>>> {
    let cells = cells.try_into().ok()?;
    if let Some(outcome) = first::solve(layout.variant, cells, budget) {
        return Some(outcome);
    }
    // A count may still show that there is no choice of solution. If there is one, only a single
    // lane can tell whether a batch would have got that far.
    let mut kept = [[0; 81]; 2];
    match single::enumerate(layout.variant, cells, 2, &mut kept, budget) {
        Some(count) if count == 0 => return Some(Outcome::Unsolvable),
        Some(count) if count == 1 => return Some(Outcome::Solved(kept[0].to_vec())),
        _ => {}
    }
    let mut outcome = [Outcome::Stopped(Stop::Work)];
    let (puzzle, output) = (std::slice::from_ref(cells), Output::Solutions(&mut outcome));
    LaneSearches::default().run(layout.variant, puzzle, budget.limits(), output);
    outcome[0].settled().ok().map(|solution| Ok(solution.map(Vec::from)).into())
}

/// A solution other than `known`.
pub(crate) fn solve_other(
    layout: Layout,
    cells: &[u8],
    known: &[u8],
    budget: &mut Budget,
) -> Option<Outcome<Vec<u8>>> {
    let mut kept = [[0; 81]; 2];
    let count = single::enumerate(layout.variant, cells.try_into().ok()?, 2, &mut kept, budget)?;
    let mut found = kept.iter().take(count.to_u64()? as usize);
    Some(match found.find(|&solution| solution != known) {
        Some(other) => Outcome::Solved(other.to_vec()),
        None => count.stop().map_or(Outcome::Unsolvable, Outcome::Stopped),
    })
}

/// The number of solutions, up to the budget's limit on them.
pub(crate) fn count(layout: Layout, cells: &[u8], budget: &mut Budget) -> Option<Count> {
    let wanted = budget.limits().solutions().unwrap_or(u64::MAX);
    single::enumerate(layout.variant, cells.try_into().ok()?, wanted, &mut [[0; 81]; 2], budget)
}
