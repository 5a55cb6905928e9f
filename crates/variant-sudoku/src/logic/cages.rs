//! What one cage shows: its last digit, or what its combinations have in common.

use super::combinations::Sum;
use super::deduction::{Deduction, Effect, Wanted};
use super::geometry::{Cage, Geometry};
use super::notes::Notes;
use super::sets::Cells;
use super::technique::Technique::CageRemainder;
use super::words::Words;
use crate::digits::bit;

/// The blanks of a cage, and what is left of its sum for them.
#[inline]
pub(super) fn remainder(cage: &Cage, notes: &Notes) -> (Cells, i32) {
    let written: u32 = cage.cells.iter().map(|&cell| notes.digit(cell)).sum();
    let blanks = cage.cells.iter().copied().filter(|&cell| notes.is_blank(cell)).collect();
    (blanks, cage.sum as i32 - written as i32)
}

#[inline]
pub(super) fn examine(
    geometry: &Geometry,
    notes: &Notes,
    index: usize,
    wanted: Wanted,
) -> Option<Deduction> {
    let (cells, rest) = remainder(&geometry.cages[index], notes);
    match cells[..] {
        [] if rest == 0 => None,
        [cell] if notes.mask(cell) & bit(rest as u32) != 0 => {
            let effect = Effect::Place(cell, bit(rest as u32));
            wanted.takes(CageRemainder, 11).then(|| {
                Deduction::new(CageRemainder, 11, effect, move |words| last_blank(words, index))
            })
        }
        [_, _, ..] if rest > 0 => {
            let (insight, effect) =
                Sum { cells, total: rest as u32 }.examine(geometry, notes, wanted)?;
            Some(Deduction::new(insight.technique, insight.tenths, effect, move |words| {
                let (cage, title) = (&words.geometry.cages[index], title(words, index));
                let sum = Sum { cells, total: rest as u32 };
                let argument = sum.tell(words, insight);
                if cells.len() == cage.cells.len() {
                    return format!("{title} {argument}");
                }
                format!(
                    "{title} has {rest} left for {}, which {argument}",
                    words.cells(&cells, "and")
                )
            }))
        }
        _ => Some(Deduction::new(CageRemainder, 0, Effect::Contradiction, move |words| {
            let title = title(words, index);
            match cells[..] {
                [cell] if rest > 0 => {
                    format!("then {title} needs {rest} in {}, which cannot be", words.cell(cell))
                }
                [] if rest > 0 => format!("then {title} falls {rest} short"),
                _ => format!("then {title} adds up to too much"),
            }
        })),
    }
}

/// "the 17 cage at r1c1", which marks its cells.
fn title(words: &Words, index: usize) -> String {
    let cage = &words.geometry.cages[index];
    words.mark(&cage.cells);
    let corner = cage.cells.iter().min().copied().unwrap_or_default();
    format!("the {} cage at {}", cage.sum, words.cell(corner))
}

fn last_blank(words: &Words, index: usize) -> String {
    let (cage, title) = (&words.geometry.cages[index], title(words, index));
    let digits = cage.cells.iter().map(|&cell| words.notes.digit(cell)).filter(|&digit| digit != 0);
    match Vec::from_iter(digits.map(|digit| digit.to_string())).join("+") {
        written if written.is_empty() => format!("{title} has only one cell"),
        written => format!("{title} already has {written}, and one blank is left"),
    }
}
