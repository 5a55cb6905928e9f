//! One pass of messages over every variable: the loop that hard boards spend their time in.
//!
//! An edge's *cavity* sum is its factor's vacancy weight and all the other messages to that factor.
//! A place has the weight
//!
//! ```text
//! weight = bias / (cavity of its cell × cavity of its row × cavity of its column)
//! ```
//!
//! and a line weighs as much as its places together. An edge's new message is the odds that the
//! variable would fill that factor if no other variable competed for it:
//!
//! ```text
//! message = weight × cavity / ((1 + softening) × weight of all places − weight)
//! ```

use fearless_simd::{Simd, prelude::*};

use super::Beliefs;
use super::graph::MAX_EDGES;
use super::lanes::{Replicas, Vector};

/// Bounds that keep a total from drowning its smaller messages in rounding errors.
const MAX_MESSAGE: f32 = 1000.0;
const MIN_CAVITY: f32 = 0.0001;

/// Working values for the edges of one variable.
pub(super) struct Scratch<V> {
    /// The reciprocal of each line's cavity, and 1 for a missing line.
    inverse_cavities: [V; MAX_EDGES],
    weights: [V; MAX_EDGES],
}

impl<V: Copy> Scratch<V> {
    #[inline(always)]
    pub(super) fn new(one: V) -> Self {
        Self { inverse_cavities: [one; MAX_EDGES], weights: [one; MAX_EDGES] }
    }
}

impl<const N: usize> Beliefs<'_, N> {
    /// Renews every message. With `PICK`, each variable also picks its heaviest place.
    #[inline(always)]
    pub(super) fn sweep<S: Simd, V: Vector<S>, const PICK: bool>(
        &mut self,
        simd: S,
        Scratch { inverse_cavities, weights }: &mut Scratch<V>,
    ) {
        let zero = V::splat(simd, 0.0);
        let (least, most) = (V::splat(simd, MIN_CAVITY), V::splat(simd, MAX_MESSAGE));
        let (totals, pick_counts) = (&mut self.totals[..], &mut self.pick_counts[..]);
        let (mut first_edge, mut first_place) = (0, 0);
        for (variable, softening) in self.graph.variables.iter().zip(&self.softenings) {
            let edges = first_edge..first_edge + variable.edges().min(MAX_EDGES);
            let factors = &self.graph.factors[edges.clone()];
            let messages = &mut self.messages[edges.clone()];
            let lines = usize::from(variable.lines).min(factors.len());
            let places = first_place..first_place + (factors.len() - lines);
            let crossings = &self.graph.crossings[places.clone()];
            let biases = &self.biases[places.clone()];
            (first_edge, first_place) = (edges.end, places.end);

            for line in 0..lines {
                let total: V = totals[usize::from(factors[line])].load(simd);
                let cavity = (total - messages[line].load::<S, V>(simd)).max(least);
                (inverse_cavities[line], weights[line]) = (cavity.approximate_recip(), zero);
            }

            let (mut sum, mut heaviest) = (zero, zero);
            for (edge, (crossing, bias)) in (lines..factors.len()).zip(crossings.iter().zip(biases))
            {
                let [row, column, main, anti] = crossing.map(|line| usize::from(line) % MAX_EDGES);
                let total: V = totals[usize::from(factors[edge])].load(simd);
                let cavity = (total - messages[edge].load::<S, V>(simd)).max(least);
                let mut weight = cavity.approximate_recip()
                    * bias.load::<S, V>(simd)
                    * (inverse_cavities[row] * inverse_cavities[column]);
                if variable.meets_diagonal {
                    weight *= inverse_cavities[main] * inverse_cavities[anti];
                    weights[main] += weight;
                    weights[anti] += weight;
                }
                weights[row] += weight;
                weights[column] += weight;
                weights[edge] = weight;
                sum += weight;
                heaviest = heaviest.max(weight);
            }

            let whole = sum + sum * softening.load::<S, V>(simd);
            for ((&factor, message), &weight) in factors.iter().zip(messages).zip(&*weights) {
                let total = &mut totals[usize::from(factor)];
                let others = total.load::<S, V>(simd) - message.load::<S, V>(simd);
                let new =
                    (weight * others.max(least) * (whole - weight).approximate_recip()).min(most);
                message.store(new);
                total.store(others + new);
            }

            if PICK {
                let mut picks: [Replicas; MAX_EDGES] = [0; MAX_EDGES];
                let mut undecided = Replicas::MAX;
                for (edge, crossing) in (lines..factors.len()).zip(crossings) {
                    let picked =
                        weights[edge].simd_eq(heaviest).to_bitmask() as Replicas & undecided;
                    undecided ^= picked;
                    picks[edge] = picked;
                    let [row, column, main, anti] =
                        crossing.map(|line| usize::from(line) % MAX_EDGES);
                    picks[row] |= picked;
                    picks[column] |= picked;
                    if variable.meets_diagonal {
                        picks[main] |= picked;
                        picks[anti] |= picked;
                    }
                }
                for ((&factor, kept), &picked) in
                    factors.iter().zip(&mut self.picks[edges]).zip(&picks)
                {
                    *kept = picked;
                    pick_counts[usize::from(factor)].add(picked);
                }
            }
        }
    }

    /// Works out the totals afresh, since sweeps let rounding errors into them.
    #[inline(always)]
    pub(super) fn add_up_messages<S: Simd, V: Vector<S>>(&mut self, simd: S) {
        let totals = &mut self.totals[..];
        totals.copy_from_slice(&self.vacancies);
        for (&factor, message) in self.graph.factors.iter().zip(&self.messages) {
            let total = &mut totals[usize::from(factor)];
            total.store(total.load::<S, V>(simd) + message.load::<S, V>(simd));
        }
    }
}
