//! The symmetries of a Sudoku: one arrangement for all boards that are the same in disguise, and
//! random arrangements.
//!
//! This crate is internal: it has no stable API. A board is a flat slice of values from 1, with 0
//! for a blank. Givens may clash. Digits are always renamed in the order in which they appear.

mod arrangement;
mod diagonal;
mod minlex;
mod refinement;

use grid_core::{Budget, Stop};
use search_kit::Rng;

pub use arrangement::{Arrangement, Shape};
pub use minlex::Minlex;

/// The arrangement that gives the canonical form of a board.
pub fn canonical(shape: Shape, cells: &[u8], budget: &mut Budget) -> Result<Arrangement, Stop> {
    if shape.has_diagonals {
        return Ok(diagonal::canonical(shape, cells));
    }
    match cells.try_into() {
        Ok(cells) => Ok(Minlex::new(budget.limits().engine()).arrangement(cells)),
        Err(_) => refinement::canonical(shape, cells, budget),
    }
}

/// One of the arrangements that keep the rules, each with the same chance.
pub fn random(shape: Shape, rng: &mut Rng) -> Arrangement {
    if shape.has_diagonals {
        let mut all = diagonal::arrangements(shape);
        return all.swap_remove(rng.below(all.len()));
    }
    let mut lines = |group: usize| {
        let mut groups = Vec::from_iter(0..shape.side() / group);
        rng.shuffle(&mut groups);
        let mut lines: Vec<_> = groups.iter().flat_map(|it| it * group..(it + 1) * group).collect();
        lines.chunks_mut(group).for_each(|lines| rng.shuffle(lines));
        lines
    };
    let (rows, columns) = (lines(shape.box_height), lines(shape.box_width));
    Arrangement { rows, columns, is_transposed: rng.below(shape.orientations().count()) == 1 }
}
