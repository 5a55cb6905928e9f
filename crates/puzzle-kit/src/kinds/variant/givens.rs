//! The givens of a variant, whose board may have a prime side or be several grids.

use grid_core::text::Mark;
use grid_core::{Alphabet, Grid, ParseError, Position};
use puzzle_read::{Cells, Notation};
use variant_sudoku::VariantSudoku;

use super::cells::quoted;

/// The cells of `board` as `cells` write them. Those outside its grids are blank or left out.
pub(super) fn read(board: &VariantSudoku, cells: &Cells) -> Result<Grid, ParseError> {
    let alphabet = match cells.notation {
        Notation::Values => &Alphabet::NUMBERS,
        Notation::Symbols => board.alphabet(),
    };
    let (rows, columns) = (board.grid().row_count(), board.grid().column_count());
    let (text, mut grid) = (&cells.text, Grid::new(rows, columns));
    let is_full = text.rows().len() == rows && text.rows().all(|row| row.len() == columns);
    if is_full {
        let is_numbers = *alphabet == Alphabet::NUMBERS;
        for (index, (mark, digit)) in text.marks().zip(grid.cells_mut()).enumerate() {
            if !(is_numbers && mark.text() == "0") {
                *digit = value(mark, Position::from_index(index, columns), board, alphabet)?;
            }
        }
        return Ok(grid);
    }
    let found = text.rows().len();
    if found != rows && found != 1 {
        let message = format!("the grid has {found} rows, {rows} needed");
        return Err(ParseError::new(text.place(), message));
    }
    let positions: Vec<Position> = grid.positions().collect();
    for (row, all) in text.rows().zip(positions.chunks(positions.len() / found)) {
        let is_packed = alphabet.is_single_character();
        let marks: Vec<Mark> =
            if is_packed { row.flat_map(Mark::characters).collect() } else { row.collect() };
        let inside: Vec<Position> = all.iter().copied().filter(|&at| board.contains(at)).collect();
        let Some(targets) = [all, &inside].into_iter().find(|all| all.len() == marks.len()) else {
            let name = if found == 1 { "the grid".into() } else { format!("row {}", all[0].row()) };
            let message = format!("{name} has {} cells, {} needed", marks.len(), inside.len());
            return Err(ParseError::new(marks.last().map_or(text.place(), |m| m.place()), message));
        };
        for (mark, &at) in marks.into_iter().zip(targets) {
            let cell = (at.row() - 1) * columns + at.column() - 1;
            grid.cells_mut()[cell] = value(mark, at, board, alphabet)?;
        }
    }
    Ok(grid)
}

#[inline]
fn value(
    mark: Mark,
    at: Position,
    board: &VariantSudoku,
    alphabet: &Alphabet,
) -> Result<u32, ParseError> {
    let digit = match mark.text().as_bytes() {
        &[digit @ b'0'..=b'9'] if *alphabet == Alphabet::NUMBERS => Some(u32::from(digit - b'0')),
        _ => alphabet.value(mark.text()),
    };
    match digit.filter(|&digit| digit as usize <= board.side()) {
        Some(0) => Ok(0),
        Some(digit) if board.contains(at) => Ok(digit),
        Some(_) => Err(mark.error(format!("{at} lies outside every grid, so it has no digit"))),
        None if mark.is_blank() || matches!(mark.text(), "0" | "x" | "X") => Ok(0),
        None => {
            let (first, last) = (alphabet.symbol(1), alphabet.symbol(board.side() as u32));
            let mark_text = quoted(mark.text());
            Err(mark
                .error(format!("{mark_text} is not a blank or one of the symbols {first}-{last}")))
        }
    }
}
