//! A lower bound on a count, by collecting distinct solutions.
//!
//! A half-filled large board can have millions of solutions of which clause learning finds none.
//! To show that there are at least so many, it is enough to collect them: all that
//! [swaps](super::swaps) lead to from one solution, then from a fresh one, and so on. Only their
//! hashes are kept. Two that hash alike count as one, which errs on the safe side.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use grid_core::{Budget, Stop};

use super::domains::Domains;
use super::schedule::{MAX_SMALL_SIDE, quick_attempt};
use super::swaps::Swaps;

/// The largest limit that is tried for, which bounds the memory for hashes.
const MAX_COLLECTED: u64 = 1 << 20;

/// The most solutions that wait to have their swaps tried. Each takes a board of memory.
const MAX_WAITING: usize = 1000;

/// Attempts in a row that may bring nothing new. More delays the count of a board with few.
const MAX_FRUITLESS_ATTEMPTS: u32 = 12;

/// Whether `limit` solutions turn up; false proves nothing. Raises `least` to the number seen.
pub(super) fn reaches(
    board: &Domains,
    solution: &[u8],
    limit: u64,
    least: &mut u64,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    if limit > MAX_COLLECTED || board.is_full() || board.houses.side() <= MAX_SMALL_SIDE {
        return Ok(false);
    }
    let hash = |solution: &[u8]| BuildHasherDefault::<DefaultHasher>::new().hash_one(solution);
    let mut seen = HashSet::from([hash(solution)]);
    let mut waiting = vec![solution.to_vec()];
    let (mut seed, mut fruitless) = (0, 0);
    while *least < limit && fruitless < MAX_FRUITLESS_ATTEMPTS {
        let found: Vec<_> = if let Some(solution) = waiting.pop() {
            budget.spend(4 * solution.len() as u64)?;
            Swaps::new(board, &solution).iter().flat_map(Swaps::neighbours).collect()
        } else {
            (seed, fruitless) = (seed + 1, fruitless + 1);
            quick_attempt(board, seed, budget)?.into_iter().collect()
        };
        for solution in found.into_iter().filter(|solution| seen.insert(hash(solution))) {
            fruitless = 0;
            if waiting.len() < MAX_WAITING {
                waiting.push(solution);
            }
        }
        *least = (seen.len() as u64).max(*least);
    }
    Ok(*least >= limit)
}
