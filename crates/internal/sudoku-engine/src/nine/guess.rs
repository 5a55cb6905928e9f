//! Branching: minimum remaining values, with ties broken by degree.
//!
//! Among the cells with the fewest candidates, the one that sees the most undecided cells is
//! taken: either answer then has the most consequences. On hard puzzles that halves the guesses.

use fearless_simd::{i32x8, prelude::*, u32x8};

use super::packed::{DIGITS, FIELD, GUARDS, ONES, PackedBoard, STRIDE, WORDS, shift};
use super::word::Word;
use crate::{BoxShape, Layout, Variant};

/// A set of cells. Bit `32 × band + word` stands for that band's field of that word.
type CellSet = u128;

static CLASSIC_PEERS: [CellSet; 128] = peers(Variant::Classic);
static DIAGONAL_PEERS: [CellSet; 128] = peers(Variant::Diagonal);

/// Where a cell is on a packed board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cell {
    pub(super) word: usize,
    pub(super) band: usize,
}

/// The cell to guess in; `None` if no cell has a choice. Of equals it is the last.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, board: &PackedBoard, variant: Variant) -> Option<Cell> {
    let mut rest = [u32x8::splat(simd, 0); 4];
    for (rest, words) in rest.iter_mut().zip(board.0.as_chunks().0) {
        *rest = u32x8::load_array_ref(simd, words);
    }
    let undecided = drop_lowest_digits(&mut rest);
    if undecided == 0 {
        return None;
    }
    let mut fewest = 0;
    while fewest == 0 {
        fewest = undecided & !drop_lowest_digits(&mut rest);
    }

    let peers = match variant {
        Variant::Classic => &CLASSIC_PEERS,
        Variant::Diagonal => &DIAGONAL_PEERS,
    };
    let mut best = 0;
    while fewest != 0 {
        let cell = fewest.trailing_zeros();
        let seen = (peers[cell as usize] & undecided).count_ones();
        best = best.max(seen << 8 | cell);
        fewest &= fewest - 1;
    }

    Some(Cell { word: best as usize % 32, band: best as usize % 256 / 32 })
}

/// For every lane, a cell with two candidates: its guard bit over the number of its word. A lane
/// that has none gets no guard bit.
pub(super) struct Pairs<S: Simd>(S::u32s);

impl<S: Simd> Pairs<S> {
    #[inline(always)]
    pub(super) fn none(simd: S) -> Self {
        Self(S::u32s::splat(simd, 0))
    }

    /// Any such cell. Among many solutions nearly every guess is right, and then the choice
    /// matters less than its cost.
    #[inline(always)]
    pub(super) fn any(simd: S, words: &[Word<S>; WORDS]) -> Self {
        let mut pairs = S::u32s::splat(simd, 0);
        for (number, word) in (0..).zip(words) {
            let [several, many] = guards_by_size::<S>(word.0);
            pairs = pairs.max(several & !many & GUARDS | number);
        }
        Self(pairs)
    }

    /// The cell that [`choose`] would take on a classic board.
    ///
    /// Each cell gets a key, and the greatest wins. The keys of a word's three cells are added up
    /// together, each five bits above its field, which leaves room for the number of the word.
    ///
    /// ```text
    ///  bit   10   9          5   4    0
    ///       [ pair | cells seen | word ]
    /// ```
    #[inline(always)]
    pub(super) fn best(simd: S, words: &[Word<S>; WORDS]) -> Self {
        const KEY: u32 = 0x3f << 5;
        let zero = S::u32s::splat(simd, 0);
        // The undecided cells in each row of each box, and in each column of a band.
        let (mut triads, mut columns, mut keys) = ([[zero; 3]; 3], [zero; 9], [zero; WORDS]);
        for (row, triads) in triads.iter_mut().enumerate() {
            for (column, total) in columns.iter_mut().enumerate() {
                let [several, many] = guards_by_size::<S>(words[9 * row + column].0);
                let undecided = several >> 4 & (GUARDS >> 4);
                triads[column / 3] += undecided;
                *total += undecided;
                keys[9 * row + column] = (several & !many & GUARDS) << 1;
            }
        }
        for total in &mut columns {
            let own = *total;
            *total = own >> STRIDE | own << (2 * STRIDE);
            *total += own >> (2 * STRIDE) | own << STRIDE;
        }
        let mut best = [zero; 3];
        for row in 0..3 {
            let in_row = triads[row][0] + triads[row][1] + triads[row][2];
            let others = triads[(row + 1) % 3].into_iter().zip(triads[(row + 2) % 3]);
            for (stack, (one, other)) in others.enumerate() {
                let in_band = in_row + one + other;
                for column in [3 * stack, 3 * stack + 1, 3 * stack + 2] {
                    let word = 9 * row + column;
                    let keys = keys[word] + in_band + columns[column];
                    for (band, best) in best.iter_mut().enumerate() {
                        *best = best.max(keys & (KEY << shift(band)) | word as u32);
                    }
                }
            }
        }
        let (mut top, mut pairs) = (zero, zero);
        for (band, best) in best.into_iter().enumerate() {
            let key = best >> shift(band) & KEY;
            let pair = (best >> 1 & (GUARDS & FIELD << 1 << shift(band))) | best & 31;
            (top, pairs) = (top.max(key), key.simd_ge(top).select(pair, pairs));
        }
        Self(pairs)
    }

    #[inline(always)]
    pub(super) fn of_lane(&self, lane: usize) -> Option<Cell> {
        let pair = self.0.as_slice()[lane];
        let band = (pair & GUARDS).checked_ilog2()? / STRIDE;
        Some(Cell { word: pair as usize % 32, band: band as usize })
    }
}

/// The guard bits of the fields with two digits or more, and with three or more, over bits that
/// mean nothing.
#[inline(always)]
fn guards_by_size<S: Simd>(word: S::u32s) -> [S::u32s; 2] {
    // Adding `DIGITS` takes one from each field, and carries into its guard unless it was empty.
    let second = word & (word + DIGITS);
    let several = second + DIGITS;
    [several, (second & several) + DIGITS]
}

/// Takes the lowest candidate from every cell, and returns the cells that have some left.
#[inline(always)]
fn drop_lowest_digits<S: Simd>(words: &mut [u32x8<S>; 4]) -> CellSet {
    let mut bands = [0; 3];
    for (part, words) in words.iter_mut().enumerate() {
        *words &= (*words | GUARDS) - ONES;
        for (band, cells) in bands.iter_mut().enumerate() {
            let guard_on_top: i32x8<S> = ((*words + DIGITS) << (22 - shift(band))).bitcast();
            *cells |= guard_on_top.simd_lt(0).to_bitmask() << (8 * part);
        }
    }
    CellSet::from(bands[0] | bands[1] << 32) | CellSet::from(bands[2]) << 64
}

/// For each bit of a [`CellSet`], the cells that share a house with that one.
const fn peers(variant: Variant) -> [CellSet; 128] {
    let layout = Layout { boxes: BoxShape::NINE, variant };
    let mut peers = [0; 128];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        let (ours, theirs) = (layout.row_column_box(a), layout.row_column_box(b));
        let (on, also_on) = (layout.diagonals_through(a), layout.diagonals_through(b));
        let diagonal = on[0] && also_on[0] || on[1] && also_on[1];
        if ours[0] == theirs[0] || ours[1] == theirs[1] || ours[2] == theirs[2] || diagonal {
            peers[a / WORDS * 32 + a % WORDS] |= 1 << (b / WORDS * 32 + b % WORDS);
        }
        pair += 1;
    }
    peers
}
