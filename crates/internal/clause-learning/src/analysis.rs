//! Conflict analysis: first-UIP learning, recursive minimisation and shrinking.
//!
//! Start with the clause that failed, and keep replacing its newest literal by the reason for it
//! until only one literal of the current level is left (the *first unique implication point*).
//! Then drop each literal that the others already imply, and where all the literals of an earlier
//! level follow from one, put that one in their place (*shrinking*, after Fleury and Biere).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Literal;
use crate::clauses::Clauses;
use crate::groups::Groups;
use crate::order::VariableOrder;
use crate::trail::{Conflict, Reason, Trail};

/// How far back the reasons for a literal are followed to show that it can be dropped. More
/// shortens a few more clauses, and recurses deeper.
const MAX_DEPTH: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the clause, or implied by literals that are.
    Covered,
    /// Known not to be implied by the clause's literals.
    Needed,
}

/// The parts of the solver that say why each literal is true.
#[derive(Clone, Copy)]
pub(crate) struct Reasons<'a> {
    pub(crate) trail: &'a Trail,
    pub(crate) groups: &'a Groups,
    pub(crate) clauses: &'a Clauses,
}

impl<'a> Reasons<'a> {
    /// The false literals of a reason. The literal that it implied may be among them.
    #[inline(always)]
    fn literals(self, reason: &'a Reason) -> &'a [Literal] {
        match reason {
            Reason::None => &[],
            Reason::Binary(other) => std::slice::from_ref(other),
            Reason::Group(group) => self.groups.members(*group),
            Reason::Clause(clause) => self.clauses.literals(*clause),
        }
    }
}

/// Working memory, and the result of the latest analysis.
#[derive(Clone, Debug)]
pub(crate) struct ConflictAnalysis {
    /// The learned clause: first the literal of the current level, then the newest of the rest.
    pub(crate) clause: Vec<Literal>,
    /// The number of levels in it.
    pub(crate) glue: u32,
    /// The stored clauses that it was derived from.
    pub(crate) used: Vec<u32>,
    marks: Vec<Mark>,
    marked: Vec<Literal>,
    /// For each level, whether the clause has a literal of it.
    has_level: Vec<bool>,
    /// While a level is being shrunk, the trail positions that are still to be explained.
    pending: BinaryHeap<u32>,
}

impl ConflictAnalysis {
    pub(crate) fn new(variables: usize) -> Self {
        Self {
            clause: Vec::new(),
            glue: 0,
            used: Vec::new(),
            marks: vec![Mark::Unseen; variables],
            marked: Vec::new(),
            has_level: Vec::new(),
            pending: BinaryHeap::new(),
        }
    }

    /// Learns from a conflict above level 0, and returns the level at which the clause implies its
    /// first literal.
    pub(crate) fn learn(
        &mut self,
        conflict: Conflict,
        reasons: Reasons,
        order: &mut VariableOrder,
        ticks: &mut u64,
    ) -> u32 {
        self.resolve(conflict, reasons);
        self.marked.iter().for_each(|literal| order.bump(literal.variable()));
        self.minimise(reasons);
        self.shrink(reasons);
        *ticks += 12 * self.marked.len() as u64;
        for literal in self.marked.drain(..) {
            self.marks[literal.variable()] = Mark::Unseen;
        }
        self.clause.get(1).map_or(0, |&newest| reasons.trail.origin(newest).level)
    }

    fn resolve(&mut self, conflict: Conflict, reasons: Reasons) {
        let trail = reasons.trail;
        self.used.clear();
        self.clause.clear();
        self.clause.push(conflict.literal);
        let mut unresolved = self.include(conflict.literal, trail);
        let (mut reason, mut older) = (&conflict.reason, trail.literals().iter().rev());
        loop {
            if let Reason::Clause(clause) = *reason {
                self.used.push(clause);
            }
            for &literal in reasons.literals(reason) {
                unresolved += self.include(literal, trail);
            }
            let newest = older.find(|literal| self.marks[literal.variable()] == Mark::Covered);
            let &newest = newest.expect("a conflict has a literal of the current level");
            unresolved -= 1;
            if unresolved == 0 {
                self.clause[0] = !newest;
                return;
            }
            reason = &trail.origin(newest).reason;
        }
    }

