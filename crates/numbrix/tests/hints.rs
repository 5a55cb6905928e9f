//! Hints, ratings and new puzzles, through the public interface.

use std::collections::BTreeSet;

use numbrix::{
    Analysis, Engine, GenerateError, Grade, Limits, Moves, Numbrix, Position, Recipe, Step,
    Symmetry, Technique,
};

fn board(text: &str) -> Numbrix {
    text.parse().unwrap()
}

fn templates() -> [Numbrix; 3] {
    let holes = [Position::new(3, 4), Position::new(4, 4)];
    [
        Numbrix::empty(9, 9).unwrap(),
        Numbrix::empty(7, 10).unwrap().with_blocked(holes).unwrap(),
        Numbrix::empty(6, 6).unwrap().with_moves(Moves::King),
    ]
}

#[test]
fn new_puzzles_have_one_solution_their_grade_and_a_sound_explanation() {
    let mut techniques = BTreeSet::new();
    for template in templates() {
        for (&grade, seed) in Grade::ALL.iter().cycle().zip(0..15) {
            let recipe = Recipe::new(seed).with_grade(grade);
            let (puzzle, solution) = template.generate(&recipe).unwrap().into_parts();
            assert_eq!(puzzle.count(), 1);
            assert_eq!(puzzle.solve().as_ref(), Some(&solution));
            let (rating, steps) = (puzzle.rate().done().unwrap(), puzzle.explain().done().unwrap());
            assert_eq!(rating.grade(), grade);
            assert_eq!(rating.technique(), steps.iter().map(Step::technique).max());
            assert_eq!(puzzle.hint().done().unwrap().as_ref(), steps.first());
            let mut grid = puzzle.grid().clone();
            for step in &steps {
                assert!(step.removals().iter().all(|&(at, number)| solution.grid()[at] != number));
                for &(at, number) in step.placements() {
                    assert_eq!(std::mem::replace(&mut grid[at], number), 0);
                }
                techniques.insert(step.technique());
            }
            assert_eq!(&grid, solution.grid());
        }
    }
    assert!(techniques.len() >= 9, "{techniques:?}");
}

#[test]
fn givens_have_the_symmetry_asked_for() {
    for symmetry in [Symmetry::Rotate180, Symmetry::Rotate90, Symmetry::Mirror, Symmetry::Flip] {
        let recipe = Recipe::new(3).with_symmetry(symmetry);
        let made = Numbrix::empty(8, 8).unwrap().generate(&recipe).unwrap();
        let is_given = |cell: usize| made.puzzle().grid().cells()[cell] != 0;
        for orbit in symmetry.orbits(8, 8).unwrap() {
            assert!(orbit.iter().all(|&cell| is_given(cell) == is_given(orbit[0])));
        }
        assert_eq!(made.puzzle().count(), 1);
    }
}

#[test]
fn a_seed_is_one_puzzle_on_every_engine() {
    for template in [Numbrix::empty(6, 6).unwrap(), Numbrix::empty(17, 17).unwrap()] {
        let recipe = Recipe::new(11).with_grade(Grade::Medium);
        let made = template.generate(&recipe).unwrap();
        for engine in [Engine::Portable, Engine::Backtrack] {
            let limits = Limits::new().with_engine(engine).with_threads(4);
            assert_eq!(template.generate_within(&recipe, &limits).as_ref(), Ok(&made));
        }
        assert_ne!(template.generate(&Recipe::new(12)).unwrap().solution(), made.solution());
    }
}

#[test]
fn a_seed_is_one_puzzle_on_every_machine() {
    let made = Numbrix::empty(6, 6).unwrap().generate(&Recipe::new(1)).unwrap();
    let expected =
        ". . . . . 30 / . . . . . . / 21 36 . . 9 . / . . . . . . / . 2 1 . . . / . . . . . .";
    assert_eq!(made.puzzle(), &board(expected));
}

#[test]
fn every_path_of_a_small_board_turns_up() {
    let template = Numbrix::empty(3, 3).unwrap();
    let solution = |seed| template.generate(&Recipe::new(seed)).unwrap().solution().to_string();
    assert_eq!((0..400).map(solution).collect::<BTreeSet<_>>().len(), 40);
}

#[test]
fn tiny_boards_give_a_puzzle_or_an_error() {
    for (rows, columns) in [(1, 1), (1, 2), (2, 2), (1, 9), (2, 3)] {
        let template = Numbrix::empty(rows, columns).unwrap();
        assert_eq!(template.generate(&Recipe::new(0)).unwrap().puzzle().count(), 1);
        let extreme = template.generate(&Recipe::new(0).with_grade(Grade::Extreme));
        assert_eq!(extreme, Err(GenerateError::GradeNotFound(Grade::Extreme)));
    }
    let no_path = board(". x x . / . . . . / . x . .").generate(&Recipe::new(0));
    assert!(matches!(no_path, Err(GenerateError::Impossible(why)) if why.contains("dead ends")));
    let lopsided = board("x . . / . . .").generate(&Recipe::new(0).with_symmetry(Symmetry::Mirror));
    assert!(matches!(lopsided, Err(GenerateError::Impossible(_))));
}

#[test]
fn hints_are_plain_sentences() {
    let hints = [
        (
            "1 . 3 / 6 5 4",
            Technique::Bridge,
            "r1c2 is 2: it is the only empty cell that touches both 1 at r1c1 and 3 at r1c3.",
        ),
        ("1 . .", Technique::OnlyWay, "r1c2 is 2: it is the only empty cell next to 1 at r1c1."),
    ];
    for (text, technique, sentence) in hints {
        let step = board(text).hint().done().flatten().unwrap();
        assert_eq!((step.technique(), step.to_string().as_str()), (technique, sentence));
    }
}

#[test]
fn only_a_puzzle_with_one_solution_is_explained() {
    assert_eq!(board("1 . / . .").hint(), Analysis::Ambiguous);
    assert_eq!(board("1 . / . 2").rate(), Analysis::Unsolvable);
    assert_eq!(board("1 2 / 4 3").hint(), Analysis::Done(None));
    assert_eq!(board("1 2 / 4 3").rate().done().unwrap().technique(), None);
}
