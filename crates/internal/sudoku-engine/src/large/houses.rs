//! A layout's houses as tables, and sets of up to 64 things as masks.

use search_kit::first_bits;

use crate::{House, Layout};

/// Stands for a diagonal that a cell is not on.
pub(super) const NO_HOUSE: u8 = u8::MAX;

/// Where each kind of house comes among those of a cell. The two diagonals follow.
pub(super) const ROW: usize = 0;
pub(super) const COLUMN: usize = 1;
pub(super) const BOX: usize = 2;

/// One entry for each house, and a spare one for [`NO_HOUSE`].
pub(super) type PerHouse<T> = [T; 256];

/// Which cells are in which houses. Houses are numbered in the order of [`Layout::houses`].
#[derive(Debug)]
pub(super) struct Houses {
    pub(super) layout: Layout,
    cells: Vec<u16>,
    of_cell: Vec<[u8; 5]>,
}

impl Houses {
    pub(super) fn new(layout: Layout) -> Self {
        let mut cells = Vec::with_capacity(4 * layout.cell_count());
        let mut of_cell = vec![[NO_HOUSE; 5]; layout.cell_count()];
        for (number, house) in layout.houses().enumerate() {
            let kind = match house {
                House::Row(_) => ROW,
                House::Column(_) => COLUMN,
                House::Box(_) => BOX,
                House::MainDiagonal => 3,
                House::AntiDiagonal => 4,
            };
            for cell in layout.cells_of(house) {
                cells.push(cell as u16);
                of_cell[cell][kind] = number as u8;
            }
        }
        Self { layout, cells, of_cell }
    }

    pub(super) fn side(&self) -> usize {
        self.layout.side()
    }

    /// The number of houses.
    pub(super) fn count(&self) -> usize {
        self.cells.len() / self.side()
    }

    /// The numbers of the rows, of the columns or of the boxes.
    pub(super) fn of_kind(&self, kind: usize) -> std::ops::Range<usize> {
        kind * self.side()..(kind + 1) * self.side()
    }

    /// The mask of every value.
    pub(super) fn all_values(&self) -> u64 {
        first_bits(self.side())
    }

    #[inline]
    pub(super) fn cells_of(&self, house: usize) -> &[u16] {
        &self.cells[house * self.side()..][..self.side()]
    }

    /// A cell's row, column, box, main diagonal and anti-diagonal.
    #[inline]
    pub(super) fn of(&self, cell: usize) -> [usize; 5] {
        self.of_cell[cell].map(usize::from)
    }

    /// The houses that a cell really is in.
    #[inline]
    pub(super) fn around(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        self.of(cell).into_iter().filter(|&house| house != usize::from(NO_HOUSE))
    }
}

/// Mirrors a square of bits in its diagonal, by swapping ever smaller blocks.
pub(super) fn transpose(rows: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for width in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << width;
        for block in rows.chunks_exact_mut(2 * width) {
            let (upper, lower) = block.split_at_mut(width);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> width ^ *lower) & mask;
                *upper ^= differences << width;
                *lower ^= differences;
            }
        }
    }
}
