//! What may be written in a cell of a board.

use crate::{Cell, Grid, Marks, NumberCell, Position, Puzzle, ValueOf};

/// Why something cannot be written on a board. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// There is no such cell.
    #[error("{0} is not on the board")]
    OffBoard(Position),
    /// The cell is part of the puzzle.
    #[error("{0} is a given, and cannot be changed")]
    Given(Position),
    /// The board cannot hold the value, or the cell is blocked. The text says which.
    #[error("{0}")]
    Unfit(String),
}

/// What a cell of `board` holds.
pub(crate) fn value_at<P: Puzzle>(
    board: &P,
    at: Position,
) -> Result<Option<ValueOf<P>>, MoveError> {
    let cell = board.grid().get_value(at.row(), at.column());
    cell.map(NumberCell::value).ok_or(MoveError::OffBoard(at))
}

/// `board` with these values written over its own.
pub(crate) fn written<P: Puzzle>(
    board: &P,
    values: impl IntoIterator<Item = (Position, ValueOf<P>)>,
) -> Result<P, MoveError> {
    let mut grid = board.grid().clone();
    for (at, value) in values {
        value_at(board, at)?;
        grid[at] = P::Cell::holding(value);
        if grid[at].is_empty() {
            return Err(MoveError::Unfit(format!("{at} cannot hold {value}")));
        }
    }
    refilled(board, grid)
}

pub(crate) fn refilled<P: Puzzle>(board: &P, grid: Grid<P::Cell>) -> Result<P, MoveError> {
    board.with_grid(grid).map_err(|error| MoveError::Unfit(error.to_string()))
}

/// Refuses marks that are off the board, or outside the range of its values.
pub(crate) fn check_marks<P: Puzzle>(
    board: &P,
    marks: &Marks<ValueOf<P>>,
) -> Result<(), MoveError> {
    marks.iter().try_for_each(|(at, _)| value_at(board, at).map(drop))?;
    written(board, marks.iter().filter_map(|(at, values)| Some((at, *values.first()?))))?;
    written(board, marks.iter().filter_map(|(at, values)| Some((at, *values.last()?)))).map(drop)
}
