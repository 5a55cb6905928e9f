//! What follows where houses and cages overlap: locked candidates and the law of leftovers.

use crate::layout::Cell;
use crate::network::{Constraint, Network, Overlap, Span};

/// The most cells on one side of the law of leftovers. More of them soon hold every digit.
const MAX_LEFTOVERS: usize = 6;

/// The houses of a network, and the houses of each cell.
pub(super) struct Houses<'a> {
    pub(super) cells: Vec<&'a [Cell]>,
    /// The houses of cell `c` are `of_cell[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    of_cell: Vec<u32>,
    /// Runs of houses in which none overlaps another, such as the rows, in their order.
    pub(super) families: Vec<std::ops::Range<usize>>,
}

pub(super) fn houses(network: &Network) -> Houses<'_> {
    let cells = network.constraints.iter().filter_map(|constraint| match constraint {
        Constraint::House(cells) => Some(cells.of(&network.cells)),
        _ => None,
    });
    let cells: Vec<_> = cells.collect();
    let mut starts = vec![0; network.domains.len() + 2];
    cells.iter().copied().flatten().for_each(|&cell| starts[usize::from(cell) + 2] += 1);
    (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
    let mut of_cell = vec![0; cells.len() * network.side];
    let (mut families, mut first) = (Vec::new(), 0);
    let mut latest = vec![0; network.domains.len()];
    for (index, house) in cells.iter().enumerate() {
        if house.iter().any(|&cell| latest[usize::from(cell)] > first) {
            families.push(first..index);
            first = index;
        }
        for &cell in *house {
            latest[usize::from(cell)] = index + 1;
            let next = &mut starts[usize::from(cell) + 1];
            of_cell[*next as usize] = index as u32;
            *next += 1;
        }
    }
    families.push(first..cells.len());
    Houses { cells, starts, of_cell, families }
}

impl Houses<'_> {
    pub(super) fn of(&self, cell: Cell) -> &[u32] {
        let cell = usize::from(cell);
        &self.of_cell[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// Lists in `found` the houses that have at least two of these cells.
    fn meeting(&self, cells: &[Cell], counts: &mut [u8], found: &mut Vec<usize>) {
        found.clear();
        counts.fill(0);
        for &house in cells.iter().flat_map(|&cell| self.of(cell)) {
            counts[house as usize] += 1;
            if counts[house as usize] == 2 {
                found.push(house as usize);
            }
        }
    }
}

fn without(pool: &mut Vec<Cell>, cells: &[Cell], others: &[Cell]) -> Span {
    Span::push(pool, cells.iter().copied().filter(|cell| !others.contains(cell)))
}

/// Where two houses overlap, what is left of each holds the same digits.
pub(super) fn add_locked_candidates(houses: &Houses, network: &mut Network) {
    let (mut counts, mut found) = (vec![0; houses.cells.len()], Vec::new());
    for (index, house) in houses.cells.iter().enumerate() {
        houses.meeting(house, &mut counts, &mut found);
        for other in found.iter().filter(|&&other| other > index).map(|&other| houses.cells[other])
        {
            let rests = [
                without(&mut network.cells, house, other),
                without(&mut network.cells, other, house),
            ];
            network.constraints.push(Constraint::SameDigits(rests));
        }
    }
}

/// The law of leftovers: a run of houses and as many others that cover most of it hold the same
/// digits, and so do the cells that only one side has.
pub(super) fn add_leftovers(houses: &Houses, network: &mut Network) {
    let side = network.side;
    let mut balance = vec![0i8; network.domains.len()];
    let mut counts = vec![0; houses.cells.len()];
    for (index, lines) in houses.families.iter().enumerate() {
        for regions in &houses.families[index + 1..] {
            counts.fill(0);
            for end in lines.start + 1..lines.end {
                houses.cells[end - 1]
                    .iter()
                    .flat_map(|&cell| houses.of(cell))
                    .for_each(|&house| counts[house as usize] += 1);
                let size = end - lines.start;
                if size < 2 || size > regions.len() || size + 2 > lines.len().min(side) {
                    continue;
                }
                let mut best: Vec<usize> = regions.clone().collect();
                best.sort_by_key(|&region| std::cmp::Reverse(counts[region]));
                let left_over =
                    size * side - best[..size].iter().map(|&region| counts[region]).sum::<usize>();
                // Equal shares of each house mean regular boxes, where locked candidates say it all.
                let is_regular =
                    best[..size].iter().all(|&region| counts[region] == counts[best[0]]);
                if left_over > MAX_LEFTOVERS || is_regular {
                    continue;
                }
                balance.fill(0);
                houses.cells[lines.start..end]
                    .iter()
                    .copied()
                    .flatten()
                    .for_each(|&cell| balance[usize::from(cell)] += 1);
                best[..size]
                    .iter()
                    .flat_map(|&region| houses.cells[region])
                    .for_each(|&cell| balance[usize::from(cell)] -= 1);
                let sides = [1, -1].map(|sign| {
                    let cells = (0..).zip(&balance).filter(|&(_, &balance)| balance == sign);
                    Span::push(&mut network.cells, cells.map(|(cell, _)| cell))
                });
                network.constraints.push(Constraint::SameDigits(sides));
            }
        }
    }
}

/// Tells each cage of the houses that it shares several cells with.
pub(super) fn add_cage_overlaps(houses: &Houses, network: &mut Network) {
    let (mut counts, mut found, mut cage) = (vec![0; houses.cells.len()], Vec::new(), Vec::new());
    for constraint in &mut network.constraints {
        let Constraint::Combination { cells, overlaps, .. } = constraint else { continue };
        cells.of(&network.cells).clone_into(&mut cage);
        houses.meeting(&cage, &mut counts, &mut found);
        let found = found.iter().map(|&house| Overlap {
            house_only: without(&mut network.cells, houses.cells[house], &cage),
            cage_only: without(&mut network.cells, &cage, houses.cells[house]),
        });
        *overlaps = Span::push(&mut network.overlaps, found);
    }
}
