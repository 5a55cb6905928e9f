//! Implied constraints: they follow from the rules, and make propagation see more.

mod elimination;
mod equations;
mod innies;
mod overlaps;
mod peers;

use crate::network::{Constraint, Network};
use elimination::short_combinations;
use equations::Equation;
use peers::Peers;

/// The most innies and outies in an equation, at first and once the lanes search.
const MAX_INNIES: [i32; 2] = [3, 5];

/// The most cells in a combination of sums. Longer ones seldom prune.
const MAX_COMBINED_CELLS: usize = 8;

/// The most constraints that combinations add. Each slows every sweep.
const MAX_COMBINED: usize = 30;

/// The coefficients that the search for combinations looks at.
const ELIMINATION_WORK: usize = 2_000_000;

/// How much is spent on finding implied constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    /// Short innies and outies: microseconds.
    Quick,
    /// Also the overlaps of houses and cages: tens of microseconds.
    Overlaps,
    /// Also short combinations of all the sums: about a millisecond.
    Thorough,
}

/// Makes `network` the plain one with implied constraints. It has the same solutions within `masks`.
pub(crate) fn strengthen(plain: &Network, masks: &[u16], effort: Effort, network: &mut Network) {
    network.clone_from(plain);
    let (houses, peers) = (overlaps::houses(plain), Peers::new(plain));
    let is_sum = |constraint: &Constraint| matches!(constraint, Constraint::Sum { .. });
    // A sum is stated again, now that it is known which of its cells differ.
    network.constraints.retain(|constraint| !is_sum(constraint));
    let sums = plain.constraints.iter().filter(|constraint| is_sum(constraint));
    for mut equation in sums.filter_map(|sum| Equation::of(sum, plain, masks)) {
        equation.state(&peers, network);
    }
    if effort == Effort::Thorough {
        let equations = plain
            .constraints
            .iter()
            .filter_map(|constraint| Equation::of(constraint, plain, masks));
        let equations: Vec<_> = equations.collect();
        let limit = network.constraints.len() + MAX_COMBINED;
        for mut equation in
            short_combinations(&equations, masks.len(), MAX_COMBINED_CELLS, ELIMINATION_WORK)
        {
            if network.constraints.len() < limit {
                equation.state(&peers, network);
            }
        }
    }
    let has_cages = plain.constraints.iter().any(is_cage);
    if has_cages {
        innies::add(
            plain,
            &houses,
            &peers,
            masks,
            MAX_INNIES[usize::from(effort > Effort::Quick)],
            network,
        );
    }
    peers.restrict_pairs(network);
    if effort > Effort::Quick {
        // Among cages, locked candidates cost more than they prune.
        if !has_cages {
            overlaps::add_locked_candidates(&houses, network);
        }
        overlaps::add_leftovers(&houses, network);
        overlaps::add_cage_overlaps(&houses, network);
    }
}

fn is_cage(constraint: &Constraint) -> bool {
    matches!(constraint, Constraint::Combination { sum: Some(_), .. })
}

/// Whether any clue is a sum, from which others may follow.
pub(crate) fn has_sums(network: &Network) -> bool {
    network
        .constraints
        .iter()
        .any(|constraint| is_cage(constraint) || matches!(constraint, Constraint::Sum { .. }))
}
