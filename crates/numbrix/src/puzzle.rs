//! [`Numbrix`] as a [`Puzzle`]: its look, its instructions, and its verbs for generic code.

use grid_core::{
    Adjacency, Analysis, Check, Conflict, Count, GenerateError, Generated, Grid, Limits, Look,
    Outcome, Puzzle, Recipe,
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

    fn hint_within(&self, limits: &Limits) -> Analysis<Option<Step>> {
        self.hint_within(limits)
    }

    fn explain_within(&self, limits: &Limits) -> Analysis<Vec<Step>> {
        self.explain_within(limits)
    }

    fn rate_within(&self, limits: &Limits) -> Analysis<Rating> {
        self.rate_within(limits)
    }

    fn generate_within(
        &self,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<Generated<Self>, GenerateError> {
        self.generate_within(recipe, limits)
    }
}
