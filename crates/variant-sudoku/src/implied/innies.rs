//! The rule of 45, quickly: the innies and outies of each run of rows, of columns and of boxes.
//!
//! A run of houses has a known total. Take away the cages that lie mostly inside it, and an
//! equation is left on the cells that stick in or out.

use super::equations::Equation;
use super::overlaps::Houses;
use super::peers::Peers;
use crate::digits::sum_range;
use crate::layout::Cell;
use crate::network::{Constraint, Network};

/// A cage, and how many of its open cells lie in the run.
struct Cage<'a> {
    cells: &'a [Cell],
    sum: i32,
    open: i32,
    inside: i32,
}

/// Adds the equations that have at most `max_cells` open cells.
pub(super) fn add(
    plain: &Network,
    houses: &Houses,
    peers: &Peers,
    masks: &[u16],
    max_cells: i32,
    network: &mut Network,
) {
    let is_open = |cell: Cell| !masks[usize::from(cell)].is_power_of_two();
    // The first entry stands for the cells in no cage, and is never mostly inside.
    let mut cages = vec![Cage { cells: &[], sum: 0, open: i32::MAX, inside: 0 }];
    let mut owners = vec![0; masks.len()];
    for constraint in &plain.constraints {
        let Constraint::Combination { cells, sum: Some(sum), .. } = *constraint else { continue };
        let cells = cells.of(&plain.cells);
        if cells.iter().all(|&cell| owners[usize::from(cell)] == 0) {
            cells.iter().for_each(|&cell| owners[usize::from(cell)] = cages.len());
            let open = cells.iter().filter(|&&cell| is_open(cell)).count() as i32;
            cages.push(Cage { cells, sum: sum.into(), open, inside: 0 });
        }
    }
    let house_total = sum_range(plain.side, plain.side).0 as i32;
    let (mut equation, mut seen, mut is_inside) =
        (Equation::default(), Vec::new(), vec![false; masks.len()]);
    for family in &houses.families {
        for first in family.clone() {
            cages.iter_mut().for_each(|cage| cage.inside = 0);
            is_inside.fill(false);
            let mut length = 0;
            // In a whole grid, a run that reaches the end has the equation of the run before it.
            let end = family.end - usize::from(family.len() == plain.side);
            for last in (first..end).take(plain.side - 1) {
                for &cell in houses.cells[last] {
                    is_inside[usize::from(cell)] = true;
                    let cage = &mut cages[owners[usize::from(cell)]];
                    length -= cage.inside.min(cage.open - cage.inside);
                    cage.inside += i32::from(is_open(cell));
                    length += cage.inside.min(cage.open - cage.inside);
                }
                if length > max_cells {
                    continue;
                }
                equation.added.clear();
                equation.subtracted.clear();
                equation.total = house_total * (last + 1 - first) as i32;
                for cage in cages.iter().filter(|cage| 2 * cage.inside > cage.open) {
                    equation.total -= cage.sum;
                    let outies = cage.cells.iter().filter(|&&cell| !is_inside[usize::from(cell)]);
                    outies.for_each(|&cell| equation.push(cell, true, masks));
                }
                for &cell in houses.cells[first..=last].iter().copied().flatten() {
                    let cage = &cages[owners[usize::from(cell)]];
                    if 2 * cage.inside <= cage.open {
                        equation.push(cell, false, masks);
                    }
                }
                // Two equations with one key are nearly always the same, and dropping one is sound.
                let cells = equation.added.iter().chain(&equation.subtracted);
                let key = cells.fold(0u64, |key, &cell| {
                    key.wrapping_add((u64::from(cell) + 77).wrapping_pow(4))
                });
                if !seen.contains(&key) {
                    seen.push(key);
                    equation.state(peers, network);
                }
                // No cage crosses here, so longer runs repeat those that start at the next house.
                if length == 0 {
                    break;
                }
            }
        }
    }
}
