//! [`Numbrix`] as a [`Puzzle`]: its look, its instructions, and its verbs for generic code.

use std::ops::ControlFlow;

use grid_core::{
    Adjacency, Analysis, Budget, Check, Conflict, Count, Disguise, GenerateError, Generated, Grid,
    Limits, Look, Marks, Outcome, Position, Puzzle, Recipe, Solutions, Stop,
};

use crate::{BoardError, Moves, Numbrix, Rating, Step, Technique};

impl Puzzle for Numbrix {
    type Cell = u32;
    type Technique = Technique;
    type Error = BoardError;

    fn look(&self) -> Look {
        let is_king = self.moves() == Moves::King;
        let adjacency = if is_king { Adjacency::SidesAndCorners } else { Adjacency::Sides };
        Look::new().with_path(adjacency).with_blocked(self.blocked())
    }

    fn instructions(&self) -> String {
        let touch = if self.moves() == Moves::King { "a side or a corner" } else { "a side" };
        format!("Fill in 1 to {} so that consecutive numbers share {touch}.", self.last_number())
    }

    fn grid(&self) -> &Grid {
        self.grid()
    }

    fn with_grid(&self, grid: Grid) -> Result<Self, BoardError> {
        self.with_grid(grid)
    }

    fn check(&self) -> Check {
        self.check()
    }

    fn obstacle(&self) -> Option<Conflict> {
        self.obstacle()
    }

    fn solve_within(&self, limits: &Limits) -> Outcome<Self> {
        self.solve_within(limits)
    }

    fn solve_other_within(&self, known: &Self, limits: &Limits) -> Outcome<Self> {
        self.solve_other_within(known, limits)
    }

    fn count_within(&self, limits: &Limits) -> Count {
        self.count_within(limits)
    }

    fn solutions_within(&self, limits: &Limits) -> Solutions<Self> {
        self.solutions_within(limits)
    }

    fn canonical_disguise(&self, _: &Limits) -> Result<Disguise, Stop> {
        Ok(self.least_disguise())
    }

    fn random_disguise(&self, seed: u64) -> Option<Disguise> {
        self.some_disguise(seed)
    }

    fn disguised(&self, disguise: &Disguise) -> Option<Self> {
        self.in_disguise(disguise)
    }

    fn hint_within(&self, limits: &Limits) -> Analysis<Option<Step>> {
        self.hint_within(limits)
    }

    fn explain_within(&self, limits: &Limits) -> Analysis<Vec<Step>> {
        self.explain_within(limits)
    }

    fn rate_within(&self, limits: &Limits) -> Analysis<Rating> {
        self.rate_within(limits)
    }

    fn candidates_at(&self, at: Position) -> Option<Vec<u32>> {
        self.numbers_left_at(at)
    }

    fn techniques(&self) -> Vec<Technique> {
        Technique::ALL.to_vec()
    }

    fn steps_from(
        &self,
        marks: &Marks,
        solution: &Self,
        limits: &Limits,
        take: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        self.reason(marks, solution, &mut Budget::new(limits), |it, budget| it.walk(budget, take))
    }

    fn steps_using(
        &self,
        technique: Technique,
        marks: &Marks,
        solution: &Self,
        limits: &Limits,
    ) -> Result<Vec<Step>, Stop> {
        self.reason(marks, solution, &mut Budget::new(limits), |it, budget| {
            it.every(technique, budget)
        })
    }

    fn rate_from(&self, marks: &Marks, solution: &Self, limits: &Limits) -> Result<Rating, Stop> {
        self.reason(marks, solution, &mut Budget::new(limits), |it, budget| it.rating(budget))
    }

    fn generate_within(
        &self,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<Generated<Self>, GenerateError> {
        self.generate_within(recipe, limits)
    }
}
