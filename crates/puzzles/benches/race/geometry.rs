//! Which cells of a board belong together, for making sets and for the general solvers' models.

use crate::board::Kind;

/// The rows and the columns of a square, and then its two diagonals if they count.
pub(crate) fn lines(side: usize, has_diagonals: bool) -> Vec<Vec<usize>> {
    let line = |(start, step)| (0..side).map(|index| start + index * step).collect();
    let rows = (0..side).map(|row| (row * side, 1));
    let columns = (0..side).map(|column| (column, side));
    let diagonals = [(0, side + 1), (side - 1, side - 1)].into_iter().filter(|_| has_diagonals);
    rows.chain(columns).chain(diagonals).map(line).collect()
}

/// The houses of a Sudoku with boxes of this height and width.
pub(crate) fn houses(kind: Kind, [height, width]: [usize; 2]) -> Vec<Vec<usize>> {
    let side = height * width;
    let cells = |number: usize| {
        let corner = number / height * height * side + number % height * width;
        (0..side).map(|index| corner + index / width * side + index % width).collect()
    };
    lines(side, kind == Kind::Xsudoku).into_iter().chain((0..side).map(cells)).collect()
}

/// For each cell of a Numbrix or a Hidato, the cells that are one step away.
pub(crate) fn neighbours(kind: Kind, rows: usize, columns: usize) -> Vec<Vec<usize>> {
    const STEPS: [(isize, isize); 8] =
        [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];
    let steps = &STEPS[..if kind == Kind::Hidato { 8 } else { 4 }];
    let around = |cell: usize| {
        let reached = |&(down, across)| {
            let row = (cell / columns).checked_add_signed(down).filter(|&row| row < rows)?;
            let column = (cell % columns).checked_add_signed(across).filter(|&at| at < columns)?;
            Some(row * columns + column)
        };
        steps.iter().filter_map(reached).collect()
    };
    (0..rows * columns).map(around).collect()
}
