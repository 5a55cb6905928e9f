//! The classroom grid: a rectangle of cells, addressed from 1.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::{Cell, Position};

/// A rectangle of cells. Rows and columns count from 1.
///
/// Indexing by [`Position`] panics off the grid, as a slice does; the named methods do not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T = u32> {
    rows: usize,
    columns: usize,
    cells: Vec<T>,
}

/// Why a grid could not be built or changed. The grid is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The cell is not on the grid.
    #[error("{position} is not on a {rows}×{columns} grid")]
    #[non_exhaustive]
    OffGrid {
        /// The cell asked for.
        position: Position,
        /// The grid's height.
        rows: usize,
        /// The grid's width.
        columns: usize,
    },
    /// A list is longer or shorter than it must be.
    #[error("a list has {found} entries, {needed} needed")]
    #[non_exhaustive]
    WrongLength {
        /// Its length.
        found: usize,
        /// The length that it must have.
        needed: usize,
    },
    /// A row is not as long as the first.
    #[error("row {row} has {found} cells, {needed} needed")]
    #[non_exhaustive]
    RaggedRow {
        /// The row, from 1.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        needed: usize,
    },
}

impl Grid<u32> {
    /// An empty grid of numbers. For other cells, see [`Grid::blank`].
    pub fn new(rows: usize, columns: usize) -> Self {
        Self::blank(rows, columns)
    }

    /// An empty square grid of numbers.
    pub fn square(side: usize) -> Self {
        Self::blank(side, side)
    }
}

impl<T: Cell> Grid<T> {
    /// An empty grid of any kind of cell, such as `Grid::<Option<i64>>::blank(3, 3)`.
    ///
    /// # Panics
    /// If the cells do not fit in memory, as a `Vec` does.
    pub fn blank(rows: usize, columns: usize) -> Self {
        let cells = vec![T::EMPTY; rows.saturating_mul(columns)];
        Self { rows, columns, cells }
    }

    /// A grid from its cells in reading order, for data that is already flat.
    pub fn from_cells(rows: usize, columns: usize, cells: Vec<T>) -> Result<Self, GridError> {
        same_length(cells.len(), rows.saturating_mul(columns))?;
        Ok(Self { rows, columns, cells })
    }

