//! The propagator for a user's rule: its own narrowing, then generate and test.

use crate::custom::CustomRule;
use crate::digits::{Digits, bit, lowest};
use crate::lanes::Lanes;
use crate::layout::Cell;

/// The most fillings that are put to the plain check at once. More prunes sooner, and costs more.
const MAX_FILLINGS: usize = 256;

/// Narrows the cells in each lane in turn.
pub(super) fn narrow<L: Lanes>(cells: &[Cell], rule: &dyn CustomRule, masks: &mut [L]) {
    let mut candidates = Vec::with_capacity(cells.len());
    for lane in 0..L::COUNT {
        candidates.clear();
        candidates.extend(cells.iter().map(|&cell| Digits(masks[usize::from(cell)].lanes()[lane])));
        if candidates.iter().any(|digits| digits.is_empty()) {
            continue;
        }
        rule.narrow(&mut candidates);
        for (digits, &cell) in candidates.iter_mut().zip(cells) {
            digits.0 &= masks[usize::from(cell)].lanes()[lane];
        }
        let fillings = candidates.iter().fold(1usize, |ways, set| ways.saturating_mul(set.len()));
        if (1..=MAX_FILLINGS).contains(&fillings) {
            candidates = supported(rule, &candidates);
        }
        for (digits, &cell) in candidates.iter().zip(cells) {
            masks[usize::from(cell)].lanes()[lane] = digits.0;
        }
    }
}

/// For each cell, the digits that it has in some filling that passes the plain check.
fn supported(rule: &dyn CustomRule, candidates: &[Digits]) -> Vec<Digits> {
    let mut supported = vec![Digits::default(); candidates.len()];
    let mut filling: Vec<u32> = candidates.iter().map(|set| lowest(set.0)).collect();
    'fillings: loop {
        if rule.holds(&filling) {
            supported.iter_mut().zip(&filling).for_each(|(set, &digit)| set.0 |= bit(digit));
        }
        for (digit, set) in filling.iter_mut().zip(candidates) {
            let higher = set.iter().find(|next| next > digit);
            *digit = higher.unwrap_or(lowest(set.0));
            if higher.is_some() {
                continue 'fillings;
            }
        }
        return supported;
    }
}
