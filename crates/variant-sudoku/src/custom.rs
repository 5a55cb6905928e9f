//! A rule of the user's own.

use std::fmt::Debug;

use grid_core::{Decoration, Look, Motif, Position};

use crate::digits::Digits;

/// A rule of your own, on some cells. Add it to a board as a [`Clue::Custom`](crate::Clue::Custom).
///
/// [`cells`](Self::cells) and [`holds`](Self::holds) are enough: once few ways to fill the cells
/// are left, the search tries them all and keeps the digits that work. A rule on many cells is
/// faster with a [`narrow`](Self::narrow) too. The `product_cage` example shows both.
pub trait CustomRule: Debug + Send + Sync {
    /// The cells that it binds, each once.
    fn cells(&self) -> &[Position];

    /// The plain check: whether these digits, one for each cell in order, obey the rule.
    fn holds(&self, digits: &[u32]) -> bool;

    /// Removes candidates that cannot obey the rule, from one set for each cell in order. It must
    /// keep every digit of every filling that [`holds`](Self::holds).
    fn narrow(&self, _candidates: &mut [Digits]) {}

    /// What a message calls it, as in "the *product cage* at r1c1 is broken".
    fn name(&self) -> &str {
        "rule"
    }

    /// The rule in a sentence, for the instructions under the board.
    fn sentence(&self) -> String {
        String::new()
    }

    /// Adds it to a drawing: by default, a line through its cells.
    fn draw(&self, look: Look) -> Look {
        let line = Decoration::new(Motif::Line, self.cells().iter().copied());
        look.with_decorations([line.with_label(self.name())])
    }
}
