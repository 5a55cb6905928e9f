//! How hard a puzzle is for a person.

use std::fmt;

/// A band of difficulty. Grades sort from easiest to hardest, and display in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Grade {
    /// The first deductions that a beginner learns.
    Easy,
    /// A little more, still without much pencil work.
    Medium,
    /// Patterns among several cells.
    Hard,
    /// Rare patterns and short chains.
    Expert,
    /// Long chains or case splits.
    Extreme,
}

impl Grade {
    /// Every grade, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        })
    }
}

/// A puzzle's difficulty: that of the hardest step on the easiest way through it.
/// `T` is the kind's list of techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rating<T> {
    tenths: u16,
    grade: Grade,
    technique: Option<T>,
}

impl<T: Clone> Rating<T> {
    /// A rating of `tenths` / 10.
    pub fn new(tenths: u16, grade: Grade, technique: Option<T>) -> Self {
        Self { tenths, grade, technique }
    }

    /// The same rating with its technique converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Rating<U> {
        Rating { tenths: self.tenths, grade: self.grade, technique: self.technique.map(convert) }
    }

    /// The number, to one decimal place; 0 for a board that is already full.
    pub fn value(&self) -> f64 {
        f64::from(self.tenths) / 10.0
    }

    /// The band that the number falls in.
    pub fn grade(&self) -> Grade {
        self.grade
    }

    /// The hardest technique needed; `None` for a board that is already full.
    pub fn technique(&self) -> Option<T> {
        self.technique.clone()
    }
}
