//! The kinds of step, which are all that sets Hidato apart from Numbrix.

use grid_core::Position;

/// Where the path may go from a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Moves {
    /// Up, down, left or right: Numbrix.
    #[default]
    #[doc(alias = "Numbrix")]
    Orthogonal,
    /// Diagonally too, like a king in chess: Hidato.
    #[doc(alias = "Hidato", alias = "Hidoku")]
    King,
}

impl Moves {
    /// How many neighbours a cell has, away from the edge.
    #[inline]
    pub(crate) fn directions(self) -> usize {
        match self {
            Self::Orthogonal => 4,
            Self::King => 8,
        }
    }

    /// The fewest steps between two cells when nothing is in the way.
    pub(crate) fn distance(self, from: Position, to: Position) -> usize {
        self.span(from.row().abs_diff(to.row()), from.column().abs_diff(to.column()))
    }

    /// The fewest steps that cross this many rows and columns.
    #[inline]
    pub(crate) fn span(self, rows: usize, columns: usize) -> usize {
        match self {
            Self::Orthogonal => rows + columns,
            Self::King => rows.max(columns),
        }
    }
}
