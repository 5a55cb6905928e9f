//! The solution that a search in one lane would find first, found with several lanes.
//!
//! Each open branch knows its place in depth-first order, and the lanes take the earliest. A
//! solution cuts off the branches after it, and stands once those before it have failed. The search
//! starts in one lane and widens with each failure: where guesses come out right, as they do among
//! many solutions, the later branches would be wasted work.

use fearless_simd::{dispatch, prelude::*};
use grid_core::{Budget, Outcome};

use super::STEPS_PER_SWEEP;
use super::bulk::MAX_SWEEPS;
use super::lanes::{Lanes, MAX_LANES};
use super::packed::Cells;
use crate::Variant;

/// The lanes that each failure adds. More is quicker on hard puzzles, and slower on sparse ones.
const LANES_PER_FAILURE: usize = 4;

/// The guesses that there is room for at first. Most puzzles need no more.
const USUAL_GUESSES: usize = 8;

/// The way to a branch: from the top bit down, 0 for a guess and 1 for its opposite.
#[derive(Clone, Copy)]
struct Path {
    turns: u128,
    /// The bit for the next turn.
    next: u128,
}

/// `None` if the lanes together take more sweeps than one would get in a batch.
pub(super) fn solve(
    variant: Variant,
    cells: &Cells,
    budget: &mut Budget,
) -> Option<Outcome<Vec<u8>>> {
    let level = search_kit::level(budget.limits().engine());
    dispatch!(level, simd => solve_on(Lanes::new(simd, variant), cells, budget))
}

#[inline(always)]
fn solve_on<S: Simd>(
    mut lanes: Lanes<S>,
    cells: &Cells,
    budget: &mut Budget,
) -> Option<Outcome<Vec<u8>>> {
    let mut paths = [Path { turns: 0, next: 1 << (u128::BITS - 1) }; MAX_LANES];
    // The branches that wait, the earliest last, each with its place among the boards.
    let (mut waiting, mut boards) = (Vec::<(Path, usize)>::new(), Vec::new());
    let (mut solution, mut cutoff) = (None, u128::MAX);
    let (mut width, mut sweeps_left) = (1, MAX_SWEEPS);
    lanes.start(0, cells);
    while lanes.is_busy() {
        if let Err(stop) = budget.spend(STEPS_PER_SWEEP) {
            return Some(Outcome::Stopped(stop));
        }
        sweeps_left = sweeps_left.checked_sub(lanes.busy().len() as u64)?;

        let events = lanes.sweep();
        for lane in events.solved {
            if paths[lane].turns < cutoff {
                (solution, cutoff) = (Some(lanes.board(lane)), paths[lane].turns);
            }
        }
        let choices = lanes.choose(events.stalled);
        for lane in events.stalled {
            let Path { turns, next } = paths[lane];
            if boards.is_empty() {
                boards.reserve(USUAL_GUESSES);
                waiting.reserve(USUAL_GUESSES);
            }
            if lanes.guess(lane, &choices, &mut boards) {
                paths[lane].next = Some(next >> 1).filter(|&next| next != 0)?;
                let opposite = Path { turns: turns | next, ..paths[lane] };
                let earlier = waiting.iter().rev().take_while(|it| it.0.turns < opposite.turns);
                waiting.insert(waiting.len() - earlier.count(), (opposite, boards.len() - 1));
            }
        }
        if events.ended.len() == 0 && width == 1 {
            continue;
        }
        width += LANES_PER_FAILURE * (events.ended.len() - events.solved.len());
        for lane in lanes.busy().filter(|&lane| paths[lane].turns > cutoff) {
            lanes.vacate(lane);
        }
        for lane in lanes.idle().take(width.saturating_sub(lanes.busy().len())) {
            let Some((path, board)) = waiting.pop_if(|it| it.0.turns < cutoff) else { break };
            paths[lane] = path;
            lanes.put(lane, &boards[board]);
        }
    }
    Some(match solution {
        Some(board) => Outcome::Solved(board.digits().to_vec()),
        None => Outcome::Unsolvable,
    })
}
