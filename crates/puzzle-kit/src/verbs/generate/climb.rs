//! Meeting a request by hill climbing over the givens of one solution, with restarts.
//!
//! A move adds a few givens and removes a few that can be spared, and then brings their number
//! into the range that is asked for. It is kept unless it leads further from the request. Every
//! choice rests on the seed or on a proof, so a seed gives one puzzle everywhere.

use grid_core::{Budget, Generated, Limits, Stop};
use search_kit::Rng;

use super::target::{Search, Target, miss};
use crate::board::DynPuzzle;
use crate::verbs::givens::{self, Givens};

/// The moves of a whole search, times the cells of the board: a few seconds for most requests.
const MAX_MOVES_TIMES_CELLS: usize = 600_000;
const MIN_MOVES: usize = 200;

/// The moves without a gain after which the search starts again from another draft. One solution
/// offers few different puzzles near a minimal one.
const MAX_MOVES_WITHOUT_GAIN: usize = 12;

/// What each given too many or too few adds to the distance, beside tenths of rating.
const DISTANCE_PER_CLUE: u32 = 4;

pub(super) fn search(target: &Target, template: &dyn DynPuzzle, limits: &Limits) -> Search {
    let (rng, budget) = (&mut Rng::new(target.recipe.seed()), &mut Budget::new(limits));
    let mut moves = 0..(MAX_MOVES_TIMES_CELLS / template.cell_count()).max(MIN_MOVES);
    while !moves.is_empty()
        && let Some(draft) = target.draft(template, rng, &budget.remaining())?
    {
        let (puzzle, solution) = draft.into_parts();
        let mut orbits = givens::orbits(&*solution, target.recipe.symmetry())?;
        let (mut best, mut best_distance) = (Givens::new(puzzle, &*solution), u32::MAX);
        let mut moves_left = MAX_MOVES_WITHOUT_GAIN;
        while moves_left > 0 && moves.next().is_some() {
            let mut next = best.clone();
            if best_distance != u32::MAX {
                shake(&mut next, &mut orbits, rng, budget)?;
            }
            rng.shuffle(&mut orbits);
            fit_clues(&mut next, target, &orbits, budget)?;
            let mut distance = DISTANCE_PER_CLUE * miss(&target.clues, next.count());
            if distance <= best_distance {
                distance += target.distance(&*next.puzzle, budget)?;
            }
            if distance == 0 {
                return Ok(Ok(Generated::new(next.puzzle, solution)));
            }
            moves_left =
                if distance < best_distance { MAX_MOVES_WITHOUT_GAIN } else { moves_left - 1 };
            if distance <= best_distance {
                (best, best_distance) = (next, distance);
            }
        }
    }
    Ok(Err(target.unmet()))
}

/// Adds up to two orbits, and removes up to three others.
fn shake(
    givens: &mut Givens,
    orbits: &mut [Vec<usize>],
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<(), Stop> {
    rng.shuffle(orbits);
    let (old, blank): (Vec<_>, Vec<_>) = orbits.iter().partition(|orbit| givens.has(orbit));
    let added = rng.below(3);
    blank.iter().take(added).for_each(|orbit| givens.add(orbit));
    let mut to_remove = rng.below(4).max(usize::from(added == 0));
    for orbit in old {
        if to_remove > 0 && givens.remove(orbit, budget)? {
            to_remove -= 1;
        }
    }
    Ok(())
}

/// Removes and then adds orbits, in their order, until the number of givens is in range.
fn fit_clues(
    givens: &mut Givens,
    target: &Target,
    orbits: &[Vec<usize>],
    budget: &mut Budget,
) -> Result<(), Stop> {
    let (least, most) = (*target.clues.start(), *target.clues.end());
    for orbit in orbits {
        if givens.count() > most && givens.has(orbit) {
            givens.remove(orbit, budget)?;
        }
    }
    for orbit in orbits {
        let count = givens.count();
        if count < least && count + orbit.len() <= most && !givens.has(orbit) {
            givens.add(orbit);
        }
    }
    Ok(())
}
