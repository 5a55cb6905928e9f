//! Repairing every row by swaps within columns.
//!
//! The rows are settled one after another, each by swaps with the rows that come after it. The last
//! have few rows to swap with, so those are chosen to have as many blanks as possible facing each
//! other. When one of them fails, the search goes back a few rows and makes a random swap there.

use grid_core::{Budget, Stop};
use search_kit::{Rng, bit_set};

use super::initial::FIXED;
use super::subset::{Subsets, Swap};
use crate::bits;

/// So many rows at the end are chosen to face each other, starting from the best pair that
/// includes one of the `ANCHORS` rows with most blanks.
const CHOSEN_ROWS: usize = 8;
const ANCHORS: usize = 16;

/// A blank looks for one to swap with among this many rows. More finds more swaps in a square with
/// few blanks, and takes longer to list them.
const MAX_PARTNER_ROWS: usize = 24;

/// A row gets this many tries for each row that it can swap with, up to a limit, before the search
/// backtracks. An attempt ends after `BACKTRACKS_FOR_EACH_ROW` backtracks for each row.
const TRIES_FOR_EACH_ROW: usize = 4;
const MAX_TRIES: usize = 64;
const BACKTRACKS_FOR_EACH_ROW: usize = 10;

/// The movable numbers of a square, and how far each row is from its total.
pub(super) struct Rows<'a> {
    order: usize,
    cells: &'a mut [i32],
    excess: Vec<i64>,
    /// In an associative square each swap is mirrored, and only the top half needs settling.
    is_paired: bool,
    subsets: Subsets,
}

impl<'a> Rows<'a> {
    /// For numbers from 0 to `range`, and one need for each row.
    pub(super) fn new(cells: &'a mut [i32], needs: &[i64], range: i64, is_paired: bool) -> Self {
        let order = needs.len();
        let excess = |(row, need): (&[i32], &i64)| {
            row.iter().map(|&number| i64::from(number.max(0))).sum::<i64>() - need
        };
        let excess = cells.chunks(order).zip(needs).map(excess).collect();
        Self { order, cells, excess, is_paired, subsets: Subsets::new(range) }
    }

    /// Makes every excess 0. False if it runs out of backtracks.
    pub(super) fn repair(&mut self, rng: &mut Rng, budget: &mut Budget) -> Result<bool, Stop> {
        budget.spend(self.cells.len() as u64 / 8)?;
        let sequence = self.sequence();
        let (mut settled, mut backtracks) = (0, 0);
        while let Some((&row, later)) = sequence[settled..].split_first() {
            let tries = (TRIES_FOR_EACH_ROW * later.len().saturating_sub(1)).clamp(1, MAX_TRIES);
            if self.settle(row, later, tries, rng, budget)? {
                settled += 1;
                continue;
            }
            backtracks += 1;
            if backtracks > BACKTRACKS_FOR_EACH_ROW * self.order || sequence.len() < 2 {
                return Ok(false);
            }
            // Mostly one row back, and now and then a good many.
            let depth = 1 + (0..settled).take_while(|_| rng.below(2) > 0).count();
            let back = settled.saturating_sub(depth);
            self.list_swaps(sequence[back], &sequence[settled.max(back + 1)..], None, rng);
            self.subsets.choose_one(rng);
            self.swap_chosen(sequence[back]);
            settled = back;
        }
        Ok(true)
    }

