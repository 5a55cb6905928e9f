//! The w-wing and the remote pair, which join cells that have the same two values.

use super::links::{self, Group, StrongLink};
use crate::Technique;
use crate::bits::{bit, first, is_pair, members};
use crate::collector::{Collector, Easiest};
use crate::context::{Context, Found};
use crate::deduction::Deduction;
use crate::marks::{Candidate, Choice, PencilMarks};
use crate::scale::{Tenths, for_length};
use crate::words::all_of;

const TENTHS: Tenths = 50;

/// The cells with two values, in lists of those that have the same two.
fn twins(board: &PencilMarks) -> Vec<Vec<usize>> {
    let mut cells: Vec<usize> =
        board.geometry.cells().filter(|&c| is_pair(board.values(c))).collect();
    cells.sort_by_key(|&cell| board.values(cell));
    let alike = cells.chunk_by(|&one, &other| board.values(one) == board.values(other));
    alike.map(<[usize]>::to_vec).collect()
}

/// The strong link in a cell with two values, from the one that it loses.
fn link_in(board: &PencilMarks, cell: usize, lost: usize) -> StrongLink {
    let left = first(board.values(cell) & !bit(lost));
    let [lost, left] = [lost, left].map(|value| Candidate { cell, value });
    StrongLink::new(lost, left, Choice::Cell(cell))
}

/// Two cells hold x or z, and between them see every place of x in some house. They cannot both
/// be x, so z leaves the cells that see both.
pub(crate) fn w_wing(board: &PencilMarks, context: &mut Context, collector: &Collector) -> Found {
    let mut easiest = Easiest::new(collector);
    for cells in twins(board) {
        context.spend(cells.len().pow(2) * board.geometry.houses().len())?;
        for (index, &one) in cells.iter().enumerate() {
            for &other in cells[index + 1..].iter().filter(|&&c| !board.geometry.sees(one, c)) {
                members(board.values(one))
                    .for_each(|z| offer_wings(board, [one, other], z, &mut easiest));
            }
        }
    }
    Ok(easiest.best)
}

fn offer_wings(board: &PencilMarks, ends: [usize; 2], z: usize, easiest: &mut Easiest) {
    let (geometry, x) = (board.geometry, first(board.values(ends[0]) & !bit(z)));
    let removals = board.seeing_all(z, ends.into_iter());
    for house in geometry.houses().filter(|_| !removals.is_empty()) {
        let places = board.places(house, x);
        let near = places & geometry.sight(ends[0], house);
        let far = places & !near;
        if near != 0
            && far != 0
            && far & !geometry.sight(ends[1], house) == 0
            && geometry.place_in(ends[0], house) == 0
        {
            let [near, far] = [near, far].map(|end| Group::new(x, geometry.cells_at(house, end)));
            let bridge = StrongLink::new(near, far, Choice::Place { house, value: x });
            let path = [link_in(board, ends[0], z), bridge, link_in(board, ends[1], x)];
            let tenths = TENTHS + Tenths::from(!is_pair(places));
            easiest.offer(Deduction::removing(
                Technique::WWing,
                tenths,
                removals.clone(),
                move |words| links::tell_chain(words, &path),
            ));
        }
    }
}

/// Along a chain of four or more such cells, each seeing the next, the two values alternate. Both
/// leave a cell that sees two of them an odd number of steps apart.
pub(crate) fn remote_pair(
    board: &PencilMarks,
    context: &mut Context,
    collector: &Collector,
) -> Found {
    let mut easiest = Easiest::new(collector);
    for cells in twins(board).iter().filter(|cells| cells.len() >= 4) {
        context.spend(cells.len().pow(3))?;
        for &start in cells {
            let (mut paths, mut next) = (vec![vec![start]], 0);
            while let Some(path) = paths.get(next).cloned() {
                next += 1;
                for &cell in cells.iter().filter(|&&c| board.geometry.sees(path[path.len() - 1], c))
                {
                    if paths.iter().all(|known| known.last() != Some(&cell)) {
                        paths.push([&path[..], &[cell]].concat());
                    }
                }
                if path.len() >= 4 && path.len() % 2 == 0 {
                    easiest.offer(conclude_remote(board, path));
                }
            }
        }
    }
    Ok(easiest.best)
}

fn conclude_remote(board: &PencilMarks, cells: Vec<usize>) -> Option<Deduction> {
    let (pair, mut removals) = (board.values(cells[0]), Vec::new());
    for (index, &one) in cells.iter().enumerate() {
        for &other in cells.iter().skip(index + 3).step_by(2) {
            removals
                .extend(members(pair).flat_map(|v| board.seeing_all(v, [one, other].into_iter())));
        }
    }
    let tenths = TENTHS + for_length(2 * cells.len() - 2);
    Deduction::removing(Technique::RemotePair, tenths, removals, move |words| {
        let lost = cells.iter().zip(members(pair).cycle());
        let path: Vec<StrongLink> =
            lost.map(|(&cell, lost)| link_in(words.board, cell, lost)).collect();
        links::tell_links(words, &path);
        let [odd, even] =
            [0, 1].map(|from| all_of(words.cells(cells[from..].iter().copied().step_by(2))));
        let pair = all_of(words.values(pair));
        format!(
            "It works the other way round too: {odd} hold one of {pair}, and {even} the other. So"
        )
    })
}
