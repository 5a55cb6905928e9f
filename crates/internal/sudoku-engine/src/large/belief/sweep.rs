//! One pass of messages over every chooser: the loop that hard boards spend their time in.
//!
//! A link's *rivalry* is its slot's slack and all the other claims on it. With each place's
//!
//! ```text
//! weight = favour / (rivalry of its cell × rivalry of its row × rivalry of its column)
//! ```
//!
//! and a line weighing as much as its places together, a link's new claim is the odds that the
//! chooser would take it if it had no rivals there:
//!
//! ```text
//! claim = weight × rivalry / ((1 + doubt) × weight of all places − weight)
//! ```

use fearless_simd::{Simd, prelude::*};

use super::Beliefs;
use super::graph::MOST_LINKS;
use super::lanes::{Replicas, Vector};

/// Bounds that keep a total from drowning its smaller claims in rounding errors.
const MOST_CLAIM: f32 = 1000.0;
const LEAST_RIVALRY: f32 = 0.0001;

/// Working values for the links of one chooser.
pub(super) struct Scratch<V> {
    /// The reciprocal of each line's rivalry, and 1 for a missing line.
    openings: [V; MOST_LINKS],
    weights: [V; MOST_LINKS],
}

impl<V: Copy> Scratch<V> {
    #[inline(always)]
    pub(super) fn new(one: V) -> Self {
        Self { openings: [one; MOST_LINKS], weights: [one; MOST_LINKS] }
    }
}

impl<const N: usize> Beliefs<'_, N> {
    /// Renews every claim. With `PICK`, each chooser also picks its heaviest place.
    #[inline(always)]
    pub(super) fn sweep<S: Simd, V: Vector<S>, const PICK: bool>(
        &mut self,
        simd: S,
        Scratch { openings, weights }: &mut Scratch<V>,
    ) {
        let zero = V::splat(simd, 0.0);
        let (least, most) = (V::splat(simd, LEAST_RIVALRY), V::splat(simd, MOST_CLAIM));
        let (totals, takers) = (&mut self.totals[..], &mut self.takers[..]);
        let (mut first_link, mut first_place) = (0, 0);
        for (chooser, doubt) in self.graph.choosers.iter().zip(&self.doubts) {
            let links = first_link..first_link + chooser.links().min(MOST_LINKS);
            let slots = &self.graph.slots[links.clone()];
            let claims = &mut self.claims[links.clone()];
            let lines = usize::from(chooser.lines).min(slots.len());
            let places = first_place..first_place + (slots.len() - lines);
            let crossings = &self.graph.crossings[places.clone()];
            let favours = &self.favours[places.clone()];
            (first_link, first_place) = (links.end, places.end);

            for line in 0..lines {
                let total: V = totals[usize::from(slots[line])].load(simd);
                let rivalry = (total - claims[line].load::<S, V>(simd)).max(least);
                (openings[line], weights[line]) = (rivalry.approximate_recip(), zero);
            }

            let (mut sum, mut heaviest) = (zero, zero);
            for (link, (crossing, favour)) in
                (lines..slots.len()).zip(crossings.iter().zip(favours))
            {
                let [row, column, main, anti] = crossing.map(|line| usize::from(line) % MOST_LINKS);
                let total: V = totals[usize::from(slots[link])].load(simd);
                let rivalry = (total - claims[link].load::<S, V>(simd)).max(least);
                let mut weight = rivalry.approximate_recip()
                    * favour.load::<S, V>(simd)
                    * (openings[row] * openings[column]);
                if chooser.meets_diagonal {
                    weight *= openings[main] * openings[anti];
                    weights[main] += weight;
                    weights[anti] += weight;
                }
                weights[row] += weight;
                weights[column] += weight;
                weights[link] = weight;
                sum += weight;
                heaviest = heaviest.max(weight);
            }

            let whole = sum + sum * doubt.load::<S, V>(simd);
            for ((&slot, claim), &weight) in slots.iter().zip(claims).zip(&*weights) {
                let total = &mut totals[usize::from(slot)];
                let others = total.load::<S, V>(simd) - claim.load::<S, V>(simd);
                let new =
                    (weight * others.max(least) * (whole - weight).approximate_recip()).min(most);
                claim.store(new);
                total.store(others + new);
            }

            if PICK {
                let mut picks: [Replicas; MOST_LINKS] = [0; MOST_LINKS];
                let mut undecided = Replicas::MAX;
                for (link, crossing) in (lines..slots.len()).zip(crossings) {
                    let picked =
                        weights[link].simd_eq(heaviest).to_bitmask() as Replicas & undecided;
                    undecided ^= picked;
                    picks[link] = picked;
                    let [row, column, main, anti] =
                        crossing.map(|line| usize::from(line) % MOST_LINKS);
                    picks[row] |= picked;
                    picks[column] |= picked;
                    if chooser.meets_diagonal {
                        picks[main] |= picked;
                        picks[anti] |= picked;
                    }
                }
                for ((&slot, kept), &picked) in slots.iter().zip(&mut self.picks[links]).zip(&picks)
                {
                    *kept = picked;
                    takers[usize::from(slot)].add(picked);
                }
            }
        }
    }

    /// Works out the totals afresh, since sweeps let rounding errors into them.
    #[inline(always)]
    pub(super) fn add_up_claims<S: Simd, V: Vector<S>>(&mut self, simd: S) {
        let totals = &mut self.totals[..];
        totals.copy_from_slice(&self.slacks);
        for (&slot, claim) in self.graph.slots.iter().zip(&self.claims) {
            let total = &mut totals[usize::from(slot)];
            total.store(total.load::<S, V>(simd) + claim.load::<S, V>(simd));
        }
    }
}
