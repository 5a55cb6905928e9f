//! The canonical form of a board, and its random disguises.

use grid_core::{Budget, Disguise, Limits, Stop};
use search_kit::Rng;
use sudoku_symmetry::Shape;

use crate::{Board, Kind};

impl Board {
    pub(crate) fn least_disguise(&self, limits: &Limits) -> Result<Disguise, Stop> {
        let budget = &mut Budget::new(limits);
        let arrangement =
            self.with_bytes(|cells| sudoku_symmetry::canonical(self.shape(), cells, budget))?;
        let disguise = Disguise::new(self.side(), arrangement.sources());
        // Digits are named in the order in which they appear, and then those that do not.
        let digits = disguise.sources().iter().map(|&source| self.grid.cells()[source] as usize);
        let (mut names, mut used) = (vec![0; self.side()], 0);
        for digit in digits.filter(|&digit| digit != 0).chain(1..=self.side()) {
            if names[digit - 1] == 0 {
                used += 1;
                names[digit - 1] = used;
            }
        }
        Ok(disguise.with_names(names))
    }

    pub(crate) fn some_disguise(&self, seed: u64) -> Disguise {
        let (rng, mut names) = (&mut Rng::new(seed), Vec::from_iter(1..=self.side() as u32));
        rng.shuffle(&mut names);
        let arrangement = sudoku_symmetry::random(self.shape(), rng);
        Disguise::new(self.side(), arrangement.sources()).with_names(names)
    }

    fn shape(&self) -> Shape {
        let (box_height, box_width) = (self.boxes().height(), self.boxes().width());
        Shape { box_height, box_width, has_diagonals: self.kind() == Kind::XSudoku }
    }
}
