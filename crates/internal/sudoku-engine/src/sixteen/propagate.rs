//! Singles and locked candidates, for all digits at once and with no branch on any of them.
//!
//! Each sweep places the singles of cells and columns, clears their peers, and then looks at where
//! boxes meet lines. A digit with one place in a box needs no rule of its own: it is locked into
//! one row and one column. Sweeps go on for as long as they place something.

use fearless_simd::prelude::*;

use super::counters::{BitSliced, SaturatingCounts};
use super::diagonals;
use super::rows::{LANES, LaneBits, RowMasks, Shape, Vector, splat};
use crate::Variant;

/// The most bands that a board can have, since a box is at least two rows high.
const MAX_BANDS: usize = LANES / 2;

/// Where deduction leaves a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Propagated {
    Solved,
    Open,
    Contradictory,
}

/// Deduces what it can, and says how many sweeps that took.
#[inline(always)]
pub(super) fn propagate<S: Simd>(
    board: &mut RowMasks<S>,
    shape: Shape,
    variant: Variant,
) -> (Propagated, u64) {
    let (simd, rows) = (board.rows[0].simd, &mut board.rows);
    let (nothing, everything) = (splat(simd, 0), shape.everything(simd));
    let mut placed = [nothing; LANES];
    let mut placed_before = None;
    let mut sweeps = 0;
    loop {
        sweeps += 1;
        let (cells, columns) =
            (SaturatingCounts::of_cells(rows), SaturatingCounts::of_columns(rows));
        if ((cells.some & columns.some) ^ everything).is_any() {
            return (Propagated::Contradictory, sweeps);
        }

        let (mut placed_columns, mut least) = (SaturatingCounts::of(nothing), everything);
        for row in 0..shape.side {
            // Of two places that both need the digit one is chosen, and the other will run empty.
            let needed = rows[row] & !(columns.several & cells.several[row]);
            rows[row] = needed.lowest_or(rows[row]);
            placed[row] = rows[row].if_single();
            least = least.min(rows[row]);
            placed_columns.add(placed[row]);
        }
        if (least.if_empty() & everything | placed_columns.several).is_any() {
            return (Propagated::Contradictory, sweeps);
        }
        if let Some(before) = placed_before.replace(placed_columns.some)
            && !(before ^ placed_columns.some).is_any()
        {
            let state =
                if (before ^ everything).is_any() { Propagated::Open } else { Propagated::Solved };
            return (state, sweeps);
        }

        let placed_cells = SaturatingCounts::of_cells(&placed);
        for row in 0..shape.side {
            rows[row] = placed[row] | rows[row] & !(placed_columns.some | placed_cells.some[row]);
        }
        if placed_cells.several.is_any()
            || variant == Variant::Diagonal
                && (diagonals::propagate(rows, shape) & everything).is_any()
            || (lock_rows(rows, shape) & everything).is_any()
        {
            return (Propagated::Contradictory, sweeps);
        }
        lock_columns(rows, shape);
    }
}

/// A digit that a box has in one row only leaves the rest of that row, and one that a row has in
/// one box only leaves the rest of that box. Returns the contradictions: a box that no row can
/// supply, or that two must.
#[inline(always)]
fn lock_rows<S: Simd>(rows: &mut [Vector<S>; LANES], shape: Shape) -> Vector<S> {
    let nothing = splat(rows[0].simd, 0);
    let mut contradictions = nothing;
    for band in 0..shape.bands() {
        let (mut offered, mut claimed) =
            (SaturatingCounts::of(nothing), SaturatingCounts::of(nothing));
        for &row in &rows[shape.rows_of(band)] {
            offered.add(shape.boxes_of(row));
            claimed.add(shape.boxes_of(row).if_single());
        }
        contradictions |= (offered.some ^ shape.flags) | claimed.several;
        for row in &mut rows[shape.rows_of(band)] {
            let boxes = shape.boxes_of(*row);
            let allowed = boxes.if_single() | boxes & !claimed.some;
            *row &= shape.columns_of((boxes & !offered.several).lowest_or(allowed));
        }
    }
    contradictions
}

/// The same two rules for boxes and columns.
#[inline(always)]
fn lock_columns<S: Simd>(rows: &mut [Vector<S>; LANES], shape: Shape) {
    let nothing = splat(rows[0].simd, 0);
    let (mut bands, mut claims) = ([nothing; MAX_BANDS], [nothing; MAX_BANDS]);
    let (mut offered, mut claimed) = (SaturatingCounts::of(nothing), nothing);
    for band in 0..shape.bands() {
        for &row in &rows[shape.rows_of(band)] {
            bands[band] |= row;
        }
        offered.add(bands[band]);
        claims[band] = shape.alone_in_box(bands[band]);
        claimed |= claims[band];
    }
    for band in 0..shape.bands() {
        let needed = bands[band] & !offered.several;
        let beside_needed = shape.columns_of(shape.boxes_of(needed)) & !needed;
        let removed = beside_needed | claimed & !claims[band];
        for row in &mut rows[shape.rows_of(band)] {
            *row &= !removed;
        }
    }
}
