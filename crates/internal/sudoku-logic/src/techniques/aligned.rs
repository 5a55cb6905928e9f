//! Aligned exclusion: list the ways to fill two or three cells, and see what none of them uses.
//!
//! A way is struck from the list if it repeats a value in cells that see each other, or takes
//! every value of a *witness*: a cell with few values that sees them all.

use crate::Technique;
use crate::bits::{Mask, bit, is_several, members, size};
use crate::collector::Collector;
use crate::context::{Context, Found};
use crate::deduction::Deduction;
use crate::marks::{Candidate, PencilMarks};
use crate::words::{all_of, one_of};

/// A cell, and which of the leading cell's witnesses it sees too.
type Partner = (usize, Mask);

pub(crate) fn pair(board: &PencilMarks, context: &mut Context, collector: &Collector) -> Found {
    if !context.screens.may_exclude_by_pair(board) {
        return Ok(None);
    }
    find(board, context, 2, |leader, partners, witnesses| {
        partners.iter().find_map(|&(cell, shared)| {
            collector.offer(conclude(board, [leader, cell], witnesses, shared))
        })
    })
}

pub(crate) fn triple(board: &PencilMarks, context: &mut Context, collector: &Collector) -> Found {
    if !context.screens.may_exclude_by_triple(board) {
        return Ok(None);
    }
    find(board, context, 3, |leader, partners, witnesses| {
        partners.iter().enumerate().find_map(|(index, &(third, seen))| {
            partners[..index].iter().find_map(|&(second, also_seen)| {
                collector.offer(conclude(
                    board,
                    [leader, second, third],
                    witnesses,
                    seen & also_seen,
                ))
            })
        })
    })
}

/// Offers `visit` each cell, the later cells that share witnesses with it, and its witnesses.
fn find(
    board: &PencilMarks,
    context: &mut Context,
    count: usize,
    visit: impl Fn(usize, &[Partner], &[usize]) -> Option<Deduction>,
) -> Found {
    let geometry = board.geometry;
    let blanks: Vec<usize> = geometry.cells().filter(|&cell| board.values(cell) != 0).collect();
    let small: Vec<usize> =
        blanks.iter().copied().filter(|&c| size(board.values(c)) <= count).collect();
    let (mut witnesses, mut partners) = (Vec::new(), Vec::new());
    let mut shared = vec![0; geometry.cells().len()];
    for (index, &leader) in blanks.iter().enumerate() {
        let useful = |&&cell: &&usize| {
            board.values(cell) & board.values(leader) != 0 && geometry.sees(cell, leader)
        };
        witnesses.clear();
        witnesses.extend(small.iter().filter(useful).take(Mask::BITS as usize));
        if witnesses.len() < 2 {
            continue;
        }
        shared.fill(0);
        for (number, &witness) in witnesses.iter().enumerate() {
            for (house, place) in geometry.memberships(witness) {
                let peers = geometry.cells_at(house, board.blank_places(house) & !bit(place));
                peers.for_each(|peer| shared[peer] |= bit(number));
            }
        }
        partners.clear();
        let later = blanks[index + 1..].iter().map(|&cell| (cell, shared[cell]));
        partners.extend(later.filter(|&(_, seen)| is_several(seen)));
        context.spend(blanks.len() + partners.len().pow(count as u32 - 1))?;
        if let Some(found) = visit(leader, &partners, &witnesses) {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

fn conclude<const COUNT: usize>(
    board: &PencilMarks,
    cells: [usize; COUNT],
    witnesses: &[usize],
    shared: Mask,
) -> Option<Deduction> {
    if !is_several(shared) {
        return None;
    }
    let offered = cells.iter().fold(0, |all, &cell| all | board.values(cell));
    let exposed = members(shared).filter(|&n| board.values(witnesses[n]) & !offered == 0);
    let exposed: Mask = exposed.map(bit).sum();
    if !is_several(exposed) {
        return None;
    }
    let empties_a_witness =
        |taken: Mask| members(exposed).any(|n| board.values(witnesses[n]) & !taken == 0);
    let mut used = [0; COUNT];
    list_ways(board, &cells, &mut [0; COUNT], 0, &mut used, &empties_a_witness);
    let unused = cells.iter().zip(used).flat_map(|(&cell, used)| board.candidates_in(cell, !used));
    let removals: Vec<Candidate> = unused.collect();
    removals.first()?;
    let witnesses: Vec<usize> = members(exposed).map(|number| witnesses[number]).collect();
    let (technique, tenths) = match COUNT {
        2 => (Technique::AlignedPairExclusion, 62),
        _ => (Technique::AlignedTripleExclusion, 75),
    };
    Deduction::removing(technique, tenths, removals, move |words| {
        words.look_in(cells.map(|cell| words.board.geometry.box_of(cell)));
        let with_values = |&cell: &usize| {
            words.rest_on(words.board.candidates_in(cell, Mask::MAX));
            format!("{} ({})", words.cell(cell), one_of(words.values(words.board.values(cell))))
        };
        format!(
            "List the ways to fill {}. Strike out those that repeat a value in a house, or leave \
             nothing for {}. In all the ways that remain,",
            all_of(cells.iter().map(with_values)),
            one_of(witnesses.iter().map(with_values))
        )
    })
}

/// Fills the cells from `next` on in every way, and adds the ways that stand to `used`.
fn list_ways<const COUNT: usize>(
    board: &PencilMarks,
    cells: &[usize; COUNT],
    way: &mut [Mask; COUNT],
    next: usize,
    used: &mut [Mask; COUNT],
    empties_a_witness: &impl Fn(Mask) -> bool,
) {
    let in_sight = (0..next).filter(|&earlier| board.geometry.sees(cells[earlier], cells[next]));
    let open = in_sight.fold(board.values(cells[next]), |open, earlier| open & !way[earlier]);
    for value in members(open) {
        way[next] = bit(value);
        if next + 1 < COUNT {
            list_ways(board, cells, way, next + 1, used, empties_a_witness);
        } else if way.iter().zip(&*used).any(|(value, used)| value & used == 0)
            && !empties_a_witness(way.iter().fold(0, |all, value| all | value))
        {
            used.iter_mut().zip(&*way).for_each(|(used, value)| *used |= value);
        }
    }
}
