//! Deductions from the unused numbers: which of them each line allows in its blanks.
//!
//! A line with two or three blanks allows the numbers that are part of some way to complete it. A
//! longer one allows those that leave its other blanks a total within reach.

use grid_core::{Budget, Grade, Stop};
use search_kit::bit_set;

use super::reasoner::{DeadEnd, Deduction, Fault, Reason, Reasoner};
use super::technique::Technique;

/// A short case split has at most this many cases, each with at most this many numbers written
/// before its dead end. Beyond that, a person needs paper.
const MAX_CASES: usize = 4;
const MAX_CHAIN: usize = 6;

/// Sets of unused numbers, as indexes into `numbers`.
struct Candidates {
    numbers: Vec<i64>,
    /// What each line allows; `None` if it is not taken into account.
    by_line: Vec<Option<Vec<u64>>>,
    /// Each blank, and what all its lines allow.
    by_blank: Vec<(usize, Vec<u64>)>,
}

/// The easiest deduction from candidates that is no harder than `ceiling`.
pub(super) fn deduce(
    reasoner: &mut Reasoner,
    ceiling: Grade,
    budget: &mut Budget,
) -> Result<Option<Deduction>, Stop> {
    let by_pairs = Candidates::new(reasoner, 2, budget)?.only_numbers(reasoner).next();
    if by_pairs.is_some() || ceiling == Grade::Medium {
        return Ok(by_pairs);
    }
    let candidates = Candidates::new(reasoner, usize::MAX, budget)?;
    let direct = candidates.only_numbers(reasoner).chain(candidates.only_places()).next();
    if direct.is_some() || ceiling == Grade::Hard {
        return Ok(direct);
    }
    budget.spend(100 * reasoner.blanks.len() as u64)?;
    Ok(candidates.short_splits(reasoner).min_by_key(|split| split.0).map(|split| split.1))
}

/// Deductions from candidates, among them all those of `technique`.
pub(super) fn every(
    reasoner: &mut Reasoner,
    technique: Technique,
    budget: &mut Budget,
) -> Result<Vec<Deduction>, Stop> {
    let longest = if technique == Technique::CrossingPairs { 2 } else { usize::MAX };
    let candidates = Candidates::new(reasoner, longest, budget)?;
    Ok(match technique {
        Technique::OnlyPlace => candidates.only_places().collect(),
        Technique::ShortCaseSplit => candidates.short_splits(reasoner).map(|it| it.1).collect(),
        _ => candidates.only_numbers(reasoner).collect(),
    })
}

/// The blank with the fewest candidates, and those candidates.
pub(super) fn fewest(
    reasoner: &Reasoner,
    budget: &mut Budget,
) -> Result<Option<(usize, Vec<i64>)>, Stop> {
    let candidates = Candidates::new(reasoner, usize::MAX, budget)?;
    let fewest = candidates.by_blank.iter().min_by_key(|(_, set)| bit_set::count(set));
    Ok(fewest.map(|(cell, set)| (*cell, candidates.listed(set))))
}

impl Candidates {
    /// Takes into account the lines with up to `longest` blanks.
    fn new(reasoner: &Reasoner, longest: usize, budget: &mut Budget) -> Result<Self, Stop> {
        let unused = || reasoner.unused.iter().flatten();
        let numbers: Vec<i64> = unused().map(|entry| *entry.0).collect();
        let pool: Vec<i64> =
            unused().flat_map(|(&n, &copies)| std::iter::repeat_n(n, copies)).collect();
        let mut by_line = Vec::new();
        for (line, open) in reasoner.open.iter().enumerate() {
            let need = reasoner.need(line).filter(|_| (2..=longest).contains(&open.len()));
            let passes = if open.len() == 3 { pool.len() / 4 } else { 1 };
            budget.spend(need.map_or(0, |_| (passes * pool.len() / 4) as u64) + 1)?;
            by_line.push(need.map(|need| allowed(&numbers, &pool, open.len(), need)));
        }
        let meet = |&cell: &usize| {
            let mut set = bit_set::all_below(numbers.len());
            if reasoner.marks.contains_key(&cell) {
                let struck =
                    (0..numbers.len()).filter(|&it| !reasoner.is_marked_for(cell, numbers[it]));
                struck.for_each(|index| bit_set::toggle(&mut set, index));
            }
            for allowed in reasoner.lines.through(cell).filter_map(|line| by_line[line].as_ref()) {
                set.iter_mut().zip(allowed).for_each(|(word, allowed)| *word &= allowed);
            }
            (cell, set)
        };
        let by_blank = reasoner.blanks.iter().map(meet).collect();
        Ok(Self { numbers, by_line, by_blank })
    }

    fn listed(&self, set: &[u64]) -> Vec<i64> {
        let mut listed = Vec::new();
        bit_set::for_each(set, |index| listed.push(self.numbers[index]));
        listed
    }

    fn only_numbers(&self, reasoner: &Reasoner) -> impl Iterator<Item = Deduction> {
        let singles = self.by_blank.iter().filter(|(_, set)| bit_set::count(set) == 1);
        singles.map(|(cell, set)| self.only_number(reasoner, *cell, set))
    }

