//! Many puzzles, one to a lane.
//!
//! Each lane runs a depth-first search with a stack of its own, and takes the next puzzle the
//! moment that it is done. Easy and hard puzzles therefore mix at no cost, and a puzzle's search,
//! with the solution that it finds first, is the same in any lane and any company.

use fearless_simd::{dispatch, prelude::*};
use grid_core::{Count, Limits, Outcome};

use super::STEPS_PER_SWEEP;
use super::board::{Board, Cells};
use super::lanes::{Lanes, MAX_LANES};
use crate::Variant;

/// The sweeps that a puzzle gets in its lane. The hardest known puzzles need a few thousand; more
/// means very many solutions, or a contradiction that guessing is slow to find.
const PATIENCE: u64 = 8192;

/// Where answers go, by the puzzle's place. One that the lanes give up on is left as it was.
pub(crate) enum Answers<'a> {
    /// The first solution of each puzzle.
    Solutions(&'a mut [Outcome<Cells>]),
    /// The number of solutions of each, up to the limit.
    Counts(&'a mut [Count]),
}

/// The search in one lane.
#[derive(Debug, Default)]
struct Search {
    puzzle: usize,
    solutions: u64,
    last_sweep: u64,
    postponed: Vec<Board>,
}

/// A search for each lane. Their stacks are kept from one call to the next.
#[derive(Debug, Default)]
pub(crate) struct Searches([Search; MAX_LANES]);

impl Searches {
    /// Answers the puzzles, as far as patience and the limits on work and cancelling allow.
    pub(crate) fn run(
        &mut self,
        variant: Variant,
        puzzles: &[Cells],
        limits: &Limits,
        answers: Answers,
    ) {
        let level = search_kit::level(limits.engine());
        dispatch!(level, simd => self.run_on(simd, variant, puzzles, limits, answers));
    }

    #[inline(always)]
    fn run_on<S: Simd>(
        &mut self,
        simd: S,
        variant: Variant,
        puzzles: &[Cells],
        limits: &Limits,
        mut answers: Answers,
    ) {
        let patience = limits.work().map_or(PATIENCE, |work| PATIENCE.min(work / STEPS_PER_SWEEP));
        let wanted = limits.solutions().unwrap_or(u64::MAX);
        let mut lanes = Lanes::new(simd, variant);
        let mut waiting = puzzles.iter().enumerate();
        for sweeps in 0.. {
            for lane in lanes.idle() {
                let Some((puzzle, cells)) = waiting.next() else { break };
                let search = &mut self.0[lane];
                (search.puzzle, search.solutions, search.last_sweep) =
                    (puzzle, 0, sweeps + patience);
                search.postponed.clear();
                lanes.put(lane, &Board::new(cells));
            }
            if !lanes.is_busy() || limits.is_cancelled() {
                return;
            }

            let events = lanes.sweep();
            for lane in events.solved {
                let search = &mut self.0[lane];
                search.solutions += 1;
                if let Answers::Solutions(outcomes) = &mut answers {
                    outcomes[search.puzzle] = Outcome::Solved(lanes.board(lane).digits());
                    search.postponed.clear();
                } else if search.solutions == wanted {
                    search.postponed.clear();
                }
            }
            for lane in events.ended {
                let search = &mut self.0[lane];
                match search.postponed.last() {
                    Some(board) => lanes.put(lane, board),
                    None => answers.close(search, limits),
                }
                search.postponed.pop();
            }
            for lane in events.stalled {
                let search = &mut self.0[lane];
                if sweeps < search.last_sweep {
                    lanes.guess(lane, &mut search.postponed);
                } else {
                    lanes.vacate(lane);
                }
            }
        }
    }
}

impl Answers<'_> {
    /// Records the end of a search that has nothing more to try.
    #[inline(always)]
    fn close(&mut self, search: &Search, limits: &Limits) {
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
