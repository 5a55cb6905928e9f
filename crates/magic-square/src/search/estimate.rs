//! An estimate of how many ways are left to finish a square, from a least-squares relaxation.
//!
//! Forget that the unused numbers are a list, and keep only their total and their sum of squares.
//! The ways to place them then lie on a sphere, and the lines' totals cut a flat slice through
//! it. The middle of the slice is the least-squares way to fill the blanks, which gives each
//! blank a *prediction*. The squared radius of the slice is the *slack*: writing a number uses up
//! slack by the square of its distance from the prediction. The share of placements that add up is
//! the size of the slice over the size of the sphere.
//!
//! With the blanks in a fixed order, each prediction is a fixed weighted sum of what the lines
//! still need. A [`Plan`] holds those weights. Only IEEE arithmetic is used, and no library
//! function, so every machine computes the same bits.

use fearless_simd::{Simd, f32x8, prelude::*};
use grid_core::{Budget, Stop};

use super::network::Network;
use super::residual::Residual;

/// Stands in for the infinite variance of a line that has no blank yet. Larger is less biased, and
/// loses more digits to rounding.
const UNBOUNDED: f64 = 1e9;

/// A blank with less variance than this is forced by the lines.
const MIN_VARIANCE: f64 = 1e-5;

/// Needs and weights are padded to a multiple of this, for vector instructions.
pub(super) const LANES: usize = 8;

/// What is known in advance about one blank's step.
pub(super) struct PlanStep {
    pub(super) blank: usize,
    /// Where the needs of its lines are kept. Lines that are finished last come first.
    pub(super) slots: Vec<usize>,
    /// The prediction is the sum of these times the needs.
    pub(super) weights: Vec<f32>,
    /// The variance of the blank in units of the slack; `None` if the lines force it.
    pub(super) variance: Option<f32>,
    /// How many later blanks are not forced.
    pub(super) later_choices: usize,
}

/// The steps of all blanks, in order. Numbers are measured from `centre`, to keep them small.
pub(super) struct Plan {
    pub(super) steps: Vec<PlanStep>,
    pub(super) centre: i64,
    pub(super) needs: Vec<f32>,
    /// The sum of squares of the least-squares filling.
    pub(super) least_squares: f64,
}

impl Plan {
    /// Adds the blanks from last to first, updating the inverse of the lines' covariance by the
    /// formula of Sherman and Morrison.
    #[inline(always)]
    pub(super) fn new(
        network: &Network,
        order: &[usize],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let width = network.line_count().next_multiple_of(LANES);
        let centre = network.needs.iter().map(|&need| i128::from(need)).sum::<i128>()
            / network.line_lengths().iter().sum::<usize>() as i128;
        let mut inverse = vec![0.0; width * width];
        inverse.iter_mut().step_by(width + 1).for_each(|entry| *entry = UNBOUNDED);
        let mut slot_of = vec![None; network.line_count()];
        let (mut needs, mut steps, mut later_choices) = (Vec::new(), Vec::new(), 0);
        let mut gain = Vec::new();
        for &blank in order.iter().rev() {
            let slot = |line: usize| {
                *slot_of[line].get_or_insert_with(|| {
                    let blanks = network.members(line).len() as i64;
                    needs.push((network.needs[line] - blanks * centre as i64) as f32);
                    needs.len() - 1
                })
            };
            let slots: Vec<usize> = network.through[blank].iter().map(slot).collect();
            budget.spend(10 + (needs.len().pow(2) / 40) as u64)?;
            gain.clear();
            gain.resize(needs.len().next_multiple_of(LANES), 0.0);
            for &slot in &slots {
                gain.iter_mut().zip(&inverse[slot * width..]).for_each(|(to, from)| *to += from);
            }
            let variance = 1.0 / (1.0 + slots.iter().map(|&slot| gain[slot]).sum::<f64>());
            for (row, &own) in inverse.chunks_mut(width).zip(&gain[..needs.len()]) {
                let scale = own * variance;
                row.iter_mut().zip(&gain).for_each(|(entry, other)| *entry -= scale * other);
            }
            let weights = gain.iter().map(|gain| (gain * variance) as f32).collect();
            let variance = (variance > MIN_VARIANCE).then_some(variance as f32);
            steps.push(PlanStep { blank, slots, weights, variance, later_choices });
            later_choices += usize::from(variance.is_some());
        }
        steps.reverse();
        needs.resize(width, 0.0);
        let weighted = |(row, &need): (&[f64], &f32)| {
            f64::from(need) * row.iter().zip(&needs).map(|(a, &b)| a * f64::from(b)).sum::<f64>()
        };
        let least_squares = inverse.chunks(width).zip(&needs).map(weighted).sum();
        Ok(Self { steps, centre: centre as i64, needs, least_squares })
    }
}

