//! Constraint propagation, cheapest rule first.
//!
//! A line with one or two blanks keeps only the numbers that complete it. A number that is used
//! leaves every other blank, and one with a single place left goes there (a hidden single). Last,
//! lines with three blanks are made arc consistent where that is cheap, and longer ones bounds
//! consistent.

use grid_core::{Budget, Stop};
use search_kit::bit_set;

use crate::search::network::Network;

/// A line with three blanks is tried in full if that takes at most this many pairs. More pairs
/// seldom rule anything out.
const MAX_PAIRS: usize = 500;

/// All conflict weights are halved when one passes this, to stay within 32 bits when scaled.
const MAX_WEIGHT: u32 = 1 << 20;

/// Everything that a guess changes.
#[derive(Clone)]
pub(super) struct Domains {
    /// A set of values for each blank.
    candidates: Vec<u64>,
    /// The blanks that have no number yet.
    pub(super) open: Vec<u64>,
    /// The values with a copy left, and how many each has.
    unused: Vec<u64>,
    copies: Vec<u32>,
    /// For each line, its open blanks and what they must add up to.
    pub(super) blanks: Vec<u32>,
    pub(super) needs: Vec<i64>,
}

impl Domains {
    pub(super) fn new(network: &Network) -> Self {
        let unused = bit_set::all_below(network.numbers.len());
        Self {
            candidates: unused.repeat(network.blank_count()),
            open: bit_set::all_below(network.blank_count()),
            unused,
            copies: network.copies.clone(),
            blanks: network.line_lengths().into_iter().map(|length| length as u32).collect(),
            needs: network.needs.clone(),
        }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.candidates.copy_from_slice(&other.candidates);
        self.open.copy_from_slice(&other.open);
        self.unused.copy_from_slice(&other.unused);
        self.copies.copy_from_slice(&other.copies);
        self.blanks.copy_from_slice(&other.blanks);
        self.needs.copy_from_slice(&other.needs);
    }
}

/// Narrows states. Its methods return `None` on a contradiction.
pub(super) struct Propagator<'a, const WORDS: usize> {
    network: &'a Network,
    words: usize,
    /// The conflict weight of each line, which rises with each contradiction that involves it.
    weights: Vec<u32>,
    /// The lines to look at again: those with two blanks at most, and the others.
    short: Vec<u64>,
    long: Vec<u64>,
    /// Whether a number has been placed, and whether any candidates have changed, since the last
    /// sweep over all blanks.
    has_placed: bool,
    has_changed: bool,
    /// Room for three sets of values.
    sets: Vec<u64>,
    members: Vec<usize>,
    work: usize,
}

impl<'a, const WORDS: usize> Propagator<'a, WORDS> {
    pub(super) fn new(network: &'a Network) -> Self {
        let (words, lines) = (network.numbers.len().div_ceil(64), network.line_count());
        let mut propagator = Self {
            network,
            words,
            weights: vec![2; lines],
            short: vec![0; lines.div_ceil(64)],
            long: vec![0; lines.div_ceil(64)],
            has_placed: false,
            has_changed: true,
            sets: vec![0; 3 * words],
            members: Vec::new(),
            work: 0,
        };
        (0..lines).for_each(|line| propagator.enqueue(line, network.members(line).len() as u32));
        propagator
    }

    #[inline]
    fn words(&self) -> usize {
        if WORDS == 0 { self.words } else { WORDS }
    }

