//! Cutting a full grid into the cages of a Killer, by local repair.
//!
//! Random cages are solved with the steps of the grade. Where those run out, a few cages are cut
//! again, and the solver carries on from where it was. Its earlier steps may have rested on the old
//! cages, so a puzzle is kept only once it has been solved from the start with no repair.

use grid_core::{Budget, Grade, Grid, Stop};
use search_kit::Rng;
use sudoku_logic::band;

use super::partition::{Partition, Style};
use crate::layout::Cell;
use crate::logic::{Cage, Ladder, Notes, propagate};

/// The repairs, for each cell, before the grid is given up.
const REPAIRS_PER_CELL: usize = 3;

/// Cages that, left to themselves, come out near the grade.
fn style(grade: Grade) -> Style {
    match grade {
        Grade::Easy => Style { sizes: &[2, 2, 2, 3], choices: 4 },
        Grade::Medium => Style { sizes: &[2, 2, 2, 3], choices: 2 },
        Grade::Hard => Style { sizes: &[2, 2, 2, 3, 3, 4], choices: 1 },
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
    let mut partition = Partition::new(solution, side, orbits, style(top), rng);
    let empty = Notes::new(ladder.geometry(), &vec![0; solution.cells().len()]);
    let (mut notes, mut is_from_start) = (empty.clone(), true);
    for _ in 0..REPAIRS_PER_CELL * solution.cells().len() {
        ladder.set_cages(partition.cages());
        if solves(ladder, &mut notes, top, budget)? {
            if is_from_start {
                notes.copy_from(&empty);
                let has_grade = grade.is_none() || has_grade(ladder, &mut notes, top, budget)?;
                return Ok(has_grade.then(|| partition.cages().collect()));
            }
            notes.copy_from(&empty);
            is_from_start = true;
        } else {
            let blanks: Vec<Cell> = notes.blanks().collect();
            partition.recut(blanks[rng.below(blanks.len())], 1, style(top), rng);
            is_from_start = false;
        }
    }
    Ok(None)
}

/// Whether steps up to this grade fill the board. Below expert, it leaves out the classic patterns,
/// which are slow to look for and seldom needed.
fn solves(
    ladder: &mut Ladder,
    notes: &mut Notes,
    top: Grade,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    notes.mark_all_changed(ladder.geometry());
    match top {
        Grade::Extreme => ladder.forces(notes, budget),
        Grade::Expert => Ok(ladder.rate(notes, top, budget)?.is_some()),
        _ => propagate(ladder.geometry(), notes, *band(top).end(), budget).map(|_| notes.is_full()),
    }
}

/// Whether a puzzle that [`solves`] at this grade has that grade, and no lower one.
fn has_grade(
    ladder: &mut Ladder,
    notes: &mut Notes,
    grade: Grade,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    notes.mark_all_changed(ladder.geometry());
    Ok(match grade {
        Grade::Easy => true,
        Grade::Medium => !solves(ladder, notes, Grade::Easy, budget)?,
        Grade::Extreme => ladder.rate(notes, Grade::Expert, budget)?.is_none(),
        _ => ladder.rate(notes, grade, budget)?.is_some_and(|rating| rating.grade() == grade),
    })
}
