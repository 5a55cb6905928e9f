//! Branching by conflict weights, in the manner of dom/wdeg.
//!
//! A *group* is an exactly-one constraint: the candidates of a cell, or a digit's in a row or a
//! column. A failed guess adds *weight* to the groups that it settled on its way to the
//! contradiction. Old weight decays, so the search keeps to where conflicts are now.
//!
//! A guess should propagate far whether it is true or false. If false, it settles each group in
//! which it is one of a *pair*. If true, it clears its cell and its box. So its score is
//!
//! ```text
//! (weight of the pairs that it is in) × (candidates in its cell + its digit's places in its box)
//! ```

use fearless_simd::prelude::*;
use search_kit::bits;

use super::counters::{BinaryCounts, BitSliced, SaturatingCounts};
use super::rows::{LANES, LaneBits, RowMasks, Shape, Vector, splat};
use crate::Variant;

/// The weight of a group that has had no part in a failure. More keeps the search from following
/// its first few failures.
const BASE_WEIGHT: u16 = 4;

/// What a cell on a diagonal adds to its size. Guesses there lead so much further that more would
/// do no harm, except to leave less room for weights.
const DIAGONAL_SIZE: u16 = 48;

/// The most that a group can weigh, so that a score fits in a lane.
const MAX_WEIGHT: u16 = u16::MAX / 3 / (2 * LANES as u16 + DIAGONAL_SIZE);

/// A guess is tried as true first if its cell has no more candidates than this. In a larger
/// cell it is the less likely of its pair.
const LIKELY_SIZE: u16 = 4;

/// The weight that one failure shares out among its groups. A short way to a contradiction says
/// more about each of them than a long one.
const WEIGHT_PER_FAILURE: u16 = 200;

/// Failures after which weight has decayed by half. Fewer follows the latest conflicts more
/// closely.
const HALF_LIFE: u64 = 64;

/// A digit in a cell, all counted from 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    row: usize,
    column: usize,
    digit: usize,
    /// Whether to try it as true before trying it as false.
    pub(super) is_likely: bool,
}

impl Guess {
    /// Narrows a board to the solutions in which this guess is true, or to those in which it is
    /// not.
    #[inline(always)]
    pub(super) fn assume<S: Simd>(self, is_true: bool, board: &mut RowMasks<S>) {
        let row = &mut board.rows[self.row];
        let lane = (Vector::from_fn(row.simd, |lane| lane as u16) ^ self.digit as u16).if_empty();
        let column = 1u16 << self.column;
        *row &= !(lane & if is_true { !column } else { column });
    }
}

/// A set of groups.
#[derive(Clone, Copy)]
pub(super) struct Groups<S: Simd> {
    /// Bit `c` of lane `r` is the cell in row `r` and column `c`.
    cells: Vector<S>,
    /// Bit `r` of lane `d` is digit `d` in row `r`.
    rows: Vector<S>,
    /// Bit `c` of lane `d` is digit `d` in column `c`.
    columns: Vector<S>,
}

impl<S: Simd> Groups<S> {
    /// The groups that have more than one candidate.
    #[inline(always)]
    pub(super) fn open(board: &RowMasks<S>) -> Self {
        let mut rows = splat(board.rows[0].simd, 0);
        for (number, row) in board.rows.iter().enumerate() {
            rows |= !row.but_lowest().if_empty() & 1u16 << number;
        }
        let (cells, columns) =
            (SaturatingCounts::of_cells(&board.rows), SaturatingCounts::of_columns(&board.rows));
        Self { cells: cells.several, rows, columns: columns.several }
    }
}

/// The weight of each group. Vector `n` of each table has the groups of bit `n` in [`Groups`].
pub(super) struct Brancher<S: Simd> {
    cells: [Vector<S>; LANES],
    rows: [Vector<S>; LANES],
    columns: [Vector<S>; LANES],
    /// Bit `c` of lane `r` is set if that cell is on a diagonal that counts.
    diagonals: Vector<S>,
    failures: u64,
}

