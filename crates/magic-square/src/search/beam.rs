//! Beam search: fill the blanks in a fixed order, and keep the most promising part-filled squares.
//! It proves nothing.
//!
//! Filling line after line is easy until the end, when a few numbers are left and many lines must
//! all add up. So each part-filled square is scored by an [`estimate`](super::estimate) of how many
//! ways remain to finish it. That score is highest when the unused numbers lie close together and
//! every open line needs about their average. The beam therefore uses the very large and very small
//! numbers early, while there is choice. It ends with a narrow range of numbers, in which sums are
//! often right by chance.

mod layer;
mod order;
mod pool;
mod stage;
mod top;

use fearless_simd::dispatch;
use grid_core::{Budget, Stop};
use search_kit::Rng;

use super::estimate::{Plan, ln_expected_solutions};
use super::network::Network;
use super::residual::Residual;
use crate::Variant;
use layer::Layer;
use pool::Pool;
use stage::{Moments, Scratch, Stage};
use top::{Choice, TopChoices};

/// Sums are kept in `f32`, whose 24 bits are exact for numbers up to this size.
const MAX_RANGE: i64 = 1 << 19;

/// The most weights in a plan, at 4 bytes each.
const MAX_PLAN_WEIGHTS: usize = 1 << 23;

/// The widths of the first attempt and of the widest, which takes about 150 MB.
const FIRST_WIDTH: usize = 128;
const MAX_WIDTH: usize = 1 << 18;

/// Width times blanks stays below this, which bounds the record of choices to 128 MB.
const MAX_CHOICES: usize = 1 << 24;

/// The first attempt has its full width for this many blanks at the end, where nearly all squares
/// fail. Each doubling of the width adds half a blank, or four in a square with few solutions,
/// which is tight earlier on as well.
const FULL_WIDTH_BLANKS: usize = 10;

/// A square has few solutions if the logarithm of their expected number is below this.
const LN_FEW_SOLUTIONS: f32 = 20.0;

/// Beyond this width, a square with few solutions is worth ordering by Gaussian elimination.
const ELIMINATION_WIDTH: usize = 500;

/// A first pass over one square in this many sets the score threshold for the full pass. A smaller
/// sample is quicker, and sets it less accurately.
const SAMPLE_STRIDE: usize = 16;

/// An attempt returns this many of its answers at most, since each must be replayed from the start.
const MAX_ANSWERS: usize = 4;

/// Attempts of growing width at one square.
pub(super) struct Beam {
    width: usize,
    variant: Variant,
    is_tight: bool,
}

/// Whether the beam can hold a square's numbers exactly, and its plan in reasonable memory.
pub(super) fn fits(residual: &Residual) -> bool {
    let lines = residual.lines.count() + residual.pair.map_or(0, |_| residual.pool.len() / 2);
    residual.range() <= MAX_RANGE
        && lines.saturating_mul(residual.pool.len().max(lines)) <= MAX_PLAN_WEIGHTS
}

impl Beam {
    pub(super) fn new(residual: &Residual) -> Self {
        let is_tight = ln_expected_solutions(residual) < LN_FEW_SOLUTIONS;
        Self { width: FIRST_WIDTH, variant: residual.square.variant(), is_tight }
    }

    /// Looks for answers. If there are none, the next attempt is wider.
    pub(super) fn attempt(
        &mut self,
        network: &Network,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<Vec<Vec<i64>>, Stop> {
        let is_coupled = self.variant == Variant::Pandiagonal
            || (self.is_tight && self.width > ELIMINATION_WIDTH);
        let order = order::best(network, is_coupled, self.width, rng, budget)?;
        let level = search_kit::level(budget.limits().engine());
        let answers = dispatch!(level, _ => self.search(network, &order, budget))?;
        if answers.is_empty() {
            self.width = (self.width * 7 / 4).min(MAX_WIDTH);
        }
        Ok(answers)
    }

    /// How many squares to keep when `left` of all the `blanks` are open.
    fn width_at(&self, left: usize, blanks: usize) -> usize {
        let doublings = (self.width / FIRST_WIDTH).ilog2() as usize;
        let end = FULL_WIDTH_BLANKS + if self.is_tight { 4 * doublings } else { doublings / 2 };
        let left = if self.variant == Variant::Associative { left / 2 } else { left }.max(end);
        let width = (self.width * end / left * end / left).max(4 + self.width.isqrt() / 4);
        width.min(MAX_CHOICES / blanks).max(1)
    }

    #[inline(always)]
    fn search(
        &self,
        network: &Network,
        order: &[usize],
        budget: &mut Budget,
    ) -> Result<Vec<Vec<i64>>, Stop> {
        let plan = Plan::new(network, order, budget)?;
        let pool = Pool::new(network, plan.centre);
        let stages = Stage::all(&plan, &pool, self.variant == Variant::Associative);
        let (mut layer, mut next) = (Layer::first(&plan, &pool), Layer::default());
        let (mut top, mut scratch) = (TopChoices::default(), Scratch::new(&pool));
        let mut history = Vec::new();
        for stage in &stages {
            let width = self.width_at(stage.left, order.len());
            let (mut threshold, mut choices) = (f32::NEG_INFINITY, Vec::new());
            let has_sample = layer.len().min(width) >= 8 * SAMPLE_STRIDE;
            let passes = [(SAMPLE_STRIDE, width * 5 / 4 / SAMPLE_STRIDE), (1, width)];
            for &(stride, width) in &passes[usize::from(!has_sample)..] {
                top.restart(width, threshold);
                for parent in (0..layer.len()).step_by(stride) {
                    budget.spend(8 + stage.left as u64 / 8)?;
                    stage.offer_choices(parent, layer.square(parent), &mut scratch, &mut top);
                }
                (choices, threshold) = (top.finish(), top.threshold());
            }
            if choices.is_empty() {
                return Ok(Vec::new());
            }
            next.grow_from(&layer, stage, &choices, &mut scratch, budget)?;
            history.push(choices);
            std::mem::swap(&mut layer, &mut next);
        }
        let ends = 0..layer.len().min(MAX_ANSWERS);
        let answers = ends.map(|end| replay(&plan, &pool, &stages, &history, end));
        Ok(answers.filter(|answer| network.adds_up(answer)).collect())
    }
}

/// The numbers of the square that ended at index `end`, found by making its choices again.
fn replay(
    plan: &Plan,
    pool: &Pool,
    stages: &[Stage],
    history: &[Vec<Choice>],
    end: usize,
) -> Vec<i64> {
    let mut index = end;
    let step_back = |choices: &Vec<Choice>| {
        let choice = choices[index];
        index = choice.parent as usize;
        choice.place as usize
    };
    let places: Vec<usize> = history.iter().rev().map(step_back).collect();
    let mut answer = vec![0; plan.steps.len()];
    let Layer { mut needs, mut unused, .. } = Layer::first(plan, pool);
    let mut scratch = Scratch::new(pool);
    for (stage, &place) in stages.iter().zip(places.iter().rev()) {
        stage.predict(&needs, &mut scratch);
        stage.apply(
            &scratch.predictions,
            place,
            Moments::default(),
            &mut unused,
            |step, number| {
                step.slots.iter().for_each(|&slot| needs[slot] -= number);
                answer[step.blank] = number as i64 + plan.centre;
            },
        );
    }
    answer
}
