//! An argument from a supposition, kept so that it can be told.
//!
//! It lists the values that are forced, in order. The candidates that each one rules out go
//! without saying; only those that fall to a pattern or to an argument of their own are named.

use std::rc::Rc;

use super::Fact;
use crate::Technique;
use crate::deduction::Deduction;
use crate::marks::{Candidate, Choice};
use crate::scale::Tenths;
use crate::words::{Words, all_of};

/// One statement of an argument.
#[derive(Clone)]
pub(super) enum Line {
    /// The candidate is the last option of this choice.
    Last(Candidate, Choice),
    /// The candidate falls to a pattern in these cells.
    Pattern(Candidate, Technique, Rc<[usize]>),
    /// The candidate that this argument supposes fails.
    Refuted(Rc<Proof>),
    /// The candidate is a rival of one that was forced.
    Rival(Candidate),
}

/// What a supposition leads to.
pub(crate) struct Proof {
    pub(super) supposed: Fact,
    pub(super) lines: Vec<Line>,
    /// The choice that is left with no option, if it ends in a contradiction.
    pub(super) emptied: Option<Choice>,
}

/// "r1c3 is 5 (its last candidate)".
pub(crate) fn tell_last(words: &Words, candidate: Candidate, choice: Choice) -> String {
    match choice {
        Choice::Cell(_) => format!("{} (its last candidate)", words.is(candidate)),
        Choice::Place { house, .. } => {
            format!("{} (the last place in {})", words.is(candidate), words.house(house))
        }
    }
}

impl Proof {
    /// The deduction that the supposition is false, from a proof that ends in a contradiction.
    pub(crate) fn into_deduction(self, technique: Technique, tenths: Tenths) -> Deduction {
        let effect = self.supposed.denied().effect();
        Deduction::new(technique, tenths, effect, move |words| self.tell(words) + " So")
    }

    /// "If r1c3 is 5, then…", as one sentence.
    pub(crate) fn tell(&self, words: &Words) -> String {
        format!("If {}.", self.clauses(words))
    }

    fn clauses(&self, words: &Words) -> String {
        let Fact { candidate, holds } = self.supposed;
        let mut text = if holds { words.is(candidate) } else { words.is_not(candidate) };
        if !self.lines.is_empty() {
            text += ", then ";
            text += &all_of(self.lines.iter().map(|line| line.tell(words)));
        }
        let joint = if self.lines.is_empty() { "that" } else { "which" };
        match self.emptied {
            None => text,
            Some(Choice::Cell(cell)) => {
                format!("{text}, {joint} leaves nothing for {}", words.cell(cell))
            }
            Some(Choice::Place { house, value }) => {
                let (value, house) = (words.value(value), words.house(house));
                format!("{text}, {joint} leaves no place for {value} in {house}")
            }
        }
    }
}

impl Line {
    fn tell(&self, words: &Words) -> String {
        match self {
            Self::Last(candidate, choice) => tell_last(words, *candidate, *choice),
            Self::Rival(candidate) => words.is_not(*candidate),
            Self::Pattern(candidate, technique, cells) => {
                let cells = all_of(words.cells(cells.iter().copied()));
                format!("{} ({technique} in {cells})", words.is_not(*candidate))
            }
            Self::Refuted(proof) => {
                format!("{} [if {}]", words.is_not(proof.supposed.candidate), proof.clauses(words))
            }
        }
    }
}
