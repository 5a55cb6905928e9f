//! Iterative repair by subset sum: for squares with many blanks, up to the largest order.
//!
//! Fill the blanks at random. Two parallel lines can swap numbers that face each other without harm
//! to the lines that cross them. Among enough such swaps, some subset removes exactly one line's
//! error. So the rows are repaired one after another, and then the columns. The diagonals, and
//! lines that have little room, are filled exactly at the start and then left alone. It takes time
//! linear in the cells, and proves nothing.
//!
//! The swaps are sound only while no diagonal passes through a number that moves, so this engine
//! gets no pandiagonal square. In an associative square every swap is mirrored.

mod initial;
mod rows;
mod subset;

use grid_core::{Budget, Stop};
use search_kit::Rng;

use super::residual::Residual;
use crate::Variant;
use initial::FIXED;
use rows::Rows;

/// Transposing goes tile by tile, so that both tiles stay in the cache.
const TILE: usize = 16;

/// With fewer blanks a row than this, there are too few subsets for repair to be worth a try.
const MIN_BLANKS_A_ROW: usize = 5;

/// Roughly the chance that two parallel lines can pass on an error; 0 if repair does not suit
/// this square at all.
pub(super) fn chance(residual: &Residual) -> f64 {
    let (order, blanks) = (residual.square.order(), residual.pool.len());
    let is_too_wide = residual.range() > i64::from(i32::MAX / 2);
    if residual.square.variant() == Variant::Pandiagonal
        || is_too_wide
        || blanks <= MIN_BLANKS_A_ROW * order
    {
        return 0.0;
    }
    let density = blanks as f64 / (order * order) as f64;
    let widen = |subsets: f64, _| (subsets * (1.0 + density * density)).min(1e18);
    (2..order).fold(1.0, widen) / (residual.range() + 1) as f64
}

/// One attempt at an answer.
pub(super) fn attempt(
    residual: &Residual,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Option<Vec<i64>>, Stop> {
    let order = residual.square.order();
    let Some(initial::Filling { mut cells, fixed, needs }) = initial::fill(residual, rng, budget)?
    else {
        return Ok(None);
    };
    for needs in needs.chunks(order).take(2) {
        let mut rows = Rows::new(&mut cells, needs, residual.range(), residual.pair.is_some());
        if !rows.repair(rng, budget)? {
            return Ok(None);
        }
        transpose(&mut cells, order, budget)?;
    }
    fixed.into_iter().for_each(|(cell, number)| cells[cell] = number);
    let mut answer = Vec::with_capacity(residual.pool.len());
    answer.extend(cells.into_iter().filter(|&number| number != FIXED).map(i64::from));
    Ok(Some(answer))
}

fn transpose(cells: &mut [i32], order: usize, budget: &mut Budget) -> Result<(), Stop> {
    for top in (0..order).step_by(TILE) {
        budget.spend((order * TILE / 8) as u64)?;
        for left in (top..order).step_by(TILE) {
            for row in top..order.min(top + TILE) {
                for column in left.max(row + 1)..order.min(left + TILE) {
                    cells.swap(row * order + column, column * order + row);
                }
            }
        }
    }
    Ok(())
}
