//! Giving one part of a job a bound of its own.

use grid_core::{Budget, Stop};

/// Runs `part` for up to `work` steps; `None` if it needs more. The bound is the same whatever
/// work `budget` has left, so the outcome is too.
pub(crate) fn at_most<T>(
    work: u64,
    budget: &mut Budget,
    part: impl FnOnce(&mut Budget) -> Result<T, Stop>,
) -> Result<Option<T>, Stop> {
    let limits = budget.remaining().with_work(work);
    let mut own = Budget::new(&limits);
    let outcome = part(&mut own);
    budget.spend(own.spent())?;
    match outcome {
        Err(Stop::Work | Stop::Memory) => Ok(None),
        outcome => outcome.map(Some),
    }
}
