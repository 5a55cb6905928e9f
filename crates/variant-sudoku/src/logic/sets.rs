//! Sets of cells: a short list, and a table of bit sets.

use std::ops::{Deref, DerefMut};

use search_kit::bit_set;

use crate::digits::MAX_SIDE;
use crate::layout::Cell;

/// At most as many cells as there are digits, with no allocation.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cells {
    list: [Cell; MAX_SIDE],
    count: u8,
}

impl Cells {
    #[inline]
    pub(crate) fn push(&mut self, cell: Cell) {
        self.list[usize::from(self.count)] = cell;
        self.count += 1;
    }
}

impl Deref for Cells {
    type Target = [Cell];

    #[inline]
    fn deref(&self) -> &[Cell] {
        &self.list[..self.count.into()]
    }
}

impl DerefMut for Cells {
    fn deref_mut(&mut self) -> &mut [Cell] {
        &mut self.list[..self.count.into()]
    }
}

impl FromIterator<Cell> for Cells {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut list = Self::default();
        cells.into_iter().for_each(|cell| list.push(cell));
        list
    }
}

/// Rows of bit sets, all of one width.
#[derive(Clone, Debug)]
pub(super) struct BitTable {
    words: usize,
    bits: Vec<u64>,
}

impl BitTable {
    pub(super) fn new(rows: usize, columns: usize) -> Self {
        let words = columns.div_ceil(64);
        Self { words, bits: vec![0; rows * words] }
    }

    #[inline]
    pub(super) fn row(&self, row: impl Into<usize>) -> &[u64] {
        &self.bits[row.into() * self.words..][..self.words]
    }

    #[inline]
    fn row_mut(&mut self, row: impl Into<usize>) -> &mut [u64] {
        &mut self.bits[row.into() * self.words..][..self.words]
    }

    #[inline]
    pub(super) fn contains(&self, row: impl Into<usize>, column: impl Into<usize>) -> bool {
        bit_set::contains(self.row(row), column.into())
    }

    #[inline]
    pub(super) fn insert(&mut self, row: impl Into<usize>, column: impl Into<usize>) {
        bit_set::insert(self.row_mut(row), column.into());
    }

    /// Puts each of these cells in the rows of the others.
    pub(super) fn link(&mut self, cells: &[Cell]) {
        for (index, &one) in cells.iter().enumerate() {
            for &other in cells[..index].iter().filter(|&&other| other != one) {
                self.insert(one, other);
                self.insert(other, one);
            }
        }
    }

    /// Becomes a copy of a table of the same shape.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.bits.copy_from_slice(&other.bits);
    }
}
