//! The table of houses as the techniques read it, with the places where houses overlap.
//!
//! Nothing here or in a technique assumes that a box is a rectangle. Houses are numbered with the
//! boxes first, since that is where people look first. A set of cells in one house is a [`Mask`] of
//! their places.

use std::ops::{Deref, Range};
use std::sync::OnceLock;

use grid_core::{Position, Rule};
use sudoku_engine::{House, Houses, Layout};

use crate::bitboards::Bitboards;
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
    /// For each cell, the peers that share no house with it. Empty if no cell has any.
    extra_peers: Vec<Vec<usize>>,
    /// The top left cell, as people count it.
    corner: Position,
    /// What people call the houses; empty for the names in the table.
    rules: Vec<Rule>,
    bitboards: OnceLock<Option<Bitboards>>,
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
        Self {
            table,
            overlaps,
            extra_peers: Vec::new(),
            corner: Position::new(1, 1),
            rules: Vec::new(),
            bitboards: OnceLock::new(),
        }
    }

    /// The same board, on which these pairs of cells must differ too.
    pub(crate) fn with_peers(mut self, pairs: impl IntoIterator<Item = (usize, usize)>) -> Self {
        for (one, other) in pairs {
            if one != other && !self.sees(one, other) {
                self.extra_peers.resize(self.table.cells().len(), Vec::new());
                self.extra_peers[one].push(other);
                self.extra_peers[other].push(one);
            }
        }
        self
    }

    /// The same grid as part of a larger board, which has these names for its houses.
    pub(crate) fn placed(self, corner: Position, rules: Vec<Rule>) -> Self {
        Self { corner, rules, ..self }
    }

    /// The same board, with no screens to spare the techniques any work.
    #[cfg(test)]
    pub(crate) fn without_bitboards(self) -> Self {
        Self { bitboards: None.into(), ..self }
    }

    /// The houses as sets of cells, if the board is small and they hold all its peers.
    #[inline]
    pub(crate) fn bitboards(&self) -> Option<&Bitboards> {
        let make = || self.extra_peers.is_empty().then(|| Bitboards::new(&self.table)).flatten();
        self.bitboards.get_or_init(make).as_ref()
    }

    /// A cell as people name it.
    pub(crate) fn position(&self, cell: usize) -> Position {
        let side = self.side();
        Position::new(self.corner.row() + cell / side, self.corner.column() + cell % side)
    }

    /// A house as people name it.
    pub(crate) fn rule(&self, house: usize) -> Rule {
        self.rules.get(house).copied().unwrap_or_else(|| self.name(house).rule())
    }

    /// The peers of a cell that share no house with it.
    #[inline]
    pub(crate) fn extra_peers(&self, cell: usize) -> &[usize] {
        self.extra_peers.get(cell).map_or(&[], Vec::as_slice)
    }

    /// Whether two cells must differ. A cell does not see itself.
    #[inline(always)]
    pub(crate) fn sees(&self, cell: usize, other: usize) -> bool {
        self.table.sees(cell, other) || self.extra_peers(cell).contains(&other)
    }

    /// Whether two digits can change places wherever the houses let them.
    pub(crate) fn allows_digit_swaps(&self) -> bool {
        self.table.allows_digit_swaps() && self.extra_peers.is_empty()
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

    /// The number, from 0, of a cell's row or column.
    #[inline]
    pub(crate) fn line_of(&self, cell: usize, kind: HouseKind) -> usize {
        self.padded(cell)[kind as usize] - self.houses_of_kind(kind).start
    }

    /// Whether cells can see each other in other ways than by box, row and column.
    pub(crate) fn has_extras(&self) -> bool {
        !self.extras().is_empty() || !self.extra_peers.is_empty()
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
        let extra = self.extra_peers(cell).iter();
        extra.fold(shared & !self.place_in(cell, house), |seen, &peer| {
            seen | self.place_in(peer, house)
        })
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
