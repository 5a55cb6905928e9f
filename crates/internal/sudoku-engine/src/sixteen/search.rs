//! Depth-first search, and when it gives a board up.
//!
//! A guess splits a board in two: one on which the candidate is true and one on which it is false.
//! The search goes on with one and stacks a copy of the other, so there is nothing to undo.

use fearless_simd::prelude::*;
use grid_core::{Budget, Stop};

use super::guess::{Brancher, Groups};
use super::propagate::{Propagated, propagate};
use super::rows::{RowMasks, Shape};
use crate::{Layout, large};

/// The work that one sweep counts as, with its share of the guessing.
const STEPS_PER_SWEEP: u64 = 16;

/// Failed guesses after which a board is handed over. Clause learning takes many times as long
/// over a failure, but does not repeat it.
const MAX_FAILURES: u64 = 40_000;

/// Failed guesses after which the board is tested for a pigeonhole, which guessing does not see.
/// Fewer refuses such a board sooner, and slows more of the others.
const FAILURES_BEFORE_MATCHING: u64 = 1000;

/// The same for a sparse board. Either that is filled with hardly a failure, or it has a
/// contradiction that guessing will not find.
const MAX_SPARSE_FAILURES: u64 = 300;

/// A board is sparse if fewer than one in this many of its cells are given.
const SPARSE_CELLS_PER_GIVEN: usize = 4;

/// Solutions after which a count is handed over. The general engines take longer over each, but
/// they use threads, and multiply the counts of independent parts.
const MAX_SOLUTIONS: u64 = 50_000;

/// What a traversal is for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Goal<'a> {
    /// A solution other than this one.
    OtherThan(&'a [u8]),
    /// Counting up to this many solutions.
    Count(u64),
}

/// Why a traversal ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// It has what its goal asks for.
    Reached,
    /// It has seen every solution.
    Exhausted,
    Stopped(Stop),
    /// The board is one for another engine.
    Declined,
}

/// The result of a traversal.
#[derive(Debug)]
pub(super) struct Traversal {
    pub(super) ending: Ending,
    /// The number of solutions seen.
    pub(super) found: u64,
    /// The last of them, if the goal asks for one.
    pub(super) solution: Vec<u8>,
}

/// Walks through the solutions of a board, in an order that depends on the board alone.
pub(super) fn traverse(layout: Layout, cells: &[u8], goal: Goal, budget: &mut Budget) -> Traversal {
    let mut traversal = Traversal { ending: Ending::Declined, found: 0, solution: Vec::new() };
    if let Some(shape) = Shape::of(layout.boxes) {
        let level = search_kit::level(budget.limits().engine());
        let task = Task { shape, layout, cells, goal };
        // `dispatch!` would also build for SSE4.2 and AVX-512, at twice the time to compile.
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = level.as_avx2() {
            traversal.start(avx2, task, budget);
        } else if let Some(sse2) = level.as_sse2() {
            traversal.start(sse2, task, budget);
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(level, simd => traversal.start(simd, task, budget));
    }
    traversal
}

#[derive(Clone, Copy)]
struct Task<'a> {
    shape: Shape,
    layout: Layout,
    cells: &'a [u8],
    goal: Goal<'a>,
}

impl Traversal {
    fn start<S: Simd>(&mut self, simd: S, task: Task, budget: &mut Budget) {
        // The usual shape gets a copy of the code in which every mask and loop bound is a constant.
        self.ending = if task.shape == Shape::SQUARE {
            simd.vectorize(
                #[inline(always)]
                || self.run(simd, Task { shape: Shape::SQUARE, ..task }, budget),
            )
        } else {
            simd.vectorize(
                #[inline(always)]
                || self.run(simd, task, budget),
            )
        };
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, task: Task, budget: &mut Budget) -> Ending {
        let Task { shape, layout: layout @ Layout { variant, .. }, cells, goal } = task;
        let Some(mut board) = RowMasks::new(simd, shape, cells) else { return Ending::Exhausted };
        let givens = cells.iter().filter(|&&value| value != 0).count();
        let max_failures = if SPARSE_CELLS_PER_GIVEN * givens < cells.len() {
            MAX_SPARSE_FAILURES
        } else {
            MAX_FAILURES
        };
        let mut brancher = Brancher::new(simd, shape, variant);
        // The groups that were open before the guess that made a board, which waits along with it.
        let mut open = Groups::open(&board);
        let mut stack = Vec::new();
        loop {
            let (state, sweeps) = propagate(&mut board, shape, variant);
            if let Err(stop) = budget.spend(sweeps * STEPS_PER_SWEEP) {
                return Ending::Stopped(stop);
            }
            match state {
                Propagated::Open => {
                    open = Groups::open(&board);
                    let (guess, mut other) = (brancher.choose(&board, open, shape), board);
                    guess.assume(guess.is_likely, &mut board);
                    guess.assume(!guess.is_likely, &mut other);
                    stack.push((other, open));
                    continue;
                }
                Propagated::Contradictory if brancher.failures() == max_failures => {
                    return Ending::Declined;
                }
                Propagated::Contradictory => {
                    brancher.add_conflict_weight(open, &board);
                    if brancher.failures() == FAILURES_BEFORE_MATCHING {
                        match large::is_refuted(layout, cells, budget) {
                            Ok(true) => return Ending::Exhausted,
                            Ok(false) => {}
                            Err(stop) => return Ending::Stopped(stop),
                        }
                    }
                }
                Propagated::Solved => {
                    if let Some(ending) = self.record(&board, shape, goal) {
                        return ending;
                    }
                }
            }
            let Some(next) = stack.pop() else { return Ending::Exhausted };
            (board, open) = next;
        }
    }

    /// Takes note of a solution, and says whether the traversal ends with it.
    #[inline(always)]
    fn record<S: Simd>(&mut self, board: &RowMasks<S>, shape: Shape, goal: Goal) -> Option<Ending> {
        self.found += 1;
        match goal {
            Goal::Count(wanted) if self.found >= wanted => Some(Ending::Reached),
            Goal::Count(_) => (self.found == MAX_SOLUTIONS).then_some(Ending::Declined),
            Goal::OtherThan(known) => {
                board.write_values(shape, &mut self.solution);
                (self.solution != known).then_some(Ending::Reached)
            }
        }
    }
}
