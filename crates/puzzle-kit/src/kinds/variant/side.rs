//! How many digits a variant has, which a file may say in many ways or leave to its rules.

use grid_core::Position;
use sudoku::BoxShape;
use variant_sudoku::Clue;

use super::stated::StatedRules;

/// The side of a newspaper's grid.
pub(super) const USUAL_SIDE: usize = 9;

/// How many cells a Killer's cages may miss or misplace and still give its side, so that the
/// error is about the slip.
const MAX_SLIPS: usize = 2;

/// The side of each grid on a board of so many rows.
pub(super) fn from_rows(rows: usize, is_samurai: bool, stated: &StatedRules) -> usize {
    let span = |side: usize| BoxShape::for_side(side).map(|boxes| 3 * side - 2 * boxes.height());
    match &stated.grids {
        Some((corners, _)) => {
            (rows + 1).saturating_sub(corners.iter().map(|corner| corner.row()).max().unwrap_or(1))
        }
        None if is_samurai => {
            [4, 6, 9, 12, 16].into_iter().find(|&side| span(side) == Ok(rows)).unwrap_or(USUAL_SIDE)
        }
        None => rows,
    }
}

/// The side that the rules give: by a map, by several grids, or by cages that cover a square.
pub(super) fn from_rules(is_samurai: bool, stated: &StatedRules) -> Option<usize> {
    let regions = stated.regions.as_ref().map(|(map, _)| map.row_count());
    match regions.or(stated.cage_map.map(|((rows, _), _)| rows)) {
        Some(rows) => Some(from_rows(rows, is_samurai, stated)),
        None if is_samurai || stated.grids.is_some() => Some(USUAL_SIDE),
        None => covered_by_cages(&stated.clues.list),
    }
}

fn covered_by_cages(clues: &[Clue]) -> Option<usize> {
    let cages = clues.iter().filter_map(|clue| match clue {
        Clue::Cage { cells, .. } => Some(cells),
        _ => None,
    });
    let cells: Vec<&Position> = cages.flatten().collect();
    let side = (cells.len() + MAX_SLIPS).isqrt();
    let inside = cells.iter().filter(|at| at.row().max(at.column()) <= side).count();
    (side >= 4 && inside.abs_diff(side * side) <= MAX_SLIPS).then_some(side)
}
