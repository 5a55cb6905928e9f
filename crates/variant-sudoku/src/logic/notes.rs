//! A position with its pencil marks.

use search_kit::{bit_set, bits};

use super::geometry::Geometry;
use crate::digits;
use crate::layout::Cell;

/// Candidates to rule out: a mask for each of some cells.
pub(super) type Removals = Vec<(Cell, u16)>;

/// The digits that are written in, the candidates of the blanks, and the units that have changed.
#[derive(Clone, Debug)]
pub(crate) struct Notes {
    /// A blank's candidates, or the digit of a filled cell. A cell outside the board holds a 1.
    masks: Vec<u16>,
    /// The mask of a filled cell, and 0 for a blank.
    written: Vec<u16>,
    blanks: usize,
    /// The watched units that have changed since they were examined.
    pub(super) changed: Vec<u64>,
}

impl Notes {
    /// These digits, with 0 for a blank, and every candidate that they leave.
    pub(crate) fn new(geometry: &Geometry, cells: &[u32]) -> Self {
        let (rules, all) = (geometry.rules, digits::all(geometry.side));
        let own = |(&digit, &inside)| if inside { digits::bit(digit) } else { 1 };
        let written: Vec<u16> = cells.iter().zip(rules.layout.inside()).map(own).collect();
        let mut masks = match &rules.candidates {
            Some(sets) => sets.iter().map(|set| set.0).collect(),
            None => vec![all; cells.len()],
        };
        for (cell, &digit) in written.iter().enumerate().filter(|(_, digit)| **digit != 0) {
            bit_set::for_each(geometry.peers.row(cell), |peer| masks[peer] &= !digit);
            masks[cell] = digit;
        }
        let blanks = written.iter().filter(|&&digit| digit == 0).count();
        let mut notes = Self { masks, written, blanks, changed: Vec::new() };
        notes.mark_all_changed(geometry);
        notes
    }

    /// Becomes a copy of notes on the same board.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.masks.copy_from_slice(&other.masks);
        self.written.copy_from_slice(&other.written);
        self.changed.copy_from_slice(&other.changed);
        self.blanks = other.blanks;
    }

    /// Calls for another look at every unit, as harder techniques or other cages do.
    pub(crate) fn mark_all_changed(&mut self, geometry: &Geometry) {
        let (words, end) = (geometry.watchers.row(0usize).len(), geometry.watched().len());
        self.changed.clear();
        self.changed.extend((0..words).map(|word| bit_set::part_below(word, end)));
    }

    pub(crate) fn is_full(&self) -> bool {
        self.blanks == 0
    }

    pub(crate) fn masks(&self) -> &[u16] {
        &self.masks
    }

    /// The digits that a cell may hold, filled or not.
    #[inline]
    pub(crate) fn mask(&self, cell: Cell) -> u16 {
        self.masks[usize::from(cell)]
    }

    /// The mask of the digit in a cell; 0 for a blank.
    #[inline]
    pub(super) fn written(&self, cell: Cell) -> u16 {
        self.written[usize::from(cell)]
    }

    /// The digit in a cell; 0 for a blank.
    #[inline]
    pub(super) fn digit(&self, cell: Cell) -> u32 {
        u16::BITS - self.written(cell).leading_zeros()
    }

    #[inline]
    pub(crate) fn is_blank(&self, cell: Cell) -> bool {
        self.written(cell) == 0
    }

    /// The candidates of a blank; none for a filled cell.
    #[inline]
    pub(crate) fn candidates(&self, cell: Cell) -> u16 {
        self.mask(cell) & !self.written(cell)
    }

    /// The blanks, in reading order.
    pub(crate) fn blanks(&self) -> impl Iterator<Item = Cell> {
        (0..self.masks.len() as Cell).filter(|&cell| self.is_blank(cell))
    }

    /// Writes the digit of a mask into a blank, and rules it out of the cell's peers.
    pub(crate) fn place(&mut self, geometry: &Geometry, cell: Cell, digit: u16) {
        (self.masks[usize::from(cell)], self.written[usize::from(cell)]) = (digit, digit);
        self.blanks -= 1;
        self.mark_changed(geometry, cell.into());
        for (word, &peers) in geometry.peers.row(cell).iter().enumerate() {
            let mut losers = 0;
            for place in bits(peers) {
                let mask = &mut self.masks[64 * word + place];
                losers |= u64::from(*mask & digit != 0) << place;
                *mask &= !digit;
            }
            bits(losers).for_each(|place| self.mark_changed(geometry, 64 * word + place));
        }
    }

    /// Rules digits out of a cell.
    #[inline]
    pub(crate) fn remove(&mut self, geometry: &Geometry, cell: Cell, digits: u16) {
        self.masks[usize::from(cell)] &= !digits;
        self.mark_changed(geometry, cell.into());
    }

    #[inline]
    fn mark_changed(&mut self, geometry: &Geometry, cell: usize) {
        let units = geometry.watchers.row(cell);
        self.changed.iter_mut().zip(units).for_each(|(changed, units)| *changed |= units);
    }

    /// Adds what goes if one of `cells` must hold `digit`: the digit, wherever a cell sees all
    /// those of them that can hold it.
    pub(super) fn lock(&self, geometry: &Geometry, cells: &[Cell], digit: u16, out: &mut Removals) {
        for word in 0..geometry.peers.row(0usize).len() {
            let mut common = u64::MAX;
            for &cell in cells {
                let can_hold = self.mask(cell) & digit != 0;
                common &= if can_hold { geometry.peers.row(cell)[word] } else { u64::MAX };
            }
            // Some cell can hold it, and no cell is its own peer, so only real cells are left.
            for cell in bits(common).map(|place| (64 * word + place) as Cell) {
                if self.mask(cell) & digit != 0 {
                    out.push((cell, digit));
                }
            }
        }
    }

    /// The candidates of these cells that are not in the masks which go with them.
    pub(super) fn beyond(&self, kept: impl IntoIterator<Item = (Cell, u16)>) -> Removals {
        let gone = kept.into_iter().map(|(cell, kept)| (cell, self.mask(cell) & !kept));
        gone.filter(|&(_, digits)| digits != 0).collect()
    }
}

/// The digits of a mask, each as a mask of its own.
#[inline]
pub(super) fn each_digit(mask: u16) -> impl Iterator<Item = u16> + Clone {
    bits(mask.into()).map(|place| 1 << place)
}
