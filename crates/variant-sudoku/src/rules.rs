//! What each rule means. A rule is one file, which holds its plain check, its propagation, its
//! look and its sentence.

mod arrow;
mod cage;
mod custom;
mod extra_region;
mod little_killer;
mod marks;
mod meaning;
mod neighbours;
mod palindrome;
mod parity;
mod region_sum_line;
mod renban;
mod sandwich;
mod thermo;
mod whisper;

pub(crate) use meaning::{Meaning, Reading};
pub(crate) use neighbours::Neighbours;

use crate::clue::Clue;
use crate::layout::Layout;

/// Lends the meaning of a clue to `visit`.
#[inline]
pub(crate) fn with_meaning<T>(
    clue: &Clue,
    layout: &Layout,
    visit: impl FnOnce(&dyn Meaning) -> T,
) -> T {
    use marks::{Mark, Sign};
    let meaning: &dyn Meaning = match clue {
        Clue::Cage { cells, sum } => &cage::Cage { cells, sum: *sum },
        Clue::ExtraRegion(cells) => &extra_region::ExtraRegion(cells),
        Clue::Odd(cell) => &parity::Parity { cell, is_odd: true },
        Clue::Even(cell) => &parity::Parity { cell, is_odd: false },
        Clue::GreaterThan(cells) => &Mark(cells, Sign::GreaterThan),
        Clue::WhiteDot(cells) => &Mark(cells, Sign::WhiteDot),
        Clue::BlackDot(cells) => &Mark(cells, Sign::BlackDot),
        Clue::X(cells) => &Mark(cells, Sign::X),
        Clue::V(cells) => &Mark(cells, Sign::V),
        Clue::Thermo(cells) => &thermo::Thermo(cells),
        Clue::Arrow { circle, cells } => &arrow::Arrow::new(*circle, cells),
        Clue::Whisper(cells) => &whisper::Whisper(cells),
        Clue::Renban(cells) => &renban::Renban(cells),
        Clue::Palindrome(cells) => &palindrome::Palindrome(cells),
        Clue::RegionSumLine(cells) => &region_sum_line::RegionSumLine(cells),
        Clue::Sandwich { line, sum } => &sandwich::Sandwich::new(*line, *sum, layout),
        Clue::LittleKiller { cells, sum } => &little_killer::LittleKiller { cells, sum: *sum },
        Clue::Custom(rule) => &custom::Custom(rule),
    };
    visit(meaning)
}
