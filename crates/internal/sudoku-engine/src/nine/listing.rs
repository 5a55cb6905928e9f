//! Every solution of one puzzle, some at a time.
//!
//! All the lanes share one stack, as in a [count](super::single). Between two runs the lanes are
//! emptied onto the stack, which is then the whole state of the search.

use fearless_simd::{dispatch, prelude::*};
use grid_core::{Budget, Stop};

use super::STEPS_PER_SWEEP;
use super::lanes::Lanes;
use super::packed::{Cells, PackedBoard};
use crate::Variant;

/// The most solutions that one run looks for. The first runs look for fewer, in case that is all
/// that the caller wants. More spreads the cost of filling and emptying the lanes.
const MAX_RUN: usize = 256;

/// The sweeps that a run may go without a solution. Beyond this, clause learning is the quicker
/// way out of a dead end.
const MAX_BARREN_SWEEPS: u32 = 2048;

/// Once solutions are many, guesses are chosen quickly until so many sweeps have had none.
const MAX_HASTY_SWEEPS: u32 = 8;

/// Says whether there is a solution within a mask for each cell.
pub(crate) type Oracle<'a> = &'a dyn Fn(&[u64], &mut Budget) -> Result<bool, Stop>;

/// A listing in progress.
pub(crate) struct Listing {
    variant: Variant,
    stack: Vec<PackedBoard>,
    /// The solutions of the last run, and how many of them have been handed out.
    found: Vec<Cells>,
    taken: usize,
    /// The same while the run lasts. To read a board as vectors at once would wait for the stores
    /// that gathered it.
    solved: Vec<PackedBoard>,
    /// Why the last run ended early, which is reported after its solutions.
    stop: Option<Stop>,
}

impl Listing {
    /// The solutions within a mask for each of the 81 cells.
    #[inline]
    pub(crate) fn new(variant: Variant, masks: &[u64]) -> Self {
        let stack = vec![PackedBoard::from_masks(masks)];
        Self { variant, stack, found: Vec::new(), taken: 0, solved: Vec::new(), stop: None }
    }

    /// The next solution; `None` if there are no more.
    #[inline]
    pub(crate) fn next(
        &mut self,
        oracle: Oracle,
        budget: &mut Budget,
    ) -> Result<Option<&Cells>, Stop> {
        if self.taken == self.found.len() {
            self.refill(oracle, budget)?;
        }
        self.taken = self.found.len().min(self.taken + 1);
        Ok(self.found[..self.taken].last())
    }

    fn refill(&mut self, oracle: Oracle, budget: &mut Budget) -> Result<(), Stop> {
        let wanted = (2 * self.found.len()).clamp(1, MAX_RUN);
        let level = search_kit::level(budget.limits().engine());
        self.found.clear();
        self.taken = 0;
        loop {
            self.stop.map_or(Ok(()), Err)?;
            dispatch!(level, simd => self.run(Lanes::new(simd, self.variant), wanted, budget));
            if !self.found.is_empty() || self.stack.is_empty() {
                return Ok(());
            }
            while let Some(board) = self.stack.last()
                && !oracle(&board.masks(), budget)?
            {
                self.stack.pop();
            }
        }
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, mut lanes: Lanes<S>, wanted: usize, budget: &mut Budget) {
        let mut barren_sweeps = 0;
        while self.solved.len() < wanted && barren_sweeps < MAX_BARREN_SWEEPS {
            for lane in lanes.idle() {
                let Some(board) = self.stack.last() else { break };
                lanes.put(lane, board);
                self.stack.pop();
            }
            self.stop = budget.spend(STEPS_PER_SWEEP).err();
            if !lanes.is_busy() || self.stop.is_some() {
                break;
            }
            let events = lanes.sweep();
            barren_sweeps += 1;
            for lane in events.solved {
                self.solved.push(lanes.board(lane));
                barren_sweeps = 0;
            }
            let choices = match barren_sweeps < MAX_HASTY_SWEEPS && wanted == MAX_RUN {
                true => lanes.choose_quickly(),
                false => lanes.choose(events.stalled),
            };
            for lane in events.stalled {
                lanes.guess(lane, &choices, &mut self.stack);
            }
        }
        for board in self.solved.drain(..) {
            self.found.push(board.digits());
        }
        for lane in lanes.busy() {
            self.stack.push(lanes.board(lane));
        }
    }
}
