//! The candidates of a board, as a vector for each row.
//!
//! ```text
//!                   lane 0               lane 1                    lane 15
//!  rows[r]  [ ffff|eeee|...|.... ] [ ....|....|....|.... ]  ...  [ ....|....|....|.... ]
//!              the columns where      where the 2 can go           where the 16 can go
//!              the 1 can go
//! ```
//!
//! Bit `c` of a lane is column `c`, so a box is a *field* of neighbouring bits in the rows of one
//! *band*. Only the rule that a cell holds one digit looks across lanes. On a board smaller than
//! 16×16 the spare rows, lanes and bits stay 0.

use std::ops::Range;

use fearless_simd::{prelude::*, u16x16};

use crate::BoxShape;

/// The lanes of a vector and the bits of a lane, which make this the largest side.
pub(super) const LANES: usize = 16;

/// Sixteen lanes of sixteen bits: one AVX2 register, or two of SSE2 or NEON.
pub(super) type Vector<S> = u16x16<S>;

/// The same bits in every lane.
#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, bits: u16) -> Vector<S> {
    Vector::splat(simd, bits)
}

/// What the kernel does to sets of bits, in each lane by itself.
pub(super) trait LaneBits: Copy {
    /// All ones if the set is empty, and otherwise 0.
    fn if_empty(self) -> Self;
    /// The set without its lowest bit.
    fn but_lowest(self) -> Self;
    /// The set if it has exactly one bit, and otherwise 0.
    fn if_single(self) -> Self;
    /// The lowest bit of the set, or `other` if it has none.
    fn lowest_or(self, other: Self) -> Self;
    /// All ones if the set has this bit, and otherwise 0.
    fn if_has(self, bit: usize) -> Self;
    /// Whether any lane has a bit.
    fn is_any(self) -> bool;
}

impl<S: Simd> LaneBits for Vector<S> {
    #[inline(always)]
    fn if_empty(self) -> Self {
        self.simd_eq(0).select(splat(self.simd, !0), splat(self.simd, 0))
    }

    #[inline(always)]
    fn but_lowest(self) -> Self {
        self & (self - 1)
    }

    #[inline(always)]
    fn if_single(self) -> Self {
        self & self.but_lowest().if_empty()
    }

    #[inline(always)]
    fn lowest_or(self, other: Self) -> Self {
        self & !(self - 1) | other & self.if_empty()
    }

    #[inline(always)]
    fn if_has(self, bit: usize) -> Self {
        (!self & 1u16 << bit).if_empty()
    }

    #[inline(always)]
    fn is_any(self) -> bool {
        self.simd_eq(0).any_false()
    }
}

/// The size of a board and the fields that its boxes make in a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) side: usize,
    pub(super) height: usize,
    pub(super) width: usize,
    /// A bit for each column.
    pub(super) columns: u16,
    /// The top bit of each field, which stands for the box.
    pub(super) flags: u16,
}

impl Shape {
    /// 16×16 with square boxes.
    pub(super) const SQUARE: Self = Self::new(4, 4);

    /// The shape of boards with these boxes, if they fit the vectors.
    pub(super) fn of(boxes: BoxShape) -> Option<Self> {
        (boxes.side() <= LANES).then(|| Self::new(boxes.height(), boxes.width()))
    }

    const fn new(height: usize, width: usize) -> Self {
        let columns = u16::MAX >> (LANES - height * width);
        let flags = (columns / ((1 << width) - 1)) << (width - 1);
        Self { side: height * width, height, width, columns, flags }
    }

    /// The number of bands, which is the width of a box.
    #[inline(always)]
    pub(super) fn bands(self) -> usize {
        self.width
    }

    #[inline(always)]
    pub(super) fn rows_of(self, band: usize) -> Range<usize> {
        band * self.height..(band + 1) * self.height
    }

    /// Every column, in each lane that is in use.
    #[inline(always)]
    pub(super) fn everything<S: Simd>(self, simd: S) -> Vector<S> {
        Vector::from_fn(simd, |lane| if lane < self.side { self.columns } else { 0 })
    }

    /// The flag of each box that has one of these columns.
    #[inline(always)]
    pub(super) fn boxes_of<S: Simd>(self, columns: Vector<S>) -> Vector<S> {
        let below_flags = self.columns & !self.flags;
        (((columns & below_flags) + below_flags) | columns) & self.flags
    }

    /// Every column of each box whose flag is set.
    #[inline(always)]
    pub(super) fn columns_of<S: Simd>(self, boxes: Vector<S>) -> Vector<S> {
        boxes + boxes - self.first_columns_of(boxes)
    }

    /// Those of these columns that are alone in their box.
    #[inline(always)]
    pub(super) fn alone_in_box<S: Simd>(self, columns: Vector<S>) -> Vector<S> {
        let but_lowest = columns & (columns - self.first_columns_of(self.boxes_of(columns)));
        columns & !self.columns_of(self.boxes_of(but_lowest))
    }

    #[inline(always)]
    fn first_columns_of<S: Simd>(self, boxes: Vector<S>) -> Vector<S> {
        boxes >> (self.width as u32 - 1)
    }
}

/// Where each digit can still go. A digit is *placed* in a row when it has one column left.
#[derive(Clone, Copy)]
pub(super) struct RowMasks<S: Simd> {
    pub(super) rows: [Vector<S>; LANES],
}

impl<S: Simd> RowMasks<S> {
    /// The board with these givens; `None` if a row repeats one, or one is above the side.
    #[inline(always)]
    pub(super) fn new(simd: S, shape: Shape, cells: &[u8]) -> Option<Self> {
        let (mut rows, mut repeated) = ([splat(simd, 0); LANES], splat(simd, 0));
        let digits = Vector::from_fn(simd, |lane| lane as u16 + 1);
        for (row, values) in rows.iter_mut().zip(cells.chunks_exact(shape.side)) {
            let (mut given, mut blanks) = (splat(simd, 0), 0u16);
            for (column, &value) in values.iter().enumerate() {
                given |= (digits ^ u16::from(value)).if_empty() & 1u16 << column;
                blanks |= u16::from(value == 0) << column;
            }
            repeated |= given.but_lowest();
            *row = given.lowest_or(shape.everything(simd) & blanks);
        }
        let highest = cells.iter().fold(0, |highest, &value| value.max(highest));
        (!repeated.is_any() && usize::from(highest) <= shape.side).then_some(Self { rows })
    }

    /// Writes out a board on which every digit is placed.
    #[inline(always)]
    pub(super) fn write_values(&self, shape: Shape, cells: &mut Vec<u8>) {
        cells.resize(shape.side * shape.side, 0);
        for (row, values) in self.rows.iter().zip(cells.chunks_exact_mut(shape.side)) {
            for (digit, columns) in (1..).zip(&row.as_slice()[..shape.side]) {
                values[columns.trailing_zeros() as usize] = digit;
            }
        }
    }
}
