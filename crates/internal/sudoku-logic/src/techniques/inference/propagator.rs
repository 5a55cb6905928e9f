//! Unit propagation from a supposition, on a trail.
//!
//! A true candidate makes its rivals false, and the last option of a choice is true. Each fact on
//! the trail knows its *antecedents*, all the earlier facts that it rests on, as one bit for each.
//! The length of an argument is then a count of bits, and the argument is those facts in order.

use std::ops::Range;
use std::rc::Rc;

use search_kit::bit_set;

use super::Fact;
use super::proof::{Line, Proof};
use crate::bits::{Mask, all_below, bit, first, is_single, members};
use crate::collector::Collector;
use crate::marks::{Candidate, Choice, PencilMarks};
use crate::techniques::{fish, locked, subsets};

/// The work of one look for patterns, for each cell of the board.
const WORK_OF_PATTERNS: usize = 8;

/// How far a supposition is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Through the places of its own value, with every fact so far taken into account.
    OneValue,
    /// Through choices that had two options to begin with.
    Static,
    /// Through every choice that comes down to one option.
    Dynamic,
    /// Through locked candidates, pairs and x-wings too.
    Patterns,
}

#[derive(Clone, Copy)]
enum Cause {
    Supposed,
    Rival,
    Last(Choice),
    /// The lemma with this index.
    Lemma(usize),
}

#[derive(Clone)]
struct Entry {
    fact: Fact,
    cause: Cause,
    /// The words of `Propagator::antecedent_sets` that hold its antecedents, which may leave out
    /// its own bit.
    antecedents: Range<u32>,
    /// The statements in the argument for it.
    length: u32,
}

/// A fact that rests on a pattern or on an argument of its own.
struct Lemma {
    position: usize,
    line: Line,
    /// The statements in its own inner argument.
    length: u32,
}

/// A contradiction: the positions on the trail of "is" and "is not" for one candidate.
#[derive(Clone, Copy)]
pub(crate) struct Contradiction([usize; 2]);

pub(crate) struct Propagator<'a> {
    base: &'a PencilMarks<'a>,
    /// The base, less the false candidates that have been followed up.
    board: PencilMarks<'a>,
    reach: Reach,
    trail: Vec<Entry>,
    /// How much of the trail has been followed up.
    followed: usize,
    /// For each fact, its position on the trail plus one, or 0.
    positions: Vec<u32>,
    antecedent_sets: Vec<Mask>,
    lemmas: Vec<Lemma>,
    work: usize,
}

