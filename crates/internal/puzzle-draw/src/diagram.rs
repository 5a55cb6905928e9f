//! A board of any kind, as there is to draw it.

use std::borrow::Cow;

use grid_core::{Grid, Look, Position};

/// The values of a board, and its look.
#[derive(Clone, Debug)]
pub struct Diagram<'a> {
    /// `None` in a blank or blocked cell. The k-th symbol of an alphabet is k.
    pub cells: Cow<'a, Grid<Option<i64>>>,
    /// What there is beside the values.
    pub look: Look,
}

/// What a board's lines add up to; `None` for a line that has a blank.
pub(crate) struct LineTotals {
    /// What every line must make, if that is known.
    pub(crate) target: Option<i128>,
    pub(crate) rows: Vec<Option<i128>>,
    pub(crate) columns: Vec<Option<i128>>,
    /// The main diagonal and the anti-diagonal, where they count.
    pub(crate) diagonals: Option<[Option<i128>; 2]>,
}

impl Diagram<'_> {
    /// The same diagram with its own copy of the cells.
    pub fn into_owned(self) -> Diagram<'static> {
        Diagram { cells: Cow::Owned(self.cells.into_owned()), look: self.look }
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.cells.row_count(), self.cells.column_count())
    }

    /// What the cell with this index, from 0 in reading order, holds.
    #[inline]
    pub fn value(&self, cell: usize) -> Option<i64> {
        self.cells.cells()[cell]
    }

    /// Whether every cell that is not blocked holds a value.
    pub fn is_full(&self) -> bool {
        self.cells.filled_count() + self.look.blocked().len() >= self.cells.cells().len()
    }

    /// The character for each value from 1; `None` where values are written as numbers.
    pub fn symbols(&self) -> Option<Vec<char>> {
        let alphabet = self.look.alphabet().filter(|alphabet| alphabet.is_single_character())?;
        Some(alphabet.to_string().chars().collect())
    }

    /// What is added to a value to write it as a number.
    pub(crate) fn offset(&self) -> i64 {
        let numbers = self.look.alphabet().filter(|alphabet| !alphabet.is_single_character());
        -i64::from(numbers.is_some_and(|numbers| numbers.value("0") == Some(1)))
    }

    /// The index of the cell at a position.
    pub(crate) fn index(&self, at: Position) -> usize {
        (at.row() - 1) * self.cells.column_count() + at.column() - 1
    }

    /// The cells of the main diagonal and of the anti-diagonal.
    pub(crate) fn diagonals(&self) -> [Vec<Position>; 2] {
        let side = self.cells.row_count().min(self.cells.column_count());
        [
            (1..=side).map(|row| Position::new(row, row)).collect(),
            (1..=side).map(|row| Position::new(row, side + 1 - row)).collect(),
        ]
    }

    /// The totals for the margin, if the look has any.
    pub(crate) fn line_totals(&self) -> Option<LineTotals> {
        fn total<'a>(cells: impl IntoIterator<Item = &'a Option<i64>>) -> Option<i128> {
            cells.into_iter().map(|cell| cell.map(i128::from)).sum()
        }
        let sums = self.look.line_sums()?;
        let along = |line: Vec<Position>| total(line.iter().map(|&at| &self.cells[at]));
        // Row by row, since the columns of a large square are far apart in memory.
        let mut columns = vec![Some(0); self.cells.column_count()];
        for (at, cell) in self.cells.rows().flat_map(|row| row.iter().enumerate()) {
            columns[at] = columns[at].zip(*cell).map(|(sum, cell)| sum + i128::from(cell));
        }
        Some(LineTotals {
            target: sums.target().map(i128::from),
            rows: self.cells.rows().map(total).collect(),
            columns,
            diagonals: sums.has_diagonals().then(|| self.diagonals().map(along)),
        })
    }
}
