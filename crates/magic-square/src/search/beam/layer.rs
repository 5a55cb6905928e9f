//! The part-filled squares that the beam holds, packed end to end.

use fearless_simd::Simd;
use grid_core::{Budget, Stop};
use search_kit::bit_set;

use super::pool::Pool;
use super::stage::Stage;
use super::top::Choice;
use crate::search::estimate::Plan;

/// A square whose slack is below 0 has no completion. It starts with this much more, as a share
/// of the pool's squares, to allow for rounding.
const SLACK_ROUNDING: f64 = 1e-6;

/// The figures by which a part-filled square is scored.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    /// The total of the unused numbers, and of their squares.
    pub(super) total: f64,
    pub(super) squares: f64,
    pub(super) slack: f64,
}

/// All the squares that are kept after one stage.
#[derive(Default)]
pub(super) struct Layer {
    /// How many needs each square has, and how many words its set of unused places has.
    stride: usize,
    words: usize,
    needs: Vec<f32>,
    unused: Vec<u64>,
    pub(super) moments: Vec<Moments>,
    /// The [predictions](Stage::predict) of the next stage, and how many each square has.
    predictions: Vec<f32>,
    steps: usize,
}

impl Layer {
    pub(super) fn first(plan: &Plan, pool: &Pool) -> Self {
        let mut unused = bit_set::all_below(pool.numbers.len());
        unused.resize(pool.firsts.len(), 0);
        let numbers = pool.numbers.iter().map(|&number| f64::from(number));
        let (total, squares) = (numbers.clone().sum(), numbers.map(|n| n * n).sum());
        let slack = squares * (1.0 + SLACK_ROUNDING) + 1.0 - plan.least_squares;
        let (needs, moments) = (plan.needs.clone(), vec![Moments { total, squares, slack }]);
        Self { stride: needs.len(), words: unused.len(), needs, unused, moments, ..Self::default() }
    }

    /// About what a square takes in the layer after `stage`.
    pub(super) fn bytes_for_each_square(stage: &Stage) -> usize {
        let figures = size_of::<f32>() * (stage.stride() + 2) + size_of::<Moments>();
        figures + size_of_val(&stage.pool.firsts[..])
    }

    pub(super) fn len(&self) -> usize {
        self.moments.len()
    }

    #[inline(always)]
    pub(super) fn needs(&self, square: usize) -> &[f32] {
        &self.needs[square * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub(super) fn unused(&self, square: usize) -> &[u64] {
        &self.unused[square * self.words..][..self.words]
    }

    #[inline(always)]
    pub(super) fn predictions(&self, square: usize) -> &[f32] {
        &self.predictions[square * self.steps..][..self.steps]
    }

    /// Works out every square's predictions for the stage that comes next.
    #[inline(always)]
    pub(super) fn predict(
        &mut self,
        simd: impl Simd,
        stage: &Stage,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.steps = stage.steps.len();
        self.predictions.resize(self.len() * self.steps, 0.0);
        let mut scratch = Vec::new();
        let squares = self.needs.chunks_exact(self.stride);
        for (needs, predictions) in squares.zip(self.predictions.chunks_exact_mut(self.steps)) {
            budget.spend(1)?;
            stage.predict(simd, needs, &mut scratch, predictions);
        }
        Ok(())
    }

    /// Becomes the squares that these choices lead to. A choice that uses a number too often is
    /// dropped.
    #[inline(always)]
    pub(super) fn grow_from(
        &mut self,
        parents: &Self,
        stage: &Stage,
        choices: &mut Vec<Choice>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (stride, words) = (stage.stride(), parents.words);
        (self.stride, self.words) = (stride, words);
        self.needs.resize(self.needs.len().max(choices.len() * stride), 0.0);
        self.unused.resize(self.unused.len().max(choices.len() * words), 0);
        self.moments.clear();
        for index in 0..choices.len() {
            budget.spend(3)?;
            let (choice, child) = (choices[index], self.moments.len());
            let (parent, place) = (choice.parent as usize, choice.place as usize);
            let needs = &mut self.needs[child * stride..][..stride];
            let unused = &mut self.unused[child * words..][..words];
            needs.copy_from_slice(&parents.needs(parent)[..stride]);
            unused.copy_from_slice(parents.unused(parent));
            let (predictions, mut moments) = (parents.predictions(parent), parents.moments[parent]);
            let miss = stage.pool.numbers[place] - predictions[0];
            moments.slack -= f64::from(miss * miss * stage.cost);
            let is_possible = stage.apply(predictions, place, unused, |step, number| {
                step.write(number, needs);
                moments.total -= f64::from(number);
                moments.squares -= f64::from(number) * f64::from(number);
            });
            if is_possible {
                choices[child] = choice;
                self.moments.push(moments);
            }
        }
        choices.truncate(self.len());
        Ok(())
    }
}
