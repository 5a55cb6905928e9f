//! A board's values, with the path through them and the sums of their lines.

use grid_core::Position;

use super::borders::THIN_LINE;
use super::lattice::{Canvas, Writing};
use crate::Diagram;
use crate::diagram::LineTotals;
use crate::picture::role::Role;
use crate::picture::scene::Style;

// Sizes, as parts of a cell's side.
const LABEL_SIZE: f32 = 0.6;
const LONG_LABEL_SIZE: f32 = 0.48;
const LABEL_WIDTH: f32 = 0.78;
const SUM_SIZE: f32 = 0.36;
const POINTER_LENGTH: f32 = 0.24;
const RIBBON_WIDTH: f32 = 0.68;
const STRING_WIDTH: f32 = 0.2;
const PATH_END_WIDTH: f32 = 0.84;

/// In a board with cages a value is this much smaller, and this much lower, to clear the sums.
const CAGED_LABEL_SIZE: f32 = 0.52;
const CAGED_DROP: f32 = 0.05;

/// The cells that hold a value, in reading order.
fn filled<'a>(board: &'a Diagram<'a>) -> impl Iterator<Item = (i64, Position)> {
    let at = |cell| Position::from_index(cell, board.size().1);
    (0..board.cells.cells().len()).filter_map(move |cell| Some((board.value(cell)?, at(cell))))
}

/// The font size of every value, as a part of a cell's side: the widest must fit.
pub(super) fn label_size(board: &Diagram<'_>, writing: Writing<'_>) -> f32 {
    let placed = board.step.iter().flat_map(|step| step.placements()).map(|placed| placed.1);
    let labels = filled(board).map(|one| one.0).chain(placed).map(|value| writing.label(value));
    fitting_size(labels, writing, if board.has_cages() { CAGED_LABEL_SIZE } else { LABEL_SIZE })
}

/// Draws the values, of which those in `puzzle` are givens.
pub(super) fn draw(canvas: &mut Canvas<'_>, puzzle: &Diagram<'_>, sum_margin: f32) {
    let board = canvas.board;
    if board.look.path().is_some() && board.is_full() {
        draw_path(canvas);
    }
    let size = label_size(board, canvas.writing) * canvas.side;
    let written = filled(board).map(|(value, at)| match puzzle.cells[at] {
        Some(_) => (at, value, Style::bold(size, Role::Given)),
        None => (at, value, Style::regular(size, Role::Entry)),
    });
    // Among candidates, a step's value stays a candidate.
    let placed = board.step.iter().filter(|_| board.candidates.is_empty());
    let placed = placed.flat_map(|step| step.placements());
    let placed = placed.map(|&(at, value)| (at, value, Style::bold(size, Role::Placement)));
    let drop = if board.has_cages() { CAGED_DROP * canvas.side } else { 0.0 };
    for (at, value, style) in written.chain(placed) {
        let [x, y] = canvas.centre(at);
        canvas.scene.text(canvas.writing.label(value), [x, y + drop], style);
    }
    if let Some(sums) = board.line_totals() {
        draw_sums(canvas, sums, sum_margin);
    }
}

/// Joins consecutive numbers where they touch, so that a break in a wrong answer shows. The
/// path is a ribbon; one that steps diagonally may cross itself, and is a string of beads.
fn draw_path(canvas: &mut Canvas<'_>) {
    let mut stops: Vec<_> = filled(canvas.board).collect();
    stops.sort_unstable();
    let joined = |&(value, from): &(i64, Position), &(next, to): &(i64, Position)| {
        let distance = from.row().abs_diff(to.row()).max(from.column().abs_diff(to.column()));
        next.abs_diff(value) == 1 && distance == 1
    };
    let crosses_corners = stops.windows(2).any(|step| {
        let (from, to) = (step[0].1, step[1].1);
        from.row() != to.row() && from.column() != to.column()
    });
    let side = canvas.side;
    let width = if crosses_corners { STRING_WIDTH } else { RIBBON_WIDTH } * side;
    for run in stops.chunk_by(joined).filter(|run| run.len() > 1) {
        let points: Vec<_> = run.iter().map(|stop| canvas.centre(stop.1)).collect();
        canvas.scene.stroke(points, width, Role::Path);
    }
    for stop in stops.iter().filter(|_| crosses_corners) {
        canvas.scene.disc(canvas.centre(stop.1), RIBBON_WIDTH * side / 2.0, Role::Path);
    }
    for end in stops.first().into_iter().chain(stops.last()) {
        canvas.scene.disc(canvas.centre(end.1), PATH_END_WIDTH * side / 2.0, Role::PathEnd);
    }
}

/// Writes each line's sum where the line would go on, in a margin that is this many cells deep.
fn draw_sums(canvas: &mut Canvas<'_>, sums: LineTotals, margin: f32) {
    let ((below, beside), side) = (canvas.board.size(), canvas.side);
    let (below, beside) = (below as isize, beside as isize);
    let rows = (0..).map(|row| [row, beside]).zip(sums.rows);
    let columns = (0..).map(|column| [below, column]).zip(sums.columns);
    let mut lines: Vec<_> = rows.chain(columns).collect();
    if let Some(totals) = sums.diagonals {
        lines.extend([[below, beside], [-1, beside]].into_iter().zip(totals));
        for (row, downwards) in [(below, 1.0), (0, -1.0)] {
            let ([x, y], pointer) = (canvas.corner([row, beside]), POINTER_LENGTH * margin * side);
            let points = [[x, y], [x + pointer, y + downwards * pointer]];
            canvas.scene.stroke(points, THIN_LINE * margin * side, Role::Sum);
        }
    }
    let shown = lines.iter().filter_map(|&(at, sum)| Some((at, sum.or(sums.target)?)));
    let labels = shown.clone().map(|(_, sum)| sum.to_string());
    let size = fitting_size(labels, canvas.writing, SUM_SIZE) * margin * side;
    for (at, sum) in shown {
        let style = match sums.target {
            Some(target) if target != sum => Style::bold(size, Role::WrongSum),
            _ => Style::regular(size, Role::Sum),
        };
        let ([x, y], inwards) = (canvas.cell(at).centre(), (1.0 - margin) * side / 2.0);
        let x = if at[1] == beside { x - inwards } else { x };
        let y = y - inwards * f32::from(i8::from(at[0] == below) - i8::from(at[0] < 0));
        canvas.scene.text(sum.to_string(), [x, y], style);
    }
}

/// The `usual` size, or a smaller one at which each label fits in a cell.
fn fitting_size(labels: impl Iterator<Item = String>, writing: Writing<'_>, usual: f32) -> f32 {
    let size = |label: String| {
        let fitting = LABEL_WIDTH / writing.width(&label);
        if label.chars().count() > 1 { fitting.min(LONG_LABEL_SIZE) } else { fitting }
    };
    labels.map(size).fold(usual, f32::min)
}
