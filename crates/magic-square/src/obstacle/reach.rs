//! Lines that the unused numbers cannot complete, however empty the rest of the square is.

use grid_core::{Conflict, Rule};

use crate::MagicSquare;
use crate::arithmetic::common_step;
use crate::precheck::Precheck;
use crate::wording::list;

/// The search for a way to complete one line gives up, and proves nothing, after this many steps
/// beyond one pass over the numbers.
const MAX_STEPS: usize = 200_000;

/// Only lines with up to this many blanks are searched, or those that need nearly the least or
/// the most that they can have. The others have too many ways to miss every one.
const FEW_BLANKS: usize = 6;

/// The unused numbers in rising order.
struct UnusedNumbers<'a> {
    numbers: &'a [i64],
    /// For each count up to the order, the total of that many smallest, and of that many largest.
    least: Vec<i64>,
    most: Vec<i64>,
    step: i64,
}

pub(super) fn obstacle(
    square: &MagicSquare,
    precheck: &Precheck,
    numbers: &[i64],
) -> Option<Conflict> {
    let (lines, order, sum) = (square.lines(), square.order(), precheck.sum);
    let running = |total: &mut i64, number: &i64| {
        *total += number;
        Some(*total)
    };
    let pool = UnusedNumbers {
        numbers,
        least: [0].iter().chain(numbers.iter().take(order)).scan(0, running).collect(),
        most: [0].iter().chain(numbers.iter().rev().take(order)).scan(0, running).collect(),
        step: common_step(numbers),
    };
    let in_one_line = (0..lines.count()).find_map(|line| {
        let (blanks, need) = (precheck.tally.blanks[line], sum - precheck.tally.totals[line]);
        let reason = pool.why_not(blanks, need)?;
        let place = match blanks {
            1 => "in its last blank".to_owned(),
            _ => format!("from its {blanks} blanks"),
        };
        let text = format!("{} needs {need} {place} to make {sum}, but {reason}", lines.name(line));
        let givens = lines.positions(line).filter(|&at| square.grid()[at].is_some());
        Some(Conflict::new(lines.rule(line), givens.collect(), text))
    });
    in_one_line.or_else(|| {
        [0, order].into_iter().find_map(|first| crowding(square, precheck, numbers, first))
    })
}

/// Parallel lines, from `first` on, that together need more small or large numbers than there are.
fn crowding(
    square: &MagicSquare,
    precheck: &Precheck,
    numbers: &[i64],
    first: usize,
) -> Option<Conflict> {
    let (lines, blanks) = (square.lines(), &precheck.tally.blanks);
    let need = |line: usize| i128::from(precheck.sum - precheck.tally.totals[line]);
    let mut open: Vec<usize> = (first..first + square.order()).filter(|&l| blanks[l] > 0).collect();
    open.sort_by(|&a, &b| (need(a) * blanks[b] as i128).cmp(&(need(b) * blanks[a] as i128)));
    let (mut smallest, mut spare) = (numbers.iter(), 0);
    let end = 1 + open.iter().position(|&line| {
        spare += need(line) - i128::from(smallest.by_ref().take(blanks[line]).sum::<i64>());
        spare < 0
    })?;
    // If these lines need too little, the others need too much. Name the smaller group.
    let (low, high) = open.split_at_mut(end);
    let (group, size) =
        if low.len() <= high.len() || high.is_empty() { (low, "small") } else { (high, "large") };
    group.sort_unstable();
    let names = list(group.iter().map(|&line| lines.name(line)), "and");
    let cells = group.iter().flat_map(|&line| lines.positions(line));
    let givens = cells.filter(|&at| square.grid()[at].is_some()).collect();
    let text = format!("{names} together need more {size} numbers than are left");
    Some(Conflict::new(Rule::Numbers, givens, text))
}

impl UnusedNumbers<'_> {
    /// Why no `count` of the numbers add up to `need`, if that is proved.
    fn why_not(&self, count: usize, need: i64) -> Option<String> {
        let (least, most) = (self.least[count], self.most[count]);
        match count {
            0 => None,
            1 => self
                .numbers
                .binary_search(&need)
                .is_err()
                .then(|| format!("{need} is not among the unused numbers")),
            _ if need < least => Some(format!("the {count} smallest unused numbers make {least}")),
            _ if need > most => {
                Some(format!("the {count} largest unused numbers make only {most}"))
            }
            _ => self
                .misses(count, need)
                .then(|| format!("no {count} unused numbers add up to that")),
        }
    }

    fn misses(&self, count: usize, need: i64) -> bool {
        let (above, below) = (need - self.least[count], self.most[count] - need);
        if self.step > 1 && above % self.step != 0 {
            return true;
        }
        let (numbers, mut steps) = (self.numbers, MAX_STEPS + self.numbers.len());
        let last = numbers.len() - 1;
        if count > FEW_BLANKS && above.min(below) > (numbers[last] - numbers[0]) / 8 {
            return false;
        }
        let rising = |index: usize| numbers[index];
        let falling = |index: usize| -numbers[last - index];
        let view: &dyn Fn(usize) -> i64 = if above <= below { &rising } else { &falling };
        !may_rise(view, count, numbers.len(), above.min(below), &mut steps)
    }
}

/// Whether the `count` smallest of `end` rising numbers can be moved up to add `rise` to their
/// total. Also true once `steps` run out. The largest moves first, and as far as it can, so the
/// search seldom goes deep.
fn may_rise(
    number: &dyn Fn(usize) -> i64,
    count: usize,
    end: usize,
    rise: i64,
    steps: &mut usize,
) -> bool {
    // One entry for each number that has moved: where to, and the rise that was left before.
    let mut moved: Vec<(usize, i64)> = Vec::new();
    let (mut end, mut rise) = (end, rise);
    while rise != 0 {
        if *steps == 0 {
            return true;
        }
        *steps -= 1;
        let mover = (count - moved.len()).checked_sub(1);
        let target = mover.and_then(|home| {
            let (mut low, mut high) = (home, end);
            while low + 1 < high {
                let middle = low.midpoint(high);
                if number(middle) - number(home) <= rise { low = middle } else { high = middle }
            }
            // No number below can rise by more than this one's distance from the smallest.
            let reach = i128::from(number(low) - number(0)) * (home as i128 + 1);
            let gain = number(low) - number(home);
            (low > home && reach >= i128::from(rise) && (home > 0 || gain == rise))
                .then_some((low, gain))
        });
        (end, rise) = match target {
            Some((place, gain)) => {
                moved.push((place, rise));
                (place, rise - gain)
            }
            None => match moved.pop() {
                Some(before) => before,
                None => return false,
            },
        };
    }
    true
}

#[cfg(test)]
mod tests {
    use search_kit::Rng;

    #[test]
    fn a_rise_is_possible_exactly_when_some_subset_has_it() {
        let mut rng = Rng::new(3);
        for _ in 0..300 {
            let mut numbers: Vec<i64> = (0..9).map(|_| rng.below(40) as i64 - 10).collect();
            numbers.sort_unstable();
            let count = 1 + rng.below(6);
            let total = |set: u32| (0..9).filter(|i| set >> i & 1 == 1).map(|i| numbers[i]).sum();
            let sets = (0..512_u32).filter(|set| set.count_ones() as usize == count);
            let totals: Vec<i64> = sets.map(total).collect();
            for rise in 0..60 {
                let found = super::may_rise(&|i| numbers[i], count, 9, rise, &mut 100_000);
                assert_eq!(
                    found,
                    totals.contains(&(totals[0] + rise)),
                    "{numbers:?} {count} {rise}"
                );
            }
        }
    }
}
