//! The plain rules: the reference that the fast engines are tested against.

use grid_core::{Grid, Position, Rules};

use crate::square::validate_number;
use crate::{MagicSquare, Numbers, Variant};

/// With [`Numbers::Any`], the values on offer reach this far either side of 0.
const REACH_OF_ANY: i64 = 100;

#[derive(Clone, Debug)]
struct MagicRules {
    /// Every number in rising order, repeats included; `None` if any may be used.
    numbers: Option<Vec<i64>>,
    sum: Option<i64>,
    square: MagicSquare,
}

impl MagicSquare {
    /// The rules of this square, written as plainly as possible, for the generic backtracker.
    ///
    /// A backtracker needs an end to its values, so for [`Numbers::Any`] these rules offer −100
    /// to 100 and the givens. [`solve`](Self::solve) has no such bound.
    pub fn rules(&self) -> impl Rules<Option<i64>> + Clone + Send + Sync + use<> {
        let mut numbers = match self.numbers() {
            Numbers::Normal => Some((1..=self.cells().len() as i64).collect()),
            Numbers::List(list) => Some(list.clone()),
            Numbers::Any => None,
        };
        numbers.iter_mut().for_each(|numbers| numbers.sort_unstable());
        MagicRules { numbers, sum: self.sum(), square: self.clone() }
    }
}

impl MagicRules {
    /// Whether a line with these cells can still make `sum`.
    fn can_make(&self, sum: i64, cells: impl Iterator<Item = Option<i64>> + Clone) -> bool {
        let missing = sum - cells.clone().flatten().sum::<i64>();
        let blanks = cells.filter(Option::is_none).count();
        match &self.numbers {
            Some(numbers) => {
                let least: i64 = numbers.iter().take(blanks).sum();
                (least..=numbers.iter().rev().take(blanks).sum()).contains(&missing)
            }
            None => blanks > 0 || missing == 0,
        }
    }
}

impl Rules<Option<i64>> for MagicRules {
    fn values(&self, grid: &Grid<Option<i64>>) -> Vec<Option<i64>> {
        let givens = grid.cells().iter().flatten().copied();
        let any = || (-REACH_OF_ANY..=REACH_OF_ANY).chain(givens).collect();
        let mut values = self.numbers.clone().unwrap_or_else(any);
        values.sort_unstable();
        values.dedup();
        values.into_iter().map(Some).collect()
    }

    fn allows(&self, grid: &Grid<Option<i64>>, at: Position, value: &Option<i64>) -> bool {
        let is_number = value.is_some_and(|number| validate_number(&number).is_ok());
        if !is_number || !grid.is_valid(at.row(), at.column()) {
            return false;
        }
        let (order, cells, lines) = (grid.row_count(), grid.cells(), self.square.lines());
        let here = (at.row() - 1) * order + at.column() - 1;
        let held = |cell: usize| if cell == here { *value } else { cells[cell] };
        let is_left = |numbers: &Vec<i64>| {
            let used = cells.iter().filter(|&cell| cell == value).count();
            used < numbers.iter().filter(|&&number| Some(number) == *value).count()
        };
        let fits = |sum: i64| {
            let pair = value.zip(held(cells.len() - 1 - here)).map(|(a, b)| a + b);
            let paired = self.square.variant() != Variant::Associative
                || pair.is_none_or(|pair| pair * order as i64 == 2 * sum);
            paired && lines.through(here).all(|l| self.can_make(sum, lines.cells(l).map(held)))
        };
        self.sum.is_none_or(fits) && self.numbers.as_ref().is_none_or(is_left)
    }

    fn accepts(&self, grid: &Grid<Option<i64>>) -> bool {
        self.square.with_grid(grid.clone()).is_ok_and(|square| square.check().is_valid())
    }
}
