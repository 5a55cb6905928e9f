//! Sets of cells as words of bits: one set in plain words, or four at once in vectors.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::{Simd, mask64x4, prelude::*, u64x4};

/// The sets in a vector.
pub(super) const LANES: usize = 4;

/// A `u64`, or a vector of them.
pub(super) trait Word:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl Word for u64 {}
impl<S: Simd> Word for u64x4<S> {}

/// `64 × WORDS` cells, lowest word first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bits<T, const WORDS: usize>(pub(super) [T; WORDS]);

/// One set.
pub(super) type Set<const WORDS: usize> = Bits<u64, WORDS>;
/// Four sets in registers.
pub(super) type Sets<S, const WORDS: usize> = Bits<u64x4<S>, WORDS>;

/// Four sets in memory.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct LaneRow<const WORDS: usize>(pub(super) [[u64; LANES]; WORDS]);

macro_rules! word_by_word {
    ($operator:ident, $method:ident) => {
        impl<T: Word, const WORDS: usize> $operator for Bits<T, WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..WORDS {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    };
}

word_by_word!(BitAnd, bitand);
word_by_word!(BitOr, bitor);
word_by_word!(BitXor, bitxor);

impl<T: Word, const WORDS: usize> Bits<T, WORDS> {
    #[inline(always)]
    pub(super) fn without(mut self, other: Self) -> Self {
        for word in 0..WORDS {
            self.0[word] = self.0[word] & !other.0[word];
        }
        self
    }

    /// Every cell moved to a lower bit, by 1 to 63 places.
    #[inline(always)]
    pub(super) fn lowered(mut self, places: u32) -> Self {
        for word in 0..WORDS {
            self.0[word] = self.0[word] >> places;
            if word + 1 < WORDS {
                self.0[word] = self.0[word] | self.0[word + 1] << (64 - places);
            }
        }
        self
    }

    /// Every cell moved to a higher bit, by 1 to 63 places.
    #[inline(always)]
    pub(super) fn raised(mut self, places: u32) -> Self {
        for word in (0..WORDS).rev() {
            self.0[word] = self.0[word] << places;
            if word > 0 {
                self.0[word] = self.0[word] | self.0[word - 1] >> (64 - places);
            }
        }
        self
    }

    /// The words merged into one, which is 0 only for an empty set.
    #[inline(always)]
    pub(super) fn merged(self) -> T {
        let mut merged = self.0[0];
        for word in 1..WORDS {
            merged = merged | self.0[word];
        }
        merged
    }
}

impl<const WORDS: usize> Set<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub(super) fn only(bit: usize) -> Self {
        Self(from_fn(|word| u64::from(word == bit / 64) << (bit % 64)))
    }

    /// Adds the cells of a word of `bits` whose lowest bit is the cell `first`.
    #[inline(always)]
    pub(super) fn insert(&mut self, bits: u64, first: usize) {
        let measure = u128::from(bits) << (first % 64);
        self.0[first / 64] |= measure as u64;
        if let Some(word) = self.0.get_mut(first / 64 + 1) {
            *word |= (measure >> 64) as u64;
        }
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.merged() == 0
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The lowest bit of a set that is not empty.
    #[inline(always)]
    pub(super) fn first(self) -> usize {
        let word = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        64 * word + self.0[word].trailing_zeros() as usize
    }

    #[inline(always)]
    pub(super) fn splat<S: Simd>(self, simd: S) -> Sets<S, WORDS> {
        let mut sets = [u64x4::splat(simd, 0); WORDS];
        for (vector, word) in sets.iter_mut().zip(self.0) {
            *vector = u64x4::splat(simd, word);
        }
        Bits(sets)
    }
}

impl<S: Simd, const WORDS: usize> Sets<S, WORDS> {
    /// The lanes whose set is empty.
    #[inline(always)]
    pub(super) fn are_empty(self) -> mask64x4<S> {
        self.merged().simd_eq(0)
    }

    /// The lanes whose set has one cell or none.
    #[inline(always)]
    pub(super) fn are_settled(self) -> mask64x4<S> {
        let mut lower = self.0[0];
        let mut extra = lower & (lower - 1);
        for word in 1..WORDS {
            let word = self.0[word];
            extra |= lower.simd_eq(0).select(word & (word - 1), word);
            lower |= word;
        }
        extra.simd_eq(0)
    }

    /// These sets in the `chosen` lanes, and the `others` in the rest.
    #[inline(always)]
    pub(super) fn in_lanes(mut self, chosen: mask64x4<S>, others: Self) -> Self {
        for word in 0..WORDS {
            self.0[word] = chosen.select(self.0[word], others.0[word]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn stored(self) -> LaneRow<WORDS> {
        let mut row = LaneRow::EMPTY;
        for word in 0..WORDS {
            self.0[word].store_slice(&mut row.0[word]);
        }
        row
    }
}

impl<const WORDS: usize> LaneRow<WORDS> {
    pub(super) const EMPTY: Self = Self([[0; LANES]; WORDS]);

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> Sets<S, WORDS> {
        let mut sets = Set::EMPTY.splat(simd);
        for word in 0..WORDS {
            sets.0[word] = u64x4::from_slice(simd, &self.0[word]);
        }
        sets
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> Set<WORDS> {
        Bits(from_fn(|word| self.0[word][lane]))
    }

    #[inline(always)]
    pub(super) fn set_lane(&mut self, lane: usize, set: Set<WORDS>) {
        (0..WORDS).for_each(|word| self.0[word][lane] = set.0[word]);
    }

    /// The cells that are in any lane.
    #[inline(always)]
    pub(super) fn union(&self) -> Set<WORDS> {
        self.lane(0) | self.lane(1) | self.lane(2) | self.lane(3)
    }
}

/// The cells that are in at least one, two and three of the sets added.
#[derive(Clone, Copy)]
pub(super) struct BitCounter<B> {
    pub(super) once: B,
    pub(super) twice: B,
    pub(super) thrice: B,
}

impl<B: Copy + BitAnd<Output = B> + BitOr<Output = B>> BitCounter<B> {
    #[inline(always)]
    pub(super) fn new(empty: B) -> Self {
        Self { once: empty, twice: empty, thrice: empty }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, set: B) {
        self.thrice = self.thrice | self.twice & set;
        self.twice = self.twice | self.once & set;
        self.once = self.once | set;
    }
}

impl<const WORDS: usize> BitCounter<Set<WORDS>> {
    #[inline(always)]
    pub(super) fn of(sets: impl IntoIterator<Item = Set<WORDS>>) -> Self {
        let mut tally = Self::new(Set::EMPTY);
        sets.into_iter().for_each(|set| tally.add(set));
        tally
    }
}
