//! Sets of cells as the bits of one number, for boards up to 9×9.

use sudoku_engine::Houses;

use crate::bits::{Mask, bit};

/// The largest side whose cells, values and houses all fit the sets of this module.
pub(crate) const MAX_SIDE: usize = 9;

/// A set of cells.
pub(crate) type CellSet = u128;

/// The members of a set, in reading order.
pub(crate) fn cells_in(mut set: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// A table of houses, as sets.
pub(crate) struct Bitboards {
    /// For each house, its cells.
    pub(crate) houses: Vec<CellSet>,
    /// For each cell, its houses.
    pub(crate) houses_of: Vec<Mask>,
    /// For each cell, the others in its houses.
    pub(crate) peers: Vec<CellSet>,
    /// For two houses that share several cells: those, the rest of one and the rest of the other.
    pub(crate) intersections: Vec<[CellSet; 3]>,
}

impl Bitboards {
    /// `None` above [`MAX_SIDE`].
    pub(crate) fn new(table: &Houses) -> Option<Self> {
        if table.side() > MAX_SIDE {
            return None;
        }
        let mut houses: Vec<CellSet> = vec![0; table.count()];
        for cell in table.cells() {
            table.houses_of(cell).for_each(|house| houses[house] |= 1 << cell);
        }
        let peers = |cell| table.houses_of(cell).fold(0, |all, it| all | houses[it]) & !(1 << cell);
        let peers = table.cells().map(peers).collect();
        let houses_of = table.cells().map(|cell| table.houses_of(cell).map(bit).sum()).collect();
        let mut intersections = Vec::with_capacity(2 * houses.len());
        for (index, one) in houses.iter().enumerate() {
            for other in &houses[..index] {
                let shared = one & other;
                if shared & shared.wrapping_sub(1) != 0 {
                    intersections.push([shared, one ^ shared, other ^ shared]);
                }
            }
        }
        Some(Self { houses, houses_of, peers, intersections })
    }
}
