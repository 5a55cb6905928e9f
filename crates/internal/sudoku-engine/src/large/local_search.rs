//! Weighted local search, for boards with few givens.
//!
//! Every open cell always holds one of its candidates, clashes or not, and a *gap* is a value
//! that a house then lacks. A move takes a random gap and writes its value in the cell of that
//! house where it closes the most gaps and opens the fewest. Gaps that resist grow heavier, which
//! lifts the search out of dead ends, and weights fade again. It proves nothing, and it uses only
//! integers, so its course is the same on every machine.

use grid_core::{Budget, Stop};
use search_kit::{Rng, bits};

use super::board::{Board, PerHouse};
use crate::layout::NO_HOUSE;

/// What a gap weighs at first, and fades back to.
const BASE_WEIGHT: i32 = 100;

/// What a gap gains when no move for it is an improvement. More escapes sooner and wanders more.
const WEIGHT_GAIN: i32 = 28;

/// Gains between fadings, each of which halves what has been gained.
const GAINS_PER_FADING: u32 = 42;

/// The most weight that one move may open beyond what it closes.
const TOLERANCE: i32 = 150;

/// The cost of a move, in a budget's steps.
const STEPS_PER_MOVE: u64 = 8;

/// A value in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Need {
    house: u8,
    value: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct Supply {
    /// The positions in the house where the value is a candidate.
    places: u64,
    weight: i32,
    /// The exclusive or of the cells that hold the value: the cell itself, if there is one.
    holder: u16,
    /// The number of those cells.
    holders: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    /// The weight of the gaps that changing this cell would open.
    loss: i32,
    /// The move that last changed it.
    changed: u32,
    houses: [u8; 5],
    value: u8,
}

/// A local search in progress. Values here count from 0.
#[derive(Debug)]
pub(super) struct LocalSearch<'a> {
    board: &'a Board<'a>,
    cells: Vec<Cell>,
    /// By value, then house.
    supplies: Vec<Supply>,
    /// For each value and house: the weight if that is a gap, and otherwise 0.
    rewards: Vec<PerHouse<i32>>,
    /// Every gap, among former ones that are dropped when they are drawn.
    gaps: Vec<Need>,
    /// For each house, the values that are in `gaps`.
    listed: PerHouse<u64>,
    /// The needs that weigh more than at first.
    heavy: Vec<Need>,
    house_count: usize,
    moves: u32,
    gains: u32,
    rng: Rng,
}

impl<'a> LocalSearch<'a> {
    /// Fills the board greedily, ready to mend the clashes.
    pub(super) fn new(board: &'a Board<'a>, seed: u64) -> Self {
        let (houses, side) = (board.houses, board.houses.side());
        let cell = |cell| Cell { houses: houses.padded(cell).map(|h| h as u8), ..Cell::default() };
        let supply = Supply { weight: BASE_WEIGHT, ..Supply::default() };
        let mut search = Self {
            board,
            cells: (0..side * side).map(cell).collect(),
            supplies: vec![supply; side * houses.count()],
            rewards: vec![[0; 256]; side],
            gaps: Vec::new(),
            listed: [0; 256],
            heavy: Vec::new(),
            house_count: houses.count(),
            moves: 0,
            gains: 0,
            rng: Rng::new(seed),
        };
        for house in 0..houses.count() {
            let places = board.places(house);
            for value in bits(board.missing(house)) {
                let need = Need { house: house as u8, value: value as u8 };
                search.supply(need).places = places[value];
                search.open_gap(need);
            }
        }
        search.fill_greedily();
        search
    }

    /// Searches for about `slice` steps, and returns the solution if it gets there.
    pub(super) fn run(&mut self, slice: u64, budget: &mut Budget) -> Result<Option<Vec<u8>>, Stop> {
        for _ in 0..slice.div_ceil(STEPS_PER_MOVE) {
            budget.spend(STEPS_PER_MOVE)?;
            let Some(gap) = self.draw_gap() else { return Ok(Some(self.solution())) };
            match self.board.houses.extras().len() {
                0 => self.mend::<3>(gap),
                _ => self.mend::<5>(gap),
            }
        }
        Ok(None)
    }

    fn solution(&self) -> Vec<u8> {
        let mut values = self.board.values();
        self.board.open_cells().for_each(|cell| values[cell] = self.cells[cell].value + 1);
        values
    }

    /// Gives each open cell a candidate that as few of its houses hold as can be.
    fn fill_greedily(&mut self) {
        let mut held: PerHouse<u64> = [0; 256];
        for cell in self.board.open_cells() {
            let (mut once, mut twice) = (0, 0);
            for house in self.board.houses.houses_of(cell) {
                twice |= once & held[house];
                once |= held[house];
            }
            let all = self.board.candidates()[cell];
            let best = [all & !once, all & !twice].into_iter().find(|&mask| mask != 0);
            let value = self.rng.bit_of(best.unwrap_or(all));
            self.board.houses.houses_of(cell).for_each(|house| held[house] |= 1 << value);
            self.write::<5>(cell, value as u8);
        }
    }

