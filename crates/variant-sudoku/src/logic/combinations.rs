//! Cage combinations: the sets of different digits that can make a sum in some blanks.
//!
//! The blanks are those of a cage, or innies or outies that all see each other.

use std::sync::LazyLock;

use grid_core::listed;

use super::deduction::{Effect, Tenths, Wanted};
use super::geometry::Geometry;
use super::notes::{Notes, each_digit};
use super::sets::Cells;
use super::technique::Technique;
use super::words::Words;
use crate::digits::{MAX_SIDE, all, bit, combinations, digits, sum_range};
use crate::layout::Cell;

/// The most combinations that a sentence lists.
const MAX_LISTED: usize = 6;

/// The largest side that [`SETS`] covers. The sets of larger digits are listed when they are needed.
const TABLED_SIDE: usize = 9;

/// For each count and sum, the sets of so many digits that have it.
static SETS: LazyLock<Vec<Vec<Vec<u16>>>> = LazyLock::new(|| {
    let of_count = |count| {
        let of_sum = |sum| {
            let mut sets = Vec::new();
            combinations(count, sum, TABLED_SIDE, &mut sets);
            sets
        };
        (0..=sum_range(count, TABLED_SIDE).1).map(of_sum).collect()
    };
    (0..=TABLED_SIDE).map(of_count).collect()
});

/// Shows `visit` each set of `count` digits that adds up to `sum` and lies within `possible`.
#[inline]
pub(crate) fn for_each_set(count: usize, sum: u32, possible: u16, mut visit: impl FnMut(u16)) {
    if possible <= all(TABLED_SIDE) {
        let sets = SETS.get(count).and_then(|sums| sums.get(sum as usize));
        return sets
            .into_iter()
            .flatten()
            .filter(|&set| set & !possible == 0)
            .copied()
            .for_each(visit);
    }
    fn extend(chosen: u16, count: u32, sum: u32, possible: u16, visit: &mut dyn FnMut(u16)) {
        if count == 1 {
            return each_digit(bit(sum) & possible).for_each(|last| visit(chosen | last));
        }
        for digit in digits(possible).take_while(|digit| digit * count < sum) {
            let higher = possible & !all(digit as usize);
            if sum - digit <= (count - 1) * MAX_SIDE as u32 {
                extend(chosen | bit(digit), count - 1, sum - digit, higher, visit);
            }
        }
    }
    extend(0, count as u32, sum, possible, &mut visit);
}

/// Two or more blanks that differ, and their sum.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    pub(super) cells: Cells,
    pub(super) total: u32,
}

/// How closely the sets are held against the candidates.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    /// Each digit has a place, and each cell a digit.
    Sets,
    /// The digits can be handed out to the cells.
    Arrangements,
}

/// What the sets that fit have in common.
struct Survey {
    count: usize,
    /// The digits that are in all of them.
    required: u16,
    /// For each cell, the digits that some set leaves it.
    kept: [u16; MAX_SIDE],
}

/// What the combinations show, beside the effect.
#[derive(Clone, Copy)]
pub(super) struct Insight {
    pub(super) technique: Technique,
    pub(super) tenths: Tenths,
    depth: Depth,
    /// The digits that the argument is about, if it is about some.
    digits: u16,
    /// The cell that changes, if it is only one.
    target: Option<Cell>,
}

impl Sum {
    /// Shows `visit` each set that fits, with what it leaves to each cell.
    #[inline]
    fn for_each_fit(
        &self,
        notes: &Notes,
        depth: Depth,
        mut visit: impl FnMut(u16, &[u16; MAX_SIDE]),
    ) {
        let (mut masks, count) = ([0; MAX_SIDE], self.cells.len());
        masks.iter_mut().zip(self.cells.iter()).for_each(|(mask, &cell)| *mask = notes.mask(cell));
        let possible = masks.iter().fold(0, |union, mask| union | mask);
        for_each_set(count, self.total, possible, |set| {
            let mut left = masks.map(|mask| mask & set);
            let cells_with_digits = left.iter().filter(|&&mask| mask != 0).count();
            if cells_with_digits == count
                && (depth == Depth::Sets || arrange(&mut left[..count], set))
            {
                visit(set, &left);
            }
        });
    }

