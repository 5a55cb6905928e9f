//! The candidates of one 9×9 puzzle, packed into 27 words.
//!
//! The three bands are laid on top of each other: word `k` holds cells `k`, `k + 27` and `k + 54`.
//! Each cell is a *field* of nine candidate bits under a *guard* bit, which is kept clear so that
//! an addition can test all three fields at once.
//!
//! ```text
//!  bit   29 28       20   19 18       10    9 8         0
//!       [ g | 987654321 ][ g | 987654321 ][ g | 987654321 ]
//!          bottom band      middle band       top band
//! ```

use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};

/// The values of a board in reading order, 0 for a blank.
pub(crate) type Cells = [u8; 81];

/// The words of a board: the 3 rows × 9 columns of a band, in reading order.
pub(super) const WORDS: usize = 27;
/// The distance in bits from one field to the next.
pub(super) const STRIDE: u32 = 10;
/// Every digit, in the top band's field.
pub(super) const FIELD: u32 = 0x1ff;
/// The lowest bit of each field.
pub(super) const ONES: u32 = 1 | 1 << STRIDE | 1 << (2 * STRIDE);
/// Every digit in every field.
pub(super) const DIGITS: u32 = FIELD * ONES;
/// The guard bit of each field.
pub(super) const GUARDS: u32 = DIGITS + ONES;

/// The candidates that values leave their cells: all for a blank, and none for a value above 9.
#[inline(always)]
fn candidates<S: Simd>(simd: S, values: &[u8]) -> u32x16<S> {
    let values = u32x16::from_fn(simd, |cell| values[cell].into()).min(10);
    // A float's exponent is a shift that every vector instruction set has.
    let power: f32x16<S> = ((values + 126) << 23).bitcast();
    let digit: u32x16<S> = power.to_int::<i32x16<S>>().bitcast();
    values.simd_eq(0).select(u32x16::splat(simd, FIELD), digit & FIELD)
}

/// One node of a search. The words are padded with zeros to a whole number of vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PackedBoard(pub(super) [u32; 32]);

impl PackedBoard {
    /// A board with its givens written in, and nothing deduced from them yet.
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, cells: &Cells) -> Self {
        let mut words = [0; 32];
        // Two whole vectors, which overlap.
        for start in [0, WORDS - 16] {
            let mut part = u32x16::splat(simd, 0);
            for band in 0..3 {
                part |= candidates(simd, &cells[start + WORDS * band..][..16]) << shift(band);
            }
            part.store_slice(&mut words[start..][..16]);
        }
        Self(words)
    }

    /// A board with these candidates: a mask for each cell, with bit 0 for the digit 1.
    pub(super) fn from_masks(masks: &[u64]) -> Self {
        let mut words = [0; 32];
        for (cell, &mask) in masks.iter().enumerate() {
            words[cell % WORDS] |= (mask as u32 & FIELD) << shift(cell / WORDS);
        }
        Self(words)
    }

    /// The candidates of each cell.
    pub(super) fn masks(&self) -> [u64; 81] {
        std::array::from_fn(|cell| (self.0[cell % WORDS] >> shift(cell / WORDS) & FIELD).into())
    }

    /// The digits of a board that has one candidate in every cell.
    #[inline(always)]
    pub(super) fn digits(&self) -> Cells {
        let mut cells = [0; 81];
        for band in 0..3 {
            let mut digits = [0; 32];
            for (digit, word) in digits.iter_mut().zip(&self.0) {
                // A float's exponent is a logarithm that every vector instruction set has.
                let candidate = (word >> shift(band) & FIELD) as i32 as f32;
                *digit = (candidate.to_bits() >> 23).wrapping_sub(126) as u8;
            }
            cells[WORDS * band..][..WORDS].copy_from_slice(&digits[..WORDS]);
        }
        cells
    }
}

/// The position of a band's field in a word.
#[inline(always)]
pub(super) const fn shift(band: usize) -> u32 {
    band as u32 * STRIDE
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use grid_core::Engine;

    use super::*;

    #[test]
    fn digits_survive_packing() {
        let cells = std::array::from_fn(|cell| (cell * 7 / 4 % 9 + 1) as u8);
        for level in [Engine::Auto, Engine::Portable].map(search_kit::level) {
            assert_eq!(dispatch!(level, simd => PackedBoard::new(simd, &cells)).digits(), cells);
        }
    }
}
