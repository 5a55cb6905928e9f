//! Bit-sliced counters, which count the members of many sets at once.
//!
//! A count is kept in *planes*: vectors that each hold one bit of all 256 counts. Adding rows up
//! lane by lane counts each digit's places in each column. Adding up the lanes of each row counts
//! the candidates of each cell.

use fearless_simd::prelude::*;

use super::rows::{LANES, LaneBits, Vector, splat};

/// 256 counts, one for each bit of a vector.
pub(super) trait BitSliced<S: Simd, const PLANES: usize>: Copy {
    fn from_planes(planes: [Vector<S>; PLANES]) -> Self;
    fn planes(self) -> [Vector<S>; PLANES];
    fn plus(self, other: Self) -> Self;

    /// 1 for each bit that is set, and 0 for the others.
    #[inline(always)]
    fn of(bits: Vector<S>) -> Self {
        let mut planes = [splat(bits.simd, 0); PLANES];
        planes[0] = bits;
        Self::from_planes(planes)
    }

    #[inline(always)]
    fn add(&mut self, bits: Vector<S>) {
        *self = self.plus(Self::of(bits));
    }

    /// Bit `c` of lane `d` counts the rows that have digit `d` in column `c`.
    #[inline(always)]
    fn of_columns(rows: &[Vector<S>; LANES]) -> Self {
        let mut counts = Self::of(rows[0]);
        for &row in &rows[1..] {
            counts.add(row);
        }
        counts
    }

    /// Bit `c` of lane `r` counts the digits that row `r` has in column `c`.
    #[inline(always)]
    fn of_cells(rows: &[Vector<S>; LANES]) -> Self {
        let mut halves = [Self::of(rows[0]); 2];
        for (half, rows) in halves.iter_mut().zip(rows.as_chunks::<8>().0) {
            let a = Self::of(rows[0]).merge::<1>(Self::of(rows[1]));
            let b = Self::of(rows[2]).merge::<1>(Self::of(rows[3]));
            let c = Self::of(rows[4]).merge::<1>(Self::of(rows[5]));
            let d = Self::of(rows[6]).merge::<1>(Self::of(rows[7]));
            *half = a.merge::<2>(b).merge::<4>(c.merge::<2>(d));
        }
        halves[0].merge::<8>(halves[1])
    }

    /// Adds the lanes of each in pairs, `RUN` apart, and deals out the sums in runs of `RUN`:
    /// first those of `self`, then those of `other`, and so on by turns.
    #[inline(always)]
    fn merge<const RUN: usize>(self, other: Self) -> Self {
        let (mut staying, mut moving) = (self.planes(), other.planes());
        let simd = staying[0].simd;
        let is_own = Vector::from_fn(simd, |lane| (lane & RUN) as u16).simd_eq(0);
        for plane in 0..PLANES {
            let (own, others) = (staying[plane], moving[plane]);
            let rest = is_own.select(others, own);
            staying[plane] = is_own.select(own, others);
            moving[plane] = match RUN {
                8 => own.slide::<RUN>(others),
                4 => own.slide_within_blocks::<RUN>(others),
                _ => rest.slide_within_blocks::<RUN>(rest),
            };
        }
        Self::from_planes(staying).plus(Self::from_planes(moving))
    }
}

/// Counts that go no higher than two, which is all that a deduction asks.
#[derive(Clone, Copy)]
pub(super) struct SaturatingCounts<S: Simd> {
    pub(super) some: Vector<S>,
    pub(super) several: Vector<S>,
}

impl<S: Simd> BitSliced<S, 2> for SaturatingCounts<S> {
    #[inline(always)]
    fn from_planes([some, several]: [Vector<S>; 2]) -> Self {
        Self { some, several }
    }

    #[inline(always)]
    fn planes(self) -> [Vector<S>; 2] {
        [self.some, self.several]
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let several = self.several | other.several | self.some & other.some;
        Self { some: self.some | other.some, several }
    }
}

/// Counts in binary, lowest plane first. Sixteen comes out as 0.
#[derive(Clone, Copy)]
pub(super) struct BinaryCounts<S: Simd>([Vector<S>; 4]);

impl<S: Simd> BinaryCounts<S> {
    /// The bits whose count is exactly two.
    #[inline(always)]
    pub(super) fn pairs(self) -> Vector<S> {
        self.0[1] & !(self.0[0] | self.0[2] | self.0[3])
    }

    /// The count of one bit of each lane, as a number in that lane.
    #[inline(always)]
    pub(super) fn of_bit(self, bit: usize) -> Vector<S> {
        let mut size = splat(self.0[0].simd, 0);
        for plane in self.0.into_iter().rev() {
            size = size + size - plane.if_has(bit);
        }
        size
    }
}

impl<S: Simd> BitSliced<S, 4> for BinaryCounts<S> {
    #[inline(always)]
    fn from_planes(planes: [Vector<S>; 4]) -> Self {
        Self(planes)
    }

    #[inline(always)]
    fn planes(self) -> [Vector<S>; 4] {
        self.0
    }

    #[inline(always)]
    fn plus(mut self, other: Self) -> Self {
        let mut carry = splat(self.0[0].simd, 0);
        for (plane, other) in self.0.iter_mut().zip(other.0) {
            let odd = *plane ^ other;
            (*plane, carry) = (odd ^ carry, *plane & other | odd & carry);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fearless_simd::{Level, dispatch};
    use search_kit::Rng;

    fn check<S: Simd>(simd: S, rng: &mut Rng) {
        let rows = [(); LANES].map(|()| Vector::from_fn(simd, |_| rng.next_u64() as u16));
        let (cells, columns) = (BinaryCounts::of_cells(&rows), BinaryCounts::of_columns(&rows));
        for (lane, bit) in (0..LANES * LANES).map(|index| (index / LANES, index % LANES)) {
            let in_cell: u16 = rows[lane].iter().map(|columns| columns >> bit & 1).sum();
            let in_column: u16 = rows.iter().map(|row| row[lane] >> bit & 1).sum();
            assert_eq!(cells.of_bit(bit)[lane], in_cell % 16);
            assert_eq!(columns.of_bit(bit)[lane], in_column % 16);
        }
    }

    #[test]
    fn planes_add_up_as_numbers_do() {
        let mut rng = Rng::new(1);
        for level in [Level::new(), Level::baseline()].repeat(10) {
            dispatch!(level, simd => check(simd, &mut rng));
        }
    }
}
