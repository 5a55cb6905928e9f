//! Where cells go among the bits, and numbers among the lanes.
//!
//! With orthogonal steps, odd numbers keep to one colour of the chessboard and even numbers to the
//! other. Each colour is a *class* with bits of its own, so one word holds an 11×11 board. Rows of
//! odd length make the class of a cell the parity of its index. With king's steps there is one
//! class.
//!
//! The numbers are cut into four runs, one for each lane, so a sweep moves along all four at once:
//!
//! ```text
//!           lane 0   lane 1   lane 2   lane 3
//! row 0        -       22       44       66      copies of the last row
//! row 1        1       23       45       67
//! ...
//! row 22      22       44       66        -
//! row 23      23       45       67        -      copies of the first row
//! ```

use super::bits::{Bits, LANES, Set, Word};
use crate::Moves;
use crate::map::{EMPTY, Map, WALL};

/// The words that a set of this map's cells needs; `None` if a step would cross a whole word.
pub(super) fn words_needed(map: &Map) -> Option<usize> {
    let (classes, stride) = classes_and_stride(map);
    (stride / classes < 62).then(|| (map.rows * stride + classes - 1).div_ceil(64 * classes))
}

fn classes_and_stride(map: &Map) -> (usize, usize) {
    match map.moves {
        Moves::Orthogonal => (2, map.columns.max(3) | 1),
        Moves::King => (1, map.columns.max(2)),
    }
}

pub(super) struct BitLayout<const WORDS: usize, const DIRECTIONS: usize> {
    /// The numbers in each lane. It is even, so that the numbers of a row are all of one class.
    pub(super) run: usize,
    pub(super) length: usize,
    /// The open cells of each class, and those of them that are empty.
    pub(super) open: [Set<WORDS>; 2],
    pub(super) empty: [Set<WORDS>; 2],
    /// The cells of each class that are on the right side of the board, and on the left.
    sides: [[Set<WORDS>; 2]; 2],
    /// The bits from one row to the next, rounded down.
    down: u32,
    /// The index of the first cell: 1 where that puts the number 1 in class 0.
    origin: usize,
    stride: usize,
    spots: [[[u16; 64]; WORDS]; 2],
}

impl<const WORDS: usize, const DIRECTIONS: usize> BitLayout<WORDS, DIRECTIONS> {
    pub(super) const CLASSES: usize = if DIRECTIONS == 4 { 2 } else { 1 };

    pub(super) fn new(map: &Map) -> Self {
        let (classes, stride) = classes_and_stride(map);
        let mut layout = Self {
            run: map.length.div_ceil(2 * LANES) * 2,
            length: map.length,
            open: [Set::EMPTY; 2],
            empty: [Set::EMPTY; 2],
            sides: [[Set::EMPTY; 2]; 2],
            down: (stride / classes) as u32,
            origin: map.first_colour() % classes,
            stride,
            spots: [[[0; 64]; WORDS]; 2],
        };
        for row in 0..map.rows {
            let (first, start) = ((row + 1) * map.stride() + 1, layout.origin + row * stride);
            let tiles = &map.tiles[first..first + map.columns];
            for column in 0..Self::CLASSES.min(map.columns) {
                let (class, bit) = Self::split(start + column);
                let (mut open, mut empty) = (0, 0);
                let spots = &mut layout.spots[class].as_flattened_mut()[bit..];
                let mut along = 0;
                while let Some(&tile) = tiles.get(column + along * Self::CLASSES) {
                    open |= u64::from(tile != WALL) << along;
                    empty |= u64::from(tile == EMPTY) << along;
                    spots[along] = (first + column + along * Self::CLASSES) as u16;
                    along += 1;
                }
                layout.open[class].insert(open, bit);
                layout.empty[class].insert(empty, bit);
            }
            for (side, column) in [map.columns - 1, 0].into_iter().enumerate() {
                let (class, bit) = Self::split(start + column);
                layout.sides[class][side].insert(1, bit);
            }
        }
        layout
    }

    /// The class and the bit of the cell with this index.
    #[inline(always)]
    fn split(index: usize) -> (usize, usize) {
        (index % Self::CLASSES, index / Self::CLASSES)
    }

    /// The class of the neighbours of a class.
    #[inline(always)]
    pub(super) fn other(class: usize) -> usize {
        (class + 1) % Self::CLASSES
    }

    /// The class of the numbers in a row.
    #[inline(always)]
    pub(super) fn class_of(row: usize) -> usize {
        (row + 1) % Self::CLASSES
    }

    /// The row and the lane of every number, from 1.
    #[inline(always)]
    pub(super) fn slots(&self) -> impl Iterator<Item = (usize, usize)> + use<WORDS, DIRECTIONS> {
        let (run, mut row, mut lane) = (self.run, 0, 0);
        (0..self.length).map(move |_| {
            (row, lane) = if row == run { (1, lane + 1) } else { (row + 1, lane) };
            (row, lane)
        })
    }

    /// The row and the lane of a number.
    #[inline(always)]
    pub(super) fn slot(&self, number: usize) -> (usize, usize) {
        ((number - 1) % self.run + 1, (number - 1) / self.run)
    }

    /// The set of just this spot, if it is in this class, and else the empty set.
    pub(super) fn set_of(&self, map: &Map, spot: usize, class: usize) -> Set<WORDS> {
        let at = map.position(spot);
        let (own, bit) = Self::split(self.origin + (at.row() - 1) * self.stride + at.column() - 1);
        if own == class { Set::only(bit) } else { Set::EMPTY }
    }

    pub(super) fn spot(&self, class: usize, bit: usize) -> u16 {
        self.spots[class].as_flattened()[bit]
    }

    /// The cells of a class that have an open neighbour in a direction.
    pub(super) fn edges(&self, class: usize, direction: usize) -> Set<WORDS> {
        let edges = self.open[class] & self.pull(self.open[Self::other(class)], class, direction);
        match direction {
            0 | 4 | 7 => edges.without(self.sides[class][0]),
            1 | 5 | 6 => edges.without(self.sides[class][1]),
            _ => edges,
        }
    }

    /// The cells of `class` whose neighbour in `direction` is in `set`. Steps wrap round the
    /// sides of the board, so the result is only of use together with a set of edges.
    #[inline(always)]
    pub(super) fn pull<T: Word>(
        &self,
        set: Bits<T, WORDS>,
        class: usize,
        direction: usize,
    ) -> Bits<T, WORDS> {
        let places = match (Self::CLASSES, class, direction) {
            (2, 0, 0) | (2, 1, 1) => return set,
            (_, _, 0 | 1) => 1,
            (2, 0, 3) | (2, 1, 2) | (_, _, 4 | 5) => self.down + 1,
            (_, _, 2 | 3) => self.down,
            _ => self.down - 1,
        };
        if direction.is_multiple_of(2) { set.lowered(places) } else { set.raised(places) }
    }
}
