//! A thermometer: the digits rise from the bulb.

use grid_core::{Decoration, Look, Motif, Position};

use super::meaning::{Fault, Meaning, Reading, too_long};
use crate::layout::Layout;
use crate::network::{Network, Relation};

pub(super) struct Thermo<'a>(pub(super) &'a [Position]);

impl Meaning for Thermo<'_> {
    fn name(&self) -> &str {
        "thermometer"
    }

    fn cells(&self) -> &[Position] {
        self.0
    }

    fn flaw(&self, layout: &Layout) -> Option<String> {
        too_long(self.0, layout)
    }

    fn fault(&self, reading: &Reading) -> Option<Fault> {
        let mut steps = reading.filled(self.0).zip(reading.filled(self.0).skip(1));
        let ((first, a), (second, b)) = steps.find(|((_, a), (_, b))| a >= b)?;
        Some(Fault::new(
            &[first, second],
            format!("does not rise from {a} at {first} to {b} at {second}"),
        ))
    }

    fn constrain(&self, layout: &Layout, network: &mut Network) {
        for step in self.0.windows(2) {
            network.pair([layout.cell(step[0]), layout.cell(step[1])], Relation::Greater);
        }
    }

    fn draw(&self, look: Look) -> Look {
        look.with_decorations([Decoration::new(Motif::Thermometer, self.0.iter().copied())])
    }

    fn sentence(&self) -> String {
        "Digits rise along a thermometer from its bulb.".into()
    }
}
