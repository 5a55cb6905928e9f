//! How a board looks, as data. The terminal, SVG and PDF draw this and know no kind of puzzle.

use crate::{Alphabet, Decoration, Position};

/// What there is to draw of a board beside its values. The default is numbers in a plain grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Look {
    alphabet: Option<Alphabet>,
    boxes: Option<(usize, usize)>,
    has_diagonals: bool,
    blocked: Vec<Position>,
    outside: Vec<Position>,
    decorations: Vec<Decoration>,
    notes: Vec<String>,
    path: Option<Adjacency>,
    line_sums: Option<LineSums>,
}

/// Which cells count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Adjacency {
    /// Those that share a side.
    Sides,
    /// Those that share a side or a corner.
    SidesAndCorners,
}

/// The totals of a board's lines, written in its margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct LineSums {
    target: Option<i64>,
    has_diagonals: bool,
}

impl LineSums {
    /// The totals of rows and columns, which must each make `target` if that is known.
    pub fn new(target: Option<i64>) -> Self {
        Self { target, has_diagonals: false }
    }

    /// The totals of both long diagonals too.
    pub fn with_diagonals(self) -> Self {
        Self { has_diagonals: true, ..self }
    }

    /// What every line must add up to, if that is known.
    pub fn target(self) -> Option<i64> {
        self.target
    }

    /// Whether the long diagonals count as lines.
    pub fn has_diagonals(self) -> bool {
        self.has_diagonals
    }
}

impl Look {
    /// Numbers in a plain grid.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shows the value k as the k-th symbol of `alphabet`.
    pub fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet: Some(alphabet), ..self }
    }

    /// Rules heavy lines around boxes of this height and width.
    pub fn with_boxes(self, height: usize, width: usize) -> Self {
        Self { boxes: Some((height, width)), ..self }
    }

    /// Shades both long diagonals.
    pub fn with_diagonals(self) -> Self {
        Self { has_diagonals: true, ..self }
    }

    /// Blacks out cells that are no part of the board.
    pub fn with_blocked(mut self, cells: impl IntoIterator<Item = Position>) -> Self {
        self.blocked.extend(cells);
        self.blocked.sort_unstable();
        self
    }

    /// Leaves these cells undrawn: they lie between overlapping grids, as in a Samurai.
    pub fn with_outside(mut self, cells: impl IntoIterator<Item = Position>) -> Self {
        self.outside.extend(cells);
        self.outside.sort_unstable();
        self
    }

    /// Adds regions, cages, lines, marks and clues.
    pub fn with_decorations(mut self, decorations: impl IntoIterator<Item = Decoration>) -> Self {
        self.decorations.extend(decorations);
        self
    }

    /// Adds a sentence for a rule that has nothing to draw, such as the anti-knight rule.
    pub fn with_note(mut self, sentence: impl Into<String>) -> Self {
        self.notes.push(sentence.into());
        self
    }

    /// Joins consecutive numbers where they are neighbours.
    pub fn with_path(self, adjacency: Adjacency) -> Self {
        Self { path: Some(adjacency), ..self }
    }

    /// Writes the totals of the lines in the margin.
    pub fn with_line_sums(self, sums: LineSums) -> Self {
        Self { line_sums: Some(sums), ..self }
    }

    /// The symbols of the values; `None` where values are written as they are.
    pub fn alphabet(&self) -> Option<&Alphabet> {
        self.alphabet.as_ref()
    }

    /// The height and width of the boxes, if there are any.
    pub fn boxes(&self) -> Option<(usize, usize)> {
        self.boxes
    }

    /// Whether both long diagonals are shaded.
    pub fn has_diagonals(&self) -> bool {
        self.has_diagonals
    }

    /// The cells that are no part of the board, in reading order.
    pub fn blocked(&self) -> &[Position] {
        &self.blocked
    }

    /// The cells that are not drawn, in reading order.
    pub fn outside(&self) -> &[Position] {
        &self.outside
    }

    /// The regions, cages, lines, marks and clues.
    pub fn decorations(&self) -> &[Decoration] {
        &self.decorations
    }

    /// The sentences for rules that have nothing to draw.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// How consecutive numbers are joined, if they are.
    pub fn path(&self) -> Option<Adjacency> {
        self.path
    }

    /// The totals in the margin, if there are any.
    pub fn line_sums(&self) -> Option<LineSums> {
        self.line_sums
    }
}
