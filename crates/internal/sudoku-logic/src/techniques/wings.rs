//! The xy-wing and the xyz-wing: whichever value a pivot cell takes, one of two wings holds z.
//!
//! The wings see the pivot, and can hold just x or z, and y or z. The pivot can hold x or y, and
//! in an xyz-wing z too. So z leaves the cells that see every z of the pattern.

use crate::Technique;
use crate::bits::{Mask, first, is_pair, is_single, size};
use crate::collector::Collector;
use crate::context::Context;
use crate::deduction::Deduction;
use crate::marks::{Candidate, PencilMarks};

/// A wing whose pivot has `pivot_size` values, 2 or 3.
pub(crate) fn find(
    board: &PencilMarks,
    context: &mut Context,
    collector: &Collector,
    pivot_size: usize,
) -> Option<Deduction> {
    if !context.screens.may_exclude_by_pair(board) {
        return None;
    }
    let geometry = board.geometry;
    let mut wings = Vec::new();
    geometry.cells().filter(|&cell| size(board.values(cell)) == pivot_size).find_map(|pivot| {
        let fits = |values| is_pair(values) && size(values | board.values(pivot)) == 3;
        wings.clear();
        for (house, _) in geometry.memberships(pivot) {
            let peers = geometry.cells_at(house, board.blank_places(house));
            wings.extend(peers.filter(|&cell| fits(board.values(cell))));
        }
        wings.extend(geometry.extra_peers(pivot).iter().filter(|&&cell| fits(board.values(cell))));
        let mut pairs = (0..wings.len()).flat_map(|one| (0..one).map(move |other| [other, one]));
        pairs.find_map(|pair| {
            collector.offer(conclude(board, pivot, pair.map(|index| wings[index])))
        })
    })
}

fn conclude(board: &PencilMarks, pivot: usize, wings: [usize; 2]) -> Option<Deduction> {
    let [left, right] = wings.map(|wing| board.values(wing));
    let (shared, own) = (left & right, board.values(pivot));
    if !is_single(shared) || own & !shared != left ^ right {
        return None;
    }
    let (value, in_pivot) = (first(shared), own & shared != 0);
    let (technique, tenths) =
        if in_pivot { (Technique::XyzWing, 44) } else { (Technique::XyWing, 42) };
    let removals = board.seeing_all(value, wings.into_iter().chain(in_pivot.then_some(pivot)));
    Deduction::removing(technique, tenths, removals, move |words| {
        let [left, right] = wings.map(|cell| {
            words.rest_on(words.board.candidates_in(cell, Mask::MAX));
            let taken = words.value(first(words.board.values(cell) & !shared));
            format!("If it is {taken}, then {}.", words.is(Candidate { cell, value }))
        });
        words.look_in([words.board.geometry.box_of(pivot)]);
        let ending = if in_pivot { "In all three cases," } else { "Either way," };
        format!("Cell {}. {left} {right} {ending}", words.is_one_of(pivot))
    })
}
