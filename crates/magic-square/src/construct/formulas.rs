//! Squares of any order by formula, in time linear in their cells.
//!
//! Each formula gives a cell its rank, from 0 to n² − 1, so it serves any evenly spaced numbers.
//! Most write the rank as two digits in base n and make each digit run through all its values
//! along every line, or through values that add up to the same.

use super::pandiagonal::Pandiagonal;
use crate::Variant;

/// The cells of a square in reading order, each made from its rank by `number`.
pub(crate) fn construct<T>(
    order: usize,
    variant: Variant,
    number: impl Fn(usize) -> T,
) -> Option<Vec<T>> {
    if !variant.has_order(order) {
        return None;
    }
    Some(match (variant, order % 4) {
        (Variant::Pandiagonal, _) => {
            let pattern = Pandiagonal::new(order);
            tabulate(order, |row, column| pattern.rank(row, column), number)
        }
        (_, 0) => tabulate(order, crossed_out(order), number),
        (_, 2) => tabulate(order, lux(order), number),
        _ => tabulate(order, siamese(order), number),
    })
}

pub(super) fn tabulate<T>(
    order: usize,
    rank: impl Fn(usize, usize) -> usize,
    number: impl Fn(usize) -> T,
) -> Vec<T> {
    let mut cells = Vec::with_capacity(order * order);
    for row in 0..order {
        cells.extend((0..order).map(|column| number(rank(row, column))));
    }
    cells
}

/// `value` modulo `order`, for a value below four times the order, without dividing.
#[inline]
fn wrap(value: usize, order: usize) -> usize {
    let value = value.min(value.wrapping_sub(2 * order));
    value.min(value.wrapping_sub(order))
}

/// Odd orders: start in the middle of the top row and step up and to the right. Associative.
fn siamese(order: usize) -> impl Fn(usize, usize) -> usize {
    move |row, column| {
        order * wrap(row + column + order / 2 + 1, order) + wrap(row + 2 * column + 1, order)
    }
}

/// Orders 4k: count forwards, but backwards on the diagonals of each 4×4 block. Associative.
fn crossed_out(order: usize) -> impl Fn(usize, usize) -> usize {
    let is_inner = |index: usize| matches!(index % 4, 1 | 2);
    move |row, column| {
        let rank = row * order + column;
        if is_inner(row) == is_inner(column) { order * order - 1 - rank } else { rank }
    }
}

/// Orders 4k + 2, by Conway's method: each cell of an odd square becomes a 2×2 block of four
/// consecutive numbers, written in the shape of an L, a U or an X.
fn lux(order: usize) -> impl Fn(usize, usize) -> usize {
    const L: [[usize; 2]; 2] = [[3, 0], [1, 2]];
    const U: [[usize; 2]; 2] = [[0, 3], [1, 2]];
    const X: [[usize; 2]; 2] = [[0, 3], [2, 1]];
    let (odd, middle) = (siamese(order / 2), order / 4);
    move |row, column| {
        let (block_row, block_column) = (row / 2, column / 2);
        let shape = match (block_row.checked_sub(middle), block_column == middle) {
            (None, _) | (Some(0), false) | (Some(1), true) => L,
            (Some(0 | 1), _) => U,
            _ => X,
        };
        4 * odd(block_row, block_column) + shape[row % 2][column % 2]
    }
}
