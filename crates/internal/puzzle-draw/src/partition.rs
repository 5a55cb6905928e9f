//! Which group each cell is in, so that the walls between groups can be found.

use grid_core::Motif;

use crate::Diagram;

/// A cell by its row and column from 0. Those around the board can be named too.
pub(crate) type Square = [isize; 2];

/// The cells of a board, sorted into groups.
pub(crate) struct Partition {
    size: [isize; 2],
    groups: Vec<Option<usize>>,
}

impl Partition {
    /// The regions, or else the boxes, or else the whole board. Outside cells are in no group.
    pub(crate) fn regions(board: &Diagram<'_>) -> Self {
        let mut regions = Self::of(board, Motif::Region);
        let (rows, columns) = board.size();
        let boxes = board.look.boxes().filter(|_| regions.is_empty());
        let (height, width) = boxes.unwrap_or((rows, columns));
        let first = board.look.decorations().len();
        for (cell, group) in regions.groups.iter_mut().enumerate() {
            let (band, stack) = (cell / columns / height.max(1), cell % columns / width.max(1));
            group.get_or_insert(first + band * columns + stack);
        }
        board.look.outside().iter().for_each(|&at| regions.groups[board.index(at)] = None);
        regions
    }

    /// The decorations with this motif, by their place in the look.
    pub(crate) fn of(board: &Diagram<'_>, motif: Motif) -> Self {
        let (rows, columns) = board.size();
        let mut groups = vec![None; rows * columns];
        for (group, one) in board.decorations().enumerate().filter(|one| one.1.motif() == motif) {
            one.cells().iter().for_each(|&at| groups[board.index(at)] = Some(group));
        }
        Self { size: [rows as isize, columns as isize], groups }
    }

    /// Whether no cell is in a group.
    pub(crate) fn is_empty(&self) -> bool {
        self.groups.iter().all(Option::is_none)
    }

    /// The group of a cell.
    pub(crate) fn group(&self, [row, column]: Square) -> Option<usize> {
        let [rows, columns] = self.size;
        let is_on_board = (0..rows).contains(&row) && (0..columns).contains(&column);
        is_on_board.then(|| self.groups[(row * columns + column) as usize]).flatten()
    }

    /// Whether there is a wall between two cells.
    pub(crate) fn divides(&self, one: Square, other: Square) -> bool {
        self.group(one) != self.group(other)
    }
}

/// The square of a position.
pub(crate) fn square(at: grid_core::Position) -> Square {
    [at.row() as isize - 1, at.column() as isize - 1]
}
