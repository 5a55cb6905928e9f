//! The table of houses as the techniques read it, with the places where houses overlap.
//!
//! Nothing here or in a technique assumes that a box is a rectangle. Houses are numbered with the
//! boxes first, since that is where people look first. A set of cells in one house is a [`Mask`] of
//! their places.

use std::ops::{Deref, Range};

use sudoku_engine::{House, Houses, Layout};

use crate::bits::{Mask, bit, first, members};

/// The three partitions of the board in the order of the table, and then the other houses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HouseKind {
    Box,
    Row,
    Column,
    Extra,
}

/// A table of [`Houses`], whose methods it has too, and their overlaps.
pub(crate) struct Geometry {
    table: Houses,
    overlaps: Vec<Mask>,
}

impl Deref for Geometry {
    type Target = Houses;

    #[inline]
    fn deref(&self) -> &Houses {
        &self.table
    }
}

impl Geometry {
    pub(crate) fn new(layout: Layout) -> Self {
        let mut houses: Vec<House> = layout.houses().collect();
        houses.sort_by_key(|house| !matches!(house, House::Box(_)));
        let list = houses.into_iter().map(|house| (house, layout.cells_of(house)));
        Self::from_table(Houses::new(layout.side(), layout.variant.digits(), list))
    }

    /// For any table that is in the order of [`HouseKind`].
    pub(crate) fn from_table(table: Houses) -> Self {
        let mut overlaps = vec![0; table.count().pow(2)];
        for cell in table.cells() {
            for (house, place) in table.memberships(cell) {
                for other in table.houses_of(cell) {
                    overlaps[house * table.count() + other] |= bit(place);
                }
            }
        }
        Self { table, overlaps }
    }

    pub(crate) fn houses(&self) -> Range<usize> {
        0..self.count()
    }

    pub(crate) fn houses_of_kind(&self, kind: HouseKind) -> Range<usize> {
        if kind == HouseKind::Extra { self.extras() } else { self.partition(kind as usize) }
    }

    pub(crate) fn kind(&self, house: usize) -> HouseKind {
        match self.name(house) {
            House::Box(_) => HouseKind::Box,
            House::Row(_) => HouseKind::Row,
            House::Column(_) => HouseKind::Column,
            House::MainDiagonal | House::AntiDiagonal => HouseKind::Extra,
        }
    }

    /// The cells at some places in a house.
    #[inline]
    pub(crate) fn cells_at(
        &self,
        house: usize,
        places: Mask,
    ) -> impl Iterator<Item = usize> + Clone {
        members(places).map(move |place| self.cell_at(house, place))
    }

    #[inline]
    pub(crate) fn box_of(&self, cell: usize) -> usize {
        self.padded(cell)[HouseKind::Box as usize]
    }

    /// The places of `house` that are also in `other`.
    #[inline]
    pub(crate) fn overlap(&self, house: usize, other: usize) -> Mask {
        self.overlaps[house * self.count() + other]
    }

    /// The places of `house` whose cells are peers of `cell`.
    #[inline]
    pub(crate) fn sight(&self, cell: usize, house: usize) -> Mask {
        let shared = self.houses_of(cell).fold(0, |seen, own| seen | self.overlap(house, own));
        shared & !self.place_in(cell, house)
    }

    /// The cell's place in a house as a set, which is empty if it is not in that house.
    #[inline]
    pub(crate) fn place_in(&self, cell: usize, house: usize) -> Mask {
        self.memberships(cell).find(|&(own, _)| own == house).map_or(0, |(_, place)| bit(place))
    }

    /// The houses other than `house` that hold all of these places of it, which are not none.
    pub(crate) fn houses_around(&self, house: usize, places: Mask) -> impl Iterator<Item = usize> {
        self.houses_of(self.cell_at(house, first(places)))
            .filter(move |&other| other != house && places & !self.overlap(house, other) == 0)
    }
}

#[cfg(test)]
mod tests {
    use sudoku_engine::{BoxShape, Variant};

    use super::*;

    #[test]
    fn the_tables_agree_with_the_layout() {
        for (height, width) in [(2, 3), (3, 3)] {
            let boxes = BoxShape::new(height, width).unwrap();
            let layout = Layout { boxes, variant: Variant::Diagonal };
            let geometry = Geometry::new(layout);
            for (cell, house) in
                geometry.cells().flat_map(|c| geometry.houses().map(move |h| (c, h)))
            {
                for (place, other) in layout.cells_of(geometry.name(house)).enumerate() {
                    let shared =
                        layout.houses_of(cell).any(|h| layout.houses_of(other).any(|g| g == h));
                    let peers = shared && cell != other;
                    assert_eq!(geometry.sees(cell, other), peers);
                    assert_eq!(geometry.sight(cell, house) & bit(place) != 0, peers);
                }
            }
        }
    }
}
