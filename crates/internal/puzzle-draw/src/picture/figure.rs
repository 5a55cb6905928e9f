//! One board as shapes: shading at the back, then the lines, the path and the labels.

use grid_core::{Grid, Look, Position};

use super::Item;
use super::font::{self, Weight};
use super::scene::{Area, BLACK, Colour, GREY, Point, Scene, Style};
use crate::Diagram;
use crate::diagram::LineTotals;

// The colours differ in lightness too, so that they survive a black-and-white printer.
const ANSWER: Colour = [20, 80, 190];
const BLOCKED: Colour = [70, 70, 70];
const DIAGONAL: Colour = [222, 226, 232];
const PATH: Colour = [255, 222, 170];
const PATH_END: Colour = [255, 184, 92];
const WRONG_SUM: Colour = [200, 30, 30];

// Sizes, as parts of a cell's side.
const LABEL_SIZE: f32 = 0.6;
const LONG_LABEL_SIZE: f32 = 0.48;
const LABEL_WIDTH: f32 = 0.78;
const SUM_SIZE: f32 = 0.36;
const POINTER_LENGTH: f32 = 0.24;
const RIBBON_WIDTH: f32 = 0.68;
const STRING_WIDTH: f32 = 0.2;
const PATH_END_WIDTH: f32 = 0.84;
const THIN_LINE: f32 = 0.02;
const HEAVY_LINE: f32 = 0.06;

/// Heavy lines grow with the board too, or its boxes would be lost on a 36×36.
const HEAVY_LINE_GROWTH: f32 = 0.002;

/// Which of a board's two faces is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum View {
    Puzzle,
    Solution,
}

/// A board ready to draw at any size.
#[derive(Clone, Copy)]
pub(super) struct Figure<'a> {
    board: &'a Diagram<'a>,
    cells: &'a Grid<Option<i64>>,
    givens: &'a Grid<Option<i64>>,
    look: &'a Look,
    has_symbols: bool,
}

/// Where a board's cells lie on the page.
#[derive(Clone, Copy)]
struct Frame {
    origin: Point,
    side: f32,
}

impl Frame {
    /// The corner that is this many cells down and across.
    fn corner(self, rows: usize, columns: usize) -> Point {
        [self.origin[0] + columns as f32 * self.side, self.origin[1] + rows as f32 * self.side]
    }

    /// Row 0, and the row and column after the last, are the margin.
    fn cell(self, at: Position) -> Area {
        let [right, bottom] = self.corner(at.row(), at.column());
        let side = self.side;
        Area { left: right - side, top: bottom - side, width: side, height: side }
    }
}

impl<'a> Figure<'a> {
    pub(super) fn new(item: &'a Item, view: View) -> Self {
        let board = item.solution.as_ref().filter(|_| view == View::Solution);
        let board = board.unwrap_or(&item.puzzle);
        let (cells, givens) = (&*board.cells, &*item.puzzle.cells);
        Self { board, cells, givens, look: &item.puzzle.look, has_symbols: true }
    }

    /// The same board with numbers in place of its symbols.
    pub(super) fn in_numbers(self) -> Self {
        Self { has_symbols: false, ..self }
    }

    /// The width and height in cells, with the margin for sums.
    pub(super) fn extent(&self) -> [f32; 2] {
        let across = self.cells.column_count() + usize::from(self.look.line_sums().is_some());
        let down = self.cells.row_count() + usize::from(self.look.line_sums().is_some());
        [across, down + self.rows_above()].map(|cells| cells as f32)
    }

    /// The rising diagonal ends above the board, and so does its sum.
    fn rows_above(&self) -> usize {
        usize::from(self.look.line_sums().is_some_and(|sums| sums.has_diagonals()))
    }

    /// Draws the board with its top left at `origin` and cells of this `side`.
    pub(super) fn draw(&self, scene: &mut Scene, [left, top]: Point, side: f32) {
        let frame = Frame { origin: [left, top + self.rows_above() as f32 * side], side };
        if self.look.has_diagonals() {
            for at in self.board.diagonals().into_iter().flatten() {
                scene.fill(frame.cell(at), DIAGONAL);
            }
        }
        for &at in self.look.blocked() {
            scene.fill(frame.cell(at), BLOCKED);
        }
        self.draw_lines(scene, frame);
        if self.look.path().is_some() && self.board.is_full() {
            self.draw_path(scene, frame);
        }
        self.draw_labels(scene, frame);
        if let Some(sums) = self.board.line_totals() {
            self.draw_sums(scene, frame, sums);
        }
    }

    fn draw_lines(&self, scene: &mut Scene, frame: Frame) {
        let (rows, columns) = (self.cells.row_count(), self.cells.column_count());
        let (box_height, box_width) = self.look.boxes().unwrap_or((rows, columns));
        let boxed_columns = self.look.boxes().map_or(0, |_| columns);
        let heavy = HEAVY_LINE + HEAVY_LINE_GROWTH * boxed_columns as f32;
        let pens = [((1, 1), THIN_LINE, GREY), ((box_height, box_width), heavy, BLACK)];
        for ((down, across), width, colour) in pens {
            let width = width * frame.side;
            for row in (0..=rows).step_by(down.max(1)) {
                scene.stroke([frame.corner(row, 0), frame.corner(row, columns)], width, colour);
            }
            for column in (0..=columns).step_by(across.max(1)) {
                scene.stroke([frame.corner(0, column), frame.corner(rows, column)], width, colour);
            }
        }
    }

