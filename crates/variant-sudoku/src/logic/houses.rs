//! What one house shows: singles, and a digit whose places some other cell sees.
//!
//! The classic reasoner has these too, but knows one grid only. Here they reach across grids,
//! cages and knight's moves, and are quick enough to run under a supposition.

use grid_core::Rule;
use sudoku_core::Technique::{Crossover, FullHouse, HiddenSingle, NakedSingle};

use super::deduction::{Deduction, Effect, Tenths, Wanted};
use super::geometry::Geometry;
use super::notes::{Notes, each_digit};
use super::sets::Cells;
use super::technique::Technique::Classic;
use super::words::Words;
use crate::digits::all;
use crate::layout::Cell;

const NAKED_SINGLE: Tenths = 23;
const CROSSOVER: Tenths = 29;

#[inline]
pub(super) fn examine(
    geometry: &Geometry,
    notes: &Notes,
    house: usize,
    wanted: Wanted,
) -> Option<Deduction> {
    let cells = geometry.house(house);
    let (mut written, mut once, mut twice, mut has_naked) = (0, 0, 0, false);
    for &cell in cells {
        let (mask, digit) = (notes.mask(cell), notes.written(cell));
        written |= digit;
        twice |= once & mask;
        once |= mask;
        has_naked |= (mask & mask.wrapping_sub(1) | digit) == 0;
    }
    let missing = all(geometry.side) & !written;
    if missing == 0 {
        return None;
    }
    if let Some(digit) = each_digit(missing & !once).next() {
        return Some(contradiction(move |words| {
            format!("then {} has no place for {}", words.house(house), words.digit(digit))
        }));
    }
    let find = |test: &dyn Fn(Cell) -> bool| cells.iter().copied().find(|&cell| test(cell));
    if has_naked && let Some(cell) = find(&|cell| notes.mask(cell) == 0) {
        return Some(contradiction(move |words| {
            format!("then {} has no candidate left", words.cell(cell))
        }));
    }
    if let Some(digit) = each_digit(missing & !twice).next() {
        let is_box = matches!(geometry.house_names[house], Rule::Box(_) | Rule::Region(_));
        let (technique, tenths) = match digit == missing {
            true => (Classic(FullHouse), 10),
            false => (Classic(HiddenSingle), if is_box { 12 } else { 15 }),
        };
        if wanted.takes(technique, tenths) {
            let effect = Effect::Place(find(&|cell| notes.mask(cell) & digit != 0)?, digit);
            let premise = move |words: &Words| hidden_single(words, house, digit);
            return Some(Deduction::new(technique, tenths, effect, premise));
        }
    }
    if has_naked && wanted.takes(Classic(NakedSingle), NAKED_SINGLE) {
        let cell = find(&|cell| notes.candidates(cell).is_power_of_two())?;
        let (effect, premise) =
            (Effect::Place(cell, notes.mask(cell)), move |words: &Words| naked_single(words, cell));
        return Some(Deduction::new(Classic(NakedSingle), NAKED_SINGLE, effect, premise));
    }
    if !wanted.takes(Classic(Crossover), CROSSOVER) {
        return None;
    }
    each_digit(missing & twice).find_map(|digit| {
        let mut removals = Vec::new();
        notes.lock(geometry, cells, digit, &mut removals);
        let effect = Effect::removing(removals)?;
        Some(Deduction::new(Classic(Crossover), CROSSOVER, effect, move |words| {
            let places = words.cells(&places(words, house, |mask| mask & digit != 0), "or");
            format!("the {} of {} must go in {places}", words.digit(digit), words.house(house))
        }))
    })
}

fn contradiction(text: impl Fn(&Words) -> String + 'static) -> Deduction {
    Deduction::new(Classic(HiddenSingle), 0, Effect::Contradiction, text)
}

/// The blanks of a house whose candidates pass `test`.
fn places(words: &Words, house: usize, test: impl Fn(u16) -> bool) -> Cells {
    let cells = words.geometry.house(house).iter().copied();
    cells.filter(|&cell| words.notes.is_blank(cell) && test(words.notes.mask(cell))).collect()
}

/// The filled cells that a cell sees.
fn filled_peers(words: &Words, cell: Cell) -> impl Iterator<Item = Cell> {
    let cells = 0..words.notes.masks().len() as Cell;
    cells.filter(move |&peer| words.geometry.sees(cell, peer) && !words.notes.is_blank(peer))
}

fn hidden_single(words: &Words, house: usize, digit: u16) -> String {
    let (others, name) = (places(words, house, |mask| mask & digit == 0), words.house(house));
    if others.is_empty() {
        words.mark(words.geometry.house(house));
        return format!("only {} is missing from {name}", words.digit(digit));
    }
    // Marks the copies of the digit that shut it out. Earlier steps did so in the other cells.
    let is_unexplained = |&cell: &Cell| {
        let copy = filled_peers(words, cell).find(|&peer| words.notes.written(peer) == digit);
        copy.inspect(|&copy| words.mark(&[copy])).is_none()
    };
    let earlier: Cells = others.iter().copied().filter(is_unexplained).collect();
    let single = format!("{name} has only one place left for {}", words.digit(digit));
    match earlier.len() {
        0 => single,
        1..=3 => {
            let cells = words.cells(&earlier, "and");
            format!("with {} ruled out of {cells}, {single}", words.digit(digit))
        }
        _ => {
            words.mark(&earlier);
            format!("among its candidates, {single}")
        }
    }
}

fn naked_single(words: &Words, cell: Cell) -> String {
    let mut seen = 0;
    for peer in filled_peers(words, cell) {
        if seen & words.notes.written(peer) == 0 {
            words.mark(&[peer]);
        }
        seen |= words.notes.written(peer);
    }
    match all(words.geometry.side) & !seen & !words.notes.mask(cell) {
        0 => format!("every value but one is already in sight of {}", words.cell(cell)),
        earlier if earlier.count_ones() > 3 => {
            format!("only one candidate is left in {}", words.cell(cell))
        }
        earlier => {
            let earlier = words.digits(earlier, "and");
            format!("with {earlier} ruled out, {} has one candidate left", words.cell(cell))
        }
    }
}
