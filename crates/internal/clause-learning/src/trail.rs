//! What is true so far, in the order it became so, and why.
//!
//! Each decision opens a *level*, which holds the decision and all that follows from it. Level 0
//! holds what is true whatever is decided.

use crate::Literal;

/// What is known of a literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Unassigned,
    True,
    False,
}

/// The rule that made a literal true: a clause of that literal and others that are all false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// A decision, or a fact whose reason is not kept.
    None,
    /// A clause of two literals, of which this is the other.
    Binary(Literal),
    /// The group of this number, which needs one true member.
    Group(u32),
    /// The clause stored at this place.
    Clause(u32),
}

/// A literal that is false, and a rule that would make it true.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict {
    pub(crate) literal: Literal,
    pub(crate) reason: Reason,
}

/// How a variable came by its value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub(crate) level: u32,
    /// Its place on the trail.
    pub(crate) position: u32,
    pub(crate) reason: Reason,
}

#[derive(Clone, Debug)]
pub(crate) struct Trail {
    values: Box<[Value]>,
    origins: Box<[Origin]>,
    /// The first `length` are in force. A `Vec` that might grow would slow every loop that assigns.
    literals: Box<[Literal]>,
    length: usize,
    /// Where in `literals` each decision stands.
    decisions: Vec<u32>,
}

impl Trail {
    pub(crate) fn new(variables: usize) -> Self {
        let origin = Origin { level: 0, position: 0, reason: Reason::None };
        Self {
            values: vec![Value::Unassigned; 2 * variables].into(),
            origins: vec![origin; variables].into(),
            literals: vec![Literal::default(); variables].into(),
            length: 0,
            decisions: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn value(&self, literal: Literal) -> Value {
        self.values[literal.index()]
    }

    /// The literal's value if no decision bears on it, and otherwise `Unassigned`.
    pub(crate) fn fixed_value(&self, literal: Literal) -> Value {
        if self.origin(literal).level == 0 { self.value(literal) } else { Value::Unassigned }
    }

    #[inline]
    pub(crate) fn origin(&self, literal: Literal) -> &Origin {
        &self.origins[literal.variable()]
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.origins.len()
    }

    /// The true literals, oldest first.
    #[inline]
    pub(crate) fn literals(&self) -> &[Literal] {
        &self.literals[..self.length]
    }

    #[inline]
    pub(crate) fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    /// How many literals the levels up to `level` hold.
    pub(crate) fn end_of(&self, level: u32) -> usize {
        self.decisions.get(level as usize).map_or(self.length, |&start| start as usize)
    }

    /// The decision that opened `level`, which is above 0.
    pub(crate) fn decision_at(&self, level: u32) -> Literal {
        self.literals[self.end_of(level - 1)]
    }

    pub(crate) fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.length as u32);
        self.assign(literal, Reason::None);
    }

    /// Makes an open literal true.
    #[inline]
    pub(crate) fn assign(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.index()] = Value::True;
        self.values[(!literal).index()] = Value::False;
        let (level, position) = (self.level(), self.length as u32);
        self.origins[literal.variable()] = Origin { level, position, reason };
        self.literals[self.length] = literal;
        self.length += 1;
    }

    /// Makes a literal true, unless it is true already or cannot be.
    #[inline]
    pub(crate) fn imply(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        match self.value(literal) {
            Value::True => {}
            Value::Unassigned => self.assign(literal, reason),
            Value::False => return Err(Conflict { literal, reason }),
        }
        Ok(())
    }

    /// Takes back every level above `level`.
    pub(crate) fn undo(&mut self, level: u32) {
        let kept = self.end_of(level);
        for literal in &self.literals[kept..self.length] {
            self.values.as_chunks_mut().0[literal.variable()] = [Value::Unassigned; 2];
        }
        self.length = kept;
        self.decisions.truncate(level as usize);
    }

    /// Drops every reason, so that clauses may be moved or deleted.
    pub(crate) fn forget_reasons(&mut self) {
        for literal in &self.literals[..self.length] {
            self.origins[literal.variable()].reason = Reason::None;
        }
    }
}
