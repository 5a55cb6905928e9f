//! The kinds of deduction, and how hard each is.

use std::fmt;

use grid_core::Grade;

/// One deduction, in words.
pub type Step = grid_core::Step<Technique, i64>;

/// How hard a puzzle is for a person.
pub type Rating = grid_core::Rating<Technique>;

/// A kind of deduction. Displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Technique {
    /// A line has one blank left.
    LastBlank,
    /// In an associative square, the cell opposite a number.
    OppositeCell,
    /// The centre of a 3×3, or of an associative square, is the sum divided by the order.
    Centre,
    /// Only one unused number suits all the lines with two blanks that cross at a cell.
    CrossingPairs,
    /// With any numbers: two or three lines, set against each other, leave one blank.
    ComparedLines,
    /// Only one unused number suits all the lines through a cell, longer ones included.
    CrossingLines,
    /// An unused number suits only one blank.
    OnlyPlace,
    /// With any numbers: adding and subtracting many lines leaves one blank.
    CombinedLines,
    /// All but one of a cell's few candidates fail after a few last blanks.
    ShortCaseSplit,
    /// All but one of a cell's candidates fail, but only a search shows it.
    LongCaseSplit,
    /// A cell has one mark or candidate left that is not used up.
    LastMark,
}

impl Technique {
    /// Every technique.
    pub(crate) const ALL: &[Self] = &[
        Self::LastBlank,
        Self::OppositeCell,
        Self::LastMark,
        Self::Centre,
        Self::CrossingPairs,
        Self::ComparedLines,
        Self::CrossingLines,
        Self::OnlyPlace,
        Self::CombinedLines,
        Self::ShortCaseSplit,
        Self::LongCaseSplit,
    ];

    /// Its name, its rating in tenths, and its grade.
    fn facts(self) -> (&'static str, u16, Grade) {
        match self {
            Self::LastBlank => ("last blank", 10, Grade::Easy),
            Self::OppositeCell => ("opposite cell", 12, Grade::Easy),
            Self::LastMark => ("last mark", 15, Grade::Easy),
            Self::Centre => ("centre", 20, Grade::Medium),
            Self::CrossingPairs => ("crossing pairs", 25, Grade::Medium),
            Self::ComparedLines => ("compared lines", 28, Grade::Medium),
            Self::CrossingLines => ("crossing lines", 36, Grade::Hard),
            Self::OnlyPlace => ("only place", 40, Grade::Hard),
            Self::CombinedLines => ("combined lines", 44, Grade::Hard),
            Self::ShortCaseSplit => ("short case split", 65, Grade::Expert),
            Self::LongCaseSplit => ("long case split", 90, Grade::Extreme),
        }
    }

    pub(crate) fn tenths(self) -> u16 {
        self.facts().1
    }

    /// The grade of a puzzle whose hardest step this is.
    pub(crate) fn grade(self) -> Grade {
        self.facts().2
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.facts().0)
    }
}
