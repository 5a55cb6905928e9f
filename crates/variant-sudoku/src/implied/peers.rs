//! Which cells must differ.

use crate::digits::MAX_SIDE;
use crate::layout::Cell;
use crate::network::{Constraint, Network, Relation};

/// For each cell, the set of its *peers*: the cells that cannot hold the same digit.
pub(super) struct Peers {
    words: usize,
    rows: Vec<u64>,
    equal: Vec<[Cell; 2]>,
}

impl Peers {
    pub(super) fn new(network: &Network) -> Self {
        let words = network.domains.len().div_ceil(64);
        let mut peers =
            Self { words, rows: vec![0; words * network.domains.len()], equal: Vec::new() };
        let mut set = vec![0; words];
        for constraint in &network.constraints {
            let cells = match constraint {
                Constraint::House(cells)
                | Constraint::Distinct(cells)
                | Constraint::Combination { cells, .. } => cells.of(&network.cells),
                Constraint::Pair(cells, Relation::Different | Relation::Greater) => cells,
                Constraint::Pair(cells, Relation::Plus(0)) => {
                    peers.equal.push(*cells);
                    continue;
                }
                _ => continue,
            };
            set.fill(0);
            cells.iter().for_each(|&cell| set[usize::from(cell / 64)] |= 1 << (cell % 64));
            for &cell in cells {
                let row = &mut peers.rows[usize::from(cell) * words..][..words];
                row.iter_mut().zip(&set).for_each(|(word, more)| *word |= more);
            }
        }
        peers
    }

    pub(super) fn differ(&self, a: Cell, b: Cell) -> bool {
        a != b && self.rows[usize::from(a) * self.words + usize::from(b / 64)] >> (b % 64) & 1 != 0
    }

    /// Peers cannot be equal, and so neither of two can hold half their sum.
    pub(super) fn restrict_pairs(&self, network: &mut Network) {
        for &[a, b] in &self.equal {
            if self.differ(a, b) {
                network.restrict(a, 0);
            }
        }
        for index in 0..network.constraints.len() {
            if let Constraint::Pair([a, b], Relation::SumsTo(sum)) = network.constraints[index]
                && sum % 2 == 0
                && self.differ(a, b)
            {
                network.restrict(a, !crate::digits::bit(u32::from(sum) / 2));
            }
        }
    }

    pub(super) fn all_differ(&self, cells: &[Cell]) -> bool {
        (1..cells.len())
            .all(|index| cells[..index].iter().all(|&cell| self.differ(cell, cells[index])))
    }

    /// Sorts cells into groups of mutual peers, greedily and the largest first.
    pub(super) fn groups<'a>(
        &'a self,
        mut cells: &'a mut [Cell],
    ) -> impl Iterator<Item = &'a [Cell]> {
        std::iter::from_fn(move || {
            let (mut best, mut most) = (*cells.first()?, 0);
            for first in (0..cells.len()).take(MAX_SIDE) {
                let (mut group, mut size) = ([cells[first]; MAX_SIDE], 1);
                for &cell in &*cells {
                    if size < MAX_SIDE
                        && group[..size].iter().all(|&member| self.differ(member, cell))
                    {
                        group[size] = cell;
                        size += 1;
                    }
                }
                if size > most {
                    (best, most) = (cells[first], size);
                }
            }
            let mut size = 1;
            cells.swap(0, cells.iter().position(|&cell| cell == best)?);
            for index in 1..cells.len() {
                if cells[..size].iter().all(|&member| self.differ(member, cells[index])) {
                    cells.swap(size, index);
                    size += 1;
                }
            }
            let (group, rest) = std::mem::take(&mut cells).split_at_mut(size);
            cells = rest;
            Some(&*group)
        })
    }
}