    /// The rows that have movable numbers or are wrong, in the order in which to settle them.
    fn sequence(&self) -> Vec<usize> {
        let rows = if self.is_paired { self.order / 2 } else { self.order };
        let words = self.order.div_ceil(64);
        let mut masks = Vec::with_capacity(rows * words);
        for cells in self.cells.chunks(self.order).take(rows).flat_map(|row| row.chunks(64)) {
            let mut flags = [0; 64];
            flags.iter_mut().zip(cells).for_each(|(flag, &cell)| *flag = u8::from(cell != FIXED));
            masks.push(bits::pack(&flags));
        }
        let mask = |row: usize| &masks[row * words..][..words];
        let facing = |row: usize, others: &[u64]| {
            mask(row).iter().zip(others).map(|(a, b)| (a & b).count_ones()).sum::<u32>()
        };
        let mut sequence: Vec<usize> = (0..rows).collect();
        sequence.retain(|&row| self.excess[row] != 0 || bit_set::count(mask(row)) > 0);
        sequence.sort_by_cached_key(|&row| bit_set::count(mask(row)));
        let best_facing = |anchor: usize| {
            sequence
                .iter()
                .filter(|&&row| row != anchor)
                .map(|&row| facing(row, mask(anchor)))
                .max()
        };
        let anchors = sequence.len().saturating_sub(ANCHORS)..sequence.len();
        let mut next = anchors.max_by_key(|&index| best_facing(sequence[index]));
        let (mut covered, mut last_ones) = (vec![0; words], Vec::new());
        while let Some(index) = next.filter(|_| last_ones.len() < CHOSEN_ROWS) {
            let row = sequence.remove(index);
            covered.iter_mut().zip(mask(row)).for_each(|(covered, own)| *covered |= own);
            last_ones.push(row);
            next = (0..sequence.len()).max_by_key(|&index| facing(sequence[index], &covered));
        }
        sequence.extend(last_ones.into_iter().rev());
        sequence
    }

    /// Tries to bring one row's excess to 0. A try that fails still brings it nearer.
    fn settle(
        &mut self,
        row: usize,
        later: &[usize],
        tries: usize,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        if later.is_empty() && self.is_paired {
            self.settle_with_mirror(row);
        }
        for attempt in 0..if later.is_empty() { 0 } else { tries } {
            let excess = self.excess[row];
            if excess == 0 {
                break;
            }
            // The first try hands the excess to a row that is short of it, so none piles up.
            let some = [(); 3].map(|()| later[rng.below(later.len())]);
            let preferred =
                some.into_iter().min_by_key(|&other| self.excess[other] * excess.signum());
            self.list_swaps(row, later, preferred.filter(|_| attempt % 4 == 0), rng);
            if !self.subsets.find(-excess) {
                self.subsets.approach(-excess);
            }
            self.swap_chosen(row);
            budget.spend(self.subsets.take_work())?;
        }
        budget.spend(4)?;
        Ok(self.excess[row] == 0)
    }

    /// The last row of the top half swaps with the middle row, whose total is right whatever it
    /// holds; or else with its own mirror image, which changes it twice with each swap.
    fn settle_with_mirror(&mut self, row: usize) {
        let order = self.order;
        let (other, times) = if order % 2 == 1 { (order / 2, 1) } else { (order - 1 - row, 2) };
        let [own, facing] = [row, other].map(|row| &self.cells[row * order..][..order / 2]);
        self.subsets.list(own, facing, other);
        if self.excess[row] % times == 0 && self.subsets.find(-self.excess[row] / times) {
            self.swap_chosen(row);
        }
    }

    /// Lists one swap for each movable number of `row`: with `preferred` where that can be, and
    /// otherwise with any of `later`.
    fn list_swaps(&mut self, row: usize, later: &[usize], preferred: Option<usize>, rng: &mut Rng) {
        let (order, cells) = (self.order, &*self.cells);
        let own = &cells[row * order..][..order];
        if let Some(preferred) = preferred {
            self.subsets.list(own, &cells[preferred * order..][..order], preferred);
            if self.subsets.has_plenty() || later.len() == 1 {
                return;
            }
        }
        self.subsets.relist(own, |column| {
            let first = rng.below(later.len());
            let others = later[first..].iter().chain(&later[..first]).take(MAX_PARTNER_ROWS);
            let mut others =
                preferred.iter().chain(others).map(|&other| (other, cells[other * order + column]));
            let (other, number) = others.find(|&(_, number)| number != FIXED)?;
            Some(Swap::new(column, other, number - own[column]))
        });
    }

    fn swap_chosen(&mut self, row: usize) {
        let (order, last) = (self.order, self.cells.len() - 1);
        for swap in self.subsets.chosen() {
            let (own, facing) = (row * order + swap.column(), swap.other() * order + swap.column());
            self.cells.swap(own, facing);
            self.excess[row] += swap.gain();
            self.excess[swap.other()] -= swap.gain();
            if self.is_paired {
                self.cells.swap(last - own, last - facing);
                self.excess[order - 1 - row] -= swap.gain();
                self.excess[order - 1 - swap.other()] += swap.gain();
            }
        }
    }
}
