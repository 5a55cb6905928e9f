//! Lines that can be read two ways: sixteen cells are a 4×4 board, or one row of a 16×16 board.

use std::cmp::Ordering;

use crate::words::{is_aside, length, words};

/// No row of a Sudoku has this many cells, so a line that does is meant as a whole board.
pub(crate) const BEYOND_ANY_ROW: usize = 66;

/// The lengths that are both a row of one board and the whole of a smaller one.
pub(crate) const TWO_WAY_LENGTHS: [usize; 3] = [16, 36, 64];

/// A line that could be a whole small board.
#[derive(Clone, Copy)]
pub(crate) struct SmallBoard {
    pub(crate) cells: usize,
    /// Whether it has givens enough for a puzzle, and a digit twice as no row can.
    pub(crate) has_repeat: bool,
}

/// The line as a 4×4, 6×6 or 8×8 board, if it has the cells and the digits of one.
pub(crate) fn small_board(line: &str) -> Option<SmallBoard> {
    // Numbers of several lengths, or with signs, are the cells of a row however long they come to.
    let first = words(line).next()?.chars().count();
    let is_spaced = words(line).nth(15).is_some();
    let is_uneven = words(line).nth(6).is_some()
        && words(line).any(|word| word.chars().count() != first || word == "-1");
    if is_uneven || (is_spaced && first > 1) {
        return None;
    }
    let marks = words(line).flat_map(str::chars).take(BEYOND_ANY_ROW);
    let cells = Some(marks.clone().count()).filter(|cells| TWO_WAY_LENGTHS.contains(cells))?;
    let (mut seen, mut givens) = (0_u32, 0);
    for mark in marks.filter(|mark| !"0.-*_xX".contains(*mark)) {
        let digit = mark.to_digit(10).filter(|&digit| digit as usize <= cells.isqrt())?;
        givens += 1;
        seen |= 1 << digit;
    }
    let has_repeat = givens > seen.count_ones() as usize && givens >= cells.isqrt();
    Some(SmallBoard { cells, has_repeat })
}

/// What a run of lines of one of the [`TWO_WAY_LENGTHS`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Run {
    /// Rows of a large board.
    Rows,
    /// One 16×16 board by the rule, although each line looks like a 4×4 board.
    DoubtfulRows,
    /// A small board on each line.
    Boards,
    /// It depends on lines that have not arrived.
    Undecided,
}

/// Judges the run that `lines` start with. `side` is the side that a flag gives.
pub(crate) fn judge_run<'a>(
    lines: impl Iterator<Item = &'a str>,
    side: Option<usize>,
    is_complete: bool,
) -> Run {
    let mut lines = lines.filter(|line| !is_aside(line)).peekable();
    let Some(&first) = lines.peek() else { return Run::Rows };

    if let Some(side) = side {
        let cells = side.saturating_pow(2);
        let is_board = words(first).count() != side && length(first).abs_diff(cells) <= 2;
        let is_board = is_board || small_board(first).is_some_and(|board| board.cells == cells);
        return if is_board && TWO_WAY_LENGTHS.contains(&cells) { Run::Boards } else { Run::Rows };
    }
    let Some(SmallBoard { cells, has_repeat }) =
        small_board(first).filter(|_| !first.contains(['|', '│']))
    else {
        return Run::Rows;
    };
    if has_repeat && cells > 16 {
        return Run::Boards;
    }
    let (mut count, mut small, mut repeats, mut has_ended) = (0, 0, 0, is_complete);
    for line in lines.take(cells + 1) {
        let board = small_board(line).filter(|board| board.cells == cells);
        if board.is_none() && length(line).abs_diff(cells) > 1 && words(line).count() != cells {
            has_ended = true;
            break;
        }
        count += 1;
        small += usize::from(board.is_some());
        repeats += usize::from(board.is_some_and(|board| board.has_repeat));
    }
    match count.cmp(&cells) {
        _ if 4 * small < 3 * count && repeats == 0 => Run::Rows,
        Ordering::Greater if repeats > 0 => Run::Boards,
        Ordering::Greater => Run::Rows,
        _ if !has_ended => Run::Undecided,
        Ordering::Less => Run::Boards,
        Ordering::Equal if repeats == 0 || 4 * small < 3 * count => Run::Rows,
        Ordering::Equal if cells == 16 => Run::DoubtfulRows,
        Ordering::Equal => Run::Boards,
    }
}
