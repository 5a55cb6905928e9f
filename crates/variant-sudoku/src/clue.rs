//! The rules of a board, as data. What each one means is in [`rules`](crate::rules).

use std::fmt;
use std::sync::Arc;

use grid_core::Position;

use crate::custom::CustomRule;

/// A rule that is drawn on particular cells.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case", deny_unknown_fields))]
pub enum Clue {
    /// No digit twice, and the sum if there is one.
    Cage {
        /// The cells inside it.
        cells: Vec<Position>,
        /// What they add up to.
        sum: Option<u32>,
    },
    /// No digit twice.
    ExtraRegion(Vec<Position>),
    /// The digit is odd.
    Odd(Position),
    /// The digit is even.
    Even(Position),
    /// The first digit is greater than the second.
    GreaterThan([Position; 2]),
    /// The digits are consecutive.
    WhiteDot([Position; 2]),
    /// One digit is double the other.
    BlackDot([Position; 2]),
    /// The digits add up to 10.
    X([Position; 2]),
    /// The digits add up to 5.
    V([Position; 2]),
    /// The digits rise from the bulb, which is the first cell.
    Thermo(Vec<Position>),
    /// The digits along the arrow, which may repeat, add up to the digit in the circle.
    Arrow {
        /// The cell with the total.
        circle: Position,
        /// The cells along the arrow.
        cells: Vec<Position>,
    },
    /// Neighbours on the line differ by 5 or more.
    Whisper(Vec<Position>),
    /// The line holds a run of consecutive digits, in any order.
    Renban(Vec<Position>),
    /// The line reads the same from both ends.
    Palindrome(Vec<Position>),
    /// The line has the same sum on each of its passes through a box or region.
    RegionSumLine(Vec<Position>),
    /// The digits between the lowest and the highest of a row or column have this sum.
    Sandwich {
        /// The row or column.
        line: Line,
        /// What lies between the two.
        sum: u32,
    },
    /// The digits, which may repeat, have this sum.
    LittleKiller {
        /// The cells, from the one beside the clue.
        cells: Vec<Position>,
        /// What they add up to.
        sum: u32,
    },
    /// A rule of your own. It is code, so saving it with `serde` is an error.
    #[cfg_attr(feature = "serde", serde(skip))]
    Custom(Arc<dyn CustomRule>),
}

/// Two custom rules are equal only if they are the same allocation.
impl PartialEq for Clue {
    fn eq(&self, other: &Self) -> bool {
        use Clue::*;
        match (self, other) {
            (Cage { cells: a, sum: s }, Cage { cells: b, sum: t }) => (a, s) == (b, t),
            (LittleKiller { cells: a, sum: s }, LittleKiller { cells: b, sum: t }) => {
                (a, s) == (b, t)
            }
            (Arrow { circle: s, cells: a }, Arrow { circle: t, cells: b }) => (a, s) == (b, t),
            (Sandwich { line: a, sum: s }, Sandwich { line: b, sum: t }) => (a, s) == (b, t),
            (Odd(a), Odd(b)) | (Even(a), Even(b)) => a == b,
            (GreaterThan(a), GreaterThan(b))
            | (WhiteDot(a), WhiteDot(b))
            | (BlackDot(a), BlackDot(b))
            | (X(a), X(b))
            | (V(a), V(b)) => a == b,
            (ExtraRegion(a), ExtraRegion(b))
            | (Thermo(a), Thermo(b))
            | (Whisper(a), Whisper(b))
            | (Renban(a), Renban(b))
            | (Palindrome(a), Palindrome(b))
            | (RegionSumLine(a), RegionSumLine(b)) => a == b,
            (Custom(a), Custom(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl Eq for Clue {}

/// A row or a column, counted from 1. Displays as `row 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Line {
    /// This row.
    Row(usize),
    /// This column.
    Column(usize),
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {row}"),
            Self::Column(column) => write!(f, "column {column}"),
        }
    }
}

/// A rule of the whole board. Displays as its name in a puzzle file, such as `anti-knight`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum GlobalRule {
    /// Both long diagonals of each grid hold every digit.
    Diagonals,
    /// The windows of a Windoku, each the size of a box, hold every digit.
    Windows,
    /// The cells at the same place in each box hold every digit.
    DisjointGroups,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells that touch, also at a corner, differ.
    AntiKing,
    /// Cells that share a side are not consecutive.
    NonConsecutive,
    /// Cells that share a side, with no dot between them, are not consecutive.
    AllWhiteDots,
    /// Cells that share a side, with no dot between them, are neither consecutive nor double.
    AllDots,
    /// Cells that share a side, with no X or V between them, add up to neither 10 nor 5.
    AllXv,
}

impl GlobalRule {
    /// Every such rule.
    pub const ALL: &[Self] = &[
        Self::Diagonals,
        Self::Windows,
        Self::DisjointGroups,
        Self::AntiKnight,
        Self::AntiKing,
        Self::NonConsecutive,
        Self::AllWhiteDots,
        Self::AllDots,
        Self::AllXv,
    ];

    /// Its name in a puzzle file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Diagonals => "diagonals",
            Self::Windows => "windows",
            Self::DisjointGroups => "disjoint-groups",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::NonConsecutive => "non-consecutive",
            Self::AllWhiteDots => "all-white-dots",
            Self::AllDots => "all-dots",
            Self::AllXv => "all-xv",
        }
    }

    /// The rule of this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name() == name)
    }
}

impl fmt::Display for GlobalRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