    /// Takes a false literal into the clause. Returns 1 if it is new and of the current level.
    #[inline]
    fn include(&mut self, literal: Literal, trail: &Trail) -> u32 {
        let level = trail.origin(literal).level;
        if level == 0 || self.marks[literal.variable()] != Mark::Unseen {
            return 0;
        }
        self.mark(literal, Mark::Covered);
        if level < trail.level() {
            self.clause.push(literal);
        }
        u32::from(level == trail.level())
    }

    #[inline]
    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal);
    }

    fn minimise(&mut self, reasons: Reasons) {
        self.has_level.clear();
        self.has_level.resize(reasons.trail.level() as usize + 1, false);
        self.glue = 0;
        for &literal in &self.clause {
            let has_level = &mut self.has_level[reasons.trail.origin(literal).level as usize];
            self.glue += u32::from(!std::mem::replace(has_level, true));
        }
        let mut clause = std::mem::take(&mut self.clause);
        let first = clause[0];
        clause.retain(|&literal| literal == first || !self.is_implied(literal, reasons, 0));
        self.clause = clause;
    }

    /// Sorts the clause, newest first, and cuts each level down to one literal where it can.
    fn shrink(&mut self, reasons: Reasons) {
        let origin = |literal: Literal| reasons.trail.origin(literal);
        let mut clause = std::mem::take(&mut self.clause);
        clause.sort_unstable_by_key(|&literal| Reverse(origin(literal).position));
        let (mut start, mut length) = (0, 0);
        while let Some(&first) = clause.get(start) {
            let level = origin(first).level;
            let size = clause[start..].iter().take_while(|&&l| origin(l).level == level).count();
            if let Some(cause) = self.common_cause(&clause[start..start + size], reasons) {
                clause[length] = cause;
                length += 1;
            } else {
                clause.copy_within(start..start + size, length);
                length += size;
            }
            start += size;
        }
        clause.truncate(length);
        self.clause = clause;
    }

    /// A false literal that, with the clause's earlier levels, makes all of these false. They are
    /// all of one level, and so is it.
    fn common_cause(&mut self, literals: &[Literal], reasons: Reasons) -> Option<Literal> {
        let trail = reasons.trail;
        self.pending.clear();
        self.pending.extend(literals.iter().map(|&literal| trail.origin(literal).position));
        loop {
            let position = self.pending.pop()?;
            let newest = trail.literals()[position as usize];
            let origin = trail.origin(newest);
            match self.pending.peek() {
                None => return Some(!newest),
                Some(&next) if next == position => continue,
                Some(_) if origin.reason == Reason::None => return None,
                Some(_) => {}
            }
            for &cause in reasons.literals(&origin.reason).iter().filter(|&&cause| cause != newest)
            {
                if trail.origin(cause).level == origin.level {
                    self.pending.push(trail.origin(cause).position);
                } else if !self.is_covered(cause, reasons, 0) {
                    return None;
                }
            }
        }
    }

    /// Whether all that made `literal` false is covered by the clause.
    fn is_implied(&mut self, literal: Literal, reasons: Reasons, depth: u32) -> bool {
        let reason = &reasons.trail.origin(literal).reason;
        let mut causes = reasons.literals(reason).iter();
        *reason != Reason::None
            && depth <= MAX_DEPTH
            && causes.all(|&cause| cause == !literal || self.is_covered(cause, reasons, depth))
    }

    /// Whether a false literal is in the clause, or is false whenever the clause's literals are.
    #[inline(always)]
    fn is_covered(&mut self, literal: Literal, reasons: Reasons, depth: u32) -> bool {
        let level = reasons.trail.origin(literal).level as usize;
        match self.marks[literal.variable()] {
            Mark::Covered => true,
            Mark::Needed => false,
            Mark::Unseen if level == 0 || !self.has_level[level] => level == 0,
            Mark::Unseen => {
                let is_implied = self.is_implied(literal, reasons, depth + 1);
                self.mark(literal, if is_implied { Mark::Covered } else { Mark::Needed });
                is_implied
            }
        }
    }
}
