//! Further solutions from one, by Kempe-chain swaps.
//!
//! Take two values, and join two cells that hold them whenever they share a house. A connected set
//! of such cells is a *chain*. Swapping the two values throughout one keeps every house complete,
//! so it gives another solution unless the chain has a given. Large boards with several solutions
//! nearly always have such a chain, and looking for one takes far less time than a search.

use search_kit::bits;

use super::domains::{Domains, ROW};

/// A solution, with the cell where each house has each value.
pub(super) struct Swaps<'a> {
    board: &'a Domains<'a>,
    solution: &'a [u8],
    /// By value, then house.
    cells: Vec<u16>,
}

impl<'a> Swaps<'a> {
    /// `solution` must be a solution of `board`. `None` if a swap might break one of its rules.
    pub(super) fn new(board: &'a Domains<'a>, solution: &'a [u8]) -> Option<Self> {
        let houses = Some(board.houses).filter(|houses| houses.allows_digit_swaps())?;
        let mut cells = vec![0; houses.side() * houses.count()];
        for (cell, &value) in solution.iter().enumerate() {
            for house in houses.houses_of(cell) {
                cells[usize::from(value - 1) * houses.count() + house] = cell as u16;
            }
        }
        Some(Self { board, solution, cells })
    }

    /// The solutions that are one swap away.
    pub(super) fn neighbours(&self) -> impl Iterator<Item = Vec<u8>> {
        self.pairs().flat_map(move |pair| {
            self.chains(pair).into_iter().map(move |chain| {
                let mut other = self.solution.to_vec();
                for row in bits(chain) {
                    other.swap(self.cell_of(pair[0], row), self.cell_of(pair[1], row));
                }
                other
            })
        })
    }

    /// A number that the solutions reach at least: chains that share no value swap independently.
    pub(super) fn lower_bound(&self) -> u64 {
        let mut is_used = [false; 65];
        let mut least = 1u64;
        for pair in self.pairs() {
            if pair.iter().all(|&value| !is_used[usize::from(value)]) {
                let chains = self.chains(pair).len();
                least = least.saturating_mul(1 << chains);
                pair.iter().for_each(|&value| is_used[usize::from(value)] = chains > 0);
            }
        }
        least
    }

    fn pairs(&self) -> impl Iterator<Item = [u8; 2]> + use<> {
        (1..=self.board.houses.side() as u8).flat_map(|high| (1..high).map(move |low| [low, high]))
    }

    fn cell_of(&self, value: u8, house: usize) -> usize {
        self.cells[usize::from(value - 1) * self.board.houses.count() + house].into()
    }

    /// The chains of these two values in which every cell may take the other. A chain has both
    /// values in each of its rows, so it is given as the mask of those.
    fn chains(&self, [one, other]: [u8; 2]) -> Vec<u64> {
        let houses = self.board.houses;
        let both = 1 << (one - 1) | 1 << (other - 1);
        let may_swap =
            |value, row| self.board.candidates()[self.cell_of(value, row)] & both == both;
        let is_free = |row| u64::from(may_swap(one, row) & may_swap(other, row)) << row;
        let mut free_rows: u64 = houses.partition(ROW).map(is_free).sum();
        let joined_rows = |row| {
            let mut rows = 0;
            for (value, partner) in [(one, other), (other, one)] {
                for house in houses.houses_of(self.cell_of(value, row)) {
                    rows |= 1 << houses.padded(self.cell_of(partner, house))[ROW];
                }
            }
            rows
        };
        let mut chains = Vec::new();
        while free_rows.count_ones() > 1 {
            let mut chain = free_rows & free_rows.wrapping_neg();
            let mut newest = chain;
            while newest != 0 && chain & !free_rows == 0 {
                newest = bits(newest).fold(0, |rows, row| rows | joined_rows(row)) & !chain;
                chain |= newest;
            }
            if chain & !free_rows == 0 {
                chains.push(chain);
            }
            free_rows &= !chain;
        }
        chains
    }
}
