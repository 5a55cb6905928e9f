//! The hidden rectangle, and unique rectangles beyond those that ratings know.
//!
//! Four blank cells at the corners of a rectangle, two in each of their houses, cannot end up with
//! just two values: those could change places and give a second solution. That holds even if one
//! of the two has been ruled out of a corner, unless the candidates are part of the puzzle.

use super::guardians::{Guardians, MAX_SUBSET, tell_swap};
use crate::Technique;
use crate::bits::{Mask, bit, is_pair, members};
use crate::collector::{Collector, Easiest};
use crate::context::{Context, Found};
use crate::deduction::Deduction;
use crate::geometry::HouseKind;
use crate::marks::{Candidate, Choice, PencilMarks};
use crate::scale::Tenths;
use crate::words::{Words, all_of};

const TENTHS: Tenths = 50;

/// The corners in order round it, starting along a row from one that has only the two values.
#[derive(Clone, Copy)]
struct Rectangle {
    corners: [usize; 4],
    pair: Mask,
}

/// The easiest deduction from a rectangle.
pub(crate) fn find(board: &PencilMarks, context: &mut Context, collector: &Collector) -> Found {
    let (geometry, mut easiest) = (board.geometry, Easiest::new(collector));
    let may_be_missing = !context.candidates_bind();
    for start in geometry.cells().filter(|&cell| is_pair(board.values(cell))) {
        let pair = board.values(start);
        let fits = |&cell: &usize| {
            let is_open =
                geometry.houses_of(cell).all(|house| pair & !board.missing_values(house) == 0);
            let kept = board.values(cell) & pair;
            cell != start && (kept == pair || (kept != 0 && is_open && may_be_missing))
        };
        let [in_row, in_column] = [HouseKind::Row, HouseKind::Column].map(|kind| -> Vec<usize> {
            let house = geometry.padded(start)[kind as usize];
            geometry.cells_at(house, board.blank_places(house)).filter(fits).collect()
        });
        context.spend(4 * geometry.side() + 10 * in_row.len() * in_column.len())?;
        for (&across, &down) in
            in_row.iter().flat_map(|one| in_column.iter().map(move |other| (one, other)))
        {
            let rectangle =
                Rectangle { corners: [start, across, across + down - start, down], pair };
            if fits(&rectangle.corners[2]) && rectangle.is_deadly(board) {
                rectangle.offer_guardians(board, &mut easiest);
                for value in members(pair) {
                    easiest.offer(rectangle.hidden(board, value));
                    easiest.offer(rectangle.crossed(board, value));
                }
            }
        }
    }
    Ok(easiest.best)
}

impl Rectangle {
    /// Whether every house holds as many corners of one diagonal as of the other.
    fn is_deadly(self, board: &PencilMarks) -> bool {
        let geometry = board.geometry;
        self.corners.iter().flat_map(|&corner| geometry.houses_of(corner)).all(|house| {
            let [a, b, c, d] =
                self.corners.map(|corner| u8::from(geometry.place_in(corner, house) != 0));
            a + c == b + d
        })
    }

    /// The row or column of a corner, if a value has no place there outside the rectangle.
    fn confining(
        self,
        board: &PencilMarks,
        corner: usize,
        kind: HouseKind,
        value: usize,
    ) -> Option<usize> {
        let house = board.geometry.padded(self.corners[corner])[kind as usize];
        let mut places = board.options(Choice::Place { house, value });
        places.all(|place| self.corners.contains(&place.cell)).then_some(house)
    }

    /// Types 1 to 5: some candidate beyond the pair is true.
    fn offer_guardians(self, board: &PencilMarks, easiest: &mut Easiest) {
        let beyond = self.corners.map(|cell| (cell, board.values(cell) & !self.pair));
        let guardians = Guardians(beyond.into_iter().filter(|&(_, values)| values != 0).collect());
        if guardians.0.is_empty() {
            return;
        }
        let simple = [guardians.plain(board), guardians.locked(board)].into_iter().flatten();
        let subsets = (2..=MAX_SUBSET).flat_map(|count| {
            guardians.subsets(board, count).into_iter().map(move |found| (found, count as Tenths))
        });
        for ((how, removals), surcharge) in simple.map(|found| (found, 0)).chain(subsets) {
            let guardians = guardians.clone();
            let reason =
                move |words: &Words| format!("{} {}", self.tell(words), guardians.tell(words, how));
            easiest.offer(Deduction::removing(
                Technique::UniqueRectangle,
                TENTHS + surcharge,
                removals,
                reason,
            ));
        }
    }

    /// A value that is confined in both lines of the far corner keeps the other value out of it.
    fn hidden(self, board: &PencilMarks, value: usize) -> Option<Deduction> {
        let [row, column] =
            [HouseKind::Row, HouseKind::Column].map(|kind| self.confining(board, 2, kind, value));
        let houses = [row?, column?];
        let removals: Vec<Candidate> =
            board.candidates_in(self.corners[2], self.pair & !bit(value)).collect();
        let gone = *removals.first()?;
        Deduction::removing(Technique::HiddenRectangle, TENTHS + 1, removals, move |words| {
            let [start, across, _, down] = self.corners.map(|cell| words.cell(cell));
            let (opening, other) =
                (self.tell_confined(words, houses, value), words.value(gone.value));
            format!(
                "{opening} If {}, then {across} and {down} are {} and {start} is {other}, which \
                 leaves only those two. The puzzle has only one solution, so",
                words.is(gone),
                words.value(value)
            )
        })
    }

    /// Type 6: the far corner has only the pair too, and a value is confined in two parallel lines.
    fn crossed(self, board: &PencilMarks, value: usize) -> Option<Deduction> {
        let [start, across, far, down] = self.corners;
        if board.values(far) != self.pair {
            return None;
        }
        let houses = [HouseKind::Row, HouseKind::Column].into_iter().find_map(|kind| {
            Some([self.confining(board, 0, kind, value)?, self.confining(board, 2, kind, value)?])
        })?;
        let removals =
            [across, down].into_iter().flat_map(|cell| board.candidates_in(cell, bit(value)));
        Deduction::removing(
            Technique::UniqueRectangle,
            TENTHS + 1,
            removals.collect(),
            move |words| {
                let [start, across, far, down] =
                    [start, across, far, down].map(|cell| words.cell(cell));
                format!(
                    "{} If {across} or {down} is {}, both are, and {start} and {far} take the other \
                 value, which leaves only those two. The puzzle has only one solution, so",
                    self.tell_confined(words, houses, value),
                    words.value(value)
                )
            },
        )
    }

    fn tell(self, words: &Words) -> String {
        let mut corners = self.corners;
        corners.sort_unstable();
        tell_swap(words, &corners, self.pair)
    }

    fn tell_confined(self, words: &Words, houses: [usize; 2], value: usize) -> String {
        let houses = all_of(houses.map(|house| words.house(house)));
        format!(
            "{} In {houses}, {} has no place but in these cells.",
            self.tell(words),
            words.value(value)
        )
    }
}
