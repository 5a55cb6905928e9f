//! Judging a square against its rules, and saying what is wrong with it.

use std::collections::BTreeMap;
use std::fmt;

use grid_core::{Check, Conflict, Position, Rule};

use crate::lines::{LineTotals, Lines};
use crate::stock::Stock;
use crate::wording::{list, times};
use crate::{MagicSquare, Numbers, Variant};

/// At most this many numbers, and this many pairs of cells, are reported as wrong. A large square
/// can have millions, and the first few are enough.
const MAX_REPORTED: usize = 100;

/// What one line adds up to so far. Displays as the line's name, such as `row 2`.
#[derive(Clone, Copy, Debug)]
pub struct LineSum {
    lines: Lines,
    line: usize,
    total: i64,
    blanks: usize,
    off: bool,
}

impl LineSum {
    /// Which row, column or diagonal it is.
    pub fn rule(&self) -> Rule {
        self.lines.rule(self.line)
    }

    /// Its cells, from the top or the left.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Position> + use<> {
        self.lines.positions(self.line)
    }

    /// The total of its filled cells.
    pub fn total(&self) -> i64 {
        self.total
    }

    /// How many of its cells are blank.
    pub fn blanks(&self) -> usize {
        self.blanks
    }

    /// Whether it is full and has the wrong total.
    pub fn is_off(&self) -> bool {
        self.off
    }
}

impl fmt::Display for LineSum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.lines.name(self.line))
    }
}

impl MagicSquare {
    /// The lines that count in this variant: rows, then columns, then diagonals.
    pub fn line_sums(&self) -> Vec<LineSum> {
        let tally = self.lines().tally(self.cells());
        self.judge_lines(&tally, self.sum_to_judge_by(&tally)).collect()
    }

    /// Judges the cells as they stand. A square that is incomplete may still have no solution.
    pub fn check(&self) -> Check {
        let tally = self.lines().tally(self.cells());
        let conflicts = self.conflicts(&tally, Stock::of(self).as_mut());
        Check::new(conflicts, tally.blanks[..self.order()].iter().sum())
    }

    /// The broken rules. The square's numbers are taken out of `stock` on the way.
    pub(crate) fn conflicts(&self, tally: &LineTotals, stock: Option<&mut Stock>) -> Vec<Conflict> {
        let mut conflicts = stock.map_or_else(Vec::new, |stock| self.wrong_numbers(tally, stock));
        if let Some(sum) = self.sum_to_judge_by(tally) {
            let off = self.judge_lines(tally, Some(sum)).filter(LineSum::is_off);
            conflicts.extend(off.map(|line| {
                let text = format!("{line} adds up to {}, not {sum}", line.total);
                Conflict::new(line.rule(), line.cells().collect(), text)
            }));
        }
        if self.variant() == Variant::Associative {
            conflicts.extend(self.wrong_pairs(tally));
        }
        conflicts
    }

    /// Where every line agrees, the lines are not at fault, though the numbers may be.
    fn sum_to_judge_by(&self, tally: &LineTotals) -> Option<i64> {
        let agreed = self.options().sum().or_else(|| tally.shared_total());
        agreed.or_else(|| self.fixed_sum()).or_else(|| tally.commonest_total())
    }

    fn judge_lines(&self, tally: &LineTotals, sum: Option<i64>) -> impl Iterator<Item = LineSum> {
        let lines = self.lines();
        (0..lines.count()).map(move |line| {
            let (total, blanks) = (tally.totals[line], tally.blanks[line]);
            LineSum { lines, line, total, blanks, off: blanks == 0 && Some(total) != sum }
        })
    }

    /// Numbers that are not the square's, or that are used too often.
    fn wrong_numbers(&self, tally: &LineTotals, stock: &mut Stock) -> Vec<Conflict> {
        let mut wrong = BTreeMap::new();
        for &number in self.cells().iter().flatten() {
            if !stock.take(number) && wrong.len() < MAX_REPORTED {
                wrong.insert(number, Vec::new());
            }
        }
        if wrong.is_empty() {
            return Vec::new();
        }
        for (at, cell) in self.grid().iter() {
            if let Some(cells) = cell.and_then(|number| wrong.get_mut(&number)) {
                cells.push(at);
            }
        }
        let mut wrong: Vec<_> = wrong.into_iter().collect();
        wrong.sort_by_key(|(number, cells)| (stock.allowed(*number) > 0, cells[0]));
        let mut advice = self.advice_on_numbers(tally, stock.allowed(wrong[0].0) == 0);
        let describe = |(number, cells): (i64, Vec<Position>)| {
            let (places, uses) = (list(&cells, "and"), times(cells.len()));
            let fault = match (self.numbers(), stock.allowed(number)) {
                (Numbers::Normal, 0) => {
                    format!("{number} at {places} is not one of 1 to {}", self.cells().len())
                }
                (Numbers::Normal, _) => format!("{number} is used {uses}, at {places}"),
                (_, 0) => format!("{number} at {places} is not in `numbers`"),
                (_, listed) => {
                    format!("{number} is listed {} but used {uses}, at {places}", times(listed))
                }
            };
            Conflict::new(Rule::Numbers, cells, fault + &std::mem::take(&mut advice))
        };
        wrong.into_iter().map(describe).collect()
    }

    /// A pointer to `numbers`, for a square that is plainly not meant to hold 1 to n².
    fn advice_on_numbers(&self, tally: &LineTotals, has_foreign_number: bool) -> String {
        match (self.numbers(), tally.shared_total()) {
            (Numbers::Normal, Some(sum)) => {
                format!(" (every line adds up to {sum} all the same: {OTHER_NUMBERS})")
            }
            (Numbers::Normal, None) if has_foreign_number => format!(" ({OTHER_NUMBERS})"),
            _ => String::new(),
        }
    }

    /// Opposite cells with the wrong total. The centre of an odd square is opposite itself.
    fn wrong_pairs(&self, tally: &LineTotals) -> Vec<Conflict> {
        let (cells, order) = (self.cells(), self.order() as i64);
        let last = cells.len() - 1;
        let pairs =
            (0..=last / 2).filter_map(|cell| Some((cell, cells[cell]? + cells[last - cell]?)));
        let by_sum = self.sum_to_judge_by(tally).filter(|sum| 2 * sum % order == 0);
        let first_pair = pairs.clone().next().map(|(_, total)| total);
        let Some(needed) = by_sum.map(|sum| 2 * sum / order).or(first_pair) else {
            return Vec::new();
        };
        let describe = |(cell, total): (usize, i64)| {
            let (at, opposite) = (self.position(cell), self.position(last - cell));
            if at == opposite {
                let text = format!("the centre, {at}, is {}, not half of {needed}", total / 2);
                return Conflict::new(Rule::OppositeCells, vec![at], text);
            }
            let text =
                format!("the opposite cells {at} and {opposite} add up to {total}, not {needed}");
            Conflict::new(Rule::OppositeCells, vec![at, opposite], text)
        };
        pairs.filter(|&(_, total)| total != needed).take(MAX_REPORTED).map(describe).collect()
    }
}

/// How to say that a square holds other numbers than 1 to n².
pub(crate) const OTHER_NUMBERS: &str =
    "for a square of other numbers, set `numbers` to \"any\" or to a list";
