//! Linear equations on cells, and the constraints that state them.

use super::peers::Peers;
use crate::digits::{bit, lowest, sum_range};
use crate::layout::Cell;
use crate::network::{Constraint, MAX_RESIDUE_CELLS, Network, Relation};

/// The added cells less the subtracted ones make the total. A cell may be listed several times.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    pub(super) added: Vec<Cell>,
    pub(super) subtracted: Vec<Cell>,
    pub(super) total: i32,
}

impl Equation {
    /// The equation that a constraint states or implies, on the cells that are still open.
    pub(super) fn of(constraint: &Constraint, network: &Network, masks: &[u16]) -> Option<Self> {
        let total = match *constraint {
            Constraint::House(_) => sum_range(network.side, network.side).0 as i32,
            Constraint::Combination { sum, .. } => sum?.into(),
            Constraint::Pair(_, Relation::SumsTo(sum)) => sum.into(),
            Constraint::Pair(_, Relation::Plus(step)) => (-step).into(),
            Constraint::Sum { total, .. } => total,
            _ => return None,
        };
        let mut equation = Self { total, ..Self::default() };
        let mut push = |cells: &[Cell], is_negative| {
            cells.iter().for_each(|&cell| equation.push(cell, is_negative, masks))
        };
        match *constraint {
            Constraint::Sum { terms, .. } => {
                terms
                    .of(&network.terms)
                    .iter()
                    .for_each(|term| push(term.cells.of(&network.cells), term.is_negative));
            }
            Constraint::Pair([a, b], Relation::Plus(_)) => {
                [(a, false), (b, true)].into_iter().for_each(|(cell, sign)| push(&[cell], sign))
            }
            _ => push(network.scope(constraint), false),
        }
        Some(equation)
    }

    /// Adds or subtracts a cell. One that is placed only changes the total.
    pub(super) fn push(&mut self, cell: Cell, is_negative: bool, masks: &[u16]) {
        let mask = masks[usize::from(cell)];
        match (mask.is_power_of_two(), is_negative) {
            (true, false) => self.total -= lowest(mask) as i32,
            (true, true) => self.total += lowest(mask) as i32,
            (false, false) => self.added.push(cell),
            (false, true) => self.subtracted.push(cell),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.added.len() + self.subtracted.len()
    }

    /// Adds it to a network in its strongest form.
    pub(super) fn state(&mut self, peers: &Peers, network: &mut Network) {
        if self.added.is_empty() {
            std::mem::swap(&mut self.added, &mut self.subtracted);
            self.total = -self.total;
        }
        let (count, total) = (self.len(), self.total);
        match (&self.added[..], &self.subtracted[..]) {
            ([], _) => network.restrict(0, if total == 0 { !0 } else { 0 }),
            (&[cell], []) => network.restrict(cell, bit(total as u32)),
            (cells, []) if peers.all_differ(cells) => {
                network.cage(cells.iter().copied(), total.max(0) as u32)
            }
            (&[a, b], []) if a != b && (2..=32).contains(&total) => {
                network.pair([a, b], Relation::SumsTo(total as u8))
            }
            (&[a], &[b]) if a != b && total.abs() < 16 => {
                network.pair([a, b], Relation::Plus(-total as i8))
            }
            _ => {
                let added = peers.groups(&mut self.added).map(|group| (group, false));
                network.sum_of_groups(
                    added.chain(peers.groups(&mut self.subtracted).map(|group| (group, true))),
                    total,
                );
                if let Some(&Constraint::Sum { terms, total }) = network.constraints.last()
                    && count <= MAX_RESIDUE_CELLS
                {
                    network.constraints.push(Constraint::Residue { terms, total });
                }
            }
        }
    }
}
