//! Counter-based propagation of exactly-one and at-most-one groups.
//!
//! A true member makes the others false. For the other direction each group keeps the count and the
//! sum of its members that are not yet false. When the count falls to one, the sum is the member
//! which must be true, found without a search.

use crate::Literal;
use crate::lists::{Lists, Occurrence};
use crate::trail::{Conflict, Reason, Trail, Value};

/// How many members of a group are true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cardinality {
    ExactlyOne,
    AtMostOne,
}

/// The members of a group that are not false: their number in the low half, their sum in the high.
#[derive(Clone, Copy, Debug)]
struct OpenMembers(u64);

impl OpenMembers {
    /// What a group that needs no member to turn true counts extra, so that it never runs short.
    const SATISFIED: u64 = 2;

    fn new(members: &[Literal], cardinality: Cardinality) -> Self {
        let extra = if cardinality == Cardinality::AtMostOne { Self::SATISFIED } else { 0 };
        Self(members.iter().fold(extra, |open, &member| open.wrapping_add(Self::share(member))))
    }

    #[inline]
    fn share(member: Literal) -> u64 {
        u64::from(member.0) << 32 | 1
    }

    /// What it adds to the count that `literal`, a member or its negation, turns true.
    #[inline]
    fn change(member: Literal, literal: Literal) -> u64 {
        if member == literal { Self::SATISFIED } else { Self::share(member).wrapping_neg() }
    }

    /// The member that must be true, if it has come to that.
    #[inline]
    fn last_member(self) -> Option<Literal> {
        (self.0 as u32 == 1).then_some(Literal((self.0 >> 32) as u32))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Groups {
    members: Lists<Literal>,
    /// For each variable, the groups that it or its negation is a member of.
    memberships: Lists<Occurrence>,
    open_members: Box<[OpenMembers]>,
    /// How much of the trail the counts take into account.
    propagated: usize,
    /// Room for the members of all the groups of any one variable.
    rivals: Box<[Literal]>,
}

impl Groups {
    pub(crate) fn new(
        members: Lists<Literal>,
        cardinalities: &[Cardinality],
        variables: usize,
    ) -> Self {
        let open_members = members
            .iter()
            .zip(cardinalities)
            .map(|(group, &cardinality)| OpenMembers::new(group, cardinality));
        let memberships = members.occurrences(variables);
        let size = |place: &Occurrence| members.get(place.list as usize).len();
        let capacity = memberships.iter().map(|places| places.iter().map(size).sum()).max();
        let rivals = vec![Literal::default(); capacity.unwrap_or(0)].into();
        Self { open_members: open_members.collect(), memberships, members, propagated: 0, rivals }
    }

    #[inline]
    pub(crate) fn members(&self, group: u32) -> &[Literal] {
        self.members.get(group as usize)
    }

    /// Draws every conclusion that the groups allow from the new literals on the trail.
    #[inline(never)]
    pub(crate) fn propagate(&mut self, trail: &mut Trail, ticks: &mut u64) -> Result<(), Conflict> {
        while let Some(&literal) = trail.literals().get(self.propagated) {
            self.propagated += 1;
            let (mut outcome, mut rivals) = (Ok(()), 0);
            for &Occurrence { list, literal: member } in self.memberships.get(literal.variable()) {
                let open = &mut self.open_members[list as usize];
                let is_alone = open.last_member().is_some();
                open.0 = open.0.wrapping_add(OpenMembers::change(member, literal));
                if member != literal {
                    // A conflict waits for the loop to end, since `undo` restores every count.
                    if let Some(last) = open.last_member() {
                        outcome = outcome.and_then(|()| trail.imply(last, Reason::Group(list)));
                    }
                } else if !is_alone {
                    // Which members are false is too random to branch on.
                    let members = self.members.get(list as usize);
                    *ticks += members.len() as u64 / 2;
                    for &rival in members {
                        self.rivals[rivals] = rival;
                        rivals +=
                            usize::from((trail.value(rival) != Value::False) & (rival != literal));
                    }
                }
            }
            outcome?;
            for &rival in &self.rivals[..rivals] {
                trail.imply(!rival, Reason::Binary(!literal))?;
            }
        }
        Ok(())
    }

    /// Forgets all but the first `kept` literals of the trail.
    pub(crate) fn undo(&mut self, trail: &Trail, kept: usize) {
        let kept = kept.min(self.propagated);
        for &literal in &trail.literals()[kept..self.propagated] {
            for place in self.memberships.get(literal.variable()) {
                let open = &mut self.open_members[place.list as usize];
                open.0 = open.0.wrapping_sub(OpenMembers::change(place.literal, literal));
            }
        }
        self.propagated = kept;
    }
}
