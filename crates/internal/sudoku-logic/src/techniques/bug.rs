//! The bivalue universal grave (BUG), a deadly pattern that covers the whole board.
//!
//! If every blank had two values, and every value two places in each house that lacks it, then
//! any solution would have a twin, in which each blank takes its other value. When a few
//! candidates are all that stand between the board and that state, one of them is true.

use super::guardians::{Guardians, MAX_SUBSET};
use crate::Technique;
use crate::bits::{Mask, bit, is_pair, members, size};
use crate::deduction::Deduction;
use crate::marks::{Candidate, PencilMarks};
use crate::scale::Tenths;

pub(crate) fn find(board: &PencilMarks) -> Option<Deduction> {
    let guardians = find_guardians(board)?;
    let simple = guardians.plain(board).or_else(|| guardians.locked(board));
    let simple = simple.map(|found| (found, if guardians.0.len() == 1 { 56 } else { 57 }));
    let with_subset =
        |count| Some((guardians.subsets(board, count).into_iter().next()?, 56 + count as Tenths));
    let ((how, removals), tenths) = simple.or_else(|| (2..=MAX_SUBSET).find_map(with_subset))?;
    Deduction::removing(Technique::BivalueUniversalGrave, tenths, removals, move |words| {
        format!(
            "The board is close to having two candidates in every blank, and two places for \
             every value in each house, which could be filled in two ways if at all. {}",
            guardians.tell(words, how)
        )
    })
}

/// The candidates without which the board would be a BUG, if there are such.
fn find_guardians(board: &PencilMarks) -> Option<Guardians> {
    let geometry = board.geometry;
    let mut guardians = Vec::new();
    for cell in geometry.cells().filter(|&cell| size(board.values(cell)) > 2) {
        let spare =
            |&value: &usize| geometry.houses_of(cell).all(|h| size(board.places(h, value)) > 2);
        let values: Mask = members(board.values(cell)).filter(spare).map(bit).sum();
        if !is_pair(board.values(cell) & !values) {
            return None;
        }
        guardians.push((cell, values));
    }
    let mut reduced = board.clone();
    for &(cell, values) in &guardians {
        members(values).for_each(|value| reduced.remove(Candidate { cell, value }));
    }
    let is_bug = reduced.choices().all(|choice| reduced.options(choice).count() == 2);
    (is_bug && !guardians.is_empty()).then_some(Guardians(guardians))
}
