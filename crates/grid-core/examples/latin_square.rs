//! A kind of puzzle with every verb, written outside the solver crates.
//!
//! The backtracker does the searching, and the one technique is to try each value in a cell.
//! Run it with `cargo run -p grid-core --example latin_square`.

use grid_core::{
    Analysis, Backtracker, Check, Conflict, Count, GenerateError, Generated, Grade, Grid, Limits,
    Look, Outcome, Position, Puzzle, Rating, Recipe, Rule, Rules, Step, StepOf,
};

/// No value twice in a row or a column.
struct Latin;

impl Rules for Latin {
    fn values(&self, grid: &Grid) -> Vec<u32> {
        (1..=grid.row_count() as u32).collect()
    }

    fn allows(&self, grid: &Grid, at: Position, value: &u32) -> bool {
        let sees = |other: Position| (other.row() == at.row()) != (other.column() == at.column());
        !grid.iter().any(|(other, held)| sees(other) && held == value)
    }
}

#[derive(Clone)]
pub(crate) struct LatinSquare(pub(crate) Grid);

impl LatinSquare {
    fn only_solution(&self, limits: &Limits) -> Analysis<Self> {
        Analysis::unique(|known| match known {
            Some(known) => self.solve_other_within(known, limits).settled(),
            None => self.solve_within(limits).settled(),
        })
    }
}

impl Puzzle for LatinSquare {
    type Cell = u32;
    type Technique = &'static str;
    type Error = std::convert::Infallible;

    fn grid(&self) -> &Grid {
        &self.0
    }

    fn with_grid(&self, grid: Grid) -> Result<Self, Self::Error> {
        Ok(Self(grid))
    }

    fn look(&self) -> Look {
        Look::new()
    }

    fn instructions(&self) -> String {
        format!("Fill each row and column with 1 to {}.", self.0.row_count())
    }

    fn check(&self) -> Check {
        let filled = self.0.iter().filter(|(_, value)| **value != 0);
        let conflicts = filled.filter(|&(at, value)| !Latin.allows(&self.0, at, value));
        let conflict = |(at, _)| Conflict::new(Rule::Numbers, vec![at], format!("{at} repeats"));
        Check::new(conflicts.map(conflict).collect(), self.0.cells().len() - self.0.filled_count())
    }

    fn solve_within(&self, limits: &Limits) -> Outcome<Self> {
        Backtracker::new(Latin).solve_within(&self.0, limits).map(Self)
    }

    fn solve_other_within(&self, known: &Self, limits: &Limits) -> Outcome<Self> {
        Backtracker::new(Latin).solve_other_within(&self.0, &known.0, limits).map(Self)
    }

    fn count_within(&self, limits: &Limits) -> Count {
        Backtracker::new(Latin).count_within(&self.0, limits)
    }

    fn explain_within(&self, limits: &Limits) -> Analysis<Vec<StepOf<Self>>> {
        self.only_solution(limits).map(|solution| {
            let blanks = solution.0.iter().filter(|&(at, _)| self.0[at] == 0);
            let step = |(at, &value): (Position, &u32)| {
                Step::new("trial", format!("Only {value} works in {at}.")).placing([(at, value)])
            };
            blanks.map(step).collect()
        })
    }

    fn rate_within(&self, limits: &Limits) -> Analysis<Rating<&'static str>> {
        self.only_solution(limits).map(|_| Rating::new(10, Grade::Easy, Some("trial")))
    }

    /// Starts from a cyclic square, and removes each given that can be spared.
    fn generate_within(
        &self,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<Generated<Self>, GenerateError> {
        let side = self.0.row_count();
        let shift = recipe.seed() as usize % side;
        let mut solution = Self(Grid::square(side));
        for (cell, value) in solution.0.cells_mut().iter_mut().enumerate() {
            *value = ((cell / side + cell + shift) % side) as u32 + 1;
        }
        let mut puzzle = solution.clone();
        for orbit in recipe.symmetry().orbits(side, side)? {
            let mut fewer = puzzle.clone();
            orbit.iter().for_each(|&cell| fewer.0.cells_mut()[cell] = 0);
            if fewer.solve_other_within(&solution, limits).settled()?.is_none() {
                puzzle = fewer;
            }
        }
        Ok(Generated::new(puzzle, solution))
    }
}

fn main() -> Result<(), GenerateError> {
    let (puzzle, _) = LatinSquare(Grid::square(4)).generate(&Recipe::new(1))?.into_parts();
    println!("{}\n{}\n\nSolutions: {}", puzzle.instructions(), puzzle.grid(), puzzle.count());
    if let Analysis::Done(Some(step)) = puzzle.hint() {
        println!("Hint: {step}");
    }
    Ok(())
}
