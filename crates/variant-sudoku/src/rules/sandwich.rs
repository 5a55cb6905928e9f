//! A sandwich: the sum of the digits between the lowest and the highest of a row or column.

use grid_core::{Decoration, Look, Motif, Position};

use super::meaning::{Fault, Meaning, Reading, cells_at};
use crate::clue::Line;
use crate::layout::Layout;
use crate::network::{Network, sandwich_fillings};

pub(super) struct Sandwich {
    line: Line,
    sum: u32,
    cells: Vec<Position>,
}

impl Sandwich {
    pub(super) fn new(line: Line, sum: u32, layout: &Layout) -> Self {
        let cell = |along| match line {
            Line::Row(row) => Position::new(row, along),
            Line::Column(column) => Position::new(along, column),
        };
        Self { line, sum, cells: (1..=layout.side).map(cell).collect() }
    }
}

impl Meaning for Sandwich {
    fn name(&self) -> &str {
        "sandwich"
    }

    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn title(&self) -> String {
        format!("the sandwich in {}", self.line)
    }

    fn flaw(&self, layout: &Layout) -> Option<String> {
        let (sum, side) = (self.sum, layout.side);
        if (layout.rows, layout.columns) != (side, side) {
            return Some("needs a board of one grid".into());
        }
        let words = || format!("cannot add up to {sum} with the digits 2 to {}", side - 1);
        sandwich_fillings(sum, side).is_empty().then(words)
    }

    fn fault(&self, reading: &Reading) -> Option<Fault> {
        let place = |digit| self.cells.iter().position(|&at| reading.digit(at) == Some(digit));
        let (low, high) = (place(1)?, place(reading.layout.side as u32)?);
        let (left, right) = (low.min(high), low.max(high));
        let fault = reading.wrong_sum(&self.cells[left + 1..right], self.sum)?;
        Some(Fault::new(&self.cells[left..=right], fault.words))
    }

    fn constrain(&self, layout: &Layout, network: &mut Network) {
        network.sandwich(cells_at(layout, &self.cells), self.sum);
    }

    fn draw(&self, look: Look) -> Look {
        let line = Decoration::new(Motif::Sandwich, self.cells.iter().copied());
        look.with_decorations([line.with_label(self.sum)])
    }

    fn sentence(&self) -> String {
        let side = self.cells.len();
        format!(
            "A number beside a row or column is the sum of the digits between its 1 and its {side}."
        )
    }
}
