//! The candidates that a diagram shows, each with its part in the step.

use std::collections::BTreeMap;

use crate::Diagram;

/// What a step makes of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// Nothing.
    Plain,
    /// It gives the reason.
    Reason,
    /// It is ruled out.
    Removed,
    /// It is written in.
    Placed,
}

/// A blank cell's candidates, in rising order.
pub(crate) type Candidates = BTreeMap<i64, Part>;

impl Diagram<'_> {
    /// The candidates to show, by cell. What the step names is among them, listed or not.
    pub(crate) fn shown_candidates(&self) -> BTreeMap<usize, Candidates> {
        let mut shown = BTreeMap::<usize, Candidates>::new();
        for (cell, values) in self.candidates.iter().enumerate() {
            shown.insert(cell, values.iter().map(|&value| (value, Part::Plain)).collect());
        }
        if let Some(step) = self.step.as_ref().filter(|_| !self.candidates.is_empty()) {
            // An elimination that names only cells rests on all their candidates.
            if step.reasons().is_empty() && step.links().is_empty() && step.placements().is_empty()
            {
                for &at in step.evidence() {
                    let candidates = shown.entry(self.index(at)).or_default();
                    candidates.values_mut().for_each(|part| *part = Part::Reason);
                }
            }
            let linked = step.links().iter().flat_map(|link| link.from().iter().chain(link.to()));
            let reasons = step.reasons().iter().chain(linked).map(|one| (one, Part::Reason));
            let removed = step.removals().iter().map(|one| (one, Part::Removed));
            let placed = step.placements().iter().map(|one| (one, Part::Placed));
            for (&(at, value), part) in reasons.chain(removed).chain(placed) {
                shown.entry(self.index(at)).or_default().insert(value, part);
            }
        }
        shown.retain(|&cell, candidates| !candidates.is_empty() && self.value(cell).is_none());
        shown
    }
}