    /// A grid from rows of equal length, for writing a board out in source code.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Self, GridError> {
        let mut grid = Self::blank(0, 0);
        for row in rows {
            let before = grid.cells.len();
            grid.cells.extend(row);
            grid.rows += 1;
            let found = grid.cells.len() - before;
            if grid.rows == 1 {
                grid.columns = found;
            } else if found != grid.columns {
                return Err(GridError::RaggedRow { row: grid.rows, found, needed: grid.columns });
            }
        }
        Ok(grid)
    }

    /// The height.
    #[doc(alias = "getRows")]
    pub fn row_count(&self) -> usize {
        self.rows
    }

    /// The width.
    #[doc(alias = "getColumns")]
    pub fn column_count(&self) -> usize {
        self.columns
    }

    /// Whether every cell is empty.
    #[doc(alias = "isEmpty")]
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(Cell::is_empty)
    }

    /// Whether no cell is empty: the end of many games.
    #[doc(alias = "isFull")]
    pub fn is_full(&self) -> bool {
        !self.cells.iter().any(Cell::is_empty)
    }

    /// How many cells hold something: a puzzle's clues, or the moves played.
    pub fn filled_count(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Empties every cell.
    pub fn clear(&mut self) {
        self.cells.fill(T::EMPTY);
    }

    /// Whether that cell is on the grid.
    #[doc(alias = "isValid")]
    pub fn is_valid(&self, row: usize, column: usize) -> bool {
        (1..=self.rows).contains(&row) && (1..=self.columns).contains(&column)
    }

    /// What the cell holds; `None` off the grid.
    #[doc(alias = "getValue")]
    pub fn get_value(&self, row: usize, column: usize) -> Option<T> {
        let index = self.locate(row, column).ok()?;
        Some(self.cells[index].clone())
    }

    /// Writes one cell. Off the grid is an error.
    #[doc(alias = "setValue")]
    pub fn set_value(&mut self, row: usize, column: usize, value: T) -> Result<(), GridError> {
        let index = self.locate(row, column)?;
        self.cells[index] = value;
        Ok(())
    }

    /// Writes `values[i]` at `rows[i]`, `columns[i]`: all of them, or on an error none.
    #[doc(alias = "setCells")]
    pub fn set_cells(
        &mut self,
        rows: &[usize],
        columns: &[usize],
        values: &[T],
    ) -> Result<(), GridError> {
        same_length(values.len(), rows.len())?;
        for (index, value) in self.locate_all(rows, columns)?.into_iter().zip(values) {
            self.cells[index] = value.clone();
        }
        Ok(())
    }

    /// Writes one value at each `rows[i]`, `columns[i]`: everywhere, or on an error nowhere.
    #[doc(alias = "setCells")]
    pub fn set_cells_to(
        &mut self,
        rows: &[usize],
        columns: &[usize],
        value: T,
    ) -> Result<(), GridError> {
        for index in self.locate_all(rows, columns)? {
            self.cells[index] = value.clone();
        }
        Ok(())
    }

    /// One row, left to right, for testing a line; `None` off the grid.
    #[doc(alias = "getRow")]
    pub fn row(&self, row: usize) -> Option<&[T]> {
        self.rows().nth(row.checked_sub(1)?)
    }

    /// One column, top to bottom, for testing a line; `None` off the grid.
    #[doc(alias = "getColumn")]
    pub fn column(&self, column: usize) -> Option<impl Iterator<Item = &T>> {
        let on_grid = (1..=self.columns).contains(&column);
        on_grid.then(|| self.cells.iter().skip(column - 1).step_by(self.columns))
    }

    /// Every row from the top, for printing or scoring a board.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        (0..self.rows).map(|row| &self.cells[row * self.columns..][..self.columns])
    }

    /// Every column from the left, for games that are won downwards too.
    pub fn columns(&self) -> impl Iterator<Item = impl Iterator<Item = &T>> {
        (1..=self.columns).filter_map(|column| self.column(column))
    }

    /// Every position in reading order. It does not borrow the grid, so a loop may write cells.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Position> + use<T> {
        let columns = self.columns;
        (0..self.cells.len()).map(move |index| Position::from_index(index, columns))
    }

    /// Every cell with its position in reading order, for finding pieces or free cells.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Position, &T)> {
        self.positions().zip(&self.cells)
    }

    /// The cells in reading order: the flat slice that solvers work on.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The flat slice, to write many cells at speed.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// A grid of the same shape with every cell converted.
    pub fn map<U: Cell>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        let cells = self.cells.iter().map(convert).collect();
        Grid { rows: self.rows, columns: self.columns, cells }
    }

    fn locate(&self, row: usize, column: usize) -> Result<usize, GridError> {
        if !self.is_valid(row, column) {
            let position = Position::new(row, column);
            return Err(GridError::OffGrid { position, rows: self.rows, columns: self.columns });
        }
        Ok((row - 1) * self.columns + column - 1)
    }

    fn locate_all(&self, rows: &[usize], columns: &[usize]) -> Result<Vec<usize>, GridError> {
        same_length(columns.len(), rows.len())?;
        rows.iter().zip(columns).map(|(&row, &column)| self.locate(row, column)).collect()
    }

    #[track_caller]
    fn locate_or_panic(&self, position: Position) -> usize {
        match self.locate(position.row(), position.column()) {
            Ok(index) => index,
            Err(error) => panic!("{error}"),
        }
    }
}

fn same_length(found: usize, needed: usize) -> Result<(), GridError> {
    if found == needed { Ok(()) } else { Err(GridError::WrongLength { found, needed }) }
}

impl<T: Cell> Index<Position> for Grid<T> {
    type Output = T;

    fn index(&self, position: Position) -> &T {
        &self.cells[self.locate_or_panic(position)]
    }
}

impl<T: Cell> IndexMut<Position> for Grid<T> {
    fn index_mut(&mut self, position: Position) -> &mut T {
        let index = self.locate_or_panic(position);
        &mut self.cells[index]
    }
}

/// Rows of aligned labels, with `.` for an empty cell and no newline at the end.
impl<T: Cell> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.draw(|_, cell| if cell.is_empty() { ".".to_owned() } else { cell.label() }).fmt(f)
    }
}
