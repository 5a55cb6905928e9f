//! The judgement of a grid against its rules.

use std::fmt;

use crate::Position;

/// Whether a grid is a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Full, and no rule is broken.
    Valid,
    /// A rule is broken, whether or not the grid is full.
    Invalid,
    /// No rule is broken yet, but cells are empty. It may still have no solution.
    Incomplete,
}

/// The rule that a [`Conflict`] breaks. Rows, columns and boxes count from 1, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Rule {
    /// What this row must hold or add up to.
    Row(usize),
    /// What this column must hold or add up to.
    Column(usize),
    /// What this box must hold.
    Box(usize),
    /// The diagonal from the top left.
    MainDiagonal,
    /// The diagonal from the top right.
    AntiDiagonal,
    /// A diagonal that wraps around the edge.
    BrokenDiagonal,
    /// What cells opposite each other through the centre must add up to.
    OppositeCells,
    /// Which numbers may be used, and how often.
    Numbers,
    /// Consecutive numbers are neighbours, on a path through every cell.
    Path,
    /// What this jigsaw region must hold.
    Region(usize),
    /// What this window of a Windoku must hold.
    Window(usize),
    /// What the cells at this place in each box must hold.
    DisjointGroup(usize),
    /// This one of the board's cages, lines, marks and other clues, counted from 1.
    Clue(usize),
    /// What no two neighbours may hold, as under the anti-knight rule.
    Neighbours,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {row}"),
            Self::Column(column) => write!(f, "column {column}"),
            Self::Box(number) => write!(f, "box {number}"),
            Self::MainDiagonal => f.write_str("the main diagonal"),
            Self::AntiDiagonal => f.write_str("the anti-diagonal"),
            Self::BrokenDiagonal => f.write_str("a broken diagonal"),
            Self::OppositeCells => f.write_str("a pair of opposite cells"),
            Self::Numbers => f.write_str("the set of numbers"),
            Self::Path => f.write_str("the path"),
            Self::Region(number) => write!(f, "region {number}"),
            Self::Window(number) => write!(f, "window {number}"),
            Self::DisjointGroup(number) => write!(f, "disjoint group {number}"),
            Self::Clue(number) => write!(f, "clue {number}"),
            Self::Neighbours => f.write_str("a pair of neighbours"),
        }
    }
}

/// One broken rule and the cells that break it.
///
/// Displays as a clause with no full stop: `row 1 has 5 twice, at r1c1 and r1c7`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Conflict {
    rule: Rule,
    cells: Vec<Position>,
    description: String,
}

impl Conflict {
    /// A conflict, described by a clause that starts in lower case and has no full stop.
    pub fn new(rule: Rule, cells: Vec<Position>, description: impl Into<String>) -> Self {
        Self { rule, cells, description: description.into() }
    }

    /// The rule that is broken.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The cells at fault; none where the board as a whole is.
    pub fn cells(&self) -> &[Position] {
        &self.cells
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}

/// What `check` found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Check {
    conflicts: Vec<Conflict>,
    blanks: usize,
}

impl Check {
    /// The judgement of a grid with these conflicts and this many cells still to fill.
    pub fn new(conflicts: Vec<Conflict>, blanks: usize) -> Self {
        Self { conflicts, blanks }
    }

    /// Valid, invalid or incomplete.
    pub fn verdict(&self) -> Verdict {
        match (self.conflicts.len(), self.blanks) {
            (0, 0) => Verdict::Valid,
            (0, _) => Verdict::Incomplete,
            _ => Verdict::Invalid,
        }
    }

    /// Whether the grid is a solution.
    pub fn is_valid(&self) -> bool {
        self.verdict() == Verdict::Valid
    }

    /// The broken rules.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// How many cells are still to fill.
    pub fn blanks(&self) -> usize {
        self.blanks
    }
}
