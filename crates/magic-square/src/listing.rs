//! Listing every solution.

use grid_core::{Budget, Engine, Grid, Limits, Solutions, Stop};
use search_kit::listing::{self, Enumeration};

use crate::lattice::{self, IntegerSolution};
use crate::solve::Prepared;
use crate::{MagicSquare, Numbers, search};

impl MagicSquare {
    /// Every solution, each once. Rotations and reflections count as different.
    ///
    /// With [`Numbers::Any`] there may be no end to them. They then spread out from a solution in
    /// small numbers, in up to 24 independent directions.
    pub fn solutions(&self) -> Solutions<Self, Option<i64>> {
        self.solutions_within(&Limits::new())
    }

    /// Like [`solutions`](Self::solutions), but it may be stopped or end at a number of them.
    pub fn solutions_within(&self, limits: &Limits) -> Solutions<Self, Option<i64>> {
        let square = self.clone();
        let build = move |grid: Grid<_>| Some(square.with_cells(grid.cells().to_vec()));
        if *self.numbers() == Numbers::Any {
            let solutions = Solutions::new(self.grid(), limits, self.lattice_points(), build);
            if self.count_within(limits).is_endless() { solutions.endless() } else { solutions }
        } else if limits.engine() == Engine::Backtrack {
            Solutions::by_backtracking(self.grid(), limits, self.rules(), build)
        } else {
            listing::solutions(self, limits, enumeration)
        }
    }

    /// The search of a square of any numbers: one solution plus each combination of the kernel.
    fn lattice_points(
        &self,
    ) -> impl FnMut(&mut [Option<i64>], &mut Budget) -> Result<bool, Stop> + use<> {
        let square = self.clone();
        let mut state: Option<(IntegerSolution, Shells)> = None;
        move |cells, budget| {
            let (solution, shells) = match &mut state {
                Some((solution, _)) if !solution.has_others => return Ok(false),
                Some((solution, shells)) => (&*solution, shells.advance().ok_or(Stop::TooLarge)?),
                None if square.precheck().is_err() => return Ok(false),
                None => {
                    let Some(solution) = lattice::solve_with_kernel(&square, budget)? else {
                        return Ok(false);
                    };
                    let shells = Shells { ranks: vec![0; solution.kernel.len()], radius: 0 };
                    let (solution, shells) = state.insert((solution, shells));
                    (&*solution, &*shells)
                }
            };
            budget.spend((cells.len() * (1 + solution.kernel.len()) / 8) as u64)?;
            cells.copy_from_slice(solution.square.cells());
            for (changes, times) in solution.kernel.iter().zip(shells.point()) {
                lattice::shift(cells, square.order(), changes, times)?;
            }
            Ok(true)
        }
    }
}

fn enumeration(
    square: &MagicSquare,
    budget: &mut Budget,
) -> Result<Option<Enumeration<Option<i64>>>, Stop> {
    budget.spend(square.cells().len() as u64)?;
    let Ok(Some(precheck)) = square.precheck() else { return Ok(None) };
    Ok(match square.prepare(precheck, &mut None) {
        Prepared::Unsolvable => None,
        Prepared::Full(square) => Some(listing::only(square.cells().to_vec())),
        Prepared::Open(residual) => Some(search::enumeration(&residual)),
    })
}

/// The points of a whole-number lattice, in order of their largest coordinate.
struct Shells {
    /// The place of each coordinate in the order 0, 1, −1, 2, −2 …
    ranks: Vec<i64>,
    radius: i64,
}

impl Shells {
    fn point(&self) -> impl Iterator<Item = i64> {
        self.ranks.iter().map(|&rank| if rank % 2 == 1 { (rank + 1) / 2 } else { -rank / 2 })
    }

    /// Goes on to the next point; `None` if the lattice has no dimension.
    fn advance(&mut self) -> Option<&Self> {
        match self.ranks.iter().position(|&rank| rank < 2 * self.radius) {
            Some(place) => {
                self.ranks[..place].fill(0);
                self.ranks[place] += 1;
            }
            None => {
                self.ranks.fill(0);
                self.radius += 1;
            }
        }
        // The points inside the shell have been listed.
        let on_shell = 2 * self.radius - 1;
        if self.ranks.iter().all(|&rank| rank < on_shell) {
            *self.ranks.first_mut()? = on_shell;
        }
        Some(self)
    }
}
