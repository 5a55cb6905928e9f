//! The steps of a position: one after another, or all those of one technique.

use std::ops::ControlFlow;

use grid_core::{Budget, Stop};

use super::{LONG_CHAIN, MAX_CHOICES, Reasoner, SHORT_CHAIN, Step, Technique};

impl Reasoner<'_> {
    /// Hands `take` the easiest step again and again, until it breaks off or the board is full.
    pub(crate) fn walk(
        mut self,
        budget: &mut Budget,
        take: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        while let Some(deduction) = self.easiest(budget)?
            && take(self.describe(&deduction)).is_continue()
        {
            self.apply(&deduction, budget)?;
        }
        Ok(())
    }

    /// A step for each number that `technique` places now. A number counts under the easiest way
    /// to see it, and trial and error applies only when nothing else does.
    pub(crate) fn every(
        mut self,
        technique: Technique,
        budget: &mut Budget,
    ) -> Result<Vec<Step>, Stop> {
        let longest = match technique {
            Technique::LookAhead => Some(0),
            Technique::ShortCaseSplit => Some(SHORT_CHAIN),
            Technique::LongCaseSplit => Some(LONG_CHAIN),
            _ => None,
        };
        let mut found = Vec::new();
        for subject in self.candidates.subjects().collect::<Vec<_>>() {
            let first = self.candidates.of(subject).next();
            found.extend(match (self.candidates.size(subject), longest) {
                (1, _) => first.map(|candidate| self.classify(subject, candidate)),
                (2..=MAX_CHOICES, Some(longest)) => {
                    self.cases(subject, longest, budget)?.map(|(_, split)| split)
                }
                _ => None,
            });
        }
        if technique == Technique::TrialAndError {
            found.extend(self.easiest(budget)?);
        }
        found.retain(|deduction| deduction.technique == technique);
        found.sort_by_key(|deduction| (deduction.candidate, deduction.tenths));
        found.dedup_by_key(|deduction| deduction.candidate);
        Ok(found.iter().map(|deduction| self.describe(deduction)).collect())
    }
}
