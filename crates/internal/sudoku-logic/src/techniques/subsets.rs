//! Subsets: some cells of a house, and as many values, that belong to each other.
//!
//! In a naked subset the cells have no other values, so the values leave the other cells. In a
//! hidden subset the values have no other cells, so the cells lose their other values.

use super::singles::mark_blockers;
use crate::Technique;
use crate::bits::{Cover, Mask, first, is_single, members, size};
use crate::collector::Collector;
use crate::deduction::{Deduction, Effect};
use crate::marks::{Candidate, Choice, PencilMarks};
use crate::words::{Words, all_of};

/// `count` cells, 2 to 4, in one of `houses`, with as many values between them.
pub(crate) fn naked(
    board: &PencilMarks,
    collector: &Collector,
    count: usize,
    houses: impl Iterator<Item = usize>,
) -> Option<Deduction> {
    let (technique, tenths) = match count {
        2 => (Technique::NakedPair, 30),
        3 => (Technique::NakedTriple, 36),
        _ => (Technique::NakedQuad, 50),
    };
    // With fewer blanks, the rest of the house is a smaller hidden subset, which is easier.
    let roomy =
        |&house: &usize| size(board.blank_places(house)) >= 2 * count || collector.is_listing();
    houses.filter(roomy).find_map(|house| {
        let (blanks, values_at) =
            (board.blank_places(house), |place| board.values_at(house, place));
        Cover::tight(count).find(blanks, values_at, |places, values| {
            if !collector.is_listing()
                && members(blanks & !places).all(|place| values_at(place) & values == 0)
            {
                return None;
            }
            // A listing clears every house that the cells share. Ratings take one at a time.
            let more =
                board.geometry.houses_around(house, places).filter(|_| collector.is_listing());
            let houses: Vec<usize> = [house].into_iter().chain(more).collect();
            let own = |gone: &Candidate| board.geometry.place_in(gone.cell, house) & places != 0;
            let all = houses
                .iter()
                .flat_map(|&house| board.candidates_at(house, board.blank_places(house), values));
            let removals = all.filter(|gone| !own(gone)).collect();
            let found = Deduction::removing(technique, tenths, removals, move |words| {
                let (cells, values) =
                    (all_of(words.cells_at(house, places)), all_of(words.values(values)));
                let houses = all_of(houses.iter().map(|&house| words.house(house)));
                format!("Cells {cells} can hold only {values}. They use those up in {houses}, so")
            })?;
            collector.offer(Some(
                found.resting_on(board.geometry.cells_at(house, places).map(Choice::Cell)),
            ))
        })
    })
}

/// `count` values, 2 to 4, with as many places between them in one of `houses`.
pub(crate) fn hidden(
    board: &PencilMarks,
    collector: &Collector,
    count: usize,
    houses: impl Iterator<Item = usize>,
) -> Option<Deduction> {
    let (technique, tenths) = match count {
        2 => (Technique::HiddenPair, 34),
        3 => (Technique::HiddenTriple, 40),
        _ => (Technique::HiddenQuad, 54),
    };
    find_hidden(board, collector, count, 2 * count + 1, houses, |house, values, places| {
        let removals = board.candidates_at(house, places, !values);
        let reason = move |words: &Words| {
            format!("{}. They fill those cells, so", tell(words, house, values, places))
        };
        let found = Deduction::removing(technique, tenths, removals, reason)?;
        Some(found.resting_on(members(values).map(|value| Choice::Place { house, value })))
    })
}

/// A hidden pair or triple that leaves another value one place in the same house. People see
/// this without pencil marks.
pub(crate) fn direct_hidden(
    board: &PencilMarks,
    collector: &Collector,
    count: usize,
    houses: impl Iterator<Item = usize>,
) -> Option<Deduction> {
    let (technique, tenths) = match count {
        2 => (Technique::DirectHiddenPair, 20),
        _ => (Technique::DirectHiddenTriple, 25),
    };
    find_hidden(board, collector, count, count + 1, houses, |house, values, places| {
        let left = |value| board.places(house, value) & !places;
        let value = members(board.missing_values(house)).find(|&value| is_single(left(value)))?;
        let cell = board.geometry.cell_at(house, first(left(value)));
        let effect = Effect::Place(Candidate { cell, value });
        Some(Deduction::new(technique, tenths, effect, move |words| {
            mark_blockers(words, house, value);
            let subset = tell(words, house, values, places);
            format!(
                "{subset}. They fill those cells, which leaves one place there for {}, so",
                words.value(value)
            )
        }))
    })
}

/// Offers `visit` the house, values and places of each hidden subset, until it answers.
fn find_hidden(
    board: &PencilMarks,
    collector: &Collector,
    count: usize,
    fewest_blanks: usize,
    houses: impl Iterator<Item = usize>,
    visit: impl Fn(usize, Mask, Mask) -> Option<Deduction>,
) -> Option<Deduction> {
    let roomy =
        |&house: &usize| size(board.blank_places(house)) >= fewest_blanks || collector.is_listing();
    houses.filter(roomy).find_map(|house| {
        let (missing, places_of) =
            (board.missing_values(house), |value| board.places(house, value));
        Cover::tight(count).find(missing, places_of, |values, places| {
            collector.offer(visit(house, values, places))
        })
    })
}

fn tell(words: &Words, house: usize, values: Mask, places: Mask) -> String {
    words.rest_on(words.board.candidates_at(house, places, values));
    let (values, cells) = (all_of(words.values(values)), all_of(words.cells_at(house, places)));
    format!("{} has room for {values} only in {cells}", words.house(house))
}
