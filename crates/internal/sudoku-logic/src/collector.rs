//! Where a technique hands in what it finds, so that one search serves a hint and a listing.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::Technique;
use crate::deduction::{Deduction, Effect};
use crate::scale::Tenths;

/// Ends a search at its first deduction, or else lists every deduction of one technique.
pub(crate) struct Collector {
    wanted: Option<Technique>,
    listed: RefCell<BTreeMap<Effect, Deduction>>,
}

impl Collector {
    /// For a search that needs one deduction.
    pub(crate) fn first() -> Self {
        Self { wanted: None, listed: RefCell::default() }
    }

    /// For a listing. Of deductions with the same effect it keeps the easiest.
    pub(crate) fn every(technique: Technique) -> Self {
        Self { wanted: Some(technique), listed: RefCell::default() }
    }

    /// The technique that is being listed.
    pub(crate) fn wanted(&self) -> Option<Technique> {
        self.wanted
    }

    pub(crate) fn is_listing(&self) -> bool {
        self.wanted.is_some()
    }

    /// Gives the deduction back if the search should end with it.
    #[inline]
    pub(crate) fn offer(&self, found: Option<Deduction>) -> Option<Deduction> {
        let Some(wanted) = self.wanted else { return found };
        let found = found.filter(|found| found.technique == wanted)?;
        let mut listed = self.listed.borrow_mut();
        if listed.get(&found.effect).is_none_or(|known| found.tenths < known.tenths) {
            listed.insert(found.effect.clone(), found);
        }
        None
    }

    /// What was listed, the easiest first.
    pub(crate) fn into_list(self) -> Vec<Deduction> {
        let mut list: Vec<Deduction> = self.listed.into_inner().into_values().collect();
        list.sort_by_key(|found| found.tenths);
        list
    }
}

/// The best of the deductions offered: the easiest, and of those the one that removes most.
/// In a listing they all go to the collector, and there is no best.
pub(crate) struct Easiest<'a> {
    pub(crate) collector: &'a Collector,
    pub(crate) best: Option<Deduction>,
}

impl<'a> Easiest<'a> {
    pub(crate) fn new(collector: &'a Collector) -> Self {
        Self { collector, best: None }
    }

    /// Whether a deduction of this difficulty could still be kept.
    pub(crate) fn wants(&self, tenths: Tenths) -> bool {
        self.best.as_ref().is_none_or(|best| tenths <= best.tenths)
    }

    pub(crate) fn offer(&mut self, found: Option<Deduction>) {
        let rank = |found: &Deduction| (found.tenths, usize::MAX - found.removals().len());
        if let Some(found) = self.collector.offer(found)
            && self.best.as_ref().is_none_or(|best| rank(&found) < rank(best))
        {
            self.best = Some(found);
        }
    }
}
