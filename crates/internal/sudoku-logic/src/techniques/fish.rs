//! Fish: in some rows, a value is confined to as many columns, or the other way round.
//!
//! Those rows use up the value in those columns, so it leaves the rest of the columns.

use crate::Technique;
use crate::bits::{Cover, Mask, all_below, bit, members};
use crate::collector::Collector;
use crate::deduction::Deduction;
use crate::geometry::HouseKind;
use crate::marks::{Candidate, Choice, PencilMarks};
use crate::words::{Words, all_of};

/// The kinds of line that a fish may have as its base and as its cover.
pub(super) const ORIENTATIONS: [(HouseKind, HouseKind); 2] =
    [(HouseKind::Row, HouseKind::Column), (HouseKind::Column, HouseKind::Row)];

/// The lines `bases` of one kind, whose places for a value lie on the lines `covers` of the other.
#[derive(Clone, Copy)]
pub(super) struct Fish {
    pub(super) value: usize,
    pub(super) base: HouseKind,
    pub(super) cover: HouseKind,
    pub(super) bases: Mask,
    pub(super) covers: Mask,
}

/// A fish on `count` lines, 2 to 4, of one of `values`.
pub(crate) fn find(
    board: &PencilMarks,
    collector: &Collector,
    count: usize,
    values: Mask,
) -> Option<Deduction> {
    let (technique, tenths) = match count {
        2 => (Technique::XWing, 32),
        3 => (Technique::Swordfish, 38),
        _ => (Technique::Jellyfish, 52),
    };
    let conclude = |fish: Fish| {
        let found = Deduction::removing(technique, tenths, fish.strays(board), move |words| {
            format!("{}. They use it up in those {}, so", fish.tell(words), plural(fish.cover))
        })?;
        collector.offer(Some(found.resting_on(fish.basis(board))))
    };
    let side = board.geometry.side();
    ORIENTATIONS.into_iter().find_map(|(base, cover)| {
        let first_base = board.geometry.houses_of_kind(base).start;
        members(values).find_map(|value| {
            let places_in = |line| board.places(first_base + line, value);
            Cover::tight(count).find(all_below(side), places_in, |bases, covers| {
                conclude(Fish { value, base, cover, bases, covers })
            })
        })
    })
}

impl Fish {
    /// The houses of its base.
    pub(super) fn houses(self, board: &PencilMarks) -> impl Iterator<Item = usize> {
        let first = board.geometry.houses_of_kind(self.base).start;
        members(self.bases).map(move |line| first + line)
    }

    pub(super) fn basis(self, board: &PencilMarks) -> impl Iterator<Item = Choice> {
        self.houses(board).map(move |house| Choice::Place { house, value: self.value })
    }

    /// The candidates in its cover that are not in its base.
    pub(super) fn strays(self, board: &PencilMarks) -> Vec<Candidate> {
        let first = board.geometry.houses_of_kind(self.cover).start;
        let strays = |house| {
            board.candidates_at(
                house,
                board.places(house, self.value) & !self.bases,
                bit(self.value),
            )
        };
        members(self.covers).flat_map(|line| strays(first + line)).collect()
    }

    /// "rows 2 and 7 have room for 5 only in columns 1 and 4".
    pub(super) fn tell(self, words: &Words) -> String {
        let board = words.board;
        words.mark(self.basis(board).flat_map(|line| board.options(line)).map(|one| one.cell));
        words.look_in(self.houses(board));
        let (bases, covers) =
            (lines(board, self.base, self.bases), lines(board, self.cover, self.covers));
        format!("{bases} have room for {} only in {covers}", words.value(self.value))
    }
}

/// "rows 2 and 7".
fn lines(board: &PencilMarks, kind: HouseKind, numbers: Mask) -> String {
    let corner = board.geometry.position(0);
    let first = if kind == HouseKind::Row { corner.row() } else { corner.column() };
    let numbers = all_of(members(numbers).map(|line| (first + line).to_string()));
    format!("{} {numbers}", plural(kind))
}

fn plural(kind: HouseKind) -> &'static str {
    if kind == HouseKind::Row { "rows" } else { "columns" }
}
