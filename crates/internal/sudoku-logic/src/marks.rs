//! A board with its pencil marks.
//!
//! The marks are kept both ways round: the values that each cell can take, and the places that
//! each value has in each house. Most techniques come in pairs that read one table or the other.
//! Values count from 0 here.

use crate::bits::{Mask, all_below, bit, first, is_single, members};
use crate::geometry::Geometry;

/// One pencil mark: this cell might hold this value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate {
    pub(crate) cell: usize,
    pub(crate) value: usize,
}

/// An exactly-one constraint: a set of candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// The values of a cell.
    Cell(usize),
    /// The places of a value in a house.
    Place { house: usize, value: usize },
}

/// The state of a puzzle that has a solution, part of the way through.
#[derive(Clone)]
pub(crate) struct PencilMarks<'a> {
    pub(crate) geometry: &'a Geometry,
    /// As in the crate's interface: values from 1, and 0 for a blank.
    filled: Vec<u8>,
    blanks: usize,
    values: Vec<Mask>,
    places: Vec<Mask>,
    houses: Vec<HouseState>,
}

/// How far one house has come.
#[derive(Clone, Copy)]
struct HouseState {
    blank_places: Mask,
    missing_values: Mask,
    /// The missing values that are down to one place.
    hidden_singles: Mask,
}

impl<'a> PencilMarks<'a> {
    /// The board with every mark that its givens allow.
    pub(crate) fn new(geometry: &'a Geometry, cells: &[u8]) -> Self {
        let (side, all) = (geometry.side(), all_below(geometry.side()));
        let untouched = HouseState { blank_places: all, missing_values: all, hidden_singles: 0 };
        let mut board = Self {
            geometry,
            filled: cells.to_vec(),
            blanks: cells.len(),
            values: vec![0; cells.len()],
            places: vec![0; geometry.houses().len() * side],
            houses: vec![untouched; geometry.houses().len()],
        };
        for cell in geometry.cells().filter(|&cell| cells[cell] != 0) {
            board.write(Candidate { cell, value: usize::from(cells[cell]) - 1 });
        }
        for cell in geometry.cells().filter(|&cell| cells[cell] == 0) {
            let houses = geometry.houses_of(cell);
            let values = houses.fold(all, |values, house| values & board.missing_values(house));
            let taken = geometry.extra_peers(cell).iter().filter_map(|&peer| board.written(peer));
            let values = taken.fold(values, |values, value| values & !bit(value));
            members(values).for_each(|value| board.restore(Candidate { cell, value }));
        }
        for house in geometry.houses() {
            let lone = |&value: &usize| is_single(board.places(house, value));
            let lone = members(board.missing_values(house)).filter(lone);
            board.houses[house].hidden_singles = lone.fold(0, |mask, value| mask | bit(value));
        }
        board
    }

    /// Removes the marks that are not in `candidates`, which has a set of values for each cell.
    pub(crate) fn keep_only(&mut self, candidates: &[Mask]) {
        for (cell, kept) in candidates.iter().enumerate() {
            members(self.values[cell] & !kept)
                .for_each(|value| self.remove(Candidate { cell, value }));
        }
    }

    pub(crate) fn blanks(&self) -> usize {
        self.blanks
    }

    pub(crate) fn is_full(&self) -> bool {
        self.blanks == 0
    }

    /// The value written in a cell, if any.
    #[inline]
    pub(crate) fn written(&self, cell: usize) -> Option<usize> {
        usize::from(self.filled[cell]).checked_sub(1)
    }

    /// The values that a cell can take; none once it is filled.
    #[inline]
    pub(crate) fn values(&self, cell: usize) -> Mask {
        self.values[cell]
    }

    /// The values that the cell at a place in a house can take.
    #[inline]
    pub(crate) fn values_at(&self, house: usize, place: usize) -> Mask {
        self.values[self.geometry.cell_at(house, place)]
    }

    /// The places that a value can take in a house; none once it is written there.
    #[inline]
    pub(crate) fn places(&self, house: usize, value: usize) -> Mask {
        self.places[house * self.geometry.side() + value]
    }

    #[inline]
    pub(crate) fn blank_places(&self, house: usize) -> Mask {
        self.houses[house].blank_places
    }

    #[inline]
    pub(crate) fn missing_values(&self, house: usize) -> Mask {
        self.houses[house].missing_values
    }

    /// A value that has one place left in a house, at that place.
    #[inline]
    pub(crate) fn hidden_single(&self, house: usize) -> Option<Candidate> {
        let value = members(self.houses[house].hidden_singles).next()?;
        let cell = self.geometry.cell_at(house, first(self.places(house, value)));
        Some(Candidate { cell, value })
    }

    #[inline]
    pub(crate) fn has(&self, candidate: Candidate) -> bool {
        self.values[candidate.cell] & bit(candidate.value) != 0
    }

