//! Frontier-based counting: dynamic programming over a broken profile, also known as the
//! transfer-matrix method.
//!
//! The cells are taken in order, and each chooses its edges to later cells. What has been drawn is
//! a set of fragments of the path, and all that matters to the rest of the board is: where each
//! fragment crosses the frontier, which gap it belongs to, and how many cells each gap has used.
//! Partial solutions that agree on those are counted together, so the work grows with the width of
//! the board and not with the number of solutions.
//!
//! A *key* has a slot for each cell of the frontier, and then the count of cells for each label.
//! The slot of a given has a bit for each gap that has reached it.

mod plan;
mod table;

use grid_core::{Budget, Count, Stop};

use crate::map::Map;
use plan::{CellOrder, GapUse, PlannedCell};
use table::StateTable;

/// The slot of an empty cell with no edge yet, and of one with both of its edges.
const UNTOUCHED: u16 = 0;
const SATURATED: u16 = 1;
/// Far ends of a fragment that are not slots: a given, and an end of the whole path.
const AT_GIVEN: u8 = 254;
const AT_FREE_END: u8 = 255;

/// The slot of a cell with one edge: a tip of a fragment.
fn tip(label: u8, far_end: u8) -> u16 {
    u16::from_be_bytes([label + 1, far_end])
}

/// The label and the far end, if this slot is a tip.
fn as_tip(slot: u16) -> Option<(u8, u8)> {
    let [label, far_end] = slot.to_be_bytes();
    Some((label.checked_sub(1)?, far_end))
}

/// How far a count has come.
pub(crate) enum CountStatus {
    Done(Count),
    Paused,
    /// The frontier has outgrown its memory.
    GivenUp,
}

pub(crate) struct FrontierCounter {
    plan: CellOrder,
    /// The states before the cell in hand, and after it.
    before: StateTable,
    after: StateTable,
    cell: usize,
    state: usize,
    /// A key for each depth of [`Expansion::choose`].
    scratch: Vec<u16>,
    /// With no givens, nothing says which way a path runs, and each is two solutions.
    is_reversible: bool,
    /// The count is given up if the two tables outgrow this.
    max_bytes: usize,
}

impl FrontierCounter {
    /// A counter for a map of two cells or more, whose consecutive givens touch. `None` if too
    /// many gaps overlap.
    pub(crate) fn new(
        map: &Map,
        max_bytes: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        Ok(CellOrder::new(map, budget)?.map(|plan| {
            let key_length = (plan.slots + plan.labels).next_multiple_of(4);
            let (before, mut after) =
                (StateTable::start(key_length), StateTable::start(key_length));
            after.follow(&before);
            let (scratch, is_reversible) = (vec![0; 3 * key_length], !map.has_givens());
            Self { plan, before, after, cell: 0, state: 0, scratch, is_reversible, max_bytes }
        }))
    }

    /// Counts on until the budget has spent `until`.
    pub(crate) fn run(&mut self, until: u64, budget: &mut Budget) -> Result<CountStatus, Stop> {
        while self.cell < self.plan.cells.len() && self.before.len() > 0 {
            if budget.spent() >= until {
                return Ok(CountStatus::Paused);
            }
            if self.bytes() > self.max_bytes {
                return Ok(CountStatus::GivenUp);
            }
            let (key, ways) = (self.before.key(self.state), self.before.count(self.state));
            let (plan, after) = (&self.plan, &mut self.after);
            let cell = &plan.cells[self.cell];
            let mut expansion = Expansion { plan, cell, ways, after, length: key.len(), work: 2 };
            self.scratch[..key.len()].copy_from_slice(key);
            expansion.choose(&mut self.scratch, &cell.later);
            budget.spend(expansion.work)?;
            self.state += 1;
            if self.state == self.before.len() {
                std::mem::swap(&mut self.before, &mut self.after);
                self.after.follow(&self.before);
                (self.cell, self.state) = (self.cell + 1, 0);
            }
        }
        Ok(CountStatus::Done(self.total()))
    }

    /// The memory that its two tables hold.
    pub(crate) fn bytes(&self) -> usize {
        self.before.bytes() + self.after.bytes()
    }

    /// Past the last cell every key is all zeros, so there is one state or none.
    fn total(&self) -> Count {
        if self.before.len() == 0 {
            return Count::exact(0);
        }
        let total = table::to_big(self.before.count(0)) << u32::from(self.is_reversible);
        Count::from_digits(&total.to_string()).expect("these are digits")
    }
}

/// All the ways to take one cell from one state.
struct Expansion<'a> {
    plan: &'a CellOrder,
    cell: &'a PlannedCell,
    ways: &'a [u64],
    after: &'a mut StateTable,
    length: usize,
    work: u64,
}

