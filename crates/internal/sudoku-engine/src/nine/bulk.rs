//! Many puzzles, one to a lane.
//!
//! Each lane runs a depth-first search with a stack of its own, and takes the next puzzle the
//! moment that it is done. Easy and hard puzzles therefore mix at no cost, and a puzzle's search,
//! with the solution that it finds first, is the same in any lane and any batch.

use fearless_simd::{dispatch, prelude::*};
use grid_core::{Count, Limits, Outcome};

use super::STEPS_PER_SWEEP;
use super::lanes::{Lanes, MAX_LANES};
use super::packed::{Cells, PackedBoard};
use crate::Variant;

/// The sweeps that a puzzle gets in its lane. The hardest known puzzles need a few thousand; more
/// means very many solutions, or a contradiction that guessing is slow to find.
pub(super) const MAX_SWEEPS: u64 = 8192;

/// Where answers go, by the puzzle's place. One that the lanes give up on is left as it was.
pub(crate) enum Output<'a> {
    /// The first solution of each puzzle.
    Solutions(&'a mut [Outcome<Cells>]),
    /// The number of solutions of each, up to the limit.
    Counts(&'a mut [Count]),
}

/// The search in one lane.
#[derive(Debug, Default)]
struct LaneSearch {
    puzzle: usize,
    solutions: u64,
    last_sweep: u64,
    stack: Vec<PackedBoard>,
}

/// A search for each lane. Their stacks are kept from one call to the next.
#[derive(Debug, Default)]
pub(crate) struct LaneSearches([LaneSearch; MAX_LANES]);

impl LaneSearches {
    /// Answers the puzzles, as far as [`MAX_SWEEPS`] and the limits on work and cancelling allow.
    pub(crate) fn run(
        &mut self,
        variant: Variant,
        puzzles: &[Cells],
        limits: &Limits,
        output: Output,
    ) {
        let level = search_kit::level(limits.engine());
        dispatch!(level, simd => self.run_on(simd, variant, puzzles, limits, output));
    }

    #[inline(always)]
    fn run_on<S: Simd>(
        &mut self,
        simd: S,
        variant: Variant,
        puzzles: &[Cells],
        limits: &Limits,
        mut output: Output,
    ) {
        let max_sweeps =
            limits.work().map_or(MAX_SWEEPS, |work| MAX_SWEEPS.min(work / STEPS_PER_SWEEP));
        let wanted = limits.solutions().unwrap_or(u64::MAX);
        let mut lanes = Lanes::new(simd, variant);
        let mut waiting = puzzles.iter().enumerate();
        for sweeps in 0.. {
            for lane in lanes.idle() {
                let Some((puzzle, cells)) = waiting.next() else { break };
                let search = &mut self.0[lane];
                (search.puzzle, search.solutions, search.last_sweep) =
                    (puzzle, 0, sweeps + max_sweeps);
                search.stack.clear();
                lanes.start(lane, cells);
            }
            if !lanes.is_busy() || limits.is_cancelled() {
                return;
            }

            let events = lanes.sweep();
            for lane in events.solved {
                let search = &mut self.0[lane];
                search.solutions += 1;
                if let Output::Solutions(outcomes) = &mut output {
                    outcomes[search.puzzle] = Outcome::Solved(lanes.board(lane).digits());
                    search.stack.clear();
                } else if search.solutions == wanted {
                    search.stack.clear();
                }
            }
            for lane in events.ended {
                let search = &mut self.0[lane];
                match search.stack.last() {
                    Some(board) => lanes.put(lane, board),
                    None => output.close(search, limits),
                }
                search.stack.pop();
            }
            let choices = lanes.choose(events.stalled);
            for lane in events.stalled {
                let search = &mut self.0[lane];
                if sweeps < search.last_sweep {
                    lanes.guess(lane, &choices, &mut search.stack);
                } else {
                    lanes.vacate(lane);
                }
            }
        }
    }
}

impl Output<'_> {
    /// Records the end of a search that has nothing more to try.
    #[inline(always)]
    fn close(&mut self, search: &LaneSearch, limits: &Limits) {
        match self {
            Self::Solutions(outcomes) if search.solutions == 0 => {
                outcomes[search.puzzle] = Outcome::Unsolvable;
            }
            Self::Solutions(_) => {}
            Self::Counts(counts) => {
                counts[search.puzzle] = Count::exact(search.solutions).capped(limits.solutions());
            }
        }
    }
}
