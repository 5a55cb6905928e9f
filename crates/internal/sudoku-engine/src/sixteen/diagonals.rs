//! What the two long diagonals add to a sweep.
//!
//! A diagonal has one cell in each column, so a digit's places on it are a set of columns, just as
//! in a row. Every rule here is a case of one: a candidate that sees all of a digit's places in
//! some house is false. A cell off the diagonal sees two of its cells, by row and by column, and
//! those in its box.

use fearless_simd::prelude::*;

use super::rows::{LANES, LaneBits, Shape, Vector, splat};

/// Applies the rules of both diagonals. Returns the contradictions: a digit with no place on one.
#[inline(always)]
pub(super) fn propagate<S: Simd>(rows: &mut [Vector<S>; LANES], shape: Shape) -> Vector<S> {
    along(rows, shape, |row| 1 << row) | along(rows, shape, |row| 1 << (shape.side - 1 - row))
}

/// Applies the rules of the diagonal that crosses each row in the column `crossing(row)`.
#[inline(always)]
fn along<S: Simd>(
    rows: &mut [Vector<S>; LANES],
    shape: Shape,
    crossing: impl Fn(usize) -> u16,
) -> Vector<S> {
    let nothing = splat(rows[0].simd, 0);
    let (mut places, mut removed) = (nothing, nothing);
    for band in 0..shape.bands() {
        let (mut crossings, mut off_diagonal) = (0, nothing);
        for row in shape.rows_of(band) {
            let off = rows[row] & !crossing(row);
            places |= rows[row] & crossing(row);
            // The row's digit is on the diagonal, or else in the one other column that it has.
            removed |= (off | off.if_empty()) & off.but_lowest().if_empty() & !crossing(row);
            crossings |= crossing(row);
            off_diagonal |= off;
        }
        // A box that has the digit only on the diagonal.
        let boxes = shape.boxes_of(off_diagonal) ^ shape.flags;
        removed |= !(shape.columns_of(boxes) & crossings | boxes.if_empty());
    }
    places &= !removed;

    for band in 0..shape.bands() {
        let crossings = shape.rows_of(band).fold(0, |crossings, row| crossings | crossing(row));
        let only_box = shape.boxes_of(places).if_single() & (places & !crossings).if_empty();
        let in_only_box = shape.columns_of(only_box);
        for row in shape.rows_of(band) {
            // The diagonal's digit is in this row, or else in the one other column that it has.
            let others = places & !crossing(row);
            let seeing = (others | others.if_empty()) & others.but_lowest().if_empty();
            rows[row] &= !((seeing | in_only_box) & !crossing(row) | removed & crossing(row));
        }
    }
    places.if_empty()
}
