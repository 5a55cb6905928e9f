//! What a technique finds. It is put into words only if somebody asks.

use grid_core::Position;

use crate::marks::{Candidate, Choice, PencilMarks};
use crate::scale::Tenths;
use crate::words::Words;
use crate::{Step, Symbols, Technique};

/// What a deduction does to the board.
pub(crate) enum Effect {
    Place(Candidate),
    Remove(Vec<Candidate>),
}

/// One step of reasoning.
pub(crate) struct Deduction {
    pub(crate) technique: Technique,
    pub(crate) tenths: Tenths,
    pub(crate) effect: Effect,
    /// The choices that it rests on. Only patterns that forcing chains borrow name them.
    pub(crate) basis: Vec<Choice>,
    reason: Box<dyn Fn(&Words) -> String>,
}

impl Deduction {
    /// `reason` gives the text up to the conclusion, so it ends in a word such as "so". It starts
    /// with a word too, never with a cell or a symbol, and that word is given a capital.
    pub(crate) fn new(
        technique: Technique,
        tenths: Tenths,
        effect: Effect,
        reason: impl Fn(&Words) -> String + 'static,
    ) -> Self {
        Self { technique, tenths, effect, basis: Vec::new(), reason: Box::new(reason) }
    }

    /// A deduction that rules candidates out, if there are any to rule out.
    pub(crate) fn removing(
        technique: Technique,
        tenths: Tenths,
        mut removals: Vec<Candidate>,
        reason: impl Fn(&Words) -> String + 'static,
    ) -> Option<Self> {
        removals.sort_unstable();
        removals.dedup();
        (!removals.is_empty())
            .then(|| Self::new(technique, tenths, Effect::Remove(removals), reason))
    }

    pub(crate) fn resting_on(self, basis: impl IntoIterator<Item = Choice>) -> Self {
        Self { basis: basis.into_iter().collect(), ..self }
    }

    /// The candidates that it rules out by name.
    pub(crate) fn removals(&self) -> &[Candidate] {
        match &self.effect {
            Effect::Place(_) => &[],
            Effect::Remove(removals) => removals,
        }
    }

    pub(crate) fn apply(&self, board: &mut PencilMarks) {
        match &self.effect {
            Effect::Place(candidate) => board.place(*candidate),
            Effect::Remove(removals) => removals.iter().for_each(|&gone| board.remove(gone)),
        }
    }

    /// The step as a person is told it, on the board that it was found on.
    pub(crate) fn tell(&self, board: &PencilMarks, symbols: Symbols) -> Step {
        let words = Words::new(board, symbols);
        let mut reason = (self.reason)(&words);
        reason[..1].make_ascii_uppercase();
        let at = |cell| Position::from_index(cell, board.geometry.side());
        let evidence: Vec<Position> = words.marked().into_iter().map(at).collect();
        let entry = |candidate: &Candidate| (at(candidate.cell), candidate.value as u32 + 1);
        let step = |conclusion| Step::new(self.technique, format!("{reason} {conclusion}."));
        match &self.effect {
            Effect::Place(candidate) => step(words.is(*candidate)).placing([entry(candidate)]),
            Effect::Remove(gone) => step(words.cannot_be(gone)).removing(gone.iter().map(entry)),
        }
        .because_of(evidence)
    }
}

/// The best of the deductions offered: the easiest, and of those the one that removes most.
#[derive(Default)]
pub(crate) struct Easiest(pub(crate) Option<Deduction>);

impl Easiest {
    /// Whether a deduction of this difficulty could still be kept.
    pub(crate) fn wants(&self, tenths: Tenths) -> bool {
        self.0.as_ref().is_none_or(|best| tenths <= best.tenths)
    }

    pub(crate) fn offer(&mut self, found: Option<Deduction>) {
        let rank = |found: &Deduction| (found.tenths, usize::MAX - found.removals().len());
        if let Some(found) = found
            && self.0.as_ref().is_none_or(|best| rank(&found) < rank(best))
        {
            self.0 = Some(found);
        }
    }
}
