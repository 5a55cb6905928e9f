//! Generated puzzles: one solution, the grade and symmetry asked for, and the same everywhere.

mod common;

use std::collections::HashSet;

use common::{layout, unlimited};
use grid_core::{Budget, Engine, GenerateError, Grade, Limits, Recipe, Stop, Symmetry};
use sudoku_engine::Variant::{Classic, Diagonal};
use sudoku_logic::{generate, rate};

const SYMMETRIES: [Symmetry; 5] =
    [Symmetry::None, Symmetry::Rotate180, Symmetry::Rotate90, Symmetry::Mirror, Symmetry::Flip];

#[test]
fn a_puzzle_has_one_solution_and_the_grade_and_symmetry_asked_for() {
    let layouts =
        [(2, 3, Classic), (3, 3, Classic), (3, 3, Diagonal), (4, 3, Diagonal), (4, 4, Classic)];
    for (turn, (height, width, variant)) in layouts.into_iter().enumerate() {
        let layout = layout(height, width, variant);
        for (&grade, &symmetry) in Grade::ALL.iter().zip(SYMMETRIES.iter().cycle().skip(turn)) {
            let recipe = Recipe::new(7).with_grade(grade).with_symmetry(symmetry);
            let (puzzle, solution) =
                unlimited(|budget| generate(layout, &recipe, budget)).unwrap().into_parts();
            assert_eq!(unlimited(|budget| sudoku_engine::count(layout, &puzzle, budget)), 1);
            let solved = unlimited(|budget| sudoku_engine::solve(layout, &puzzle, budget));
            assert_eq!(solved.solution(), Some(solution));
            assert_eq!(
                unlimited(|budget| rate(layout, &puzzle, budget)).done().unwrap().grade(),
                grade
            );
            for orbit in symmetry.orbits(layout.side(), layout.side()).unwrap() {
                assert!(orbit.iter().all(|&cell| (puzzle[cell] == 0) == (puzzle[orbit[0]] == 0)));
            }
        }
    }
}

#[test]
fn with_no_grade_a_classic_puzzle_needs_every_given() {
    let layout = layout(3, 3, Classic);
    let two = Limits::new().with_solutions(2);
    let count = |puzzle: &[u8]| sudoku_engine::count(layout, puzzle, &mut Budget::new(&two));
    let mut solutions = HashSet::new();
    for seed in 0..200 {
        let (puzzle, solution) =
            unlimited(|budget| generate(layout, &Recipe::new(seed), budget)).unwrap().into_parts();
        assert_eq!(count(&puzzle), 1);
        for given in (0..81).filter(|&cell| puzzle[cell] != 0) {
            let mut fewer = puzzle.clone();
            fewer[given] = 0;
            assert_ne!(count(&fewer), 1);
        }
        assert!(solutions.insert(solution));
    }
}

