//! Branching: minimum remaining values, with ties broken by degree.
//!
//! Among the cells with the fewest candidates, the one that sees the most undecided cells is
//! taken: either answer then has the most consequences. On hard puzzles that halves the guesses.

use fearless_simd::{i32x8, prelude::*, u32x8};

use super::packed::{DIGITS, FIELD, GUARDS, ONES, PackedBoard, WORDS, shift};
use super::word::Word;
use crate::{BoxShape, Layout, Variant};

/// A set of cells. Bit `32 × band + word` stands for that band's field of that word.
type CellSet = u128;

static CLASSIC_PEERS: [CellSet; 128] = peers(Variant::Classic);
static DIAGONAL_PEERS: [CellSet; 128] = peers(Variant::Diagonal);

/// A digit in a cell.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    /// The word that holds the cell.
    pub(super) word: usize,
    /// The digit's bit in that word.
    pub(super) digit: u32,
    /// The bits of the cell's other candidates.
    pub(super) others: u32,
}

/// The guess to try first; `None` if no cell has a choice.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, board: &PackedBoard, variant: Variant) -> Option<Guess> {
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

    let (band, word) = (best as usize % 256 / 32, best as usize % 32);
    Some(Guess::lowest(word, board.0[word] & FIELD << shift(band)))
}

/// For every lane at once, some cell with two candidates: its guard bit over the number of its
/// word. A lane that has none gets no guard bit.
///
/// Among many solutions nearly every guess is right, and then the choice matters less than its cost.
#[inline(always)]
pub(super) fn any_pairs<S: Simd>(simd: S, words: &[Word<S>; WORDS]) -> S::u32s {
    let mut pairs = S::u32s::splat(simd, 0);
    for (number, word) in (0..).zip(words) {
        let second = word.0 & ((word.0 | GUARDS) - ONES);
        let third = second & ((second | GUARDS) - ONES);
        pairs = pairs.max((second + DIGITS) & !(third + DIGITS) & GUARDS | number);
    }
    pairs
}

impl Guess {
    /// The lowest of a cell's candidates.
    #[inline(always)]
    pub(super) fn lowest(word: usize, candidates: u32) -> Self {
        let others = candidates & (candidates - 1);
        Self { word, digit: candidates ^ others, others }
    }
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
