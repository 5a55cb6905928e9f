//! A board as a factor graph.
//!
//! A *variable* is a value that a box lacks, and its *places* are the cells where it may go. A
//! *factor* must be filled by exactly one variable: it is an open cell, or a value that a row,
//! column or diagonal lacks. A variable has an edge to the factor of each of its places. It also
//! has one edge, a *line*, to each row, column or diagonal factor that any of its places fills.
//! With one edge for all the places in a line, a box and a line do not count the same fact twice.

use search_kit::bits;

use crate::large::domains::{BOX, Domains};
use crate::layout::NO_HOUSE;

/// More edges than any variable has, and a power of two.
pub(super) const MAX_EDGES: usize = 128;

/// Stands for a diagonal that a place is not on.
pub(super) const NO_LINE: u8 = MAX_EDGES as u8 - 1;

/// A value that a box lacks. Its edges, lines first, follow those of the variable before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Variable {
    pub(super) lines: u8,
    pub(super) places: u8,
    /// From 1.
    pub(super) value: u8,
    pub(super) meets_diagonal: bool,
}

impl Variable {
    #[inline(always)]
    pub(super) fn edges(self) -> usize {
        usize::from(self.lines) + usize::from(self.places)
    }
}

#[derive(Debug)]
pub(in crate::large) struct FactorGraph {
    pub(super) variables: Vec<Variable>,
    /// The factor of each edge. The open cells, in order, are the first factors.
    pub(super) factors: Vec<u16>,
    /// For each place: which of its variable's lines are its row, column and two diagonals.
    pub(super) crossings: Vec<[u8; 4]>,
    /// The number of edges of each factor.
    pub(super) degrees: Vec<u8>,
}

impl FactorGraph {
    pub(in crate::large) fn new(board: &Domains) -> Self {
        let (houses, side) = (board.houses, board.houses.side());
        let mut cell_factors = vec![0; side * side];
        board
            .open_cells()
            .enumerate()
            .for_each(|(factor, cell)| cell_factors[cell] = factor as u16);
        let mut factor_count = board.open_cells().len();
        let mut line_factors = vec![0; houses.count() * side];
        for house in (0..houses.count()).filter(|house| !houses.partition(BOX).contains(house)) {
            for value in bits(board.missing(house)) {
                line_factors[house * side + value] = factor_count as u16;
                factor_count += 1;
            }
        }

        let place_count = board.candidate_count();
        let mut variables = Vec::with_capacity(board.open_cells().len());
        let mut factors = Vec::with_capacity(2 * place_count);
        let mut crossings = Vec::with_capacity(place_count);
        for house in houses.partition(BOX) {
            let places = board.places(house);
            for value in bits(board.missing(house)) {
                let cells =
                    || bits(places[value]).map(|at| usize::from(houses.cells_of(house)[at]));
                let first_edge = factors.len();
                let mut line_of_house = [NO_LINE; 256];
                let mut meets_diagonal = false;
                for cell in cells() {
                    let [row, column, _, main, anti] = houses.padded(cell);
                    let lines = [row, column, main, anti].map(|house| {
                        if house != NO_HOUSE.into() && line_of_house[house] == NO_LINE {
                            line_of_house[house] = (factors.len() - first_edge) as u8;
                            factors.push(line_factors[house * side + value]);
                        }
                        line_of_house[house]
                    });
                    meets_diagonal |= lines[2..] != [NO_LINE; 2];
                    crossings.push(lines);
                }
                variables.push(Variable {
                    lines: (factors.len() - first_edge) as u8,
                    places: places[value].count_ones() as u8,
                    value: value as u8 + 1,
                    meets_diagonal,
                });
                factors.extend(cells().map(|cell| cell_factors[cell]));
            }
        }
        let mut degrees = vec![0; factor_count];
        factors.iter().for_each(|&factor| degrees[usize::from(factor)] += 1);
        Self { variables, factors, crossings, degrees }
    }
}
