//! Backtracking over the free variables that Gaussian elimination leaves, in a fixed order.
//!
//! It does far less at each step than the propagation search, and it knows every blank that the
//! lines force, even those that no single line does. So it is the faster way through a small square
//! with many solutions. Its memory is linear in the blanks, which also makes it the complete engine
//! for squares too large for the other.

mod schedule;

use grid_core::{Budget, Stop};
use search_kit::portfolio::{Enumerator, Event};
use search_kit::{Rng, bit_set};

use super::network::Network;
use schedule::{Formula, Schedule};

pub(super) use schedule::MAX_ELIMINATED;

struct EliminationSearch<'a> {
    network: &'a Network,
    schedule: Schedule,
    /// For each count, the totals of that many smallest and that many largest numbers.
    reach: Vec<(i64, i64)>,
    unused: Vec<u64>,
    copies: Vec<u32>,
    /// For each line, its open blanks and what they must add up to.
    lines: Vec<(usize, i64)>,
    /// The value and the number at each step so far.
    values: Vec<usize>,
    numbers: Vec<i64>,
    /// The free steps that are under way, the latest last.
    choices: Vec<ChoicePoint>,
    has_begun: bool,
}

#[derive(Clone, Copy)]
struct ChoicePoint {
    step: usize,
    /// The values that are yet to be tried are in `next..end`.
    next: usize,
    end: usize,
}

/// About what it takes to plan a schedule by elimination.
pub(super) const PLANNING_WORK: u64 = 20_000;

/// An order of the blanks in which each one that is forced comes as early as it can.
pub(super) fn order(network: &Network, rng: &mut Rng) -> Vec<usize> {
    Schedule::new(network, rng).steps.into_iter().map(|step| step.blank).collect()
}

pub(super) fn start<'a>(
    network: &'a Network,
    rng: &mut Rng,
) -> Box<dyn Enumerator<Solution = Vec<i64>> + Send + 'a> {
    let lengths = network.line_lengths();
    let copies = network.numbers.iter().zip(&network.copies);
    let pool = copies.flat_map(|(&number, &copies)| std::iter::repeat_n(number, copies as usize));
    let mut reach = vec![(0, 0)];
    for (small, large) in pool.clone().zip(pool.rev()).take(*lengths.iter().max().unwrap_or(&0)) {
        let (least, most) = reach[reach.len() - 1];
        reach.push((least + small, most + large));
    }
    Box::new(EliminationSearch {
        network,
        schedule: Schedule::new(network, rng),
        reach,
        unused: bit_set::all_below(network.numbers.len()),
        copies: network.copies.clone(),
        lines: lengths.into_iter().zip(network.needs.iter().copied()).collect(),
        values: Vec::new(),
        numbers: Vec::new(),
        choices: Vec::new(),
        has_begun: false,
    })
}

