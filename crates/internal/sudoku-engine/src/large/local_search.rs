//! Min-conflicts local search with dynamic constraint weights, for boards with few givens.
//!
//! A *constraint* says that a house holds a value, and a *violation* is one that is not met. Every
//! open cell always holds one of its candidates. A move takes a random violation, and writes its
//! value in the cell of that house where the weight of all violations falls most. A violation that
//! no move improves gains weight, which leads out of local minima, and weights decay again.
//!
//! It is incomplete. It uses only integers, so its course is the same on every machine.

use grid_core::{Budget, Stop};
use search_kit::{Rng, bits};

use super::domains::{Domains, PerHouse};
use crate::layout::NO_HOUSE;

/// A constraint's weight at first, which it decays back to. It sets the scale of the others.
const BASE_WEIGHT: i32 = 100;

/// What a violation gains when no move improves it. More leaves a local minimum sooner, and wanders
/// more.
const WEIGHT_GAIN: i32 = 28;

/// Gains between decays, each of which halves what has been gained. More remembers local minima for
/// longer.
const GAINS_PER_DECAY: u32 = 42;

/// The most that one move may add to the weight of all violations. More crosses higher barriers,
/// and undoes more.
const MAX_UPHILL: i32 = 150;

/// The cost of a move, in a budget's steps.
const STEPS_PER_MOVE: u64 = 8;

/// That a house holds a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Constraint {
    house: u8,
    value: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct ConstraintState {
    /// The positions in the house where the value is a candidate.
    places: u64,
    weight: i32,
    /// The exclusive or of the cells that hold the value: the cell itself, if there is one.
    holder: u16,
    /// The number of those cells.
    holders: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct CellState {
    /// The weight of the constraints that changing this cell would violate.
    loss: i32,
    /// The move that last changed it.
    changed: u32,
    houses: [u8; 5],
    value: u8,
}

/// A local search in progress. Values here count from 0.
#[derive(Debug)]
pub(super) struct LocalSearch<'a> {
    board: &'a Domains<'a>,
    cells: Vec<CellState>,
    /// By value, then house.
    states: Vec<ConstraintState>,
    /// For each value and house: the weight if that is a violation, and otherwise 0.
    rewards: Vec<PerHouse<i32>>,
    /// Every violation, among former ones that are dropped when they are drawn.
    violations: Vec<Constraint>,
    /// For each house, the values that are in `violations`.
    listed: PerHouse<u64>,
    /// The constraints that weigh more than at first.
    heavy: Vec<Constraint>,
    house_count: usize,
    moves: u32,
    gains: u32,
    rng: Rng,
}

