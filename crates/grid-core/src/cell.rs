//! What a grid needs to know about the things in it.

use std::fmt::{Debug, Display};

/// A value that a [`Grid`](crate::Grid) can hold.
///
/// Whole numbers are empty at 0. Where 0 is a value, wrap the number in an `Option`.
pub trait Cell: Clone + PartialEq {
    /// The value of a cell with nothing in it.
    const EMPTY: Self;

    /// Whether there is nothing in this cell.
    #[doc(alias = "isEmpty")]
    fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// How a filled cell is shown when its grid is displayed; `#` unless you say otherwise.
    fn label(&self) -> String {
        "#".to_owned()
    }
}

macro_rules! cells_that_are_empty_at {
    ($empty:literal: $($type:ty),*) => {$(
        impl Cell for $type {
            const EMPTY: Self = $empty;

            fn label(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

cells_that_are_empty_at!(0: u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
cells_that_are_empty_at!(' ': char);

impl Cell for bool {
    const EMPTY: Self = false;
}

impl<T: Clone + PartialEq + Display> Cell for Option<T> {
    const EMPTY: Self = None;

    fn label(&self) -> String {
        self.as_ref().map(T::to_string).unwrap_or_default()
    }
}

/// A [`Cell`] that holds a whole number or nothing.
pub trait NumberCell: Cell + Copy + Send + Sync + 'static {
    /// What a filled cell holds.
    type Value: Copy + Ord + Debug + Display + Into<i64> + TryFrom<i64> + Send + Sync;

    /// The number in this cell.
    fn value(self) -> Option<Self::Value>;

    /// The cell that holds `value`.
    fn holding(value: Self::Value) -> Self;
}

impl NumberCell for u32 {
    type Value = Self;

    #[inline]
    fn value(self) -> Option<Self> {
        (self != 0).then_some(self)
    }

    #[inline]
    fn holding(value: Self) -> Self {
        value
    }
}

impl NumberCell for Option<i64> {
    type Value = i64;

    #[inline]
    fn value(self) -> Self {
        self
    }

    #[inline]
    fn holding(value: i64) -> Self {
        Some(value)
    }
}
