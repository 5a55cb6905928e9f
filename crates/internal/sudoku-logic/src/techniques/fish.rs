//! Fish: in some rows, a value is confined to as many columns, or the other way round.
//!
//! Those rows use up the value in those columns, so it leaves the rest of the columns.

use crate::Technique;
use crate::bits::{Cover, Mask, all_below, bit, members};
use crate::deduction::Deduction;
use crate::geometry::HouseKind;
use crate::marks::{Choice, PencilMarks};
use crate::words::all_of;

/// A fish on `count` lines, 2 to 4.
pub(crate) fn find(board: &PencilMarks, count: usize) -> Option<Deduction> {
    let side = board.geometry.side();
    [(HouseKind::Row, HouseKind::Column), (HouseKind::Column, HouseKind::Row)].into_iter().find_map(
        |(base, cover)| (0..side).find_map(|value| find_for(board, count, value, base, cover)),
    )
}

fn find_for(
    board: &PencilMarks,
    count: usize,
    value: usize,
    base: HouseKind,
    cover: HouseKind,
) -> Option<Deduction> {
    let (technique, tenths) = match count {
        2 => (Technique::XWing, 32),
        3 => (Technique::Swordfish, 38),
        _ => (Technique::Jellyfish, 52),
    };
    let [first_base, first_cover] =
        [base, cover].map(|kind| board.geometry.houses_of_kind(kind).start);
    let places_in = |line| board.places(first_base + line, value);
    Cover::tight(count).find(all_below(board.geometry.side()), places_in, |bases, covers| {
        let strays =
            |house| board.candidates_at(house, board.places(house, value) & !bases, bit(value));
        let removals = members(covers).flat_map(|line| strays(first_cover + line)).collect();
        let houses = members(bases).map(move |line| first_base + line);
        let basis = houses.map(move |house| Choice::Place { house, value });
        let body = basis.clone();
        let found = Deduction::removing(technique, tenths, removals, move |words| {
            words.mark(body.clone().flat_map(|line| words.board.options(line)).map(|c| c.cell));
            let (bases, covers, value) =
                (lines(base, bases), lines(cover, covers), words.value(value));
            format!(
                "{bases} have room for {value} only in {covers}. They use it up in those {}, so",
                plural(cover)
            )
        })?;
        Some(found.resting_on(basis))
    })
}

/// "rows 2 and 7".
fn lines(kind: HouseKind, numbers: Mask) -> String {
    let numbers = all_of(members(numbers).map(|line| (line + 1).to_string()));
    format!("{} {numbers}", plural(kind))
}

fn plural(kind: HouseKind) -> &'static str {
    if kind == HouseKind::Row { "rows" } else { "columns" }
}
