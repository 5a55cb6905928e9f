//! Digging a small board as far as one solution allows, and rating what is left.

use grid_core::{Budget, Grade, Stop};
use sudoku_engine::Batch;

use super::digger::{Digger, Orbit, Rated};
use crate::scale;

/// The givens found to be needed before the rest are tested in one batch. Sooner, few of the rest
/// are needed yet; later, few are left to test.
const KEPT_BEFORE_BATCH: usize = 9;

/// Digs the orbits in order, and says whether the puzzle has the grade.
pub(super) fn dig(
    digger: &mut Digger,
    orbits: &[Orbit],
    grade: Option<Grade>,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    dig_all(digger, orbits, budget)?;
    let Some(grade) = grade else { return Ok(true) };
    let band = scale::band(grade);
    if grade == Grade::Extreme {
        // How far beyond the other grades it lies is slow to find out, and does not matter.
        return Ok(matches!(digger.rate(band.start() - 1, budget)?, Rated::StuckAt(_)));
    }
    loop {
        let board = match digger.rate(*band.end(), budget)? {
            Rated::At(tenths) => return Ok(band.contains(&tenths)),
            Rated::StuckAt(board) => board,
        };
        // Too hard. A given is put back where the solver is stuck, which often lands in the grade.
        let helps = |orbit: &&Orbit| orbit.iter().any(|&cell| board.written(cell).is_none());
        let Some(orbit) = orbits.iter().rfind(helps) else { return Ok(false) };
        digger.toggle(orbit);
    }
}

/// Digs each orbit in turn, unless that would allow a second solution.
fn dig_all(digger: &mut Digger, orbits: &[Orbit], budget: &mut Budget) -> Result<(), Stop> {
    let layout = digger.layout;
    let (mut pending, mut kept): (Vec<&Orbit>, _) = (orbits.iter().rev().collect(), 0);
    while let Some(orbit) = pending.pop() {
        budget.spend(10)?;
        digger.toggle(orbit);
        let is_unique = match quick_uniqueness(digger, orbit) {
            Some(answer) => answer,
            None => sudoku_engine::solve_other(layout, digger.puzzle(), digger.solution, budget)
                .settled()?
                .is_none(),
        };
        if !is_unique {
            digger.toggle(orbit);
            kept += orbit.len();
            if layout.side() == 9
                && (KEPT_BEFORE_BATCH..KEPT_BEFORE_BATCH + orbit.len()).contains(&kept)
            {
                drop_needed(digger, &mut pending, budget);
            }
        }
    }
    Ok(())
}

fn quick_uniqueness(digger: &Digger, dug: &Orbit) -> Option<bool> {
    if dug.iter().all(|&cell| digger.is_naked_single(cell) || digger.is_hidden_single(cell)) {
        return Some(true);
    }
    dug.iter().any(|&cell| digger.can_swap(cell)).then_some(false)
}

/// Drops the orbits that are needed already, and so would be when their turn came. The 9×9 engine
/// tests them side by side for much less than it takes one at a time. The puzzle is the same.
fn drop_needed(digger: &mut Digger, pending: &mut Vec<&Orbit>, budget: &Budget) {
    let mut puzzles: Vec<[u8; 81]> = Vec::with_capacity(pending.len());
    let quick = |orbit: &&Orbit| {
        digger.toggle(orbit);
        let answer = quick_uniqueness(digger, orbit);
        if answer.is_none() {
            puzzles.extend(<[u8; 81]>::try_from(digger.puzzle()));
        }
        digger.toggle(orbit);
        answer
    };
    let quick_answers: Vec<Option<bool>> = pending.iter().map(quick).collect();
    let mut batch = Batch::new(digger.layout.variant);
    let mut counts = batch.count(&puzzles, &budget.remaining().with_solutions(2)).iter();
    let mut may_go = quick_answers.into_iter().map(|quick| {
        quick.unwrap_or_else(|| counts.next().is_some_and(|count| count.to_u64() < Some(2)))
    });
    pending.retain(|_| may_go.next() == Some(true));
}
