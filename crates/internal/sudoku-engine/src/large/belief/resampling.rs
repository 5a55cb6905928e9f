//! Resampling, as in "go with the winners": now and then the worst replica becomes a copy of a good
//! one. The two have different parameters, so they soon part again.
//!
//! A replica's *energy* is the number of factors that its picks have lately left empty. Low energy
//! may mean that a solution is near, or only a filling that cannot be repaired. So resampling is
//! slow: at a quicker pace all the replicas end in the same such filling. On a board that is
//! not wide they do so at any pace, and there is no resampling.

use super::{Beliefs, MIN_WIDE_CELLS};

/// The rounds that an energy is an average of. Fewer follow a replica sooner, and reward luck.
const ENERGY_ROUNDS: u64 = 20;

/// The rounds before the first copy, while energies still say little.
const FIRST_ROUND: u64 = 40;

/// The energy for each variable below which a replica has settled on one filling.
const SETTLED_ENERGY: f32 = 0.02;

/// Rounds between copies while no replica has settled, and once one has. Fewer reach a low energy
/// sooner, and leave fewer different replicas.
const ROUNDS_PER_COPY: [u64; 2] = [10, 30];

/// The best replicas, of which a random one is copied. There must be as many others again.
const PARENTS: usize = 6;

impl<const N: usize> Beliefs<'_, N> {
    /// Takes in the empty factors of each replica after a round other than the first.
    pub(super) fn note_energies(&mut self, empty_factors: &[f32]) {
        let share = 1.0 / self.rounds.min(ENERGY_ROUNDS) as f32;
        for (energy, empty) in self.energies.iter_mut().zip(empty_factors) {
            *energy += (empty - *energy) * share;
        }
    }

    /// Replaces the worst replica, if it is time to.
    pub(super) fn resample(&mut self) {
        let variables = self.graph.variables.len();
        if N < 2 * PARENTS || variables < MIN_WIDE_CELLS || self.rounds < FIRST_ROUND {
            return;
        }
        let settled = SETTLED_ENERGY * variables as f32;
        let has_settled = self.energies.iter().any(|&energy| energy < settled);
        if !self.rounds.is_multiple_of(ROUNDS_PER_COPY[usize::from(has_settled)]) {
            return;
        }
        let mut ranking: [usize; N] = std::array::from_fn(|replica| replica);
        ranking.sort_by(|&a, &b| self.energies[a].total_cmp(&self.energies[b]));
        let (parent, worst) = (ranking[self.rng.below(PARENTS)], ranking[N - 1]);
        let Self { messages, biases, softenings, vacancies, totals, .. } = self;
        for numbers in [messages, biases, softenings, vacancies, totals].into_iter().flatten() {
            numbers.0[worst] = numbers.0[parent];
        }
        self.energies[worst] = self.energies[parent];
    }
}
