//! The plain rules, for the generic backtracker and as the reference for every fast engine.

use grid_core::{Grid, Position, Rules};

use crate::Numbrix;

#[derive(Clone)]
struct PathRules(Numbrix);

impl Numbrix {
    /// The rules of this board, for the generic [`Backtracker`](crate::Backtracker).
    pub fn rules(&self) -> impl Rules + Clone + Send + Sync + use<> {
        PathRules(self.clone())
    }
}

impl Rules for PathRules {
    fn values(&self, _: &Grid) -> Vec<u32> {
        (1..=self.0.last_number()).collect()
    }

    /// No number twice, and no two numbers further apart on the board than they are in counting.
    fn allows(&self, grid: &Grid, at: Position, value: &u32) -> bool {
        let is_open = grid.is_valid(at.row(), at.column()) && self.is_open(at);
        is_open
            && (1..=self.0.last_number()).contains(value)
            && grid.iter().all(|(other, &held)| {
                held == 0 || self.0.moves().distance(at, other) <= held.abs_diff(*value) as usize
            })
    }

    fn is_open(&self, at: Position) -> bool {
        !self.0.is_blocked(at)
    }
}
