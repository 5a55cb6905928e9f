//! Cutting a full grid into the cages of a Killer, by local repair.
//!
//! Random cages are solved with the steps of the grade. Where those run out, a few cages are cut
//! again, and the solver carries on from where it was. Its earlier steps may have rested on the old
//! cages, so a puzzle is kept only once it has been solved from the start with no repair. If it
//! proves too easy, some cages are joined.

use grid_core::{Budget, Grade, Grid, Stop};
use search_kit::Rng;

use super::partition::{Partition, Style};
use crate::layout::Cell;
use crate::logic::{Cage, Ladder, Notes};

/// The changes, for each cell, before the grid is given up.
const CHANGES_PER_CELL: usize = 2;

/// The joins that are made in a puzzle that is too easy. More reach the grade in fewer solves, and
/// overshoot it more often.
const JOINS: usize = 2;

/// Cages that, left to themselves, come out near the grade.
fn style(grade: Grade) -> Style {
    match grade {
        Grade::Easy => Style { sizes: &[2, 2, 2, 3], choices: 4 },
        Grade::Medium => Style { sizes: &[2, 2, 2, 3, 3, 4], choices: 2 },
        _ => Style { sizes: &[2, 2, 3, 3, 4, 4], choices: 1 },
    }
}

/// The cages of a puzzle with no givens. `None` if they miss the grade. With no grade, the puzzle
/// is easy or medium.
pub(super) fn cut(
    ladder: &mut Ladder,
    solution: &Grid,
    orbits: &[Vec<Cell>],
    grade: Option<Grade>,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Option<Vec<Cage>>, Stop> {
    let (top, side) = (grade.unwrap_or(Grade::Medium), ladder.geometry().rules.layout.side);
    let below = Grade::ALL.iter().copied().rfind(|&lower| Some(lower) < grade);
    let mut partition = Partition::new(solution, side, orbits, style(top), rng);
    let empty = Notes::new(ladder.geometry(), &vec![0; solution.cells().len()]);
    let (mut notes, mut is_from_start) = (empty.clone(), true);
    for _ in 0..CHANGES_PER_CELL * solution.cells().len() {
        ladder.set_cages(partition.cages());
        let is_too_easy = match below {
            Some(below) if is_from_start => ladder.solves(&mut notes, below, budget)?,
            _ => false,
        };
        if !is_too_easy && !ladder.solves(&mut notes, top, budget)? {
            let blanks: Vec<Cell> = notes.blanks().collect();
            partition.recut(blanks[rng.below(blanks.len())], style(top), rng);
            is_from_start = false;
            continue;
        }
        if is_from_start {
            if !is_too_easy && is_confirmed(ladder, &empty, top, budget)? {
                return Ok(Some(partition.cages().collect()));
            }
            for _ in 0..JOINS {
                partition.enlarge(orbits[rng.below(orbits.len())][0], style(top), rng);
            }
        }
        notes.copy_from(&empty);
        is_from_start = true;
    }
    Ok(None)
}

/// Whether `rate` agrees with [`Ladder::solves`], which leaves out the classic patterns. Up to
/// medium it must: no classic pattern is easy.
fn is_confirmed(
    ladder: &mut Ladder,
    empty: &Notes,
    grade: Grade,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    if grade <= Grade::Medium {
        return Ok(true);
    }
    // How far beyond expert it lies is slow to find out, and does not matter.
    let rating = ladder.rate(&mut empty.clone(), grade.min(Grade::Expert), budget)?;
    Ok(rating.map_or(Grade::Extreme, |rating| rating.grade()) == grade)
}
