//! Bounds consistency for a linear equation, which knows that the cells of a term differ.
//!
//! Each side of the equation is handled as a lower bound on a sum of bit positions. A subtracted
//! digit, or an upper bound, is the same thing on a mirrored mask.

use super::span::Span;
use crate::lanes::Lanes;
use crate::layout::Cell;

/// Cells that differ from each other, and are all added or all subtracted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    pub(crate) cells: Span,
    pub(crate) is_negative: bool,
}

/// Removes the digits that would take the terms above or below `total`.
#[inline(always)]
pub(super) fn narrow<L: Lanes>(terms: &[Term], pool: &[Cell], total: i32, masks: &mut [L]) {
    // The digit d is at position d - 1, or 16 - d when mirrored.
    let (mut positions, mut count) = (total, 0);
    for term in terms {
        let cells = term.cells.of(pool).len() as i32;
        positions += if term.is_negative { 16 * cells } else { -cells };
        count += cells;
    }
    if !(0..=15 * count).contains(&positions) {
        let cell = usize::from(terms[0].cells.of(pool)[0]);
        masks[cell] = masks[cell].all(0);
        return;
    }
    at_most(terms, pool, positions as u16, false, masks);
    at_most(terms, pool, (15 * count - positions) as u16, true, masks);
}

/// Keeps the sum of the cells' bit positions within `limit`.
#[inline(always)]
fn at_most<L: Lanes>(
    terms: &[Term],
    pool: &[Cell],
    limit: u16,
    is_mirrored: bool,
    masks: &mut [L],
) {
    let (one, limit) = (masks[0].all(1), masks[0].all(limit));
    let mut least = one.all(0);
    for term in terms {
        let positions =
            lowest_positions(term.cells.of(pool), term.is_negative != is_mirrored, masks);
        least = least.plus(positions.1);
    }
    let (holds, slack) = (!limit.is_below(least), limit.minus(least).power_of_two());
    for term in terms {
        let (cells, is_mirrored) = (term.cells.of(pool), term.is_negative != is_mirrored);
        let (taken, _) = lowest_positions(cells, is_mirrored, masks);
        for &cell in cells {
            let mask = &mut masks[usize::from(cell)];
            // Without this cell, the others give back at most the top of its run of taken bits.
            let above_run = taken.plus(seen(*mask, is_mirrored).lowest_bit()) & !taken;
            *mask = (*mask & seen(above_run.times(slack).minus(one), is_mirrored)).when(holds);
        }
    }
}

/// The lowest different positions that the cells can have, and their sum.
#[inline(always)]
fn lowest_positions<L: Lanes>(cells: &[Cell], is_mirrored: bool, masks: &[L]) -> (L, L) {
    let one = masks[0].all(1);
    let (mut taken, mut sum) = (one.all(0), one.all(0));
    for &cell in cells {
        let lowest = seen(masks[usize::from(cell)], is_mirrored).lowest_bit();
        let first_free = taken.plus(lowest) & !taken;
        taken = taken | first_free;
        sum = sum.plus(first_free.minus(one).ones());
    }
    (taken, sum)
}

#[inline(always)]
fn seen<L: Lanes>(mask: L, is_mirrored: bool) -> L {
    if is_mirrored { mask.mirrored() } else { mask }
}

/// The most cells of an equation whose residues are propagated. On more, that seldom removes a
/// digit that the bounds leave.
pub(crate) const MAX_RESIDUE_CELLS: usize = 3;

/// Removes the digits with which the terms cannot make `total` modulo 16. With the bounds, this is
/// close to exact, and the set of partial sums fits a lane.
#[inline(always)]
pub(super) fn residue<L: Lanes>(
    terms: &[Term],
    pool: &[Cell],
    total: i32,
    side: usize,
    masks: &mut [L],
) {
    let one = masks[0].all(1);
    let (mut steps, mut count) = ([(0, false); MAX_RESIDUE_CELLS], 0);
    let (mut before, mut reached) = ([one; MAX_RESIDUE_CELLS], one);
    for term in terms {
        for &cell in term.cells.of(pool) {
            (steps[count], before[count]) = ((usize::from(cell), term.is_negative), reached);
            count += 1;
            let (mask, mut moved) = (masks[usize::from(cell)], reached);
            reached = one.all(0);
            for index in 0..side {
                moved = rotated(moved, term.is_negative);
                reached = L::choose(mask.meets(one.all(1 << index)), reached | moved, reached);
            }
        }
    }
    let mut wanted = one.all(1 << total.rem_euclid(16));
    for step in (0..count).rev() {
        let (cell, is_negative) = steps[step];
        let (mask, mut moved, mut kept) = (masks[cell], wanted, one.all(0));
        wanted = one.all(0);
        for index in 0..side {
            moved = rotated(moved, !is_negative);
            let digit = one.all(1 << index);
            let fits = mask.meets(digit) & moved.meets(before[step]);
            wanted = L::choose(fits, wanted | moved, wanted);
            kept = L::choose(fits, kept | digit, kept);
        }
        masks[cell] = kept;
    }
}

#[inline(always)]
fn rotated<L: Lanes>(residues: L, is_down: bool) -> L {
    if is_down { residues.down(1) | residues.up(15) } else { residues.up(1) | residues.down(15) }
}
