//! Every solution, against the backtracker and the known counts.

use std::collections::HashSet;

use magic_square::{
    Engine, Limits, MagicSquare, Marks, Numbers, Options, Outcome, Position, Puzzle, Restricted,
    Stop, Variant,
};

fn square(text: &str, options: Options) -> MagicSquare {
    MagicSquare::from_text(&text.parse().unwrap(), &options).unwrap()
}

fn listed(puzzle: &MagicSquare, limits: &Limits) -> HashSet<MagicSquare> {
    let mut all = HashSet::new();
    for solution in puzzle.solutions_within(limits) {
        assert!(solution.check().is_valid() && all.insert(solution), "{puzzle:#}");
    }
    all
}

#[test]
fn listings_agree_with_the_backtracker() {
    let repeats = Options::new().with_numbers(Numbers::List(vec![1, 1, 1, 2, 2, 2, 3, 3, 3]));
    for puzzle in [
        square(". . . / . . . / . . .", Options::new().with_variant(Variant::Semi)),
        square(". . . / . . . / . . .", repeats),
        square("4 9 2 / 3 5 7 / 8 1 6", Options::new()),
        square("5 . . / . . . / . . .", Options::new()),
        square("1 15 . . / . 6 . . / . . . . / . . . .", Options::new()),
        square(
            "1 . . . / . 6 . . / . . . . / . . . .",
            Options::new().with_variant(Variant::Associative),
        ),
    ] {
        let expected = listed(&puzzle, &Limits::new().with_engine(Engine::Backtrack));
        assert_eq!(listed(&puzzle, &Limits::new()), expected, "{puzzle:#}");
    }
}

#[test]
fn order_four_has_7040_squares_of_which_880_are_distinct() {
    let empty = MagicSquare::empty(4).unwrap();
    assert_eq!(listed(&empty, &Limits::new()).len(), 7040);
    assert_eq!(empty.distinct_solutions_within(&Limits::new()).count(), 880);
}

#[test]
fn large_squares_are_listed_too() {
    for order in [6, 9, 30] {
        let (empty, limits) =
            (MagicSquare::empty(order).unwrap(), Limits::new().with_solutions(20));
        assert_eq!(listed(&empty, &limits).len(), 20);
        assert_eq!(empty.distinct_solutions_within(&limits).count(), 20);
    }
}

#[test]
fn any_numbers_give_none_one_or_endlessly_many() {
    let any = || Options::new().with_numbers(Numbers::Any);
    assert_eq!(listed(&square("1 2 . / . 4 . / . . .", any()), &Limits::new()).len(), 1);
    assert_eq!(listed(&square(". . . / . . 1 / . 2 .", any()), &Limits::new()).len(), 0);
    for text in [". . . / . . . / . . .", "1 . . / . 4 . / . . ."] {
        let puzzle = square(text, any());
        assert!(puzzle.solutions().is_endless());
        assert_eq!(listed(&puzzle, &Limits::new().with_solutions(500)).len(), 500);
        assert_eq!(puzzle.true_candidates_within(&Limits::new()), Outcome::Stopped(Stop::TooLarge));
    }
    let mut marks = Marks::new();
    marks.set(Position::new(1, 2), [2, 50, 900]);
    let restricted = Restricted::new(square("1 . . / . 4 . / . . .", any()), marks).unwrap();
    let candidates = restricted.true_candidates_within(&Limits::new()).solution().unwrap();
    assert_eq!((restricted.solutions().count(), &candidates[2]), (3, &vec![-889, -39, 9]));
}
