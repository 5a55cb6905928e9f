//! The domain of each cell, which is its set of candidates, and constraint propagation on them.
//!
//! Singles take microseconds and always run. The rest runs after a first attempt has failed: locked
//! candidates, and [all-different filtering](super::matching). That matches cells with values in
//! each house, and for each value rows, columns and boxes with each other. It finds every naked or
//! hidden subset and every fish at once. It also refutes pigeonholes, such as six values with five
//! cells between them, on which clause learning takes exponential time.

use search_kit::bits;

use super::matching::{self, Contradiction};
use crate::Houses;
use crate::layout::NO_HOUSE;

/// The partitions of [`Houses::of_layout`].
pub(super) const ROW: usize = 0;
pub(super) const COLUMN: usize = 1;
pub(super) const BOX: usize = 2;

/// One entry for each house, and a spare one for [`NO_HOUSE`].
pub(super) type PerHouse<T> = [T; 256];

/// A board on which no single is left to place.
#[derive(Clone, Debug)]
pub(super) struct Domains<'a> {
    pub(super) houses: &'a Houses,
    /// A mask for each cell, with bit 0 for the value 1.
    candidates: Vec<u64>,
    /// The cells that have several candidates, in reading order.
    open: Vec<u16>,
    /// The values that each house holds.
    placed: PerHouse<u64>,
}

impl<'a> Domains<'a> {
    /// The board with these values, 0 for a blank.
    pub(super) fn new(houses: &'a Houses, cells: &[u8]) -> Result<Self, Contradiction> {
        let all = houses.all_values();
        let candidates = |&value: &u8| match value {
            0 => all,
            _ => all & 1u64.unbounded_shl(u32::from(value) - 1),
        };
        Self::from_candidates(houses, cells.iter().map(candidates).collect())
    }

    pub(super) fn from_candidates(
        houses: &'a Houses,
        candidates: Vec<u64>,
    ) -> Result<Self, Contradiction> {
        let open = (0..candidates.len() as u16).collect();
        let mut board = Self { houses, candidates, open, placed: [0; 256] };
        board.place_singles()?;
        Ok(board)
    }

    pub(super) fn candidates(&self) -> &[u64] {
        &self.candidates
    }

    pub(super) fn open_cells(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.open.iter().map(|&cell| usize::from(cell))
    }

    /// The number of candidates in the open cells.
    pub(super) fn candidate_count(&self) -> usize {
        self.open_cells().map(|cell| self.candidates[cell].count_ones() as usize).sum()
    }

    /// The candidates in an open cell, on average.
    pub(super) fn mean_candidates(&self) -> f32 {
        self.candidate_count() as f32 / self.open.len() as f32
    }

    /// For each value, from 0, the positions in a house where it is a candidate.
    pub(super) fn places(&self, house: usize) -> [u64; 64] {
        let mut masks = [0; 64];
        for (mask, &cell) in masks.iter_mut().zip(self.houses.cells_of(house)) {
            *mask = self.candidates[usize::from(cell)];
        }
        transpose(&mut masks);
        masks
    }

    /// The values that a house lacks.
    pub(super) fn missing(&self, house: usize) -> u64 {
        self.houses.all_values() & !self.placed[house]
    }

    pub(super) fn is_full(&self) -> bool {
        self.open.is_empty()
    }

    /// The values of the cells, 0 for an open one.
    pub(super) fn values(&self) -> Vec<u8> {
        let value = |mask: &u64| if mask.is_power_of_two() { mask.ilog2() as u8 + 1 } else { 0 };
        self.candidates.iter().map(value).collect()
    }

    /// This board with `solution`, which must be one, written in all but the `free` cells.
    pub(super) fn freeing(&self, solution: &[u8], free: &[usize]) -> Self {
        let mut candidates: Vec<u64> = solution.iter().map(|value| 1 << (value - 1)).collect();
        free.iter().for_each(|&cell| candidates[cell] = self.candidates[cell]);
        Self::from_candidates(self.houses, candidates).expect("a solution has no contradiction")
    }

    /// Whether `values` is a solution.
    pub(super) fn is_solved_by(&self, values: &[u8]) -> bool {
        let fits = |(&value, &mask): (&u8, &u64)| {
            (1..=64).contains(&value) && mask >> (value - 1) & 1u64 == 1
        };
        values.len() == self.candidates.len()
            && values.iter().zip(&self.candidates).all(fits)
            && Self::new(self.houses, values).is_ok()
    }

    /// One round of every deduction. True if it removed a candidate, so that another may too.
    pub(super) fn deduce(&mut self) -> Result<bool, Contradiction> {
        let before = self.candidate_count();
        self.lock_candidates();
        self.place_singles()?;
        self.match_cells_with_values()?;
        self.place_singles()?;
        for (one, other) in [(ROW, COLUMN), (ROW, BOX), (COLUMN, BOX)] {
            self.match_houses(one, other)?;
        }
        self.place_singles()?;
        Ok(self.candidate_count() < before)
    }

