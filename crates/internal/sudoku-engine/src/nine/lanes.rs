//! A board in each lane of a vector, swept together.
//!
//! ```text
//!             lane 0   lane 1   lane 2   ...
//!  word 0   [   a0       b0       c0     ... ]     a sweep works along the rows of this table;
//!  word 1   [   a1       b1       c1     ... ]     a search reads and writes its columns,
//!   ...                                            one board at a time
//!  word 26  [   a26      b26      c26    ... ]
//! ```

use fearless_simd::prelude::*;

use super::guess::{self, Guess};
use super::packed::{FIELD, GUARDS, PackedBoard, STRIDE, WORDS};
use super::sweep::sweep;
use super::word::Word;
use crate::Variant;

/// The most lanes that any instruction set has.
pub(super) const MAX_LANES: usize = 16;

/// A value that no sweep reports as its progress.
const UNSWEPT: u32 = 1;

/// Some of the lanes. Iterating takes them out, lowest first.
#[derive(Clone, Copy)]
pub(super) struct LaneSet(u32);

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % MAX_LANES);
        self.0 &= self.0.wrapping_sub(1);
        lane
    }
}

/// The lanes that a sweep has left in need of the search.
pub(super) struct LaneEvents {
    /// These hold a solution, and are idle from now on.
    pub(super) solved: LaneSet,
    /// These placed no digit, and need a guess.
    pub(super) stalled: LaneSet,
    /// These were solved or met a contradiction, and are idle from now on.
    pub(super) ended: LaneSet,
}

/// The boards being worked on.
pub(super) struct Lanes<S: Simd> {
    words: [Word<S>; WORDS],
    progress: Word<S>,
    busy: u32,
    variant: Variant,
    simd: S,
}

impl<S: Simd> Lanes<S> {
    /// Lanes that are all idle.
    #[inline(always)]
    pub(super) fn new(simd: S, variant: Variant) -> Self {
        const { assert!(S::u32s::LEN <= MAX_LANES) };
        let zero = Word::splat(simd, 0);
        Self { words: [zero; WORDS], progress: zero, busy: 0, variant, simd }
    }

    /// The lanes that have no board.
    #[inline(always)]
    pub(super) fn idle(&self) -> LaneSet {
        LaneSet(!self.busy & ((1 << S::u32s::LEN) - 1))
    }

    /// The lanes that have a board.
    #[inline(always)]
    pub(super) fn busy(&self) -> LaneSet {
        LaneSet(self.busy)
    }

    /// Whether any lane has a board.
    #[inline(always)]
    pub(super) fn is_busy(&self) -> bool {
        self.busy != 0
    }

    /// Puts a board in a lane, in place of any that is there.
    #[inline(always)]
    pub(super) fn put(&mut self, lane: usize, board: &PackedBoard) {
        let lane = lane % S::u32s::LEN;
        for (word, &bits) in self.words.iter_mut().zip(&board.0) {
            word.0.as_mut_slice()[lane] = bits;
        }
        self.progress.0.as_mut_slice()[lane] = UNSWEPT;
        self.busy |= 1 << lane;
    }

    /// The board that is in a lane, or was until the last sweep ended it.
    #[inline(always)]
    pub(super) fn board(&self, lane: usize) -> PackedBoard {
        let mut board = PackedBoard([0; 32]);
        for (bits, word) in board.0.iter_mut().zip(&self.words) {
            *bits = word.0.as_slice()[lane % S::u32s::LEN];
        }
        board
    }

    /// Gives up on the board in a lane.
    #[inline(always)]
    pub(super) fn vacate(&mut self, lane: usize) {
        self.busy &= !(1 << lane);
    }

    /// Sweeps every lane once.
    #[inline(always)]
    pub(super) fn sweep(&mut self) -> LaneEvents {
        let report = sweep(self.simd, &mut self.words, self.variant);
        let (alive, decided) = (report.alive(self.simd), report.decided(self.simd));
        let (before, unmoved) = (self.busy, report.progress.lanes_equal(self.progress));
        self.progress = report.progress;
        self.busy &= alive & !decided;
        LaneEvents {
            solved: LaneSet(before & alive & decided),
            stalled: LaneSet(self.busy & unmoved),
            ended: LaneSet(before & !self.busy),
        }
    }

    /// Makes a guess in a stalled lane, and pushes the board on which that guess is wrong.
    #[inline(always)]
    pub(super) fn guess(&mut self, lane: usize, stack: &mut Vec<PackedBoard>) {
        let board = self.board(lane);
        // With no cell left to choose in, the next sweep ends the lane.
        let Some(guess) = guess::choose(self.simd, &board, self.variant) else { return };
        self.assume(lane, board, guess, stack);
    }

    /// Like [`guess`](Self::guess) for each stalled lane, but in any cell with two candidates.
    #[inline(always)]
    pub(super) fn guess_quickly(&mut self, stalled: LaneSet, stack: &mut Vec<PackedBoard>) {
        let pairs = guess::any_pairs(self.simd, &self.words);
        for lane in stalled {
            let pair = pairs.as_slice()[lane % S::u32s::LEN];
            if pair & GUARDS == 0 {
                self.guess(lane, stack);
            } else {
                let (board, word) = (self.board(lane), pair as usize % 32);
                let candidates = board.0[word] & FIELD << (pair.ilog2() + 1 - STRIDE);
                self.assume(lane, board, Guess::lowest(word, candidates), stack);
            }
        }
    }

    #[inline(always)]
    fn assume(
        &mut self,
        lane: usize,
        board: PackedBoard,
        guess: Guess,
        stack: &mut Vec<PackedBoard>,
    ) {
        self.words[guess.word].0.as_mut_slice()[lane % S::u32s::LEN] &= !guess.others;
        let top = stack.len();
        stack.push(board);
        stack[top].0[guess.word] &= !guess.digit;
    }
}
