//! What a technique finds. It is put into words only if somebody asks.

use grid_core::Link;

use crate::marks::{Candidate, Choice, PencilMarks};
use crate::scale::Tenths;
use crate::words::{Line, Strength, Words};

/// The most houses that a step names as the place to look. More would not narrow it down.
const MAX_HOUSES: usize = 4;
use crate::{Step, Symbols, Technique};

/// What a deduction does to the board.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    Place(Candidate),
    Remove(Vec<Candidate>),
}

/// One step of reasoning.
pub(crate) struct Deduction {
    pub(crate) technique: Technique,
    pub(crate) tenths: Tenths,
    pub(crate) effect: Effect,
    /// The choices that it rests on, if it is a pattern of whole choices.
    pub(crate) basis: Vec<Choice>,
    reason: Box<dyn Fn(&Words) -> String>,
}

impl Deduction {
    /// `reason` gives the text up to the conclusion, so it ends in a word such as "so". It starts
    /// with a word too, never with a cell or a symbol, and that word is given a capital. Any
    /// lines before that one, such as the links of a chain, it leaves with the [`Words`].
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
        words.rest_on(self.basis.iter().flat_map(|&choice| board.options(choice)));
        let notes = words.take_notes();
        let at = |cell| board.geometry.position(cell);
        let entry = |candidate: &Candidate| (at(candidate.cell), candidate.value as u32 + 1);
        let step =
            notes.lines.into_iter().fold(Step::new(self.technique, ""), |step, line| match line {
                Line::Remark(text) => step.then_saying(&text),
                Line::Link { strength, from, to, text } => {
                    let (from, to) = (from.iter().map(entry), to.iter().map(entry));
                    step.then_linking(match strength {
                        Strength::Strong => Link::strong(from, to, text),
                        Strength::Weak => Link::weak(from, to, text),
                    })
                }
            });
        let (step, conclusion, decided) = match &self.effect {
            Effect::Place(one) => {
                (step.placing([entry(one)]), words.is(*one), std::slice::from_ref(one))
            }
            Effect::Remove(gone) => {
                (step.removing(gone.iter().map(entry)), words.cannot_be(gone), &gone[..])
            }
        };
        let houses = Some(notes.houses).filter(|houses| houses.len() <= MAX_HOUSES);
        step.then_saying(&format!("{reason} {conclusion}."))
            .because_of(notes.cells.into_iter().map(at))
            .resting_on(notes.candidates.iter().filter(|one| !decided.contains(one)).map(entry))
            .within(houses.into_iter().flatten().map(|house| board.geometry.rule(house)))
    }
}
