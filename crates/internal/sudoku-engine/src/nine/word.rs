//! One word of a [`PackedBoard`](super::packed::PackedBoard), for as many boards as a vector has
//! lanes.
//!
//! ```text
//!            lane 0            lane 1                  lane 7 (AVX2)
//!  Word  [ bot|mid|top ]   [ bot|mid|top ]    ...    [ bot|mid|top ]
//!           a puzzle       another puzzle             and another
//! ```
//!
//! No operation here crosses lanes, so what happens to a puzzle cannot depend on its neighbours.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::*;

use super::packed::{DIGITS, GUARDS, ONES, STRIDE};

/// Three sets of digits in each lane, one for each band.
#[derive(Clone, Copy)]
pub(super) struct Word<S: Simd>(pub(super) S::u32s);

impl<S: Simd> Word<S> {
    /// The same bits in every lane.
    #[inline(always)]
    pub(super) fn splat(simd: S, bits: u32) -> Self {
        Self(S::u32s::splat(simd, bits))
    }

    /// The guard bit of each field that has a digit, over bits that mean nothing.
    #[inline(always)]
    pub(super) fn guards_if_any(self) -> Self {
        Self(self.0 + DIGITS)
    }

    /// All nine digits in each field that has one or more; none in the others.
    #[inline(always)]
    pub(super) fn all_if_any(self) -> Self {
        let guards = self.guards_if_any().0 & GUARDS;
        Self(guards - (guards >> 9))
    }

    /// All nine digits in each field that has two or more. An empty field spoils the next one's
    /// answer, which is harmless: that board has no solution to lose.
    #[inline(always)]
    pub(super) fn all_if_several(self) -> Self {
        Self(self.0 & (self.0 - ONES)).all_if_any()
    }

    /// Each band takes the field of the band below it, and the bottom one that of the top.
    /// Stray bits are left above the fields, for the next `&` with a clean word to clear.
    #[inline(always)]
    pub(super) fn next_band(self) -> Self {
        Self(self.0 >> STRIDE | self.0 << (2 * STRIDE))
    }

    /// The same the other way round: each band takes the field of the band above it.
    #[inline(always)]
    pub(super) fn previous_band(self) -> Self {
        Self(self.0 << STRIDE | self.0 >> (2 * STRIDE))
    }

    /// For each band, the digits that are in either of the other two.
    #[inline(always)]
    pub(super) fn other_bands(self) -> Self {
        let word = self.0;
        Self(
            (word >> STRIDE | word >> (2 * STRIDE) | word << STRIDE | word << (2 * STRIDE))
                & DIGITS,
        )
    }

    /// The lanes, as bits, in which this word equals `other`.
    #[inline(always)]
    pub(super) fn lanes_equal(self, other: Self) -> u32 {
        self.0.simd_eq(other.0).to_bitmask() as u32
    }
}

impl<S: Simd> BitAnd for Word<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<S: Simd> BitOr for Word<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<S: Simd> Not for Word<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
