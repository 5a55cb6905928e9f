//! What the tests share.

use grid_core::{Budget, Limits};
use sudoku_engine::{BoxShape, Layout, Variant};

pub(crate) fn layout(height: usize, width: usize, variant: Variant) -> Layout {
    Layout { boxes: BoxShape::new(height, width).unwrap(), variant }
}

pub(crate) fn unlimited<T>(call: impl FnOnce(&mut Budget) -> T) -> T {
    call(&mut Budget::new(&Limits::new()))
}
