//! Generating to a setter's request, and `minimize`.

use std::collections::HashSet;

use crate::support::{HARDEST, SOLUTION, Scratch};

/// The puzzles of `generate` with these arguments, after checking that each has one solution.
fn generated(scratch: &Scratch, kind: &str, arguments: &str) -> Vec<String> {
    let ran = scratch.run(&format!("generate {kind} {arguments} --seed 1 -o made.sdm"));
    assert_eq!(ran.code, Some(0), "{ran:?}");
    let counts = scratch.run(&format!("count made.sdm -k {kind} -f line")).stdout;
    assert!(counts.lines().all(|count| count == "1"), "{arguments}: {counts}");
    scratch.read("made.sdm").lines().map(str::to_owned).collect()
}

fn givens(line: &str) -> Vec<usize> {
    (0..line.len()).filter(|&cell| line.as_bytes()[cell] != b'.').collect()
}

fn ratings(scratch: &Scratch) -> Vec<f64> {
    let ratings = scratch.run("rate made.sdm -f line").stdout;
    ratings.lines().map(|rating| rating.parse().unwrap()).collect()
}

#[test]
fn the_number_of_givens_is_met_from_above_and_below() {
    let scratch = Scratch::with(&[]);
    for (arguments, clues) in [
        ("--clues 20", 20..=20),
        ("--clues 21-22 --symmetry diagonal", 21..=22),
        ("--clues 28 --difficulty easy", 28..=28),
        ("--clues 56-60 --symmetry rotate90", 56..=60),
        ("--clues 9 --size 6", 9..=9),
    ] {
        for puzzle in generated(&scratch, "sudoku", &format!("-n 3 {arguments}")) {
            assert!(clues.contains(&givens(&puzzle).len()), "{arguments}: {puzzle}");
        }
    }
    for puzzle in generated(&scratch, "numbrix", "-n 2 --size 6 --clues 20") {
        assert_eq!(puzzle.split(' ').filter(|word| word.parse::<u32>().is_ok()).count(), 20);
    }
}

#[test]
fn rating_technique_pattern_and_symmetry_are_met() {
    let scratch = Scratch::with(&[("pattern.txt", HARDEST)]);
    generated(&scratch, "sudoku", "-n 3 --rating 3.6-4.2");
    assert!(ratings(&scratch).iter().all(|rating| (3.6..=4.2).contains(rating)));

    generated(&scratch, "sudoku", "-n 3 --technique X-Wing");
    let hints = scratch.run("hint --all made.sdm -f json").stdout;
    assert_eq!(hints.lines().filter(|it| it.contains("\"technique\":\"x-wing\"")).count(), 3);

    for puzzle in generated(&scratch, "sudoku", "-n 2 --pattern pattern.txt") {
        assert_eq!(givens(&puzzle), givens(HARDEST));
    }
    for puzzle in generated(&scratch, "sudoku", "-n 2 --symmetry antidiagonal") {
        let cells = givens(&puzzle);
        assert!(cells.iter().all(|cell| cells.contains(&(80 - cell % 9 * 9 - cell / 9))));
    }
}

#[test]
fn an_impossible_request_is_refused_with_its_reason() {
    let two_empty_rows = format!("{}{}", ".".repeat(18), &SOLUTION[18..]);
    let scratch = Scratch::with(&[("rows.txt", &two_empty_rows)]);
    for (arguments, reason) in [
        ("--clues 16", "at least 17 givens"),
        ("--clues 82", "81 cells"),
        ("--clues 30 --symmetry rotate90", "no puzzle with this symmetry has 30 givens"),
        ("--difficulty easy --rating 5-6", "no easy puzzle has such a rating"),
        ("--technique guessing", "is not a technique"),
        ("--pattern rows.txt", "rows 1 and 2 empty"),
        ("--size 4 --clues 3", "3 givens turned up in many tries"),
    ] {
        let ran = scratch.run(&format!("generate sudoku -n 4 {arguments}"));
        assert!(ran.code == Some(2) && ran.stderr.contains(reason), "{arguments}: {ran:?}");
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn grades_are_unrelated_and_come_in_rising_order() {
    let scratch = Scratch::with(&[]);
    assert_eq!(generated(&scratch, "sudoku", "-n 6 --difficulty hard,easy,medium").len(), 18);
    assert!(ratings(&scratch).is_sorted());
    let solutions = scratch.run("solve made.sdm").stdout;
    assert_eq!(solutions.lines().collect::<HashSet<_>>().len(), 18);
}

#[test]
fn a_run_never_repeats_whatever_the_threads_and_says_when_there_are_no_more() {
    let scratch = Scratch::with(&[]);
    let run = |rest: &str| scratch.run(&format!("generate magic-square -s 3 --seed 1 {rest}"));
    let (some, all) = (run("-n 28 -j 3"), run("-n 5000 -j 1"));
    assert_eq!((some.code, all.code), (Some(0), Some(2)));
    assert!(all.stdout.starts_with(&some.stdout) && all.stderr.contains("no more puzzles"));
    assert_eq!(all.stdout.lines().collect::<HashSet<_>>().len(), all.stdout.lines().count());
}

#[test]
fn minimize_leaves_no_given_to_spare() {
    let scratch =
        Scratch::with(&[("full.txt", SOLUTION), ("open.txt", &HARDEST.replace('8', "."))]);
    let puzzle = scratch.run("minimize full.txt -f line").stdout.trim().to_owned();
    let without = |cell| crate::support::changed(&puzzle, cell, ".") + "\n";
    let fewer: String = givens(&puzzle).into_iter().map(without).collect();
    scratch.write("all.txt", format!("{puzzle}\n{fewer}"));
    let counts = scratch.run("count all.txt --limit 2").stdout;
    assert_eq!(counts, format!("1\n{}", "2\n".repeat(givens(&puzzle).len())));

    let cells = givens(scratch.run("minimize full.txt --symmetry rotate180 -f line").stdout.trim());
    assert!(cells.len() < 40 && cells.iter().all(|cell| cells.contains(&(80 - cell))));
    assert_eq!(scratch.run("minimize open.txt -f line").stdout, "ambiguous\n");
}