/// A change to `random_grid`, the digging or a technique gives old seeds new puzzles. If that was
/// meant, write the new ones in here, and say so in the release.
#[test]
fn a_seed_gives_the_same_puzzle_on_every_engine() {
    let seed = Recipe::new(2024);
    let golden = [
        (
            layout(2, 3, Classic),
            seed.with_grade(Grade::Medium),
            "....24...1...3...6....5.31..4.64....",
        ),
        (
            layout(3, 3, Classic),
            seed,
            "....973.5...8......8....4..4....6......1..72...5.2....9..7...14.6.....5.1...3.9..",
        ),
        (
            layout(3, 3, Classic),
            seed.with_grade(Grade::Easy),
            "....97385...8..2.1.8....4.74....6..8...1..7297.5.2.1..9..7...14.67.1..5.1...3.9.2",
        ),
        (
            layout(3, 3, Classic),
            seed.with_grade(Grade::Hard).with_symmetry(Symmetry::Rotate180),
            ".2.5....6....26.......8124...6...4.1.714.592.5.2...6...5714.......67....1....8.3.",
        ),
        (
            layout(3, 3, Diagonal),
            seed.with_grade(Grade::Expert),
            ".3...8....48.1............4..3.....7.8.2.6.........6.1.7.8...968.2....5.....5....",
        ),
        (
            layout(3, 4, Classic),
            seed.with_grade(Grade::Extreme),
            "7.............1.2..4..3c..c...8.74....9c..2a...3.....4c...a.a.3.b..56...\
             ...4.3....b..7.8.1......6.....b.18...9..1.7643.8.1.....2.57..a...b4...2.",
        ),
    ];
    for (layout, recipe, expected) in golden {
        // The plain backtracker takes too long over the 9×9 proofs, and gives up on larger ones.
        let plain = (layout.side() != 9).then_some(Engine::Backtrack);
        for engine in [Engine::Auto, Engine::Portable].into_iter().chain(plain) {
            let limits = Limits::new().with_engine(engine).with_threads(2);
            let made = generate(layout, &recipe, &mut Budget::new(&limits)).unwrap();
            let symbol = |&value: &u8| char::from(b".123456789abc"[usize::from(value)]);
            let line: String = made.puzzle().iter().map(symbol).collect();
            assert_eq!(line, expected, "{engine:?}");
        }
    }
}

/// The ground for refusing the other grades: every 4×4 puzzle, up to a renaming of its values.
#[test]
fn every_four_by_four_is_easy() {
    for (variant, known_grids) in [(Classic, 288), (Diagonal, 48)] {
        let layout = layout(2, 2, variant);
        let full = |seed| {
            unlimited(|budget| generate(layout, &Recipe::new(seed), budget)).unwrap().into_parts().1
        };
        let grids: HashSet<Vec<u8>> = (0..20_000).map(full).collect();
        assert_eq!(grids.len(), known_grids, "every full grid comes up");
        for grid in grids.iter().filter(|grid| grid.starts_with(&[1, 2, 3, 4])) {
            let differences =
                |other: &Vec<u8>| (0..16).filter(|&c| other[c] != grid[c]).map(|c| 1 << c).sum();
            let others: Vec<u16> =
                grids.iter().filter(|&other| other != grid).map(differences).collect();
            let is_unique = |givens: u16| others.iter().all(|other| other & givens != 0);
            // A further given takes no hidden single away, so the minimal puzzles are enough.
            let is_minimal =
                |givens: u16| (0..16).all(|c| givens >> c & 1 == 0 || !is_unique(givens ^ 1 << c));
            for givens in (0..=u16::MAX).filter(|&givens| is_unique(givens) && is_minimal(givens)) {
                let puzzle: Vec<u8> = (0..16).map(|c| grid[c] * (givens >> c & 1) as u8).collect();
                let rating = unlimited(|budget| rate(layout, &puzzle, budget)).done().unwrap();
                assert_eq!(rating.grade(), Grade::Easy, "{variant:?} {puzzle:?} {rating:?}");
            }
        }
        let refusal =
            unlimited(|budget| generate(layout, &Recipe::new(1).with_grade(Grade::Hard), budget));
        assert!(matches!(refusal, Err(GenerateError::Impossible(_))));
    }
}

#[test]
fn a_grade_that_does_not_turn_up_ends_the_search() {
    let recipe = Recipe::new(1).with_grade(Grade::Extreme).with_symmetry(Symmetry::Rotate90);
    let made = unlimited(|budget| generate(layout(2, 3, Diagonal), &recipe, budget));
    assert_eq!(made, Err(GenerateError::GradeNotFound(Grade::Extreme)));
}

#[test]
fn a_limit_stops_the_digging() {
    let (limits, recipe) =
        (Limits::new().with_work(100_000), Recipe::new(1).with_grade(Grade::Hard));
    let made = generate(layout(4, 4, Classic), &recipe, &mut Budget::new(&limits));
    assert_eq!(made, Err(GenerateError::Stopped(Stop::Work)));
}
