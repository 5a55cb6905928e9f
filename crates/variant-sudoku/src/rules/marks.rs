//! A mark between two cells: a greater-than sign, a Kropki dot, an X or a V.

use grid_core::{Decoration, Look, Motif, Position};

use super::meaning::{Fault, Meaning, Reading};
use crate::layout::Layout;
use crate::network::{Network, Relation};

#[derive(Clone, Copy)]
pub(super) enum Sign {
    GreaterThan,
    WhiteDot,
    BlackDot,
    X,
    V,
}

impl Sign {
    /// Whether it may stand between these digits.
    pub(super) fn holds(self, a: u32, b: u32) -> bool {
        match self {
            Self::GreaterThan => a > b,
            Self::WhiteDot => a.abs_diff(b) == 1,
            Self::BlackDot => a == 2 * b || b == 2 * a,
            Self::X => a + b == 10,
            Self::V => a + b == 5,
        }
    }
}

pub(super) struct Mark<'a>(pub(super) &'a [Position; 2], pub(super) Sign);

impl Meaning for Mark<'_> {
    fn name(&self) -> &str {
        match self.1 {
            Sign::GreaterThan => "greater-than sign",
            Sign::WhiteDot => "white dot",
            Sign::BlackDot => "black dot",
            Sign::X => "X",
            Sign::V => "V",
        }
    }

    fn cells(&self) -> &[Position] {
        self.0
    }

    fn title(&self) -> String {
        format!("the {} between {} and {}", self.name(), self.0[0], self.0[1])
    }

    fn fault(&self, reading: &Reading) -> Option<Fault> {
        let (a, b) = (reading.digit(self.0[0])?, reading.digit(self.0[1])?);
        let words = || match self.1 {
            Sign::GreaterThan => format!("needs {a} to be greater than {b}"),
            Sign::WhiteDot => format!("joins {a} and {b}, which are not consecutive"),
            Sign::BlackDot => format!("joins {a} and {b}, and neither is double the other"),
            Sign::X => format!("joins {a} and {b}, which add up to {}, not 10", a + b),
            Sign::V => format!("joins {a} and {b}, which add up to {}, not 5", a + b),
        };
        (!self.1.holds(a, b)).then(|| Fault::new(self.0, words()))
    }

    fn constrain(&self, layout: &Layout, network: &mut Network) {
        let relation = match self.1 {
            Sign::GreaterThan => Relation::Greater,
            Sign::X => Relation::SumsTo(10),
            Sign::V => Relation::SumsTo(5),
            dot => network.relation(|a, b| dot.holds(a, b)),
        };
        network.pair([layout.cell(self.0[1]), layout.cell(self.0[0])], relation);
    }

    fn draw(&self, look: Look) -> Look {
        let motif = match self.1 {
            Sign::GreaterThan => Motif::GreaterThan,
            Sign::WhiteDot => Motif::WhiteDot,
            Sign::BlackDot => Motif::BlackDot,
            Sign::X => Motif::X,
            Sign::V => Motif::V,
        };
        look.with_decorations([Decoration::new(motif, *self.0)])
    }

    fn sentence(&self) -> String {
        match self.1 {
            Sign::GreaterThan => "A sign between two cells opens towards the greater digit.",
            Sign::WhiteDot => "A white dot joins consecutive digits.",
            Sign::BlackDot => "A black dot joins a digit and its double.",
            Sign::X => "An X joins digits that add up to 10.",
            Sign::V => "A V joins digits that add up to 5.",
        }
        .into()
    }
}
