//! Choosing the order in which the beam fills the blanks, by simulated annealing.
//!
//! The lines are finished one after another. Each line that is still open when few blanks are left
//! divides the chance of success, so the last blanks should lie on as few lines as can be. Those
//! should not be lines that need very large or very small numbers, which are gone by then.

use grid_core::{Budget, Stop};
use search_kit::Rng;

use crate::search::estimate::ln;
use crate::search::network::Network;

/// The cost of an open line: about the logarithm of how many totals it could have.
const LINE_COST: f32 = 5.5;

/// The cost of a line that has no choice left when its turn comes; a run of them costs more. Few
/// squares get through such a stage, however wide the beam is.
const NO_CHOICE_COST: f32 = 0.4;

/// The open lines count in full at the end, and half when this many blanks are left.
const HALF_WEIGHT_BLANKS: f32 = 35.0;

/// Where solutions are plentiful, the beam gives the last blanks of a line numbers whose variance
/// is less than the pool's by the first of these shares, and the others more by the second.
const NARROWING: (f32, f32) = (0.7, 0.3);

/// A move takes a line this many places at most. Longer moves are seldom accepted.
const MAX_MOVE: usize = 8;

/// The rise in cost that is accepted on average at first. It falls to 0.
const FIRST_TEMPERATURE: f32 = 0.1;

/// Costs of orders. An order lists the lines from the last that is finished to the first.
struct Costs<'a> {
    network: &'a Network,
    /// For each line, what each more open blank adds to its cost.
    increments: Vec<Vec<f32>>,
    /// For each number of blanks left, the weight of all the stages with more.
    weights: Vec<f32>,
    /// While an order is costed: each blank's lines that are not yet met, and each line's blanks
    /// that are.
    lines_to_meet: Vec<u8>,
    blanks_met: Vec<usize>,
}

/// The blanks in a good order, after this many `moves` from a greedy one.
pub(super) fn anneal(
    network: &Network,
    abundance: f32,
    moves: usize,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Vec<usize>, Stop> {
    budget.spend(10 * network.blank_count() as u64)?;
    let greedy = network.filling_order(rng);
    if moves == 0 {
        return Ok(greedy);
    }
    let mut is_met = vec![false; network.line_count()];
    let met = greedy.iter().rev().flat_map(|&blank| network.through[blank].iter());
    let mut lines: Vec<_> =
        met.filter(|&line| !std::mem::replace(&mut is_met[line], true)).collect();
    let mut costs = Costs::new(network, abundance);
    let mut cost = costs.of(&lines);
    for done in 0..moves {
        budget.spend(network.blank_count() as u64 / 2)?;
        let from = rng.below(lines.len());
        let (first, end) = (from.saturating_sub(MAX_MOVE), lines.len().min(from + MAX_MOVE + 1));
        let to = first + rng.below(end - first);
        shift(&mut lines, from, to);
        let temperature = FIRST_TEMPERATURE * (1.0 - done as f32 / moves as f32);
        match costs.of(&lines) {
            next if next <= cost - temperature * ln(1.0 - rng.unit()) => cost = next,
            _ => shift(&mut lines, to, from),
        }
    }
    Ok(blanks_in_order(network, &lines))
}

fn shift(lines: &mut Vec<usize>, from: usize, to: usize) {
    let line = lines.remove(from);
    lines.insert(to, line);
}

/// Each line's blanks in turn, first those whose other lines are finished soonest.
fn blanks_in_order(network: &Network, lines: &[usize]) -> Vec<usize> {
    let mut turns = vec![0; lines.len()];
    lines.iter().rev().enumerate().for_each(|(turn, &line)| turns[line] = turn);
    let mut order = Vec::from_iter(0..network.blank_count());
    order.sort_by_cached_key(|&blank| {
        let mut turns = Vec::from_iter(network.through[blank].iter().map(|line| turns[line]));
        turns.sort_unstable();
        turns
    });
    order
}

impl<'a> Costs<'a> {
    fn new(network: &'a Network, abundance: f32) -> Self {
        let count = network.blank_count();
        let average = |of: &dyn Fn(f64) -> f64| {
            let copies = network.numbers.iter().zip(&network.copies);
            copies.map(|(&n, &copies)| of(n as f64) * f64::from(copies)).sum::<f64>() / count as f64
        };
        let mean = average(&|number| number);
        let variance = average(&|number| (number - mean) * (number - mean)) + 0.1;
        let (late, early) = (1.0 - NARROWING.0 * abundance, 1.0 + NARROWING.1 * abundance);
        let increments = |line: usize| {
            let length = network.members(line).len();
            let miss = network.needs[line] as f64 - length as f64 * mean;
            let miss = (miss * miss / variance) as f32;
            // Less the logarithm of the normal density of the line's need.
            let cost = |open: usize| match open as f32 {
                0.0 => 0.0,
                open => {
                    0.25 * ln(open) + 0.5 * miss / (open * late + (length as f32 - open) * early)
                }
            };
            (0..length).map(|open| cost(open + 1) - cost(open)).collect()
        };
        let mut weights = vec![0.0; count + 1];
        for left in (0..count).rev() {
            let ratio = left as f32 / HALF_WEIGHT_BLANKS;
            weights[left] = weights[left + 1] + 1.0 / (1.0 + ratio * ratio * ratio.sqrt());
        }
        Self {
            network,
            increments: (0..network.line_count()).map(increments).collect(),
            weights: weights.iter().map(|weight| weight / weights[0]).collect(),
            lines_to_meet: vec![0; count],
            blanks_met: vec![0; network.line_count()],
        }
    }

    /// The weighted mean, over the stages, of the cost of the lines that are still open.
    fn of(&mut self, lines: &[usize]) -> f32 {
        let network = self.network;
        self.blanks_met.fill(0);
        let to_meet = self.lines_to_meet.iter_mut().zip(&network.through);
        to_meet.for_each(|(count, through)| *count = through.iter().len() as u8);
        let (mut left, mut run, mut cost) = (0, 0, 0.0);
        for &line in lines {
            let (left_after, mut added) = (left, 0.0);
            for blank in network.members(line) {
                self.lines_to_meet[blank] -= 1;
                if self.lines_to_meet[blank] == 0 {
                    left += 1;
                    for other in network.through[blank].iter() {
                        added += self.increments[other][self.blanks_met[other]];
                        self.blanks_met[other] += 1;
                    }
                }
            }
            // The last four blanks are a rectangle at best, in which no order leaves more choice.
            let blanks = left - left_after;
            run = if blanks < 2 && left > 4 { run + 2 - blanks } else { 0 };
            cost += LINE_COST * self.weights[left_after]
                + added * self.weights[left_after.midpoint(left)]
                + NO_CHOICE_COST * run as f32;
        }
        cost
    }
}
