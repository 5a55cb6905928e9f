//! A position as one bitboard for each value, and the tests that need no more than that.

use crate::bitboards::{Bitboards, CellSet, MAX_SIDE, cells_in};
use crate::bits::{Mask, bit, first, is_single, members};
use crate::geometry::HouseKind;
use crate::marks::{Candidate, PencilMarks};

/// The candidates of a board, value by value.
pub(crate) struct Planes<'a> {
    pub(super) board: &'a PencilMarks<'a>,
    pub(super) sets: &'a Bitboards,
    pub(super) cells_with: [CellSet; MAX_SIDE],
}

impl Planes<'_> {
    /// The cells that can take a value.
    pub(super) fn cells_with(board: &PencilMarks, value: usize) -> CellSet {
        let rows = board.geometry.houses_of_kind(HouseKind::Row).rev();
        let side = board.geometry.side() % Mask::BITS as usize;
        rows.fold(0, |below, row| below << side | CellSet::from(board.places(row, value)))
    }

    /// The cells with two values.
    pub(crate) fn pairs(&self) -> CellSet {
        let [singles, up_to_two, ..] = self.blanks_by_size();
        up_to_two ^ singles
    }

    /// The blanks with at most one value, at most two and at most three, and all of them.
    fn blanks_by_size(&self) -> [CellSet; 4] {
        let mut over = [0; 4];
        for cells in self.cells_with {
            (1..4).rev().for_each(|size| over[size] |= over[size - 1] & cells);
            over[0] |= cells;
        }
        [over[0] & !over[1], over[0] & !over[2], over[0] & !over[3], over[0]]
    }

    /// Whether a house has the value only where it meets another that has it elsewhere too.
    pub(super) fn has_lock(&self, value: usize) -> bool {
        let has = |cells: CellSet| cells & self.cells_with[value] != 0;
        let is_lock = |&[shared, one, other]: &[CellSet; 3]| has(shared) & (has(one) ^ has(other));
        self.cells_with[value] != 0
            && self.sets.intersections.iter().fold(false, |any, houses| any | is_lock(houses))
    }

    /// Whether some place of a value is in no *template*: a way to put it once in every house.
    pub(super) fn has_place_in_no_template(&self, value: usize) -> bool {
        let lacks = |house| (self.board.missing_values(house) >> value & 1) << house;
        let (open, houses) =
            (self.cells_with[value], self.board.geometry.houses().map(lacks).sum());
        let mut unused = open;
        while let Some(cell) = cells_in(unused).next() {
            let Some(template) = self.template(cell, open, houses) else { return true };
            unused &= !template;
        }
        false
    }

    /// `cell` and others of `open`, so that each of `houses` has one.
    fn template(&self, cell: usize, open: CellSet, houses: Mask) -> Option<CellSet> {
        let (open, houses) = (open & !self.sets.peers[cell], houses & !self.sets.houses_of[cell]);
        if houses == 0 {
            return Some(1 << cell);
        }
        let mut places = cells_in(open & self.sets.houses[first(houses)]);
        places.find_map(|next| self.template(next, open, houses)).map(|rest| rest | 1 << cell)
    }

    /// Whether some candidate of a house is in no way to fill that house.
    ///
    /// Each value points to the candidates of the cell that has it in the solution. A candidate is
    /// in some filling if its arrow is on a cycle. The arrows are a matrix with a row of nine bits
    /// for each value, closed by Warshall's algorithm.
    pub(super) fn has_subset(&self, house: usize, solution: &[u8]) -> bool {
        const ROW: u128 = (1 << MAX_SIDE) - 1;
        const COLUMN: u128 = ((1 << (MAX_SIDE * MAX_SIDE)) - 1) / ROW;
        let geometry = self.board.geometry;
        let mut arrows = 0;
        for cell in (0..geometry.side()).map(|place| geometry.cell_at(house, place)) {
            let row = usize::from(solution[cell]).saturating_sub(1);
            arrows |= u128::from(self.board.values(cell)) << (MAX_SIDE * row);
        }
        let cross =
            |arrows: u128, at: usize| (arrows >> at & COLUMN, arrows >> (MAX_SIDE * at) & ROW);
        for value in 0..MAX_SIDE {
            let (sources, targets) = cross(arrows, value);
            arrows |= sources * targets;
        }
        (0..MAX_SIDE).fold(false, |any, value| {
            let (sources, targets) = cross(arrows, value);
            any | (arrows & (sources * (ROW ^ targets)) != 0)
        })
    }

    /// Whether a false candidate leaves no way to fill `count - 1` other cells, 1 or 2, without
    /// emptying a *witness*: a cell of at most `count` values that sees them all.
    pub(super) fn has_exclusion(&self, count: usize, solution: &[u8]) -> bool {
        let (by_size, peers) = (self.blanks_by_size(), &self.sets.peers);
        cells_in(by_size[3]).any(|cell| {
            let witnesses = peers[cell] & by_size[count - 1];
            let (mut once, mut partners) = (0, 0);
            for witness in cells_in(witnesses) {
                partners |= once & peers[witness] & !(1 << cell);
                once |= peers[witness] & by_size[3];
            }
            let truth = solution.get(cell).map_or(0, |&value| bit(value.into()) >> 1);
            let mut values = members(self.board.values(cell) & !truth);
            partners != 0
                && values.any(|value| {
                    let mut open = self.cells_with;
                    open[value] &= !peers[cell];
                    if count == 2 {
                        let witnesses = witnesses & self.cells_with[value];
                        return partners & !self.fillable(open, bit(value), witnesses) != 0;
                    }
                    self.excludes_two(&open, value, witnesses, partners)
                })
        })
    }

    /// Whether two of `partners` cannot be filled from `open` once `taken` is used.
    fn excludes_two(
        &self,
        open: &[CellSet; MAX_SIDE],
        taken: usize,
        witnesses: CellSet,
        partners: CellSet,
    ) -> bool {
        cells_in(partners).any(|second| {
            let witnesses = witnesses & self.sets.peers[second];
            let values = members(self.board.values(second));
            let mut thirds = partners & ((1 << second) - 1);
            for value in values.filter(|&value| open[value] >> second & 1 != 0) {
                if thirds == 0 {
                    break;
                }
                let mut open = *open;
                open[value] &= !self.sets.peers[second];
                thirds &= !self.fillable(open, bit(taken) | bit(value), witnesses);
            }
            thirds != 0
        })
    }

    /// The cells that have a value in `open` which, with `taken`, empties no witness in their sight.
    #[inline(always)]
    fn fillable(&self, mut open: [CellSet; MAX_SIDE], taken: Mask, witnesses: CellSet) -> CellSet {
        let mut blocked = 0;
        for witness in cells_in(witnesses) {
            let (left, sight) = (self.board.values(witness) & !taken, self.sets.peers[witness]);
            blocked |= if left == 0 { sight } else { 0 };
            open[first(left).min(MAX_SIDE - 1)] &= if is_single(left) { !sight } else { !0 };
        }
        open.iter().fold(0, |any, cells| any | cells) & !blocked
    }

    /// Whether a cell outside a cycle sees one of its values at both ends of these strong links.
    pub(crate) fn cycle_removes(
        &self,
        links: impl Iterator<Item = (Candidate, Candidate)>,
    ) -> bool {
        let (mut seeing, mut cells) = ([[0; 2]; MAX_SIDE], 0);
        for (lost, left) in links {
            seeing[lost.value][0] |= self.sets.peers[lost.cell];
            seeing[left.value][1] |= self.sets.peers[left.cell];
            cells |= 1 << lost.cell | 1 << left.cell;
        }
        let values = seeing.iter().zip(self.cells_with);
        values.fold(0, |all, ([lost, left], with)| all | lost & left & with) & !cells != 0
    }

    /// Whether one of `pairs`, the cells with two values, makes a wing that removes something with
    /// the almost locked set that has these values at these places.
    pub(crate) fn has_wing(
        &self,
        house: usize,
        places: Mask,
        values: Mask,
        pairs: CellSet,
    ) -> bool {
        // For each value, its candidates that see it throughout the set.
        let (mut seeing, mut outers) = (self.cells_with, 0);
        for cell in self.board.geometry.cells_at(house, places) {
            let (own, sight) = (self.board.values(cell), self.sets.peers[cell]);
            for (value, cells) in seeing.iter_mut().enumerate() {
                *cells &= sight | CellSet::from(own >> value & 1).wrapping_sub(1);
            }
        }
        let mut foreign = 0;
        for (value, cells) in seeing.iter().enumerate() {
            let is_foreign = CellSet::from(values >> value & 1).wrapping_sub(1);
            (outers, foreign) = (outers | cells, foreign | cells & is_foreign);
        }
        cells_in(outers & pairs & !foreign).any(|outer| {
            let own = self.board.values(outer);
            let [low, high] = [first(own), own.ilog2() as usize].map(|value| seeing[value]);
            let (takes_low, takes_high) = (low >> outer & 1 != 0, high >> outer & 1 != 0);
            let lost = if takes_low { high } else { 0 } | if takes_high { low } else { 0 };
            lost & self.sets.peers[outer] != 0
                || takes_low && takes_high && members(values & !own).any(|it| seeing[it] != 0)
        })
    }
}
