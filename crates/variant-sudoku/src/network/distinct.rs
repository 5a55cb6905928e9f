//! Propagators for cells that must differ: naked and hidden singles, and cage combinations.

use super::span::Span;
use crate::digits;
use crate::lanes::Lanes;
use crate::layout::Cell;

/// What a group of cells holds between them.
pub(super) struct Census<L> {
    /// The digits that are a candidate somewhere.
    possible: L,
    /// The digits that are a candidate in several cells.
    pub(super) shared: L,
    /// The digits of the cells that have just one.
    pub(super) placed: L,
    /// The digits that are placed twice.
    clashing: L,
}

impl<L: Lanes> Census<L> {
    #[inline(always)]
    pub(super) fn of_none(zero: L) -> Self {
        Self { possible: zero, shared: zero, placed: zero, clashing: zero }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, mask: L) {
        let placed = mask.placed();
        self.shared = self.shared | self.possible & mask;
        self.possible = self.possible | mask;
        self.clashing = self.clashing | self.placed & placed;
        self.placed = self.placed | placed;
    }

    /// Whether every digit has a place, and none is placed twice.
    #[inline(always)]
    pub(super) fn is_of_house(&self, side: usize) -> L::Test {
        self.clashing.is_zero() & self.possible.equals(self.possible.all(digits::all(side)))
    }
}

#[inline(always)]
fn census<L: Lanes>(cells: &[Cell], masks: &[L]) -> Census<L> {
    let mut census = Census::of_none(masks[0].all(0));
    for &cell in cells {
        census.add(masks[usize::from(cell)]);
    }
    census
}

/// Leaves an open cell only `free` digits, and gives a cell the `hidden` digit that it has.
#[inline(always)]
pub(super) fn narrowed<L: Lanes>(mask: L, free: L, hidden: L) -> L {
    let kept = L::choose(mask.is_single(), mask, mask & free);
    L::choose(mask.meets(hidden), (mask & hidden).placed(), kept)
}

/// Narrows every cell, and empties the first unless the constraint `holds`.
#[inline(always)]
fn place<L: Lanes>(cells: &[Cell], free: L, hidden: L, holds: L::Test, masks: &mut [L]) {
    for &cell in cells {
        masks[usize::from(cell)] = narrowed(masks[usize::from(cell)], free, hidden);
    }
    let first = &mut masks[usize::from(cells[0])];
    *first = first.when(holds);
}

/// The cells hold every digit once.
#[inline(always)]
pub(super) fn house<L: Lanes>(cells: &[Cell], masks: &mut [L]) {
    let census = census(cells, masks);
    place(cells, !census.placed, !census.shared, census.is_of_house(cells.len()), masks);
}

/// The digits for which a house has no place, or which it has placed twice.
#[inline(always)]
pub(super) fn misplaced<L: Lanes>(cells: &[Cell], masks: &[L]) -> L {
    let Census { possible, clashing, .. } = census(cells, masks);
    possible.all(digits::all(cells.len())) & !possible | clashing
}

/// The cells differ.
#[inline(always)]
pub(super) fn distinct<L: Lanes>(cells: &[Cell], masks: &mut [L]) {
    let Census { possible, placed, clashing, .. } = census(cells, masks);
    let has_room = !possible.ones().is_below(possible.all(cells.len() as u16));
    place(cells, !placed, placed.all(0), clashing.is_zero() & has_room, masks);
}

/// How a cage and a house meet: the cells of each that the other lacks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overlap {
    pub(crate) house_only: Span,
    pub(crate) cage_only: Span,
}

/// The cells differ, and their digits are one of `sets`. A digit that the cage or an overlapping
/// house can have only where they meet is removed from the rest of the other.
#[inline(always)]
pub(super) fn combination<L: Lanes>(
    cells: &[Cell],
    sets: &[u16],
    overlaps: &[Overlap],
    pool: &[Cell],
    side: usize,
    masks: &mut [L],
) {
    let all = masks[0].all(digits::all(side));
    let mut needed = all.all(0);
    for overlap in overlaps {
        let confined = all & !union(overlap.house_only.of(pool), masks);
        keep(overlap.cage_only.of(pool), !confined, masks);
        needed = needed | confined;
    }
    let required = filter_sets(cells, sets, needed, masks);
    for overlap in overlaps {
        let confined = required & !union(overlap.cage_only.of(pool), masks);
        keep(overlap.house_only.of(pool), !confined, masks);
    }
}

/// Keeps the digits of the sets that every cell meets. Returns the digits that all those have.
#[inline(always)]
fn filter_sets<L: Lanes>(cells: &[Cell], sets: &[u16], needed: L, masks: &mut [L]) -> L {
    let Census { possible, shared, placed, clashing } = census(cells, masks);
    let (mut allowed, mut required, needed) = (placed.all(0), placed.all(!0), needed | placed);
    for &set in sets {
        let set = placed.all(set);
        let mut fits = (set & !possible | needed & !set).is_zero();
        for &cell in cells {
            fits = fits & masks[usize::from(cell)].meets(set);
        }
        allowed = L::choose(fits, allowed | set, allowed);
        required = L::choose(fits, required & set, required);
    }
    let holds = clashing.is_zero() & !allowed.is_zero();
    place(cells, allowed & !placed, required & !shared, holds, masks);
    required
}

/// Each group keeps only the digits that the other can hold.
#[inline(always)]
pub(super) fn same_digits<L: Lanes>(first: &[Cell], second: &[Cell], masks: &mut [L]) {
    let common = union(first, masks) & union(second, masks);
    keep(first, common, masks);
    keep(second, common, masks);
}

#[inline(always)]
fn union<L: Lanes>(cells: &[Cell], masks: &[L]) -> L {
    let mut union = masks[0].all(0);
    for &cell in cells {
        union = union | masks[usize::from(cell)];
    }
    union
}

#[inline(always)]
fn keep<L: Lanes>(cells: &[Cell], digits: L, masks: &mut [L]) {
    for &cell in cells {
        masks[usize::from(cell)] = masks[usize::from(cell)] & digits;
    }
}
