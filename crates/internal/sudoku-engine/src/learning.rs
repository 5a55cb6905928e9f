//! The direct SAT encoding of a board, for clause learning.
//!
//! Each candidate of an open cell is a variable. Each open cell, and each value that a house lacks,
//! is a group of which exactly one is true.

use clause_learning::{Formula, Literal, Solver};
use grid_core::{Budget, Stop};
use search_kit::bits;

pub(crate) use clause_learning::SatStatus;

use crate::Houses;

/// The recent conflicts that steer decisions. Every part of a Sudoku bears on every other, so it
/// pays to remember many.
const MEMORY: u32 = 200;

/// The candidates that all the learners of a board together may hold rules for: about 100 MB.
const MAX_CANDIDATES: usize = 600_000;

/// The memory of a learner's clauses at their least room, in candidates.
const LEARNED_CANDIDATES: usize = 14_000;

/// How many learners there is memory for, on a board with so many candidates.
pub(crate) fn max_learners(candidates: usize) -> usize {
    (MAX_CANDIDATES / (candidates + LEARNED_CANDIDATES)).max(1)
}

/// A search by clause learning, which can prove that a board has no solution, or no other.
#[derive(Clone, Debug)]
pub(crate) struct Learner {
    solver: Solver,
    variables: Variables,
}

impl Learner {
    /// Prepares to search a board with these candidates: a mask for each cell, with bit 0 for
    /// the value 1. No cell may have as a candidate a value that a peer is settled on.
    pub(crate) fn new(houses: &Houses, candidates: &[u64]) -> Self {
        let mut formula = Formula::new();
        formula.remember(MEMORY);
        let variables = Variables::new(candidates, &mut formula);
        let mut places = vec![Vec::new(); houses.side()];
        for house in 0..houses.count() {
            let mut settled = 0;
            for cell in houses.cells_of(house).iter().map(|&cell| usize::from(cell)) {
                if candidates[cell].is_power_of_two() {
                    settled |= candidates[cell];
                }
                variables.of_cell(cell).for_each(|(value, literal)| places[value].push(literal));
            }
            for (value, places) in places.iter_mut().enumerate() {
                if settled >> value & 1 == 0 {
                    formula.exactly_one(places.drain(..));
                }
                assert!(places.is_empty(), "a settled value is still a peer's candidate");
            }
        }
        Self { solver: Solver::new(formula, 0), variables }
    }

    /// Keeps to its share of the memory, as one of so many learners.
    pub(crate) fn among(mut self, learners: usize) -> Self {
        self.solver.share_memory(learners);
        self
    }

    /// Keeps a part of what is left to search, and returns a learner for the rest.
    pub(crate) fn split(&mut self) -> Option<Self> {
        Some(Self { solver: self.solver.split()?, variables: self.variables.clone() })
    }

    /// Rules out each candidate that leads straight to a conflict. Returns how many are ruled out
    /// by that and by all earlier runs.
    pub(crate) fn probe(&mut self, budget: &mut Budget) -> Result<usize, Stop> {
        self.solver.probe(budget)?;
        Ok(self
            .variables
            .literals
            .iter()
            .filter(|&&literal| self.solver.is_fixed(!literal))
            .count())
    }

    /// The mean number of decision levels in a learned clause.
    pub(crate) fn mean_glue(&self) -> f32 {
        self.solver.mean_glue()
    }

    /// Searches for about `slice` steps, going on from where the last run ended.
    pub(crate) fn run(&mut self, slice: u64, budget: &mut Budget) -> Result<SatStatus, Stop> {
        self.solver.run(slice, budget)
    }

    /// The solution that the last run found.
    pub(crate) fn solution(&self) -> Vec<u8> {
        let value_of = |(cell, mask): (usize, &u64)| {
            let chosen = self.variables.of_cell(cell).find(|&(_, l)| self.solver.is_true(l));
            chosen.map_or(mask.trailing_zeros() as u8, |(value, _)| value as u8) + 1
        };
        self.variables.candidates.iter().enumerate().map(value_of).collect()
    }

    /// Moves past the solution that the last run found, so that runs find each solution once.
    pub(crate) fn skip_solution(&mut self) {
        self.solver.skip_solution();
    }

    /// Rules out one filling of the board.
    pub(crate) fn exclude(&mut self, known: &[u8]) {
        let fits = |(&value, &mask): (&u8, &u64)| bits(mask).any(|bit| bit + 1 == value.into());
        if known.iter().zip(&self.variables.candidates).all(fits) {
            let differs = |(cell, &value): (usize, &u8)| {
                let mut candidates = self.variables.of_cell(cell);
                candidates.find(|&(bit, _)| bit + 1 == value.into()).map(|(_, literal)| !literal)
            };
            self.solver.add_clause(known.iter().enumerate().filter_map(differs));
        }
    }
}

/// The variable of each candidate of the open cells.
#[derive(Clone, Debug)]
struct Variables {
    candidates: Vec<u64>,
    /// The variables of cell `n` run from `bounds[n]` to `bounds[n + 1]` in `literals`.
    bounds: Vec<usize>,
    literals: Vec<Literal>,
}

impl Variables {
    /// Adds the variables to `formula`, with the group of each open cell.
    fn new(candidates: &[u64], formula: &mut Formula) -> Self {
        let (mut bounds, mut literals) = (vec![0], Vec::new());
        for mask in candidates {
            if !mask.is_power_of_two() {
                let (start, count) = (literals.len(), mask.count_ones());
                literals.extend((0..count).map(|_| formula.variable()));
                literals[start..].iter().for_each(|&l| formula.prefer(l, 1.0 / count as f32));
                formula.exactly_one(literals[start..].iter().copied());
            }
            bounds.push(literals.len());
        }
        Self { candidates: candidates.to_vec(), bounds, literals }
    }

    /// Each variable of a cell, after its value counted from 0. A settled cell has none.
    fn of_cell(&self, cell: usize) -> impl Iterator<Item = (usize, Literal)> {
        let literals = &self.literals[self.bounds[cell]..self.bounds[cell + 1]];
        bits(self.candidates[cell]).zip(literals.iter().copied())
    }
}
