//! The least pattern of givens, found band by band.
//!
//! Only rows have to be searched. Once their order is fixed, each column is a binary number with
//! its top cell as the highest bit. The pattern is then least if the columns of each stack are
//! sorted, and the stacks too. A vector tries a band in all six orders of its rows at once, one to
//! a lane. Only the orders that tie for the least band go on to the next.
//!
//! A column's bits are kept three apart, so that shifts interleave a stack's columns into rows:
//!
//! ```text
//!  column a   ..a0 ..a1 ..a2       a << 2 | b << 1 | c
//!  stack      a0 b0 c0   a1 b1 c1   a2 b2 c2
//! ```

use fearless_simd::{prelude::*, u8x16, u32x8};

use super::{Cells, ORDERS};

/// For the three bits of a column in a band, its number in each order of the rows.
static NUMBERS: [[u32; 8]; 8] = {
    let (mut numbers, mut index) = ([[0; 8]; 8], 0);
    while index < 8 * 6 * 3 {
        let (bits, order, row) = (index / 18, index / 3 % 6, index % 3);
        numbers[bits][order] |= (bits as u32 >> ORDERS[order][row] & 1) << (6 - 3 * row);
        index += 1;
    }
    numbers
};

/// For a band's rows that have a given, all ones in the lanes that need not be tried: the two
/// spare ones, and those that only exchange empty rows.
static NEEDLESS: [[u32; 8]; 8] = {
    let (mut needless, mut index) = ([[u32::MAX; 8]; 8], 0);
    while index < 8 * 6 {
        let (filled, [a, b, c]) = (index / 6, ORDERS[index % 6]);
        let [a_is_empty, b_is_empty, c_is_empty] =
            [filled >> a & 1 == 0, filled >> b & 1 == 0, filled >> c & 1 == 0];
        let exchanges = a_is_empty && (b_is_empty && a > b || c_is_empty && a > c)
            || b_is_empty && c_is_empty && b > c;
        if !exchanges {
            needless[filled][index % 6] = 0;
        }
        index += 1;
    }
    needless
};

/// The first bands of an arrangement. Bands 3 to 5 are those of the transposed board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RowOrder {
    bands: [u8; 3],
    /// The order of the rows in each, as an index into [`ORDERS`].
    orders: [u8; 3],
}

impl RowOrder {
    #[inline(always)]
    pub(super) fn is_transposed(&self) -> bool {
        self.bands[0] >= 3
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> [u8; 9] {
        let row = |row: usize| ORDERS[usize::from(self.orders[row / 3])][row % 3];
        std::array::from_fn(|index| self.bands[index / 3] % 3 * 3 + row(index))
    }
}

/// Where the givens are: for each band and column, a bit for each row.
pub(super) struct Pattern([[u8; 9]; 6]);

impl Pattern {
    #[inline(always)]
    pub(super) fn of<S: Simd>(simd: S, cells: &Cells) -> Self {
        let mut blanks = u128::from(cells[80] == 0) << 80;
        for (part, cells) in cells.as_chunks().0.iter().enumerate() {
            let is_blank = u8x16::load_array_ref(simd, cells).simd_eq(0);
            blanks |= u128::from(is_blank.to_bitmask()) << (16 * part);
        }
        let (givens, mut bands) = (!blanks, [[0; 9]; 6]);
        for band in 0..3 {
            let bits = (givens >> (27 * band)) as u32;
            for column in 0..9 {
                // Multiplying brings the bits 0, 9 and 18 together at 16, 17 and 18.
                let spread = bits >> column & (1 | 1 << 9 | 1 << 18);
                bands[band][column] = (spread.wrapping_mul(0x1_0101) >> 16) as u8 & 7;
                bands[3 + column % 3][3 * band + column / 3] = (bits >> (3 * column)) as u8 & 7;
            }
        }
        Self(bands)
    }

    /// The cells of the least pattern. Leaves in `orders[0]` the orders of rows that give it.
    #[inline(always)]
    pub(super) fn least<S: Simd>(&self, simd: S, orders: &mut [Vec<RowOrder>; 2]) -> u128 {
        orders[0].clear();
        orders[0].push(RowOrder::default());
        let top = self.add_band::<S, 0>(simd, orders);
        let middle = self.add_band::<S, 1>(simd, orders);
        let bottom = self.add_band::<S, 2>(simd, orders);
        let cells = |band: u32| u128::from(band.reverse_bits() >> 5);
        cells(top) | cells(middle) << 27 | cells(bottom) << 54
    }

