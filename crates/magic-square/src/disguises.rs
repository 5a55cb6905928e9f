//! The canonical form of a square, and its random disguises.

use grid_core::{Budget, Disguise, Limits, Puzzle, Stop};
use search_kit::Rng;

use crate::{MagicSquare, Numbers};

impl MagicSquare {
    /// One square for all that are the same in disguise: rotated, reflected, or if it holds 1 to
    /// n², with each number k replaced by n² + 1 − k.
    #[must_use]
    pub fn canonical(&self) -> Self {
        Puzzle::canonical_within(self, &Limits::new()).expect("it has one, and nothing stops it")
    }

    /// The same puzzle in a disguise that is chosen by `seed`.
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        let disguised = self.random_disguise(seed).and_then(|it| self.disguised(&it));
        disguised.expect("its own disguise fits it")
    }

    pub(crate) fn least_disguise(&self, budget: &mut Budget) -> Result<Disguise, Stop> {
        let mut least: Option<(Self, Disguise)> = None;
        for disguise in self.disguises() {
            budget.spend(self.cells().len() as u64)?;
            if let Some(square) = self.in_disguise(&disguise)
                && least.as_ref().is_none_or(|least| square.cells() < least.0.cells())
            {
                least = Some((square, disguise));
            }
        }
        least.map(|least| least.1).ok_or(Stop::Unsupported)
    }

    pub(crate) fn some_disguise(&self, seed: u64) -> Option<Disguise> {
        let count = if self.has_complement() { 16 } else { 8 };
        self.disguises().nth(Rng::new(seed).below(count))
    }

    pub(crate) fn in_disguise(&self, disguise: &Disguise) -> Option<Self> {
        let grid = disguise.apply(self.grid()).filter(|grid| grid.row_count() == self.order())?;
        Some(self.with_cells(grid.cells().to_vec()))
    }

    fn has_complement(&self) -> bool {
        let is_own = |number: &i64| (1..=self.cells().len() as i64).contains(number);
        *self.numbers() == Numbers::Normal && self.cells().iter().flatten().all(is_own)
    }

    fn disguises(&self) -> impl Iterator<Item = Disguise> {
        let total = self.has_complement().then_some(self.cells().len() as i64 + 1);
        Disguise::isometries(self.order(), self.order()).flat_map(move |isometry| {
            let complement = total.map(|total| isometry.clone().with_complement(total));
            [isometry].into_iter().chain(complement)
        })
    }
}
