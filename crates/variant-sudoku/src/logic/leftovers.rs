//! The law of leftovers: some lines and as many regions hold the same digits, so the cells that
//! only the lines have hold the same digits as those that only the regions have.

use super::deduction::{Deduction, Effect, Tenths, Wanted};
use super::geometry::Geometry;
use super::notes::{Notes, each_digit};
use super::technique::Technique::LawOfLeftovers;
use super::words::Words;

/// The rating with one cell on each side. Each further cell adds [`PER_CELL`].
pub(super) const LOWEST: Tenths = 27;
const PER_CELL: Tenths = 3;

pub(super) fn examine(
    geometry: &Geometry,
    notes: &Notes,
    index: usize,
    wanted: Wanted,
) -> Option<Deduction> {
    let sides = &geometry.leftovers()[index].cells;
    let tenths = LOWEST + PER_CELL * (sides[0].len() as Tenths - 1);
    if !wanted.takes(LawOfLeftovers, tenths) {
        return None;
    }
    [0, 1].into_iter().find_map(|source| {
        let (from, to) = (&sides[source], &sides[1 - source]);
        let written = from.iter().fold(0, |digits, &cell| digits | notes.written(cell));
        for digit in each_digit(written) {
            let mut places = to.iter().filter(|&&cell| notes.mask(cell) & digit != 0);
            if let (Some(&cell), None) = (places.next(), places.next())
                && notes.is_blank(cell)
            {
                return Some(Deduction::new(
                    LawOfLeftovers,
                    tenths,
                    Effect::Place(cell, digit),
                    move |words| {
                        let (law, digit) = (law(words, index), words.digit(digit));
                        format!("{law}. The {digit} of one group has only one place in the other")
                    },
                ));
            }
        }
        let possible = from.iter().fold(0, |digits, &cell| digits | notes.mask(cell));
        let removals = notes.beyond(to.iter().map(|&cell| (cell, possible)));
        let lacking = removals.iter().fold(0, |digits, gone| digits | gone.1);
        let is_broken = removals.iter().any(|gone| !notes.is_blank(gone.0));
        let effect = if is_broken { Effect::Contradiction } else { Effect::removing(removals)? };
        Some(Deduction::new(LawOfLeftovers, tenths, effect, move |words| {
            let (group, lacking) = (["first", "second"][source], words.digits(lacking, "or"));
            let but = if is_broken { ", though the other needs one" } else { "" };
            format!("{}. The {group} group has no place for {lacking}{but}", law(words, index))
        }))
    })
}

fn law(words: &Words, index: usize) -> String {
    let leftovers = &words.geometry.leftovers()[index];
    let (lines, regions) = (words.houses(&leftovers.lines), words.houses(&leftovers.regions));
    let [left, out] = leftovers.cells.each_ref().map(|cells| words.cells(cells, "and"));
    let holds = if leftovers.lines.len() == 1 { "holds" } else { "hold" };
    format!(
        "{lines} {holds} the same digits as {regions}. Take away the cells that they share, and \
         {left} must match {out}"
    )
}
