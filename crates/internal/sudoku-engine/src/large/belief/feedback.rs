//! What the picks of one round do to the beliefs of the next.
//!
//! A replica is *vague* while its picks leave many slots empty. Then its picks gain favour, which
//! draws it towards one filling of the board. Once it has *set*, a pick that clashes loses favour
//! for a short while, so that the clash moves on. Either way a slot that stays empty loses slack
//! and a chooser that clashes loses doubt. Those two come back slowly, so the search remembers
//! where the board is hard and settles those parts first.

use fearless_simd::{Simd, prelude::*};

use super::Beliefs;
use super::lanes::{Lanes, Replicas, Vector};

/// The empty slots for each chooser above which a replica is vague.
const VAGUE: f32 = 0.12;

/// The share of its slack that an empty slot keeps.
const STIFFENING: f32 = 0.05;

/// The share of its favour that a clashing pick loses. More moves on sooner, and breaks more.
const WEAKENING: f32 = 0.33;

/// Encouragement grows by its first value in this many rounds, so that any board sets in the end.
const IMPATIENCE_ROUNDS: f32 = 200.0;

/// The shares of the way back to their usual values that are made up at each recovery.
const SLACK_RECOVERY: f32 = 0.007;
const FAVOUR_RECOVERY: f32 = 0.42;

/// Bounds that keep the weights within the range of a float.
const LEAST_DOUBT: f32 = 0.001;
const MOST_FAVOUR: f32 = 1000.0;

impl<const N: usize> Beliefs<'_, N> {
    #[inline(always)]
    pub(super) fn react_to_picks<S: Simd, V: Vector<S>>(&mut self, simd: S) {
        let vague = self.stiffen_empty_slots::<S, V>(simd);
        let impatience = 1.0 + self.rounds as f32 / IMPATIENCE_ROUNDS;
        let one = V::splat(simd, 1.0);
        let gain = (self.temper.encouragement.load::<S, V>(simd) * impatience).min(one);
        let encouragement = V::factor(simd, vague, one + gain);
        let firming = one - self.temper.firming.load::<S, V>(simd);
        let takers = &self.takers[..];
        let (mut first_link, mut first_place) = (0, 0);
        for (chooser, doubt) in self.graph.choosers.iter().zip(&mut self.doubts) {
            let links = first_link..first_link + chooser.links();
            let places = first_place..first_place + usize::from(chooser.places);
            (first_link, first_place) = (links.end, places.end);
            let picks = &self.picks[links.clone()];
            let mut clashing = 0;
            for (&slot, picked) in self.graph.slots[links].iter().zip(picks) {
                clashing |= picked & takers[usize::from(slot)].twice;
            }
            if clashing | vague == 0 {
                continue;
            }
            let firmer = doubt.load::<S, V>(simd) * V::factor(simd, clashing, firming);
            doubt.store(firmer.max(LEAST_DOUBT));
            let change = encouragement * V::factor(simd, clashing & !vague, one - WEAKENING);
            for (favour, &picked) in
                self.favours[places].iter_mut().zip(&picks[chooser.lines.into()..])
            {
                let old: V = favour.load(simd);
                let is_picked = V::Mask::from_bitmask(simd, picked.into());
                favour.store(is_picked.select((old * change).min(MOST_FAVOUR), old));
            }
        }
    }

    /// Returns the replicas that are vague.
    #[inline(always)]
    fn stiffen_empty_slots<S: Simd, V: Vector<S>>(&mut self, simd: S) -> Replicas {
        let (zero, one) = (V::splat(simd, 0.0), V::splat(simd, 1.0));
        let mut empty_slots = zero;
        for ((slack, total), takers) in
            self.slacks.iter_mut().zip(&mut self.totals).zip(&self.takers)
        {
            if takers.once != Self::ALL {
                let empty = V::Mask::from_bitmask(simd, takers.once.into()).select(zero, one);
                let loss = empty * slack.load::<S, V>(simd) * (1.0 - STIFFENING);
                slack.store(slack.load::<S, V>(simd) - loss);
                total.store(total.load::<S, V>(simd) - loss);
                empty_slots += empty;
            }
        }
        empty_slots.simd_gt(VAGUE * self.graph.choosers.len() as f32).to_bitmask() as Replicas
    }

    /// Moves slacks, doubts and favours back towards their usual values.
    #[inline(always)]
    pub(super) fn recover<S: Simd, V: Vector<S>>(&mut self, simd: S) {
        for (numbers, usual, share) in [
            (&mut self.slacks, self.temper.slack, Lanes([SLACK_RECOVERY; N])),
            (&mut self.doubts, self.temper.doubt, self.temper.doubt_recovery),
            (&mut self.favours, Lanes([1.0; N]), Lanes([FAVOUR_RECOVERY; N])),
        ] {
            let (usual, share): (V, V) = (usual.load(simd), share.load(simd));
            for number in numbers {
                let old: V = number.load(simd);
                number.store(old + (usual - old) * share);
            }
        }
    }
}
