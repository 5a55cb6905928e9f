//! Filling a pattern of givens, by threshold accepting on the number of solutions.
//!
//! The pattern starts with the values of a random solution. A move gives one of its cells another
//! value, and is kept if the board still has a solution and not many more than before.

use grid_core::{Budget, Generated, Limits, Stop};
use search_kit::Rng;

use super::target::{Search, Target};
use crate::board::{Board, DynPuzzle};

/// The effort of a whole search, in solutions counted and cells copied: some ten seconds on a 9×9.
const MAX_EFFORT: u64 = 30_000_000;

/// Counts end here. A larger bound tells sparse boards apart, and makes each of their moves slow.
const MAX_COUNT: u64 = 20_000;

/// What it costs to judge a puzzle against the rest of the request, in the same units.
const EFFORT_OF_JUDGING: u64 = 5_000;

/// The moves, for each given, from one solution.
const MOVES_PER_GIVEN: usize = 150;

pub(super) fn search(target: &Target, template: &dyn DynPuzzle, limits: &Limits) -> Search {
    let (rng, budget) = (&mut Rng::new(target.recipe.seed()), &mut Budget::new(limits));
    let (pattern, mut effort) = (target.pattern.as_deref().unwrap_or_default(), 0);
    while effort < MAX_EFFORT
        && let Some(draft) = target.draft(template, rng, &budget.remaining())?
    {
        // The draft's board has the rules that were made with it, such as cages.
        let (rules, solution) = draft.into_parts();
        let values: Vec<_> = solution.filled().map(|cell| solution.value(cell)).collect();
        let mut cells = vec![None; solution.cell_count()];
        pattern.iter().for_each(|&cell| cells[cell] = solution.value(cell));
        let (mut trial, mut count) = (cells.clone(), MAX_COUNT);
        effort += EFFORT_OF_JUDGING;
        for _ in 0..=MOVES_PER_GIVEN * pattern.len() {
            // Half of the moves may add nothing, a quarter a quarter, and so on.
            let slack = u64::from(rng.next_u64().trailing_zeros());
            let threshold = count + (count * slack).div_ceil(4);
            let counted = solutions(&*rules, &trial, MAX_COUNT.min(threshold + 1), budget)?;
            effort += cells.len() as u64 + counted.as_ref().map_or(0, |counted| counted.1);
            if let Some((board, found)) = counted.filter(|it| (1..=threshold).contains(&it.1)) {
                let is_new = found == 1 && (count > 1 || trial != cells);
                (cells, count) = (trial, found);
                effort += if is_new { EFFORT_OF_JUDGING } else { 0 };
                if is_new
                    && target.distance(&*board, budget)? == 0
                    && let Some(solution) = board.solve(&budget.remaining()).settled()?
                {
                    return Ok(Ok(Generated::new(board, solution)));
                }
            }
            if effort >= MAX_EFFORT || pattern.is_empty() {
                break;
            }
            trial = cells.clone();
            trial[pattern[rng.below(pattern.len())]] = values[rng.below(values.len())];
        }
    }
    Ok(Err(target.unmet()))
}

/// The board with these cells and its solutions up to `limit`; `None` if the cells break a rule.
fn solutions(
    rules: &dyn DynPuzzle,
    cells: &[Option<i64>],
    limit: u64,
    budget: &mut Budget,
) -> Result<Option<(Board, u64)>, Stop> {
    budget.spend(cells.len() as u64)?;
    let Ok(board) = rules.with_values(&|cell| cells[cell]) else { return Ok(None) };
    let count = board.count(&budget.remaining().with_solutions(limit));
    match count.stop() {
        Some(stop) => Err(stop),
        None => Ok(Some((board, count.to_u64().map_or(limit, |count| count.min(limit))))),
    }
}
