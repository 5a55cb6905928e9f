//! The generic backtracker.
//!
//! Take the empty cell that the rules allow the fewest values, try each of them in turn, and go
//! back when a cell has none. It knows nothing about any puzzle, which makes it the reference
//! that every fast engine is tested against.

use std::ops::ControlFlow;

use crate::{Budget, Cell, Count, Grid, Limits, Outcome, Position, Rules, Stop};

/// Solves and counts any puzzle that has [`Rules`].
#[derive(Clone, Debug)]
pub struct Backtracker<R> {
    rules: R,
}

/// A cell being tried, and the values that it has yet to take.
struct Choice<T> {
    at: Position,
    untried: std::vec::IntoIter<T>,
}

impl<R> Backtracker<R> {
    /// A solver for these rules.
    pub fn new(rules: R) -> Self {
        Self { rules }
    }

    /// A solution; `None` is a proof that there is none.
    pub fn solve<T: Cell>(&self, puzzle: &Grid<T>) -> Option<Grid<T>>
    where
        R: Rules<T>,
    {
        self.solve_within(puzzle, &Limits::new()).solution()
    }

    /// Like [`solve`](Self::solve), but it may be stopped.
    pub fn solve_within<T: Cell>(&self, puzzle: &Grid<T>, limits: &Limits) -> Outcome<Grid<T>>
    where
        R: Rules<T>,
    {
        search(&self.rules, puzzle, limits, |grid| ControlFlow::Break(grid.clone())).into()
    }

    /// A solution other than `known`. If `known` is a solution, "unsolvable" proves it unique.
    pub fn solve_other_within<T: Cell>(
        &self,
        puzzle: &Grid<T>,
        known: &Grid<T>,
        limits: &Limits,
    ) -> Outcome<Grid<T>>
    where
        R: Rules<T>,
    {
        let if_new = |grid: &Grid<T>| {
            if grid == known { ControlFlow::Continue(()) } else { ControlFlow::Break(grid.clone()) }
        };
        search(&self.rules, puzzle, limits, if_new).into()
    }

    /// How many solutions there are.
    pub fn count<T: Cell>(&self, puzzle: &Grid<T>) -> Count
    where
        R: Rules<T>,
    {
        self.count_within(puzzle, &Limits::new())
    }

    /// Like [`count`](Self::count), but it may be stopped or end at a number of solutions.
    pub fn count_within<T: Cell>(&self, puzzle: &Grid<T>, limits: &Limits) -> Count
    where
        R: Rules<T>,
    {
        let enough = limits.solutions().unwrap_or(u64::MAX);
        let mut found = 0;
        let tally = |_: &Grid<T>| {
            found += 1;
            if found < enough { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        match search(&self.rules, puzzle, limits, tally) {
            Ok(None) => Count::exact(found),
            Ok(Some(())) => Count::at_least(found),
            Err(stop) => Count::stopped(found, stop),
        }
    }

    /// The search for every solution, as [`Solutions`](crate::Solutions) takes it.
    pub(crate) fn into_search<T: Cell>(
        self,
        puzzle: &Grid<T>,
    ) -> impl FnMut(&mut [T], &mut Budget) -> Result<bool, Stop> + use<R, T>
    where
        R: Rules<T>,
    {
        let mut search = Search::new(&self.rules, puzzle);
        move |cells, budget| {
            let is_found = search.advance(&self.rules, budget)?;
            cells.clone_from_slice(search.grid.cells());
            Ok(is_found)
        }
    }
}

/// Shows `visit` every solution until it breaks off.
fn search<T: Cell, B>(
    rules: &impl Rules<T>,
    puzzle: &Grid<T>,
    limits: &Limits,
    mut visit: impl FnMut(&Grid<T>) -> ControlFlow<B>,
) -> Result<Option<B>, Stop> {
    let (mut search, budget) = (Search::new(rules, puzzle), &mut Budget::new(limits));
    while search.advance(rules, budget)? {
        if let ControlFlow::Break(answer) = visit(&search.grid) {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}

/// A search in progress. The stack is explicit, so that a board of any size is safe on any thread.
struct Search<T> {
    grid: Grid<T>,
    values: Vec<T>,
    stack: Vec<Choice<T>>,
    has_begun: bool,
}

impl<T: Cell> Search<T> {
    fn new(rules: &impl Rules<T>, puzzle: &Grid<T>) -> Self {
        let values = rules.values(puzzle);
        Self { grid: puzzle.clone(), values, stack: Vec::new(), has_begun: false }
    }

    /// Goes on until the grid is the next solution; false if there is none.
    fn advance(&mut self, rules: &impl Rules<T>, budget: &mut Budget) -> Result<bool, Stop> {
        let Self { grid, values, stack, has_begun } = self;
        let mut goes_on = match std::mem::replace(has_begun, true) {
            false => givens_agree(rules, grid, values, budget)?,
            true => take_next_value(stack, grid),
        };
        while goes_on {
            match tightest_cell(rules, grid, values, budget)? {
                Some(choice) => stack.push(choice),
                None if rules.accepts(grid) => return Ok(true),
                None => {}
            }
            goes_on = take_next_value(stack, grid);
        }
        Ok(false)
    }
}

/// Whether each given is a value that the rules would allow beside the others.
fn givens_agree<T: Cell>(
    rules: &impl Rules<T>,
    grid: &mut Grid<T>,
    values: &[T],
    budget: &mut Budget,
) -> Result<bool, Stop> {
    for at in grid.positions().filter(|&at| rules.is_open(at)) {
        let given = std::mem::replace(&mut grid[at], T::EMPTY);
        if !given.is_empty() {
            budget.spend(steps_to_ask(grid) + values.len() as u64)?;
            if !values.contains(&given) || !rules.allows(grid, at, &given) {
                return Ok(false);
            }
        }
        grid[at] = given;
    }
    Ok(true)
}

/// The empty cell with the fewest allowed values; `None` if the grid is finished.
fn tightest_cell<T: Cell>(
    rules: &impl Rules<T>,
    grid: &Grid<T>,
    values: &[T],
    budget: &mut Budget,
) -> Result<Option<Choice<T>>, Stop> {
    let mut best: Option<Choice<T>> = None;
    for (at, _) in grid.iter().filter(|&(at, cell)| cell.is_empty() && rules.is_open(at)) {
        let fewest = best.as_ref().map_or(usize::MAX, |best| best.untried.len());
        if fewest <= 1 {
            break;
        }
        let mut allowed = Vec::new();
        for value in values {
            budget.spend(steps_to_ask(grid))?;
            if rules.allows(grid, at, value) {
                allowed.push(value.clone());
                if allowed.len() == fewest {
                    break;
                }
            }
        }
        if allowed.len() < fewest {
            best = Some(Choice { at, untried: allowed.into_iter() });
        }
    }
    Ok(best)
}

/// The work that one question to the rules counts as: a look along the grid's longer side.
fn steps_to_ask<T: Cell>(grid: &Grid<T>) -> u64 {
    grid.row_count().max(grid.column_count()) as u64
}

/// Writes the next untried value, undoing choices that have none. False when all are used up.
fn take_next_value<T: Cell>(stack: &mut Vec<Choice<T>>, grid: &mut Grid<T>) -> bool {
    while let Some(choice) = stack.last_mut() {
        if let Some(value) = choice.untried.next() {
            grid[choice.at] = value;
            return true;
        }
        grid[choice.at] = T::EMPTY;
        stack.pop();
    }
    false
}
