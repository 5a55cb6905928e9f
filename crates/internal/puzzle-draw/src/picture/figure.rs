//! One board as shapes: shading at the back, then lines, borders and marks, and the values in front.

mod borders;
mod cages;
mod clues;
mod lattice;
mod lines;
mod pencil;
mod values;

use grid_core::{Motif, Position, Rule};

use super::metrics::Metrics;
use super::role::Role;
use super::scene::{Point, Scene, Style};
use crate::partition::square;
use crate::{Diagram, Emphasis};
use lattice::{Canvas, Writing};
pub(super) use pencil::key;

// Sizes, as parts of a cell's side.
const CLUE_MARGIN: f32 = 0.85;
const COORDINATE_MARGIN: f32 = 0.75;
const COORDINATE_SIZE: f32 = 0.34;
const FAULT_RING: f32 = 0.42;
const FAULT_LINE: f32 = 0.04;

/// A cage takes a rim of each cell, which is made up for by cells this many times as large.
const CAGE_ALLOWANCE: f32 = 1.25;

/// Small sums take a margin of the board's side divided by this.
const SUM_MARGINS_IN_A_SIDE: f32 = 8.0;

/// A board ready to draw at any size.
#[derive(Clone, Copy)]
pub(super) struct Figure<'a> {
    board: &'a Diagram<'a>,
    /// The board whose values are givens.
    puzzle: &'a Diagram<'a>,
    writing: Writing<'a>,
    /// The depth of the margin for sums, in cells.
    sum_margin: f32,
}

impl<'a> Figure<'a> {
    /// `board`, which is `puzzle` itself or an answer to it.
    pub(super) fn new(
        board: &'a Diagram<'a>,
        puzzle: &'a Diagram<'a>,
        font: &'a dyn Metrics,
    ) -> Self {
        Self { board, puzzle, writing: Writing::new(puzzle, font), sum_margin: 1.0 }
    }

    /// The same board with sums that stay small however large its cells are.
    pub(super) fn with_small_sums(self) -> Self {
        Self { sum_margin: (self.longest_side() / SUM_MARGINS_IN_A_SIDE).min(1.0), ..self }
    }

    /// The columns and rows of the board, without its margins.
    pub(super) fn size(&self) -> [f32; 2] {
        let (rows, columns) = self.board.size();
        [columns as f32, rows as f32]
    }

    pub(super) fn longest_side(&self) -> f32 {
        self.size().into_iter().fold(0.0, f32::max)
    }

    /// Whether the font lacks its symbols, so that it has numbers in their place.
    pub(super) fn lacks_symbols(&self) -> bool {
        self.writing.lacks_symbols()
    }

    /// The font size of its values, as a part of a cell's side.
    #[cfg(feature = "pdf")]
    pub(super) fn label_size(&self) -> f32 {
        values::label_size(self.board, self.writing)
    }

    /// How many candidates stand side by side in a cell; 0 if it shows none.
    pub(super) fn candidates_across(&self) -> usize {
        pencil::across(self.board)
    }

    /// How many times larger its cells should be drawn for the sake of cages and their sums.
    pub(super) fn cage_allowance(&self) -> f32 {
        if self.board.has_cages() { CAGE_ALLOWANCE } else { 1.0 }
    }

    /// The room for sums, clues and coordinates, in cells: left, top, right and bottom.
    pub(super) fn margins(&self) -> [f32; 4] {
        let [left, top, right, bottom] = self.clue_margins();
        let names = if self.board.is_labelled() { COORDINATE_MARGIN } else { 0.0 };
        let (beside, above) = match self.board.look.line_sums() {
            // The rising diagonal ends above the board, and so does its sum.
            Some(sums) => {
                (self.sum_margin, if sums.has_diagonals() { self.sum_margin } else { 0.0 })
            }
            None => (0.0, 0.0),
        };
        [left + names, (top + names).max(above), right.max(beside), bottom.max(beside)]
    }

    fn clue_margins(&self) -> [f32; 4] {
        clues::sides(self.board).map(|is_used| if is_used { CLUE_MARGIN } else { 0.0 })
    }

    /// The width and height in cells, with the margins.
    pub(super) fn extent(&self) -> [f32; 2] {
        let ([left, top, right, bottom], [columns, rows]) = (self.margins(), self.size());
        [left + columns + right, top + rows + bottom]
    }