    #[inline]
    pub(super) fn candidates<'s>(&self, state: &'s Domains, blank: usize) -> &'s [u64] {
        &state.candidates[blank * self.words()..][..self.words()]
    }

    pub(super) fn conflict_weight(&self, line: usize) -> u32 {
        self.weights[line]
    }

    pub(super) fn forget_pending(&mut self) {
        self.short.fill(0);
        self.long.fill(0);
    }

    /// Propagates to a fixed point. False on a contradiction.
    pub(super) fn propagate(
        &mut self,
        state: &mut Domains,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        self.work += state.candidates.len() + 2 * state.needs.len();
        loop {
            budget.spend(1 + std::mem::take(&mut self.work) as u64 / 4)?;
            let outcome = if let Some(line) = bit_set::first_from(&self.short, 0) {
                self.revise(state, line)
            } else if self.has_placed {
                self.sweep(state)
            } else if let Some(line) = bit_set::first_from(&self.long, 0) {
                self.revise(state, line)
            } else if self.has_changed {
                self.sweep(state)
            } else {
                return Ok(true);
            };
            if outcome.is_none() {
                return Ok(false);
            }
        }
    }

    pub(super) fn place(&mut self, state: &mut Domains, blank: usize, value: usize) -> Option<()> {
        self.keep(state, blank, |word| if word == value / 64 { 1 << (value % 64) } else { 0 })
    }

    pub(super) fn rule_out(
        &mut self,
        state: &mut Domains,
        blank: usize,
        value: usize,
    ) -> Option<()> {
        self.keep(state, blank, |word| !(u64::from(word == value / 64) << (value % 64)))
    }

    #[inline]
    fn enqueue(&mut self, line: usize, blanks: u32) {
        bit_set::insert(if blanks <= 2 { &mut self.short } else { &mut self.long }, line);
    }

    fn raise_weight(&mut self, line: usize, amount: u32) {
        self.weights[line] += amount;
        if self.weights[line] > MAX_WEIGHT {
            self.weights.iter_mut().for_each(|weight| *weight = weight.div_ceil(2));
        }
    }

    /// Keeps an open blank's candidates that are unused and in a set, given word by word. If one
    /// is left, it is placed.
    #[inline(always)]
    fn keep(
        &mut self,
        state: &mut Domains,
        blank: usize,
        set: impl Fn(usize) -> u64,
    ) -> Option<()> {
        let words = self.words();
        let candidates = &mut state.candidates[blank * words..][..words];
        let (mut lost, mut filled, mut several) = (0, 0, 0);
        for (index, (word, unused)) in candidates.iter_mut().zip(&state.unused).enumerate() {
            let kept = *word & set(index) & unused;
            lost |= *word ^ kept;
            *word = kept;
            filled += usize::from(kept != 0);
            several |= kept & kept.wrapping_sub(1);
        }
        let is_placed = filled <= 1 && several == 0;
        if lost == 0 && !is_placed {
            return Some(());
        }
        self.has_changed = true;
        self.has_placed |= is_placed;
        let mut number = 0;
        if is_placed {
            let value = bit_set::first_from(candidates, 0)?;
            number = self.network.numbers[value];
            bit_set::remove(&mut state.open, blank);
            state.copies[value] -= 1;
            if state.copies[value] == 0 {
                bit_set::remove(&mut state.unused, value);
            }
        }
        for line in self.network.through[blank].iter() {
            state.needs[line] -= number;
            state.blanks[line] -= u32::from(is_placed);
            // One candidate fewer seldom changes what a long line can reach.
            if is_placed || state.blanks[line] <= 3 {
                self.enqueue(line, state.blanks[line]);
            }
        }
        Some(())
    }

    /// Takes used numbers out of every blank, and places those that have one place left.
    fn sweep(&mut self, state: &mut Domains) -> Option<()> {
        let words = self.words();
        self.work += 2 * words * bit_set::count(&state.open);
        self.sets[..2 * words].fill(0);
        self.has_placed = false;
        let mut next = 0;
        while let Some(blank) = bit_set::first_from(&state.open, next) {
            next = blank + 1;
            if self.keep(state, blank, |_| u64::MAX).is_none() {
                self.network.through[blank].iter().for_each(|line| self.raise_weight(line, 1));
                return None;
            }
            for (index, &word) in self.candidates(state, blank).iter().enumerate() {
                self.sets[words + index] |= self.sets[index] & word;
                self.sets[index] |= word;
            }
        }
        self.has_changed = self.has_placed;
        for index in 0..words {
            let hidden_singles = state.unused[index] & !self.sets[words + index];
            for value in search_kit::bits(hidden_singles).map(|bit| 64 * index + bit) {
                let mut blank = bit_set::first_from(&state.open, 0)?;
                while !bit_set::contains(self.candidates(state, blank), value) {
                    blank = bit_set::first_from(&state.open, blank + 1)?;
                }
                self.place(state, blank, value)?;
            }
        }
        Some(())
    }

    /// Narrows the blanks of one line.
    fn revise(&mut self, state: &mut Domains, line: usize) -> Option<()> {
        bit_set::remove(&mut self.short, line);
        bit_set::remove(&mut self.long, line);
        let mut members = std::mem::take(&mut self.members);
        members.clear();
        members.extend(self.network.members(line).filter(|&b| bit_set::contains(&state.open, b)));
        self.work += 8 + 4 * members.len();
        let need = state.needs[line];
        let outcome = match members[..] {
            [] => (need == 0).then_some(()),
            [last] => self.network.value_of(need).and_then(|value| self.place(state, last, value)),
            [_, _] => self.revise_fully(state, line, &mut members),
            [_, _, _] if self.is_cheap(state, &members) => {
                self.revise_fully(state, line, &mut members)
            }
            _ => self.revise_bounds(state, need, &members),
        };
        self.members = members;
        if outcome.is_none() {
            self.raise_weight(line, 2);
        }
        outcome
    }

    fn is_cheap(&self, state: &Domains, three: &[usize]) -> bool {
        let [a, b, c] = [0, 1, 2].map(|index| bit_set::count(self.candidates(state, three[index])));
        (a * b).min(a * c).min(b * c) <= MAX_PAIRS
    }

    /// Keeps the candidates of two or three blanks that are part of some way to complete a line.
    fn revise_fully(
        &mut self,
        state: &mut Domains,
        line: usize,
        blanks: &mut [usize],
    ) -> Option<()> {
        let (network, words, need) = (self.network, self.words(), state.needs[line]);
        // The blank with most candidates goes last, where it is looked up and not listed.
        let count = |&index: &usize| bit_set::count(self.candidates(state, blanks[index]));
        blanks.swap((0..blanks.len()).max_by_key(count).unwrap_or(0), blanks.len() - 1);
        let mut sets = std::mem::take(&mut self.sets);
        sets[..3 * words].fill(0);
        let [first, second] = [0, 1].map(|index| self.candidates(state, blanks[index]));
        let last = self.candidates(state, blanks[blanks.len() - 1]);
        let differ = |a: usize, b: usize| (a != b) | (state.copies[a] > 1);
        let completes = |rest: i64| {
            let value = network.rank(rest).min(network.numbers.len() - 1);
            (value, (network.numbers[value] == rest) & bit_set::contains(last, value))
        };
        let mut support = |index: usize, value: usize, fits: bool| {
            sets[index * words + value / 64] |= u64::from(fits) << (value % 64);
        };
        bit_set::for_each(first, |a| {
            let rest = need - network.numbers[a];
            let mut has_support = false;
            if blanks.len() == 2 {
                let (b, fits) = completes(rest);
                has_support = fits & differ(a, b);
                support(1, b, has_support);
            } else {
                bit_set::for_each(second, |b| {
                    let (c, fits) = completes(rest - network.numbers[b]);
                    if fits && differ(a, b) && differ(a, c) && differ(b, c) {
                        has_support = true;
                        support(1, b, true);
                        support(2, c, true);
                    }
                });
            }
            support(0, a, has_support);
        });
        self.work +=
            bit_set::count(first) * if blanks.len() == 2 { 1 } else { bit_set::count(second) };
        let mut kept = blanks.iter().zip(sets.chunks(words));
        let outcome = kept.try_for_each(|(&blank, set)| self.keep(state, blank, |word| set[word]));
        self.sets = sets;
        if state.blanks[line] as usize == blanks.len() {
            bit_set::remove(&mut self.short, line);
            bit_set::remove(&mut self.long, line);
        }
        outcome
    }

    /// Keeps the candidates that leave the other blanks a total within their reach.
    fn revise_bounds(&mut self, state: &mut Domains, need: i64, blanks: &[usize]) -> Option<()> {
        let network = self.network;
        let ends = |candidates: &[u64]| {
            let highest = bit_set::last_below(candidates, 64 * candidates.len())?;
            Some((network.numbers[bit_set::first_from(candidates, 0)?], network.numbers[highest]))
        };
        let (mut above_least, mut below_most, mut widest) = (need, -need, 0);
        for &blank in blanks {
            let (least, most) = ends(self.candidates(state, blank))?;
            above_least -= least;
            below_most += most;
            widest = widest.max(most - least);
        }
        if above_least.min(below_most) >= widest {
            return Some(());
        }
        blanks.iter().try_for_each(|&blank| {
            let (least, most) = ends(self.candidates(state, blank))?;
            let start = network.rank(most.saturating_sub(below_most));
            let end = network.rank(least.saturating_add(above_least).saturating_add(1));
            self.keep(state, blank, |w| {
                bit_set::part_below(w, end) & !bit_set::part_below(w, start)
            })
        })
    }
}
