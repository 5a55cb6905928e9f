//! Singles: a value with one place left in a house, or a cell with one value left.

use crate::Technique;
use crate::bits::{Mask, all_below, bit, first, is_single, members, size};
use crate::collector::Collector;
use crate::deduction::{Deduction, Effect};
use crate::geometry::HouseKind;
use crate::marks::{Candidate, PencilMarks};
use crate::scale::Tenths;
use crate::words::{Words, all_of};

/// The rating of the hardest hidden single.
pub(crate) const HIDDEN_IN_A_LINE: Tenths = 15;

/// The last blank of a house, or else a value with one place: in a box, if there is one.
pub(crate) fn hidden(board: &PencilMarks, collector: &Collector) -> Option<Deduction> {
    let geometry = board.geometry;
    if collector.is_listing() {
        for house in geometry.houses() {
            for value in
                members(board.missing_values(house)).filter(|&v| is_single(board.places(house, v)))
            {
                let candidate = Candidate {
                    cell: geometry.cell_at(house, first(board.places(house, value))),
                    value,
                };
                collector.offer(Some(last_place(board, house, candidate)));
                collector.offer(
                    is_single(board.blank_places(house)).then(|| full_house(house, candidate)),
                );
            }
        }
        return None;
    }
    let lone = |house| Some((house, board.hidden_single(house)?));
    let mut lone = geometry.houses().filter_map(lone).peekable();
    let &(house, candidate) = lone.peek()?;
    Some(match lone.find(|&(house, _)| is_single(board.blank_places(house))) {
        Some((house, last)) => full_house(house, last),
        None => last_place(board, house, candidate),
    })
}

fn full_house(house: usize, last: Candidate) -> Deduction {
    Deduction::new(Technique::FullHouse, 10, Effect::Place(last), move |words| {
        let geometry = words.board.geometry;
        let others = all_below(geometry.side()) & !words.board.blank_places(house);
        words.mark(geometry.cells_at(house, others));
        format!("Only {} is missing from {}, so", words.value(last.value), words.house(house))
    })
}

fn last_place(board: &PencilMarks, house: usize, candidate: Candidate) -> Deduction {
    let tenths = if board.geometry.kind(house) == HouseKind::Box { 12 } else { HIDDEN_IN_A_LINE };
    Deduction::new(Technique::HiddenSingle, tenths, Effect::Place(candidate), move |words| {
        let earlier = mark_blockers(words, house, candidate.value);
        let (house_name, value) = (words.house(house), words.value(candidate.value));
        let single = format!("{house_name} has only one place left for {value}, so");
        if earlier == 0 {
            return single;
        }
        format!("With {value} ruled out of {}, {single}", all_of(words.cells_at(house, earlier)))
    })
}

/// A cell with one value left.
pub(crate) fn naked(board: &PencilMarks, collector: &Collector) -> Option<Deduction> {
    let mut cells = board.geometry.cells().filter(|&cell| is_single(board.values(cell)));
    cells.find_map(|cell| collector.offer(Some(last_value(board, cell))))
}

fn last_value(board: &PencilMarks, cell: usize) -> Deduction {
    let effect = Effect::Place(Candidate { cell, value: first(board.values(cell)) });
    Deduction::new(Technique::NakedSingle, 23, effect, move |words| {
        let (board, mut seen) = (words.board, 0);
        let all = all_below(board.geometry.side());
        words.look_in([board.geometry.box_of(cell)]);
        let peers = board.geometry.houses_of(cell).flat_map(|h| board.geometry.cells_at(h, all));
        for peer in peers.chain(board.geometry.extra_peers(cell).iter().copied()) {
            if let Some(value) = board.written(peer).filter(|&value| seen & bit(value) == 0) {
                seen |= bit(value);
                words.mark([peer]);
            }
        }
        let (earlier, cell_name) = (all & !seen & !board.values(cell), words.cell(cell));
        if earlier == 0 {
            return format!("Every value but one is already in sight of {cell_name}, so");
        }
        let earlier = all_of(words.values(earlier));
        format!("With {earlier} ruled out, {cell_name} has one candidate left, so")
    })
}

/// Writes in singles until none is left, with no words and no care for which is easiest.
pub(crate) fn fill(board: &mut PencilMarks, naked_too: bool) {
    let geometry = board.geometry;
    let mut moved = true;
    while std::mem::take(&mut moved) {
        for house in geometry.houses() {
            while let Some(candidate) = board.hidden_single(house) {
                board.place(candidate);
                moved = true;
            }
        }
        if naked_too && !moved {
            for cell in geometry.cells() {
                if is_single(board.values(cell)) {
                    board.place(Candidate { cell, value: first(board.values(cell)) });
                    moved = true;
                }
            }
        }
    }
}

/// Marks a few written copies of a value that between them shut it out of a house's blanks.
/// Returns the places that no copy accounts for, which earlier steps must have ruled out.
pub(super) fn mark_blockers(words: &Words, house: usize, value: usize) -> Mask {
    let (board, geometry) = (words.board, words.board.geometry);
    let copies: Vec<usize> =
        geometry.cells().filter(|&c| board.written(c) == Some(value)).collect();
    let mut open = board.blank_places(house) & !board.places(house, value);
    for _ in members(open) {
        let shut_by = |copy: usize| geometry.sight(copy, house) & open;
        let useful = copies.iter().copied().filter(|&copy| shut_by(copy) != 0);
        let Some(best) = useful.max_by_key(|&copy| size(shut_by(copy))) else { break };
        open &= !shut_by(best);
        words.mark([best]);
    }
    open
}
