//! The minlex form of a classic 9×9: the first in lexicographic order of its 3,359,232 arrangements.
//!
//! The order is that of Mladen Dobrichev's sudoku-minlexing-tool. The [`pattern`] of the givens
//! counts first, with a blank before a given. The digits only decide among the arrangements that
//! have the least pattern, which for a puzzle is usually one. For a [`full`] grid it is all of
//! them, so that has a search of its own.

mod full;
mod pattern;

use fearless_simd::{Level, dispatch};
use grid_core::Engine;

use crate::arrangement::{Arrangement, Names};
use pattern::{Pattern, RowOrder};

type Cells = [u8; 81];

/// The six orders of three things.
const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// An [`Arrangement`] of a 9×9 that needs no allocation.
#[derive(Clone, Copy, Default)]
struct Lines {
    is_transposed: bool,
    rows: [u8; 9],
    columns: [u8; 9],
}

/// Working memory for any number of boards. A value above 9 gives a form that means nothing.
#[derive(Debug)]
pub struct Minlex {
    level: Level,
    orders: [Vec<RowOrder>; 2],
}

impl Minlex {
    /// Working memory for the instructions that `engine` allows.
    pub fn new(engine: Engine) -> Self {
        Self { level: search_kit::level(engine), orders: Default::default() }
    }

    /// The minlex form of a board.
    pub fn form(&mut self, cells: &Cells) -> Cells {
        self.search(cells).1
    }

    /// An arrangement that gives the minlex form.
    pub(crate) fn arrangement(&mut self, cells: &Cells) -> Arrangement {
        let Lines { is_transposed, rows, columns } = self.search(cells).0;
        let [rows, columns] = [rows, columns].map(|lines| lines.map(usize::from).to_vec());
        Arrangement { is_transposed, rows, columns }
    }

    fn search(&mut self, cells: &Cells) -> (Lines, Cells) {
        if let Some(lines) = full::least(cells) {
            let mut names = Names::<16>::new();
            return (
                lines,
                std::array::from_fn(|cell| names.of(lines.value(cells, cell / 9, cell % 9))),
            );
        }
        dispatch!(self.level, simd => {
            let pattern = Pattern::of(simd, cells);
            let givens = pattern.least(simd, &mut self.orders);
            least_digits(cells, &pattern, givens, &self.orders[0])
        })
    }
}

impl Lines {
    #[inline(always)]
    fn value(&self, cells: &Cells, row: usize, column: usize) -> u8 {
        let (down, across) = if self.is_transposed { (1, 9) } else { (9, 1) };
        cells[usize::from(self.rows[row] * down + self.columns[column] * across)]
    }
}

/// The row and the column of each cell.
static PLACES: [(u8, u8); 128] = {
    let (mut places, mut cell) = ([(0, 0); 128], 0);
    while cell < 81 {
        places[cell as usize] = (cell / 9, cell % 9);
        cell += 1;
    }
    places
};

/// Of the arrangements with these `orders` of rows that put the givens in the cells of `givens`,
/// the one whose digits come first, with its form.
#[inline(always)]
fn least_digits(
    cells: &Cells,
    pattern: &Pattern,
    givens: u128,
    orders: &[RowOrder],
) -> (Lines, Cells) {
    let (mut best, mut best_form) = (Lines::default(), None::<Cells>);
    let mut form = [0; 81];
    for order in orders {
        let (is_transposed, rows) = (order.is_transposed(), order.rows());
        pattern.for_each_column_order(order, |columns| {
            let lines = Lines { is_transposed, rows, columns };
            let (mut names, mut left, mut is_less) =
                (Names::<16>::new(), givens, best_form.is_none());
            while left != 0 {
                let cell = left.trailing_zeros() as usize;
                let (row, column) = PLACES[cell];
                form[cell] = names.of(lines.value(cells, row.into(), column.into()));
                if let Some(best_form) = best_form.as_ref().filter(|_| !is_less) {
                    if form[cell] > best_form[cell] {
                        return;
                    }
                    is_less = form[cell] < best_form[cell];
                }
                left &= left - 1;
            }
            if is_less {
                (best, best_form) = (lines, Some(form));
            }
        });
    }
    (best, best_form.unwrap_or(form))
}
