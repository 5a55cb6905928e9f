//! A renban line: a run of consecutive digits, in any order.

use grid_core::{Decoration, Look, Motif, Position};

use super::meaning::{Fault, Meaning, Reading, cells_at, too_long};
use crate::digits;
use crate::layout::Layout;
use crate::network::Network;

pub(super) struct Renban<'a>(pub(super) &'a [Position]);

impl Meaning for Renban<'_> {
    fn name(&self) -> &str {
        "renban line"
    }

    fn cells(&self) -> &[Position] {
        self.0
    }

    fn flaw(&self, layout: &Layout) -> Option<String> {
        too_long(self.0, layout)
    }

    fn fault(&self, reading: &Reading) -> Option<Fault> {
        reading.repeat(self.0).or_else(|| {
            let (first, low) = reading.filled(self.0).min_by_key(|&(_, digit)| digit)?;
            let (last, high) = reading.filled(self.0).max_by_key(|&(_, digit)| digit)?;
            let length = self.0.len();
            let words = || format!("has {low} and {high}, too far apart for a run of {length}");
            ((high - low) as usize >= length).then(|| Fault::new(&[first, last], words()))
        })
    }

    fn constrain(&self, layout: &Layout, network: &mut Network) {
        let run = digits::all(self.0.len());
        let runs = (0..=layout.side - self.0.len()).map(|start| run << start);
        network.one_of(cells_at(layout, self.0), runs);
    }

    fn draw(&self, look: Look) -> Look {
        look.with_decorations([Decoration::new(Motif::Renban, self.0.iter().copied())])
    }

    fn sentence(&self) -> String {
        "A purple renban line holds consecutive digits, in any order.".into()
    }
}