    #[inline]
    fn survey(&self, notes: &Notes, depth: Depth) -> Survey {
        let mut survey = Survey { count: 0, required: u16::MAX, kept: [0; MAX_SIDE] };
        self.for_each_fit(notes, depth, |set, left| {
            survey.count += 1;
            survey.required &= set;
            survey.kept.iter_mut().zip(left).for_each(|(kept, left)| *kept |= left);
        });
        survey
    }

    /// The easiest thing that the combinations show. The ratings are those for a cage.
    pub(super) fn examine(
        &self,
        geometry: &Geometry,
        notes: &Notes,
        wanted: Wanted,
    ) -> Option<(Insight, Effect)> {
        use Technique::{CageCombination, CageLock, CageSingle, UniqueCombination};
        let found = |technique, tenths, depth, digits, effect| {
            let target = match &effect {
                Effect::Place(cell, _) => Some(*cell),
                Effect::Remove(removals) if removals.len() == 1 => Some(removals[0].0),
                _ => None,
            };
            Some((Insight { technique, tenths, depth, digits, target }, effect))
        };
        let unused = |survey: &Survey| {
            Effect::removing(notes.beyond(self.cells.iter().copied().zip(survey.kept)))
        };
        let locked = |required: u16| {
            let mut removals = Vec::new();
            each_digit(required)
                .for_each(|one| notes.lock(geometry, &self.cells, one, &mut removals));
            let digits = removals.iter().fold(0, |digits, gone| digits | gone.1);
            Some((digits, Effect::removing(removals)?))
        };
        let survey = self.survey(notes, Depth::Sets);
        if survey.count == 0 {
            return found(CageCombination, 0, Depth::Sets, 0, Effect::Contradiction);
        }
        let (technique, tenths) = match (survey.count, self.cells.len()) {
            (1, _) => (UniqueCombination, 14),
            (2, _) | (_, 2) => (CageCombination, 15),
            _ => (CageCombination, 18),
        };
        if wanted.takes(CageSingle, tenths)
            && let Some((digits, effect)) = self.single(notes, &survey)
        {
            return found(CageSingle, tenths, Depth::Sets, digits, effect);
        }
        if wanted.takes(technique, tenths)
            && let Some(effect) = unused(&survey)
        {
            return found(technique, tenths, Depth::Sets, 0, effect);
        }
        if survey.count == 1
            && wanted.takes(CageLock, 15)
            && let Some((digits, effect)) = locked(survey.required)
        {
            return found(CageLock, 15, Depth::Sets, digits, effect);
        }
        if wanted.ceiling < 20 {
            return None;
        }
        let was_unique = survey.count == 1;
        let survey = self.survey(notes, Depth::Arrangements);
        if survey.count == 0 {
            return found(CageCombination, 0, Depth::Arrangements, 0, Effect::Contradiction);
        }
        if wanted.takes(CageCombination, 20)
            && let Some(effect) = unused(&survey)
        {
            return found(CageCombination, 20, Depth::Arrangements, 0, effect);
        }
        let (digits, effect) =
            (!was_unique && wanted.takes(CageLock, 24)).then(|| locked(survey.required))??;
        found(CageLock, 24, Depth::Arrangements, digits, effect)
    }

    /// A required digit with one place, which is also returned; or a cell with one digit of the
    /// only set.
    #[inline]
    fn single(&self, notes: &Notes, survey: &Survey) -> Option<(u16, Effect)> {
        let (mut once, mut twice) = (0, 0);
        for &cell in self.cells.iter() {
            twice |= once & notes.mask(cell);
            once |= notes.mask(cell);
        }
        if let Some(digit) = each_digit(survey.required & !twice).next() {
            let cell = self.cells.iter().find(|&&cell| notes.mask(cell) & digit != 0)?;
            return Some((digit, Effect::Place(*cell, digit)));
        }
        let mut cells = self.cells.iter().zip(survey.kept).filter(|_| survey.count == 1);
        let (&cell, digit) = cells.find(|(_, kept)| kept.is_power_of_two())?;
        Some((0, Effect::Place(cell, digit)))
    }

