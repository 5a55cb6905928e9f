//! A user's own rule, in the terms of the others.

use std::sync::Arc;

use grid_core::{Look, Position, listed};

use super::meaning::{Fault, Meaning, Reading, cells_at};
use crate::custom::CustomRule;
use crate::layout::Layout;
use crate::network::Network;

pub(super) struct Custom<'a>(pub(super) &'a Arc<dyn CustomRule>);

impl Meaning for Custom<'_> {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn cells(&self) -> &[Position] {
        self.0.cells()
    }

    fn fault(&self, reading: &Reading) -> Option<Fault> {
        let digits: Vec<u32> =
            self.cells().iter().map(|&at| reading.digit(at)).collect::<Option<_>>()?;
        let words = || format!("is broken by {}", listed(&digits, "and"));
        (!self.0.holds(&digits)).then(|| Fault::new(self.cells(), words()))
    }

    fn constrain(&self, layout: &Layout, network: &mut Network) {
        network.custom(cells_at(layout, self.cells()), Arc::clone(self.0));
    }

    fn draw(&self, look: Look) -> Look {
        self.0.draw(look)
    }

    fn sentence(&self) -> String {
        self.0.sentence()
    }
}
