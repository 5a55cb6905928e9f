//! Generating puzzles: blank the cells of a random square while deductions can restore them.
//!
//! Every deduction up to a short case split holds in all solutions, so a puzzle that they finish
//! has exactly one. An extreme puzzle goes one step further, with the search as its proof. Only
//! integer randomness and bounds on work decide anything, so a seed gives one puzzle everywhere.

use grid_core::{Budget, GenerateError, Generated, Grade, Limits, Recipe, Stop};
use search_kit::Rng;

use crate::logic::Reasoner;
use crate::search::Wanted;
use crate::{MagicSquare, Numbers, Options, construct, effort, lattice};

/// Attempts at a grade, times the order. Small squares need more luck, and cost less.
const ATTEMPTS: usize = 1200;
const MIN_ATTEMPTS: usize = 3;

/// Blanking is tried for this many cells for each line, which is every cell of a small square. In a
/// large one, more would add few blanks for the time.
const TRIES_FOR_EACH_LINE: usize = 6;

/// Generating holds about 110 bytes a cell, so a larger order would outgrow the 512 MB of a search.
const MAX_GENERATED_ORDER: usize = 2000;

/// The work allowed for one search, which is passed over if it needs more.
const SEARCH_WORK: u64 = 2_000_000;

/// Up to this order a random square is completed from random numbers in three cells in ten, and in
/// one cell fewer after each `TRIES_FOR_EACH_PREFILL` failures. Above it the engines are random
/// enough by themselves.
const MAX_PREFILLED_ORDER: usize = 5;
const TRIES_FOR_EACH_PREFILL: usize = 12;

impl MagicSquare {
    /// A new puzzle with this square's order and options, and one solution. The numbers on this
    /// square play no part.
    pub fn generate(&self, recipe: &Recipe) -> Result<Generated<Self>, GenerateError> {
        self.generate_within(recipe, &Limits::new())
    }

