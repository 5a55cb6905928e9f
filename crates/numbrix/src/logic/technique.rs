//! The deductions that people use, and how hard each is.

use std::fmt;

use grid_core::Grade;

/// One deduction, in words. Each step writes one number.
pub type Step = grid_core::Step<Technique>;
/// How hard a puzzle is for a person, from 1.0 to 10.0.
pub type Rating = grid_core::Rating<Technique>;

/// A kind of deduction, from the easiest to the hardest. Displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Technique {
    /// One empty cell alone touches both the number before and the number after.
    Bridge,
    /// The path must go on from a number that has one empty neighbour.
    OnlyWay,
    /// Two numbers are just far enough apart for a straight run between them.
    StraightLine,
    /// An empty cell has only two ways in and out, and one of them is a number.
    DeadEnd,
    /// Counting steps leaves a number one cell.
    OnlyPlace,
    /// Counting steps leaves a cell one number.
    OnlyNumber,
    /// Every other choice at once leaves a cell or a number stranded.
    LookAhead,
    /// Every other choice fails within a few forced numbers.
    ShortCaseSplit,
    /// Every other choice fails after a long run of forced numbers.
    LongCaseSplit,
    /// Only a search with guesses inside guesses shows that every other choice fails.
    TrialAndError,
}

impl Technique {
    /// Every technique.
    pub(crate) const ALL: &[Self] = &[
        Self::Bridge,
        Self::OnlyWay,
        Self::StraightLine,
        Self::DeadEnd,
        Self::OnlyPlace,
        Self::OnlyNumber,
        Self::LookAhead,
        Self::ShortCaseSplit,
        Self::LongCaseSplit,
        Self::TrialAndError,
    ];

    /// The rating of its easiest use, in tenths.
    pub(crate) fn tenths(self) -> u16 {
        self.facts().1
    }

    pub(crate) fn grade(self) -> Grade {
        self.facts().2
    }

    fn facts(self) -> (&'static str, u16, Grade) {
        match self {
            Self::Bridge => ("bridge", 10, Grade::Easy),
            Self::OnlyWay => ("only way", 12, Grade::Easy),
            Self::StraightLine => ("straight line", 15, Grade::Easy),
            Self::DeadEnd => ("dead end", 22, Grade::Medium),
            Self::OnlyPlace => ("only place", 26, Grade::Medium),
            Self::OnlyNumber => ("only number", 34, Grade::Hard),
            Self::LookAhead => ("look-ahead", 40, Grade::Hard),
            Self::ShortCaseSplit => ("short case split", 50, Grade::Expert),
            Self::LongCaseSplit => ("long case split", 70, Grade::Extreme),
            Self::TrialAndError => ("trial and error", 100, Grade::Extreme),
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.facts().0)
    }
}
