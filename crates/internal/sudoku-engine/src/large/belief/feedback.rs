//! Reinforcement: what the picks of one round do to the beliefs of the next.
//!
//! A replica is *unconverged* while its picks leave many factors empty. Then its picks gain bias,
//! which draws it towards one filling of the board. Once it has converged, a pick that clashes
//! loses bias for a short while, so that the clash moves on. Either way a factor that stays empty
//! loses vacancy weight, and a variable that clashes loses softening. Those two recover slowly, so
//! the search remembers where the board is hard and settles those parts first.

use fearless_simd::{Simd, prelude::*};

use super::Beliefs;
use super::lanes::{PerReplica, Replicas, Vector};

/// The empty factors for each variable above which a replica is unconverged. Less reinforces for
/// longer before clashes are repaired.
const UNCONVERGED_SHARE: f32 = 0.12;

/// The share of its vacancy weight that an empty factor keeps. Less attracts a variable to it
/// sooner, and disturbs more of the others.
const VACANCY_KEPT: f32 = 0.05;

/// The share of its bias that a clashing pick loses. More moves on sooner, and breaks more.
const BIAS_PENALTY: f32 = 0.33;

/// Reinforcement grows by its first value in this many rounds, so that any board converges in the
/// end.
const RAMP_ROUNDS: f32 = 200.0;

/// The shares of the way back to their usual values that each recovery makes up. Less remembers a
/// hard spot for longer.
const VACANCY_RECOVERY: f32 = 0.007;
const BIAS_RECOVERY: f32 = 0.42;

/// Bounds that keep the weights within the range of a float.
const MIN_SOFTENING: f32 = 0.001;
const MAX_BIAS: f32 = 1000.0;

impl<const N: usize> Beliefs<'_, N> {
    #[inline(always)]
    pub(super) fn react_to_picks<S: Simd, V: Vector<S>>(&mut self, simd: S) {
        let unconverged = self.penalise_empty_factors::<S, V>(simd);
        let ramp = 1.0 + self.rounds as f32 / RAMP_ROUNDS;
        let one = V::splat(simd, 1.0);
        let gain = (self.parameters.reinforcement.load::<S, V>(simd) * ramp).min(one);
        let reinforcement = V::multiplier(simd, unconverged, one + gain);
        let softening_decay = one - self.parameters.softening_decay.load::<S, V>(simd);
        let pick_counts = &self.pick_counts[..];
        let (mut first_edge, mut first_place) = (0, 0);
        for (variable, softening) in self.graph.variables.iter().zip(&mut self.softenings) {
            let edges = first_edge..first_edge + variable.edges();
            let places = first_place..first_place + usize::from(variable.places);
            (first_edge, first_place) = (edges.end, places.end);
            let picks = &self.picks[edges.clone()];
            let mut clashing = 0;
            for (&factor, picked) in self.graph.factors[edges].iter().zip(picks) {
                clashing |= picked & pick_counts[usize::from(factor)].twice;
            }
            if clashing | unconverged == 0 {
                continue;
            }
            let decayed =
                softening.load::<S, V>(simd) * V::multiplier(simd, clashing, softening_decay);
            softening.store(decayed.max(MIN_SOFTENING));
            let change =
                reinforcement * V::multiplier(simd, clashing & !unconverged, one - BIAS_PENALTY);
            for (bias, &picked) in
                self.biases[places].iter_mut().zip(&picks[variable.lines.into()..])
            {
                let old: V = bias.load(simd);
                let is_picked = V::Mask::from_bitmask(simd, picked.into());
                bias.store(is_picked.select((old * change).min(MAX_BIAS), old));
            }
        }
    }

    /// Returns the replicas that are unconverged.
    #[inline(always)]
    fn penalise_empty_factors<S: Simd, V: Vector<S>>(&mut self, simd: S) -> Replicas {
        let (zero, one) = (V::splat(simd, 0.0), V::splat(simd, 1.0));
        let mut empty_factors = zero;
        for ((vacancy, total), pick_counts) in
            self.vacancies.iter_mut().zip(&mut self.totals).zip(&self.pick_counts)
        {
            if pick_counts.once != Self::ALL {
                let empty = V::Mask::from_bitmask(simd, pick_counts.once.into()).select(zero, one);
                let loss = empty * vacancy.load::<S, V>(simd) * (1.0 - VACANCY_KEPT);
                vacancy.store(vacancy.load::<S, V>(simd) - loss);
                total.store(total.load::<S, V>(simd) - loss);
                empty_factors += empty;
            }
        }
        self.note_energies(empty_factors.as_slice());
        empty_factors.simd_gt(UNCONVERGED_SHARE * self.graph.variables.len() as f32).to_bitmask()
            as Replicas
    }

    /// Moves vacancies, softenings and biases back towards their usual values.
    #[inline(always)]
    pub(super) fn recover<S: Simd, V: Vector<S>>(&mut self, simd: S) {
        for (numbers, usual, share) in [
            (&mut self.vacancies, self.parameters.vacancy, PerReplica([VACANCY_RECOVERY; N])),
            (&mut self.softenings, self.parameters.softening, self.parameters.softening_recovery),
            (&mut self.biases, PerReplica([1.0; N]), PerReplica([BIAS_RECOVERY; N])),
        ] {
            let (usual, share): (V, V) = (usual.load(simd), share.load(simd));
            for number in numbers {
                let old: V = number.load(simd);
                number.store(old + (usual - old) * share);
            }
        }
    }
}
