use grid_core::{Budget, Grade, Limits, Recipe};
use sudoku_engine::{BoxShape, Layout, Variant};

use crate::Step;
use crate::context::Context;
use crate::geometry::Geometry;
use crate::ladder::TechniqueSet;
use crate::marks::PencilMarks;

/// The steps up to dynamic chains with their ratings: those of hints, or else those of a rating.
fn steps(geometry: &Geometry, puzzle: &[u8], solution: &[u8], hints: bool) -> Vec<(Step, u16)> {
    let (limits, mut board) = (Limits::new(), PencilMarks::new(geometry, puzzle));
    let mut budget = Budget::new(&limits);
    let mut context = Context::new(solution, &mut budget);
    let allowed = TechniqueSet { ceiling: 84, unique: !solution.is_empty() };
    let next = if hints { TechniqueSet::hint } else { TechniqueSet::next };
    let mut steps = Vec::new();
    while let Some(found) = next(allowed, &board, &mut context).unwrap() {
        steps.push((found.tell(&board, &|value| value.to_string()), found.tenths));
        found.apply(&mut board);
    }
    steps
}

#[test]
fn the_steps_are_the_same_with_screens_as_without() {
    let (limits, mut ratings) = (Limits::new(), Vec::new());
    let boards = [
        (3, 3, Variant::Classic, 60),
        (3, 3, Variant::Diagonal, 9),
        (2, 3, Variant::Diagonal, 12),
        (4, 2, Variant::Classic, 12),
    ];
    for (height, width, variant, count) in boards {
        let layout = Layout { boxes: BoxShape::new(height, width).unwrap(), variant };
        let (screened, plain) = (Geometry::new(layout), Geometry::new(layout).without_bitboards());
        for seed in 0..count {
            let recipe = Recipe::new(seed).with_grade(Grade::Extreme);
            let made = crate::generate(layout, &recipe, &mut Budget::new(&limits)).unwrap();
            let solution = if seed % 3 == 2 { &[] } else { &made.solution()[..] };
            let [found, expected] =
                [&screened, &plain].map(|it| steps(it, made.puzzle(), solution, seed % 4 == 3));
            assert_eq!(found, expected, "{layout:?}, seed {seed}");
            ratings.extend(found.iter().map(|step| step.1));
        }
    }
    for tenths in [17, 20, 26, 30, 32, 34, 40, 42, 44, 55, 63, 71, 72, 78, 83] {
        assert!(ratings.contains(&tenths), "no step is rated {tenths}");
    }
}
