//! The residual problem: the blanks, the unused numbers, and what each line still needs.
//!
//! The engines see numbers shifted and scaled so that the smallest is 0 and they have no common
//! factor. Then 1000, 1005, 1010 … costs no more than 1, 2, 3 …

use crate::arithmetic::common_step;
use crate::lines::{LineTotals, Lines};
use crate::{MagicSquare, Variant};

/// A square's blanks and the numbers for them. An answer is one number for each blank, in
/// reading order.
pub(crate) struct Residual<'a> {
    pub(crate) square: &'a MagicSquare,
    pub(crate) lines: Lines,
    /// The unused numbers in rising order, repeats included.
    pub(crate) pool: Vec<i64>,
    /// What the blanks of each line must add up to.
    pub(crate) needs: Vec<i64>,
    /// How many blanks each line has.
    pub(crate) blanks: Vec<usize>,
    /// In an associative square, what two opposite blanks must add up to.
    pub(crate) pair: Option<i64>,
    smallest: i64,
    step: i64,
}

impl<'a> Residual<'a> {
    /// `None` if a line needs a total that is out of step with the numbers, so that there is no
    /// solution. In an associative square, the cell opposite a blank must be a blank.
    pub(crate) fn new(
        square: &'a MagicSquare,
        tally: &LineTotals,
        mut pool: Vec<i64>,
        sum: i64,
    ) -> Option<Self> {
        let (smallest, step) = (pool.first().copied().unwrap_or(0), common_step(&pool).max(1));
        let scaled = |total: i64, blanks: usize| {
            let above = total - smallest * blanks as i64;
            (above % step == 0).then_some(above / step)
        };
        let lines = tally.totals.iter().zip(&tally.blanks);
        let needs = lines.map(|(total, &blanks)| scaled(sum - total, blanks));
        let pair = match square.variant() {
            Variant::Associative if !pool.is_empty() => {
                Some(scaled(2 * sum / square.order() as i64, 2)?)
            }
            _ => None,
        };
        let needs = needs.collect::<Option<_>>()?;
        pool.iter_mut().for_each(|number| *number -= smallest);
        if step > 1 {
            pool.iter_mut().for_each(|number| *number /= step);
        }
        let (lines, blanks) = (square.lines(), tally.blanks.clone());
        Some(Self { square, lines, pool, needs, blanks, pair, smallest, step })
    }

    /// The largest unused number; the smallest is 0.
    pub(crate) fn range(&self) -> i64 {
        self.pool.last().copied().unwrap_or(0)
    }

    /// The unused numbers as the square has them.
    pub(crate) fn unused_numbers(&self) -> impl Iterator<Item = i64> {
        self.restored(&self.pool)
    }

    fn restored(&self, numbers: &[i64]) -> impl Iterator<Item = i64> {
        numbers.iter().copied().map(self.restorer())
    }

    /// Turns a number of the engines into the square's.
    pub(crate) fn restorer(&self) -> impl Fn(i64) -> i64 + use<> {
        let (step, smallest) = (self.step, self.smallest);
        move |number| number * step + smallest
    }

    /// The square with an answer written in.
    pub(crate) fn completed(&self, answer: &[i64]) -> MagicSquare {
        self.square.filled_with(self.restored(answer))
    }
}
