//! The thin lines between cells, and the heavy ones around boxes, regions and the board.

use super::lattice::Canvas;
use crate::partition::{Partition, Square};
use crate::picture::role::Role;

// Widths, as parts of a cell's side.
pub(super) const THIN_LINE: f32 = 0.02;
const HEAVY_LINE: f32 = 0.06;

/// Heavy lines grow with a region's cells too, or the boxes would be lost on a 36×36.
const HEAVY_LINE_GROWTH: f32 = 0.002;

pub(super) fn draw(canvas: &mut Canvas<'_>) {
    let regions = Partition::regions(canvas.board);
    let is_on_board = |one, other| regions.group(one).or(regions.group(other)).is_some();
    rule(canvas, is_on_board, THIN_LINE, Role::GridLine);
    let region_cells = canvas.board.symbol_count().unwrap_or(0);
    let heavy = HEAVY_LINE + HEAVY_LINE_GROWTH * region_cells as f32;
    rule(canvas, |one, other| regions.divides(one, other), heavy, Role::Border);
}

/// Draws a line between each two neighbours that `is_ruled`, in strokes that are as long as can be.
fn rule(
    canvas: &mut Canvas<'_>,
    is_ruled: impl Fn(Square, Square) -> bool,
    width: f32,
    role: Role,
) {
    let (rows, columns) = canvas.board.size();
    for (is_upright, lines, length) in [(false, rows, columns), (true, columns, rows)] {
        let square = |line, along| if is_upright { [along, line] } else { [line, along] };
        for line in 0..=lines as isize {
            let is_ruled = |&along: &isize| is_ruled(square(line - 1, along), square(line, along));
            let edges: Vec<_> = (0..length as isize).filter(is_ruled).collect();
            for run in edges.chunk_by(|one, next| one + 1 == *next) {
                let ends =
                    [run[0], run[run.len() - 1] + 1].map(|at| canvas.corner(square(line, at)));
                canvas.scene.stroke(ends, width * canvas.side, role);
            }
        }
    }
}
