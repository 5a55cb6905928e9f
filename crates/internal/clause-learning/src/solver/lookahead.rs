//! Lookahead: trying a literal at level 0 to see what propagation makes of it. It finds failed
//! literals, and chooses the variable on which a search is split into cubes.

use grid_core::{Budget, Stop};

use super::Solver;
use crate::Literal;
use crate::trail::{Reason, Value};

/// The most active variables among which a split looks for the one with most consequences on both
/// sides. More gives more even halves, on variables that matter less.
const SPLIT_CANDIDATES: usize = 20;

impl Solver {
    /// Cube and conquer: keeps the solutions in which some variable is true, and returns a solver
    /// for the rest. Both know all that has been learned. `None` if no variable is open.
    pub fn split(&mut self) -> Option<Self> {
        self.propagate_at_root();
        if self.is_refuted {
            return None;
        }
        let candidates = self.order.most_active(&self.trail, SPLIT_CANDIDATES);
        let literal = candidates.into_iter().rev().max_by_key(|&literal| {
            let [one, other] = [literal, !literal].map(|side| self.look_ahead(side).unwrap_or(0));
            one.saturating_mul(other)
        })?;
        let mut other = self.clone();
        self.trail.assign(literal, Reason::None);
        other.trail.assign(!literal, Reason::None);
        Some(other)
    }

    /// Failed-literal probing: makes false each variable whose truth leads straight to a conflict.
    ///
    /// # Errors
    ///
    /// The budget ran out. What was found until then stays.
    pub fn probe(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        self.propagate_at_root();
        for literal in (0..self.trail.variable_count()).map(Literal::positive) {
            let is_open = !self.is_refuted && self.trail.value(literal) == Value::Unassigned;
            if is_open && self.look_ahead(literal).is_none() {
                self.trail.assign(!literal, Reason::None);
                self.propagate_at_root();
            }
            self.charge(budget)?;
        }
        Ok(())
    }

    /// How many literals a decision at level 0 makes true; `None` if it leads to a conflict.
    fn look_ahead(&mut self, literal: Literal) -> Option<usize> {
        self.trail.decide(literal);
        let outcome = self.propagate();
        let count = self.trail.literals().len() - self.trail.end_of(0);
        self.undo(0);
        outcome.ok().map(|()| count)
    }

    fn propagate_at_root(&mut self) {
        self.return_to_root();
        self.is_refuted |= self.propagate().is_err();
    }
}
