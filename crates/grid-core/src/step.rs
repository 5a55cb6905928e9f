//! One deduction.

use std::fmt;

use crate::{Position, Rule};

/// A step that a person could take. Displays as one or more full sentences on one line;
/// [`lines`](Self::lines) has the same text with a chain's links apart.
///
/// `T` is the kind's list of techniques, and `V` the type of its values.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Step<T, V = u32> {
    technique: T,
    text: String,
    placements: Vec<(Position, V)>,
    removals: Vec<(Position, V)>,
    evidence: Vec<Position>,
    reasons: Vec<(Position, V)>,
    houses: Vec<Rule>,
    links: Vec<Link<V>>,
    /// Where in `text` each line but the first starts. A space comes before each.
    line_starts: Vec<usize>,
}

impl<T: Clone, V> Step<T, V> {
    /// A step that is explained by `text` and does nothing yet.
    pub fn new(technique: T, text: impl Into<String>) -> Self {
        Self {
            technique,
            text: text.into(),
            placements: vec![],
            removals: vec![],
            evidence: vec![],
            reasons: vec![],
            houses: vec![],
            links: vec![],
            line_starts: vec![],
        }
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

    /// The step with these candidates as its reason.
    pub fn resting_on(mut self, candidates: impl IntoIterator<Item = (Position, V)>) -> Self {
        self.reasons.extend(candidates);
        self
    }

    /// The step with these rows, columns or other houses as the place to look.
    pub fn within(mut self, houses: impl IntoIterator<Item = Rule>) -> Self {
        self.houses.extend(houses);
        self
    }

    /// The step with one more line of text.
    pub fn then_saying(mut self, line: &str) -> Self {
        if !self.text.is_empty() {
            self.text.push(' ');
            self.line_starts.push(self.text.len());
        }
        self.text.push_str(line);
        self
    }

    /// The step with one more link, whose sentence is its next line of text.
    pub fn then_linking(mut self, link: Link<V>) -> Self {
        self = self.then_saying(&link.text);
        self.links.push(link);
        self
    }

    /// The same step with its technique and its values converted.
    pub fn map<U, W>(self, technique: impl FnOnce(T) -> U, value: impl Fn(V) -> W) -> Step<U, W> {
        let convert = |changes: Vec<_>| changes.into_iter().map(|(at, v)| (at, value(v))).collect();
        let link = |Link { is_strong, from, to, text }| Link {
            is_strong,
            from: convert(from),
            to: convert(to),
            text,
        };
        Step {
            technique: technique(self.technique),
            text: self.text,
            placements: convert(self.placements),
            removals: convert(self.removals),
            evidence: self.evidence,
            reasons: convert(self.reasons),
            houses: self.houses,
            links: self.links.into_iter().map(link).collect(),
            line_starts: self.line_starts,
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

    /// The candidates that give the reason. None of them is placed or ruled out by the step.
    pub fn reasons(&self) -> &[(Position, V)] {
        &self.reasons
    }

    /// The rows, columns and other houses that the pattern lies in, if it lies in a few.
    pub fn houses(&self) -> &[Rule] {
        &self.houses
    }

    /// The links of its chain, in the order of the text; none if it is no chain.
    pub fn links(&self) -> &[Link<V>] {
        &self.links
    }

    /// Its text: one line for most steps, and a line for each link of a chain.
    ///
    /// ```
    /// use grid_core::{Link, Position, Step};
    ///
    /// let (left, right) = (Position::from_index(0, 9), Position::from_index(4, 9));
    /// let step = Step::new("chain", "Suppose r1c1 is not 5.")
    ///     .then_linking(Link::strong([(left, 5)], [(right, 5)], "Then r1c5 is 5."));
    /// assert!(step.lines().eq(["Suppose r1c1 is not 5.", "Then r1c5 is 5."]));
    /// assert_eq!(step.to_string(), "Suppose r1c1 is not 5. Then r1c5 is 5.");
    /// ```
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        let starts = [0].into_iter().chain(self.line_starts.iter().copied());
        let ends =
            self.line_starts.iter().map(|start| start.saturating_sub(1)).chain([self.text.len()]);
        starts.zip(ends).filter_map(|(start, end)| self.text.get(start..end))
    }
}

impl<T, V> fmt::Display for Step<T, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// One inference of a chain. Displays as one short sentence.
///
/// Each end is a candidate or a group of candidates, which is true if any of them is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Link<V = u32> {
    is_strong: bool,
    from: Vec<(Position, V)>,
    to: Vec<(Position, V)>,
    text: String,
}

impl<V> Link<V> {
    /// If `from` is false, `to` is true.
    pub fn strong(
        from: impl IntoIterator<Item = (Position, V)>,
        to: impl IntoIterator<Item = (Position, V)>,
        text: impl Into<String>,
    ) -> Self {
        Self { is_strong: true, ..Self::weak(from, to, text) }
    }

    /// If `from` is true, `to` is false.
    pub fn weak(
        from: impl IntoIterator<Item = (Position, V)>,
        to: impl IntoIterator<Item = (Position, V)>,
        text: impl Into<String>,
    ) -> Self {
        let (from, to) = (from.into_iter().collect(), to.into_iter().collect());
        Self { is_strong: false, from, to, text: text.into() }
    }

    /// Whether it is [strong](Self::strong) rather than [weak](Self::weak).
    pub fn is_strong(&self) -> bool {
        self.is_strong
    }

    /// The candidates that it argues from.
    pub fn from(&self) -> &[(Position, V)] {
        &self.from
    }

    /// The candidates that it draws a conclusion about.
    pub fn to(&self) -> &[(Position, V)] {
        &self.to
    }
}

impl<V> fmt::Display for Link<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
