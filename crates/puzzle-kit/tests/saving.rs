//! The `serde` feature of every crate: what is saved comes back whole, and nonsense is refused.
#![cfg(feature = "serde")]

use grid_core::{Game, Grid, Marks, Position, Restricted};
use magic_square::{MagicSquare, Numbers, Options, Variant};
use numbrix::{Moves, Numbrix};
use puzzle_kit::AnyPuzzle;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_value, json, to_value};
use sudoku::{BoxShape, Sudoku};

const PUZZLE: &str = "12.. / 3..2 / 2..3 / ..21";

fn assert_returns<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: T) {
    assert_eq!(from_value::<T>(to_value(&value).unwrap()).unwrap(), value);
}

fn game() -> Game<Sudoku> {
    let mut game = Game::new(PUZZLE.parse().unwrap());
    game.set(Position::new(1, 3), 4).unwrap();
    game.set_marks(Position::new(1, 4), &[3, 4]).unwrap();
    game
}

#[test]
fn everything_comes_back_whole() {
    let tall = Sudoku::empty(6).unwrap().with_boxes(BoxShape::new(3, 2).unwrap()).unwrap();
    assert_returns(tall.with_alphabet("SUDOKA".parse().unwrap()).unwrap());
    assert_returns("a - c".parse::<grid_core::Alphabet>().unwrap());
    assert_returns(xsudoku::XSudoku::empty(9).unwrap());
    assert_returns("1 x . / . . 8 / . . .".parse::<Numbrix>().unwrap().with_moves(Moves::King));
    let options = Options::new().with_numbers(Numbers::Any).with_sum(0).with_variant(Variant::Semi);
    assert_returns(MagicSquare::empty(3).unwrap().with_options(&options).unwrap());
    assert_returns(Grid::new(0, 3));
    assert_returns(game());
    let puzzle = game().puzzle().clone();
    assert_returns(puzzle.explain().done().unwrap());
    assert_returns(puzzle.rate().done().unwrap());
    assert_returns(
        Restricted::new(puzzle, Marks::from_iter([(Position::new(1, 3), [3])])).unwrap(),
    );

    let mut any: AnyPuzzle = PUZZLE.parse().unwrap();
    any.set(Position::new(1, 3), 4).unwrap();
    any.fill_marks();
    let back: AnyPuzzle = from_value(to_value(&any).unwrap()).unwrap();
    assert_eq!(
        (back.values(), back.entries(), back.marks()),
        (any.values(), any.entries(), any.marks())
    );
}

#[test]
fn a_damaged_game_is_refused() {
    for (path, value, complaint) in [
        ("/puzzle/grid/rows", json!(5), "20 needed"),
        ("/puzzle/grid/cells/2", json!(9), "largest value is 4"),
        ("/puzzle/boxes", json!([2, 3]), "side 6"),
        ("/puzzle/alphabet", json!("ABC"), "3 symbols"),
        ("/puzzle/diagonals", json!(true), "X-Sudoku"),
        ("/entries/cells/0", json!(2), "r1c1 is a given"),
        ("/marks/0/0", json!([5, 1]), "not on the board"),
        ("/marks/0/1", json!([99]), "99"),
    ] {
        let mut saved = to_value(game()).unwrap();
        *saved.pointer_mut(path).unwrap() = value;
        let error = from_value::<Game<Sudoku>>(saved).unwrap_err().to_string();
        assert!(error.contains(complaint), "{path}: {error}");
    }
}