    /// Every candidate, in reading order.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = Candidate> {
        self.geometry.cells().flat_map(|cell| self.candidates_in(cell, Mask::MAX))
    }

    /// Those of `values` that a cell can take.
    #[inline]
    pub(crate) fn candidates_in(
        &self,
        cell: usize,
        values: Mask,
    ) -> impl Iterator<Item = Candidate> {
        members(self.values[cell] & values).map(move |value| Candidate { cell, value })
    }

    /// Those of `values` that the cells at some places in a house can take.
    pub(crate) fn candidates_at(&self, house: usize, places: Mask, values: Mask) -> Vec<Candidate> {
        let cells = self.geometry.cells_at(house, places);
        cells.flat_map(|cell| self.candidates_in(cell, values)).collect()
    }

    /// A number for each candidate, below [`Self::index_count`], for tables.
    #[inline]
    pub(crate) fn index(&self, candidate: Candidate) -> usize {
        candidate.cell * self.geometry.side() + candidate.value
    }

    pub(crate) fn index_count(&self) -> usize {
        self.values.len() * self.geometry.side()
    }

    /// Every choice that is still open: the cells, then the values of each house.
    pub(crate) fn choices(&self) -> impl Iterator<Item = Choice> {
        let cells = self.geometry.cells().filter(|&cell| self.values[cell] != 0).map(Choice::Cell);
        cells.chain(self.geometry.houses().flat_map(|house| {
            members(self.missing_values(house)).map(move |value| Choice::Place { house, value })
        }))
    }

    /// The candidates that a choice is between.
    #[inline]
    pub(crate) fn options(&self, choice: Choice) -> impl Iterator<Item = Candidate> + Clone {
        members(self.option_mask(choice)).map(move |member| self.option(choice, member))
    }

    /// The values or the places that a choice is between.
    #[inline]
    pub(crate) fn option_mask(&self, choice: Choice) -> Mask {
        match choice {
            Choice::Cell(cell) => self.values(cell),
            Choice::Place { house, value } => self.places(house, value),
        }
    }

    /// The candidate for one of those values or places.
    #[inline]
    pub(crate) fn option(&self, choice: Choice, member: usize) -> Candidate {
        match choice {
            Choice::Cell(cell) => Candidate { cell, value: member },
            Choice::Place { house, value } => {
                Candidate { cell: self.geometry.cell_at(house, member), value }
            }
        }
    }

    /// Whether two candidates are *rivals*, joined by a weak link: they cannot both be true.
    pub(crate) fn are_weakly_linked(&self, one: Candidate, other: Candidate) -> bool {
        if one.value == other.value {
            self.geometry.sees(one.cell, other.cell)
        } else {
            one.cell == other.cell
        }
    }

    /// The candidates for `value` whose cells see all of `cells`: what falls if one of those
    /// cells must hold the value.
    pub(crate) fn seeing_all(
        &self,
        value: usize,
        mut cells: impl Iterator<Item = usize> + Clone,
    ) -> Vec<Candidate> {
        let mut found = Vec::new();
        let Some(leader) = cells.next() else { return found };
        for (house, place) in self.geometry.memberships(leader) {
            for cell in self.geometry.cells_at(house, self.places(house, value) & !bit(place)) {
                let candidate = Candidate { cell, value };
                if cells.clone().all(|other| self.geometry.sees(cell, other))
                    && !found.contains(&candidate)
                {
                    found.push(candidate);
                }
            }
        }
        for &cell in self.geometry.extra_peers(leader) {
            let sees_all = cells.clone().all(|other| self.geometry.sees(cell, other));
            found.extend(self.candidates_in(cell, bit(value)).filter(|_| sees_all));
        }
        found
    }

    /// Removes a mark.
    #[inline]
    pub(crate) fn remove(&mut self, Candidate { cell, value }: Candidate) {
        self.values[cell] &= !bit(value);
        for (house, place) in self.geometry.memberships(cell) {
            let places = &mut self.places[house * self.geometry.side() + value];
            *places &= !bit(place);
            let lone = &mut self.houses[house].hidden_singles;
            *lone = *lone & !bit(value) | Mask::from(is_single(*places)) << value;
        }
    }

    /// Puts back a mark that was removed for the sake of argument.
    #[inline]
    pub(crate) fn restore(&mut self, Candidate { cell, value }: Candidate) {
        self.values[cell] |= bit(value);
        for (house, place) in self.geometry.memberships(cell) {
            self.places[house * self.geometry.side() + value] |= bit(place);
            self.houses[house].hidden_singles &= !bit(value);
        }
    }

    /// Writes a value in, and removes the marks that it rules out.
    pub(crate) fn place(&mut self, candidate: Candidate) {
        let (geometry, Candidate { cell, value }) = (self.geometry, candidate);
        self.write(candidate);
        members(self.values[cell]).for_each(|value| self.remove(Candidate { cell, value }));
        for house in geometry.houses_of(cell) {
            for cell in geometry.cells_at(house, self.places(house, value)) {
                self.remove(Candidate { cell, value });
            }
        }
        geometry.extra_peers(cell).iter().for_each(|&cell| self.remove(Candidate { cell, value }));
    }

    fn write(&mut self, Candidate { cell, value }: Candidate) {
        self.filled[cell] = value as u8 + 1;
        self.blanks -= 1;
        for (house, place) in self.geometry.memberships(cell) {
            self.houses[house].blank_places &= !bit(place);
            self.houses[house].missing_values &= !bit(value);
        }
    }
}
