//! A palindrome line: the same from both ends.

use grid_core::{Decoration, Look, Motif, Position};

use super::meaning::{Fault, Meaning, Reading};
use crate::layout::Layout;
use crate::network::{Network, Relation};

pub(super) struct Palindrome<'a>(pub(super) &'a [Position]);

impl Meaning for Palindrome<'_> {
    fn name(&self) -> &str {
        "palindrome line"
    }

    fn cells(&self) -> &[Position] {
        self.0
    }

    fn may_revisit(&self) -> bool {
        true
    }

    fn fault(&self, reading: &Reading) -> Option<Fault> {
        self.opposites().find_map(|[first, second]| {
            let (a, b) = (reading.digit(first)?, reading.digit(second)?);
            let words = || format!("has {a} at {first} but {b} at {second}");
            (a != b).then(|| Fault::new(&[first, second], words()))
        })
    }

    fn constrain(&self, layout: &Layout, network: &mut Network) {
        for pair in self.opposites() {
            network.pair(pair.map(|at| layout.cell(at)), Relation::Plus(0));
        }
    }

    fn draw(&self, look: Look) -> Look {
        look.with_decorations([Decoration::new(Motif::Palindrome, self.0.iter().copied())])
    }

    fn sentence(&self) -> String {
        "A grey palindrome line reads the same from both ends.".into()
    }
}

impl Palindrome<'_> {
    fn opposites(&self) -> impl Iterator<Item = [Position; 2]> {
        let pairs = self.0.iter().zip(self.0.iter().rev()).take(self.0.len() / 2);
        pairs.filter(|(a, b)| a != b).map(|(&a, &b)| [a, b])
    }
}
