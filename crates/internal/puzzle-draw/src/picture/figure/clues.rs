//! What stands on top of a board's grid and around it: marks on edges, and clues in the margin.

use grid_core::{Decoration, Motif};

use super::lattice::Canvas;
use crate::Diagram;
use crate::partition::{Square, square};
use crate::picture::role::Role;
use crate::picture::scene::{Point, Style, towards};
use crate::picture::text::printable;

// Sizes, as parts of a cell's side.
const DOT_RADIUS: f32 = 0.11;
const DOT_LINE: f32 = 0.028;
/// The paper that is cleared behind a letter or a sign on an edge.
const CLEARING_RADIUS: f32 = 0.165;
const LETTER_SIZE: f32 = 0.32;
const SIGN_SIZE: f32 = 0.17;
const SIGN_LINE: f32 = 0.04;
const CLUE_SIZE: f32 = 0.42;
const DIAGONAL_CLUE_SIZE: f32 = 0.36;
const CLUE_WIDTH: f32 = 0.66;
/// From the middle of a square in the margin towards the board: its arrow's tail and its tip.
const POINTER: [f32; 2] = [0.33, 0.6];
const POINTER_HEAD: f32 = 0.12;

/// A label in the margin, and the step from its square to the first cell that it speaks of.
struct MarginClue<'a> {
    label: &'a str,
    at: Square,
    heading: Square,
}

pub(super) fn draw(canvas: &mut Canvas<'_>) {
    canvas.board.decorations().for_each(|mark| draw_edge_mark(canvas, mark));
    let side = canvas.side;
    for MarginClue { label, at, heading } in margin_clues(canvas.board) {
        let (label, is_diagonal) = (printable(label), !heading.contains(&0));
        let [centre, first] = [at, stepped(at, heading, 1)].map(|at| canvas.cell(at).centre());
        let size = if is_diagonal { DIAGONAL_CLUE_SIZE } else { CLUE_SIZE };
        let size = size.min(CLUE_WIDTH / canvas.writing.width(&label)) * side;
        canvas.scene.text(
            label,
            towards(centre, first, 0.04 * side),
            Style::regular(size, Role::Clue),
        );
        if is_diagonal {
            let arrow = POINTER.map(|distance| towards(centre, first, distance * side));
            canvas.scene.stroke(arrow, DOT_LINE * side, Role::Clue);
            canvas.scene.arrowhead(arrow, POINTER_HEAD * side, DOT_LINE * side, Role::Clue);
        }
    }
}

fn draw_edge_mark(canvas: &mut Canvas<'_>, mark: &Decoration) {
    let &[first, second] = mark.cells() else { return };
    let ([from, to], side) = ([first, second].map(|at| canvas.centre(at)), canvas.side);
    let middle: Point = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
    let scene = &mut *canvas.scene;
    match mark.motif() {
        motif @ (Motif::WhiteDot | Motif::BlackDot) => {
            let role = if motif == Motif::WhiteDot { Role::WhiteDot } else { Role::BlackDot };
            scene.disc(middle, DOT_RADIUS * side, role);
            scene.ring(middle, DOT_RADIUS * side, DOT_LINE * side, Role::Clue);
        }
        motif @ (Motif::X | Motif::V) => {
            scene.disc(middle, CLEARING_RADIUS * side, Role::Paper);
            let letter = if motif == Motif::X { "X" } else { "V" };
            scene.text(letter, middle, Style::bold(LETTER_SIZE * side, Role::Clue));
        }
        Motif::GreaterThan => {
            scene.disc(middle, CLEARING_RADIUS * side, Role::Paper);
            let tip = towards(middle, to, SIGN_SIZE * side / 2.0);
            scene.arrowhead([from, tip], SIGN_SIZE * side, SIGN_LINE * side, Role::Clue);
        }
        _ => {}
    }
}

/// Which sides have clues in their margin: left, top, right and bottom.
pub(super) fn sides(board: &Diagram<'_>) -> [bool; 4] {
    let ((rows, columns), mut sides) = (board.size(), [false; 4]);
    for MarginClue { at: [row, column], .. } in margin_clues(board) {
        let beyond = [column < 0, row < 0, column >= columns as isize, row >= rows as isize];
        sides = std::array::from_fn(|side| sides[side] || beyond[side]);
    }
    sides
}

fn stepped([row, column]: Square, heading: Square, steps: isize) -> Square {
    [row + steps * heading[0], column + steps * heading[1]]
}

/// Each clue stands before its first cell, or after its last if another clue is there already.
fn margin_clues<'a>(board: &'a Diagram<'a>) -> Vec<MarginClue<'a>> {
    let (rows, columns) = board.size();
    let is_on_board = |[row, column]: Square| {
        (0..rows as isize).contains(&row) && (0..columns as isize).contains(&column)
    };
    let mut clues: Vec<MarginClue<'_>> = Vec::new();
    for motif in [Motif::Sandwich, Motif::LittleKiller] {
        for clue in board.decorations().filter(|one| one.motif() == motif) {
            let first = square(clue.cells()[0]);
            let heading = match clue.cells().get(1).map(|&at| square(at)) {
                Some(next) if next != first => {
                    [0, 1].map(|axis| (next[axis] - first[axis]).signum())
                }
                // A diagonal of one cell cuts a corner.
                _ if first[0] == first[1] => [1, -1],
                _ => [1, 1],
            };
            let [start, end] = [heading, heading.map(|by| -by)].map(|heading| {
                let steps = (1..).find(|&steps| !is_on_board(stepped(first, heading, -steps)));
                let at = stepped(first, heading, -steps.unwrap_or(1));
                MarginClue { label: clue.label().unwrap_or("?"), at, heading }
            });
            let is_taken = |at| clues.iter().any(|other| other.at == at);
            clues.push(if is_taken(start.at) && !is_taken(end.at) { end } else { start });
        }
    }
    clues
}
