//! An arrow: its digits, which may repeat, add up to the digit in its circle.

use grid_core::{Decoration, Look, Motif, Position};

use super::meaning::{Fault, Meaning, Reading, cells_at};
use crate::layout::Layout;
use crate::network::Network;

/// The circle, then the cells along the arrow.
pub(super) struct Arrow(Vec<Position>);

impl Arrow {
    pub(super) fn new(circle: Position, cells: &[Position]) -> Self {
        Self([&[circle], cells].concat())
    }
}

impl Meaning for Arrow {
    fn name(&self) -> &str {
        "arrow"
    }

    fn cells(&self) -> &[Position] {
        &self.0
    }

    fn may_revisit(&self) -> bool {
        true
    }

    fn flaw(&self, layout: &Layout) -> Option<String> {
        match self.0.len() - 1 {
            0 => Some("has only its circle".into()),
            _ if self.0[1..].contains(&self.0[0]) => Some("passes through its own circle".into()),
            count if count > layout.side => {
                Some(format!("has {count} cells, and its circle holds at most {}", layout.side))
            }
            _ => None,
        }
    }

    fn fault(&self, reading: &Reading) -> Option<Fault> {
        let fault = reading.wrong_sum(&self.0[1..], reading.digit(self.0[0])?)?;
        Some(Fault::new(&self.0, fault.words))
    }

    fn constrain(&self, layout: &Layout, network: &mut Network) {
        let cells = Vec::from_iter(cells_at(layout, &self.0));
        network.sum(&cells[1..], &cells[..1], 0);
    }

    fn draw(&self, look: Look) -> Look {
        look.with_decorations([Decoration::new(Motif::Arrow, self.0.iter().copied())])
    }

    fn sentence(&self) -> String {
        "The digits along an arrow add up to the digit in its circle.".into()
    }
}