    /// Joins consecutive numbers where they touch, so that a break in a wrong answer shows. The
    /// path is a ribbon; one that steps diagonally may cross itself, and is a string of beads.
    fn draw_path(&self, scene: &mut Scene, frame: Frame) {
        let mut stops: Vec<_> =
            self.cells.iter().filter_map(|(at, value)| Some(((*value)?, at))).collect();
        stops.sort_unstable();
        let centre = |&(_, at): &(i64, Position)| frame.cell(at).centre();
        let joined = |&(value, from): &(i64, Position), &(next, to): &(i64, Position)| {
            let distance = from.row().abs_diff(to.row()).max(from.column().abs_diff(to.column()));
            next.abs_diff(value) == 1 && distance == 1
        };
        let crosses_corners = stops.windows(2).any(|step| {
            let (from, to) = (step[0].1, step[1].1);
            from.row() != to.row() && from.column() != to.column()
        });
        let width = if crosses_corners { STRING_WIDTH } else { RIBBON_WIDTH } * frame.side;
        for run in stops.chunk_by(joined).filter(|run| run.len() > 1) {
            scene.stroke(run.iter().map(centre).collect::<Vec<_>>(), width, PATH);
        }
        for stop in stops.iter().filter(|_| crosses_corners) {
            scene.stroke([centre(stop); 2], RIBBON_WIDTH * frame.side, PATH);
        }
        for end in stops.first().into_iter().chain(stops.last()) {
            scene.stroke([centre(end); 2], PATH_END_WIDTH * frame.side, PATH_END);
        }
    }

    fn label(&self, value: i64) -> String {
        match self.look.alphabet().zip(u32::try_from(value).ok()) {
            Some((alphabet, value)) if self.has_symbols => alphabet.symbol(value).to_string(),
            _ => value.to_string(),
        }
    }

    /// The font size of every label, as a part of a cell's side: the widest must fit.
    pub(super) fn label_size(&self) -> f32 {
        let labels = self.cells.cells().iter().flatten().map(|&value| self.label(value));
        fitting_size(labels, LABEL_SIZE)
    }

    fn draw_labels(&self, scene: &mut Scene, frame: Frame) {
        let size = self.label_size() * frame.side;
        for ((at, value), given) in self.cells.iter().zip(self.givens.cells()) {
            let Some(value) = *value else { continue };
            let style = match given {
                Some(_) => Style { size, weight: Weight::Bold, colour: BLACK },
                None => Style { size, weight: Weight::Regular, colour: ANSWER },
            };
            scene.text(self.label(value), frame.cell(at).centre(), style);
        }
    }

    /// Writes each line's sum in the margin cell at which the line would go on.
    fn draw_sums(&self, scene: &mut Scene, frame: Frame, sums: LineTotals) {
        let (below, beside) = (self.cells.row_count() + 1, self.cells.column_count() + 1);
        let rows = (1..).map(|row| Position::new(row, beside)).zip(sums.rows);
        let columns = (1..).map(|column| Position::new(below, column)).zip(sums.columns);
        let mut lines: Vec<_> = rows.chain(columns).collect();
        if let Some(totals) = sums.diagonals {
            let ends = [Position::new(below, beside), Position::new(0, beside)];
            lines.extend(ends.into_iter().zip(totals));
            for (rows, downwards) in [(below - 1, 1.0), (0, -1.0)] {
                let [x, y] = frame.corner(rows, beside - 1);
                let pointer = POINTER_LENGTH * frame.side;
                let points = [[x, y], [x + pointer, y + downwards * pointer]];
                scene.stroke(points, THIN_LINE * frame.side, GREY);
            }
        }
        let shown = lines.iter().filter_map(|&(at, sum)| Some((at, sum.or(sums.target)?)));
        let size = fitting_size(shown.clone().map(|(_, sum)| sum.to_string()), SUM_SIZE);
        for (at, sum) in shown {
            let (weight, colour) = match sums.target {
                Some(target) if target != sum => (Weight::Bold, WRONG_SUM),
                _ => (Weight::Regular, GREY),
            };
            let style = Style { size: size * frame.side, weight, colour };
            scene.text(sum.to_string(), frame.cell(at).centre(), style);
        }
    }
}

/// The `usual` size, or a smaller one at which each label fits in a cell.
fn fitting_size(labels: impl Iterator<Item = String>, usual: f32) -> f32 {
    let size = |label: String| {
        let fitting = LABEL_WIDTH / font::width(&label, Weight::Bold);
        if label.chars().count() > 1 { fitting.min(LONG_LABEL_SIZE) } else { fitting }
    };
    labels.map(size).fold(usual, f32::min)
}