impl EliminationSearch<'_> {
    #[inline]
    fn write(&mut self, value: usize) {
        self.copies[value] -= 1;
        self.unused[value / 64] ^= u64::from(self.copies[value] == 0) << (value % 64);
        self.values.push(value);
        self.numbers.push(self.network.numbers[value]);
    }

    /// Takes back the numbers from `step` on.
    #[inline]
    fn erase_from(&mut self, step: usize) {
        self.numbers.truncate(step);
        for value in self.values.drain(step..) {
            self.copies[value] += 1;
            bit_set::insert(&mut self.unused, value);
        }
    }

    /// Enters the numbers from `first` on in their lines, or with `sign` −1 takes them out.
    /// False if that leaves a full line with the wrong total.
    #[inline]
    fn enter_from(&mut self, first: usize, sign: i64) -> bool {
        let mut adds_up = true;
        for (step, number) in self.schedule.steps[first..].iter().zip(&self.numbers[first..]) {
            for line in self.network.through[step.blank].iter() {
                let (blanks, need) = &mut self.lines[line];
                *blanks = blanks.wrapping_add_signed(-sign as isize);
                *need -= sign * number;
                adds_up &= (*blanks > 0) | (*need == 0);
            }
        }
        adds_up
    }

    /// Writes the forced numbers up to the next free step. False if one of them is not there.
    #[inline]
    fn write_forced(&mut self) -> bool {
        while let Some(formula) = self.next_formula() {
            match self.unused_value(formula, formula.total(&self.numbers)) {
                Some(value) => self.write(value),
                None => return false,
            }
        }
        true
    }

    #[inline]
    fn next_formula(&self) -> Option<&Formula> {
        self.schedule.steps.get(self.numbers.len())?.formula.as_ref()
    }

    #[inline]
    fn unused_value(&self, formula: &Formula, total: i64) -> Option<usize> {
        self.network.value_of(formula.number(total)?).filter(|&value| self.copies[value] > 0)
    }

    /// Opens a choice at the next step, among the numbers that leave its lines within reach.
    #[inline]
    fn open_choice(&mut self) {
        let step = self.numbers.len();
        let (mut least, mut most) = (0, i64::MAX);
        for line in self.network.through[self.schedule.steps[step].blank].iter() {
            let (blanks, need) = self.lines[line];
            least = least.max(need.saturating_sub(self.reach[blanks - 1].1));
            most = most.min(need.saturating_sub(self.reach[blanks - 1].0));
        }
        let (next, end) = (self.network.rank(least), self.network.rank(most + 1));
        self.choices.push(ChoicePoint { step, next, end });
    }

    /// Writes the next value of a choice that leaves its forced numbers free, and returns it.
    #[inline]
    fn write_next(&mut self, choice: ChoicePoint) -> Option<usize> {
        let follows =
            self.schedule.steps.get(choice.step + 1).and_then(|step| step.formula.as_ref());
        let first_forced = follows.map(|formula| formula.split(&self.numbers));
        let mut next = choice.next;
        loop {
            let value =
                bit_set::first_from(&self.unused, next).filter(|&value| value < choice.end)?;
            next = value + 1;
            if let Some((base, slope)) = first_forced
                && let Some(formula) = &self.schedule.steps[choice.step + 1].formula
                && self.unused_value(formula, base + slope * self.network.numbers[value]).is_none()
            {
                continue;
            }
            self.write(value);
            if self.write_forced() {
                return Some(value);
            }
            self.erase_from(choice.step);
        }
    }
}

impl Enumerator for EliminationSearch<'_> {
    type Solution = Vec<i64>;

    fn advance(&mut self, until: u64, budget: &mut Budget) -> Result<Event, Stop> {
        let mut has_moved_on = !std::mem::replace(&mut self.has_begun, true)
            && self.schedule.is_consistent
            && self.write_forced()
            && self.enter_from(0, 1);
        loop {
            if has_moved_on {
                if self.numbers.len() == self.schedule.steps.len() {
                    return Ok(Event::Found);
                }
                self.open_choice();
            }
            let Some(&choice) = self.choices.last() else { return Ok(Event::Exhausted) };
            if budget.spent() >= until {
                return Ok(Event::Paused);
            }
            self.enter_from(choice.step, -1);
            self.erase_from(choice.step);
            let written = self.write_next(choice);
            budget
                .spend(4 + written.unwrap_or(choice.end).saturating_sub(choice.next) as u64 / 4)?;
            has_moved_on = false;
            self.choices.pop();
            if let Some(value) = written {
                self.choices.push(ChoicePoint { next: value + 1, ..choice });
                has_moved_on = self.enter_from(choice.step, 1);
            }
        }
    }

    fn solution(&self) -> Vec<i64> {
        let mut answer = vec![0; self.numbers.len()];
        for (step, &number) in self.schedule.steps.iter().zip(&self.numbers) {
            answer[step.blank] = number;
        }
        answer
    }
}
