//! What a rule puts on a board: a cage, a line, a dot, a clue in the margin.

use crate::Position;

/// A motif on some cells, with a label if it has one. A [`Look`](crate::Look) holds any number.
///
/// ```
/// use grid_core::{Decoration, Look, Motif, Position};
///
/// let cells = [Position::new(1, 1), Position::new(1, 2)];
/// let look = Look::new().with_decorations([Decoration::new(Motif::Cage, cells).with_label(15)]);
/// assert_eq!(look.decorations()[0].label(), Some("15"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Decoration {
    motif: Motif,
    cells: Vec<Position>,
    label: Option<String>,
}

/// How a [`Decoration`] is drawn, and what its cells stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Motif {
    /// A heavy border around the cells. A board that has regions is drawn without boxes.
    Region,
    /// The cells are shaded, as one group.
    Shading,
    /// A dashed border inside the cells, with the label in its first corner.
    Cage,
    /// A thick line from a bulb in the first cell.
    Thermometer,
    /// A thin arrow from a circle in the first cell.
    Arrow,
    /// A green line through the cells.
    Whisper,
    /// A purple line through the cells.
    Renban,
    /// A grey line through the cells.
    Palindrome,
    /// A blue line through the cells.
    RegionSum,
    /// A line through the cells for any other rule, which the label names.
    Line,
    /// A grey disc in each cell.
    Odd,
    /// A grey square in each cell.
    Even,
    /// A white dot between two cells.
    WhiteDot,
    /// A black dot between two cells.
    BlackDot,
    /// An X between two cells.
    X,
    /// A V between two cells.
    V,
    /// A sign between two cells that opens towards the first.
    GreaterThan,
    /// The label in the margin, before the first cell of a row or column.
    Sandwich,
    /// The label in the margin, with an arrow along the diagonal of the cells.
    LittleKiller,
}

impl Decoration {
    /// `motif` on these cells. Their order matters where the motif says so.
    pub fn new(motif: Motif, cells: impl IntoIterator<Item = Position>) -> Self {
        Self { motif, cells: cells.into_iter().collect(), label: None }
    }

    /// The same with a label, such as a sum.
    pub fn with_label(self, label: impl ToString) -> Self {
        Self { label: Some(label.to_string()), ..self }
    }

    /// How it is drawn.
    pub fn motif(&self) -> Motif {
        self.motif
    }

    /// Where it is.
    pub fn cells(&self) -> &[Position] {
        &self.cells
    }

    /// What is written on it.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }
}