impl<'a> Propagator<'a> {
    pub(crate) fn new(base: &'a PencilMarks<'a>, reach: Reach) -> Self {
        let positions = vec![0; 2 * base.index_count()];
        let (trail, antecedent_sets, lemmas) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            base,
            board: base.clone(),
            reach,
            trail,
            followed: 0,
            positions,
            antecedent_sets,
            lemmas,
            work: 0,
        }
    }

    /// The number of facts on the trail.
    pub(crate) fn depth(&self) -> usize {
        self.trail.len()
    }

    /// The work done since this was last called.
    pub(crate) fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    /// Each fact after the first supposition, with the length of the argument for it.
    pub(crate) fn consequences(&self) -> impl Iterator<Item = (Fact, u32)> {
        self.trail.iter().skip(1).map(|entry| (entry.fact, entry.length))
    }

    /// The candidates that are not known to be true or false.
    pub(crate) fn undecided(&self) -> Vec<Candidate> {
        self.board
            .candidates()
            .filter(|&candidate| self.position(Fact::is(candidate)).is_none())
            .collect()
    }

    /// The statements in the arguments for both sides of a contradiction.
    pub(crate) fn length_of(&self, Contradiction(sides): Contradiction) -> u32 {
        sides.iter().map(|&side| self.trail[side].length).sum()
    }

    /// Takes back the supposition that was made at this depth, and all that came after it.
    pub(crate) fn rewind(&mut self, depth: usize) {
        let Some(supposition) = self.trail.get(depth) else { return };
        self.antecedent_sets.truncate(supposition.antecedents.start as usize);
        for (position, Entry { fact, .. }) in (depth..).zip(self.trail.drain(depth..)) {
            self.positions[fact.index(self.base)] = 0;
            if !fact.holds && position < self.followed && self.reach != Reach::Static {
                self.board.restore(fact.candidate);
            }
        }
        self.lemmas.retain(|lemma| lemma.position < depth);
        self.followed = depth;
    }

    /// Adds an undecided fact and all that it forces, up to the first contradiction.
    pub(crate) fn suppose(&mut self, fact: Fact) -> Result<(), Contradiction> {
        self.derive(fact, Cause::Supposed, std::iter::empty())?;
        if fact.holds {
            self.exclude_rivals(self.trail.len() - 1)?;
        }
        self.follow()?;
        while self.reach == Reach::Patterns && self.apply_pattern()? {
            self.follow()?;
        }
        Ok(())
    }

    /// Rules a candidate out if supposing it fails, and follows that up.
    pub(crate) fn rule_out_by_trial(&mut self, candidate: Candidate) -> Result<(), Contradiction> {
        let depth = self.depth();
        if !self.board.has(candidate) || self.position(Fact::is(candidate)).is_some() {
            return Ok(());
        }
        let failure = self.suppose(Fact::is(candidate)).err();
        let failure = failure.map(|clash| (self.argument(&clash.0), self.refutation(depth, clash)));
        self.rewind(depth);
        let Some((mut premises, proof)) = failure else { return Ok(()) };
        let inner = premises.split_off(premises.partition_point(|&position| position < depth));
        self.add_lemma(candidate, Line::Refuted(Rc::new(proof)), inner.len() as u32, &premises)?;
        self.follow()
    }

    /// The argument from the supposition at `depth` to a contradiction.
    pub(crate) fn refutation(
        &self,
        depth: usize,
        Contradiction([is, is_not]): Contradiction,
    ) -> Proof {
        let steps =
            self.argument(&[is, is_not]).into_iter().filter(|&step| step > depth && step != is);
        let emptied = match self.trail[is].cause {
            Cause::Last(choice) => choice,
            _ => Choice::Cell(self.trail[is].fact.candidate.cell),
        };
        let lines = steps.filter_map(|step| self.line(step)).collect();
        Proof { supposed: self.trail[depth].fact, lines, emptied: Some(emptied) }
    }

    /// The argument from the first supposition to a fact on the trail.
    pub(crate) fn derivation(&self, fact: Fact) -> Proof {
        let end = self.position(fact);
        let line =
            |step| self.line(step).or((Some(step) == end).then_some(Line::Rival(fact.candidate)));
        let lines = self.argument(end.as_slice()).into_iter().filter_map(line).collect();
        Proof { supposed: self.trail[0].fact, lines, emptied: None }
    }

    /// The positions of some facts and of all that they rest on, in order.
    fn argument(&self, ends: &[usize]) -> Vec<usize> {
        let mut steps = ends.to_vec();
        for &end in ends {
            let words = &self.antecedent_sets[widen(&self.trail[end].antecedents)];
            bit_set::for_each(words, |step| steps.push(step));
        }
        steps.sort_unstable();
        steps.dedup();
        steps
    }

    fn line(&self, position: usize) -> Option<Line> {
        let Entry { fact, cause, .. } = self.trail[position];
        match cause {
            Cause::Supposed | Cause::Rival => None,
            Cause::Last(choice) => Some(Line::Last(fact.candidate, choice)),
            Cause::Lemma(index) => Some(self.lemmas[index].line.clone()),
        }
    }

    #[inline]
    fn position(&self, fact: Fact) -> Option<usize> {
        (self.positions[fact.index(self.base)] as usize).checked_sub(1)
    }

    fn follow(&mut self) -> Result<(), Contradiction> {
        while let Some(&Entry { fact, .. }) = self.trail.get(self.followed) {
            self.followed += 1;
            if !fact.holds {
                let depth = self.depth();
                self.take_last_options(fact.candidate)?;
                (depth..self.depth()).try_for_each(|forced| self.exclude_rivals(forced))?;
            }
        }
        Ok(())
    }

    /// Adds the candidates that are left alone in a choice by the loss of this one.
    fn take_last_options(
        &mut self,
        lost @ Candidate { cell, value }: Candidate,
    ) -> Result<(), Contradiction> {
        let geometry = self.base.geometry;
        if self.reach != Reach::Static {
            self.board.remove(lost);
        }
        let values = self.board.values(cell) & !bit(value);
        if self.reach != Reach::OneValue && is_single(values) {
            self.take(Candidate { cell, value: first(values) }, Choice::Cell(cell))?;
        }
        for (house, place) in geometry.memberships(cell) {
            let places = self.board.places(house, value) & !bit(place);
            if is_single(places) {
                let cell = geometry.cell_at(house, first(places));
                self.take(Candidate { cell, value }, Choice::Place { house, value })?;
            }
        }
        Ok(())
    }

    fn take(&mut self, last: Candidate, choice: Choice) -> Result<(), Contradiction> {
        if self.position(Fact::is(last)).is_some() {
            return Ok(());
        }
        let others = self.base.options(choice).filter(|&option| option != last);
        self.derive(Fact::is(last), Cause::Last(choice), others.map(Fact::is_not))
    }

    /// Adds that the rivals of the true candidate at this position are false.
    fn exclude_rivals(&mut self, position: usize) -> Result<(), Contradiction> {
        let Entry { fact, antecedents, length, .. } = self.trail[position].clone();
        let (geometry, Candidate { cell, value }) = (self.base.geometry, fact.candidate);
        let exclude = |propagator: &mut Self, rival| {
            let fact = Fact::is_not(rival);
            if propagator.position(fact).is_some() {
                return Ok(());
            }
            propagator.push(Entry {
                fact,
                cause: Cause::Rival,
                antecedents: antecedents.clone(),
                length: length + 1,
            })
        };
        if self.reach != Reach::OneValue {
            for value in members(self.board.values(cell) & !bit(value)) {
                exclude(self, Candidate { cell, value })?;
            }
        }
        for (house, place) in geometry.memberships(cell) {
            for cell in geometry.cells_at(house, self.board.places(house, value) & !bit(place)) {
                exclude(self, Candidate { cell, value })?;
            }
        }
        for &cell in geometry.extra_peers(cell) {
            if self.board.has(Candidate { cell, value }) {
                exclude(self, Candidate { cell, value })?;
            }
        }
        Ok(())
    }

    /// Adds what one simple pattern rules out, and says whether there was one.
    fn apply_pattern(&mut self) -> Result<bool, Contradiction> {
        let board = &self.board;
        self.work += WORK_OF_PATTERNS * board.geometry.cells().len();
        let (first, values) = (&Collector::first(), all_below(board.geometry.side()));
        let found = locked::find(board, first, values)
            .or_else(|| subsets::hidden(board, first, 2, board.geometry.houses()))
            .or_else(|| subsets::naked(board, first, 2, board.geometry.houses()))
            .or_else(|| fish::find(board, first, 2, values));
        let Some(found) = found else { return Ok(false) };
        let options = found.basis.iter().flat_map(|&choice| self.base.options(choice));
        let (left, lost): (Vec<_>, Vec<_>) = options.partition(|&option| board.has(option));
        let premises: Vec<usize> =
            lost.iter().filter_map(|&c| self.position(Fact::is_not(c))).collect();
        let mut cells: Vec<usize> = left.iter().map(|option| option.cell).collect();
        cells.sort_unstable();
        cells.dedup();
        let cells: Rc<[usize]> = cells.into();
        for &gone in found.removals() {
            self.add_lemma(
                gone,
                Line::Pattern(gone, found.technique, cells.clone()),
                0,
                &premises,
            )?;
        }
        Ok(true)
    }

    fn add_lemma(
        &mut self,
        gone: Candidate,
        line: Line,
        length: u32,
        premises: &[usize],
    ) -> Result<(), Contradiction> {
        let cause = Cause::Lemma(self.lemmas.len());
        self.lemmas.push(Lemma { position: self.depth(), line, length });
        let premises: Vec<Fact> =
            premises.iter().map(|&premise| self.trail[premise].fact).collect();
        self.derive(Fact::is_not(gone), cause, premises.into_iter())
    }

    /// Adds a fact that rests on some that are on the trail.
    fn derive(
        &mut self,
        fact: Fact,
        cause: Cause,
        premises: impl Iterator<Item = Fact>,
    ) -> Result<(), Contradiction> {
        let (start, own) = (self.antecedent_sets.len(), self.depth());
        self.antecedent_sets.resize(start + own / 64 + 1, 0);
        let (earlier, antecedents) = self.antecedent_sets.split_at_mut(start);
        bit_set::insert(antecedents, own);
        for premise in premises {
            let position = self.positions[premise.index(self.base)] as usize - 1;
            let inherited = &earlier[widen(&self.trail[position].antecedents)];
            antecedents.iter_mut().zip(inherited).for_each(|(word, more)| *word |= more);
            bit_set::insert(antecedents, position);
        }
        let is_used = |lemma: &&Lemma| bit_set::contains(antecedents, lemma.position);
        let inner: u32 = self.lemmas.iter().filter(is_used).map(|lemma| lemma.length).sum();
        let length = bit_set::count(antecedents) as u32 + inner;
        self.work += antecedents.len();
        self.push(Entry {
            fact,
            cause,
            antecedents: start as u32..self.antecedent_sets.len() as u32,
            length,
        })
    }

    #[inline]
    fn push(&mut self, entry: Entry) -> Result<(), Contradiction> {
        let (fact, own) = (entry.fact, self.depth());
        self.work += 3;
        self.trail.push(entry);
        self.positions[fact.index(self.base)] = own as u32 + 1;
        match self.position(fact.denied()) {
            None => Ok(()),
            Some(other) => Err(Contradiction(if fact.holds { [own, other] } else { [other, own] })),
        }
    }
}

fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
