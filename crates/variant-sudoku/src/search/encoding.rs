//! A network as clauses and exactly-one groups.
//!
//! A cell has a variable for each digit (the direct encoding) and, where sums and inequalities need
//! them, one for each lower bound (the order encoding). A cage has one for each of its sets.

use clause_learning::{Formula, Literal};

use crate::digits::{self, bit, digits};
use crate::lanes::Lanes;
use crate::layout::Cell;
use crate::network::{Constraint, Network, Relation, Term};

/// A formula under construction.
pub(super) struct Encoding<'a> {
    network: &'a Network,
    pub(super) formula: Formula,
    truth: Literal,
    /// For each cell, `side` literals: it holds this digit.
    pub(super) holds: Vec<Literal>,
    /// For each cell that has needed them, `side + 1` literals: it holds more than this number.
    exceeds: Vec<Vec<Literal>>,
}

impl<'a> Encoding<'a> {
    /// The network within `masks`; `None` if it has a rule that cannot be written as clauses.
    pub(super) fn new(network: &'a Network, masks: &[u16]) -> Option<Self> {
        let mut formula = Formula::new();
        let truth = formula.variable();
        formula.clause([truth]);
        let mut holds = Vec::new();
        for &mask in masks {
            let first = holds.len();
            holds.extend((0..network.side).map(|_| formula.variable()));
            formula.exactly_one(holds[first..].iter().copied());
            digits(digits::all(network.side) & !mask)
                .for_each(|digit| formula.clause([!holds[first + digit as usize - 1]]));
        }
        let mut encoding =
            Self { network, formula, truth, holds, exceeds: vec![Vec::new(); masks.len()] };
        for constraint in &network.constraints {
            let cells = network.scope(constraint);
            match *constraint {
                Constraint::House(_) | Constraint::Distinct(_) => encoding.distinct(cells),
                Constraint::Combination { sets, .. } => {
                    encoding.combination(cells, sets.of(&network.sets))
                }
                Constraint::Pair(cells, relation) => encoding.pair(cells, relation),
                Constraint::Sum { terms, total } => encoding.sum(terms.of(&network.terms), total),
                Constraint::Sandwich { sets, .. } => {
                    encoding.sandwich(cells, sets.of(&network.sets))
                }
                // These are always implied by the others.
                Constraint::SameDigits(_) | Constraint::Residue { .. } => {}
                Constraint::Custom { .. } => return None,
            }
        }
        Some(encoding)
    }

    fn holds(&self, cell: Cell, digit: u32) -> Literal {
        self.holds[usize::from(cell) * self.network.side + digit as usize - 1]
    }

    fn places(&self, cells: &[Cell], digit: u32) -> Vec<Literal> {
        cells.iter().map(|&cell| self.holds(cell, digit)).collect()
    }

    fn all_digits(&self) -> std::ops::RangeInclusive<u32> {
        1..=self.network.side as u32
    }

    fn clause(&mut self, literals: &[Literal]) {
        if !literals.contains(&self.truth) {
            let falsehood = !self.truth;
            self.formula.clause(literals.iter().copied().filter(|&literal| literal != falsehood));
        }
    }

    fn exceeds(&mut self, cell: Cell) -> Vec<Literal> {
        if self.exceeds[usize::from(cell)].is_empty() {
            let exceeds = self.ladder(self.network.side);
            for digit in self.all_digits() {
                let (holds, from, beyond) =
                    (self.holds(cell, digit), exceeds[digit as usize - 1], exceeds[digit as usize]);
                self.clause(&[!holds, from]);
                self.clause(&[!holds, !beyond]);
                self.clause(&[!from, beyond, holds]);
            }
            self.exceeds[usize::from(cell)] = exceeds;
        }
        self.exceeds[usize::from(cell)].clone()
    }

    /// A number with this many values, as literals that say it is at least the first, the second,
    /// and so on to one beyond the last.
    fn ladder(&mut self, values: usize) -> Vec<Literal> {
        let mut ladder = vec![self.truth];
        ladder.extend((1..values).map(|_| self.formula.variable()));
        ladder.push(!self.truth);
        ladder.windows(2).for_each(|tiers| self.clause(&[!tiers[1], tiers[0]]));
        ladder
    }

    fn distinct(&mut self, cells: &[Cell]) {
        for digit in self.all_digits() {
            let places = self.places(cells, digit);
            if cells.len() == self.network.side {
                self.formula.exactly_one(places)
            } else {
                self.formula.at_most_one(places)
            }
        }
    }

    /// One of `sets` is chosen. Returns a literal for each set, and for each digit "it is not in it".
    fn choice(&mut self, sets: &[u16]) -> (Vec<Literal>, Vec<Literal>) {
        let chosen: Vec<_> = sets.iter().map(|_| self.formula.variable()).collect();
        if chosen.is_empty() {
            self.formula.clause([!self.truth])
        } else {
            self.formula.exactly_one(chosen.iter().copied())
        }
        let lacks = self.all_digits().map(|digit| {
            let lacks = !self.formula.variable();
            for (literal, wanted) in [(lacks, bit(digit)), (!lacks, 0)] {
                let others =
                    sets.iter().zip(&chosen).filter(|&(set, _)| set & bit(digit) == wanted);
                self.formula.exactly_one(others.map(|(_, &chosen)| chosen).chain([literal]));
            }
            lacks
        });
        let lacks = lacks.collect();
        (chosen, lacks)
    }

