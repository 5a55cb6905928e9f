//! Which pairs can be part of a perfect matching, by Régin's method on bit masks.
//!
//! There are as many *seekers* as *targets*, and each seeker needs a target of its own from its
//! mask. Find one way to give them that. A seeker can then have another target only if that
//! target's holder can move on, and so forth in a ring back to the first: that is, only if the
//! two targets are in the same strongly connected component of "my holder could take yours".

use search_kit::{bits, first_bits};

/// A proof that a board has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Contradiction;

/// Removes from each seeker's mask the targets that it has in no perfect matching.
pub(super) fn prune(masks: &mut [u64]) -> Result<(), Contradiction> {
    let mut matching = Matching { masks, holders: [0; 64], free: first_bits(masks.len()), seen: 0 };
    for seeker in 0..masks.len() {
        matching.seen = 0;
        if !matching.serve(seeker) {
            return Err(Contradiction);
        }
    }
    let holders = matching.holders;
    let mut left = first_bits(masks.len());
    while left != 0 {
        let ring = component(left, |target| masks[usize::from(holders[target])]);
        bits(ring).for_each(|target| masks[usize::from(holders[target])] &= ring);
        left &= !ring;
    }
    Ok(())
}

struct Matching<'a> {
    masks: &'a [u64],
    /// The seeker that holds each target.
    holders: [u8; 64],
    free: u64,
    /// The targets whose holders have been asked to move for the newest seeker.
    seen: u64,
}

impl Matching<'_> {
    /// Finds a target for `seeker`, moving others if need be.
    fn serve(&mut self, seeker: usize) -> bool {
        let mask = self.masks[seeker];
        let target = bits(mask & self.free).next().or_else(|| {
            let unasked = mask & !self.seen;
            self.seen |= unasked;
            bits(unasked).find(|&target| self.serve(self.holders[target].into()))
        });
        if let Some(target) = target {
            self.holders[target] = seeker as u8;
            self.free &= !(1 << target);
        }
        target.is_some()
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
    let mut ring = first;
    loop {
        let before = ring;
        for node in bits(reached & !ring) {
            ring |= u64::from(successors(node) & ring != 0) << node;
        }
        if ring == before {
            return ring;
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
        for target in bits(mask & !taken) {
            if mark(later, taken | 1 << target, &mut used[1..]) {
                used[0] |= 1 << target;
            }
        }
        bits(mask & !taken).any(|target| mark(later, taken | 1 << target, &mut used[1..]))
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