    /// Draws the board with the top left of its first cell at `origin`, and cells of this `side`.
    pub(super) fn draw(&self, scene: &mut Scene, origin: Point, side: f32) {
        let board = self.board;
        let canvas = &mut Canvas { scene, board, writing: self.writing, origin, side };
        shade(canvas);
        lines::draw(canvas);
        borders::draw(canvas);
        cages::draw(canvas);
        clues::draw(canvas);
        ring_faults(canvas);
        values::draw(canvas, self.puzzle, self.sum_margin);
        pencil::draw(canvas);
        if board.is_labelled() {
            let [left, top, ..] = self.clue_margins().map(|room| room + COORDINATE_MARGIN / 2.0);
            name_lines(canvas, [left, top].map(|room| room * side));
        }
    }
}

fn shade(canvas: &mut Canvas<'_>) {
    let board = canvas.board;
    let diagonals = board.look.has_diagonals().then(|| board.diagonals());
    let groups = board.decorations().filter(|one| one.motif() == Motif::Shading);
    let groups = groups.flat_map(|group| group.cells().iter().copied());
    let shaded = diagonals.into_iter().flatten().flatten().chain(groups);
    let blocked = board.look.blocked().iter().map(|&at| (at, Role::Blocked));
    let marked = board.emphases().into_iter().map(|(cell, emphasis)| {
        let at = Position::from_index(cell, board.size().1);
        let only_loses = board.step.as_ref().is_some_and(|step| {
            !board.candidates.is_empty() && step.placements().iter().all(|one| one.0 != at)
        });
        let role = match emphasis {
            Emphasis::Noted => Role::NotedCell,
            Emphasis::Target if only_loses => Role::LosingCell,
            Emphasis::Target => Role::TargetCell,
            Emphasis::Suspect => Role::SuspectCell,
            Emphasis::Wrong => Role::WrongCell,
        };
        (at, role)
    });
    let houses = board.step.iter().flat_map(|step| step.houses());
    let houses = houses.flat_map(|&house| cells_of(board, house)).map(|at| (at, Role::House));
    let shaded = shaded.map(|at| (at, Role::Shading));
    for (at, role) in houses.chain(shaded).chain(blocked).chain(marked) {
        canvas.scene.fill(canvas.cell(square(at)), role);
    }
}

/// The cells of a row, column, box or diagonal. Overlapping grids number theirs in other ways.
fn cells_of(board: &Diagram<'_>, house: Rule) -> Vec<Position> {
    let mut regions = board.decorations().filter(|one| one.motif() == Motif::Region).peekable();
    let boxes = board.look.boxes().filter(|_| regions.peek().is_none());
    let all = board.cells.iter().map(|(at, _)| at);
    match (house, boxes) {
        _ if !board.look.outside().is_empty() => Vec::new(),
        (Rule::Row(row), _) => all.filter(|at| at.row() == row).collect(),
        (Rule::Column(column), _) => all.filter(|at| at.column() == column).collect(),
        (Rule::Box(number), Some((height, width))) => {
            let stacks = board.size().1 / width;
            let index =
                |at: &Position| (at.row() - 1) / height * stacks + (at.column() - 1) / width;
            all.filter(|at| index(at) + 1 == number).collect()
        }
        (Rule::Box(number), None) => {
            regions.nth(number.wrapping_sub(1)).map(|one| one.cells().to_vec()).unwrap_or_default()
        }
        (Rule::MainDiagonal, _) => board.diagonals()[0].clone(),
        (Rule::AntiDiagonal, _) => board.diagonals()[1].clone(),
        _ => Vec::new(),
    }
}

/// Rings wrong values, and suspect ones more thinly, for a printer that has no colours.
fn ring_faults(canvas: &mut Canvas<'_>) {
    for (cell, emphasis) in canvas.board.emphases() {
        let width = match emphasis {
            _ if canvas.board.value(cell).is_none() => continue,
            Emphasis::Wrong => FAULT_LINE,
            Emphasis::Suspect => FAULT_LINE / 2.0,
            Emphasis::Noted | Emphasis::Target => continue,
        };
        let centre = canvas.centre(Position::from_index(cell, canvas.board.size().1));
        canvas.scene.ring(centre, FAULT_RING * canvas.side, width * canvas.side, Role::Fault);
    }
}

/// Writes `r1` beside each row and `c1` over each column, this far from the board.
fn name_lines(canvas: &mut Canvas<'_>, [beside, above]: [f32; 2]) {
    let (rows, columns) = canvas.board.size();
    let style = Style::regular(COORDINATE_SIZE * canvas.side, Role::SmallPrint);
    for row in 1..=rows {
        let [_, y] = canvas.centre(Position::new(row, 1));
        canvas.scene.text(format!("r{row}"), [canvas.origin[0] - beside, y], style);
    }
    for column in 1..=columns {
        let [x, _] = canvas.centre(Position::new(1, column));
        canvas.scene.text(format!("c{column}"), [x, canvas.origin[1] - above], style);
    }
}
