//! Propagators for cells that must differ: naked and hidden singles, and cage combinations.

use crate::digits;
use crate::lanes::Lanes;
use crate::layout::Cell;

/// What a group of cells holds between them.
struct Census<L> {
    /// The digits that are a candidate somewhere.
    possible: L,
    /// The digits that are a candidate in several cells.
    shared: L,
    /// The digits of the cells that have just one.
    placed: L,
    /// The digits that are placed twice.
    clashing: L,
}

#[inline(always)]
fn census<L: Lanes>(cells: &[Cell], masks: &[L]) -> Census<L> {
    let none = masks[0].all(0);
    let mut census = Census { possible: none, shared: none, placed: none, clashing: none };
    for &cell in cells {
        let mask = masks[usize::from(cell)];
        let placed = mask.placed();
        census.shared = census.shared | census.possible & mask;
        census.possible = census.possible | mask;
        census.clashing = census.clashing | census.placed & placed;
        census.placed = census.placed | placed;
    }
    census
}

/// Leaves the open cells only `free` digits, and gives a cell the `hidden` digit that it has.
#[inline(always)]
fn place<L: Lanes>(cells: &[Cell], free: L, hidden: L, holds: L::Test, masks: &mut [L]) {
    for &cell in cells {
        let mask = &mut masks[usize::from(cell)];
        let kept = L::choose(mask.is_single(), *mask, *mask & free);
        *mask = L::choose(mask.meets(hidden), (*mask & hidden).placed(), kept);
    }
    let first = &mut masks[usize::from(cells[0])];
    *first = first.when(holds);
}

/// The cells hold every digit once.
#[inline(always)]
pub(super) fn house<L: Lanes>(cells: &[Cell], masks: &mut [L]) {
    let Census { possible, shared, placed, clashing } = census(cells, masks);
    let holds = clashing.is_zero() & possible.equals(possible.all(digits::all(cells.len())));
    place(cells, !placed, !shared, holds, masks);
}

/// The cells differ.
#[inline(always)]
pub(super) fn distinct<L: Lanes>(cells: &[Cell], masks: &mut [L]) {
    let Census { possible, placed, clashing, .. } = census(cells, masks);
    let has_room = !possible.ones().is_below(possible.all(cells.len() as u16));
    place(cells, !placed, placed.all(0), clashing.is_zero() & has_room, masks);
}

/// The cells differ, and their digits are one of `sets`.
#[inline(always)]
pub(super) fn combination<L: Lanes>(cells: &[Cell], sets: &[u16], masks: &mut [L]) {
    let Census { possible, shared, placed, clashing } = census(cells, masks);
    let (mut allowed, mut required) = (placed.all(0), placed.all(!0));
    for &set in sets {
        let set = placed.all(set);
        let mut fits = (set & !possible | placed & !set).is_zero();
        for &cell in cells {
            fits = fits & masks[usize::from(cell)].meets(set);
        }
        allowed = L::choose(fits, allowed | set, allowed);
        required = L::choose(fits, required & set, required);
    }
    let holds = clashing.is_zero() & !allowed.is_zero();
    place(cells, allowed & !placed, required & !shared, holds, masks);
}
