//! What a technique finds. It is put into words only if somebody asks.

use grid_core::capitalised;

use super::geometry::Geometry;
use super::notes::{Notes, Removals};
use super::technique::Technique;
use super::words::Words;
use crate::digits::digits;
use crate::layout::Cell;

/// One deduction.
pub type Step = grid_core::Step<Technique>;

/// A rating times ten: 23 is the 2.3 of a naked single.
pub(crate) type Tenths = u16;

/// The deductions that are being looked for. Every search reports a contradiction too.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) ceiling: Tenths,
    /// `None` for any.
    pub(super) technique: Option<Technique>,
}

impl Wanted {
    pub(super) fn up_to(ceiling: Tenths) -> Self {
        Self { ceiling, technique: None }
    }

    pub(super) fn only(technique: Technique) -> Self {
        Self { ceiling: Tenths::MAX, technique: Some(technique) }
    }

    #[inline]
    pub(super) fn takes(self, technique: Technique, tenths: Tenths) -> bool {
        tenths <= self.ceiling && self.technique.is_none_or(|only| only == technique)
    }
}

/// What a deduction does to the position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// Writes in the digit of this mask.
    Place(Cell, u16),
    Remove(Removals),
    /// Shows that there is no solution, which happens only under a supposition.
    Contradiction,
}

impl Effect {
    /// The removal of these candidates, if there are any.
    #[inline]
    pub(super) fn removing(removals: Removals) -> Option<Self> {
        (!removals.is_empty()).then_some(Self::Remove(removals))
    }
}

enum Reason {
    /// The text before ", so" and the conclusion; for a contradiction, all of it.
    Premise(Box<dyn Fn(&Words) -> String>),
    /// The finished step.
    Whole(Box<dyn Fn(&Words) -> Step>),
}

/// One step of reasoning.
pub(super) struct Deduction {
    pub(super) technique: Technique,
    pub(super) tenths: Tenths,
    pub(super) effect: Effect,
    reason: Reason,
}

impl Deduction {
    /// `premise` gives the text that ", so" and the conclusion follow. It starts with a word.
    #[inline]
    pub(super) fn new(
        technique: Technique,
        tenths: Tenths,
        effect: Effect,
        premise: impl Fn(&Words) -> String + 'static,
    ) -> Self {
        Self { technique, tenths, effect, reason: Reason::Premise(Box::new(premise)) }
    }

    /// A deduction that has its own way to become a step.
    pub(super) fn told_by(
        technique: Technique,
        tenths: Tenths,
        effect: Effect,
        tell: impl Fn(&Words) -> Step + 'static,
    ) -> Self {
        Self { technique, tenths, effect, reason: Reason::Whole(Box::new(tell)) }
    }

    #[inline]
    pub(super) fn apply(&self, geometry: &Geometry, notes: &mut Notes) {
        match &self.effect {
            Effect::Place(cell, digit) => notes.place(geometry, *cell, *digit),
            Effect::Remove(removals) => {
                removals.iter().for_each(|&(cell, digits)| notes.remove(geometry, cell, digits));
            }
            Effect::Contradiction => {}
        }
    }

    /// The step as a person is told it, in the position that it was found in.
    pub(super) fn tell(&self, geometry: &Geometry, notes: &Notes) -> Step {
        let words = &Words::new(geometry, notes);
        let premise = match &self.reason {
            Reason::Whole(tell) => return tell(words),
            Reason::Premise(premise) => capitalised(&premise(words)),
        };
        let (cells, houses) = words.marked();
        let entries = |(cell, mask): (Cell, u16)| {
            digits(mask).map(move |digit| (words.position(cell), digit))
        };
        let step = |conclusion| Step::new(self.technique, format!("{premise}, so {conclusion}."));
        let (step, changes) = match &self.effect {
            Effect::Contradiction => (Step::new(self.technique, format!("{premise}.")), vec![]),
            &Effect::Place(cell, digit) => {
                let step = step(format!("{} is {}", words.cell(cell), words.digit(digit)));
                (step.placing(entries((cell, digit))), vec![(cell, u16::MAX)])
            }
            Effect::Remove(removals) => {
                let removals = merged(removals);
                let step = step(words.cannot_be(&removals));
                (step.removing(removals.iter().copied().flat_map(entries)), removals)
            }
        };
        // Each candidate of a single is a reason only in that it is absent.
        let is_by_candidates = matches!(self.effect, Effect::Remove(_));
        let left = |&cell: &Cell| {
            let gone = changes.iter().find(|change| change.0 == cell).map_or(0, |change| change.1);
            (cell, notes.candidates(cell) & !gone)
        };
        let reasons = cells.iter().filter(|_| is_by_candidates).map(left).flat_map(entries);
        let evidence = cells.iter().map(|&cell| words.position(cell));
        step.because_of(evidence).resting_on(reasons).within(houses)
    }
}

/// The same removals in reading order, with one mask for each cell.
fn merged(removals: &Removals) -> Removals {
    let mut sorted = removals.clone();
    sorted.sort_unstable();
    let cells = sorted.chunk_by(|one, other| one.0 == other.0);
    cells.map(|same| (same[0].0, same.iter().fold(0, |mask, gone| mask | gone.1))).collect()
}
