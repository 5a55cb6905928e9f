//! What lies under a board's grid: lines through cells, and the marks for odd and even.

use grid_core::{Decoration, Motif};

use super::lattice::Canvas;
use crate::picture::role::Role;
use crate::picture::scene::{Area, Point, towards};

// Sizes, as parts of a cell's side.
const BULB_RADIUS: f32 = 0.38;
const CIRCLE_RADIUS: f32 = 0.39;
const ARROW_LINE: f32 = 0.05;
const ARROWHEAD: f32 = 0.2;
/// How far an arrow goes past the centre of its last cell, so that a digit leaves its head in view.
const ARROW_OVERSHOOT: f32 = 0.22;
const ODD_RADIUS: f32 = 0.36;
const EVEN_SIDE: f32 = 0.68;

/// The lines with their widths, the widest first so that none hides another. The widths also tell
/// them apart in black and white.
const LINES: [(Motif, Role, f32); 6] = [
    (Motif::Renban, Role::Renban, 0.34),
    (Motif::Thermometer, Role::Thermometer, 0.28),
    (Motif::RegionSum, Role::RegionSum, 0.22),
    (Motif::Line, Role::Line, 0.18),
    (Motif::Whisper, Role::Whisper, 0.15),
    (Motif::Palindrome, Role::Palindrome, 0.1),
];

pub(super) fn draw(canvas: &mut Canvas<'_>) {
    let (board, side) = (canvas.board, canvas.side);
    let with = |motif| board.decorations().filter(move |one| one.motif() == motif);
    for &at in with(Motif::Even).flat_map(Decoration::cells) {
        canvas.scene.fill(Area::square(canvas.centre(at), EVEN_SIDE * side), Role::Parity);
    }
    for &at in with(Motif::Odd).flat_map(Decoration::cells) {
        canvas.scene.disc(canvas.centre(at), ODD_RADIUS * side, Role::Parity);
    }
    for (motif, role, width) in LINES {
        for line in with(motif) {
            let mut points = centres(canvas, line);
            if motif == Motif::Thermometer {
                canvas.scene.disc(points[0], BULB_RADIUS * side, role);
            }
            points.extend((points.len() == 1).then_some(points[0]));
            canvas.scene.stroke(points, width * side, role);
        }
    }
    with(Motif::Arrow).for_each(|arrow| draw_arrow(canvas, arrow));
}

fn centres(canvas: &Canvas<'_>, line: &Decoration) -> Vec<Point> {
    line.cells().iter().map(|&at| canvas.centre(at)).collect()
}

fn draw_arrow(canvas: &mut Canvas<'_>, arrow: &Decoration) {
    let (mut points, side) = (centres(canvas, arrow), canvas.side);
    canvas.scene.ring(points[0], CIRCLE_RADIUS * side, ARROW_LINE * side, Role::Arrow);
    let [.., before, last] = points[..] else { return };
    let tip = towards(last, before, -ARROW_OVERSHOOT * side);
    points[0] = towards(points[0], points[1], CIRCLE_RADIUS * side);
    points.push(tip);
    canvas.scene.stroke(points, ARROW_LINE * side, Role::Arrow);
    canvas.scene.arrowhead([before, tip], ARROWHEAD * side, ARROW_LINE * side, Role::Arrow);
}
