//! Variables and their negations.

use std::ops::Not;

/// A variable or its negation, which `!` gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(pub(crate) u32);

impl Literal {
    /// The literal that says `variable` is true.
    #[inline]
    pub(crate) fn positive(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    #[inline]
    pub(crate) fn variable(self) -> usize {
        self.index() / 2
    }

    /// Its place in a table with two entries a variable.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
