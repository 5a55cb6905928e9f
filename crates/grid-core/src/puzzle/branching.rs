//! Solving, counting and listing within [`Marks`] for a kind whose own search knows nothing of them.
//!
//! This is depth-first search over the marked cells, with the kind's solver as the relaxation:
//! if the board has no solution without the marks, the branch is dead, and if its solution keeps
//! to them, that is the answer.

use std::borrow::Cow;

use super::{Puzzle, ValueOf};
use crate::{Budget, Cell, Count, Limits, Marks, NumberCell, Position, Solutions, Stop};

/// A solution that keeps to `marks`, other than `known`.
pub(super) fn solve<P: Puzzle>(
    puzzle: &P,
    marks: &Marks<ValueOf<P>>,
    known: Option<&P>,
    limits: &Limits,
) -> Result<Option<P>, Stop> {
    let budget = &mut Budget::new(limits);
    let mut branches = Branches::new(puzzle, Cow::Borrowed(marks));
    while let Some(board) = branches.next(budget)? {
        let outcome = match known {
            Some(known) => board.solve_other_within(known, &budget.remaining()),
            None => board.solve_within(&budget.remaining()),
        };
        match outcome.settled()? {
            Some(solution) if keeps_to(&solution, marks) => return Ok(Some(solution)),
            Some(_) => _ = branches.split(&board, budget)?,
            None => {}
        }
    }
    Ok(None)
}

/// The number of solutions that keep to `marks`.
pub(super) fn count<P: Puzzle>(puzzle: &P, marks: &Marks<ValueOf<P>>, limits: &Limits) -> Count {
    let budget = &mut Budget::new(limits);
    let mut branches = Branches::new(puzzle, Cow::Borrowed(marks));
    let mut found: u64 = 0;
    let mut search = || {
        while let Some(board) = branches.next(budget)? {
            if board.solve_within(&budget.remaining()).settled()?.is_none()
                || branches.split(&board, budget)?
            {
                continue;
            }
            let wanted = limits.solutions().map(|enough| enough - found);
            let count = board
                .count_within(&wanted.into_iter().fold(budget.remaining(), Limits::with_solutions));
            if count.is_endless() {
                return Ok(count.capped(limits.solutions()));
            }
            found = found.saturating_add(count.to_u64().unwrap_or(u64::MAX));
            count.stop().map_or(Ok(()), Err)?;
            if found >= limits.solutions().unwrap_or(u64::MAX) {
                return Ok(Count::at_least(found));
            }
        }
        Ok(Count::exact(found))
    };
    search().unwrap_or_else(|stop| Count::stopped(found, stop))
}

/// Every solution that keeps to `marks`.
pub(super) fn solutions<P: Puzzle + 'static>(
    puzzle: &P,
    marks: &Marks<ValueOf<P>>,
    limits: &Limits,
) -> Solutions<P, P::Cell> {
    let (mut branches, mut leaf) = (Branches::new(puzzle, Cow::Owned(marks.clone())), None);
    let search = move |cells: &mut [P::Cell], budget: &mut Budget| loop {
        if leaf.is_none() {
            let Some(board) = branches.next(budget)? else { return Ok(false) };
            let limits = budget.remaining();
            if board.solve_within(&limits).settled()?.is_some()
                && !branches.split(&board, budget)?
            {
                leaf = Some(board.solutions_within(&limits).into_search());
            }
        }
        match leaf.as_mut().map(|search| search(cells, budget)).transpose()? {
            Some(true) => return Ok(true),
            _ => leaf = None,
        }
    };
    let rules = puzzle.clone();
    Solutions::new(puzzle.grid(), limits, search, move |grid| rules.with_grid(grid).ok())
}

/// Whether every value on the board is one that `marks` allow.
fn keeps_to<P: Puzzle>(board: &P, marks: &Marks<ValueOf<P>>) -> bool {
    let mut cells = board.grid().iter();
    cells.all(|(at, cell)| cell.value().is_none_or(|value| marks.allows(at, value)))
}

/// The boards that are still to be searched. Each keeps to the marks as far as it is filled.
struct Branches<'a, P: Puzzle> {
    marks: Cow<'a, Marks<ValueOf<P>>>,
    root: Option<P>,
    /// A board, the cell that it was split at, and the values yet to be tried there.
    stack: Vec<(P, Position, Vec<ValueOf<P>>)>,
}

impl<'a, P: Puzzle> Branches<'a, P> {
    fn new(puzzle: &P, marks: Cow<'a, Marks<ValueOf<P>>>) -> Self {
        Self { root: keeps_to(puzzle, &marks).then(|| puzzle.clone()), marks, stack: Vec::new() }
    }

    fn next(&mut self, budget: &mut Budget) -> Result<Option<P>, Stop> {
        while let Some((board, at, values)) = self.stack.last_mut() {
            let Some(value) = values.pop() else {
                self.stack.pop();
                continue;
            };
            budget.spend(board.grid().cells().len() as u64)?;
            let mut grid = board.grid().clone();
            grid[*at] = P::Cell::holding(value);
            // A value that the board cannot hold is in no solution.
            if let (false, Ok(board)) = (grid[*at].is_empty(), board.with_grid(grid)) {
                return Ok(Some(board));
            }
        }
        Ok(self.root.take())
    }

    /// Branches on the empty marked cell with the fewest values left. False if there is none.
    fn split(&mut self, board: &P, budget: &mut Budget) -> Result<bool, Stop> {
        let mut best: Option<(Position, Vec<ValueOf<P>>)> = None;
        for (at, cell) in board.grid().iter() {
            let fewest = best.as_ref().map_or(usize::MAX, |best| best.1.len());
            if fewest > 1 && cell.is_empty() && self.marks.get(at).is_some() {
                budget.spend(board.grid().cells().len() as u64)?;
                let values = self.marks.narrow(at, board.candidates_at(at)).unwrap_or_default();
                if values.len() < fewest {
                    best = Some((at, values));
                }
            }
        }
        Ok(best.map(|(at, values)| self.stack.push((board.clone(), at, values))).is_some())
    }
}