    /// The argument, to follow a subject such as "the 17 cage at r1c1" or "they".
    pub(super) fn tell(&self, words: &Words, insight: Insight) -> String {
        let (notes, mut sets, mut in_theory) = (words.notes, Vec::new(), 0);
        self.for_each_fit(notes, insight.depth, |set, _| sets.push(set));
        sets.sort_by_key(|set| std::cmp::Reverse(set.reverse_bits()));
        for_each_set(self.cells.len(), self.total, all(words.geometry.side), |_| in_theory += 1);
        let sum = |&set: &u16| Vec::from_iter(digits(set).map(|digit| digit.to_string())).join("+");
        let now = if sets.len() < in_theory { " now" } else { "" };
        let ways = match sets.len() {
            0 => return "cannot be made from the candidates that are left".into(),
            1..=MAX_LISTED => format!("can{now} only be {}", listed(sets.iter().map(sum), "or")),
            count => format!("can{now} be made in {count} ways"),
        };
        let (needed, each) = (words.digits(insight.digits, "and"), sets.len() > 1);
        let needs = if each { "Each way uses" } else { "That uses" };
        match (insight.technique, insight.target) {
            (Technique::CageLock, _) if insight.digits.is_power_of_two() => {
                let holds = |&cell: &Cell| notes.mask(cell) & insight.digits != 0;
                let places: Cells = self.cells.iter().copied().filter(holds).collect();
                format!("{ways}. {needs} {needed}, in {}", words.cells(&places, "or"))
            }
            (Technique::CageLock, _) => format!("{ways}. {needs} up {needed}"),
            (Technique::CageSingle, Some(cell)) if insight.digits == 0 => {
                format!("{ways}. Only one of those fits in {}", words.cell(cell))
            }
            (Technique::CageSingle, _) if each => {
                format!("{ways}. {needs} {needed}, which has only one place there")
            }
            (Technique::CageSingle, _) => format!("{ways}. The {needed} has only one place there"),
            (_, target) if insight.depth == Depth::Arrangements => {
                let limits = |&&cell: &&Cell| Some(cell) != target;
                let facts = self.cells.iter().filter(limits).map(|&cell| words.state(cell));
                match self.cells.len() {
                    2 | 3 => format!("{ways}. Here {}", listed(facts, "and")),
                    _ => format!("{ways}. Each cell must get a different one of those digits"),
                }
            }
            _ if sets.len() > MAX_LISTED => {
                let unused = sets.iter().fold(all(words.geometry.side), |left, set| left & !set);
                format!("{ways}, and none has {}", words.digits(unused, "or"))
            }
            _ => ways,
        }
    }
}

/// Hands out the digits of `set` by naked and hidden singles, which is exact for up to three cells.
/// False if that fails.
#[inline]
fn arrange(masks: &mut [u16], set: u16) -> bool {
    loop {
        let (mut once, mut twice, mut placed, mut fails) = (0, 0, 0, false);
        for &mask in masks.iter() {
            let single = if mask & mask.wrapping_sub(1) == 0 { mask } else { 0 };
            fails |= mask == 0 || placed & single != 0;
            placed |= single;
            twice |= once & mask;
            once |= mask;
        }
        if fails || once != set {
            return false;
        }
        let mut has_changed = false;
        for mask in masks.iter_mut().filter(|mask| !mask.is_power_of_two()) {
            let left = match *mask & !twice {
                0 => *mask & !placed,
                hidden if hidden.is_power_of_two() => hidden,
                _ => return false,
            };
            has_changed |= std::mem::replace(mask, left) != left;
        }
        if !has_changed {
            return true;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sets_are_those_with_that_size_and_sum_among_the_possible_digits() {
        for possible in [0b1_1011_0111, 0b1010_1110_1101_0011u16] {
            for (count, sum) in (1..=6).flat_map(|count| (0..70).map(move |sum| (count, sum))) {
                let (mut found, mut expected) = (Vec::new(), Vec::new());
                for_each_set(count, sum, possible, |set| found.push(set));
                combinations(count, sum, MAX_SIDE, &mut expected);
                expected.retain(|set| set & !possible == 0);
                found.sort_unstable();
                expected.sort_unstable();
                assert_eq!(found, expected);
            }
        }
    }
}
