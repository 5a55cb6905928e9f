//! A layout as tables: which cells are in which houses, and where houses overlap.
//!
//! Houses are numbered with the boxes first, since that is where people look first. A cell's
//! *place* is its index within a house, so a set of cells in one house is a [`Mask`].

use std::ops::Range;

use sudoku_engine::{House, Layout};

use crate::bits::{Mask, bit, first, members};

/// A box, a row, a column and both diagonals.
const MOST_HOUSES_OF_A_CELL: usize = 5;

/// The houses of one cell, each with the cell's place in it.
#[derive(Clone, Copy, Default)]
struct Seats {
    count: u8,
    list: [(u8, u8); MOST_HOUSES_OF_A_CELL],
    /// One bit for each diagonal that the cell is on.
    diagonals: u8,
}

/// The families of houses. Two houses of one kind never overlap, diagonals apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Box,
    Row,
    Column,
    Diagonal,
}

/// The tables for one layout.
pub(crate) struct Geometry {
    layout: Layout,
    side: usize,
    houses: Vec<House>,
    cells: Vec<u16>,
    seats: Vec<Seats>,
    overlaps: Vec<Mask>,
}

impl Geometry {
    pub(crate) fn new(layout: Layout) -> Self {
        let side = layout.side();
        let mut houses: Vec<House> = layout.houses().collect();
        houses.sort_by_key(|house| !matches!(house, House::Box(_)));
        let mut cells = Vec::with_capacity(houses.len() * side);
        let mut seats = vec![Seats::default(); layout.cell_count()];
        for (number, &house) in houses.iter().enumerate() {
            for (place, cell) in layout.cells_of(house).enumerate() {
                cells.push(cell as u16);
                let seats = &mut seats[cell];
                seats.list[usize::from(seats.count)] = (number as u8, place as u8);
                seats.count += 1;
                seats.diagonals |= number.checked_sub(3 * side).map_or(0, |which| 1 << which);
            }
        }
        let mut geometry = Self { layout, side, houses, cells, seats, overlaps: Vec::new() };
        let mut overlaps = vec![0; geometry.houses.len().pow(2)];
        for cell in geometry.cells() {
            for (house, place) in geometry.seats(cell) {
                for other in geometry.houses_of(cell) {
                    overlaps[house * geometry.houses.len() + other] |= bit(place);
                }
            }
        }
        geometry.overlaps = overlaps;
        geometry
    }

    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    pub(crate) fn side(&self) -> usize {
        self.side
    }

    pub(crate) fn cells(&self) -> Range<usize> {
        0..self.seats.len()
    }

    pub(crate) fn houses(&self) -> Range<usize> {
        0..self.houses.len()
    }

    pub(crate) fn houses_of_kind(&self, kind: Kind) -> Range<usize> {
        let start = kind as usize * self.side;
        start..self.houses.len().min(start + self.side)
    }

    pub(crate) fn house(&self, house: usize) -> House {
        self.houses[house]
    }

    pub(crate) fn kind(&self, house: usize) -> Kind {
        match self.houses[house] {
            House::Box(_) => Kind::Box,
            House::Row(_) => Kind::Row,
            House::Column(_) => Kind::Column,
            House::MainDiagonal | House::AntiDiagonal => Kind::Diagonal,
        }
    }

    /// The cell at a place in a house.
    #[inline]
    pub(crate) fn cell_at(&self, house: usize, place: usize) -> usize {
        self.cells[house * self.side + place].into()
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

    /// Each house of a cell, with the cell's place in it.
    #[inline]
    pub(crate) fn seats(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let seats = &self.seats[cell];
        seats.list[..seats.count.into()].iter().map(|&(house, place)| (house.into(), place.into()))
    }

    #[inline]
    pub(crate) fn houses_of(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.seats(cell).map(|(house, _)| house)
    }

    #[inline]
    pub(crate) fn box_of(&self, cell: usize) -> usize {
        self.seats[cell].list[0].0.into()
    }

    /// The places of `house` that are also in `other`.
    #[inline]
    pub(crate) fn overlap(&self, house: usize, other: usize) -> Mask {
        self.overlaps[house * self.houses.len() + other]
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
        self.seats(cell).find(|&(own, _)| own == house).map_or(0, |(_, place)| bit(place))
    }

    /// The houses other than `house` that hold all of these places of it, which are not none.
    pub(crate) fn houses_around(&self, house: usize, places: Mask) -> impl Iterator<Item = usize> {
        self.houses_of(self.cell_at(house, first(places)))
            .filter(move |&other| other != house && places & !self.overlap(house, other) == 0)
    }

    /// Whether two cells are peers. A cell is not its own peer.
    #[inline]
    pub(crate) fn sees(&self, cell: usize, other: usize) -> bool {
        let (ours, theirs) = (&self.seats[cell], &self.seats[other]);
        let shares = |kind: usize| ours.list[kind].0 == theirs.list[kind].0;
        (shares(0) | shares(1) | shares(2) | (ours.diagonals & theirs.diagonals != 0))
            & (cell != other)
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
                for (place, other) in layout.cells_of(geometry.house(house)).enumerate() {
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
