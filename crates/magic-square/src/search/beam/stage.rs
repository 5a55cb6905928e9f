//! One stage of the beam: a blank with a choice, the blanks that it forces, and the score.

use fearless_simd::Simd;

use super::pool::{Pool, nearest_whole};
use crate::search::estimate::{Plan, PlanStep, ln};

/// The slack counts as at least this share of the pool's spread, so its logarithm is finite.
const MIN_SLACK: f32 = 1e-3;

/// A slope that is this near to a whole number is that number.
const SLOPE_ROUNDING: f32 = 1e-5;

/// The estimate alone undervalues a narrow pool, which helps again at every later stage. So where
/// solutions are plentiful the spread gets this much more weight, fading out between these numbers
/// of blanks left.
const SPREAD_BONUS: f32 = 0.8;
const SPREAD_BONUS_FADE: (f32, f32) = (12.0, 42.0);

pub(super) struct Stage<'a> {
    pub(super) pool: &'a Pool,
    pub(super) steps: &'a [PlanStep],
    /// How much each step's number rises when the chosen one rises by 1.
    pub(super) slopes: Vec<f32>,
    /// The slack that is used for each squared step away from the prediction; 0 with no choice.
    pub(super) cost: f32,
    /// How many blanks are left afterwards, and one over that.
    pub(super) left: usize,
    pub(super) share: f32,
    /// The score is the logarithm of the slack, less this times that of the pool's spread.
    pub(super) spread_weight: f32,
}

impl<'a> Stage<'a> {
    /// Cuts a plan into stages.
    #[inline(always)]
    pub(super) fn all(
        simd: impl Simd,
        plan: &'a Plan,
        pool: &'a Pool,
        is_paired: bool,
        abundance: f32,
    ) -> Vec<Self> {
        let (mut stages, mut left) = (Vec::new(), plan.steps.len());
        for steps in plan.steps.chunk_by(|_, next| next.variance.is_none()) {
            left -= steps.len();
            let (mut needs, mut slopes) = (vec![0.0; steps[0].weights.len()], Vec::new());
            for step in steps {
                let slope = if slopes.is_empty() { 1.0 } else { step.predict(simd, &needs) };
                // Rounding errors are taken out of a whole slope, so that a pair can be told by it.
                let whole = nearest_whole(slope) as f32;
                let slope = if (slope - whole).abs() < SLOPE_ROUNDING { whole } else { slope };
                step.write(slope, &mut needs);
                slopes.push(slope);
            }
            let numbers = if is_paired { left / 2 } else { left } as f32;
            let choices = steps[0].later_choices.max(1) as f32;
            let (end, start) = SPREAD_BONUS_FADE;
            let early = ((numbers - end) / (start - end)).clamp(0.0, 1.0);
            stages.push(Self {
                pool,
                steps,
                slopes,
                cost: steps[0].variance.map_or(0.0, f32::recip),
                left,
                share: 1.0 / left.max(1) as f32,
                spread_weight: (numbers / choices).max(1.0) + SPREAD_BONUS * abundance * early,
            });
        }
        stages
    }

    /// How many needs are still in use.
    pub(super) fn stride(&self) -> usize {
        self.steps[0].weights.len()
    }

    /// Writes the prediction of the first step, and then the number of each forced step if 0 is
    /// chosen.
    #[inline(always)]
    pub(super) fn predict(
        &self,
        simd: impl Simd,
        needs: &[f32],
        scratch: &mut Vec<f32>,
        predictions: &mut [f32],
    ) {
        predictions[0] = self.steps[0].predict(simd, needs);
        if let Some(second) = self.steps.get(1) {
            predictions[1] = second.predict(simd, needs);
        }
        if self.steps.len() > 2 {
            scratch.clear();
            scratch.extend_from_slice(needs);
            for index in 2..self.steps.len() {
                self.steps[index - 1].write(predictions[index - 1], scratch);
                predictions[index] = self.steps[index].predict(simd, scratch);
            }
        }
    }

    /// Takes the number at `place` and those that it forces out of `unused`, and shows each to
    /// `write`. False if they are more copies of a number than are left.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        predictions: &[f32],
        place: usize,
        unused: &mut [u64],
        mut write: impl FnMut(&PlanStep, f32),
    ) -> bool {
        let chosen = self.pool.numbers[place];
        let mut are_left = self.pool.take(unused, place);
        write(&self.steps[0], chosen);
        for ((step, base), slope) in self.steps.iter().zip(predictions).zip(&self.slopes).skip(1) {
            let place = self.pool.place_near(base + slope * chosen);
            are_left &= self.pool.take(unused, place);
            write(step, self.pool.padded[place]);
        }
        are_left
    }

    /// The score of a square with this slack, whose unused numbers have this spread: the sum of
    /// their squared distances from their mean.
    #[inline(always)]
    pub(super) fn score(&self, slack: f32, spread: f32) -> f32 {
        let spread = spread.max(1.0);
        ln(Self::counted_slack(slack, spread)) - self.spread_weight * ln(spread)
    }

    #[inline(always)]
    pub(super) fn counted_slack(slack: f32, spread: f32) -> f32 {
        slack.max(MIN_SLACK * spread)
    }
}