    fn place_singles(&mut self) -> Result<(), Contradiction> {
        while self.place_naked_singles()? || self.mark_hidden_singles()? {}
        Ok(())
    }

    fn place_naked_singles(&mut self) -> Result<bool, Contradiction> {
        let mut still_open = 0;
        for index in 0..self.open.len() {
            let cell = usize::from(self.open[index]);
            let houses = self.houses.padded(cell);
            let taken = houses.iter().fold(0, |taken, &house| taken | self.placed[house]);
            let mask = self.candidates[cell] & !taken;
            self.candidates[cell] = mask;
            if mask == 0 {
                return Err(Contradiction);
            } else if mask.is_power_of_two() {
                houses.iter().for_each(|&house| self.placed[house] |= mask);
                self.placed[usize::from(NO_HOUSE)] = 0;
            } else {
                self.open[still_open] = cell as u16;
                still_open += 1;
            }
        }
        let placed_any = still_open < self.open.len();
        self.open.truncate(still_open);
        Ok(placed_any)
    }

    /// Leaves each cell that is a value's only place in some house with that value alone.
    fn mark_hidden_singles(&mut self) -> Result<bool, Contradiction> {
        let (mut once, mut twice): (PerHouse<u64>, PerHouse<u64>) = ([0; 256], [0; 256]);
        for cell in self.open_cells() {
            for house in self.houses.houses_of(cell) {
                twice[house] |= once[house] & self.candidates[cell];
                once[house] |= self.candidates[cell];
            }
        }
        let mut marked_any = false;
        for house in 0..self.houses.count() {
            if once[house] != self.missing(house) {
                return Err(Contradiction);
            }
            for value in bits(once[house] & !twice[house]) {
                let mut cells = self.houses.cells_of(house).iter().map(|&cell| usize::from(cell));
                let place = cells.find(|&cell| self.candidates[cell] >> value & 1 == 1);
                self.candidates[place.ok_or(Contradiction)?] = 1 << value;
                marked_any = true;
            }
        }
        Ok(marked_any)
    }

    /// Where all of a value's places in one house lie in a second, clears the rest of the second.
    fn lock_candidates(&mut self) {
        let houses = self.houses;
        let cells_of = |house| houses.cells_of(house).iter().map(|&cell| usize::from(cell));
        for house in 0..houses.count() {
            let mut crossed = Vec::new();
            let mut shared: PerHouse<u8> = [0; 256];
            for other in cells_of(house).flat_map(|cell| houses.houses_of(cell)) {
                shared[other] += 1;
                if shared[other] == 2 && other != house {
                    crossed.push(other);
                }
            }
            for other in crossed {
                let outside = cells_of(house).filter(|&cell| !houses.padded(cell).contains(&other));
                let free = outside.fold(0, |free, cell| free | self.candidates[cell]);
                let locked = self.missing(house) & !free;
                if locked != 0 {
                    for cell in
                        cells_of(other).filter(|&cell| !houses.padded(cell).contains(&house))
                    {
                        self.candidates[cell] &= !locked;
                    }
                }
            }
        }
    }

    /// In each house, every cell needs a value of its own.
    fn match_cells_with_values(&mut self) -> Result<(), Contradiction> {
        let mut masks = Vec::new();
        for house in 0..self.houses.count() {
            let cells = self.houses.cells_of(house).iter().map(|&cell| usize::from(cell));
            masks.clear();
            masks.extend(cells.clone().map(|cell| self.candidates[cell]));
            matching::prune(&mut masks)?;
            cells.zip(&masks).for_each(|(cell, &mask)| self.candidates[cell] = mask);
        }
        Ok(())
    }

    /// For each value, every house of one kind needs a house of the other kind of its own.
    fn match_houses(&mut self, one: usize, other: usize) -> Result<(), Contradiction> {
        let (houses, side) = (self.houses, self.houses.side());
        let pair = |cell| {
            (houses.padded(cell)[one] - one * side, houses.padded(cell)[other] - other * side)
        };
        let mut meetings = vec![0; side * side];
        for (cell, &mask) in self.candidates.iter().enumerate() {
            let (from, to) = pair(cell);
            bits(mask).for_each(|value| meetings[value * side + from] |= 1 << to);
        }
        let before = meetings.clone();
        meetings.chunks_mut(side).try_for_each(matching::prune)?;
        for (index, (&now, &before)) in meetings.iter().zip(&before).enumerate() {
            if now != before {
                let (value, from) = (index / side, index % side);
                let cells = houses.cells_of(one * side + from).iter().map(|&cell| cell.into());
                for cell in cells.filter(|&cell| now >> pair(cell).1 & 1 == 0) {
                    self.candidates[cell] &= !(1 << value);
                }
            }
        }
        Ok(())
    }
}

/// Mirrors a square of bits in its diagonal, by swapping ever smaller blocks.
fn transpose(rows: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for width in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << width;
        for block in rows.chunks_exact_mut(2 * width) {
            let (upper, lower) = block.split_at_mut(width);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> width ^ *lower) & mask;
                *upper ^= differences << width;
                *lower ^= differences;
            }
        }
    }
}
