//! The bivalue universal grave: the board must not come down to two of everything.
//!
//! If every blank had two values, and every value two places in each house that lacks it, then
//! any solution would have a twin, in which each blank takes its other value. When a few
//! candidates are all that stand between the board and that state, one of them is true.

use super::escapes::{Escapes, LARGEST_SUBSET};
use crate::Technique;
use crate::bits::{Mask, bit, is_pair, members, size};
use crate::board::{Board, Candidate};
use crate::deduction::Deduction;
use crate::scale::Tenths;

pub(crate) fn find(board: &Board) -> Option<Deduction> {
    let escapes = find_escapes(board)?;
    let simple = escapes.plain(board).or_else(|| escapes.locked(board));
    let simple = simple.map(|found| (found, if escapes.0.len() == 1 { 56 } else { 57 }));
    let with_subset = |count| Some((escapes.subset(board, count)?, 56 + count as Tenths));
    let ((how, removals), tenths) =
        simple.or_else(|| (2..=LARGEST_SUBSET).find_map(with_subset))?;
    Deduction::removing(Technique::BivalueUniversalGrave, tenths, removals, move |words| {
        format!(
            "The board is close to having two candidates in every blank, and two places for \
             every value in each house, which could be filled in two ways if at all. {}",
            escapes.tell(words, how)
        )
    })
}

/// The candidates without which the board would be a grave, if there are such.
fn find_escapes(board: &Board) -> Option<Escapes> {
    let geometry = board.geometry;
    let mut escapes = Vec::new();
    for cell in geometry.cells().filter(|&cell| size(board.values(cell)) > 2) {
        let spare =
            |&value: &usize| geometry.houses_of(cell).all(|h| size(board.places(h, value)) > 2);
        let values: Mask = members(board.values(cell)).filter(spare).map(bit).sum();
        if !is_pair(board.values(cell) & !values) {
            return None;
        }
        escapes.push((cell, values));
    }
    let mut grave = board.clone();
    for &(cell, values) in &escapes {
        members(values).for_each(|value| grave.remove(Candidate { cell, value }));
    }
    let is_grave = grave.choices().all(|choice| grave.options(choice).count() == 2);
    (is_grave && !escapes.is_empty()).then_some(Escapes(escapes))
}
