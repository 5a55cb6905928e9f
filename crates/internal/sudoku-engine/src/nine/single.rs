//! One puzzle in all the lanes.
//!
//! The lanes share one stack. When a lane guesses, an idle one takes up the opposite case at once,
//! so a search tree is walked several branches at a time.

use fearless_simd::{dispatch, prelude::*};
use grid_core::{Budget, Count};

use super::STEPS_PER_SWEEP;
use super::lanes::Lanes;
use super::packed::Cells;
use crate::Variant;

/// The sweeps allowed for each solution found, and for one more. The hardest known puzzles need a
/// few hundred; beyond this, clause learning is the quicker way out of a dead end.
const SWEEPS_PER_SOLUTION: u64 = 2048;

/// Counts solutions up to `wanted`, and keeps the first two that it meets, in no particular order.
/// `None` if it runs out of sweeps.
pub(super) fn enumerate(
    variant: Variant,
    cells: &Cells,
    wanted: u64,
    kept: &mut [Cells; 2],
    budget: &mut Budget,
) -> Option<Count> {
    let level = search_kit::level(budget.limits().engine());
    dispatch!(level, simd => enumerate_on(Lanes::new(simd, variant), cells, wanted, kept, budget))
}

#[inline(always)]
fn enumerate_on<S: Simd>(
    mut lanes: Lanes<S>,
    cells: &Cells,
    wanted: u64,
    kept: &mut [Cells; 2],
    budget: &mut Budget,
) -> Option<Count> {
    let mut stack = Vec::new();
    let (mut found, mut sweeps_left) = (0, SWEEPS_PER_SOLUTION);
    lanes.start(0, cells);
    while lanes.is_busy() {
        if let Err(stop) = budget.spend(STEPS_PER_SWEEP) {
            return Some(Count::stopped(found, stop));
        }
        sweeps_left = sweeps_left.checked_sub(1)?;

        let events = lanes.sweep();
        for lane in events.solved {
            if found < 2 {
                kept[found as usize] = lanes.board(lane).digits();
            }
            (found, sweeps_left) = (found + 1, sweeps_left.saturating_add(SWEEPS_PER_SOLUTION));
            if found == wanted {
                return Some(Count::at_least(found));
            }
        }
        let choices = lanes.choose(events.stalled);
        for lane in events.stalled {
            lanes.guess(lane, &choices, &mut stack);
        }
        for lane in lanes.idle() {
            let Some(board) = stack.last() else { break };
            lanes.put(lane, board);
            stack.pop();
        }
    }
    Some(Count::exact(found))
}