impl<S: Simd> Brancher<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, shape: Shape, variant: Variant) -> Self {
        let [cells, rows, columns] = [[splat(simd, BASE_WEIGHT); LANES]; 3];
        let diagonals = Vector::from_fn(simd, |row| match variant {
            Variant::Diagonal if row < shape.side => 1 << row | 1 << (shape.side - 1 - row),
            _ => 0,
        });
        Self { cells, rows, columns, diagonals, failures: 0 }
    }

    pub(super) fn failures(&self) -> u64 {
        self.failures
    }

    /// Learns from a guess that led from a board with these `open` groups to a contradiction.
    #[inline(always)]
    pub(super) fn add_conflict_weight(&mut self, open: Groups<S>, failed: &RowMasks<S>) {
        let still_open = Groups::open(failed);
        let tables = [
            (&mut self.cells, open.cells & !still_open.cells),
            (&mut self.rows, open.rows & !still_open.rows),
            (&mut self.columns, open.columns & !still_open.columns),
        ];
        let share = WEIGHT_PER_FAILURE / (3 * tables[0].1.count_ones().reduce_sum() + 3) + 1;
        self.failures += 1;
        for (weights, settled) in tables {
            for (bit, weight) in weights.iter_mut().enumerate() {
                *weight = (*weight + (settled.if_has(bit) & share)).min(MAX_WEIGHT);
            }
            if self.failures.is_multiple_of(HALF_LIFE) {
                for weight in weights {
                    *weight = (*weight + BASE_WEIGHT) >> 1;
                }
            }
        }
    }

    /// The best guess on a board that deduction has left with these `open` groups.
    #[inline(always)]
    pub(super) fn choose(&self, board: &RowMasks<S>, open: Groups<S>, shape: Shape) -> Guess {
        let nothing = splat(board.rows[0].simd, 0);
        let (cells, columns) =
            (BinaryCounts::of_cells(&board.rows), BinaryCounts::of_columns(&board.rows));
        let [mut cell_sizes, mut cell_pairs, mut column_pairs, mut column_bits] =
            [[nothing; LANES]; 4];
        for column in 0..LANES {
            cell_sizes[column] =
                cells.of_bit(column) + (self.diagonals.if_has(column) & DIAGONAL_SIZE);
            cell_pairs[column] = self.cells[column] & cells.pairs().if_has(column);
            column_pairs[column] = self.columns[column] & columns.pairs().if_has(column);
            column_bits[column] = splat(nothing.simd, 1 << column);
        }

        // For each digit, the best score so far, the row that has it, and each row's best place.
        let (mut best, mut best_rows) = (nothing, nothing);
        let mut best_places = [nothing; LANES];
        for band in 0..shape.bands() {
            let box_sizes = box_sizes(&board.rows[shape.rows_of(band)], shape);
            for row in shape.rows_of(band) {
                let places = board.rows[row];
                let row_pairs = self.rows[row] & !places.but_lowest().if_single().if_empty();
                let (mut row_best, mut row_places) = (nothing, nothing);
                for column in bits(open.cells[row].into()).map(|column| column % LANES) {
                    let weight = row_pairs + column_pairs[column] + cell_pairs[column][row];
                    let size = box_sizes[column] + cell_sizes[column][row];
                    let place = places & column_bits[column];
                    let score = (weight * size) & !place.if_empty();
                    row_best = row_best.max(score);
                    row_places = row_best.simd_eq(score).select(place, row_places);
                }
                best_places[row] = row_places;
                best = best.max(row_best);
                best_rows = best.simd_eq(row_best).select(splat(best.simd, row as u16), best_rows);
            }
        }
        let top = best.reduce_max();
        if top == 0 {
            return in_smallest_cell(board, cells, shape);
        }
        let digit = best.simd_eq(top).to_bitmask().trailing_zeros() as usize;
        let row = usize::from(best_rows[digit]);
        let column = best_places[row][digit].trailing_zeros() as usize;
        Guess { row, column, digit, is_likely: cells.of_bit(column)[row] <= LIKELY_SIZE }
    }
}

/// The guess for a board with no pairs: the first digit of the open cell that has fewest.
#[inline(always)]
fn in_smallest_cell<S: Simd>(board: &RowMasks<S>, cells: BinaryCounts<S>, shape: Shape) -> Guess {
    let (mut least, mut row, mut column) = (u16::MAX, 0, 0);
    for candidate in 0..shape.side {
        // Sixteen candidates count as 0, so this puts them next to last, and settled cells last.
        // Spare rows count as 0 too, but a board that has them has an open cell that ranks lower.
        let ranks = cells.of_bit(candidate) - 2;
        let rank = ranks.reduce_min();
        if rank < least {
            let first = ranks.simd_eq(rank).to_bitmask().trailing_zeros();
            (least, row, column) = (rank, first as usize, candidate);
        }
    }
    let digit = board.rows[row].if_has(column).simd_ne(0).to_bitmask().trailing_zeros();
    Guess { row, column, digit: digit as usize, is_likely: true }
}

/// For each column, the number of places that each digit has in its box of this band.
#[inline(always)]
fn box_sizes<S: Simd>(band: &[Vector<S>], shape: Shape) -> [Vector<S>; LANES] {
    let nothing = splat(band[0].simd, 0);
    let (mut sizes, field) = ([nothing; LANES], (1u16 << shape.width) - 1);
    for stack in 0..shape.height {
        let (mut places, left) = (nothing, stack * shape.width);
        for &row in band {
            places = places << shape.width as u32 | (row >> left as u32) & field;
        }
        sizes[left..left + shape.width].fill(places.count_ones());
    }
    sizes
}
