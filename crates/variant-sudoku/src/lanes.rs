//! One mask or a vector of them, so that each propagator is written once for both.
//!
//! A *lane* is one board. A `u16` is a cell of a single board; a vector is the same cell of 32
//! boards, which are different nodes of one search tree.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32};

/// A 16-bit word in each lane. Arithmetic wraps.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// A yes or no in each lane.
    type Test: Copy
        + BitAnd<Output = Self::Test>
        + BitOr<Output = Self::Test>
        + Not<Output = Self::Test>;

    /// The number of lanes.
    const COUNT: usize;

    /// `word` in every lane. `self` only proves that the processor has the instructions.
    fn all(self, word: u16) -> Self;
    fn equals(self, other: Self) -> Self::Test;
    fn is_below(self, other: Self) -> Self::Test;
    fn choose(test: Self::Test, yes: Self, no: Self) -> Self;
    /// Bit `i` is the answer of lane `i`.
    fn bits(test: Self::Test) -> u32;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    /// Shifts by less than 16.
    fn up(self, places: u32) -> Self;
    fn down(self, places: u32) -> Self;
    /// 2 to this power, or to the 15th if that is less.
    fn power_of_two(self) -> Self;
    fn ones(self) -> Self;
    /// Bit `i` becomes bit `15 - i`.
    fn mirrored(self) -> Self;
    fn lanes(&mut self) -> &mut [u16];

    #[inline(always)]
    fn is_zero(self) -> Self::Test {
        self.equals(self.all(0))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> Self::Test {
        !(self & other).is_zero()
    }

    /// Whether at most one bit is set.
    #[inline(always)]
    fn is_single(self) -> Self::Test {
        (self & self.minus(self.all(1))).is_zero()
    }

    /// Itself where `test` passes, and zero elsewhere.
    #[inline(always)]
    fn when(self, test: Self::Test) -> Self {
        Self::choose(test, self, self.all(0))
    }

    /// The digit of a cell that has just one; otherwise zero.
    #[inline(always)]
    fn placed(self) -> Self {
        self.when(self.is_single())
    }

    /// The bits below the highest one.
    #[inline(always)]
    fn below_highest(self) -> Self {
        self.mirrored().above_lowest().mirrored()
    }

    /// The bits above the lowest one.
    #[inline(always)]
    fn above_lowest(self) -> Self {
        !(self ^ self.minus(self.all(1)))
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & self.all(0).minus(self)
    }
}

impl Lanes for u16 {
    type Test = bool;
    const COUNT: usize = 1;

    #[inline(always)]
    fn all(self, word: u16) -> Self {
        word
    }
    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }
    #[inline(always)]
    fn is_below(self, other: Self) -> bool {
        self < other
    }
    #[inline(always)]
    fn choose(test: bool, yes: Self, no: Self) -> Self {
        std::hint::select_unpredictable(test, yes, no)
    }
    #[inline(always)]
    fn bits(test: bool) -> u32 {
        test.into()
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }
    #[inline(always)]
    fn up(self, places: u32) -> Self {
        self << places
    }
    #[inline(always)]
    fn down(self, places: u32) -> Self {
        self >> places
    }
    #[inline(always)]
    fn power_of_two(self) -> Self {
        1 << Ord::min(self, 15)
    }
    #[inline(always)]
    fn ones(self) -> Self {
        self.count_ones() as Self
    }
    #[inline(always)]
    fn mirrored(self) -> Self {
        self.reverse_bits()
    }
    #[inline(always)]
    fn below_highest(self) -> Self {
        (0x7fff_u32 >> self.leading_zeros()) as Self
    }
    #[inline(always)]
    fn lanes(&mut self) -> &mut [u16] {
        std::slice::from_mut(self)
    }
}

impl<S: Simd> Lanes for u16x32<S> {
    type Test = mask16x32<S>;
    const COUNT: usize = 32;

    #[inline(always)]
    fn all(self, word: u16) -> Self {
        Self::splat(self.simd, word)
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self::Test {
        self.simd_eq(other)
    }
    #[inline(always)]
    fn is_below(self, other: Self) -> Self::Test {
        self.simd_lt(other)
    }
    #[inline(always)]
    fn choose(test: Self::Test, yes: Self, no: Self) -> Self {
        test.select(yes, no)
    }
    #[inline(always)]
    fn bits(test: Self::Test) -> u32 {
        test.to_bitmask() as u32
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self * other
    }
    #[inline(always)]
    fn up(self, places: u32) -> Self {
        self << places
    }
    #[inline(always)]
    fn down(self, places: u32) -> Self {
        self >> places
    }
    #[inline(always)]
    fn power_of_two(self) -> Self {
        self.all(1) << self.min(self.all(15))
    }
    #[inline(always)]
    fn ones(self) -> Self {
        self.count_ones()
    }
    #[inline(always)]
    fn mirrored(self) -> Self {
        self.reverse_bits()
    }
    #[inline(always)]
    fn lanes(&mut self) -> &mut [u16] {
        self.as_mut_slice()
    }
}
