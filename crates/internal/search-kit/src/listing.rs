//! Listing the solutions of a board that may be too large for a complete engine to solve.
//!
//! A complete engine lists solutions quickly once it has one, but on a large board only the
//! incomplete engines find the first. So this is large neighbourhood search, made exhaustive. It
//! takes any solution, blanks a corner of it, and has the complete engine list the ways to fill
//! that corner. Then it widens the corner, until that is the whole board. A solution is new if it
//! differs from the first one outside the corner before, so none has to be remembered.

use grid_core::{Budget, Cell, Grid, Limits, Puzzle, Solutions, Stop};

use crate::portfolio::Event;

/// A board with up to this many blanks goes to the complete engine whole, before any corner.
const MAX_WHOLE_BLANKS: usize = 300;

/// The work in which a complete engine must find a solution or a proof, and more for each blank.
/// If it does not, the board's own solver is called for each solution instead. More keeps more
/// boards with the engine that is quicker for each solution, and wastes more on the others.
const TRIAL_WORK: u64 = 2_000_000;
const TRIAL_WORK_PER_BLANK: u64 = 10_000;

/// The side of the first corner. Each later one is a quarter longer.
const FIRST_SIDE: usize = 4;

/// A complete engine at work on one board. It searches until the budget has spent the number that
/// it is given, and writes every cell when it has found a solution.
pub type Enumeration<T> = Box<dyn FnMut(&mut [T], u64, &mut Budget) -> Result<Event, Stop> + Send>;

/// Starts a complete engine on a board; `None` if the board is seen to have no solution.
pub type Start<P> = fn(&P, &mut Budget) -> Result<Option<Enumeration<<P as Puzzle>::Cell>>, Stop>;

type Search<T> = Box<dyn FnMut(&mut [T], &mut Budget) -> Result<bool, Stop> + Send>;

/// Every solution of `puzzle`, all of which must use the same set of values.
pub fn solutions<P: Puzzle + 'static>(
    puzzle: &P,
    limits: &Limits,
    start: Start<P>,
) -> Solutions<P, P::Cell> {
    let mut widening =
        Widening { puzzle: puzzle.clone(), start, first: None, sides: [0; 2], search: None };
    let search = move |cells: &mut [P::Cell], budget: &mut Budget| widening.advance(cells, budget);
    let rules = puzzle.clone();
    Solutions::new(puzzle.grid(), limits, search, move |grid| rules.with_grid(grid).ok())
}

/// A [`Enumeration`] for a board that is its own only solution.
pub fn only<T: Copy + Send + 'static>(solution: Vec<T>) -> Enumeration<T> {
    let mut solution = Some(solution);
    Box::new(move |cells, _, _| {
        let Some(solution) = solution.take() else { return Ok(Event::Exhausted) };
        cells.copy_from_slice(&solution);
        Ok(Event::Found)
    })
}

struct Widening<P: Puzzle> {
    puzzle: P,
    start: Start<P>,
    /// The solution whose corners are blanked; `None` if the engine has the whole board at once.
    first: Option<P>,
    /// The sides of the corner before, and of the one being listed.
    sides: [usize; 2],
    /// The search of that corner; `None` until the listing begins.
    search: Option<Search<P::Cell>>,
}

impl<P: Puzzle + 'static> Widening<P> {
    fn advance(&mut self, cells: &mut [P::Cell], budget: &mut Budget) -> Result<bool, Stop> {
        loop {
            let Some(search) = &mut self.search else { return self.begin(cells, budget) };
            let is_found = search(cells, budget)?;
            let Some(first) = &self.first else { return Ok(is_found) };
            let (first, [before, side]) = (first.grid(), self.sides);
            budget.spend(cells.len() as u64 / 8)?;
            if is_found {
                if outside(first, before).any(|cell| cells[cell] != first.cells()[cell]) {
                    return Ok(true);
                }
            } else if outside(first, side).next().is_none() {
                return Ok(false);
            } else {
                self.sides = [side, FIRST_SIDE.max(side + side / 4)];
                self.search = Some(self.search_corner(first, budget)?);
            }
        }
    }

    fn begin(&mut self, cells: &mut [P::Cell], budget: &mut Budget) -> Result<bool, Stop> {
        if blanks(&self.puzzle) <= MAX_WHOLE_BLANKS
            && let Some(search) = try_engine(self.start, &self.puzzle, budget)?
        {
            return self.search.insert(search)(cells, budget);
        }
        self.first = self.puzzle.solve_within(&budget.remaining()).settled()?;
        self.search = Some(Box::new(|_, _| Ok(false)));
        Ok(self.first.as_ref().inspect(|it| cells.copy_from_slice(it.grid().cells())).is_some())
    }

    fn search_corner(
        &self,
        first: &Grid<P::Cell>,
        budget: &mut Budget,
    ) -> Result<Search<P::Cell>, Stop> {
        budget.spend(first.cells().len() as u64)?;
        let mut grid = self.puzzle.grid().clone();
        outside(first, self.sides[1]).for_each(|cell| grid.cells_mut()[cell] = first.cells()[cell]);
        let board = self.puzzle.with_grid(grid).expect("a part of a solution fits the rules");
        Ok(match try_engine(self.start, &board, budget)? {
            Some(search) => search,
            None => Box::new(Solutions::by_solving(&board, budget.limits()).into_search()),
        })
    }
}

/// The complete engine as a search, unless it makes no headway on this board.
fn try_engine<P: Puzzle + 'static>(
    start: Start<P>,
    board: &P,
    budget: &mut Budget,
) -> Result<Option<Search<P::Cell>>, Stop> {
    let Some(mut enumeration) = start(board, budget)? else {
        return Ok(Some(Box::new(|_, _| Ok(false))));
    };
    let until = budget.spent() + TRIAL_WORK + TRIAL_WORK_PER_BLANK * blanks(board) as u64;
    let mut found = board.grid().cells().to_vec();
    let mut found = match enumeration(&mut found, until, budget)? {
        Event::Found => Some(found),
        Event::Exhausted => return Ok(Some(Box::new(|_, _| Ok(false)))),
        Event::Paused => return Ok(None),
    };
    Ok(Some(Box::new(move |cells, budget| {
        if let Some(found) = found.take() {
            cells.copy_from_slice(&found);
            return Ok(true);
        }
        match enumeration(cells, u64::MAX, budget)? {
            Event::Paused => Err(Stop::Memory),
            event => Ok(event == Event::Found),
        }
    })))
}

fn blanks(board: &impl Puzzle) -> usize {
    board.grid().cells().iter().filter(|cell| cell.is_empty()).count()
}

/// The cells outside the bottom right corner of this side, from the last one back.
fn outside<T: Cell>(grid: &Grid<T>, side: usize) -> impl Iterator<Item = usize> + use<T> {
    let (rows, columns) = (grid.row_count(), grid.column_count());
    (0..rows).rev().flat_map(move |row| {
        let length = if row + side < rows { columns } else { columns.saturating_sub(side) };
        (row * columns..row * columns + length).rev()
    })
}
