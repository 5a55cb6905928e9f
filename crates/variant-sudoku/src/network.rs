//! A constraint network: what the rules of a board come down to, and its propagation.
//!
//! Every rule states itself as a few [`Constraint`]s. Each of those has one propagator, which only
//! removes candidates, and which shows a contradiction by leaving a cell with none. Where all its
//! cells have one digit, it is exact.

mod custom;
mod distinct;
mod pair;
mod sandwich;
mod sum;

use std::sync::Arc;

pub(crate) use pair::Relation;
pub(crate) use sum::Term;

use crate::custom::CustomRule;
use crate::digits::{self, bit, combinations};
use crate::lanes::Lanes;
use crate::layout::Cell;

/// A cage with more combinations than this is propagated by its bounds. Only sides above 9 have any.
const MAX_COMBINATIONS: usize = 48;

/// A run of items in one of the network's pools.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    fn push<T>(pool: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = pool.len() as u32;
        pool.extend(items);
        Self { start, end: pool.len() as u32 }
    }

    #[inline(always)]
    pub(crate) fn of<T>(self, pool: &[T]) -> &[T] {
        &pool[self.start as usize..self.end as usize]
    }
}

/// One thing that must hold.
#[derive(Clone, Debug)]
pub(crate) enum Constraint {
    /// The cells hold every digit once.
    House(Span),
    /// The cells differ.
    Distinct(Span),
    /// The cells differ, and their digits are one of the sets. All the sets may have one `sum`.
    Combination { cells: Span, sets: Span, sum: Option<u16> },
    /// The second cell stands in the relation to the first.
    Pair([Cell; 2], Relation),
    /// The terms add up to the total.
    Sum { terms: Span, total: i32 },
    /// Between the lowest and the highest digit of a house lies one of the sets.
    Sandwich { cells: Span, sets: Span },
    /// The user's rule holds.
    Custom { cells: Span, rule: Arc<dyn CustomRule> },
}

/// The constraints on a board's cells.
#[derive(Clone, Debug, Default)]
pub(crate) struct Network {
    pub(crate) side: usize,
    /// The digits that each cell may hold by itself. A cell outside the board is given a 1.
    pub(crate) domains: Vec<u16>,
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) sets: Vec<u16>,
    pub(crate) terms: Vec<Term>,
    /// For each digit, the digits that go with it: see [`Relation::Table`].
    pub(crate) tables: Vec<[u16; 16]>,
}

impl Network {
    /// Starts again with no constraints, on the cells that are `inside`. The buffers are kept.
    pub(crate) fn reset(&mut self, side: usize, inside: &[bool]) {
        self.side = side;
        self.domains.clear();
        self.domains
            .extend(inside.iter().map(|&inside| if inside { digits::all(side) } else { 1 }));
        self.constraints.clear();
        self.cells.clear();
        self.sets.clear();
        self.terms.clear();
        self.tables.clear();
    }

    /// The cell holds one of these digits.
    pub(crate) fn restrict(&mut self, cell: Cell, mask: u16) {
        self.domains[usize::from(cell)] &= mask;
    }

    /// The cells differ.
    pub(crate) fn distinct(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let cells = Span::push(&mut self.cells, cells);
        let is_house = cells.of(&self.cells).len() == self.side;
        self.constraints.push(if is_house {
            Constraint::House(cells)
        } else {
            Constraint::Distinct(cells)
        });
    }

    /// The cells differ, and their digits are one of `sets`.
    pub(crate) fn one_of(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        sets: impl IntoIterator<Item = u16>,
    ) {
        let (cells, sets) = (Span::push(&mut self.cells, cells), Span::push(&mut self.sets, sets));
        self.constraints.push(Constraint::Combination { cells, sets, sum: None });
    }

    /// The cells differ, and add up to `sum`.
    pub(crate) fn cage(&mut self, cells: impl IntoIterator<Item = Cell>, sum: u32) {
        let cells = Span::push(&mut self.cells, cells);
        let start = self.sets.len();
        combinations(cells.of(&self.cells).len(), sum, self.side, &mut self.sets);
        if self.sets.len() - start > MAX_COMBINATIONS {
            self.sets.truncate(start);
            let terms = Span::push(&mut self.terms, [Term { cells, is_negative: false }]);
            self.constraints.push(Constraint::Distinct(cells));
            self.constraints.push(Constraint::Sum { terms, total: sum as i32 });
        } else {
            let sets = Span { start: start as u32, end: self.sets.len() as u32 };
            self.constraints.push(Constraint::Combination { cells, sets, sum: Some(sum as u16) });
        }
    }

    /// The second cell stands in `relation` to the first.
    pub(crate) fn pair(&mut self, cells: [Cell; 2], relation: Relation) {
        self.constraints.push(Constraint::Pair(cells, relation));
    }

