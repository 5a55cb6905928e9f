//! The propagator for a sandwich: it tries each filling at each place along the line.

use crate::digits::{self, MAX_SIDE};
use crate::lanes::Lanes;
use crate::layout::Cell;

/// Between the lowest and the highest digit, the *crusts*, lies one of `fillings`.
#[inline(always)]
pub(super) fn narrow<L: Lanes>(cells: &[Cell], fillings: &[u16], side: usize, masks: &mut [L]) {
    let none = masks[0].all(0);
    let (low, high) = (1, 1 << (side - 1));
    let (mut line, mut kept) = ([none; MAX_SIDE], [none; MAX_SIDE]);
    for (mask, &cell) in line.iter_mut().zip(cells) {
        *mask = masks[usize::from(cell)];
    }
    let (line, kept) = (&line[..side], &mut kept[..side]);
    for same_size in fillings.chunk_by(|a, b| a.count_ones() == b.count_ones()) {
        let size = same_size[0].count_ones() as usize;
        for (left, right) in (0..).zip(size + 1..side) {
            let (low, high, crusts) = (none.all(low), none.all(high), low | high);
            let rises = line[left].meets(low) & line[right].meets(high);
            let falls = line[left].meets(high) & line[right].meets(low);
            if L::bits(rises | falls) == 0 {
                continue;
            }
            let (mut within, mut beyond) = (none, none);
            for (index, &mask) in line.iter().enumerate() {
                if left < index && index < right {
                    within = within | mask;
                } else if index != left && index != right {
                    beyond = beyond | mask;
                }
            }
            let (mut inner, mut outer) = (none, none);
            for &filling in same_size {
                let rest = none.all(digits::all(side) & !filling & !crusts);
                let filling = none.all(filling);
                let mut fits = (rises | falls) & (filling & !within | rest & !beyond).is_zero();
                for mask in &line[left + 1..right] {
                    fits = fits & mask.meets(filling);
                }
                for mask in line[..left].iter().chain(&line[right + 1..]) {
                    fits = fits & mask.meets(rest);
                }
                inner = inner | filling.when(fits);
                outer = outer | rest.when(fits);
            }
            let fits = !(inner | outer).is_zero();
            for (index, kept) in kept.iter_mut().enumerate() {
                *kept = *kept
                    | match index {
                        _ if index == left => low.when(rises & fits) | high.when(falls & fits),
                        _ if index == right => high.when(rises & fits) | low.when(falls & fits),
                        _ if left < index && index < right => inner,
                        _ => outer,
                    };
            }
        }
    }
    for ((&cell, &mask), &kept) in cells.iter().zip(line).zip(&*kept) {
        masks[usize::from(cell)] = mask & kept;
    }
}
