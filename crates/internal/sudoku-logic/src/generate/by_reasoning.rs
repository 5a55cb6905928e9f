//! Digging out only the givens that can be worked out again.
//!
//! If sound steps fill the cells just dug, the puzzle has the same solutions as it had before,
//! so it still has one. A first pass over the givens allows only singles, which is quick and
//! does nearly all the digging. A second allows every technique up to the grade.

use grid_core::{Budget, Grade, Stop};

use super::site::{Orbit, Rated, Site};
use crate::board::Board;
use crate::ladder::Rungs;
use crate::scale::{self, Tenths};
use crate::search::Search;
use crate::techniques::singles;

/// The share of the cells, in hundredths, that an easy puzzle keeps: 34 givens on a 9×9. With
/// fewer the steps are no harder, but take a beginner longer to find.
const EASY_PERCENT_GIVEN: usize = 42;

/// The hardest step that a large extreme puzzle may need. Beyond plain chains, each step on a
/// large board takes too long to find.
const HARDEST: Tenths = 74;

/// The givens still tried once the grade is reached, times the cells of the board: all of them on
/// a 16×16. More makes a puzzle need its grade's techniques more often, and takes longer.
const POLISH: usize = 50_000;

/// The engine's work, for each cell, in looking for a second solution before reasoning is tried.
const WORK_OF_A_QUICK_SEARCH: u64 = 100;

/// Digs as far as hidden singles and the share of givens allow, which is always easy.
pub(super) fn dig_easy(
    site: &mut Site,
    orbits: &[Orbit],
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let most_blanks = site.solution.len() - site.solution.len() * EASY_PERCENT_GIVEN / 100;
    dig_singles(site, orbits, false, most_blanks, budget)?;
    Ok(true)
}

/// Digs the orbits in order, and says whether the puzzle has the grade. With no grade, it goes as
/// far as singles do.
pub(super) fn dig(
    site: &mut Site,
    orbits: &[Orbit],
    grade: Option<Grade>,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    dig_singles(site, orbits, true, usize::MAX, budget)?;
    let Some(grade) = grade else { return Ok(true) };
    let band = scale::band(grade);
    let top = HARDEST.min(*band.end());
    let is_graded = |rated| matches!(rated, Rated::At(tenths) if band.contains(&tenths));
    let (mut reached, mut polish) =
        (is_graded(site.rate(top, budget)?), POLISH / site.solution.len());
    for orbit in orbits {
        if !site.is_given(orbit) {
            continue;
        }
        if reached {
            let Some(left) = polish.checked_sub(1) else { break };
            polish = left;
        }
        site.toggle(orbit);
        match work_out(site, orbit, top, budget)? {
            // Still too easy: dig on.
            Some(tenths) if !reached && tenths < *band.start() => {}
            Some(_) if is_graded(site.rate(top, budget)?) => reached = true,
            _ => site.toggle(orbit),
        }
    }
    Ok(reached)
}

fn dig_singles(
    site: &mut Site,
    orbits: &[Orbit],
    naked_too: bool,
    mut most_blanks: usize,
    budget: &mut Budget,
) -> Result<(), Stop> {
    for orbit in orbits {
        if orbit.len() > most_blanks {
            continue;
        }
        site.toggle(orbit);
        let at_a_glance = |&cell: &usize| {
            site.is_hidden_single(cell) || (naked_too && site.is_naked_single(cell))
        };
        let mut keeps = orbit.iter().all(at_a_glance);
        if !keeps {
            budget.spend(5 * site.solution.len() as u64)?;
            let mut board = site.board();
            singles::fill(&mut board, naked_too);
            keeps = board.is_full();
        }
        if keeps {
            most_blanks -= orbit.len();
        } else {
            site.toggle(orbit);
        }
    }
    Ok(())
}

/// The hardest step on the way to filling the cells just dug; `None` if it is above `ceiling`.
fn work_out(
    site: &Site,
    dug: &Orbit,
    ceiling: Tenths,
    budget: &mut Budget,
) -> Result<Option<Tenths>, Stop> {
    if dug.iter().any(|&cell| site.can_swap(cell)) || has_plain_second_solution(site, budget) {
        return Ok(None);
    }
    let refilled = |board: &Board| dug.iter().all(|&cell| board.written(cell).is_some());
    let (rungs, mut search) =
        (Rungs { ceiling, unique: false }, Search::new(site.solution, budget));
    Ok(rungs.walk(&mut site.board(), &mut search, refilled)?.map(|hardest| hardest.tenths))
}

/// Whether a short search finds a second solution. If there is one, reasoning fails too, only
/// more slowly. So it does not matter that engines differ in what they find in time.
fn has_plain_second_solution(site: &Site, budget: &Budget) -> bool {
    let work = WORK_OF_A_QUICK_SEARCH * site.solution.len() as u64;
    let limits = budget.remaining().with_work(work).with_threads(1);
    let (layout, mut budget) = (site.layout, Budget::new(&limits));
    sudoku_engine::solve_other(layout, site.puzzle(), site.solution, &mut budget)
        .solution()
        .is_some()
}
