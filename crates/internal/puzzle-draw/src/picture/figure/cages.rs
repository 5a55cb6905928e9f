//! Cages: a dashed line inside each, which leaves a gap in the first corner for the label.

use std::collections::BTreeSet;

use grid_core::Motif;

use super::lattice::Canvas;
use crate::partition::{Square, square};
use crate::picture::role::Role;
use crate::picture::scene::{Anchor, Point, Style};
use crate::picture::text::printable;

// Sizes, as parts of a cell's side.
const INSET: f32 = 0.1;
const LINE: f32 = 0.022;
const DASH: f32 = 0.07;
const LABEL_SIZE: f32 = 0.26;
/// From the corner of the cell to the left of the label, and to the middle of its height.
const LABEL_PLACE: Point = [0.07, 0.175];
/// From the top of the cell to where the line goes on under the label.
const LABEL_END: f32 = 0.33;

/// A step to the right, down, left and up. An outline runs clockwise, with the cage on its right.
const HEADINGS: [Square; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];

pub(super) fn draw(canvas: &mut Canvas<'_>) {
    let side = canvas.side;
    for cage in canvas.board.decorations().filter(|one| one.motif() == Motif::Cage) {
        let cells: BTreeSet<_> = cage.cells().iter().map(|&at| square(at)).collect();
        let mut outlines = outlines(canvas, &cells);
        if let (Some(label), Some(&first)) = (cage.label().map(printable), cells.first()) {
            let ([left, top], width) = (canvas.corner(first), canvas.writing.width(&label));
            let size = LABEL_SIZE.min((1.0 - 3.0 * INSET) / width) * side;
            let at = [left + LABEL_PLACE[0] * side, top + LABEL_PLACE[1] * side];
            // The first outline starts and ends in that corner.
            if let [start, .., end] = &mut outlines[0][..] {
                (start[0], end[1]) =
                    (at[0] + width * size + DASH * side / 2.0, top + LABEL_END * side);
            }
            canvas.scene.text(label, at, Style::regular(size, Role::Cage).anchored(Anchor::Start));
        }
        for outline in outlines {
            canvas.scene.dashes(outline, LINE * side, DASH * side, Role::Cage);
        }
    }
}

/// The closed lines that run just inside the border of `cells`: one for each piece and each hole.
fn outlines(canvas: &Canvas<'_>, cells: &BTreeSet<Square>) -> Vec<Vec<Point>> {
    let step = |[row, column]: Square, heading: usize| {
        [row + HEADINGS[heading % 4][0], column + HEADINGS[heading % 4][1]]
    };
    // An edge is a cell and a heading, with the outside on the left.
    let edges = cells.iter().flat_map(|&cell| (0..4).map(move |heading| (cell, heading)));
    let mut edges: BTreeSet<_> =
        edges.filter(|&(cell, heading)| !cells.contains(&step(cell, heading + 3))).collect();
    let mut outlines = Vec::new();
    while let Some(&(mut cell, mut heading)) = edges.first() {
        let mut corners = Vec::new();
        while edges.remove(&(cell, heading)) {
            let (ahead, centre) = (step(cell, heading), canvas.cell(cell).centre());
            let corner = |forwards: f32| {
                let ([down, across], leftwards) =
                    (HEADINGS[heading].map(|by| by as f32), 0.5 - INSET);
                let offset =
                    [across * forwards + down * leftwards, down * forwards - across * leftwards];
                [0, 1].map(|axis| centre[axis] + offset[axis] * canvas.side)
            };
            (cell, heading) = if !cells.contains(&ahead) {
                corners.push(corner(0.5 - INSET));
                (cell, (heading + 1) % 4)
            } else if cells.contains(&step(ahead, heading + 3)) {
                corners.push(corner(0.5 + INSET));
                (step(ahead, heading + 3), (heading + 3) % 4)
            } else {
                (ahead, heading)
            };
        }
        outlines.push(corners.last().into_iter().chain(&corners).copied().collect());
    }
    outlines
}
