//! Every solution, against the backtracker and the counts.

use std::collections::HashSet;

use numbrix::{Engine, Limits, Moves, Numbrix, Puzzle, Recipe};

fn listed(puzzle: &Numbrix, limits: &Limits) -> HashSet<Numbrix> {
    let mut all = HashSet::new();
    for solution in puzzle.solutions_within(limits) {
        assert!(solution.check().is_valid() && all.insert(solution), "{puzzle:#}");
    }
    all
}

#[test]
fn listings_agree_with_the_backtracker() {
    let boards =
        [". . . . / . . . . / . . . .", ". . . / . x . / . . .", "1 2 / 4 3", "1 2 / 3 4", "."];
    let more = [". . . / . 5 . / . . .", ". 1 . / . . . / . . .", "2 . . / . . x"];
    for text in boards.into_iter().chain(more) {
        let puzzle: Numbrix = text.parse().unwrap();
        let king = (puzzle.last_number() < 10).then(|| puzzle.clone().with_moves(Moves::King));
        for puzzle in king.into_iter().chain([puzzle]) {
            let expected = listed(&puzzle, &Limits::new().with_engine(Engine::Backtrack));
            for engine in [Engine::Auto, Engine::Portable] {
                assert_eq!(listed(&puzzle, &Limits::new().with_engine(engine)), expected, "{text}");
            }
        }
    }
}

#[test]
fn only_the_symmetries_that_the_board_keeps_are_left_out() {
    let distinct = |text: &str| {
        let puzzle: Numbrix = text.parse().unwrap();
        (puzzle.solutions().count(), puzzle.distinct_solutions_within(&Limits::new()).count())
    };
    assert_eq!(distinct(". . . / . . . / . . ."), (40, 5));
    assert_eq!(distinct("1 . . / . . . / . . ."), (8, 4));
    assert_eq!(distinct(". . . / . . ."), (16, 4));
    let (all, kept) = distinct(". . . . / . . . . / . . . x");
    assert!(all > 0 && all == kept);
}

#[test]
fn boards_too_large_for_the_bitboards_are_listed() {
    for (side, moves) in [(20, Moves::Orthogonal), (100, Moves::Orthogonal), (40, Moves::King)] {
        let empty = Numbrix::empty(side, side).unwrap().with_moves(moves);
        assert_eq!(listed(&empty, &Limits::new().with_solutions(50)).len(), 50);
    }
    let made = Numbrix::empty(22, 22).unwrap().generate(&Recipe::new(1)).unwrap();
    let mut grid = made.puzzle().grid().clone();
    let givens = grid.cells_mut().iter_mut().filter(|cell| **cell != 0);
    givens.step_by(25).for_each(|cell| *cell = 0);
    let puzzle = made.puzzle().with_grid(grid).unwrap();
    let all = listed(&puzzle, &Limits::new());
    assert!(all.len() > 1 && puzzle.count() == all.len() as u64);
}
