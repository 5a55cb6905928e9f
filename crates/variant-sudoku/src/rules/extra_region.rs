//! An extra region: no digit twice.

use grid_core::{Decoration, Look, Motif, Position};

use super::meaning::{Fault, Meaning, Reading, cells_at, too_long};
use crate::layout::Layout;
use crate::network::Network;

pub(super) struct ExtraRegion<'a>(pub(super) &'a [Position]);

impl Meaning for ExtraRegion<'_> {
    fn name(&self) -> &str {
        "extra region"
    }

    fn cells(&self) -> &[Position] {
        self.0
    }

    fn flaw(&self, layout: &Layout) -> Option<String> {
        too_long(self.0, layout)
    }

    fn fault(&self, reading: &Reading) -> Option<Fault> {
        reading.repeat(self.0)
    }

    fn constrain(&self, layout: &Layout, network: &mut Network) {
        network.distinct(cells_at(layout, self.0));
    }

    fn draw(&self, look: Look) -> Look {
        look.with_decorations([Decoration::new(Motif::Shading, self.0.iter().copied())])
    }

    fn sentence(&self) -> String {
        "No digit repeats in a shaded region.".into()
    }
}
