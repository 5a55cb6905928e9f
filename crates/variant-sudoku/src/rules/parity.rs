//! A cell that is marked odd or even.

use grid_core::{Decoration, Look, Motif, Position};

use super::meaning::{Fault, Meaning, Reading};
use crate::layout::Layout;
use crate::network::Network;

const ODD_DIGITS: u16 = 0x5555;

pub(super) struct Parity<'a> {
    pub(super) cell: &'a Position,
    pub(super) is_odd: bool,
}

impl Meaning for Parity<'_> {
    fn name(&self) -> &str {
        if self.is_odd { "odd cell" } else { "even cell" }
    }

    fn cells(&self) -> &[Position] {
        std::slice::from_ref(self.cell)
    }

    fn fault(&self, reading: &Reading) -> Option<Fault> {
        let digit = reading.digit(*self.cell)?;
        ((digit % 2 == 1) != self.is_odd)
            .then(|| Fault::new(self.cells(), format!("holds {digit}")))
    }

    fn constrain(&self, layout: &Layout, network: &mut Network) {
        network
            .restrict(layout.cell(*self.cell), if self.is_odd { ODD_DIGITS } else { !ODD_DIGITS });
    }

    fn draw(&self, look: Look) -> Look {
        let motif = if self.is_odd { Motif::Odd } else { Motif::Even };
        look.with_decorations([Decoration::new(motif, [*self.cell])])
    }

    fn sentence(&self) -> String {
        if self.is_odd {
            "A grey disc holds an odd digit."
        } else {
            "A grey square holds an even digit."
        }
        .into()
    }
}
