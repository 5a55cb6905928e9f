//! Backtracking with constraint propagation: for squares with few solutions, and for proofs.
//!
//! It branches on the blank with the fewest candidates for the conflict weight of its lines
//! (dom/wdeg), a line counting for more the fewer blanks it has. It restarts on a geometric
//! schedule, so that the weights shape the first guesses too. Runs grow without limit, so the
//! search is complete.

mod propagator;

use grid_core::{Budget, Stop};
use search_kit::bit_set;
use search_kit::portfolio::{Enumerator, Event};

use super::network::Network;
use crate::bits;
use propagator::{Domains, Propagator};

/// Guesses in the first run. Each later run is longer by one part in `RUN_GROWTH`. Shorter runs
/// leave a bad first guess sooner, and repeat more work.
const FIRST_RUN: u64 = 150;
const RUN_GROWTH: u64 = 6;

/// The saved states of one search may take about this many bytes. A larger square is left to the
/// elimination search.
const MAX_BYTES: usize = 128 << 20;

/// The search, on sets of `WORDS` words, or of any length if that is 0.
struct PropagationSearch<'a, const WORDS: usize> {
    network: &'a Network,
    propagator: Propagator<'a, WORDS>,
    /// The state before each open guess, then the present one, then spares.
    states: Vec<Domains>,
    guesses: Vec<(usize, usize)>,
    /// Whether the present state is to be explored, or else left.
    is_consistent: bool,
    /// Guesses made and allowed in this run; `None` once a restart would repeat a solution.
    run: Option<(u64, u64)>,
}

/// Whether the saved states of a square with this many blanks and lines fit in memory.
pub(super) fn fits(blanks: usize, lines: usize) -> bool {
    searches_that_fit(blanks, lines) > 0
}

/// How many searches of such a square can share that memory.
pub(super) fn searches_that_fit(blanks: usize, lines: usize) -> usize {
    let depth = blanks.saturating_sub(lines).max(blanks / 16);
    MAX_BYTES / blanks.saturating_mul(blanks / 8 + 32).saturating_mul(depth).max(1)
}

pub(super) fn start(network: &Network) -> Box<dyn Enumerator<Solution = Vec<i64>> + Send + '_> {
    match network.numbers.len().div_ceil(64) {
        1 => Box::new(PropagationSearch::<1>::new(network)),
        2 => Box::new(PropagationSearch::<2>::new(network)),
        3 => Box::new(PropagationSearch::<3>::new(network)),
        _ => Box::new(PropagationSearch::<0>::new(network)),
    }
}

impl<'a, const WORDS: usize> PropagationSearch<'a, WORDS> {
    fn new(network: &'a Network) -> Self {
        Self {
            network,
            propagator: Propagator::new(network),
            states: vec![Domains::new(network)],
            guesses: Vec::new(),
            is_consistent: true,
            run: Some((0, FIRST_RUN)),
        }
    }

    /// The blank to guess at, if any is left.
    fn tightest_blank(&self, state: &Domains) -> Option<usize> {
        let mut best = None;
        let (mut best_weight, mut best_count) = (0, 1);
        bit_set::for_each(&state.open, |blank| {
            let conflict_weight = |line: usize| {
                let blanks = state.blanks[line];
                u64::from((self.propagator.conflict_weight(line) << 8) / (blanks * blanks))
            };
            let conflict_weight =
                1 + self.network.through[blank].iter().map(conflict_weight).sum::<u64>();
            let count = bit_set::count(self.propagator.candidates(state, blank)) as u64;
            if conflict_weight * best_count > best_weight * count {
                (best, best_weight, best_count) = (Some(blank), conflict_weight, count);
            }
        });
        best
    }

    /// The candidate nearest to the average that the blank's lines need, the shorter lines counting
    /// more. A line with two blanks has no say: every candidate that is left completes it.
    fn pick_value(&self, blank: usize) -> usize {
        let (network, state) = (self.network, &self.states[self.guesses.len()]);
        let (mut total, mut weights) = (0, 0);
        for line in network.through[blank].iter().filter(|&line| state.blanks[line] > 2) {
            let blanks = i64::from(state.blanks[line]);
            let weight = (12 / (blanks - 1)).max(1);
            total += state.needs[line] / blanks * weight;
            weights += weight;
        }
        let wanted = total.checked_div(weights).unwrap_or(network.range() / 2);
        let candidates = self.propagator.candidates(state, blank);
        let nearest = bits::nearest(candidates, &network.numbers, wanted, network.rank(wanted));
        nearest.expect("narrowing leaves every blank a candidate")
    }

    fn guess(&mut self, blank: usize) {
        let (value, depth) = (self.pick_value(blank), self.guesses.len());
        self.guesses.push((blank, value));
        match &mut self.states[depth..] {
            [present, spare, ..] => spare.copy_from(present),
            _ => self.states.push(self.states[depth].clone()),
        }
        self.is_consistent =
            self.propagator.place(&mut self.states[depth + 1], blank, value).is_some();
    }

    /// Whether this run is over and the next has begun.
    fn restarts(&mut self) -> bool {
        let Some((made, allowed)) = &mut self.run else { return false };
        *made += 1;
        if made <= allowed {
            return false;
        }
        (*made, *allowed) = (0, *allowed + *allowed / RUN_GROWTH);
        self.guesses.clear();
        true
    }
}

impl<const WORDS: usize> Enumerator for PropagationSearch<'_, WORDS> {
    type Solution = Vec<i64>;

    fn advance(&mut self, until: u64, budget: &mut Budget) -> Result<Event, Stop> {
        while budget.spent() < until {
            if !self.is_consistent {
                self.propagator.forget_pending();
                let Some((blank, value)) = self.guesses.pop() else {
                    return Ok(Event::Exhausted);
                };
                let state = &mut self.states[self.guesses.len()];
                self.is_consistent = self.propagator.rule_out(state, blank, value).is_some();
                continue;
            }
            let depth = self.guesses.len();
            self.is_consistent = self.propagator.propagate(&mut self.states[depth], budget)?;
            if !self.is_consistent || self.restarts() {
                continue;
            }
            let Some(blank) = self.tightest_blank(&self.states[depth]) else {
                (self.is_consistent, self.run) = (false, None);
                return Ok(Event::Found);
            };
            self.guess(blank);
        }
        Ok(Event::Paused)
    }

    fn solution(&self) -> Vec<i64> {
        let state = &self.states[self.guesses.len()];
        let value = |blank| bit_set::first_from(self.propagator.candidates(state, blank), 0);
        (0..self.network.blank_count()).filter_map(value).map(|v| self.network.numbers[v]).collect()
    }
}
