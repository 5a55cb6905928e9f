//! Régin's all-different filtering, on bit masks.
//!
//! There are as many variables as values, and each variable needs a value of its own from its mask.
//! First find one perfect matching, by augmenting paths. A variable can then take another value
//! only along an alternating cycle: that is, only if both values are in the same strongly connected
//! component of the graph "the variable matched to this value could take that one".

use search_kit::{bits, first_bits};

/// A proof that a board has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Contradiction;

/// Removes from each variable's mask the values that it has in no perfect matching.
pub(super) fn prune(masks: &mut [u64]) -> Result<(), Contradiction> {
    let mut matching = Matching { masks, matched: [0; 64], free: first_bits(masks.len()), seen: 0 };
    for variable in 0..masks.len() {
        matching.seen = 0;
        if !matching.augment(variable) {
            return Err(Contradiction);
        }
    }
    let matched = matching.matched;
    let mut left = first_bits(masks.len());
    while left != 0 {
        let cycle = component(left, |value| masks[usize::from(matched[value])]);
        bits(cycle).for_each(|value| masks[usize::from(matched[value])] &= cycle);
        left &= !cycle;
    }
    Ok(())
}

struct Matching<'a> {
    masks: &'a [u64],
    /// The variable that is matched to each value.
    matched: [u8; 64],
    free: u64,
    /// The values that the search for the current augmenting path has visited.
    seen: u64,
}

impl Matching<'_> {
    /// Matches `variable` along an augmenting path, if there is one.
    fn augment(&mut self, variable: usize) -> bool {
        let mask = self.masks[variable];
        let value = bits(mask & self.free).next().or_else(|| {
            let unseen = mask & !self.seen;
            self.seen |= unseen;
            bits(unseen).find(|&value| self.augment(self.matched[value].into()))
        });
        if let Some(value) = value {
            self.matched[value] = variable as u8;
            self.free &= !(1 << value);
        }
        value.is_some()
    }
}

/// The nodes among `nodes` that the first of them both reaches and is reached from.
fn component(nodes: u64, successors: impl Fn(usize) -> u64) -> u64 {
    let first = nodes & nodes.wrapping_neg();
    let (mut reached, mut newest) = (first, first);
    while newest != 0 {
        newest = bits(newest).fold(0, |next, node| next | successors(node)) & nodes & !reached;
        reached |= newest;
    }
    let mut cycle = first;
    loop {
        let before = cycle;
        for node in bits(reached & !cycle) {
            cycle |= u64::from(successors(node) & cycle != 0) << node;
        }
        if cycle == before {
            return cycle;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use search_kit::Rng;

    /// Marks in `used` the pairs of every perfect matching, by trying them all.
    fn mark(masks: &[u64], taken: u64, used: &mut [u64]) -> bool {
        let Some((&mask, later)) = masks.split_first() else { return true };
        for value in bits(mask & !taken) {
            if mark(later, taken | 1 << value, &mut used[1..]) {
                used[0] |= 1 << value;
            }
        }
        bits(mask & !taken).any(|value| mark(later, taken | 1 << value, &mut used[1..]))
    }

    #[test]
    fn exactly_the_pairs_of_some_perfect_matching_stay() {
        let mut rng = Rng::new(1);
        let mut refused = 0;
        for _ in 0..2000 {
            let mut mask = || (rng.next_u64() & rng.next_u64() | 1 << rng.below(7)) & first_bits(7);
            let mut masks = [(); 7].map(|()| mask());
            let mut used = [0; 7];
            let expected = if mark(&masks, 0, &mut used) { Ok(used) } else { Err(Contradiction) };
            refused += usize::from(expected.is_err());
            assert_eq!(prune(&mut masks).map(|()| masks), expected);
        }
        assert!((100..1900).contains(&refused));
    }
}
