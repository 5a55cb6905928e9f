//! Finding the best ways to go on from a layer.
//!
//! Choices are gathered into a batch, which goes through one short loop after another: listing,
//! forced numbers, scores. Those loops do not branch on the data, and the scores are vectorised.

use fearless_simd::{Simd, f32x16, prelude::*};
use grid_core::{Budget, Stop};
use search_kit::bit_set;

use super::layer::{Layer, Moments};
use super::pool::{ROUNDING, nearest_whole};
use super::stage::Stage;
use super::top::{Choice, TopChoices};

/// A batch is scored once it has this many choices. A longer one has less overhead, and raises the
/// threshold later.
const BATCH: usize = 128;

/// Choices, and the figures of the squares that they lead to.
pub(super) struct Batch {
    choices: Vec<Choice>,
    slacks: Vec<f32>,
    spreads: Vec<f32>,
    scores: Vec<f32>,
}

/// The mean and the spread of a square's unused numbers, given one over how many they are.
#[inline(always)]
fn mean_and_spread(moments: Moments, share: f64) -> (f32, f32) {
    let mean = moments.total * share;
    (mean as f32, (moments.squares - moments.total * mean) as f32)
}

impl Batch {
    pub(super) fn new(places: usize) -> Self {
        let (choices, figures) =
            (vec![Choice::default(); BATCH + places], vec![0.0; BATCH + places]);
        Self { choices, slacks: figures.clone(), spreads: figures.clone(), scores: figures }
    }

    /// Offers `top` every way to go on from one square in each `stride` of `layer`.
    #[inline(always)]
    pub(super) fn offer_choices(
        &mut self,
        simd: impl Simd,
        (stage, layer): (&Stage, &Layer),
        stride: usize,
        top: &mut TopChoices,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut parents = (0..layer.len()).step_by(stride);
        let (full, share) = (BATCH.min(top.width()), 1.0 / (stage.left + stage.steps.len()) as f64);
        while parents.len() > 0 {
            let mut count = 0;
            while count < full
                && let Some(parent) = parents.next()
            {
                budget.spend(4 + stage.left as u64 / 16)?;
                let room = &mut self.choices[count..];
                count += if stage.steps.len() == 1 && stage.cost > 0.0 {
                    list_by_score(simd, stage, layer, parent, (share, top.threshold()), room)
                } else {
                    list_by_partner(stage, layer, parent, room)
                };
            }
            let count = self.keep_possible(stage, layer, share, count);
            let figures = self.slacks[..count].iter().zip(&self.spreads);
            for (score, (&slack, &spread)) in self.scores.iter_mut().zip(figures) {
                *score = stage.score(slack, spread);
            }
            top.offer(&self.scores[..count], &self.choices[..count]);
        }
        Ok(())
    }

    /// Keeps those of the first `count` choices whose forced numbers are unused and that leave some
    /// slack, and notes their figures. Returns how many they are.
    #[inline(always)]
    fn keep_possible(&mut self, stage: &Stage, layer: &Layer, share: f64, count: usize) -> usize {
        let (pool, mut kept) = (stage.pool, 0);
        for index in 0..count {
            let choice = self.choices[index];
            let (parent, chosen) = (choice.parent as usize, pool.numbers[choice.place as usize]);
            let (predictions, moments) = (layer.predictions(parent), layer.moments[parent]);
            let (mean, spread) = mean_and_spread(moments, share);
            let miss = chosen - predictions[0];
            let slack = moments.slack as f32 - miss * miss * stage.cost;
            let mut is_possible = stage.cost > 0.0 || miss.abs() < ROUNDING;
            // How far the numbers that are taken lie from the mean, in total and in squares.
            let (mut total, mut squares) = (chosen - mean, (chosen - mean) * (chosen - mean));
            for (base, slope) in predictions[1..].iter().zip(&stage.slopes[1..]) {
                let forced = base + slope * chosen;
                let place = pool.place_near(forced);
                is_possible &= bit_set::contains(layer.unused(parent), place)
                    & ((pool.padded[place] - forced).abs() < ROUNDING);
                total += forced - mean;
                squares += (forced - mean) * (forced - mean);
            }
            (self.choices[kept], self.slacks[kept]) = (choice, slack);
            self.spreads[kept] = spread - squares - total * total * stage.share;
            kept += usize::from(is_possible & (slack >= 0.0));
        }
        kept
    }
}

/// Lists the places that may score more than `threshold`, by a bound that takes no logarithm:
/// ln(1 − x) is at most −x, and −ln(1 − y) is at most y / (1 − y).
#[inline(always)]
fn list_by_score(
    simd: impl Simd,
    stage: &Stage,
    layer: &Layer,
    parent: usize,
    (share, threshold): (f64, f32),
    room: &mut [Choice],
) -> usize {
    let (moments, prediction) = (layer.moments[parent], layer.predictions(parent)[0]);
    let (mean, spread) = mean_and_spread(moments, share);
    let (slack, spread) = (moments.slack as f32, spread.max(1.0));
    let lead = f32x16::splat(simd, stage.score(slack, spread) - threshold);
    let per_miss = stage.cost / Stage::counted_slack(slack, spread);
    let per_offset = (1.0 + stage.share) / spread;
    let (pool, mut count) = (stage.pool, 0);
    let words = layer.unused(parent).iter().zip(&pool.firsts).zip(pool.padded.as_chunks::<64>().0);
    for (index, ((unused, firsts), numbers)) in words.enumerate() {
        let mut passes = 0;
        for (part, numbers) in numbers.as_chunks::<16>().0.iter().enumerate() {
            let numbers = f32x16::from_slice(simd, numbers);
            let (miss, offset) = (numbers - prediction, numbers - mean);
            let (x, y) = (miss * miss * per_miss, offset * offset * per_offset);
            let may_pass = (y * stage.spread_weight).simd_gt((lead - x) * (y - 1.0));
            passes |= may_pass.to_bitmask() << (16 * part);
        }
        for bit in search_kit::bits(unused & firsts & passes) {
            room[count] = Choice { parent: parent as u32, place: (64 * index + bit) as u32 };
            count += 1;
        }
    }
    count
}

/// Lists the places for which the first forced number, if there is one, is unused.
#[inline(always)]
fn list_by_partner(stage: &Stage, layer: &Layer, parent: usize, room: &mut [Choice]) -> usize {
    let (pool, unused, predictions) = (stage.pool, layer.unused(parent), layer.predictions(parent));
    let (base, slope) = match stage.slopes.get(1) {
        Some(&slope) => (predictions[1], slope),
        None => (0.0, 1.0),
    };
    // Nearly always, the two numbers are the last of a line.
    let are_a_pair = slope == -1.0;
    let worth_trying = if are_a_pair { pool.making(base) } else { &pool.firsts };
    let (base, mut count) = (base - pool.numbers[0], 0);
    for (index, (word, tried)) in unused.iter().zip(worth_trying).enumerate() {
        for place in search_kit::bits(word & tried).map(|bit| 64 * index + bit) {
            let partner = pool.first_place(nearest_whole(base + slope * pool.numbers[place]));
            room[count] = Choice { parent: parent as u32, place: place as u32 };
            count += usize::from(bit_set::contains(unused, partner));
        }
    }
    count
}
