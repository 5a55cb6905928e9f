//! Boards whose cells have candidates of their own, as in a Sukaku: a mask for each cell, with
//! bit 0 for the value 1. Candidates tell digits apart, so no digits are swapped or relabelled.

use grid_core::{Budget, Count, Stop};
use search_kit::listing::Enumeration;
use search_kit::portfolio::Event;

use super::domains::Domains;
use super::{counting, schedule};
use crate::learning::{Learner, SatStatus};
use crate::{Digits, Houses, Layout};

/// A solution other than `known`.
pub(crate) fn solve(
    layout: Layout,
    masks: &[u64],
    known: Option<&[u8]>,
    budget: &mut Budget,
) -> Result<Option<Vec<u8>>, Stop> {
    let houses = houses(layout);
    deduce(&houses, masks, budget)?.map_or(Ok(None), |board| search(&board, known, budget))
}

/// The number of solutions, up to the budget's limit on them.
pub(crate) fn count(layout: Layout, masks: &[u64], budget: &mut Budget) -> Count {
    let houses = houses(layout);
    let mut count = || {
        let Some(board) = deduce(&houses, masks, budget)? else { return Ok(None) };
        let solution = search(&board, None, budget)?;
        Ok(solution.map(|solution| counting::count(&board, &solution, budget)))
    };
    count().map_or_else(|stop| Count::stopped(0, stop), |count| count.unwrap_or(Count::exact(0)))
}

/// Clause learning, set to find each solution once; `None` if deductions show that there is none.
pub(crate) fn enumeration(
    layout: Layout,
    masks: &[u64],
    budget: &mut Budget,
) -> Result<Option<Enumeration<u32>>, Stop> {
    let houses = houses(layout);
    let Some(board) = deduce(&houses, masks, budget)? else { return Ok(None) };
    let (mut learner, mut is_at_solution) = (Learner::new(&houses, board.candidates()), false);
    Ok(Some(Box::new(move |cells, until, budget| {
        if is_at_solution {
            learner.skip_solution();
        }
        let status = learner.run(until.saturating_sub(budget.spent()), budget)?;
        is_at_solution = status == SatStatus::Satisfied;
        Ok(match status {
            SatStatus::Satisfied => {
                cells
                    .iter_mut()
                    .zip(learner.solution())
                    .for_each(|(cell, value)| *cell = value.into());
                Event::Found
            }
            SatStatus::Unsatisfiable => Event::Exhausted,
            SatStatus::Paused => Event::Paused,
        })
    })))
}

fn houses(layout: Layout) -> Houses {
    let list = layout.houses().map(|house| (house, layout.cells_of(house)));
    Houses::new(layout.side(), Digits::Distinguished, list)
}

fn deduce<'a>(
    houses: &'a Houses,
    masks: &[u64],
    budget: &mut Budget,
) -> Result<Option<Domains<'a>>, Stop> {
    let masks = masks.iter().map(|mask| mask & houses.all_values()).collect();
    Domains::from_candidates(houses, masks)
        .map_or(Ok(None), |board| schedule::deduce(&board, budget))
}

fn search(
    board: &Domains,
    known: Option<&[u8]>,
    budget: &mut Budget,
) -> Result<Option<Vec<u8>>, Stop> {
    let is_new = |values: &Vec<u8>| Some(&values[..]) != known;
    if board.is_full() {
        return Ok(Some(board.values()).filter(is_new));
    }
    // The quick searches keep the houses, but may leave the candidates.
    let quick = schedule::quick_attempt(board, u64::from(known.is_some()), budget)?;
    if let Some(values) = quick.filter(|values| is_new(values) && board.is_solved_by(values)) {
        return Ok(Some(values));
    }
    let mut learner = Learner::new(board.houses, board.candidates());
    known.inspect(|known| learner.exclude(known));
    loop {
        match learner.run(u64::from(u32::MAX), budget)? {
            SatStatus::Satisfied => return Ok(Some(learner.solution())),
            SatStatus::Unsatisfiable => return Ok(None),
            SatStatus::Paused => {}
        }
    }
}