    /// The relation of the digits that pass `test`, which must not depend on their order.
    pub(crate) fn relation(&mut self, test: impl Fn(u32, u32) -> bool) -> Relation {
        let mut table = [0; 16];
        for (a, row) in (1..).zip(&mut table[..self.side]) {
            *row = (1..=self.side as u32).filter(|&b| test(a, b)).map(bit).sum();
        }
        let index = self.tables.iter().position(|known| *known == table).unwrap_or_else(|| {
            self.tables.push(table);
            self.tables.len() - 1
        });
        Relation::Table(index as u16)
    }

    /// The `added` cells less the `subtracted` ones make `total`. Cells and digits may repeat.
    pub(crate) fn sum(&mut self, added: &[Cell], subtracted: &[Cell], total: i32) {
        let added = added.chunks(1).map(|cell| (cell, false));
        self.sum_of_groups(added.chain(subtracted.chunks(1).map(|cell| (cell, true))), total);
    }

    /// Groups of cells that are known to differ, each subtracted if it says so, make `total`.
    pub(crate) fn sum_of_groups<'a>(
        &mut self,
        groups: impl Iterator<Item = (&'a [Cell], bool)>,
        total: i32,
    ) {
        let terms = groups.map(|(cells, is_negative)| Term {
            cells: Span::push(&mut self.cells, cells.iter().copied()),
            is_negative,
        });
        let terms = Span::push(&mut self.terms, terms);
        self.constraints.push(Constraint::Sum { terms, total });
    }

    /// In this house, in order, the digits between the lowest and the highest add up to `sum`.
    pub(crate) fn sandwich(&mut self, cells: impl IntoIterator<Item = Cell>, sum: u32) {
        let cells = Span::push(&mut self.cells, cells);
        let sets = Span::push(&mut self.sets, sandwich_fillings(sum, self.side));
        self.constraints.push(Constraint::Sandwich { cells, sets });
    }

    /// The cells obey a user's rule.
    pub(crate) fn custom(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        rule: Arc<dyn CustomRule>,
    ) {
        let cells = Span::push(&mut self.cells, cells);
        self.constraints.push(Constraint::Custom { cells, rule });
    }

    /// Runs the propagator of one constraint.
    #[inline(always)]
    pub(crate) fn apply<L: Lanes>(&self, constraint: &Constraint, masks: &mut [L]) {
        let (pool, side) = (&self.cells, self.side);
        match *constraint {
            Constraint::House(cells) => distinct::house(cells.of(pool), masks),
            Constraint::Distinct(cells) => distinct::distinct(cells.of(pool), masks),
            Constraint::Combination { cells, sets, .. } => {
                distinct::combination(cells.of(pool), sets.of(&self.sets), masks);
            }
            Constraint::Pair(cells, relation) => {
                pair::narrow(self.table(relation), cells, relation, masks)
            }
            Constraint::Sum { terms, total } => {
                sum::narrow(terms.of(&self.terms), pool, total, masks)
            }
            Constraint::Sandwich { cells, sets } => {
                sandwich::narrow(cells.of(pool), sets.of(&self.sets), side, masks);
            }
            Constraint::Custom { cells, ref rule } => {
                custom::narrow(cells.of(pool), &**rule, masks)
            }
        }
    }

    #[inline(always)]
    fn table(&self, relation: Relation) -> &[u16] {
        match relation {
            Relation::Table(index) => &self.tables[usize::from(index)][..self.side],
            _ => &[],
        }
    }

    /// Propagates one board to a fixed point. False if that leaves a cell with no candidate.
    pub(crate) fn propagate(&self, masks: &mut [u16]) -> bool {
        masks.iter_mut().zip(&self.domains).for_each(|(mask, domain)| *mask &= domain);
        // Masks only lose bits, so their sum changes whenever one of them does.
        let checksum = |masks: &[u16]| masks.iter().map(|&mask| u32::from(mask)).sum::<u32>();
        loop {
            let before = checksum(masks);
            self.constraints.iter().for_each(|constraint| self.apply(constraint, masks));
            if masks.contains(&0) {
                return false;
            }
            if checksum(masks) == before {
                return true;
            }
        }
    }
}

/// The sets of digits, other than 1 and `side`, that add up to `sum`; the smallest sets first.
pub(crate) fn sandwich_fillings(sum: u32, side: usize) -> Vec<u16> {
    let mut sets = Vec::new();
    for count in (0..=side - 2).take_while(|&count| count as u32 <= sum) {
        combinations(count, sum - count as u32, side - 2, &mut sets);
    }
    sets.iter_mut().for_each(|set| *set <<= 1);
    sets
}
