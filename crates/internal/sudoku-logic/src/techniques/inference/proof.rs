//! An argument from a supposition, kept so that it can be told.
//!
//! It lists the values that are forced, in order. Of the candidates that fall, it keeps only
//! those that fall to a pattern or to an argument of their own. The others are rivals of a forced
//! value, and are worked out when it is told.

use std::rc::Rc;

use super::Fact;
use crate::Technique;
use crate::deduction::Deduction;
use crate::marks::{Candidate, Choice};
use crate::scale::Tenths;
use crate::words::{Strength, Words, all_of};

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

impl Proof {
    /// The deduction that the supposition is false, from a proof that ends in a contradiction.
    pub(crate) fn into_deduction(self, technique: Technique, tenths: Tenths) -> Deduction {
        let effect = self.supposed.denied().effect();
        Deduction::new(technique, tenths, effect, move |words| {
            self.tell(words);
            "So".to_owned()
        })
    }

    /// Tells it one link a line.
    pub(crate) fn tell(&self, words: &Words) {
        Teller { words, held: Vec::new(), lost: Vec::new() }.tell(self, "Suppose");
    }
}

/// What the reader has been told is true, and false.
#[derive(Clone)]
struct Teller<'a> {
    words: &'a Words<'a>,
    held: Vec<Candidate>,
    lost: Vec<Candidate>,
}

impl Teller<'_> {
    fn tell(mut self, proof: &Proof, opening: &str) {
        let (words, Fact { candidate, holds }) = (self.words, proof.supposed);
        let supposed = if holds { words.is(candidate) } else { words.is_not(candidate) };
        words.say(format!("{opening} {supposed}."));
        words.rest_on([candidate]);
        (if holds { &mut self.held } else { &mut self.lost }).push(candidate);
        proof.lines.iter().for_each(|line| self.tell_line(line));
        let Some(emptied) = proof.emptied else { return };
        self.rule_out(words.board.options(emptied).collect());
        words.say(match emptied {
            Choice::Cell(cell) => format!("That leaves nothing for {}.", words.cell(cell)),
            Choice::Place { house, value } => {
                format!(
                    "That leaves no place for {} in {}.",
                    words.value(value),
                    words.house(house)
                )
            }
        });
    }

    fn tell_line(&mut self, line: &Line) {
        let words = self.words;
        match *line {
            Line::Last(last, choice) => {
                let others: Vec<Candidate> =
                    words.board.options(choice).filter(|&one| one != last).collect();
                self.rule_out(others.clone());
                let text = format!("Then {} ({}).", words.is(last), words.last_of(choice, 1));
                words.link(Strength::Strong, others, [last], text);
                self.held.push(last);
            }
            Line::Rival(gone) => {
                self.lost.retain(|&told| told != gone);
                self.rule_out(vec![gone]);
            }
            Line::Pattern(gone, technique, ref cells) => {
                words.rest_on([gone]);
                let cells = all_of(words.cells(cells.iter().copied()));
                words.say(format!("Then {} ({technique} in {cells}).", words.is_not(gone)));
                self.lost.push(gone);
            }
            Line::Refuted(ref proof) => {
                self.clone().tell(proof, "Suppose further that");
                let gone = proof.supposed.candidate;
                words.say(format!("So, back under the first supposition, {}.", words.is_not(gone)));
                self.lost.push(gone);
            }
        }
    }

    /// Tells the weak links that make these candidates false, unless that is known already.
    fn rule_out(&mut self, mut rest: Vec<Candidate>) {
        let words = self.words;
        rest.retain(|one| !self.lost.contains(one));
        for &held in &self.held {
            let is_rival = |one: &mut Candidate| words.board.are_weakly_linked(held, *one);
            let rivals: Vec<Candidate> = rest.extract_if(.., is_rival).collect();
            if !rivals.is_empty() {
                let text = format!("Since {}, {}.", words.is(held), words.cannot_be(&rivals));
                self.lost.extend(&rivals);
                words.link(Strength::Weak, [held], rivals, text);
            }
        }
    }
}
