//! What is wrong with a board, found without searching.
//!
//! A set of values is a `u64` in which bit `v - 1` stands for the value `v`.

use grid_core::{Check, Conflict, Position, Rule, listed};
use sudoku_engine::{House, Layout};

use crate::Board;

pub(crate) fn bit(value: u32) -> u64 {
    value.checked_sub(1).map_or(0, |shift| 1 << shift)
}

pub(crate) fn values(set: u64) -> impl Iterator<Item = u32> {
    (1..=u64::BITS).filter(move |&value| set & bit(value) != 0)
}

/// The values that a house holds, and those that it holds more than once.
fn held_and_repeated(layout: Layout, cells: &[u32], house: House) -> (u64, u64) {
    let bits = layout.cells_of(house).map(|cell| bit(cells[cell]));
    bits.fold((0, 0), |(held, repeated), bit| (held | bit, repeated | held & bit))
}

/// Whether any house holds a value twice.
pub(crate) fn has_clash(layout: Layout, cells: &[u32]) -> bool {
    layout.houses().any(|house| held_and_repeated(layout, cells, house).1 != 0)
}

impl Board {
    /// The judgement of the grid as it stands.
    pub fn check(&self) -> Check {
        Check::new(self.clashes().collect(), self.layout.cell_count() - self.grid.filled_count())
    }

    /// A quick, simple reason why there is no solution.
    pub fn obstacle(&self) -> Option<Conflict> {
        self.clashes().next().or_else(|| {
            let candidates = self.candidates();
            self.cell_without_candidate(&candidates)
                .or_else(|| self.value_without_place(&candidates))
        })
    }

    fn clashes(&self) -> impl Iterator<Item = Conflict> {
        self.layout.houses().flat_map(move |house| {
            let (_, repeated) = held_and_repeated(self.layout, self.grid.cells(), house);
            (repeated != 0)
                .then(|| values(repeated))
                .into_iter()
                .flatten()
                .map(move |value| self.clash(house, value))
        })
    }

    fn clash(&self, house: House, value: u32) -> Conflict {
        let cells = self.positions_holding(house, value);
        let times =
            if cells.len() == 2 { "twice".to_owned() } else { format!("in {} cells", cells.len()) };
        let (rule, symbol, places) = (house.rule(), self.name(value), listed(&cells, "and"));
        Conflict::new(rule, cells, format!("{rule} has {symbol} {times}, at {places}"))
    }

    /// For each blank, the values that none of its houses holds. A given is its own candidate.
    fn candidates(&self) -> Vec<u64> {
        let cells = self.grid.cells();
        let mut candidates = vec![self.all_values(); cells.len()];
        for house in self.layout.houses() {
            let (held, _) = held_and_repeated(self.layout, cells, house);
            self.layout.cells_of(house).for_each(|cell| candidates[cell] &= !held);
        }
        let candidate = |(free, &value)| if value == 0 { free } else { bit(value) };
        candidates.into_iter().zip(cells).map(candidate).collect()
    }

    fn cell_without_candidate(&self, candidates: &[u64]) -> Option<Conflict> {
        let cell = candidates.iter().position(|&set| set == 0)?;
        let at = Position::from_index(cell, self.side());
        let houses = match self.layout.houses_of(cell).count() {
            3 => "row, column or box",
            _ => "row, column, box or diagonal",
        };
        let text = format!("nothing fits in {at}, since every symbol is already in its {houses}");
        Some(Conflict::new(Rule::Numbers, vec![at], text))
    }

    fn value_without_place(&self, candidates: &[u64]) -> Option<Conflict> {
        self.layout.houses().find_map(|house| {
            let placeable = self.layout.cells_of(house).fold(0, |set, cell| set | candidates[cell]);
            let value = values(self.all_values() & !placeable).next()?;
            let text = format!("{} has no place left for {}", house.rule(), self.name(value));
            Some(Conflict::new(house.rule(), self.positions_holding(house, 0), text))
        })
    }

    pub(crate) fn all_values(&self) -> u64 {
        u64::MAX >> (u64::BITS as usize - self.side())
    }

    fn positions_holding(&self, house: House, value: u32) -> Vec<Position> {
        let cells = self.layout.cells_of(house).filter(|&cell| self.grid.cells()[cell] == value);
        cells.map(|cell| Position::from_index(cell, self.side())).collect()
    }
}
