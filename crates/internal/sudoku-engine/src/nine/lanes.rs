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

use super::guess::{self, Cell, Pairs};
use super::packed::{Cells, FIELD, PackedBoard, WORDS, shift};
use super::sweep::sweep;
use super::word::Word;
use crate::Variant;

/// The most lanes that any instruction set has.
pub(super) const MAX_LANES: usize = 16;

/// A value that no sweep reports as its progress.
const UNSWEPT: u32 = 1;

/// The fewest stalled lanes for which choosing in every lane at once pays.
const MIN_STALLED: usize = 2;

/// Some of the lanes. Iterating takes them out, lowest first.
#[derive(Clone, Copy)]
pub(super) struct LaneSet(u32);

impl LaneSet {
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }
}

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

    /// Puts a puzzle in a lane.
    #[inline(always)]
    pub(super) fn start(&mut self, lane: usize, cells: &Cells) {
        self.put(lane, &PackedBoard::new(self.simd, cells));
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
        self.copy(lane, &mut board);
        board
    }

    #[inline(always)]
    fn copy(&self, lane: usize, board: &mut PackedBoard) {
        for (bits, word) in board.0.iter_mut().zip(&self.words) {
            *bits = word.0.as_slice()[lane % S::u32s::LEN];
        }
    }

    /// Gives up on the board in a lane.
    #[inline(always)]
    pub(super) fn vacate(&mut self, lane: usize) {
        self.busy &= !(1 << lane);
    }

    /// Sweeps every lane once.
    #[inline(always)]
    pub(super) fn sweep(&mut self) -> LaneEvents {
        // With a copy for each variant, no branch in the sweep makes the compiler spill its words.
        match self.variant {
            Variant::Classic => self.sweep_as(Variant::Classic),
            Variant::Diagonal => self.sweep_as(Variant::Diagonal),
        }
    }

    #[inline(always)]
    fn sweep_as(&mut self, variant: Variant) -> LaneEvents {
        let report = sweep(self.simd, &mut self.words, variant);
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

    /// Chooses for all the stalled lanes at once, if that is quicker than one by one.
    #[inline(always)]
    pub(super) fn choose(&self, stalled: LaneSet) -> Pairs<S> {
        match self.variant == Variant::Classic && stalled.len() >= MIN_STALLED {
            true => Pairs::best(self.simd, &self.words),
            false => Pairs::none(self.simd),
        }
    }

    /// Chooses any cell with two candidates in each lane.
    #[inline(always)]
    pub(super) fn choose_quickly(&self) -> Pairs<S> {
        Pairs::any(self.simd, &self.words)
    }

    /// Makes a guess in a stalled lane, and pushes the board on which that guess is wrong. False if
    /// there is no cell left to choose in; the next sweep then ends the lane.
    #[inline(always)]
    pub(super) fn guess(
        &mut self,
        lane: usize,
        choices: &Pairs<S>,
        stack: &mut Vec<PackedBoard>,
    ) -> bool {
        let (lane, top) = (lane % S::u32s::LEN, stack.len());
        stack.push(PackedBoard([0; 32]));
        let board = &mut stack[top];
        self.copy(lane, board);
        let cell = match choices.of_lane(lane) {
            None => guess::choose(self.simd, board, self.variant),
            chosen => chosen,
        };
        let Some(Cell { word, band }) = cell else {
            stack.pop();
            return false;
        };
        let candidates = board.0[word] & FIELD << shift(band);
        let others = candidates & (candidates - 1);
        self.words[word].0.as_mut_slice()[lane] &= !others;
        board.0[word] ^= candidates ^ others;
        true
    }
}
