//! A board as the graph that beliefs travel on.
//!
//! A *chooser* is a value that a box lacks, and its *places* are the cells where it may go. A
//! *slot* wants to be filled by exactly one chooser: it is an open cell, or a value that a row,
//! column or diagonal lacks. A chooser is *linked* to the slot of each of its places, and by one
//! *line* to each row, column or diagonal slot that any of its places fills. One link for all the
//! places in a line, not one each, keeps a box and a line from counting the same fact twice.

use search_kit::bits;

use crate::large::board::{BOX, Board};
use crate::layout::NO_HOUSE;

/// More links than any chooser has, and a power of two.
pub(super) const MOST_LINKS: usize = 128;

/// Stands for a diagonal that a place is not on.
pub(super) const NO_LINE: u8 = MOST_LINKS as u8 - 1;

/// A value that a box lacks. Its links, lines first, follow those of the chooser before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chooser {
    pub(super) lines: u8,
    pub(super) places: u8,
    /// From 1.
    pub(super) value: u8,
    pub(super) meets_diagonal: bool,
}

impl Chooser {
    #[inline(always)]
    pub(super) fn links(self) -> usize {
        usize::from(self.lines) + usize::from(self.places)
    }
}

#[derive(Debug)]
pub(in crate::large) struct Graph {
    pub(super) choosers: Vec<Chooser>,
    /// The slot of each link. The open cells, in order, are the first slots.
    pub(super) slots: Vec<u16>,
    /// For each place: which of its chooser's lines are its row, column and two diagonals.
    pub(super) crossings: Vec<[u8; 4]>,
    /// The number of links of each slot.
    pub(super) degrees: Vec<u8>,
}

impl Graph {
    pub(in crate::large) fn new(board: &Board) -> Self {
        let (houses, side) = (board.houses, board.houses.side());
        let mut cell_slots = vec![0; side * side];
        board.open_cells().enumerate().for_each(|(slot, cell)| cell_slots[cell] = slot as u16);
        let mut slot_count = board.open_cells().len();
        let mut line_slots = vec![0; houses.count() * side];
        for house in (0..houses.count()).filter(|house| !houses.partition(BOX).contains(house)) {
            for value in bits(board.missing(house)) {
                line_slots[house * side + value] = slot_count as u16;
                slot_count += 1;
            }
        }

        let place_count = board.candidate_count();
        let mut choosers = Vec::with_capacity(board.open_cells().len());
        let mut slots = Vec::with_capacity(2 * place_count);
        let mut crossings = Vec::with_capacity(place_count);
        for house in houses.partition(BOX) {
            let places = board.places(house);
            for value in bits(board.missing(house)) {
                let cells =
                    || bits(places[value]).map(|at| usize::from(houses.cells_of(house)[at]));
                let first_link = slots.len();
                let mut line_of_house = [NO_LINE; 256];
                let mut meets_diagonal = false;
                for cell in cells() {
                    let [row, column, _, main, anti] = houses.padded(cell);
                    let lines = [row, column, main, anti].map(|house| {
                        if house != NO_HOUSE.into() && line_of_house[house] == NO_LINE {
                            line_of_house[house] = (slots.len() - first_link) as u8;
                            slots.push(line_slots[house * side + value]);
                        }
                        line_of_house[house]
                    });
                    meets_diagonal |= lines[2..] != [NO_LINE; 2];
                    crossings.push(lines);
                }
                choosers.push(Chooser {
                    lines: (slots.len() - first_link) as u8,
                    places: places[value].count_ones() as u8,
                    value: value as u8 + 1,
                    meets_diagonal,
                });
                slots.extend(cells().map(|cell| cell_slots[cell]));
            }
        }
        let mut degrees = vec![0; slot_count];
        slots.iter().for_each(|&slot| degrees[usize::from(slot)] += 1);
        Self { choosers, slots, crossings, degrees }
    }
}
