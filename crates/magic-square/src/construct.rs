//! Constructed squares as solutions: of an empty board, or of a pandiagonal one with few givens.

mod formulas;
mod pandiagonal;

use search_kit::Rng;

use crate::precheck::Precheck;
use crate::{MagicSquare, Variant};
pub(crate) use formulas::construct;
use formulas::tabulate;
use pandiagonal::Pandiagonal;

/// A pandiagonal pattern is steered towards up to this many givens, from this many starts. More of
/// either fits more squares, and delays the search for those that do not fit.
const MAX_GIVENS: usize = 32;
const STARTS: usize = 300;

/// Below this order the search finds a pandiagonal square at once, if there is one.
const MIN_STEERED_ORDER: usize = 7;

/// A constructed square that keeps the givens and that `accept` takes, if one comes easily.
pub(crate) fn around_givens(
    square: &MagicSquare,
    precheck: &Precheck,
    accept: impl Fn(&MagicSquare) -> bool,
) -> Option<MagicSquare> {
    let (order, count) = (square.order(), square.cells().len());
    let (first, step) = precheck.stock.progression()?;
    let givens = count - precheck.tally.blanks[..order].iter().sum::<usize>();
    if givens == 0 || step == 0 {
        let last = first + step * (count - 1) as i64;
        return [(first, step), (last, -step)].into_iter().find_map(|(first, step)| {
            let cells =
                construct(order, square.variant(), |rank| Some(first + step * rank as i64))?;
            Some(square.with_cells(cells)).filter(&accept)
        });
    }
    let rng = &mut Rng::new(0);
    (0..2)
        .take_while(|_| givens <= MAX_GIVENS)
        .map_while(|_| random_pandiagonal(square, precheck, rng))
        .find(accept)
}

/// A random solution of a large pandiagonal square of evenly spaced numbers, if one comes easily.
pub(crate) fn random_pandiagonal(
    square: &MagicSquare,
    precheck: &Precheck,
    rng: &mut Rng,
) -> Option<MagicSquare> {
    let order = square.order();
    if square.variant() != Variant::Pandiagonal || order < MIN_STEERED_ORDER {
        return None;
    }
    let (first, step) = precheck.stock.progression().filter(|&(_, step)| step != 0)?;
    let ranked = |(cell, given): (usize, &Option<i64>)| {
        Some((cell / order, cell % order, (((*given)? - first) / step) as usize))
    };
    let givens: Vec<_> = square.cells().iter().enumerate().filter_map(ranked).collect();
    let mut pattern = Pandiagonal::new(order);
    let is_fitted = (0..STARTS).any(|_| {
        pattern.shuffle(rng);
        givens.iter().for_each(|&(row, column, rank)| pattern.steer(row, column, rank));
        givens.iter().all(|&(row, column, rank)| pattern.rank(row, column) == rank)
    });
    let rank = |row, column| pattern.rank(row, column);
    is_fitted
        .then(|| square.with_cells(tabulate(order, rank, |rank| Some(first + step * rank as i64))))
}