    /// A blank with one candidate, shown by as few of its lines as will do.
    fn only_number(&self, reasoner: &Reasoner, cell: usize, set: &[u64]) -> Deduction {
        let with_numbers = |line: usize| Some((line, self.listed(self.by_line[line].as_ref()?)));
        let mut lines: Vec<_> = reasoner.lines.through(cell).filter_map(with_numbers).collect();
        lines.sort_by_key(|(_, allowed)| allowed.len());
        for index in (0..lines.len()).rev() {
            let spare = lines.remove(index);
            let suits_all = |number: &&i64| {
                reasoner.is_marked_for(cell, **number)
                    && lines.iter().all(|line| line.1.binary_search(number).is_ok())
            };
            if lines.is_empty() || lines[0].1.iter().filter(suits_all).count() > 1 {
                lines.insert(index, spare);
            }
        }
        Deduction { cell, number: self.listed(set)[0], reason: Reason::Crossing(lines) }
    }

    fn only_places(&self) -> impl Iterator<Item = Deduction> {
        (0..self.numbers.len()).filter_map(|index| {
            let mut places = self.by_blank.iter().filter(|(_, set)| bit_set::contains(set, index));
            let &(cell, _) = places.next().filter(|_| places.next().is_none())?;
            Some(Deduction { cell, number: self.numbers[index], reason: Reason::OnlyPlace })
        })
    }

    /// The blanks whose other candidates all come to a dead end, each after how much is to write.
    fn short_splits(&self, reasoner: &mut Reasoner) -> impl Iterator<Item = (usize, Deduction)> {
        let few = self.by_blank.iter().filter(|(_, set)| bit_set::count(set) <= MAX_CASES);
        let split = move |&(cell, ref set): &(usize, Vec<u64>)| {
            let (mut survivor, mut cases) = (None, Vec::new());
            for number in self.listed(set) {
                match dead_end(reasoner, cell, number) {
                    Some(end) => cases.push((number, end)),
                    None => survivor.replace(number).is_none().then_some(())?,
                }
            }
            let length: usize = cases.iter().map(|case| 1 + case.1.steps.len()).sum();
            Some((length, Deduction { cell, number: survivor?, reason: Reason::ShortSplit(cases) }))
        };
        few.filter_map(split)
    }
}

/// The `numbers` that are among some `count` of `pool` that add up to `need`. Beyond three, only
/// the least and the most that the others can make is looked at.
fn allowed(numbers: &[i64], pool: &[i64], count: usize, need: i64) -> Vec<u64> {
    let mut set = vec![0; numbers.len().div_ceil(64)];
    let least: i64 = pool.iter().take(count - 1).sum();
    let most: i64 = pool.iter().rev().take(count - 1).sum();
    let mut own = 0;
    for (index, &number) in numbers.iter().enumerate() {
        own += pool[own..].iter().take_while(|&&other| other < number).count();
        let rest = need - number;
        let fits = match count {
            _ if !(least..=most).contains(&rest) => false,
            2 if rest == number => pool.get(own + 1) == Some(&rest),
            2 => pool.binary_search(&rest).is_ok(),
            3 => has_pair(pool, own, rest),
            _ => true,
        };
        if fits {
            bit_set::insert(&mut set, index);
        }
    }
    set
}

/// Whether two entries of a rising list, other than the one at `taken`, add up to `total`.
fn has_pair(pool: &[i64], taken: usize, total: i64) -> bool {
    let (mut low, mut high) = (0, pool.len() - 1);
    while low < high {
        let pair = pool[low] + pool[high];
        if low == taken || (pair < total && high != taken) {
            low += 1;
        } else if high == taken || pair > total {
            high -= 1;
        } else {
            return true;
        }
    }
    false
}

/// Where writing `number` in `cell` goes wrong, if following last blanks soon shows it.
fn dead_end(reasoner: &mut Reasoner, cell: usize, number: i64) -> Option<DeadEnd> {
    let (mut steps, mut latest) = (Vec::<Deduction>::new(), cell);
    reasoner.write(cell, number);
    let fault = loop {
        let is_off =
            |&line: &usize| reasoner.open[line].is_empty() && reasoner.need(line) != Some(0);
        if let Some(line) = reasoner.lines.through(latest).find(is_off) {
            break Some(Fault::Off(line, reasoner.totals[line]));
        }
        let Some(step) = reasoner.forced() else { break None };
        if reasoner.unused.as_ref().is_some_and(|unused| !unused.contains_key(&step.number)) {
            break Some(Fault::Missing(step));
        }
        if steps.len() == MAX_CHAIN {
            break None;
        }
        latest = step.cell;
        reasoner.write(step.cell, step.number);
        steps.push(step);
    };
    steps.iter().map(|step| step.cell).chain([cell]).for_each(|cell| reasoner.erase(cell));
    fault.map(|fault| DeadEnd { steps, fault })
}