impl Expansion<'_> {
    /// Tries every set of edges to the `later` cells. Overwrites the key, which starts `keys`.
    fn choose(&mut self, keys: &mut [u16], later: &[usize]) {
        let (key, deeper) = keys.split_at_mut(self.length);
        let (cell, here) = (self.cell, key[self.cell.slot]);
        let is_done =
            if cell.is_given { here + 1 == 1 << cell.gaps.len() } else { here == SATURATED };
        for (index, &next) in later.iter().enumerate().filter(|_| !is_done) {
            let next = &self.plan.cells[next];
            let label = as_tip(here).or(as_tip(key[next.slot])).map(|(label, _)| label);
            for gap_use in
                cell.gaps.iter().filter(|gap_use| label.is_none_or(|only| only == gap_use.label))
            {
                deeper[..self.length].copy_from_slice(key);
                self.work += 1;
                if self.draw_edge(&mut deeper[..self.length], next, gap_use).is_some() {
                    self.choose(deeper, &later[index + 1..]);
                }
            }
        }
        if (is_done || self.end_path(key).is_some()) && self.leave(key) {
            self.after.add(key, self.ways);
            self.work += 3 + (self.length / 8 + self.ways.len() / 4) as u64;
        }
    }

    fn draw_edge(&self, key: &mut [u16], next: &PlannedCell, gap_use: &GapUse) -> Option<()> {
        let closes_loop =
            as_tip(key[next.slot]).is_some_and(|(_, far)| far == self.cell.slot as u8);
        if closes_loop || self.cell.is_given && next.is_given {
            return None;
        }
        let ends = [self.attach(key, self.cell, gap_use)?, self.attach(key, next, gap_use)?];
        self.join(key, ends, gap_use)
    }

    /// Gives a cell one more edge of a gap, and returns the far end of what that edge extends.
    fn attach(&self, key: &mut [u16], cell: &PlannedCell, gap_use: &GapUse) -> Option<u8> {
        let which = cell.gaps.iter().position(|other| other.label == gap_use.label)?;
        let slot = key[cell.slot];
        if cell.is_given {
            key[cell.slot] |= 1 << which;
            (key[cell.slot] != slot).then_some(AT_GIVEN)
        } else if slot == UNTOUCHED {
            let used = &mut key[self.plan.slots + usize::from(gap_use.label)];
            *used += 1;
            (*used <= gap_use.size).then_some(cell.slot as u8)
        } else {
            key[cell.slot] = SATURATED;
            as_tip(slot).filter(|&(label, _)| label == gap_use.label).map(|(_, far_end)| far_end)
        }
    }

    /// Records a fragment with these ends. If neither is a tip, it must be the gap's whole route.
    fn join(&self, key: &mut [u16], [one, other]: [u8; 2], gap_use: &GapUse) -> Option<()> {
        for (end, far_end) in [(one, other), (other, one)] {
            if end < AT_GIVEN {
                key[usize::from(end)] = tip(gap_use.label, far_end);
            }
        }
        let (slots, used) = key.split_at(self.plan.slots);
        let is_whole = || {
            let free_ends = u8::from(one == AT_FREE_END) + u8::from(other == AT_FREE_END);
            let is_other_tip =
                |&slot| as_tip(slot).is_some_and(|(label, _)| label == gap_use.label);
            used[usize::from(gap_use.label)] == gap_use.size
                && free_ends == gap_use.free_ends
                && !slots.iter().any(is_other_tip)
        };
        (one.min(other) < AT_GIVEN || is_whole()).then_some(())
    }

    /// Lets the whole path end at this cell, if it has one edge and its gap has an end to spare.
    fn end_path(&self, key: &mut [u16]) -> Option<()> {
        let (label, far_end) = as_tip(key[self.cell.slot])?;
        let gap_use =
            self.cell.gaps.iter().find(|gap_use| gap_use.label == label && gap_use.may_end)?;
        let ended = key[..self.plan.slots].iter().filter(|&&slot| slot == tip(label, AT_FREE_END));
        if ended.count() >= gap_use.free_ends.into() {
            return None;
        }
        key[self.cell.slot] = SATURATED;
        self.join(key, [far_end, AT_FREE_END], gap_use)
    }

    /// Takes the cell off the frontier. False if some gap can no longer get all its cells.
    fn leave(&self, key: &mut [u16]) -> bool {
        key[self.cell.slot] = UNTOUCHED;
        self.cell.gaps.iter().all(|gap_use| {
            let used = &mut key[self.plan.slots + usize::from(gap_use.label)];
            let is_enough = *used >= gap_use.least;
            if gap_use.is_last {
                *used = 0;
            }
            is_enough
        })
    }
}
