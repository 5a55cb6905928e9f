//! A German whisper line: neighbours differ by 5 or more.

use grid_core::{Decoration, Look, Motif, Position};

use super::meaning::{Fault, Meaning, Reading};
use crate::layout::Layout;
use crate::network::Network;

pub(super) struct Whisper<'a>(pub(super) &'a [Position]);

impl Meaning for Whisper<'_> {
    fn name(&self) -> &str {
        "whisper line"
    }

    fn cells(&self) -> &[Position] {
        self.0
    }

    fn may_revisit(&self) -> bool {
        true
    }

    fn flaw(&self, _: &Layout) -> Option<String> {
        let step = self.0.windows(2).find(|step| step[0] == step[1])?;
        Some(format!("has {} twice in a row", step[0]))
    }

    fn fault(&self, reading: &Reading) -> Option<Fault> {
        self.0.windows(2).find_map(|step| {
            let (a, b) = (reading.digit(step[0])?, reading.digit(step[1])?);
            let words =
                || format!("has {a} at {} beside {b} at {}, less than 5 apart", step[0], step[1]);
            (!are_far_apart(a, b)).then(|| Fault::new(step, words()))
        })
    }

    fn constrain(&self, layout: &Layout, network: &mut Network) {
        let relation = network.relation(are_far_apart);
        for step in self.0.windows(2) {
            network.pair([layout.cell(step[0]), layout.cell(step[1])], relation);
        }
    }

    fn draw(&self, look: Look) -> Look {
        look.with_decorations([Decoration::new(Motif::Whisper, self.0.iter().copied())])
    }

    fn sentence(&self) -> String {
        "Neighbours on a green whisper line differ by 5 or more.".into()
    }
}

fn are_far_apart(a: u32, b: u32) -> bool {
    a.abs_diff(b) >= 5
}
