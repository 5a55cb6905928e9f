//! A board alone as a picture, for a program that lays its own cells over it.

use puzzle_draw::picture::{self, BareBoard};
use puzzle_draw::{Diagram, Emphasis};

use super::position;
use crate::loaded::AnyPuzzle;
use crate::record::{Record, Status};
use crate::verb::Verb;

/// The most candidates in a picture. Each is a shape, and more would stall a browser.
const MAX_CANDIDATES: usize = 10_000;

/// A board as SVG with no words around it, and where its cells lie. Rows and columns are named.
///
/// Each shape has its role as its class, such as `given`, `entry`, `candidate` or `cage`, and paints
/// in its `color`. The geometry is the same for every position and record of one puzzle. A
/// board with more than 10,000 candidates is drawn without them.
///
/// ```
/// let mut puzzle: puzzle_kit::AnyPuzzle = "kind = 'sudoku'\nsize = 4".parse()?;
/// let empty = puzzle.picture();
/// puzzle.set(puzzle_kit::Position::new(1, 2), 3)?;
/// assert!(puzzle.picture().svg().contains("class=\"entry\""));
/// assert_eq!(puzzle.picture().origin(), empty.origin());
/// assert_eq!(puzzle.picture().values()[..3], ["", "3", ""]);
/// assert_eq!(puzzle.picture().descriptions()[..2], ["empty", "3, entry"]);
/// assert_eq!(empty.symbols(), ["1", "2", "3", "4"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct BoardPicture(BareBoard);

impl BoardPicture {
    fn of(mut board: Diagram<'_>) -> Self {
        if board.candidates.iter().map(Vec::len).sum::<usize>() > MAX_CANDIDATES {
            board.candidates.clear();
        }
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

    /// For each cell in reading order, the value that it shows, or an empty string.
    pub fn values(&self) -> &[String] {
        &self.0.values
    }

    /// For each cell in reading order, words for a screen reader: `5, given, cage 12 from r1c1`.
    pub fn descriptions(&self) -> &[String] {
        &self.0.descriptions
    }

    /// The symbols of the values from 1, for a keypad. There are none where any number may be written.
    pub fn symbols(&self) -> &[String] {
        &self.0.symbols
    }
}

impl AnyPuzzle {
    /// The board with a player's entries and marks.
    pub fn picture(&self) -> BoardPicture {
        BoardPicture::of(position::as_asked(&Verb::Show, true, self))
    }
}

impl Record {
    /// The puzzle's board with the first step of a hint or with the solution that was found. The
    /// cells at fault, the suspects and those where solutions differ are marked. `None` if there is
    /// no puzzle.
    pub fn picture(&self) -> Option<BoardPicture> {
        let puzzle = self.puzzle.as_ref()?;
        let board = match (self.steps().first(), &self.solution) {
            (Some(step), _) => position::before(puzzle, step),
            (None, Some(solution)) if self.status == Status::Solved => {
                let entries = Some(solution.diagram().cells.into_owned());
                Diagram { entries, ..puzzle.board.diagram() }
            }
            _ => position::as_asked(&Verb::Show, true, puzzle),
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
