//! The verbs that search.

use grid_core::{Backtracker, Budget, Count, Engine, Limits, Outcome, Stop};

use crate::map::{Map, Path};
use crate::{Numbrix, portfolio};

impl Numbrix {
    /// A solution; `None` is a proof that there is none.
    #[must_use]
    pub fn solve(&self) -> Option<Self> {
        self.solve_within(&Limits::new()).solution()
    }

    /// Like [`solve`](Self::solve), but it may be stopped.
    pub fn solve_within(&self, limits: &Limits) -> Outcome<Self> {
        self.find(None, &mut Budget::new(limits)).into()
    }

    /// A solution other than `known`. If `known` is a solution, "unsolvable" proves it unique.
    pub fn solve_other_within(&self, known: &Self, limits: &Limits) -> Outcome<Self> {
        self.find(Some(known), &mut Budget::new(limits)).into()
    }

    /// How many solutions there are. A path and its reverse are two.
    pub fn count(&self) -> Count {
        self.count_within(&Limits::new())
    }

    /// Like [`count`](Self::count), but it may be stopped or end at a number of solutions.
    pub fn count_within(&self, limits: &Limits) -> Count {
        if self.needs_backtracker(limits) {
            return Backtracker::new(self.rules()).count_within(self.grid(), limits);
        }
        Map::new(self)
            .map_or(Count::exact(0), |map| portfolio::count(&map, &mut Budget::new(limits)))
    }

    /// Whether there is exactly one solution.
    pub fn is_unique(&self) -> bool {
        grid_core::Puzzle::is_unique(self)
    }

    /// A solution whose numbers are not those of `known`.
    pub(crate) fn find(
        &self,
        known: Option<&Self>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        if self.needs_backtracker(budget.limits()) {
            let (backtracker, limits) = (Backtracker::new(self.rules()), budget.remaining());
            let outcome = match known {
                Some(known) => backtracker.solve_other_within(self.grid(), known.grid(), &limits),
                None => backtracker.solve_within(self.grid(), &limits),
            };
            return outcome.map(|grid| self.filled(grid)).settled();
        }
        let Some(map) = Map::new(self) else { return Ok(None) };
        let known = known.and_then(|known| self.path_of(known));
        // With no givens, the reverse of a solution is another solution.
        let path = match known {
            Some(known) if !map.has_givens() => Some(known.into_iter().rev().collect()),
            None if !map.has_givens() && self.blocked().next().is_none() => Some(zigzag(&map)),
            _ => portfolio::find(&map, known.as_deref(), 0, budget)?,
        };
        Ok(path.map(|path| self.filled(map.grid(&path))))
    }

    /// The engines work with steps, and a path of one cell has none.
    pub(crate) fn needs_backtracker(&self, limits: &Limits) -> bool {
        limits.engine() == Engine::Backtrack || self.length() == 1
    }

    /// The path of `other`, if its numbers are a solution of this board.
    fn path_of(&self, other: &Self) -> Option<Path> {
        let other = self.with_grid(other.grid().clone()).ok()?;
        let mut pairs = self.cells().iter().zip(other.cells());
        let keeps_givens = pairs.all(|(&given, &number)| given == 0 || given == number);
        let map = Map::new(&other).filter(|map| keeps_givens && map.gaps.is_empty())?;
        let is_joined =
            map.givens.is_sorted_by(|&from, &to| map.distance(from.into(), to.into()) == 1);
        is_joined.then_some(map.givens)
    }
}

/// The path along each row of a full rectangle in turn, there and back.
fn zigzag(map: &Map) -> Path {
    let mut path: Path = map.open_spots().map(|spot| spot as u16).collect();
    path.chunks_mut(map.columns).skip(1).step_by(2).for_each(<[u16]>::reverse);
    path
}
