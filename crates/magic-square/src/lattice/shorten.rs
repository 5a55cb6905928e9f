//! Pairwise size reduction, which makes a solution's numbers small again.
//!
//! Euclid's algorithm can leave huge numbers where small ones would do. Adding a kernel vector to a
//! solution, or to another kernel vector, gives one more of the same, so each is shortened by the
//! others for as long as that helps. Floating point only chooses the multiples; the sums are exact.

use grid_core::{Budget, Stop};

/// A step must take off at least this share of a squared length, so that the steps come to an end.
const MIN_GAIN: f64 = 1e-3;

/// Shortens every vector by the `kernel_size` first ones.
pub(super) fn shorten(
    vectors: &mut [Vec<i128>],
    kernel_size: usize,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let dot =
        |a: &[i128], b: &[i128]| a.iter().zip(b).map(|(&a, &b)| a as f64 * b as f64).sum::<f64>();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for pair in (0..vectors.len()).flat_map(|one| (0..kernel_size).map(move |by| [one, by])) {
            let Ok([vector, by]) = vectors.get_disjoint_mut(pair) else { continue };
            budget.spend(2 * vector.len() as u64)?;
            let times = (dot(vector, by) / dot(by, by)).round() as i128;
            let less = |(&own, &other): (&i128, &i128)| own.wrapping_sub(times.wrapping_mul(other));
            let shorter: Vec<i128> = vector.iter().zip(&*by).map(less).collect();
            if dot(&shorter, &shorter) < dot(vector, vector) * (1.0 - MIN_GAIN) {
                (*vector, has_changed) = (shorter, true);
            }
        }
    }
    Ok(())
}