    /// Extends the orders, which have `PLACED` bands, by the least band that any of them can take.
    /// Returns that band, with its first cell as the highest of 27 bits.
    #[inline(always)]
    fn add_band<S: Simd, const PLACED: usize>(
        &self,
        simd: S,
        orders: &mut [Vec<RowOrder>; 2],
    ) -> u32 {
        let [before, after] = orders;
        let mut least = u32::MAX;
        for &order in before.iter() {
            let above = self.columns(&order, PLACED);
            let [top, middle, _] = order.bands;
            let first = top / 3 * 3;
            for choice in 0..[6, 2, 1][PLACED] {
                let band = match PLACED {
                    0 => choice,
                    1 => first + (top + 1 + choice) % 3,
                    _ => 3 * first + 3 - top - middle,
                };
                let bands = self.in_every_order(simd, &above, band.into());
                let own = bands.reduce_min();
                if own <= least {
                    after.truncate(if own < least { 0 } else { usize::MAX });
                    least = own;
                    for lane in search_kit::bits(bands.simd_eq(own).to_bitmask()) {
                        let mut order = order;
                        (order.bands[PLACED], order.orders[PLACED]) = (band, lane as u8);
                        after.push(order);
                    }
                }
            }
        }
        std::mem::swap(before, after);
        least
    }

    /// The numbers of the columns in the first `bands` of an order.
    #[inline(always)]
    fn columns(&self, order: &RowOrder, bands: usize) -> [u32; 9] {
        let mut numbers = [0; 9];
        for (&band, &order) in order.bands[..bands].iter().zip(&order.orders) {
            for (number, &bits) in numbers.iter_mut().zip(&self.0[usize::from(band)]) {
                *number = *number << 9 | NUMBERS[usize::from(bits & 7)][usize::from(order & 7)];
            }
        }
        numbers
    }

    /// What a band looks like below the columns `above` once all is sorted, in each of its orders.
    #[inline(always)]
    fn in_every_order<S: Simd>(&self, simd: S, above: &[u32; 9], band: usize) -> u32x8<S> {
        let (bits, mut filled) = (&self.0[band], 0);
        let mut stacks = [u32x8::splat(simd, 0); 3];
        for (number, stack) in stacks.iter_mut().enumerate() {
            let mut columns = [*stack; 3];
            for (index, column) in (3 * number..).zip(&mut columns) {
                let own = u32x8::load_array_ref(simd, &NUMBERS[usize::from(bits[index] & 7)]);
                (*column, filled) = (own | above[index] << 9, filled | bits[index]);
            }
            let [a, b, c] = sorted(columns);
            *stack = a << 2 | b << 1 | c;
        }
        let mut rows = u32x8::splat(simd, 0);
        for stack in sorted(stacks) {
            rows = rows << 3 | (stack & 0o700) << 12 | (stack & 0o70) << 6 | stack & 7;
        }
        rows | u32x8::load_array_ref(simd, &NEEDLESS[usize::from(filled & 7)])
    }

    /// Visits every order of the columns that is sorted under this order of all the rows, apart
    /// from those that only exchange empty columns.
    #[inline(always)]
    pub(super) fn for_each_column_order(&self, order: &RowOrder, mut visit: impl FnMut([u8; 9])) {
        let numbers = self.columns(order, 3);
        let (mut stacks, mut within) = ([0; 3], [0; 3]);
        for (stack, &[a, b, c]) in numbers.as_chunks().0.iter().enumerate() {
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            stacks[stack] = low << 2 | (a ^ b ^ c ^ low ^ high) << 1 | high;
            within[stack] = rising_orders([a, b, c]);
        }
        let each = |orders: u64| search_kit::bits(orders).map(|order| ORDERS[order]);
        for [left, middle, right] in each(rising_orders(stacks)) {
            let stack = |stack: u8| {
                each(within[usize::from(stack)]).map(move |order| order.map(|it| 3 * stack + it))
            };
            for [a, b, c] in stack(left) {
                for [d, e, f] in stack(middle) {
                    for [g, h, i] in stack(right) {
                        visit([a, b, c, d, e, f, g, h, i]);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn sorted<S: Simd>([a, b, c]: [u32x8<S>; 3]) -> [u32x8<S>; 3] {
    let (low, high) = (a.min(b), a.max(b));
    [low.min(c), low.max(c).min(high), high.max(c)]
}

/// A bit for each of [`ORDERS`] in which these numbers never fall. Zeros keep their own order.
#[inline(always)]
fn rising_orders(numbers: [u32; 3]) -> u64 {
    let keys =
        [0, 1, 2].map(|index| if numbers[index] == 0 { index as u32 } else { numbers[index] + 2 });
    let mut orders = 0;
    for (index, order) in ORDERS.iter().enumerate() {
        let [a, b, c] = order.map(|place| keys[usize::from(place)]);
        orders |= u64::from((a <= b) & (b <= c)) << index;
    }
    orders
}
