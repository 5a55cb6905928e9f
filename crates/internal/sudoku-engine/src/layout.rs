//! Cells, houses and peers.
//!
//! A *house* is a set of cells that holds every value once: a row, a column, a box, or in
//! X-Sudoku a diagonal. Cells that share a house are *peers*. Everything here counts from 0.
//!
//! This is the only formula for houses. The general engines and the reasoning read the
//! [table](crate::Houses) that is made from it.

use grid_core::Rule;

use crate::BoxShape;

/// A row, a column, a box and both diagonals.
pub(crate) const MAX_HOUSES_OF_A_CELL: usize = 5;

/// Pads the list of a cell's houses.
pub(crate) const NO_HOUSE: u8 = u8::MAX;

/// Whether a board's rules treat all digits alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Digits {
    /// Every rule is a house, so swapping two digits throughout a full grid gives another.
    Interchangeable,
    /// Some rule, such as a sum, tells digits apart. No shortcut may swap or relabel them.
    Distinguished,
}

/// Which houses a board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Rows, columns and boxes.
    Classic,
    /// Those and both long diagonals.
    Diagonal,
}

impl Variant {
    /// Whether its rules treat all digits alike.
    pub const fn digits(self) -> Digits {
        match self {
            Self::Classic | Self::Diagonal => Digits::Interchangeable,
        }
    }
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
        let [row, column, number] = self.row_column_box(cell);
        let [main, anti] = self.diagonals_through(cell);
        [House::Row(row), House::Column(column), House::Box(number)]
            .into_iter()
            .chain(main.then_some(House::MainDiagonal))
            .chain(anti.then_some(House::AntiDiagonal))
    }

    /// A cell's row, column and box.
    #[inline]
    pub(crate) const fn row_column_box(self, cell: usize) -> [usize; 3] {
        let (side, height) = (self.side() as u32, self.boxes.height() as u32);
        let (row, column) = (cell as u32 / side, cell as u32 % side);
        let number = row / height * height + column / self.boxes.width() as u32;
        [row as usize, column as usize, number as usize]
    }

    /// Whether the main diagonal, and the anti-diagonal, is one of a cell's houses.
    #[inline]
    pub(crate) const fn diagonals_through(self, cell: usize) -> [bool; 2] {
        let [row, column, _] = self.row_column_box(cell);
        let is_diagonal = matches!(self.variant, Variant::Diagonal);
        [is_diagonal && row == column, is_diagonal && row + column == self.side() - 1]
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
