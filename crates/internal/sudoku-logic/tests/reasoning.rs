//! Hints, explanations and ratings: every step is sound, and together they finish the puzzle.

mod common;

use std::collections::HashSet;

use common::{layout, unlimited};
use grid_core::{Analysis, Budget, Grade, Limits, Position, Recipe, Stop};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sudoku_engine::Layout;
use sudoku_engine::Variant::{Classic, Diagonal};
use sudoku_logic::{Rating, Step, Technique, explain, generate, hint, rate};

/// Arto Inkala's puzzle of 2012.
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

const BOXES: &[(usize, usize)] = &[(3, 3), (3, 3), (3, 3), (2, 4), (4, 2), (2, 5), (3, 4)];

/// A board of side 35 or less from one character a cell.
fn cells(line: &str) -> Vec<u8> {
    line.chars().map(|symbol| symbol.to_digit(36).unwrap_or(0) as u8).collect()
}

fn digits(value: u32) -> String {
    value.to_string()
}

/// Holds each step against the solution, and the whole against `hint` and `rate`.
fn audit(layout: Layout, puzzle: &[u8]) -> Vec<Step> {
    let solution =
        unlimited(|budget| sudoku_engine::solve(layout, puzzle, budget)).solution().unwrap();
    let steps = unlimited(|budget| explain(layout, puzzle, &digits, budget)).done().unwrap();
    let index = |at: Position| (at.row() - 1) * layout.side() + at.column() - 1;
    let (mut board, mut removed) = (puzzle.to_vec(), HashSet::new());
    for step in &steps {
        let text = step.to_string();
        assert!(text.starts_with(char::is_uppercase) && text.ends_with('.'), "{text}");
        assert!(step.placements().len() + step.removals().len() > 0, "{text}");
        assert!(!step.evidence().is_empty(), "{text}");
        for &(at, value) in step.placements() {
            assert_eq!((board[index(at)], u32::from(solution[index(at)])), (0, value), "{text}");
            assert!(text.ends_with(&format!("{at} is {value}.")), "{text}");
            board[index(at)] = value as u8;
        }
        for &(at, value) in step.removals() {
            assert_ne!(u32::from(solution[index(at)]), value, "{text}");
            assert!(board[index(at)] == 0 && removed.insert((at, value)), "{text}");
        }
    }
    assert_eq!(board, solution);
    let first = unlimited(|budget| hint(layout, puzzle, &digits, budget)).done().unwrap();
    assert_eq!(first.as_ref(), steps.first());
    let rating = unlimited(|budget| rate(layout, puzzle, budget)).done().unwrap();
    // Up to 4.2, hints and ratings have the same techniques under the same names.
    let is_hinted = steps.iter().any(|step| Some(step.technique()) == rating.technique());
    assert!(is_hinted || rating.value() > 4.25);
    steps
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 80,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_step_agrees_with_the_solution(
        (height, width) in prop::sample::select(BOXES),
        variant in prop::sample::select(&[Classic, Classic, Diagonal]),
        grade in prop::sample::select(Grade::ALL),
        seed: u64,
    ) {
        let layout = layout(height, width, variant);
        let recipe = Recipe::new(seed).with_grade(grade);
        audit(layout, unlimited(|budget| generate(layout, &recipe, budget)).unwrap().puzzle());
    }
}

#[test]
fn the_largest_values_are_reasoned_about_like_the_rest() {
    for (layout, grade) in
        [(layout(5, 5, Diagonal), Grade::Hard), (layout(8, 8, Classic), Grade::Easy)]
    {
        let recipe = Recipe::new(1).with_grade(grade);
        audit(layout, unlimited(|budget| generate(layout, &recipe, budget)).unwrap().puzzle());
    }
}

#[test]
fn one_of_the_hardest_puzzles_is_argued_to_the_end() {
    let steps = audit(layout(3, 3, Classic), &cells(INKALA));
    assert!(steps.iter().any(|step| step.technique() == Technique::NestedForcingChain));
    assert!(steps.iter().all(|step| step.technique() != Technique::TrialAndError));
}

#[test]
fn a_hint_uses_the_puzzles_own_symbols_and_marks_what_to_look_at() {
    let letter = |value| char::from(b'@' + value as u8).to_string();
    let (layout, puzzle) = (layout(2, 2, Classic), cells("..1..3.....2.4.."));
    let step = unlimited(|budget| hint(layout, &puzzle, &letter, budget)).done().flatten().unwrap();
    assert_eq!(step.to_string(), "Box 1 has only one place left for A, so r2c1 is A.");
    assert_eq!(step.placements(), [(Position::new(2, 1), 1)]);
    assert_eq!(step.evidence(), [Position::new(1, 3)]);
}

#[test]
fn a_board_without_exactly_one_solution_gets_no_steps() {
    let small = layout(2, 2, Classic);
    let ask = |line| unlimited(|budget| hint(small, &cells(line), &digits, budget));
    assert_eq!(ask("11.............."), Analysis::Unsolvable);
    assert_eq!(ask("12.............."), Analysis::Ambiguous);
    assert_eq!(ask("1234341221434321"), Analysis::Done(None));
}

#[test]
fn a_limit_stops_the_reasoning_too() {
    let limits = Limits::new().with_work(500_000);
    let (layout, puzzle) = (layout(3, 3, Classic), cells(INKALA));
    assert_eq!(sudoku_engine::count(layout, &puzzle, &mut Budget::new(&limits)), 1);
    assert_eq!(rate(layout, &puzzle, &mut Budget::new(&limits)), Analysis::Stopped(Stop::Work));
}

fn rating(side: usize, puzzle: &str) -> Rating {
    let layout = layout(side.isqrt(), side.isqrt(), Classic);
    unlimited(|budget| rate(layout, &cells(puzzle), budget)).done().unwrap()
}

#[test]
fn ratings_are_those_of_sukaku_explainer() {
    for line in include_str!("ratings.txt").lines().filter(|line| !line.starts_with('#')) {
        let (puzzle, expected) = line.split_once(' ').unwrap();
        let found = rating(9, puzzle);
        assert_eq!(format!("{:.1} {}", found.value(), found.technique().unwrap()), expected);
    }
}

#[test]
fn the_scale_starts_with_a_full_board_and_a_last_blank() {
    assert_eq!(rating(4, "1234341221434321"), Rating::new(0, Grade::Easy, None));
    assert_eq!(rating(4, "123434122143432.").value(), 1.0);
}