    fn draw_gap(&mut self) -> Option<Need> {
        while !self.gaps.is_empty() {
            let index = self.rng.below(self.gaps.len());
            let need = self.gaps[index];
            if *self.reward(need) != 0 {
                return Some(need);
            }
            self.gaps.swap_remove(index);
            self.listed[usize::from(need.house)] &= !(1 << need.value);
        }
        None
    }

    /// Makes one move, on a board whose cells are in at most `HOUSES` houses.
    fn mend<const HOUSES: usize>(&mut self, gap: Need) {
        self.moves = self.moves.wrapping_add(1);
        let (profit, cell) = self.best_place::<HOUSES>(gap);
        if profit <= 0 {
            self.add_weight(gap);
        }
        if profit >= -TOLERANCE {
            self.erase::<HOUSES>(cell);
            self.write::<HOUSES>(cell, gap.value);
            self.cells[cell].changed = self.moves;
        }
    }

    /// The best cell for a gap's value, with the weight that it closes less the weight it opens.
    /// Ties go to the cell that changed longest ago.
    fn best_place<const HOUSES: usize>(&mut self, gap: Need) -> (i32, usize) {
        let places = self.supply(gap).places;
        let cells = self.board.houses.cells_of(gap.house.into());
        let rewards = &self.rewards[usize::from(gap.value)];
        let rank = |place: usize| {
            let cell = &self.cells[usize::from(cells[place])];
            let reward: i32 =
                cell.houses[..HOUSES].iter().map(|&house| rewards[usize::from(house)]).sum();
            i64::from(reward - cell.loss) << 44
                | i64::from(!cell.changed) << 12
                | i64::from(cells[place])
        };
        let best = bits(places).map(rank).fold(i64::MIN, i64::max);
        ((best >> 44) as i32, best as usize & 0xfff)
    }

    fn erase<const HOUSES: usize>(&mut self, cell: usize) {
        let Cell { houses, value, .. } = self.cells[cell];
        for house in houses.into_iter().take(HOUSES).filter(|&house| house != NO_HOUSE) {
            let supply = self.supply(Need { house, value });
            supply.holders -= 1;
            supply.holder ^= cell as u16;
            match *supply {
                Supply { holders: 0, .. } => self.open_gap(Need { house, value }),
                Supply { holders: 1, holder, weight, .. } => {
                    self.cells[usize::from(holder)].loss += weight;
                }
                _ => {}
            }
        }
    }

    fn write<const HOUSES: usize>(&mut self, cell: usize, value: u8) {
        let mut loss = 0;
        for house in
            self.cells[cell].houses.into_iter().take(HOUSES).filter(|&house| house != NO_HOUSE)
        {
            let supply = self.supply(Need { house, value });
            let before = *supply;
            supply.holders += 1;
            supply.holder ^= cell as u16;
            loss += std::mem::take(self.reward(Need { house, value }));
            if before.holders == 1 {
                self.cells[usize::from(before.holder)].loss -= before.weight;
            }
        }
        (self.cells[cell].value, self.cells[cell].loss) = (value, loss);
    }

    fn open_gap(&mut self, need: Need) {
        *self.reward(need) = self.supply(need).weight;
        let listed = &mut self.listed[usize::from(need.house)];
        if *listed >> need.value & 1 == 0 {
            *listed |= 1 << need.value;
            self.gaps.push(need);
        }
    }

    fn add_weight(&mut self, gap: Need) {
        if self.supply(gap).weight == BASE_WEIGHT {
            self.heavy.push(gap);
        }
        self.supply(gap).weight += WEIGHT_GAIN;
        *self.reward(gap) += WEIGHT_GAIN;
        self.gains += 1;
        if self.gains == GAINS_PER_FADING {
            self.gains = 0;
            let mut heavy = std::mem::take(&mut self.heavy);
            heavy.retain(|&need| self.fade(need) > BASE_WEIGHT);
            self.heavy = heavy;
        }
    }

    /// Halves what a need's weight has gained, and returns the new weight.
    fn fade(&mut self, need: Need) -> i32 {
        let supply = self.supply(need);
        let drop = (supply.weight - BASE_WEIGHT + 1) / 2;
        supply.weight -= drop;
        let Supply { holders, holder, weight, .. } = *supply;
        match holders {
            0 => *self.reward(need) = weight,
            1 => self.cells[usize::from(holder)].loss -= drop,
            _ => {}
        }
        weight
    }

    fn supply(&mut self, need: Need) -> &mut Supply {
        &mut self.supplies[usize::from(need.value) * self.house_count + usize::from(need.house)]
    }

    fn reward(&mut self, need: Need) -> &mut i32 {
        &mut self.rewards[usize::from(need.value)][usize::from(need.house)]
    }
}
