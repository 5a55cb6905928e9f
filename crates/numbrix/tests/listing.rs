//! Every solution, against the backtracker and the counts.

use std::collections::HashSet;

use numbrix::{Engine, Limits, Moves, Numbrix, Puzzle};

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
}

#[test]
fn a_large_board_with_few_solutions_is_listed_to_the_end() {
    let full = Numbrix::empty(33, 33).unwrap().solve().unwrap();
    let kept_if =
        |is_kept: &dyn Fn(u32) -> bool| full.grid().map(|&it| it * u32::from(is_kept(it)));
    // The first has too many blanks to be listed whole, and the second a long gap.
    let many_gaps = kept_if(&|number| number % 3 == 0 && number < 1060);
    let long_gap = kept_if(&|number| (9..=1024).contains(&number));
    for grid in [many_gaps, long_gap] {
        let puzzle = full.with_grid(grid).unwrap();
        assert_eq!(puzzle.count(), listed(&puzzle, &Limits::new()).len() as u64);
    }
}
