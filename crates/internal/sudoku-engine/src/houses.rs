//! The table of houses: which cells each house has, and which houses each cell is in.
//!
//! Houses are data, so irregular boxes and extra houses are only other entries. Houses are
//! numbered in the order in which they are listed. A cell's *place* is its index within a house.

use std::ops::Range;

use search_kit::first_bits;

use crate::layout::{Digits, House, Layout, MAX_HOUSES_OF_A_CELL, NO_HOUSE};

/// The houses of one cell in rising order, and its place in each.
#[derive(Clone, Copy, Debug)]
struct Memberships {
    list: [(u8, u8); MAX_HOUSES_OF_A_CELL],
    count: u8,
    /// A bit for each extra house that the cell is in.
    extras: u32,
}

/// The houses of a board.
#[derive(Debug)]
pub struct Houses {
    side: usize,
    digits: Digits,
    names: Vec<House>,
    cells: Vec<u16>,
    memberships: Vec<Memberships>,
}

impl Houses {
    /// The table of these houses, each with its `side` cells in reading order.
    ///
    /// The list starts with three *partitions* of the board, of `side` houses each: the rows, the
    /// columns, and boxes of any shape. Up to 32 *extra* houses, such as diagonals, may follow.
    ///
    /// # Panics
    /// If the list is not like that, or puts a cell in more than five houses.
    pub fn new(
        side: usize,
        digits: Digits,
        list: impl IntoIterator<Item = (House, impl IntoIterator<Item = usize>)>,
    ) -> Self {
        let none = Memberships { list: [(NO_HOUSE, 0); MAX_HOUSES_OF_A_CELL], count: 0, extras: 0 };
        let mut memberships = vec![none; side * side];
        let mut names = Vec::with_capacity(4 * side);
        let mut cells = Vec::with_capacity(4 * side * side);
        for (number, (name, members)) in list.into_iter().enumerate() {
            assert!(number < 3 * side + 32, "too many extra houses");
            let extra = number.checked_sub(3 * side).map_or(0, |which| 1 << which);
            let partition = number / side;
            for (place, cell) in members.into_iter().enumerate() {
                let own = &mut memberships[cell];
                let next = usize::from(own.count);
                assert!(extra != 0 || next == partition, "houses of one partition overlap");
                own.list[next] = (number as u8, place as u8);
                (own.count, own.extras) = (own.count + 1, own.extras | extra);
                cells.push(cell as u16);
            }
            names.push(name);
            assert_eq!(cells.len(), names.len() * side, "a house has a cell for each value");
        }
        Self { side, digits, names, cells, memberships }
    }

    /// The houses of a layout, in the order of [`Layout::houses`].
    pub(crate) fn of_layout(layout: Layout) -> Self {
        let list = layout.houses().map(|house| (house, layout.cells_of(house)));
        Self::new(layout.side(), layout.variant.digits(), list)
    }

    /// The number of rows, of columns and of values.
    #[inline]
    pub fn side(&self) -> usize {
        self.side
    }

    /// Whether the shortcuts that swap or relabel digits are sound on this board.
    #[inline]
    pub fn allows_digit_swaps(&self) -> bool {
        self.digits == Digits::Interchangeable
    }

    /// The number of every cell.
    #[inline]
    pub fn cells(&self) -> Range<usize> {
        0..self.memberships.len()
    }

    /// The number of houses.
    #[inline]
    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// The houses of partition 0, 1 or 2.
    #[inline]
    pub fn partition(&self, index: usize) -> Range<usize> {
        index * self.side..(index + 1) * self.side
    }

    /// The houses that follow the partitions.
    #[inline]
    pub fn extras(&self) -> Range<usize> {
        3 * self.side..self.count()
    }

    /// What a house is called.
    #[inline]
    pub fn name(&self, house: usize) -> House {
        self.names[house]
    }

    /// The mask of every value.
    pub(crate) fn all_values(&self) -> u64 {
        first_bits(self.side)
    }

    /// The cells of a house, by place.
    #[inline]
    pub(crate) fn cells_of(&self, house: usize) -> &[u16] {
        &self.cells[house * self.side..][..self.side]
    }

    /// The cell at a place in a house.
    #[inline]
    pub fn cell_at(&self, house: usize, place: usize) -> usize {
        self.cells[house * self.side + place].into()
    }

    /// Each house of a cell, with the cell's place in it.
    #[inline]
    pub fn memberships(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let own = &self.memberships[cell];
        own.list[..own.count.into()].iter().map(|&(house, place)| (house.into(), place.into()))
    }

    /// The houses of a cell.
    #[inline]
    pub fn houses_of(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.memberships(cell).map(|(house, _)| house)
    }

    /// A cell's house in each partition and then its extra houses, padded with `NO_HOUSE`.
    #[inline]
    pub fn padded(&self, cell: usize) -> [usize; MAX_HOUSES_OF_A_CELL] {
        self.memberships[cell].list.map(|(house, _)| house.into())
    }

    /// Whether two cells are peers. A cell is not its own peer.
    #[inline]
    pub fn sees(&self, cell: usize, other: usize) -> bool {
        let (ours, theirs) = (&self.memberships[cell], &self.memberships[other]);
        let shares = |partition: usize| ours.list[partition].0 == theirs.list[partition].0;
        (shares(0) | shares(1) | shares(2) | (ours.extras & theirs.extras != 0)) & (cell != other)
    }
}