    /// Like [`generate`](Self::generate), but it may be stopped.
    pub fn generate_within(
        &self,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<Generated<Self>, GenerateError> {
        if self.order() > MAX_GENERATED_ORDER {
            return Err(GenerateError::Impossible(format!(
                "puzzles are made up to order {MAX_GENERATED_ORDER}, and a full square of any \
                 order by solving the empty one"
            )));
        }
        let (budget, rng) = (&mut Budget::new(limits), &mut Rng::new(recipe.seed()));
        let (order, empty) = (self.order(), self.with_cells(vec![None; self.cells().len()]));
        if let Some(conflict) = empty.obstacle() {
            return Err(GenerateError::Impossible(conflict.to_string()));
        }
        if let Some(grade) = recipe.grade().filter(|&grade| grade > Grade::Hard)
            && *self.numbers() == Numbers::Any
        {
            let reason =
                format!("a square of any numbers is never {grade}: algebra always solves it");
            return Err(GenerateError::Impossible(reason));
        }
        let ceiling = recipe.grade().unwrap_or(usual_ceiling(order));
        let mut orbits = recipe.symmetry().orbits(order, order)?;
        for _ in 0..(ATTEMPTS / order.max(order * order / 6)).max(MIN_ATTEMPTS) {
            let no_square =
                || GenerateError::Impossible("these numbers make no such square".into());
            let solution = empty.random_solution(rng, budget)?.ok_or_else(no_square)?;
            rng.shuffle(&mut orbits);
            let tried = &orbits[..orbits.len().min(TRIES_FOR_EACH_LINE * self.lines().count())];
            let puzzle = solution.with_blanks(tried, ceiling, budget)?;
            match recipe.grade() {
                Some(grade) if puzzle.rating(&solution, budget)?.grade() != grade => {}
                _ => return Ok(Generated::new(puzzle, solution)),
            }
        }
        Err(GenerateError::GradeNotFound(ceiling))
    }

    /// This full square with as many of `orbits` blanked as leave it no harder than `grade`.
    fn with_blanks(
        &self,
        orbits: &[Vec<usize>],
        grade: Grade,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (mut reasoner, mut kept) = (Reasoner::new(self), Vec::new());
        for orbit in orbits {
            orbit.iter().for_each(|&cell| reasoner.erase(cell));
            if !can_restore(&mut reasoner, orbit, grade, budget)? {
                orbit
                    .iter()
                    .for_each(|&cell| reasoner.write(cell, self.cells()[cell].unwrap_or(0)));
                kept.push(orbit);
            }
        }
        let puzzle = self.with_cells(reasoner.cells);
        for orbit in kept.into_iter().filter(|_| grade == Grade::Extreme) {
            let mut cells = puzzle.cells().to_vec();
            orbit.iter().for_each(|&cell| cells[cell] = None);
            let harder = self.with_cells(cells);
            if let Some(None) =
                effort::at_most(SEARCH_WORK, budget, |budget| harder.find(Some(self), budget))?
            {
                return Ok(harder);
            }
        }
        Ok(puzzle)
    }

    /// A random solution of this empty square.
    fn random_solution(&self, rng: &mut Rng, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let Ok(Some(precheck)) = self.precheck() else { return self.random_worksheet(rng, budget) };
        if self.order() <= MAX_PREFILLED_ORDER {
            let (mut numbers, mut places) =
                (precheck.stock.left(), Vec::from_iter(0..self.cells().len()));
            for attempt in
                (TRIES_FOR_EACH_PREFILL..TRIES_FOR_EACH_PREFILL * (places.len() * 3 / 10 + 1)).rev()
            {
                rng.shuffle(&mut numbers);
                rng.shuffle(&mut places);
                let mut cells = self.cells().to_vec();
                places
                    .iter()
                    .zip(&numbers)
                    .take(attempt / TRIES_FOR_EACH_PREFILL)
                    .for_each(|(&c, &n)| cells[c] = Some(n));
                let prefilled = self.with_cells(cells);
                if let Some(Some(solution)) =
                    effort::at_most(SEARCH_WORK, budget, |budget| prefilled.find(None, budget))?
                {
                    return Ok(Some(solution));
                }
            }
        } else if let Some(solution) = construct::random_pandiagonal(self, &precheck, rng) {
            return Ok(Some(solution));
        }
        self.search(precheck, Wanted::First, rng, budget, |_| true)
    }

    /// A random square of any numbers: a square of 1 to n², stretched and moved to its sum.
    fn random_worksheet(&self, rng: &mut Rng, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let (order, count) = (self.order() as i64, self.cells().len() as i64);
        let options = Options::new().with_variant(self.variant());
        let plain = self.clone().with_options(&options).ok();
        let plain = plain.filter(|_| self.variant().has_order(self.order()));
        let normal = plain.map(|plain| plain.random_solution(rng, budget)).transpose()?.flatten();
        let stretch = 1 + rng.below(4) as i64;
        let mut cells: Vec<i64> = match normal {
            Some(normal) => normal.cells().iter().flatten().map(|n| n * stretch).collect(),
            None => (0..count).map(|_| 1 + rng.below(count as usize) as i64).collect(),
        };
        let own_sum = cells.iter().sum::<i64>() / order;
        let shift =
            self.options().sum().map_or(rng.below(20) as i64, |sum| (sum - own_sum) / order);
        cells.iter_mut().for_each(|number| *number += shift);
        Ok(lattice::solve_from(self, cells, budget)?.map(|solution| solution.square))
    }
}

/// How hard a puzzle may be when no grade is asked for. Large squares are work enough as it is.
fn usual_ceiling(order: usize) -> Grade {
    match order {
        0..=12 => Grade::Hard,
        13..=40 => Grade::Medium,
        _ => Grade::Easy,
    }
}

/// Whether deductions up to `grade` fill in `cells`. From there the puzzle is known to be solvable.
fn can_restore(
    reasoner: &mut Reasoner,
    cells: &[usize],
    grade: Grade,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let is_restored =
        |reasoner: &Reasoner| cells.iter().all(|&cell| reasoner.cells[cell].is_some());
    let mut written = Vec::new();
    while !is_restored(reasoner)
        && let Some(deduction) = reasoner.next(grade, budget)?
    {
        reasoner.write(deduction.cell, deduction.number);
        written.push(deduction.cell);
    }
    let is_restored = is_restored(reasoner);
    written.into_iter().for_each(|cell| reasoner.erase(cell));
    Ok(is_restored)
}
