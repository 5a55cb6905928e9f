//! A problem as it is stated, before any search.

use crate::Literal;
use crate::groups::Cardinality;
use crate::lists::Lists;

/// The conflicts that the search remembers, unless it is told otherwise.
const DEFAULT_MEMORY: u32 = 20;

/// Variables, and the groups and clauses that bind them.
#[derive(Clone, Debug, Default)]
pub struct Formula {
    pub(crate) preferences: Vec<f32>,
    pub(crate) groups: Lists<Literal>,
    pub(crate) cardinalities: Vec<Cardinality>,
    pub(crate) clauses: Lists<Literal>,
    pub(crate) memory: Option<u32>,
}

impl Formula {
    /// A formula with no variables.
    pub fn new() -> Self {
        Self::default()
    }

    /// A new variable. A decision always makes a variable true, so let that be the side with the
    /// more consequences.
    pub fn variable(&mut self) -> Literal {
        self.preferences.push(0.0);
        Literal::positive(self.preferences.len() - 1)
    }

    /// Until conflicts teach it better, the search decides first on the variables of the greatest
    /// `weight`, from 0 (the default) to 1.
    pub fn prefer(&mut self, variable: Literal, weight: f32) {
        self.preferences[variable.variable()] = weight;
    }

    /// Has decisions follow about this many of the latest conflicts; the default is 20. Few suits a
    /// problem whose conflicts move from place to place, and many suits one in which everything
    /// bears on everything.
    pub fn remember(&mut self, conflicts: u32) {
        self.memory = Some(conflicts.max(1));
    }

    pub(crate) fn memory(&self) -> u32 {
        self.memory.unwrap_or(DEFAULT_MEMORY)
    }

    /// Exactly one of these is true. No variable may be among them twice.
    pub fn exactly_one(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.groups.push(literals);
        self.cardinalities.push(Cardinality::ExactlyOne);
    }

    /// At most one of these is true. No variable may be among them twice.
    pub fn at_most_one(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.groups.push(literals);
        self.cardinalities.push(Cardinality::AtMostOne);
    }

    /// At least one of these is true.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.clauses.push(literals);
    }
}
