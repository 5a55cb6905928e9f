//! The canonical form of a board, and its random disguises.

use grid_core::{Disguise, Limits, Puzzle};
use search_kit::Rng;

use crate::Numbrix;

impl Numbrix {
    /// One board for all that are the same in disguise: rotated, reflected, or with the path
    /// reversed. It has no more rows than columns.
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

    pub(crate) fn least_disguise(&self) -> Disguise {
        let form = |disguise: &Disguise| {
            let board = self.in_disguise(disguise)?;
            Some((board.rows(), board.blocked_cells().to_vec(), board.cells().to_vec()))
        };
        self.disguises().min_by_key(form).expect("the identity is one")
    }

    pub(crate) fn some_disguise(&self, seed: u64) -> Option<Disguise> {
        self.disguises().nth(Rng::new(seed).below(16))
    }

    /// The board in a disguise, which moves its blocked cells too.
    pub(crate) fn in_disguise(&self, disguise: &Disguise) -> Option<Self> {
        let grid = disguise.apply(self.grid())?;
        let blocked = disguise.sources().iter().map(|&source| self.blocked_cells()[source]);
        Self::assemble(grid, blocked.collect(), self.moves()).ok()
    }

    fn disguises(&self) -> impl Iterator<Item = Disguise> {
        let total = i64::from(self.last_number()) + 1;
        let isometries = Disguise::isometries(self.rows(), self.columns());
        isometries.flat_map(move |it| [it.clone(), it.with_complement(total)])
    }
}
