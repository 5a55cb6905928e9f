//! Clause learning, which takes turns with the tree search on a long run.

use clause_learning::{Literal, SatStatus, Solver};
use grid_core::{Budget, Stop};

use super::encoding::Encoding;
use super::tree::{Turn, Visitor};
use crate::digits::lowest;
use crate::network::Network;

/// A solver for the solutions that have not been shown yet.
pub(super) struct Learner {
    solver: Solver,
    side: usize,
    /// For each cell, `side` literals: it holds this digit.
    holds: Vec<Literal>,
    /// How many solutions have been ruled out.
    blocked: usize,
}

impl Learner {
    /// `None` if the network has a rule that cannot be written as clauses.
    pub(super) fn new(network: &Network, masks: &[u16]) -> Option<Self> {
        let Encoding { formula, holds, .. } = Encoding::new(network, masks)?;
        Some(Self { solver: Solver::new(formula, 0), side: network.side, holds, blocked: 0 })
    }

    /// Looks for solutions that are not among `shown`, and adds them to it until it has `room`
    /// masks. The turn ends when this much work finds none.
    pub(super) fn take_turn(
        &mut self,
        shown: &mut Vec<u16>,
        room: usize,
        work: u64,
        budget: &mut Budget,
        visit: Visitor,
    ) -> Result<Turn, Stop> {
        let cells = self.holds.chunks(self.side);
        while shown.len() < room {
            for solution in shown.chunks(cells.len()).skip(self.blocked) {
                self.solver.add_clause(
                    cells
                        .clone()
                        .zip(solution)
                        .map(|(cell, &mask)| !cell[lowest(mask) as usize - 1]),
                );
                self.blocked += 1;
            }
            match self.solver.run(work, budget)? {
                SatStatus::Satisfied => {}
                SatStatus::Unsatisfiable => return Ok(Turn::Exhausted),
                SatStatus::Paused => break,
            }
            let mask = |cell: &[Literal]| -> u16 {
                (0..)
                    .zip(cell)
                    .map(|(bit, &holds)| u16::from(self.solver.is_true(holds)) << bit)
                    .sum()
            };
            let start = shown.len();
            shown.extend(cells.clone().map(mask));
            if visit(&shown[start..]).is_break() {
                return Ok(Turn::Broken);
            }
        }
        Ok(Turn::Paused)
    }
}
