//! A Killer cage: no digit twice, and a sum if one is written.

use grid_core::{Decoration, Look, Motif, Position};

use super::meaning::{Fault, Meaning, Reading, cells_at, impossible_sum, too_long};
use crate::digits::sum_range;
use crate::layout::Layout;
use crate::network::Network;

pub(super) struct Cage<'a> {
    pub(super) cells: &'a [Position],
    pub(super) sum: Option<u32>,
}

impl Meaning for Cage<'_> {
    fn name(&self) -> &str {
        "cage"
    }

    fn cells(&self) -> &[Position] {
        self.cells
    }

    fn flaw(&self, layout: &Layout) -> Option<String> {
        let count = self.cells.len();
        too_long(self.cells, layout)
            .or_else(|| impossible_sum(self.sum?, count, sum_range(count, layout.side)))
    }

    fn fault(&self, reading: &Reading) -> Option<Fault> {
        reading.repeat(self.cells).or_else(|| reading.wrong_sum(self.cells, self.sum?))
    }

    fn constrain(&self, layout: &Layout, network: &mut Network) {
        match self.sum {
            Some(sum) => network.cage(cells_at(layout, self.cells), sum),
            None => network.distinct(cells_at(layout, self.cells)),
        }
    }

    fn draw(&self, look: Look) -> Look {
        let cage = Decoration::new(Motif::Cage, self.cells.iter().copied());
        look.with_decorations([self.sum.into_iter().fold(cage, Decoration::with_label)])
    }

    fn sentence(&self) -> String {
        match self.sum {
            Some(_) => "The digits in a cage differ, and add up to the number in its corner.",
            None => "The digits in a cage with no number differ.",
        }
        .into()
    }
}
