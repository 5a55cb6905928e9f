//! The clause database, and propagation by two watched literals.
//!
//! A clause implies nothing while two of its literals are not false. So it *watches* its first two,
//! and is visited only when one of those turns false. Learned clauses are ranked by *glue* (LBD),
//! the number of levels that their literals spanned: the fewer, the more often a clause is of use.
//! A *reduction* deletes the worse ones now and then.

use crate::Literal;
use crate::trail::{Conflict, Reason, Trail, Value};

/// Words before a clause's literals: its length, its glue, and whether it has been of use lately.
const HEADER: usize = 3;
const GLUE: usize = 1;
const USED: usize = 2;

/// The glue of an original clause, which is never deleted.
pub(crate) const ORIGINAL: u32 = 0;

/// Learned clauses of up to this glue stay for as long as there is room.
const CORE_GLUE: u32 = 3;

/// Learned clauses of up to this glue stay while they are being used.
const USEFUL_GLUE: u32 = 6;

/// How many in a hundred of the other learned clauses, the best, survive a reduction. More relearns
/// less, and propagates more slowly.
const KEPT_PERCENT: usize = 65;

/// Room for learned clauses, in words of four bytes. A reduction leaves at most half of it full.
const MAX_LEARNED_WORDS: usize = 3 << 20;

/// The least share of that room. With less, clauses would go before they had been of any use.
const MIN_LEARNED_WORDS: usize = 1 << 17;

