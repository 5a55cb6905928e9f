//! A constraint network: what the rules of a board come down to, and its propagation.
//!
//! Every rule states itself as a few [`Constraint`]s. Each of those has one propagator, which only
//! removes candidates, and which shows a contradiction by leaving a cell with none. Where all its
//! cells have one digit, it is exact.

mod custom;
mod distinct;
mod fixed_point;
mod pair;
mod permuted;
mod sandwich;
mod span;
mod sum;

use std::sync::Arc;

pub(crate) use distinct::Overlap;
pub(crate) use fixed_point::Propagator;
pub(crate) use pair::Relation;
pub(crate) use span::Span;
pub(crate) use sum::{MAX_RESIDUE_CELLS, Term};

use crate::custom::CustomRule;
use crate::digits::{self, bit, combinations};
use crate::lanes::Lanes;
use crate::layout::Cell;

/// A cage with more combinations than this is propagated by its bounds. Only sides above 9 have any.
const MAX_COMBINATIONS: usize = 48;

/// One thing that must hold.
#[derive(Clone, Debug)]
pub(crate) enum Constraint {
    /// The cells hold every digit once.
    House(Span),
    /// The cells differ.
    Distinct(Span),
    /// The cells differ, and their digits are one of the sets. All the sets may have one `sum`.
    /// It is propagated together with the houses that it `overlaps`.
    Combination { cells: Span, sets: Span, overlaps: Span, sum: Option<u16> },
    /// Two groups of cells hold the same digits between them.
    SameDigits([Span; 2]),
    /// The second cell stands in the relation to the first.
    Pair([Cell; 2], Relation),
    /// The terms add up to the total.
    Sum { terms: Span, total: i32 },
    /// The terms add up to the total, modulo 16.
    Residue { terms: Span, total: i32 },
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
    pub(crate) overlaps: Vec<Overlap>,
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
        self.overlaps.clear();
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
        self.constraints.push(Constraint::Combination {
            cells,
            sets,
            overlaps: Span::default(),
            sum: None,
        });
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
            if let [a, b] = *cells.of(&self.cells)
                && self.sets.len() > start
            {
                self.pair([a, b], Relation::SumsTo(sum as u8));
            }
            let sets = Span { start: start as u32, end: self.sets.len() as u32 };
            self.constraints.push(Constraint::Combination {
                cells,
                sets,
                overlaps: Span::default(),
                sum: Some(sum as u16),
            });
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
            Constraint::Combination { cells, sets, overlaps, .. } => {
                let (sets, overlaps) = (sets.of(&self.sets), overlaps.of(&self.overlaps));
                distinct::combination(cells.of(pool), sets, overlaps, pool, side, masks);
            }
            Constraint::SameDigits([a, b]) => distinct::same_digits(a.of(pool), b.of(pool), masks),
            Constraint::Residue { terms, total } => {
                sum::residue(terms.of(&self.terms), pool, total, side, masks)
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

    /// The digits for which a house has no place, or which it has placed twice.
    #[inline(always)]
    pub(crate) fn misplaced_digits<L: Lanes>(&self, house: &Constraint, masks: &[L]) -> L {
        distinct::misplaced(self.scope(house), masks)
    }

    /// The steps of a [`Budget`](grid_core::Budget) that a sweep, or a fixed point, counts as.
    #[inline]
    pub(crate) fn work(&self) -> u64 {
        (2 * self.constraints.len() + (self.cells.len() + self.sets.len()) / 8) as u64
    }

    /// The cells that a constraint binds.
    #[inline(always)]
    pub(crate) fn scope<'a>(&'a self, constraint: &'a Constraint) -> &'a [Cell] {
        let (first, last) = match constraint {
            Constraint::Pair(cells, _) => return cells,
            Constraint::House(cells)
            | Constraint::Distinct(cells)
            | Constraint::Combination { cells, .. }
            | Constraint::Sandwich { cells, .. }
            | Constraint::Custom { cells, .. } => (cells, cells),
            Constraint::SameDigits([first, last]) => (first, last),
            Constraint::Sum { terms, .. } | Constraint::Residue { terms, .. } => {
                (&self.terms[terms.start as usize].cells, &self.terms[terms.end as usize - 1].cells)
            }
        };
        Span { start: first.start, end: last.end }.of(&self.cells)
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
