//! A full grid from which givens are being removed, and the uniqueness tests that need no search.

use grid_core::{Budget, Stop};
use sudoku_engine::Layout;

use crate::bits::{Mask, bit, members};
use crate::context::Context;
use crate::geometry::Geometry;
use crate::ladder::TechniqueSet;
use crate::marks::PencilMarks;
use crate::scale::Tenths;

/// Cells that the symmetry makes given or blank together.
pub(super) type Orbit = Vec<usize>;

pub(super) struct Digger<'a> {
    pub(super) layout: Layout,
    geometry: &'a Geometry,
    pub(super) solution: &'a [u8],
    puzzle: Vec<u8>,
    /// For each house, the places and the values that have been dug out.
    dug: Vec<(Mask, Mask)>,
    /// For each house and value, the cell that has it in the solution.
    solution_cells: Vec<u16>,
}

impl<'a> Digger<'a> {
    pub(super) fn new(layout: Layout, geometry: &'a Geometry, solution: &'a [u8]) -> Self {
        let dug = vec![(0, 0); geometry.houses().len()];
        let mut solution_cells = vec![0; geometry.houses().len() * geometry.side()];
        for (cell, &value) in solution.iter().enumerate() {
            for house in geometry.houses_of(cell) {
                solution_cells[house * geometry.side() + usize::from(value) - 1] = cell as u16;
            }
        }
        Self { layout, geometry, solution, puzzle: solution.to_vec(), dug, solution_cells }
    }

    pub(super) fn puzzle(&self) -> &[u8] {
        &self.puzzle
    }

    pub(super) fn into_puzzle(self) -> Vec<u8> {
        self.puzzle
    }

    pub(super) fn board(&self) -> PencilMarks<'a> {
        PencilMarks::new(self.geometry, &self.puzzle)
    }

    pub(super) fn is_given(&self, orbit: &[usize]) -> bool {
        self.puzzle[orbit[0]] != 0
    }

    /// Digs out cells that are given, or puts back cells that are not.
    pub(super) fn toggle(&mut self, cells: &[usize]) {
        for &cell in cells {
            self.puzzle[cell] ^= self.solution[cell];
            let value = bit(self.value(cell));
            for (house, place) in self.geometry.memberships(cell) {
                self.dug[house].0 ^= bit(place);
                self.dug[house].1 ^= value;
            }
        }
    }

    fn value(&self, cell: usize) -> usize {
        usize::from(self.solution[cell]) - 1
    }

    /// The values that the givens allow in a blank.
    fn candidates(&self, cell: usize) -> Mask {
        self.geometry.houses_of(cell).fold(Mask::MAX, |values, house| values & self.dug[house].1)
    }

    /// Whether the givens alone leave a blank one value.
    pub(super) fn is_naked_single(&self, cell: usize) -> bool {
        self.candidates(cell) == bit(self.value(cell))
    }

    /// Whether the givens alone leave a blank as the one place for its value in some house.
    pub(super) fn is_hidden_single(&self, cell: usize) -> bool {
        let value = bit(self.value(cell));
        self.geometry.memberships(cell).any(|(house, place)| {
            let mut others = self.geometry.cells_at(house, self.dug[house].0 & !bit(place));
            others.all(|other| self.candidates(other) & value == 0)
        })
    }

    /// Whether a blank's value can change places with another, through blanks alone. That gives
    /// a second solution.
    pub(super) fn can_swap(&self, cell: usize) -> bool {
        let own = self.value(cell);
        self.geometry.allows_digit_swaps()
            && members(self.candidates(cell) & !bit(own))
                .any(|other| self.spread_swap(cell, [own, other], &mut [0; 2]))
    }

    /// Changes a cell from one value to another, and then the peers that then clash, unless one
    /// is a given. `changed` has the boxes in which each of the two values has been changed.
    fn spread_swap(&self, cell: usize, [from, to]: [usize; 2], changed: &mut [Mask; 2]) -> bool {
        let (boxes, own) = (&mut changed[usize::from(from < to)], bit(self.geometry.box_of(cell)));
        if *boxes & own != 0 {
            return true;
        }
        *boxes |= own;
        self.candidates(cell) & bit(to) != 0
            && self.geometry.houses_of(cell).all(|house| {
                let peer = self.solution_cells[house * self.geometry.side() + to];
                self.spread_swap(peer.into(), [to, from], changed)
            })
    }

    /// The rating of the puzzle, which has one solution, or the board at which it proves to be
    /// harder than `ceiling`.
    pub(super) fn rate(&self, ceiling: Tenths, budget: &mut Budget) -> Result<Rated<'a>, Stop> {
        let (allowed, mut board) = (TechniqueSet { ceiling, unique: true }, self.board());
        let mut context = Context::new(self.solution, budget);
        Ok(match allowed.solve_until(&mut board, &mut context, |board| board.is_full())? {
            Some(hardest) => Rated::At(hardest.tenths),
            None => Rated::StuckAt(board),
        })
    }
}

pub(super) enum Rated<'a> {
    At(Tenths),
    StuckAt(PencilMarks<'a>),
}
