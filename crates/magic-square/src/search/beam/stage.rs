//! One stage of the beam: a blank with a choice, the blanks that it forces, and the score.

use search_kit::bit_set;

use super::pool::{Pool, ROUNDING};
use super::top::{Choice, TopChoices};
use crate::bits;
use crate::search::estimate::{Plan, PlanStep, ln};

/// The slack counts as at least this share of the pool's spread, so its logarithm is finite.
const MIN_SLACK: f32 = 1e-3;

/// A square whose slack is below 0 has no completion. It starts with this much more, as a share
/// of the pool's squares, to allow for rounding.
const SLACK_ROUNDING: f64 = 1e-6;

/// The estimate alone undervalues a narrow pool, which helps again at every later stage. So the
/// spread gets this much more weight, fading out between these numbers of blanks left.
const SPREAD_BONUS: f32 = 0.5;
const SPREAD_BONUS_FADE: (f32, f32) = (12.0, 42.0);

/// The figures by which a part-filled square is scored.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    /// The total of the unused numbers, and of their squares.
    total: f64,
    squares: f64,
    slack: f64,
}

/// A part-filled square.
#[derive(Clone, Copy)]
pub(super) struct PartialSquare<'a> {
    pub(super) needs: &'a [f32],
    pub(super) unused: &'a [u64],
    pub(super) moments: Moments,
}

/// Room to work in, kept from square to square.
pub(super) struct Scratch {
    /// The prediction of a stage's first step, then the number of each forced step if 0 is chosen.
    pub(super) predictions: Vec<f32>,
    needs: Vec<f32>,
    unused: Vec<u64>,
    places: Vec<u32>,
}

pub(super) struct Stage<'a> {
    pool: &'a Pool,
    steps: &'a [PlanStep],
    /// How much each step's number rises when the chosen one rises by 1.
    slopes: Vec<f32>,
    /// The slack that is used for each squared step away from the prediction; 0 with no choice.
    cost: f32,
    /// How many blanks are left afterwards, and one over that.
    pub(super) left: usize,
    share: f64,
    /// The score is the logarithm of the slack, less this times that of the pool's spread.
    spread_weight: f32,
}

impl Moments {
    pub(super) fn first(plan: &Plan, pool: &Pool) -> Self {
        let numbers = pool.numbers.iter().map(|&number| f64::from(number));
        let (total, squares) = (numbers.clone().sum(), numbers.map(|n| n * n).sum());
        Self { total, squares, slack: squares * (1.0 + SLACK_ROUNDING) + 1.0 - plan.least_squares }
    }

    #[inline(always)]
    fn take(&mut self, pool: &Pool, place: usize) {
        let number = f64::from(pool.numbers[place]);
        self.total -= number;
        self.squares -= number * number;
    }
}

impl Scratch {
    pub(super) fn new(pool: &Pool) -> Self {
        let (unused, places) = (vec![0; pool.words()], vec![0; pool.numbers.len() + 1]);
        Self { predictions: Vec::new(), needs: Vec::new(), unused, places }
    }
}