/// In place of a clause's address: the clause is no more than the watched literal and the blocker.
const BINARY: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Watch {
    /// Another literal of the clause. While that is true, the clause need not be fetched.
    blocker: Literal,
    clause: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Clauses {
    /// Headers and literals, end to end. A clause is named by the place of its header. A binary
    /// clause is kept in its watches alone, and for good.
    words: Vec<Literal>,
    /// The words before the first learned clause, which a reduction has no need to look at.
    fixed_words: usize,
    /// For each literal, the clauses that watch it.
    watches: Vec<Vec<Watch>>,
    learned_words: usize,
    capacity: usize,
    /// How much of the trail the watches have seen.
    seen: usize,
}

impl Clauses {
    pub(crate) fn new(variables: usize) -> Self {
        let watches = vec![Vec::new(); 2 * variables];
        Self {
            words: Vec::new(),
            fixed_words: 0,
            watches,
            learned_words: 0,
            capacity: MAX_LEARNED_WORDS,
            seen: 0,
        }
    }

    /// Stores a clause of two or more literals, and returns it as a reason for the first.
    pub(crate) fn add(&mut self, literals: &[Literal], glue: u32) -> Reason {
        let (first, second, is_binary) = (literals[0], literals[1], literals.len() == 2);
        let clause = if is_binary { BINARY } else { self.store(literals, glue) };
        self.watches[first.index()].push(Watch { blocker: second, clause });
        self.watches[second.index()].push(Watch { blocker: first, clause });
        if is_binary { Reason::Binary(second) } else { Reason::Clause(clause) }
    }

    fn store(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let clause = self.words.len();
        self.words.extend([literals.len() as u32, glue, 0].map(Literal));
        self.words.extend_from_slice(literals);
        if glue != ORIGINAL {
            self.learned_words += HEADER + literals.len();
        } else if self.fixed_words == clause {
            self.fixed_words = self.words.len();
        }
        clause as u32
    }

    #[inline]
    pub(crate) fn literals(&self, clause: u32) -> &[Literal] {
        literals_at(&self.words, clause as usize)
    }

    /// Notes that a clause took part in a conflict.
    #[inline]
    pub(crate) fn mark_used(&mut self, clause: u32) {
        self.words[clause as usize + USED] = Literal(1);
    }

    pub(crate) fn share_capacity(&mut self, shares: usize) {
        self.capacity = (MAX_LEARNED_WORDS / shares.max(1)).max(MIN_LEARNED_WORDS);
    }

    pub(crate) fn is_full(&self) -> bool {
        self.learned_words > self.capacity
    }

    /// Visits the watchers of new literals on the trail until one of those yields a conclusion.
    /// Returns whether any did.
    #[inline(never)]
    pub(crate) fn propagate(
        &mut self,
        trail: &mut Trail,
        ticks: &mut u64,
    ) -> Result<bool, Conflict> {
        let known = trail.literals().len();
        while self.seen < known && trail.literals().len() == known {
            let falsified = !trail.literals()[self.seen];
            self.seen += 1;
            if !self.watches[falsified.index()].is_empty() {
                let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
                let outcome = self.visit(falsified, &mut watches, trail, ticks);
                self.watches[falsified.index()] = watches;
                outcome?;
            }
        }
        Ok(trail.literals().len() > known)
    }

    /// Has each clause that watches `falsified` watch another literal, or else imply its last.
    #[inline]
    fn visit(
        &mut self,
        falsified: Literal,
        watches: &mut Vec<Watch>,
        trail: &mut Trail,
        ticks: &mut u64,
    ) -> Result<(), Conflict> {
        *ticks += watches.len() as u64;
        let mut index = 0;
        while let Some(watch) = watches.get_mut(index) {
            index += 1;
            if trail.value(watch.blocker) == Value::True {
                continue;
            }
            let clause = watch.clause;
            if clause == BINARY {
                trail.imply(watch.blocker, Reason::Binary(falsified))?;
                continue;
            }
            *ticks += 6;
            let length = self.words[clause as usize].index();
            let literals = &mut self.words[clause as usize + HEADER..][..length];
            let [first, second, rest @ ..] = literals else { continue };
            let other = Literal(first.0 ^ second.0 ^ falsified.0);
            watch.blocker = other;
            if trail.value(other) == Value::True {
                continue;
            }
            match rest.iter_mut().find(|literal| trail.value(**literal) != Value::False) {
                Some(literal) if trail.value(*literal) == Value::True => watch.blocker = *literal,
                Some(literal) => {
                    (*first, *second, *literal) = (other, *literal, falsified);
                    index -= 1;
                    self.watches[second.index()].push(watches.swap_remove(index));
                }
                None => trail.imply(other, Reason::Clause(clause))?,
            }
        }
        Ok(())
    }

    /// Forgets all but the first `kept` literals of the trail.
    pub(crate) fn undo(&mut self, kept: usize) {
        self.seen = self.seen.min(kept);
    }

    /// Deletes the less promising learned clauses, and whatever level 0 has settled. No clause may
    /// be the reason for a literal.
    pub(crate) fn reduce(&mut self, trail: &Trail, ticks: &mut u64) {
        let words = self.words.split_off(self.fixed_words);
        let watched = addresses(&words).flat_map(|clause| &literals_at(&words, clause)[..2]);
        let mut watched: Vec<Literal> = watched.copied().collect();
        watched.sort_unstable();
        watched.dedup();
        for literal in watched {
            let watches = &mut self.watches[literal.index()];
            *ticks += watches.len() as u64;
            // Otherwise every list would keep the greatest size that it ever had.
            watches.shrink_to(2 * watches.len());
            watches.retain(|watch| {
                watch.clause == BINARY || (watch.clause as usize) < self.fixed_words
            });
        }
        *ticks += 2 * words.len() as u64;
        self.learned_words = 0;
        let mut literals = Vec::new();
        for clause in survivors(&words) {
            let (old, glue) = (literals_at(&words, clause), words[clause + GLUE].0);
            let has_room = glue == ORIGINAL || self.learned_words < self.capacity / 2;
            if has_room && old.iter().all(|&literal| trail.fixed_value(literal) != Value::True) {
                literals.clear();
                literals.extend(&old[..2]);
                literals.extend(
                    old[2..].iter().filter(|&&l| trail.fixed_value(l) == Value::Unassigned),
                );
                self.add(&literals, glue);
            }
        }
    }
}

#[inline]
fn literals_at(words: &[Literal], clause: usize) -> &[Literal] {
    &words[clause + HEADER..][..words[clause].index()]
}

fn addresses(words: &[Literal]) -> impl Iterator<Item = usize> {
    let next = |&clause: &usize| Some(clause + HEADER + words.get(clause)?.index());
    std::iter::successors(Some(0), next).take_while(|&clause| clause < words.len())
}

/// The clauses worth keeping, best first.
fn survivors(words: &[Literal]) -> Vec<usize> {
    let (mut kept, mut others): (Vec<_>, Vec<_>) = addresses(words).partition(|&clause| {
        let is_used = words[clause + USED].0 != 0;
        words[clause + GLUE].0 <= if is_used { USEFUL_GLUE } else { CORE_GLUE }
    });
    let rank = |&clause: &usize| (words[clause + GLUE], words[clause]);
    kept.sort_by_key(rank);
    others.sort_by_key(rank);
    kept.extend(&others[..others.len() * KEPT_PERCENT / 100]);
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reduction_makes_room_and_keeps_every_original_clause() {
        const VARIABLES: usize = 100;
        let clause = |first: usize| [0, 1, 2].map(|n| Literal::positive((first + n) % VARIABLES));
        let (mut clauses, mut trail) = (Clauses::new(VARIABLES), Trail::new(VARIABLES));
        clauses.share_capacity(usize::MAX);
        clauses.add(&clause(0).map(|literal| !literal), ORIGINAL);
        for first in 0..MIN_LEARNED_WORDS / 4 {
            clauses.add(&clause(first), CORE_GLUE);
        }
        clauses.add(&clause(1).map(|literal| !literal), ORIGINAL);
        assert!(clauses.is_full());

        clauses.reduce(&trail, &mut 0);
        assert!(clauses.words.len() < MIN_LEARNED_WORDS * 51 / 100);
        let watches: usize = clauses.watches.iter().map(Vec::len).sum();
        assert_eq!(watches, 2 * addresses(&clauses.words).count());
        clause(1)[..2].iter().for_each(|&literal| trail.decide(literal));
        while clauses.propagate(&mut trail, &mut 0).unwrap() {}
        assert_eq!(trail.literals()[2..], [!Literal::positive(0), !Literal::positive(3)]);
    }
}
