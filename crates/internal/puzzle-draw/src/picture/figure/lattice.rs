//! Where a board's cells lie on the page, and how its values are written.

use grid_core::{Alphabet, Position};

use crate::Diagram;
use crate::partition::{Square, square};
use crate::picture::metrics::{Metrics, Weight};
use crate::picture::scene::{Area, Point, Scene};
use crate::picture::text::is_printable;

/// A board, and its place in a scene.
pub(super) struct Canvas<'a> {
    pub(super) scene: &'a mut Scene,
    pub(super) board: &'a Diagram<'a>,
    pub(super) writing: Writing<'a>,
    /// The top left of the first cell.
    pub(super) origin: Point,
    pub(super) side: f32,
}

impl Canvas<'_> {
    /// The top left of a cell.
    pub(super) fn corner(&self, [row, column]: Square) -> Point {
        [self.origin[0] + column as f32 * self.side, self.origin[1] + row as f32 * self.side]
    }

    pub(super) fn cell(&self, cell: Square) -> Area {
        let [left, top] = self.corner(cell);
        Area { left, top, width: self.side, height: self.side }
    }

    pub(super) fn centre(&self, at: Position) -> Point {
        self.cell(square(at)).centre()
    }
}

/// The symbols of a board, and the font that they are set in.
#[derive(Clone, Copy)]
pub(super) struct Writing<'a> {
    alphabet: Option<&'a Alphabet>,
    is_shown: bool,
    font: &'a dyn Metrics,
}

impl<'a> Writing<'a> {
    pub(super) fn new(board: &'a Diagram<'a>, font: &'a dyn Metrics) -> Self {
        let shows = |&symbol: &char| is_printable(symbol) && font.shows(symbol);
        let is_shown = board.symbols().iter().flatten().all(shows);
        Self { alphabet: board.look.alphabet(), is_shown, font }
    }

    pub(super) fn lacks_symbols(self) -> bool {
        !self.is_shown
    }

    pub(super) fn label(self, value: i64) -> String {
        match self.alphabet.zip(u32::try_from(value).ok()) {
            Some((alphabet, value)) if self.is_shown => alphabet.symbol(value).to_string(),
            _ => value.to_string(),
        }
    }

    /// The width of a label in bold, as a part of its font size.
    pub(super) fn width(self, label: &str) -> f32 {
        self.font.width(label, Weight::Bold)
    }
}
