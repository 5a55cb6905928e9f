//! Searching and reasoning on a board whose cells have marks.

use std::ops::ControlFlow;

use grid_core::{Budget, Count, Limits, Marks, Outcome, Position, Stop};
use sudoku_logic::{Proof, Rating, Reasoner, State, Step, Technique};

use crate::Board;
use crate::faults::{bit, values};

impl Board {
    /// The values that no house of the cell holds.
    pub(crate) fn values_left_at(&self, at: Position) -> Option<Vec<u32>> {
        self.grid.get_value(at.row(), at.column())?;
        let cell = (at.row() - 1) * self.side() + at.column() - 1;
        let peers = self.layout.houses_of(cell).flat_map(|house| self.layout.cells_of(house));
        let held = peers.fold(0, |held, peer| held | bit(self.grid.cells()[peer]));
        Some(values(self.all_values() & !held).collect())
    }

    pub(crate) fn solve_marked(
        &self,
        marks: &Marks,
        known: Option<&Self>,
        limits: &Limits,
    ) -> Outcome<Self> {
        let (masks, budget) = (self.masks(marks), &mut Budget::new(limits));
        let known = known.filter(|known| known.side() == self.side());
        let known = known.map(|known| known.with_bytes(<[u8]>::to_vec));
        let outcome = sudoku_engine::solve_among(self.layout, &masks, known.as_deref(), budget);
        outcome.map(|cells| self.with_cells(&cells))
    }

    pub(crate) fn count_marked(&self, marks: &Marks, limits: &Limits) -> Count {
        sudoku_engine::count_among(self.layout, &self.masks(marks), &mut Budget::new(limits))
    }

    pub(crate) fn walk(
        &self,
        marks: &Marks,
        solution: &Self,
        limits: &Limits,
        take: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        self.reason(marks, solution, limits, |reasoner, state, budget| {
            reasoner.walk(state, &|value| self.name(value), budget, take)
        })
    }

    pub(crate) fn find(
        &self,
        technique: Technique,
        marks: &Marks,
        solution: &Self,
        limits: &Limits,
    ) -> Result<Vec<Step>, Stop> {
        self.reason(marks, solution, limits, |reasoner, state, budget| {
            reasoner.steps_using(state, technique, &|value| self.name(value), budget)
        })
    }

    pub(crate) fn rate_marked(
        &self,
        marks: &Marks,
        solution: &Self,
        limits: &Limits,
    ) -> Result<Rating, Stop> {
        let rating = self.reason(marks, solution, limits, |reasoner, state, budget| {
            reasoner.rate(state, budget)
        })?;
        Ok(rating.expect("trial and error applies to any board with a blank"))
    }

    fn reason<T>(
        &self,
        marks: &Marks,
        solution: &Self,
        limits: &Limits,
        work: impl FnOnce(Reasoner, State, &mut Budget) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let budget = &mut Budget::new(limits);
        let needs_marks =
            !marks.is_empty() && self.solve_other_within(solution, limits).settled()?.is_some();
        let (masks, solution) = (self.masks(marks), solution.with_bytes(<[u8]>::to_vec));
        let proof = if needs_marks { Proof::UniqueAmongCandidates } else { Proof::Unique };
        self.with_bytes(|cells| {
            let candidates = (!marks.is_empty()).then_some(&masks[..]);
            let state = State { cells, candidates, proof: proof(&solution) };
            work(Reasoner::new(self.layout), state, budget)
        })
    }

    /// For each cell, the set of values that its given and its marks allow.
    pub(crate) fn masks(&self, marks: &Marks) -> Vec<u64> {
        let mask = |(at, &given): (Position, &u32)| {
            let own = if given == 0 { self.all_values() } else { bit(given) };
            values(own).filter(|&value| marks.allows(at, value)).map(bit).sum()
        };
        self.grid.iter().map(mask).collect()
    }
}