impl<'a> LocalSearch<'a> {
    /// Fills the board greedily, ready to repair the clashes.
    pub(super) fn new(board: &'a Domains<'a>, seed: u64) -> Self {
        let (houses, side) = (board.houses, board.houses.side());
        let cell = |cell| CellState {
            houses: houses.padded(cell).map(|h| h as u8),
            ..CellState::default()
        };
        let state = ConstraintState { weight: BASE_WEIGHT, ..ConstraintState::default() };
        let mut search = Self {
            board,
            cells: (0..side * side).map(cell).collect(),
            states: vec![state; side * houses.count()],
            rewards: vec![[0; 256]; side],
            violations: Vec::new(),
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
                let constraint = Constraint { house: house as u8, value: value as u8 };
                search.state(constraint).places = places[value];
                search.add_violation(constraint);
            }
        }
        search.fill_greedily();
        search
    }

    /// Searches for about `slice` steps, and returns the solution if it gets there.
    pub(super) fn run(&mut self, slice: u64, budget: &mut Budget) -> Result<Option<Vec<u8>>, Stop> {
        for _ in 0..slice.div_ceil(STEPS_PER_MOVE) {
            budget.spend(STEPS_PER_MOVE)?;
            let Some(violation) = self.draw_violation() else { return Ok(Some(self.solution())) };
            match self.board.houses.extras().len() {
                0 => self.repair::<3>(violation),
                _ => self.repair::<5>(violation),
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

    fn draw_violation(&mut self) -> Option<Constraint> {
        while !self.violations.is_empty() {
            let index = self.rng.below(self.violations.len());
            let constraint = self.violations[index];
            if *self.reward(constraint) != 0 {
                return Some(constraint);
            }
            self.violations.swap_remove(index);
            self.listed[usize::from(constraint.house)] &= !(1 << constraint.value);
        }
        None
    }

    /// Makes one move, on a board whose cells are in at most `HOUSES` houses.
    fn repair<const HOUSES: usize>(&mut self, violation: Constraint) {
        self.moves = self.moves.wrapping_add(1);
        let (profit, cell) = self.best_place::<HOUSES>(violation);
        if profit <= 0 {
            self.add_weight(violation);
        }
        if profit >= -MAX_UPHILL {
            self.erase::<HOUSES>(cell);
            self.write::<HOUSES>(cell, violation.value);
            self.cells[cell].changed = self.moves;
        }
    }

    /// The best cell for a violation's value, with the fall in total weight. Ties go to the cell
    /// that changed longest ago.
    fn best_place<const HOUSES: usize>(&mut self, violation: Constraint) -> (i32, usize) {
        let places = self.state(violation).places;
        let cells = self.board.houses.cells_of(violation.house.into());
        let rewards = &self.rewards[usize::from(violation.value)];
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
        let CellState { houses, value, .. } = self.cells[cell];
        for house in houses.into_iter().take(HOUSES).filter(|&house| house != NO_HOUSE) {
            let state = self.state(Constraint { house, value });
            state.holders -= 1;
            state.holder ^= cell as u16;
            match *state {
                ConstraintState { holders: 0, .. } => {
                    self.add_violation(Constraint { house, value })
                }
                ConstraintState { holders: 1, holder, weight, .. } => {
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
            let state = self.state(Constraint { house, value });
            let before = *state;
            state.holders += 1;
            state.holder ^= cell as u16;
            loss += std::mem::take(self.reward(Constraint { house, value }));
            if before.holders == 1 {
                self.cells[usize::from(before.holder)].loss -= before.weight;
            }
        }
        (self.cells[cell].value, self.cells[cell].loss) = (value, loss);
    }

    fn add_violation(&mut self, constraint: Constraint) {
        *self.reward(constraint) = self.state(constraint).weight;
        let listed = &mut self.listed[usize::from(constraint.house)];
        if *listed >> constraint.value & 1 == 0 {
            *listed |= 1 << constraint.value;
            self.violations.push(constraint);
        }
    }

    fn add_weight(&mut self, violation: Constraint) {
        if self.state(violation).weight == BASE_WEIGHT {
            self.heavy.push(violation);
        }
        self.state(violation).weight += WEIGHT_GAIN;
        *self.reward(violation) += WEIGHT_GAIN;
        self.gains += 1;
        if self.gains == GAINS_PER_DECAY {
            self.gains = 0;
            let mut heavy = std::mem::take(&mut self.heavy);
            heavy.retain(|&constraint| self.decay(constraint) > BASE_WEIGHT);
            self.heavy = heavy;
        }
    }

    /// Halves what a constraint's weight has gained, and returns the new weight.
    fn decay(&mut self, constraint: Constraint) -> i32 {
        let state = self.state(constraint);
        let drop = (state.weight - BASE_WEIGHT + 1) / 2;
        state.weight -= drop;
        let ConstraintState { holders, holder, weight, .. } = *state;
        match holders {
            0 => *self.reward(constraint) = weight,
            1 => self.cells[usize::from(holder)].loss -= drop,
            _ => {}
        }
        weight
    }

    fn state(&mut self, constraint: Constraint) -> &mut ConstraintState {
        &mut self.states
            [usize::from(constraint.value) * self.house_count + usize::from(constraint.house)]
    }

    fn reward(&mut self, constraint: Constraint) -> &mut i32 {
        &mut self.rewards[usize::from(constraint.value)][usize::from(constraint.house)]
    }
}
