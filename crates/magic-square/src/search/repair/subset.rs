//! Subset sum by meet in the middle, over the swaps that are open to one row.
//!
//! A few of the smallest swaps are set aside, just enough for their subsets to reach nearly every
//! total in their span. The others are taken greedily to bring the target into the middle of that
//! span. The small ones are then cut in two halves that meet in a hash table.

use search_kit::Rng;

/// At most this many swaps are searched exactly, in two lists of 2¹² totals. Two more double that.
const MAX_EXACT: usize = 24;

/// The table has this many more bits than a half has swaps, so that few totals collide.
const SPARE_BITS: usize = 3;

/// A column, the row to swap with there, and what that adds to the row being settled.
#[derive(Clone, Copy, Default)]
pub(super) struct Swap {
    column: u16,
    other: u16,
    gain: i32,
}

impl Swap {
    pub(super) fn new(column: usize, other: usize, gain: i32) -> Self {
        Self { column: column as u16, other: other as u16, gain }
    }

    pub(super) fn column(self) -> usize {
        self.column.into()
    }

    pub(super) fn other(self) -> usize {
        self.other.into()
    }

    pub(super) fn gain(self) -> i64 {
        self.gain.into()
    }
}

#[derive(Default)]
pub(super) struct Subsets {
    range: i64,
    /// The swaps on offer are the first `count`.
    swaps: Vec<Swap>,
    count: usize,
    chosen: Vec<Swap>,
    totals: [Vec<i64>; 2],
    /// Indexes into the first list of totals. Stale entries are harmless, so it is never cleared.
    table: Vec<u16>,
    work: usize,
}

impl Subsets {
    /// For numbers from 0 to `range`.
    pub(super) fn new(range: i64) -> Self {
        Self { range, ..Self::default() }
    }

    /// Lists the swaps with row `other`, which holds `facing`. A negative cell takes no part.
    pub(super) fn list(&mut self, own: &[i32], facing: &[i32], other: usize) {
        self.swaps.resize(self.swaps.len().max(own.len() + 1), Swap::default());
        let mut count = 0;
        for (column, (&own, &facing)) in own.iter().zip(facing).enumerate() {
            self.swaps[count] = Swap::new(column, other, facing - own);
            count += usize::from((own | facing) >= 0);
        }
        self.count = count;
        self.work += own.len();
    }

    /// Lists what `swap` makes of each column that takes part.
    pub(super) fn relist(&mut self, own: &[i32], swap: impl FnMut(usize) -> Option<Swap>) {
        self.swaps.clear();
        self.swaps.extend((0..own.len()).filter(|&column| own[column] >= 0).filter_map(swap));
        self.count = self.swaps.len();
        self.work += own.len() + 10 * self.count;
    }

    /// Whether the subsets of the listed swaps far outnumber their totals.
    pub(super) fn has_plenty(&self) -> bool {
        self.count > (self.range + 1).ilog2() as usize + 2
    }

    pub(super) fn chosen(&self) -> &[Swap] {
        &self.chosen
    }

    pub(super) fn take_work(&mut self) -> u64 {
        4 + std::mem::take(&mut self.work) as u64 / 6
    }

    pub(super) fn choose_one(&mut self, rng: &mut Rng) {
        self.chosen.clear();
        self.chosen.extend(self.swaps[..self.count].get(rng.below(self.count)));
    }

    /// Chooses swaps whose gains come near `target`.
    pub(super) fn approach(&mut self, target: i64) {
        self.take_greedily(0, target);
    }

    /// Chooses swaps whose gains add up to `target`, if it can.
    pub(super) fn find(&mut self, target: i64) -> bool {
        let exact = self.set_aside();
        let middle = self.swaps[..exact].iter().map(|swap| swap.gain()).sum::<i64>() / 2;
        let target = middle + self.take_greedily(exact, target - middle);
        let reach: i64 = self.swaps[..exact].iter().map(|swap| i64::from(swap.gain.abs())).sum();
        if (target - middle).abs() > reach / 2 + 1 {
            return false;
        }
        let halves = self.swaps[..exact].split_at(exact / 2);
        for (totals, swaps) in self.totals.iter_mut().zip([halves.0, halves.1]) {
            totals.resize(totals.len().max(1 << swaps.len()), 0);
            for (index, swap) in swaps.iter().enumerate() {
                let (without, with) = totals.split_at_mut(1 << index);
                with.iter_mut().zip(without).for_each(|(to, from)| *to = *from + swap.gain());
            }
        }
        let (first, second) =
            (&self.totals[0][..1 << halves.0.len()], &self.totals[1][..1 << halves.1.len()]);
        self.work += 2 * (first.len() + second.len());
        let bits = halves.0.len() + SPARE_BITS;
        self.table.resize(self.table.len().max(1 << bits), 0);
        let slot = |total: i64| {
            ((total as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize
        };
        for (subset, &total) in first.iter().enumerate() {
            self.table[slot(total)] = subset as u16;
        }
        let meets = |(high, &total): (usize, &i64)| {
            let low = usize::from(self.table[slot(target - total)]) & (first.len() - 1);
            (first[low] == target - total).then_some(low | high << halves.0.len())
        };
        let Some(subset) = second.iter().enumerate().find_map(meets) else { return false };
        self.chosen
            .extend((0..exact).filter(|bit| subset >> bit & 1 == 1).map(|bit| self.swaps[bit]));
        true
    }

    /// Moves the swaps to be searched exactly to the front, and returns how many they are.
    fn set_aside(&mut self) -> usize {
        // The smallest twenty of `count` differences span about 32 × range / count.
        let span = 32 * self.range / self.count.max(16) as i64;
        let wanted = ((span + 1).ilog2() as usize + 2).min(MAX_EXACT);
        if self.count <= wanted {
            return self.count;
        }
        let small = self.range * wanted as i64 * 3 / (4 * self.count as i64) + 1;
        let mut found = 0;
        for index in 0..self.count {
            if i64::from(self.swaps[index].gain.abs()) <= small {
                self.swaps.swap(found, index);
                found += 1;
                if found == wanted {
                    break;
                }
            }
        }
        wanted
    }

    /// Chooses each swap from `first` on that brings `target` nearer to 0. Returns what is left.
    fn take_greedily(&mut self, first: usize, mut target: i64) -> i64 {
        self.chosen.clear();
        self.work += 2 * self.count;
        for &swap in &self.swaps[first..self.count] {
            let rest = target - swap.gain();
            if rest.abs() < target.abs() {
                target = rest;
                self.chosen.push(swap);
            }
        }
        target
    }
}