    fn combination(&mut self, cells: &[Cell], sets: &[u16]) {
        let (_, lacks) = self.choice(sets);
        for (digit, lacks) in (1..).zip(lacks) {
            let places = self.places(cells, digit);
            self.formula.exactly_one(places.into_iter().chain([lacks]));
        }
    }

    fn pair(&mut self, [a, b]: [Cell; 2], relation: Relation) {
        if relation == Relation::Greater {
            let (low, high) = (self.exceeds(a), self.exceeds(b));
            return low.iter().zip(&high[1..]).for_each(|(&low, &high)| self.clause(&[!low, high]));
        }
        let all = digits::all(self.network.side);
        for (digit, (from, to, side)) in
            self.all_digits().flat_map(|digit| [(digit, (a, b, 0)), (digit, (b, a, 1))])
        {
            let mut masks = [all; 2];
            masks[side] = bit(digit);
            self.network.apply(&Constraint::Pair([0, 1], relation), &mut masks);
            let (partners, holds) = (masks[1 - side], self.holds(from, digit));
            if partners.ones() <= all.ones() / 2 {
                let partners = digits(partners).map(|partner| self.holds(to, partner));
                self.clause(&partners.chain([!holds]).collect::<Vec<_>>());
            }
            if side == 0 {
                digits(all & !partners)
                    .for_each(|other| self.clause(&[!holds, !self.holds(to, other)]));
            }
        }
    }

    /// A chain of partial sums, each in the order encoding.
    fn sum(&mut self, terms: &[Term], total: i32) {
        let (network, side) = (self.network, self.network.side as i32);
        let cells = terms.iter().flat_map(|term| {
            term.cells.of(&network.cells).iter().map(|&cell| (cell, term.is_negative))
        });
        let cells: Vec<_> = cells.collect();
        // Each cell counts from 0: as its digit less 1, or if it is subtracted, as `side` less its digit.
        let total = cells
            .iter()
            .fold(total, |total, &(_, is_negative)| total + if is_negative { side } else { -1 });
        let (mut least, mut partial) = (0, self.ladder(1));
        for (done, &(cell, is_negative)) in (1..).zip(&cells) {
            let mut addend = self.exceeds(cell);
            if is_negative {
                addend = addend.into_iter().rev().map(|literal| !literal).collect();
            }
            let next_least = (total - (cells.len() as i32 - done) * (side - 1)).max(0);
            let Ok(spread) = usize::try_from(total.min(done * (side - 1)) - next_least) else {
                return self.formula.clause([!self.truth]);
            };
            let next = self.ladder(spread + 1);
            let at_least = |sum: i32| next[(sum - next_least).clamp(0, spread as i32 + 1) as usize];
            for (sum, before) in (least..).zip(partial.windows(2)) {
                for (sum, added) in (sum..).zip(addend.windows(2)) {
                    self.clause(&[!before[0], !added[0], at_least(sum)]);
                    self.clause(&[before[1], added[1], !at_least(sum + 1)]);
                }
            }
            (least, partial) = (next_least, next);
        }
    }

    fn sandwich(&mut self, cells: &[Cell], fillings: &[u16]) {
        let side = cells.len();
        let (chosen, lacks) = self.choice(fillings);
        let mut spans = Vec::new();
        for same_size in fillings.chunk_by(|a, b| a.count_ones() == b.count_ones()) {
            let (size, first) = (same_size[0].count_ones() as usize, spans.len());
            spans.extend(
                (size + 1..side).map(|right| (right - size - 1, right, self.formula.variable())),
            );
            let others =
                fillings.iter().zip(&chosen).filter(|(set, _)| set.count_ones() as usize != size);
            let spans = spans[first..].iter().map(|span| span.2);
            self.formula.exactly_one(spans.chain(others.map(|(_, &chosen)| chosen)));
        }
        for (index, &cell) in cells.iter().enumerate() {
            let (inside, outside) = (self.formula.variable(), self.formula.variable());
            let crusts = [self.holds(cell, 1), self.holds(cell, side as u32)];
            self.formula.exactly_one([inside, outside, crusts[0], crusts[1]]);
            let around = spans.iter().filter(|span| span.0 < index && index < span.1);
            self.formula.exactly_one(around.map(|span| span.2).chain([!inside]));
            let beside = spans.iter().filter(|span| index < span.0 || span.1 < index);
            self.formula.exactly_one(beside.map(|span| span.2).chain([!outside]));
            for digit in 2..side as u32 {
                let (holds, lacks) = (self.holds(cell, digit), lacks[digit as usize - 1]);
                self.clause(&[!holds, lacks, inside]);
                self.clause(&[!holds, !lacks, outside]);
            }
        }
    }
}
