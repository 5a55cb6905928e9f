//! The filling that repair starts from: constrained lines exactly, and everything else at random.

use grid_core::{Budget, Stop};
use search_kit::{Rng, bit_set};

use crate::bits;
use crate::search::residual::Residual;

/// Marks a cell that takes no part in swaps.
pub(super) const FIXED: i32 = -1;

/// A line is given up after this many exchanges for each of its blanks. More fills tighter lines,
/// and delays the next attempt where one cannot be filled.
const MAX_EXCHANGES: usize = 400;

/// A filled square whose diagonals are right.
pub(super) struct Filling {
    /// The numbers that may move, with [`FIXED`] in the other cells.
    pub(super) cells: Vec<i32>,
    /// The blanks that have their number for good.
    pub(super) fixed: Vec<(usize, i32)>,
    /// What the movable numbers of each line must add up to.
    pub(super) needs: Vec<i64>,
}

/// The places in the pool that are not used yet.
struct Unused<'a> {
    pool: &'a [i64],
    places: Vec<u64>,
}

pub(super) fn fill(
    residual: &Residual,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Option<Filling>, Stop> {
    let cells = residual.square.cells().iter().map(|cell| if cell.is_some() { FIXED } else { 0 });
    let mut filling =
        Filling { cells: cells.collect(), fixed: Vec::new(), needs: residual.needs.clone() };
    let mut unused =
        Unused { pool: &residual.pool, places: bit_set::all_below(residual.pool.len()) };
    let mut blanks = residual.blanks.clone();
    let mut constrained =
        if residual.pair.is_some() { Vec::new() } else { constrained_lines(residual) };
    // Lines with few blanks go first, and then those that need the rarest numbers.
    let urgency = |line: usize, blanks: &[usize]| (blanks[line].min(4), -skew(residual, line));
    while let Some(index) = (0..constrained.len()).min_by_key(|&i| urgency(constrained[i], &blanks))
    {
        let line = constrained.swap_remove(index);
        budget.spend((constrained.len() + residual.square.order()) as u64)?;
        let Some(chosen) = unused.take(blanks[line], filling.needs[line], rng, budget)? else {
            return Ok(None);
        };
        let cells: Vec<_> =
            residual.lines.cells(line).filter(|&c| filling.cells[c] != FIXED).collect();
        for (cell, number) in cells.into_iter().zip(chosen) {
            filling.cells[cell] = FIXED;
            filling.fixed.push((cell, number as i32));
            for crossing in residual.lines.through(cell) {
                filling.needs[crossing] -= number;
                blanks[crossing] -= 1;
            }
        }
    }
    let mut rest = Vec::with_capacity(residual.pool.len());
    bit_set::for_each(&unused.places, |place| rest.push(residual.pool[place] as i32));
    if residual.pair.is_some() {
        shuffle_in_pairs(&mut rest, rng);
    } else {
        for last in 1..rest.len() {
            rest.swap(last, rng.below(last + 1));
            if last % 1024 == 0 {
                budget.spend(512)?;
            }
        }
    }
    budget.spend(rest.len() as u64 / 2 + 50)?;
    let movable = filling.cells.iter_mut().filter(|cell| **cell != FIXED);
    movable.zip(rest).for_each(|(cell, number)| *cell = number);
    Ok(Some(filling))
}

/// Shuffles a list so that entries equally far from its ends stay so.
fn shuffle_in_pairs(numbers: &mut [i32], rng: &mut Rng) {
    let last = numbers.len().saturating_sub(1);
    for index in 0..numbers.len() / 2 {
        let other = rng.below(index + 1);
        numbers.swap(index, other);
        numbers.swap(last - index, last - other);
        if rng.below(2) == 0 {
            numbers.swap(other, last - other);
        }
    }
}

/// How far the average that a line needs is from the middle of the pool.
fn skew(residual: &Residual, line: usize) -> i64 {
    (residual.needs[line] / residual.blanks[line].max(1) as i64
        - residual.pool[residual.pool.len() / 2])
        .abs()
}

/// The diagonals, and the lines that swaps are unlikely to repair: those with far fewer blanks
/// than the others, and those that need very large or very small numbers.
fn constrained_lines(residual: &Residual) -> Vec<usize> {
    let order = residual.square.order();
    let few = (residual.pool.len() / order / 2).min(2 * (residual.range() + 1).ilog2() as usize);
    let is_constrained = |&line: &usize| {
        line >= 2 * order
            || residual.blanks[line] <= few
            || skew(residual, line) > residual.range() / 4
    };
    (0..residual.lines.count())
        .filter(|&line| residual.blanks[line] > 0)
        .filter(is_constrained)
        .collect()
}

impl Unused<'_> {
    /// Takes `count` numbers that add up to `need`: any at first, and then one after another is
    /// exchanged for the number that comes nearest to making the total right.
    fn take(
        &mut self,
        count: usize,
        need: i64,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<Option<Vec<i64>>, Stop> {
        let mut chosen: Vec<usize> = (0..count).filter_map(|_| self.take_any(rng)).collect();
        let mut deficit = need - chosen.iter().map(|&place| self.pool[place]).sum::<i64>();
        for exchange in 0..MAX_EXCHANGES * count {
            if deficit == 0 {
                break;
            }
            budget.spend(10)?;
            let index = if exchange < count { exchange } else { rng.below(count) };
            let old = chosen[index];
            let wanted = self.pool[old] + deficit;
            let rank = self.pool.partition_point(|&number| number < wanted);
            let Some(mut new) = bits::nearest(&self.places, self.pool, wanted, rank) else { break };
            if (wanted - self.pool[new]).abs() >= deficit.abs() {
                // Stuck: now and then take a step the wrong way, for another number to undo.
                if exchange < count || rng.below(count) > 1 {
                    continue;
                }
                new = self.take_any(rng).unwrap_or(new);
            }
            bit_set::remove(&mut self.places, new);
            bit_set::insert(&mut self.places, old);
            (chosen[index], deficit) = (new, wanted - self.pool[new]);
        }
        rng.shuffle(&mut chosen);
        Ok((deficit == 0).then(|| chosen.into_iter().map(|place| self.pool[place]).collect()))
    }

    fn take_any(&mut self, rng: &mut Rng) -> Option<usize> {
        let place = bit_set::first_from(&self.places, rng.below(self.pool.len()));
        let place = place.or_else(|| bit_set::first_from(&self.places, 0))?;
        bit_set::remove(&mut self.places, place);
        Some(place)
    }
}
