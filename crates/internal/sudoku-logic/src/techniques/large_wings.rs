//! The wxyz-wing and the vwxyz-wing: a cell with two values against an almost locked set.
//!
//! The set is some cells of a house with one value more than there are cells. The outer cell
//! holds x or z, both among those values, and sees every x in the set. If it takes x, the set is
//! left with no value to spare and must use z. So z leaves the cells that see every z of the
//! pattern. If the outer cell sees every z too, it always takes a value from the set, and then
//! each of the values is sure to be used.

use super::almost_locked::AlmostLockedSet;
use crate::Technique;
use crate::bits::{Cover, bit, first, is_pair, members, size};
use crate::collector::{Collector, Easiest};
use crate::context::{Context, Found};
use crate::deduction::Deduction;
use crate::marks::PencilMarks;
use crate::scale::Tenths;
use crate::words::{all_of, one_of};

/// A wing whose set has `count` cells, 3 or 4.
pub(crate) fn find(
    board: &PencilMarks,
    context: &mut Context,
    collector: &Collector,
    count: usize,
) -> Found {
    let pairs: Vec<usize> = board.geometry.cells().filter(|&c| is_pair(board.values(c))).collect();
    let mut easiest = Easiest::new(collector);
    let screen = context.screens.planes(board).map(|planes| (planes.pairs(), planes));
    for house in board.geometry.houses() {
        let (blanks, mut sets) = (board.blank_places(house), 0);
        let values_at = |place| board.values_at(house, place);
        Cover { count, span: count + 1 }.find(blanks, values_at, |places, values| {
            sets += 1;
            if screen
                .as_ref()
                .is_some_and(|(pairs, it)| !it.has_wing(house, places, values, *pairs))
            {
                return None;
            }
            for &outer in pairs.iter().filter(|&&outer| board.values(outer) & !values == 0) {
                easiest.offer(conclude(board, AlmostLockedSet { house, places, values }, outer));
            }
            None::<()>
        });
        context.spend(size(blanks).pow(2) + sets * pairs.len() / 2)?;
    }
    Ok(easiest.best)
}

fn conclude(board: &PencilMarks, set: AlmostLockedSet, outer: usize) -> Option<Deduction> {
    let (geometry, AlmostLockedSet { house, places, values }) = (board.geometry, set);
    let holders = |value| board.places(house, value) & places;
    let (own, sight) = (board.values(outer), geometry.sight(outer, house));
    let taken = members(own).filter(|&value| holders(value) & !sight == 0);
    let taken = taken.fold(0, |mask, value| mask | bit(value));
    if taken == 0 || geometry.place_in(outer, house) & places != 0 {
        return None;
    }
    let certain = if taken == own { values } else { own & !taken };
    let removals = members(certain).flat_map(|value| {
        let outer = (own & bit(value) != 0).then_some(outer);
        board.seeing_all(value, geometry.cells_at(house, holders(value)).chain(outer))
    });
    let (technique, tenths) = rate(board, set);
    Deduction::removing(technique, tenths, removals.collect(), move |words| {
        words.rest_on(set.candidates(words.board));
        words.look_in([house]);
        let (cells, all) = (all_of(words.cells_at(house, places)), all_of(words.values(values)));
        let opening = format!("Cells {cells} can hold only {all}, and {}.", words.is_one_of(outer));
        if taken == own {
            return format!(
                "{opening} Whichever it takes, they cannot, and need all the rest. \
                 Each of these values is used in these cells, so"
            );
        }
        let (taken, value) = (words.value(first(taken)), first(certain));
        let holders = one_of(words.cells_at(house, words.board.places(house, value) & places));
        let value = words.value(value);
        format!(
            "{opening} If it is {taken}, they lose that value and need all the others, \
             so {holders} is {value}. Either way,"
        )
    })
}

/// A set is easier to see if its fullest cell has very few of its values, or nearly all.
fn rate(
    board: &PencilMarks,
    AlmostLockedSet { house, places, .. }: AlmostLockedSet,
) -> (Technique, Tenths) {
    let fullest = members(places).map(|place| size(board.values_at(house, place))).max();
    let relief = fullest.map_or(0, |values| values.abs_diff(3)) as Tenths;
    match size(places) {
        3 => (Technique::WxyzWing, 56 - relief),
        _ => (Technique::VwxyzWing, 64 - relief),
    }
}
