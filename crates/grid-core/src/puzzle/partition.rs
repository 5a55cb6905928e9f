//! Listing solutions with nothing but `solve` and `solve_other`, by binary partition.
//!
//! A board with a known solution is asked for another. If there is one, the two differ in some
//! cell, and the board is split into one board for each value of that cell. Two of those have a
//! known solution, and the others are solved afresh. The stack is never deeper than the cells.

use super::Puzzle;
use crate::{Budget, Cell, Grid, Limits, Solutions, Stop};

impl<P: Puzzle + 'static> Solutions<P, P::Cell> {
    /// The solutions of `puzzle`, found by solving it with more and more givens.
    ///
    /// That takes several calls of its solver for each one. It is right only if all solutions use
    /// the same set of values.
    pub fn by_solving(puzzle: &P, limits: &Limits) -> Self {
        let (mut partition, rules) = (Partition::new(puzzle), puzzle.clone());
        let search = move |cells: &mut [_], budget: &mut Budget| partition.advance(cells, budget);
        Self::new(puzzle.grid(), limits, search, move |grid| rules.with_grid(grid).ok())
    }
}

struct Partition<P: Puzzle> {
    puzzle: P,
    /// The givens, and the value that each split is trying.
    grid: Grid<P::Cell>,
    /// The values of the first solution; `None` until it has been searched for.
    values: Option<Vec<P::Cell>>,
    /// A solution of `grid` that has been listed.
    listed: Option<P>,
    splits: Vec<Split<P>>,
}

struct Split<P: Puzzle> {
    cell: usize,
    /// A listed solution whose value is yet to be tried.
    listed: Option<P>,
    untried: Vec<P::Cell>,
}

impl<P: Puzzle> Partition<P> {
    fn new(puzzle: &P) -> Self {
        let (grid, splits) = (puzzle.grid().clone(), Vec::new());
        Self { puzzle: puzzle.clone(), grid, values: None, listed: None, splits }
    }

    /// Writes the next solution; false if there is none.
    fn advance(&mut self, cells: &mut [P::Cell], budget: &mut Budget) -> Result<bool, Stop> {
        if self.values.is_none() {
            self.listed = self.solve(None, budget)?;
            let first = self.listed.as_ref().map(|first| first.grid().cells());
            self.values = Some(first.map(super::values_in).unwrap_or_default());
            return Ok(first.inspect(|first| cells.copy_from_slice(first)).is_some());
        }
        loop {
            if let Some(listed) = self.listed.take() {
                let Some(other) = self.solve(Some(&listed), budget)? else { continue };
                cells.copy_from_slice(other.grid().cells());
                self.split(listed, other);
                return Ok(true);
            }
            let Some(split) = self.splits.last_mut() else { return Ok(false) };
            let cell = &mut self.grid.cells_mut()[split.cell];
            if let Some(listed) = split.listed.take() {
                *cell = listed.grid().cells()[split.cell];
                self.listed = Some(listed);
            } else if let Some(value) = split.untried.pop() {
                *cell = value;
                self.listed = self.solve(None, budget)?;
                if let Some(solution) = &self.listed {
                    cells.copy_from_slice(solution.grid().cells());
                    return Ok(true);
                }
            } else {
                *cell = P::Cell::EMPTY;
                self.splits.pop();
            }
        }
    }

    /// Splits where two solutions differ, and goes on with the first.
    fn split(&mut self, one: P, other: P) {
        let (ours, theirs) = (one.grid().cells(), other.grid().cells());
        let cell = ours.iter().zip(theirs).position(|(a, b)| a != b).expect("they are two");
        let mut untried = self.values.clone().unwrap_or_default();
        untried.retain(|value| ![ours[cell], theirs[cell]].contains(value));
        self.grid.cells_mut()[cell] = ours[cell];
        self.splits.push(Split { cell, listed: Some(other), untried });
        self.listed = Some(one);
    }

    fn solve(&self, known: Option<&P>, budget: &mut Budget) -> Result<Option<P>, Stop> {
        super::solve_grid(&self.puzzle, self.grid.clone(), known, budget)
    }
}
