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
use variant_sudoku::{Clue, CustomRule, GlobalRule, Line, VariantSudoku};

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
    // The right value, so that every blank has a mark: a file has no way to say "none left".
    any.set(Position::new(1, 3), 3).unwrap();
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

fn variant() -> VariantSudoku {
    let cells = vec![Position::new(1, 1), Position::new(1, 2)];
    let clues = [
        Clue::Cage { cells: cells.clone(), sum: Some(3) },
        Clue::Cage { cells, sum: None },
        Clue::Sandwich { line: Line::Row(1), sum: 5 },
    ];
    let builder = VariantSudoku::builder(4).with_rule(GlobalRule::AntiKnight);
    builder.with_clues(clues).with_overlapping_cages().build().unwrap()
}

#[test]
fn a_variant_comes_back_with_its_rules() {
    assert_returns(Game::new(variant()));
    assert_returns(VariantSudoku::builder(4).with_samurai_grids().build().unwrap());
    let rows = Grid::from_cells(5, 5, (0..25).map(|cell| cell / 5).collect()).unwrap();
    assert_returns(VariantSudoku::builder(5).with_regions(rows).build().unwrap());
    assert_returns(variant_sudoku::Technique::LawOfLeftovers);
    for rule in GlobalRule::ALL {
        assert_eq!(to_value(rule).unwrap(), rule.name());
    }
}

#[test]
fn a_damaged_variant_is_refused() {
    for (path, value, complaint) in [
        ("/side", json!(99), "4 to 16"),
        ("/rules/0", json!("anti-queen"), "anti-queen"),
        ("/clues/0/cage/cells/0", json!([5, 1]), "off the board"),
        ("/clues/2/sandwich/line/row", json!(0), "off the board"),
    ] {
        let mut saved = to_value(variant()).unwrap();
        *saved.pointer_mut(path).unwrap() = value;
        let error = from_value::<VariantSudoku>(saved).unwrap_err().to_string();
        assert!(error.contains(complaint), "{path}: {error}");
    }
}

#[test]
fn a_custom_rule_is_never_dropped_in_silence() {
    #[derive(Debug)]
    struct NotOne([Position; 1]);

    impl CustomRule for NotOne {
        fn cells(&self) -> &[Position] {
            &self.0
        }

        fn holds(&self, digits: &[u32]) -> bool {
            digits != [1]
        }
    }

    let clue = Clue::Custom(std::sync::Arc::new(NotOne([Position::new(1, 1)])));
    let board = variant().to_builder().with_clue(clue).build().unwrap();
    assert!(to_value(board).unwrap_err().to_string().contains("Custom"));
}
