//! Positions for the unit tests.

use std::sync::LazyLock;

use grid_core::{Budget, Generated, Grade, Limits, Recipe};
use sudoku_engine::{BoxShape, Layout, Variant};

use crate::context::Context;
use crate::geometry::Geometry;
use crate::ladder::TechniqueSet;
use crate::marks::PencilMarks;

/// Square and oblong boxes, with and without diagonals, and how many puzzles of each to take.
const BOARDS: [(usize, usize, Variant, u64); 6] = [
    (3, 3, Variant::Classic, 40),
    (3, 3, Variant::Diagonal, 6),
    (2, 3, Variant::Diagonal, 10),
    (4, 2, Variant::Classic, 10),
    (2, 5, Variant::Diagonal, 2),
    (3, 4, Variant::Classic, 8),
];

type Sample = (Layout, Generated<Vec<u8>>);

static PUZZLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let (limits, mut puzzles) = (Limits::new(), Vec::new());
    for (height, width, variant, count) in BOARDS {
        let layout = Layout { boxes: BoxShape::new(height, width).unwrap(), variant };
        for seed in 0..count {
            let recipe = Recipe::new(seed).with_grade(Grade::Extreme);
            let made = crate::generate(layout, &recipe, &mut Budget::new(&limits));
            puzzles.push((layout, made.unwrap()));
        }
    }
    puzzles
});

/// Shows `visit` each position at which singles run out, on the way through some extreme puzzles,
/// as far as plain chains go.
pub(crate) fn each_hard_position(mut visit: impl FnMut(&PencilMarks, &mut Context)) {
    let (limits, allowed) = (Limits::new(), TechniqueSet { ceiling: 74, unique: true });
    for (layout, made) in PUZZLES.iter() {
        let (geometry, mut budget) = (Geometry::new(*layout), Budget::new(&limits));
        let mut board = PencilMarks::new(&geometry, made.puzzle());
        let mut context = Context::new(made.solution(), &mut budget);
        while let Some(deduction) = allowed.next(&board, &mut context).unwrap() {
            if deduction.tenths > 25 {
                visit(&board, &mut context);
            }
            deduction.apply(&mut board);
        }
    }
}