impl PlanStep {
    /// The least-squares number for this blank, given what the lines need before its step.
    #[inline(always)]
    pub(super) fn predict(&self, simd: impl Simd, needs: &[f32]) -> f32 {
        let mut sums = f32x8::splat(simd, 0.0);
        for (weights, needs) in
            self.weights.as_chunks::<LANES>().0.iter().zip(needs.as_chunks::<LANES>().0)
        {
            sums += f32x8::from_slice(simd, weights) * f32x8::from_slice(simd, needs);
        }
        let sums = sums.to_array();
        ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
    }

    /// Takes this blank's number off the needs of its lines.
    #[inline(always)]
    pub(super) fn write(&self, number: f32, needs: &mut [f32]) {
        self.slots.iter().for_each(|&slot| needs[slot] -= number);
    }
}

/// The natural logarithm of a positive number, to about six digits.
#[inline(always)]
pub(super) fn ln(number: f32) -> f32 {
    let exponent =
        (number.to_bits() as i32 - std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let mantissa = f32::from_bits((number.to_bits() as i32 - (exponent << 23)) as u32);
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    // The series of 2 artanh(ratio), with its 2/5 raised to make up for the terms left out.
    exponent as f32 * std::f32::consts::LN_2 + ratio * (2.0 + square * (2.0 / 3.0 + square * 0.41))
}

/// The logarithm of the number of solutions that chance alone would give, taking each line's
/// total as an independent normal variable. Far below 0, only a planted solution is likely.
pub(crate) fn ln_expected_solutions(residual: &Residual) -> f32 {
    let count = residual.pool.len() as f64;
    let numbers = residual.pool.iter().map(|&number| number as f64);
    let mean = numbers.clone().sum::<f64>() / count;
    let variance = numbers.map(|number| (number - mean) * (number - mean)).sum::<f64>() / count;
    // Stirling's formula; 0.92 is half the logarithm of 2π.
    let ln_factorial = |count: f32| (count + 0.5) * ln(count) - count + 0.92;
    let repeats = residual.pool.chunk_by(|a, b| a == b).filter(|run| run.len() > 1);
    let repeats: f32 = repeats.map(|run| ln_factorial(run.len() as f32)).sum();
    let ln_chance = |(&blanks, &need): (&usize, &i64)| {
        let (miss, variance) = (need as f64 - blanks as f64 * mean, blanks as f64 * variance + 0.1);
        -0.5 * (ln((std::f64::consts::TAU * variance) as f32) + (miss * miss / variance) as f32)
    };
    let lines = residual.blanks.iter().zip(&residual.needs).filter(|line| *line.0 > 0);
    // The last row and the last column follow from the others.
    let independent = 1.0 - 2.0 / lines.clone().count().max(2) as f32;
    let (count, chance) = (count as f32, lines.map(ln_chance).sum::<f32>() * independent);
    match residual.pair {
        Some(_) => ln_factorial(count / 2.0) + (count * ln(2.0) - repeats + chance) / 2.0,
        None => ln_factorial(count) - repeats + chance,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_logarithm_is_close_to_the_true_one() {
        for number in [1e-6_f32, 0.5, 0.71, 1.0, 1.41, 2.0, 97.0, 3e12] {
            assert!((super::ln(number) - number.ln()).abs() < 1e-5, "{number}");
        }
    }
}
