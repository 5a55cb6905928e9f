//! The board: its cells, its options, and what makes them fit together.

use std::sync::Arc;

use grid_core::{Grid, Position};

use crate::lines::Lines;
use crate::{Numbers, Options, Variant};

/// A magic square, full or with blanks, together with its rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MagicSquare {
    grid: Grid<Option<i64>>,
    options: Arc<Options>,
}

/// Why a grid and its options are not a magic square puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The grid is oblong.
    #[error("a magic square has as many rows as columns, but this grid is {rows}×{columns}")]
    #[non_exhaustive]
    NotSquare {
        /// Its height.
        rows: usize,
        /// Its width.
        columns: usize,
    },
    /// The order is 0, or above [`MagicSquare::MAX_ORDER`].
    #[error("the order of a magic square is from 1 to the limit of 4,096, not {0}")]
    Order(usize),
    /// The grid is not the size of the square that it is for.
    #[error("the grid is not {order}×{order} like the square")]
    #[non_exhaustive]
    WrongSize {
        /// The order of the square.
        order: usize,
    },
    /// The list of numbers does not have one for each cell.
    #[error("`numbers` lists {found} numbers, but the square has {needed} cells")]
    #[non_exhaustive]
    ListLength {
        /// The length of the list.
        found: usize,
        /// The number of cells.
        needed: usize,
    },
    /// A cell, a listed number or the sum is beyond [`MagicSquare::MAX_NUMBER`].
    #[error("{0} is too large: {NUMBER_LIMIT}")]
    TooLarge(i64),
}

impl MagicSquare {
    /// The largest order.
    pub const MAX_ORDER: usize = 4096;

    /// The largest size of a number, 10¹⁵, either side of 0. No line of them overflows an `i64`.
    pub const MAX_NUMBER: i64 = 1_000_000_000_000_000;

    /// A standard square of 1 to n² with every cell blank.
    pub fn empty(order: usize) -> Result<Self, BoardError> {
        validate_shape(order, order)?;
        Ok(Self { grid: Grid::blank(order, order), options: Arc::default() })
    }

    /// A standard square of 1 to n² with these cells; `None` is a blank. Numbers that break the
    /// rules are accepted, for [`check`](Self::check) to point out.
    pub fn from_grid(grid: Grid<Option<i64>>) -> Result<Self, BoardError> {
        validate_shape(grid.row_count(), grid.column_count())?;
        grid.cells().iter().flatten().try_for_each(validate_number)?;
        Ok(Self { grid, options: Arc::default() })
    }

    /// The same cells with other numbers, another sum or another variant.
    pub fn with_options(self, options: &Options) -> Result<Self, BoardError> {
        if let Numbers::List(list) = options.numbers() {
            if list.len() != self.cells().len() {
                return Err(BoardError::ListLength {
                    found: list.len(),
                    needed: self.cells().len(),
                });
            }
            list.iter().try_for_each(validate_number)?;
        }
        options.sum().iter().try_for_each(validate_number)?;
        Ok(Self { options: Arc::new(options.clone()), ..self })
    }

    /// A square with the same rules and other cells.
    pub fn with_grid(&self, grid: Grid<Option<i64>>) -> Result<Self, BoardError> {
        if (grid.row_count(), grid.column_count()) != (self.order(), self.order()) {
            return Err(BoardError::WrongSize { order: self.order() });
        }
        Ok(Self { options: Arc::clone(&self.options), ..Self::from_grid(grid)? })
    }

    /// The cells; `None` is a blank.
    pub fn grid(&self) -> &Grid<Option<i64>> {
        &self.grid
    }

    /// The length of a side.
    pub fn order(&self) -> usize {
        self.grid.row_count()
    }

    /// The numbers, sum and variant, as they were stated.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The numbers that fill the square.
    pub fn numbers(&self) -> &Numbers {
        self.options.numbers()
    }

    /// Which lines count.
    pub fn variant(&self) -> Variant {
        self.options.variant()
    }

    /// What every line must add up to: the stated sum, else the one that the numbers imply, else
    /// that of most full lines. `None` if nothing settles it yet.
    #[doc(alias = "magic_constant")]
    pub fn sum(&self) -> Option<i64> {
        self.fixed_sum().or_else(|| self.lines().tally(self.cells()).commonest_total())
    }

    /// The sum, where the options settle it whatever the cells hold.
    pub(crate) fn fixed_sum(&self) -> Option<i64> {
        self.options.sum().or_else(|| {
            let (total, order) = (self.total_of_numbers()?, self.order() as i128);
            (total % order == 0).then(|| (total / order) as i64)
        })
    }

    /// What all the cells add up to, unless any numbers may be used.
    pub(crate) fn total_of_numbers(&self) -> Option<i128> {
        let cells = self.cells().len() as i128;
        match self.numbers() {
            Numbers::Normal => Some(cells * (cells + 1) / 2),
            Numbers::List(list) => Some(list.iter().map(|&number| i128::from(number)).sum()),
            Numbers::Any => None,
        }
    }

    pub(crate) fn cells(&self) -> &[Option<i64>] {
        self.grid.cells()
    }

    pub(crate) fn lines(&self) -> Lines {
        Lines::new(self.order(), self.variant())
    }

    pub(crate) fn position(&self, cell: usize) -> Position {
        Position::from_index(cell, self.order())
    }

    /// The same rules around as many other cells, whose lines are known not to overflow.
    pub(crate) fn with_cells(&self, cells: Vec<Option<i64>>) -> Self {
        let grid = Grid::from_cells(self.order(), self.order(), cells);
        Self { grid: grid.expect("one entry for each cell"), options: Arc::clone(&self.options) }
    }

    /// This square with `numbers` written into its blanks, in reading order.
    pub(crate) fn filled_with(&self, numbers: impl IntoIterator<Item = i64>) -> Self {
        let mut numbers = numbers.into_iter();
        self.with_cells(self.cells().iter().map(|cell| cell.or_else(|| numbers.next())).collect())
    }
}

fn validate_shape(rows: usize, columns: usize) -> Result<(), BoardError> {
    match rows {
        _ if rows != columns => Err(BoardError::NotSquare { rows, columns }),
        1..=MagicSquare::MAX_ORDER => Ok(()),
        _ => Err(BoardError::Order(rows)),
    }
}

pub(crate) fn validate_number(&number: &i64) -> Result<(), BoardError> {
    let fits = (-MagicSquare::MAX_NUMBER..=MagicSquare::MAX_NUMBER).contains(&number);
    if fits { Ok(()) } else { Err(BoardError::TooLarge(number)) }
}

/// Why there is a largest number.
pub(crate) const NUMBER_LIMIT: &str =
    "the limit is 10^15 either side of 0, so that no sum overflows";

/// A standard square of 1 to n², in which `None` is a blank.
impl TryFrom<Grid<Option<i64>>> for MagicSquare {
    type Error = BoardError;

    fn try_from(grid: Grid<Option<i64>>) -> Result<Self, BoardError> {
        Self::from_grid(grid)
    }
}

/// A standard square of 1 to n², in which 0 is a blank.
impl TryFrom<Grid> for MagicSquare {
    type Error = BoardError;

    fn try_from(grid: Grid) -> Result<Self, BoardError> {
        grid.map(|&cell| (cell != 0).then_some(i64::from(cell))).try_into()
    }
}
