//! The solutions of a board of any kind, behind one pointer.

use grid_core::{Count, NumberCell, Puzzle, Solutions};

use super::{Board, KindBoard, erased};

/// [`Solutions`] without the kind's own types.
pub(crate) trait DynListing: Send {
    fn next_board(&mut self) -> Option<Board>;
    /// Appends the next solution as a digit for each cell. Its values must be from 1 to 9.
    fn next_digits(&mut self, out: &mut Vec<u8>) -> bool;
    fn found(&self) -> Count;
    fn is_endless(&self) -> bool;
    fn pause(&mut self);
}

impl<P: Puzzle + KindBoard + 'static> DynListing for Solutions<P, P::Cell> {
    fn next_board(&mut self) -> Option<Board> {
        self.next().map(erased)
    }

    fn next_digits(&mut self, out: &mut Vec<u8>) -> bool {
        let Some(grid) = self.next_grid() else { return false };
        let digit = |cell: &P::Cell| b'0' + cell.value().map_or(0, Into::<i64>::into) as u8;
        out.extend(grid.cells().iter().map(digit));
        true
    }

    fn found(&self) -> Count {
        self.found()
    }

    fn is_endless(&self) -> bool {
        self.is_endless()
    }

    fn pause(&mut self) {
        self.pause();
    }
}
