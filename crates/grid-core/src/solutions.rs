//! Every solution of a puzzle, one after another.

mod distinct;

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

use crate::budget::Meter;
use crate::{Backtracker, Budget, Count, Grid, Limits, NumberCell, Rules, Stop};
use distinct::Representatives;

type Search<T> = Box<dyn FnMut(&mut [T], &mut Budget) -> Result<bool, Stop> + Send>;
type Build<P, T> = Arc<dyn Fn(Grid<T>) -> Option<P> + Send + Sync>;

/// An iterator over the solutions of a puzzle of type `P`, whose cells are of type `T`.
///
/// Each solution comes once, and memory does not grow with their number. The iterator owns its
/// state, and searches only when it is asked for the next one. It also ends when its [`Limits`]
/// do, so ask [`found`](Self::found) or [`stop`](Self::stop) whether there may be more.
#[must_use]
pub struct Solutions<P, T = u32> {
    build: Build<P, T>,
    listing: Listing<T>,
}

/// The part of [`Solutions`] that knows cells alone.
struct Listing<T> {
    search: Search<T>,
    givens: Grid<T>,
    /// The latest solution.
    grid: Grid<T>,
    limits: Limits,
    /// `None` while the clock is paused.
    meter: Option<Meter>,
    representatives: Option<Representatives<T>>,
    found: u64,
    end: Option<End>,
    is_endless: bool,
}

#[derive(Clone, Copy)]
enum End {
    Exhausted,
    /// At [`Limits::with_solutions`].
    Enough,
    Stopped(Stop),
}

impl<P, T: NumberCell> Solutions<P, T> {
    /// For people who write a search of their own: the solutions that `search` finds.
    ///
    /// Each call of `search` writes a new solution into the cells and returns true, or returns
    /// false once it has proved that there are no more. The cells start as `givens`, and keep
    /// what was last written. `build` makes a board with the puzzle's rules from a full grid, or
    /// `None` if the grid does not fit them.
    pub fn new(
        givens: &Grid<T>,
        limits: &Limits,
        search: impl FnMut(&mut [T], &mut Budget) -> Result<bool, Stop> + Send + 'static,
        build: impl Fn(Grid<T>) -> Option<P> + Send + Sync + 'static,
    ) -> Self {
        let listing = Listing {
            search: Box::new(search),
            givens: givens.clone(),
            grid: givens.clone(),
            limits: limits.clone(),
            meter: None,
            representatives: None,
            found: 0,
            end: None,
            is_endless: false,
        };
        Self { build: Arc::new(build), listing }
    }

    /// Like [`new`](Self::new), with the generic [`Backtracker`] on `rules` as the search.
    pub fn by_backtracking(
        givens: &Grid<T>,
        limits: &Limits,
        rules: impl Rules<T> + Send + 'static,
        build: impl Fn(Grid<T>) -> Option<P> + Send + Sync + 'static,
    ) -> Self {
        Self::new(givens, limits, Backtracker::new(rules).into_search(givens), build)
    }

    /// For searches: says that there is no end to the solutions.
    pub fn endless(mut self) -> Self {
        self.listing.is_endless = true;
        self
    }

    /// For searches that are built on others: the search alone, which keeps to the budget that it
    /// is called with.
    pub fn into_search(
        self,
    ) -> impl FnMut(&mut [T], &mut Budget) -> Result<bool, Stop> + Send + use<P, T> {
        let Listing { mut search, mut grid, .. } = self.listing;
        move |cells, budget| {
            let is_found = search(grid.cells_mut(), budget)?;
            cells.copy_from_slice(grid.cells());
            Ok(is_found)
        }
    }

    /// The same solutions, each converted to another type of board.
    pub fn wrapped<Q>(self, wrap: impl Fn(P) -> Q + Send + Sync + 'static) -> Solutions<Q, T>
    where
        P: 'static,
    {
        let Self { build, listing } = self;
        Solutions { build: Arc::new(move |grid| build(grid).map(&wrap)), listing }
    }

    /// Goes on to the next solution and lends its cells. Unlike `next`, this builds no board.
    #[inline]
    pub fn next_grid(&mut self) -> Option<&Grid<T>> {
        let listing = &mut self.listing;
        listing.end = listing.end.or_else(|| listing.advance().err());
        listing.end.is_none().then_some(&listing.grid)
    }

    /// The solution that [`next_grid`](Self::next_grid) has just lent, as a board.
    pub fn current(&self) -> Option<P> {
        let Listing { grid, found, end, .. } = &self.listing;
        (*found > 0 && end.is_none()).then(|| (self.build)(grid.clone())).flatten()
    }

    /// How many solutions have been given. The count is exact once they are proved to be all.
    pub fn found(&self) -> Count {
        let found = self.listing.found;
        match self.listing.end {
            Some(End::Exhausted) => Count::exact(found),
            Some(End::Stopped(stop)) => Count::stopped(found, stop),
            Some(End::Enough) | None => Count::at_least(found),
        }
    }

    /// Why the search gave up, if it did.
    pub fn stop(&self) -> Option<Stop> {
        self.found().stop()
    }

    /// Whether the solutions are known to have no end.
    pub fn is_endless(&self) -> bool {
        self.listing.is_endless
    }

    /// Stops the clock of the time limit until the next solution is asked for. Otherwise it runs
    /// from the first request, also while the caller does other things.
    pub fn pause(&mut self) {
        let Listing { limits, meter, .. } = &mut self.listing;
        if let Some(meter) = meter.take() {
            *limits = Budget::resume(limits, meter).remaining();
        }
    }

    /// Keeps one of each set of solutions that are rotations or reflections of each other.
    /// `is_valid` says whether a full board keeps the rules.
    pub(crate) fn up_to_symmetry(mut self, is_valid: fn(&P) -> bool) -> Self
    where
        P: 'static,
    {
        let build = self.build.clone();
        let keeps_rules = Box::new(move |grid| build(grid).is_some_and(|board| is_valid(&board)));
        self.listing.representatives =
            Some(Representatives::new(&self.listing.givens, keeps_rules));
        self
    }
}

impl<T: NumberCell> Listing<T> {
    #[inline]
    fn advance(&mut self) -> Result<(), End> {
        if self.limits.solutions() == Some(self.found) {
            return Err(End::Enough);
        }
        let mut budget = match self.meter {
            Some(meter) => Budget::resume(&self.limits, meter),
            None => Budget::new(&self.limits),
        };
        loop {
            budget.spend(1).map_err(End::Stopped)?;
            if !(self.search)(self.grid.cells_mut(), &mut budget).map_err(End::Stopped)? {
                return Err(End::Exhausted);
            }
            let representatives = self.representatives.as_mut();
            if representatives.is_none_or(|them| them.includes(&self.grid, &self.givens)) {
                (self.meter, self.found) = (Some(budget.meter()), self.found + 1);
                return Ok(());
            }
        }
    }
}

impl<P, T: NumberCell> Iterator for Solutions<P, T> {
    type Item = P;

    fn next(&mut self) -> Option<P> {
        self.next_grid()?;
        Some(self.current().expect("a solution fits the rules of its puzzle"))
    }
}

impl<P, T: NumberCell> FusedIterator for Solutions<P, T> {}

impl<P, T: NumberCell> fmt::Debug for Solutions<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("found", &self.found()).finish_non_exhaustive()
    }
}
