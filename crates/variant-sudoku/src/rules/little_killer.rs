//! A little killer: the digits along a diagonal, which may repeat, have a sum.

use grid_core::{Decoration, Look, Motif, Position};

use super::meaning::{Fault, Meaning, Reading, cells_at, impossible_sum};
use crate::layout::Layout;
use crate::network::Network;

pub(super) struct LittleKiller<'a> {
    pub(super) cells: &'a [Position],
    pub(super) sum: u32,
}

impl Meaning for LittleKiller<'_> {
    fn name(&self) -> &str {
        "little killer"
    }

    fn cells(&self) -> &[Position] {
        self.cells
    }

    fn flaw(&self, layout: &Layout) -> Option<String> {
        let count = self.cells.len();
        impossible_sum(self.sum, count, (count as u32, (count * layout.side) as u32))
    }

    fn fault(&self, reading: &Reading) -> Option<Fault> {
        reading.wrong_sum(self.cells, self.sum)
    }

    fn constrain(&self, layout: &Layout, network: &mut Network) {
        network.sum(&Vec::from_iter(cells_at(layout, self.cells)), &[], self.sum as i32);
    }

    fn draw(&self, look: Look) -> Look {
        let diagonal = Decoration::new(Motif::LittleKiller, self.cells.iter().copied());
        look.with_decorations([diagonal.with_label(self.sum)])
    }

    fn sentence(&self) -> String {
        "A number with an arrow is the sum of its diagonal, on which digits may repeat.".into()
    }
}
