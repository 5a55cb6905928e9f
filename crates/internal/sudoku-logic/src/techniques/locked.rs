//! Locked candidates: all the places of a value in one house lie in a second house.
//!
//! Wherever the value goes in the first house, it serves the second too, and so it leaves the
//! rest of the second. From a box this is called pointing, and from a line claiming.

use super::singles::mark_blockers;
use crate::Technique;
use crate::bits::{Mask, bit, first, is_several, is_single, members};
use crate::collector::Collector;
use crate::deduction::{Deduction, Effect};
use crate::geometry::HouseKind;
use crate::marks::{Candidate, Choice, PencilMarks};
use crate::words::{Words, one_of};

/// A value whose places in `base` all lie in `cover`, which has other places for it.
#[derive(Clone, Copy)]
struct Lock {
    value: usize,
    base: usize,
    cover: usize,
}

impl Lock {
    /// Offers `visit` each lock of one of `values`, those from boxes first, until it answers.
    fn find(
        board: &PencilMarks,
        collector: &Collector,
        values: Mask,
        visit: impl Fn(Self) -> Option<Deduction>,
    ) -> Option<Deduction> {
        let geometry = board.geometry;
        for base in geometry.houses().take_while(|_| values != 0) {
            for value in members(board.missing_values(base) & values) {
                let places = board.places(base, value);
                if !is_several(places) {
                    continue;
                }
                for cover in geometry.houses_around(base, places) {
                    if board.places(cover, value) & !geometry.overlap(cover, base) != 0
                        && let Some(found) = collector.offer(visit(Self { value, base, cover }))
                    {
                        return Some(found);
                    }
                }
            }
        }
        None
    }

    fn tell(self, words: &Words) -> String {
        words.rest_on(words.board.options(Choice::Place { house: self.base, value: self.value }));
        let places = one_of(words.cells_at(self.base, words.board.places(self.base, self.value)));
        let (value, base) = (words.value(self.value), words.house(self.base));
        format!(
            "The {value} of {base} must go in {places}, which puts it in {}",
            words.house(self.cover)
        )
    }
}

/// Pointing, or else claiming, with one of `values`.
pub(crate) fn find(board: &PencilMarks, collector: &Collector, values: Mask) -> Option<Deduction> {
    Lock::find(board, collector, values, |lock @ Lock { value, base, cover }| {
        let (technique, tenths) = match board.geometry.kind(base) {
            HouseKind::Box => (Technique::Pointing, 26),
            _ => (Technique::Claiming, 28),
        };
        let outside = board.places(cover, value) & !board.geometry.overlap(cover, base);
        let removals = board.candidates_at(cover, outside, bit(value));
        let reason = move |words: &Words| format!("{}, so", lock.tell(words));
        let found = Deduction::removing(technique, tenths, removals, reason)?;
        Some(found.resting_on([Choice::Place { house: base, value }]))
    })
}

/// A lock that leaves its value one place in another house like the first. People see this
/// without pencil marks.
pub(crate) fn direct(
    board: &PencilMarks,
    collector: &Collector,
    values: Mask,
) -> Option<Deduction> {
    let geometry = board.geometry;
    Lock::find(board, collector, values, |lock @ Lock { value, base, cover }| {
        let left = |house| board.places(house, value) & !geometry.overlap(house, cover);
        let mut alike = geometry.houses_of_kind(geometry.kind(base));
        let house =
            alike.find(|&house| geometry.overlap(house, base) == 0 && is_single(left(house)))?;
        let effect =
            Effect::Place(Candidate { cell: geometry.cell_at(house, first(left(house))), value });
        let (technique, tenths) = match geometry.kind(base) {
            HouseKind::Box => (Technique::DirectPointing, 17),
            _ => (Technique::DirectClaiming, 19),
        };
        Some(Deduction::new(technique, tenths, effect, move |words| {
            mark_blockers(words, house, value);
            let (value, house) = (words.value(value), words.house(house));
            format!("{}. That leaves one place for {value} in {house}, so", lock.tell(words))
        }))
    })
}

/// A cell that sees all the places of a value in a house, though through different houses.
/// Only diagonals and the rules of variants make that possible.
pub(crate) fn crossover(board: &PencilMarks, collector: &Collector) -> Option<Deduction> {
    let geometry = board.geometry;
    if !geometry.has_extras() {
        return None;
    }
    geometry.houses().find_map(|house| {
        members(board.missing_values(house)).find_map(|value| {
            let places = board.places(house, value);
            let removals = board.seeing_all(value, geometry.cells_at(house, places));
            collector.offer(Deduction::removing(Technique::Crossover, 29, removals, move |words| {
                words.rest_on(words.board.options(Choice::Place { house, value }));
                let places = one_of(words.cells_at(house, places));
                let (value, house) = (words.value(value), words.house(house));
                format!("The {value} of {house} must go in {places}. Wherever it goes,")
            }))
        })
    })
}