impl<'a> Stage<'a> {
    /// Cuts a plan into stages.
    pub(super) fn all(plan: &'a Plan, pool: &'a Pool, is_paired: bool) -> Vec<Self> {
        let mut left = plan.steps.len();
        let stage = |steps: &'a [PlanStep]| {
            left -= steps.len();
            let mut needs = vec![0.0; steps[0].weights.len()];
            let slope = |(index, step): (usize, &PlanStep)| {
                let slope = if index == 0 { 1.0 } else { step.predict(&needs) };
                step.slots.iter().for_each(|&slot| needs[slot] -= slope);
                slope
            };
            let numbers = if is_paired { left / 2 } else { left } as f32;
            let choices = steps[0].later_choices.max(1) as f32;
            let early = ((numbers - SPREAD_BONUS_FADE.0)
                / (SPREAD_BONUS_FADE.1 - SPREAD_BONUS_FADE.0))
                .clamp(0.0, 1.0);
            Self {
                pool,
                steps,
                slopes: steps.iter().enumerate().map(slope).collect(),
                cost: steps[0].variance.map_or(0.0, f32::recip),
                left,
                share: 1.0 / left.max(1) as f64,
                spread_weight: (numbers / choices).max(1.0) + SPREAD_BONUS * early,
            }
        };
        plan.steps.chunk_by(|_, next| next.variance.is_none()).map(stage).collect()
    }

    /// How many needs are still in use.
    pub(super) fn stride(&self) -> usize {
        self.steps[0].weights.len()
    }

    /// Fills in `scratch.predictions` for a square with these needs.
    #[inline(always)]
    pub(super) fn predict(&self, needs: &[f32], scratch: &mut Scratch) {
        scratch.predictions.clear();
        for step in self.steps.iter().take(2) {
            scratch.predictions.push(step.predict(needs));
        }
        if self.steps.len() > 2 {
            scratch.needs.clear();
            scratch.needs.extend_from_slice(needs);
            for index in 2..self.steps.len() {
                for &slot in &self.steps[index - 1].slots {
                    scratch.needs[slot] -= scratch.predictions[index - 1];
                }
                scratch.predictions.push(self.steps[index].predict(&scratch.needs));
            }
        }
    }

    /// Offers `top` every way to go on from one square.
    #[inline(always)]
    pub(super) fn offer_choices(
        &self,
        parent: usize,
        square: PartialSquare,
        scratch: &mut Scratch,
        top: &mut TopChoices,
    ) {
        self.predict(square.needs, scratch);
        let count = match self.slopes.get(1) {
            None => self.filter_by_score(square, top.threshold(), scratch),
            Some(&slope) => self.filter_by_partner(square, slope, scratch),
        };
        for &place in &scratch.places[..count] {
            if self.pool.is_spare_copy(square.unused, place as usize) {
                continue;
            }
            let unused = &mut scratch.unused;
            if self.steps.len() > 1 {
                unused.copy_from_slice(square.unused);
            }
            let after =
                self.apply(&scratch.predictions, place as usize, square.moments, unused, |_, _| {});
            if let Some(after) = after.filter(|after| after.slack >= 0.0) {
                top.offer(self.score(after), Choice { parent: parent as u32, place });
            }
        }
    }

    /// Lists the places that may score more than `threshold`, by a bound that takes no logarithm:
    /// ln(1 − x) is at most −x, and −ln(1 − y) is at most y / (1 − y).
    #[inline(always)]
    fn filter_by_score(
        &self,
        square: PartialSquare,
        threshold: f32,
        scratch: &mut Scratch,
    ) -> usize {
        let Moments { total, squares, slack } = square.moments;
        let mean = total / (self.left + 1) as f64;
        let spread = ((squares - total * mean) as f32).max(1.0);
        let slack = (slack as f32).max(MIN_SLACK * spread);
        let lead = ln(slack) - self.spread_weight * ln(spread) - threshold;
        let (per_miss, per_offset) = (self.cost / slack, (1.0 + self.share as f32) / spread);
        let (prediction, mean) = (scratch.predictions[0], mean as f32);
        let mut count = 0;
        for (index, (numbers, &unused)) in
            self.pool.numbers.chunks(64).zip(square.unused).enumerate()
        {
            let mut passes = [0_u8; 64];
            for (pass, number) in passes.iter_mut().zip(numbers) {
                let x = per_miss * (number - prediction) * (number - prediction);
                let y = per_offset * (number - mean) * (number - mean);
                *pass = u8::from((lead - x) * (1.0 - y) + self.spread_weight * y > 0.0);
            }
            bit_set::for_each(&[unused & bits::pack(&passes)], |place| {
                scratch.places[count] = (64 * index + place) as u32;
                count += 1;
            });
        }
        count
    }

    /// Lists the places for which the first forced number may be unused, without branching on it.
    #[inline(always)]
    fn filter_by_partner(&self, square: PartialSquare, slope: f32, scratch: &mut Scratch) -> usize {
        let base = scratch.predictions[1] - self.pool.numbers[0] + 0.5;
        let mut count = 0;
        bit_set::for_each(square.unused, |place| {
            let partner = self.pool.first_place((base + slope * self.pool.numbers[place]) as i32);
            scratch.places[count] = place as u32;
            count += usize::from(bit_set::contains(square.unused, partner) | self.pool.has_repeats);
        });
        count
    }

    /// Takes the chosen number and those that it forces out of `unused`, and shows each to
    /// `write`. `None` if one of them is not there.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        predictions: &[f32],
        place: usize,
        mut moments: Moments,
        unused: &mut [u64],
        mut write: impl FnMut(&PlanStep, f32),
    ) -> Option<Moments> {
        let chosen = self.pool.numbers[place];
        let miss = chosen - predictions[0];
        if self.cost == 0.0 && miss.abs() > ROUNDING {
            return None;
        }
        moments.slack -= f64::from(miss * miss * self.cost);
        moments.take(self.pool, place);
        bit_set::remove(unused, place);
        write(&self.steps[0], chosen);
        for ((step, base), slope) in self.steps.iter().zip(predictions).zip(&self.slopes).skip(1) {
            let place = self.pool.find(unused, base + slope * chosen)?;
            moments.take(self.pool, place);
            bit_set::remove(unused, place);
            write(step, self.pool.numbers[place]);
        }
        Some(moments)
    }

    #[inline(always)]
    fn score(&self, moments: Moments) -> f32 {
        let spread =
            ((moments.squares - moments.total * moments.total * self.share) as f32).max(1.0);
        let slack = (moments.slack as f32).max(MIN_SLACK * spread);
        ln(slack) - self.spread_weight * ln(spread)
    }
}
