//! A board alone as a picture, for a program that lays its own cells over it.

use puzzle_draw::picture::{self, BareBoard};
use puzzle_draw::{Diagram, Emphasis};

use super::position;
use crate::loaded::AnyPuzzle;
use crate::record::Record;
use crate::verb::Verb;

/// A board as SVG with no words around it, and where its cells lie. Rows and columns are named.
///
/// Each shape has its role as its class, such as `given`, `entry`, `candidate` or `cage`, and paints
/// in its `color`. The geometry is the same for every position and record of one puzzle.
///
/// ```
/// let mut puzzle: puzzle_kit::AnyPuzzle = "kind = 'sudoku'\nsize = 4".parse()?;
/// let empty = puzzle.picture();
/// puzzle.set(puzzle_kit::Position::new(1, 2), 3)?;
/// assert!(puzzle.picture().svg().contains("class=\"entry\""));
/// assert_eq!(puzzle.picture().origin(), empty.origin());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct BoardPicture(BareBoard);

impl BoardPicture {
    fn of(board: Diagram<'_>) -> Self {
        Self(picture::bare_board(&Diagram { has_coordinates: true, ..board }))
    }

    /// The SVG document.
    pub fn svg(&self) -> &str {
        &self.0.svg
    }

    /// The width and height of its view box.
    pub fn size(&self) -> [f32; 2] {
        self.0.size
    }

    /// The left and top of the first cell, in the same units.
    pub fn origin(&self) -> [f32; 2] {
        self.0.origin
    }

    /// The side of every cell.
    pub fn cell_side(&self) -> f32 {
        self.0.cell_side
    }
}

impl AnyPuzzle {
    /// The board with a player's entries and marks.
    pub fn picture(&self) -> BoardPicture {
        BoardPicture::of(position::as_asked(&Verb::Show, true, self))
    }
}

impl Record {
    /// The puzzle's board with the first step of a hint, or with the cells at fault, the suspects
    /// and those where solutions differ. `None` if there is no puzzle.
    pub fn picture(&self) -> Option<BoardPicture> {
        let puzzle = self.puzzle.as_ref()?;
        let board = match self.steps().first() {
            Some(step) => position::before(puzzle, step),
            None => position::as_asked(&Verb::Show, true, puzzle),
        };
        Some(BoardPicture::of(Diagram { marks: marks(self), ..board }))
    }
}

/// The cells that a record sets apart, the gravest last.
pub(super) fn marks(record: &Record) -> Vec<(grid_core::Position, Emphasis)> {
    let groups = [
        (record.differences(), Emphasis::Noted),
        (record.suspects(), Emphasis::Suspect),
        (record.conflicts(), Emphasis::Wrong),
    ];
    groups.into_iter().flat_map(|(cells, mark)| cells.iter().map(move |&at| (at, mark))).collect()
}
