//! Hints, ratings and new puzzles.

mod common;

use std::collections::HashSet;

use common::{any, assert_solves, blanked, random_square, read, try_empty, variant};
use magic_square::{
    Analysis, Engine, GenerateError, Grade, Limits, MagicSquare, Options, Recipe, Symmetry,
    Technique, Variant,
};
use search_kit::Rng;

fn hint(text: &str, options: &Options) -> String {
    read(text, options).hint().done().flatten().unwrap().to_string()
}

/// Holds every step against the solution, and returns the techniques used.
fn assert_explained(puzzle: &MagicSquare, solution: &MagicSquare) -> Vec<Technique> {
    let mut grid = puzzle.grid().clone();
    let steps = puzzle.explain().done().unwrap();
    for step in &steps {
        let &[(at, number)] = step.placements() else { panic!("{step}") };
        assert_eq!((grid[at].replace(number), Some(number)), (None, solution.grid()[at]), "{step}");
        assert!(step.to_string().ends_with('.') && step.to_string().contains(&at.to_string()));
    }
    assert_eq!(&grid, solution.grid());
    steps.iter().map(|step| step.technique()).collect()
}

#[test]
fn hints_are_plain_sentences() {
    assert_eq!(
        hint("4 9 . / . . . / . . .", &Options::new()),
        "Row 1 has 13 so far and must make 15, so its last blank, r1c3, is 2."
    );
    assert!(
        hint("12 27 6 / . . . / 24 . .", &any())
            .starts_with("Row 1 is full, so every line makes 45. Column 1")
    );
    assert!(hint(". 9 . / 3 . . / . . .", &Options::new()).ends_with("so r2c2 is 5."));
}

#[test]
fn only_a_puzzle_with_one_solution_is_explained() {
    let normal = Options::new();
    assert_eq!(read("4 . . / . . . / . . .", &normal).hint(), Analysis::Ambiguous);
    assert_eq!(read("4 . . / . . . / . . .", &any()).rate(), Analysis::Ambiguous);
    assert_eq!(read("1 . . / . . . / . . .", &normal).explain(), Analysis::Unsolvable);
    assert_eq!(read("4 9 2 / 3 5 7 / 8 1 6", &normal).hint(), Analysis::Done(None));
}

#[test]
fn every_technique_is_sound() {
    let (mut rng, mut seen) = (Rng::new(7), HashSet::new());
    for round in 0..600 {
        let (order, kind) = (3 + round % 5, Variant::ALL[round / 5 % 4]);
        let options = if round / 20 % 3 == 0 { any().with_variant(kind) } else { variant(kind) };
        if try_empty(order, &options).unwrap().obstacle().is_some() {
            continue;
        }
        let solution = random_square(order, &options, round as u64);
        let puzzle = blanked(&solution, 2 * order + rng.below(order + 2), &mut rng);
        if puzzle.count_within(&Limits::new().with_solutions(2)) == 1 {
            seen.extend(assert_explained(&puzzle, &solution));
        }
    }
    assert_eq!(seen.len(), 10, "{seen:?}");
}

#[test]
fn a_new_puzzle_has_one_solution_and_the_grade_asked_for() {
    for order in [4, 5, 6, 9] {
        let empty = try_empty(order, &Options::new()).unwrap();
        for &grade in Grade::ALL {
            let made = empty.generate(&Recipe::new(order as u64).with_grade(grade)).unwrap();
            assert_solves(made.puzzle(), made.solution());
            assert_eq!(made.puzzle().count(), 1);
            assert_eq!(made.puzzle().rate().done().unwrap().grade(), grade);
            assert_explained(made.puzzle(), made.solution());
        }
    }
}

#[test]
fn every_kind_of_square_is_generated() {
    let kinds = Variant::ALL.iter().flat_map(|&kind| {
        [variant(kind), any().with_variant(kind), any().with_variant(kind).with_sum(420)]
    });
    for (options, order) in kinds.flat_map(|options| [4, 5, 7, 12].map(|n| (options.clone(), n))) {
        let recipe = Recipe::new(1).with_symmetry(Symmetry::Rotate180);
        let made = try_empty(order, &options).unwrap().generate(&recipe).unwrap();
        assert_solves(made.puzzle(), made.solution());
        assert_eq!(made.puzzle().count(), 1, "{options:?}\n{}", made.puzzle());
        let cells = made.puzzle().grid().cells();
        assert!(cells.iter().zip(cells.iter().rev()).all(|(a, b)| a.is_some() == b.is_some()));
        assert!(cells.contains(&None));
    }
}

#[test]
fn a_seed_gives_one_puzzle_and_seeds_give_many() {
    let make = |order, seed, limits: &Limits| {
        let made =
            try_empty(order, &Options::new()).unwrap().generate_within(&Recipe::new(seed), limits);
        made.unwrap().into_parts()
    };
    assert_eq!(
        format!("{:#}", make(4, 1, &Limits::new()).0),
        "15 . . . / . . 13 . / 9 . 8 . / . . . 1"
    );
    assert_eq!(
        format!("{:#}", make(7, 1, &Limits::new()).0),
        "46 45 28 6 20 . 9 / . . . . . 32 17 / . . 23 18 . 29 35 / . 30 4 38 11 . 12 / \
         10 . . 16 . . . / 5 . 25 47 44 . 49 / 34 . 7 13 . . ."
    );
    for engine in [Engine::Portable, Engine::Backtrack] {
        assert_eq!(
            make(6, 2, &Limits::new().with_engine(engine).with_threads(3)),
            make(6, 2, &Limits::new())
        );
    }
    let squares: HashSet<_> = (0..200).map(|seed| make(4, seed, &Limits::new()).1).collect();
    assert!(squares.len() > 185, "{}", squares.len());
}

#[test]
fn what_cannot_be_made_is_an_error() {
    let make = |order, options: &Options, grade| {
        try_empty(order, options).unwrap().generate(&Recipe::new(1).with_grade(grade))
    };
    assert!(matches!(make(2, &Options::new(), Grade::Easy), Err(GenerateError::Impossible(_))));
    assert!(matches!(make(5, &any(), Grade::Expert), Err(GenerateError::Impossible(_))));
    assert_eq!(
        make(3, &Options::new(), Grade::Extreme),
        Err(GenerateError::GradeNotFound(Grade::Extreme))
    );
    assert_eq!(
        make(1, &Options::new(), Grade::Hard),
        Err(GenerateError::GradeNotFound(Grade::Hard))
    );
}
