//! A region sum line: the same sum on each pass through a box or region.

use grid_core::{Decoration, Look, Motif, Position};

use super::meaning::{Fault, Meaning, Reading, cells_at};
use crate::layout::Layout;
use crate::network::Network;

pub(super) struct RegionSumLine<'a>(pub(super) &'a [Position]);

impl Meaning for RegionSumLine<'_> {
    fn name(&self) -> &str {
        "region sum line"
    }

    fn cells(&self) -> &[Position] {
        self.0
    }

    fn may_revisit(&self) -> bool {
        true
    }

    fn fault(&self, reading: &Reading) -> Option<Fault> {
        let ranges: Vec<_> =
            self.passes(reading.layout).map(|pass| (pass, reading.sum_range(pass))).collect();
        let &(low, (at_least, at_most)) = ranges.iter().min_by_key(|(_, range)| range.1)?;
        let &(high, (least, greatest)) = ranges.iter().max_by_key(|(_, range)| range.0)?;
        (at_most < least).then(|| {
            let smaller = if at_least == at_most { "" } else { "at most " };
            let larger = if least == greatest { "" } else { "at least " };
            let (from, other) = (low[0], high[0]);
            let words = format!(
                "adds up to {smaller}{at_most} from {from} but {larger}{least} from {other}"
            );
            Fault::new(&[low, high].concat(), words)
        })
    }

    fn constrain(&self, layout: &Layout, network: &mut Network) {
        let mut passes: Vec<Vec<_>> =
            self.passes(layout).map(|pass| cells_at(layout, pass).collect()).collect();
        // The shortest pass bounds the sum best, so each of the others is set equal to it.
        passes.sort_by_key(Vec::len);
        for pass in &passes[1..] {
            network.sum(pass, &passes[0], 0);
        }
    }

    fn draw(&self, look: Look) -> Look {
        look.with_decorations([Decoration::new(Motif::RegionSum, self.0.iter().copied())])
    }

    fn sentence(&self) -> String {
        "Box borders cut a blue line into parts with the same sum.".into()
    }
}

impl RegionSumLine<'_> {
    fn passes(&self, layout: &Layout) -> impl Iterator<Item = &[Position]> {
        self.0.chunk_by(|&a, &b| layout.box_of(a) == layout.box_of(b))
    }
}
