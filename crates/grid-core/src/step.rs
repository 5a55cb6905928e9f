//! One deduction.

use std::fmt;

use crate::Position;

/// A step that a person could take. Displays as one or more full sentences.
///
/// `T` is the kind's list of techniques, and `V` the type of its values.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Step<T, V = u32> {
    technique: T,
    text: String,
    placements: Vec<(Position, V)>,
    removals: Vec<(Position, V)>,
    evidence: Vec<Position>,
}

impl<T: Clone, V> Step<T, V> {
    /// A step that is explained by `text` and does nothing yet.
    pub fn new(technique: T, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { technique, text, placements: vec![], removals: vec![], evidence: vec![] }
    }

    /// The step with these values written in.
    pub fn placing(mut self, values: impl IntoIterator<Item = (Position, V)>) -> Self {
        self.placements.extend(values);
        self
    }

    /// The step with these candidates ruled out.
    pub fn removing(mut self, values: impl IntoIterator<Item = (Position, V)>) -> Self {
        self.removals.extend(values);
        self
    }

    /// The step with these cells as its reason.
    pub fn because_of(mut self, cells: impl IntoIterator<Item = Position>) -> Self {
        self.evidence.extend(cells);
        self
    }

    /// The same step with its technique and its values converted.
    pub fn map<U, W>(self, technique: impl FnOnce(T) -> U, value: impl Fn(V) -> W) -> Step<U, W> {
        let convert = |changes: Vec<_>| changes.into_iter().map(|(at, v)| (at, value(v))).collect();
        Step {
            technique: technique(self.technique),
            text: self.text,
            placements: convert(self.placements),
            removals: convert(self.removals),
            evidence: self.evidence,
        }
    }

    /// The kind of reasoning used.
    pub fn technique(&self) -> T {
        self.technique.clone()
    }

    /// The values that it writes in.
    pub fn placements(&self) -> &[(Position, V)] {
        &self.placements
    }

    /// The candidates that it rules out.
    pub fn removals(&self) -> &[(Position, V)] {
        &self.removals
    }

    /// The cells to look at to see why.
    pub fn evidence(&self) -> &[Position] {
        &self.evidence
    }
}

impl<T, V> fmt::Display for Step<T, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
