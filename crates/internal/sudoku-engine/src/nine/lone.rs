//! One puzzle in all the lanes.
//!
//! The lanes share one stack. When a lane guesses, an idle one takes up the opposite case at once,
//! so a search tree is walked several branches at a time.

use fearless_simd::{dispatch, prelude::*};
use grid_core::{Budget, Count};

use super::STEPS_PER_SWEEP;
use super::board::{Board, Cells};
use super::lanes::Lanes;
use crate::Variant;

/// The sweeps allowed for each solution found, and for one more. The hardest known puzzles need a
/// few hundred; beyond this, clause learning is the quicker way out of a dead end.
const PATIENCE: u64 = 2048;

/// Counts solutions up to `wanted`, and keeps the first two that it meets, in no particular order.
/// `None` if it runs out of patience.
pub(super) fn walk(
    variant: Variant,
    cells: &Cells,
    wanted: u64,
    kept: &mut [Cells; 2],
    budget: &mut Budget,
) -> Option<Count> {
    let level = search_kit::level(budget.limits().engine());
    dispatch!(level, simd => walk_on(Lanes::new(simd, variant), cells, wanted, kept, budget))
}

#[inline(always)]
fn walk_on<S: Simd>(
    mut lanes: Lanes<S>,
    cells: &Cells,
    wanted: u64,
    kept: &mut [Cells; 2],
    budget: &mut Budget,
) -> Option<Count> {
    let mut postponed = Vec::new();
    let (mut found, mut patience) = (0, PATIENCE);
    lanes.put(0, &Board::new(cells));
    while lanes.is_busy() {
        if let Err(stop) = budget.spend(STEPS_PER_SWEEP) {
            return Some(Count::stopped(found, stop));
        }
        patience = patience.checked_sub(1)?;

        let events = lanes.sweep();
        for lane in events.solved {
            if found < 2 {
                kept[found as usize] = lanes.board(lane).digits();
            }
            (found, patience) = (found + 1, patience.saturating_add(PATIENCE));
            if found == wanted {
                return Some(Count::at_least(found));
            }
        }
        for lane in events.stalled {
            lanes.guess(lane, &mut postponed);
        }
        for lane in lanes.idle() {
            let Some(board) = postponed.last() else { break };
            lanes.put(lane, board);
            postponed.pop();
        }
    }
    Some(Count::exact(found))
}
