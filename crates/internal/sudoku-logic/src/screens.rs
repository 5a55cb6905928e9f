//! Quick tests that tell a technique where it has nothing to find, on boards up to 9×9.
//!
//! Most searches for a pattern fail. A *screen* rules out values, houses or cells for a whole
//! family of techniques at once, with bitboards. It never makes a deduction, and it may let through
//! too much but never too little, so the steps are the same with screens as without.
//!
//! | Screen | Method | Serves |
//! |---|---|---|
//! | [`Screens::locked_values`] | Every intersection of two houses | Locked candidates |
//! | [`Screens::reducible_houses`] | Régin's test of an all-different constraint | Subsets |
//! | [`Screens::reducible_values`] | Pattern overlay | Fish, X-chains, colouring, Nishio |
//! | [`Planes::has_exclusion`] | Every last cell of an aligned set at once | Wings, aligned exclusion |
//! | [`Planes::has_wing`] | The cells that see a value throughout a set | Larger wings |
//! | [`implications`] | Breadth-first search from every candidate at once | Chains, forcing chains |
//!
//! The first three keep their answer for a value or a house until its candidates change.

pub(crate) mod implications;
mod planes;

pub(crate) use planes::Planes;

use crate::bitboards::{CellSet, MAX_SIDE};
use crate::bits::{Mask, all_below, bit, members};
use crate::marks::PencilMarks;

/// How the screens stand to the board.
#[derive(Clone, Copy, PartialEq)]
enum State {
    /// They let everything through.
    Off,
    /// The board may have changed since they looked.
    Stale,
    Current,
}

/// A yes or no for each value or house, worked out when it is needed.
#[derive(Clone, Copy)]
struct Memo {
    stale: Mask,
    yes: Mask,
}

impl Memo {
    const UNKNOWN: Self = Self { stale: Mask::MAX, yes: 0 };

    fn get(&mut self, count: usize, test: impl Fn(usize) -> bool) -> Mask {
        for index in members(std::mem::take(&mut self.stale) & all_below(count)) {
            self.yes = self.yes & !bit(index) | Mask::from(test(index)) << index;
        }
        self.yes
    }
}

/// The screens for one board, as it goes from step to step.
pub(crate) struct Screens<'a> {
    /// Empty if none is known.
    solution: &'a [u8],
    state: State,
    cells_with: [CellSet; MAX_SIDE],
    locked: Memo,
    houses: Memo,
    values: Memo,
    has_pair_exclusion: Option<bool>,
}

impl<'a> Screens<'a> {
    pub(crate) fn new(solution: &'a [u8]) -> Self {
        Self {
            solution,
            state: State::Off,
            cells_with: [0; MAX_SIDE],
            locked: Memo::UNKNOWN,
            houses: Memo::UNKNOWN,
            values: Memo::UNKNOWN,
            has_pair_exclusion: None,
        }
    }

    /// Starts the search for a step, in which each technique waits for the easier ones to fail.
    pub(crate) fn begin_step(&mut self) {
        self.state = State::Stale;
    }

    /// Lets everything through, as a listing needs: it has steps that easier ones make pointless.
    pub(crate) fn switch_off(&mut self) {
        self.state = State::Off;
    }

    /// The board as bitboards; `None` if there are no screens for it.
    #[inline]
    pub(crate) fn planes<'b>(&mut self, board: &'b PencilMarks) -> Option<Planes<'b>> {
        if self.state == State::Off {
            return None;
        }
        let sets = board.geometry.bitboards()?;
        if self.state == State::Stale {
            self.update(board, &sets.houses);
        }
        Some(Planes { board, sets, cells_with: self.cells_with })
    }

    fn update(&mut self, board: &PencilMarks, houses: &[CellSet]) {
        let (mut cells, mut values) = (0, 0);
        for (value, known) in self.cells_with.iter_mut().enumerate().take(board.geometry.side()) {
            let now = Planes::cells_with(board, value);
            let changed = std::mem::replace(known, now) ^ now;
            cells |= changed;
            values |= Mask::from(changed != 0) << value;
        }
        for (house, own) in houses.iter().enumerate() {
            self.houses.stale |= Mask::from(own & cells != 0) << house;
        }
        self.locked.stale |= values;
        self.values.stale |= values;
        (self.has_pair_exclusion, self.state) = (None, State::Current);
    }

    /// The values that may have locked candidates.
    pub(crate) fn locked_values(&mut self, board: &PencilMarks) -> Mask {
        let side = board.geometry.side();
        let Some(planes) = self.planes(board) else { return all_below(side) };
        self.locked.get(side, |value| planes.has_lock(value))
    }

    /// The values that may lose a place to an argument about that value alone.
    pub(crate) fn reducible_values(&mut self, board: &PencilMarks) -> Mask {
        let side = board.geometry.side();
        let Some(planes) = self.planes(board) else { return all_below(side) };
        self.values.get(side, |value| planes.has_place_in_no_template(value))
    }

    /// The houses that may lose a candidate to an argument about that house alone.
    pub(crate) fn reducible_houses(
        &mut self,
        board: &PencilMarks,
    ) -> impl Iterator<Item = usize> + use<> {
        let (count, solution) = (board.geometry.count(), self.solution);
        let (few, all) = match self.planes(board).filter(|_| !solution.is_empty()) {
            Some(planes) => (self.houses.get(count, |it| planes.has_subset(it, solution)), 0..0),
            None => (0, 0..count),
        };
        members(few).chain(all)
    }

    /// Whether there may be an aligned pair exclusion. An xy-wing or xyz-wing is one too.
    pub(crate) fn may_exclude_by_pair(&mut self, board: &PencilMarks) -> bool {
        let solution = self.solution;
        self.planes(board).is_none_or(|planes| {
            *self.has_pair_exclusion.get_or_insert_with(|| planes.has_exclusion(2, solution))
        })
    }

    /// Whether there may be an aligned triple exclusion.
    pub(crate) fn may_exclude_by_triple(&mut self, board: &PencilMarks) -> bool {
        let solution = self.solution;
        self.planes(board).is_none_or(|planes| planes.has_exclusion(3, solution))
    }
}

#[cfg(test)]
mod tests;
