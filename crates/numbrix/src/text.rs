//! Boards in and out of plain text.

use std::fmt;
use std::str::FromStr;

use grid_core::text::{GridText, Mark};
use grid_core::{ParseError, Position};

use crate::{BoardError, Moves, Numbrix};

/// What grid text cannot say about a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Options {
    moves: Moves,
}

impl Options {
    /// A Numbrix.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses between Numbrix and Hidato.
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves }
    }
}

impl Numbrix {
    /// Reads rows of marks: a number, a blank (`.`, `*`, `-`, `_`, `0` or `-1`), or `x` for a
    /// blocked cell. A number that is written twice is no error here: such a board has no solution.
    pub fn from_text(text: &GridText, options: &Options) -> Result<Self, ParseError> {
        if let Some(row) = text.rows().next().filter(|_| text.marks().len() > Self::MAX_CELLS) {
            let (rows, columns) = (text.rows().len(), row.len());
            if rows * columns > Self::MAX_CELLS {
                let error = BoardError::TooLarge { rows, columns };
                return Err(ParseError::new(text.place(), error.to_string()));
            }
        }
        let mut blocked = Vec::with_capacity(text.marks().len());
        let grid = text.to_grid(|mark| {
            let number = read(mark)?;
            blocked.push(number.is_none());
            Ok(number.unwrap_or(0))
        })?;
        let columns = grid.column_count();
        Self::assemble(grid, blocked.into(), options.moves).map_err(|error| {
            let cell = match error {
                BoardError::OutOfRange { at, .. } => (at.row() - 1) * columns + at.column() - 1,
                _ => 0,
            };
            let place = text.marks().nth(cell).map_or(text.place(), Mark::place);
            ParseError::new(place, error.to_string())
        })
    }

    fn mark(&self, at: Position, number: u32) -> String {
        match number {
            0 if self.is_blocked(at) => "x".into(),
            0 => ".".into(),
            _ => number.to_string(),
        }
    }
}

/// The number that a mark stands for, 0 for a blank; `None` for a blocked cell.
#[inline]
fn read(mark: Mark<'_>) -> Result<Option<u32>, ParseError> {
    match *mark.text().as_bytes() {
        [b'.'] => Ok(Some(0)),
        [ones @ b'0'..=b'9'] => Ok(Some((ones - b'0').into())),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
            Ok(Some((10 * (tens - b'0') + (ones - b'0')).into()))
        }
        _ => read_any(mark),
    }
}

fn read_any(mark: Mark<'_>) -> Result<Option<u32>, ParseError> {
    let text = mark.text();
    if text == "-1" || mark.is_blank() {
        Ok(Some(0))
    } else if text.bytes().all(|byte| byte.is_ascii_digit()) {
        let too_large = |_| mark.error("this number is too large for any board");
        text.parse().map(Some).map_err(too_large)
    } else if text.bytes().all(|byte| byte.eq_ignore_ascii_case(&b'x')) {
        Ok(None)
    } else {
        let shown: String = text.chars().take(20).flat_map(char::escape_debug).collect();
        Err(mark.error(format!("`{shown}` is not a number from 1 up, a blank or a blocked `x`")))
    }
}

/// Reads a Numbrix; follow it with [`with_moves`](Numbrix::with_moves) for a Hidato.
impl FromStr for Numbrix {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_text(&text.parse()?, &Options::new())
    }
}

impl fmt::Display for Numbrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return self.grid().draw(|at, &number| self.mark(at, number)).fmt(f);
        }
        for (at, &number) in self.grid().iter() {
            let gap = match (at.row(), at.column()) {
                (1, 1) => "",
                (_, 1) => " / ",
                _ => " ",
            };
            write!(f, "{gap}{}", self.mark(at, number))?;
        }
        Ok(())
    }
}
