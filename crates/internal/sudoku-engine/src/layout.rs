//! Cells, houses and peers.
//!
//! A *house* is a set of cells that holds every value once: a row, a column, a box, or in
//! X-Sudoku a diagonal. Cells that share a house are *peers*. Everything here counts from 0.

use grid_core::Rule;

use crate::BoxShape;

/// Which houses a board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Rows, columns and boxes.
    Classic,
    /// Those and both long diagonals.
    Diagonal,
}

/// A set of cells that holds every value once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum House {
    /// A row, from the top.
    Row(usize),
    /// A column, from the left.
    Column(usize),
    /// A box, in reading order.
    Box(usize),
    /// The diagonal from the top left.
    MainDiagonal,
    /// The diagonal from the top right.
    AntiDiagonal,
}

impl House {
    /// The house as people name it, counted from 1.
    pub fn rule(self) -> Rule {
        match self {
            Self::Row(row) => Rule::Row(row + 1),
            Self::Column(column) => Rule::Column(column + 1),
            Self::Box(number) => Rule::Box(number + 1),
            Self::MainDiagonal => Rule::MainDiagonal,
            Self::AntiDiagonal => Rule::AntiDiagonal,
        }
    }
}

/// The geometry of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// The shape of its boxes.
    pub boxes: BoxShape,
    /// Whether the diagonals are houses.
    pub variant: Variant,
}

impl Layout {
    /// The number of rows, of columns and of values.
    #[inline]
    pub const fn side(self) -> usize {
        self.boxes.side()
    }

    /// The number of cells.
    #[inline]
    pub const fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// Every house: rows, then columns, then boxes, then any diagonals.
    pub fn houses(self) -> impl Iterator<Item = House> {
        let all = 0..self.side();
        let lines = all.clone().map(House::Row).chain(all.clone().map(House::Column));
        let diagonals = [House::MainDiagonal, House::AntiDiagonal].into_iter();
        lines
            .chain(all.map(House::Box))
            .chain(diagonals.filter(move |_| self.variant == Variant::Diagonal))
    }

    /// The cells of a house, in reading order.
    pub fn cells_of(self, house: House) -> impl ExactSizeIterator<Item = usize> + Clone {
        let (side, height, width) = (self.side(), self.boxes.height(), self.boxes.width());
        (0..side).map(move |place| match house {
            House::Row(row) => row * side + place,
            House::Column(column) => place * side + column,
            House::Box(number) => {
                let (top, left) = (number / height * height, number % height * width);
                (top + place / width) * side + left + place % width
            }
            House::MainDiagonal => place * side + place,
            House::AntiDiagonal => place * side + side - 1 - place,
        })
    }

    /// The houses that a cell is in: its row, its column, its box, then any diagonals.
    pub fn houses_of(self, cell: usize) -> impl Iterator<Item = House> {
        let (side, height, width) = (self.side(), self.boxes.height(), self.boxes.width());
        let (row, column) = (cell / side, cell % side);
        let diagonal = self.variant == Variant::Diagonal;
        [House::Row(row), House::Column(column), House::Box(row / height * height + column / width)]
            .into_iter()
            .chain((diagonal && row == column).then_some(House::MainDiagonal))
            .chain((diagonal && row + column == side - 1).then_some(House::AntiDiagonal))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_and_houses_agree_on_oblong_boxes() {
        let layout = Layout { boxes: BoxShape::new(2, 3).unwrap(), variant: Variant::Diagonal };
        assert!(layout.cells_of(House::Box(3)).eq([15, 16, 17, 21, 22, 23]));
        for cell in 0..layout.cell_count() {
            let holding =
                layout.houses().filter(|&house| layout.cells_of(house).any(|c| c == cell));
            assert!(holding.eq(layout.houses_of(cell)));
        }
    }
}
