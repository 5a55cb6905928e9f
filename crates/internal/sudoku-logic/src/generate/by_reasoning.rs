//! Digging out only the givens that can be worked out again.
//!
//! If sound steps fill the cells just dug, the puzzle has the same solutions as it had before,
//! so it still has one. A first pass over the givens allows only singles, which is quick and
//! does nearly all the digging. A second allows every technique up to the grade.

use grid_core::{Budget, Grade, Stop};

use super::digger::{Digger, Orbit, Rated};
use crate::context::Context;
use crate::ladder::TechniqueSet;
use crate::marks::PencilMarks;
use crate::scale::{self, Tenths};
use crate::techniques::singles;

/// The share of the cells, in hundredths, that an easy puzzle keeps: 34 givens on a 9×9. With
/// fewer the steps are no harder, but take a beginner longer to find.
const EASY_PERCENT_GIVEN: usize = 42;

/// The hardest step that a large extreme puzzle may need. Beyond plain chains, each step on a
/// large board takes too long to find.
const MAX_LARGE_RATING: Tenths = 74;

/// The givens still tried once the grade is reached, times the cells of the board: all of them on
/// a 16×16. More makes a puzzle need its grade's techniques more often, and takes longer.
const EXTRA_DIG_CELLS: usize = 50_000;

/// The engine's work, for each cell, in looking for a second solution before reasoning is tried.
/// More saves failed reasoning, and is wasted where there is no second solution.
const WORK_OF_A_QUICK_SEARCH: u64 = 100;

/// Digs as far as hidden singles and the share of givens allow, which is always easy.
pub(super) fn dig_easy(
    digger: &mut Digger,
    orbits: &[Orbit],
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let max_blanks = digger.solution.len() - digger.solution.len() * EASY_PERCENT_GIVEN / 100;
    dig_singles(digger, orbits, false, max_blanks, budget)?;
    Ok(true)
}

/// Digs the orbits in order, and says whether the puzzle has the grade. With no grade, it goes as
/// far as singles do.
pub(super) fn dig(
    digger: &mut Digger,
    orbits: &[Orbit],
    grade: Option<Grade>,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    dig_singles(digger, orbits, true, usize::MAX, budget)?;
    let Some(grade) = grade else { return Ok(true) };
    let band = scale::band(grade);
    let top = MAX_LARGE_RATING.min(*band.end());
    let is_graded = |rated| matches!(rated, Rated::At(tenths) if band.contains(&tenths));
    let (mut reached, mut extra_digs) =
        (is_graded(digger.rate(top, budget)?), EXTRA_DIG_CELLS / digger.solution.len());
    for orbit in orbits {
        if !digger.is_given(orbit) {
            continue;
        }
        if reached {
            let Some(left) = extra_digs.checked_sub(1) else { break };
            extra_digs = left;
        }
        digger.toggle(orbit);
        match work_out(digger, orbit, top, budget)? {
            // Still too easy: dig on.
            Some(tenths) if !reached && tenths < *band.start() => {}
            Some(_) if is_graded(digger.rate(top, budget)?) => reached = true,
            _ => digger.toggle(orbit),
        }
    }
    Ok(reached)
}

fn dig_singles(
    digger: &mut Digger,
    orbits: &[Orbit],
    naked_too: bool,
    mut max_blanks: usize,
    budget: &mut Budget,
) -> Result<(), Stop> {
    for orbit in orbits {
        if orbit.len() > max_blanks {
            continue;
        }
        digger.toggle(orbit);
        let is_single = |&cell: &usize| {
            digger.is_hidden_single(cell) || (naked_too && digger.is_naked_single(cell))
        };
        let mut keeps = orbit.iter().all(is_single);
        if !keeps {
            budget.spend(5 * digger.solution.len() as u64)?;
            let mut board = digger.board();
            singles::fill(&mut board, naked_too);
            keeps = board.is_full();
        }
        if keeps {
            max_blanks -= orbit.len();
        } else {
            digger.toggle(orbit);
        }
    }
    Ok(())
}

/// The hardest step on the way to filling the cells just dug; `None` if it is above `ceiling`.
fn work_out(
    digger: &Digger,
    dug: &Orbit,
    ceiling: Tenths,
    budget: &mut Budget,
) -> Result<Option<Tenths>, Stop> {
    if dug.iter().any(|&cell| digger.can_swap(cell)) || has_plain_second_solution(digger, budget) {
        return Ok(None);
    }
    let refilled = |board: &PencilMarks| dug.iter().all(|&cell| board.written(cell).is_some());
    let (allowed, mut context) =
        (TechniqueSet { ceiling, unique: false }, Context::new(digger.solution, budget));
    Ok(allowed
        .solve_until(&mut digger.board(), &mut context, refilled)?
        .map(|hardest| hardest.tenths))
}

/// Whether a short search finds a second solution. If there is one, reasoning fails too, only
/// more slowly. So it does not matter that engines differ in what they find in time.
fn has_plain_second_solution(digger: &Digger, budget: &Budget) -> bool {
    let work = WORK_OF_A_QUICK_SEARCH * digger.solution.len() as u64;
    let limits = budget.remaining().with_work(work).with_threads(1);
    let (layout, mut budget) = (digger.layout, Budget::new(&limits));
    sudoku_engine::solve_other(layout, digger.puzzle(), digger.solution, &mut budget)
        .solution()
        .is_some()
}
