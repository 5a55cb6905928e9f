//! Candidates that bind, against the solutions of the plain rules.

use grid_core::{Game, Limits, Marks, NumberCell, Puzzle, Restricted};
use magic_square::{MagicSquare, Variant};
use numbrix::{Moves, Numbrix};
use search_kit::Rng;

/// Keeps each value of another solution as a candidate with some chance, and compares every verb
/// with what filtering the list of all solutions gives.
fn agrees_with_filtering<P: Puzzle<Cell: std::fmt::Debug> + 'static>(board: P) {
    let all: Vec<P> = board.solutions().collect();
    let (mut rng, mut unique) = (Rng::new(3), 0);
    for round in 0..40 {
        let mut pick = || &all[rng.next_u64() as usize % all.len()];
        let mut cell = |at| {
            let values = (0..=round % 8).map(|_| pick().grid()[at].value());
            Some((at, values.collect::<Option<Vec<_>>>()?))
        };
        let mut marks: Marks<_> = board.grid().positions().filter_map(&mut cell).collect();
        if round % 5 > 0 {
            for (at, value) in pick().grid().iter().filter_map(|(at, it)| Some((at, it.value()?))) {
                marks.set(at, [marks.get(at).unwrap(), &[value]].concat());
            }
        }
        let fits = |it: &P| {
            it.grid().iter().all(|(at, it)| it.value().is_none_or(|it| marks.allows(at, it)))
        };
        let expected = all.iter().filter(|solution| fits(solution)).count() as u64;
        let puzzle = Restricted::new(board.clone(), marks.clone()).unwrap();
        assert_eq!(puzzle.count(), expected);
        assert_eq!(
            puzzle.count_within(&Limits::new().with_solutions(2)).to_u64(),
            Some(expected.min(2))
        );
        assert_eq!(
            puzzle.solve().map(|it| fits(it.board()) && it.check().is_valid()),
            (expected > 0).then_some(true)
        );
        assert_eq!(puzzle.rate().done().is_some(), expected == 1);
        if expected == 1 {
            let (solution, mut game) = (puzzle.solve().unwrap(), Game::new(puzzle));
            while let Some(step) = game.hint().unwrap() {
                game.apply(&step).unwrap();
            }
            assert_eq!(game.board().grid(), solution.grid());
            unique += 1;
        }
    }
    assert!(unique > 0);
}

#[test]
fn sukaku_searches_agree_with_filtering() {
    agrees_with_filtering(sudoku::Sudoku::empty(4).unwrap());
    agrees_with_filtering(xsudoku::XSudoku::empty(4).unwrap());
}

#[test]
fn paths_and_squares_keep_to_their_candidates() {
    agrees_with_filtering(Numbrix::empty(4, 4).unwrap());
    agrees_with_filtering(
        "x . . / . . . / . . .".parse::<Numbrix>().unwrap().with_moves(Moves::King),
    );
    let semi = magic_square::Options::new().with_variant(Variant::Semi);
    agrees_with_filtering(MagicSquare::empty(3).unwrap().with_options(&semi).unwrap());
}
