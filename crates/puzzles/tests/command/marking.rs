//! Marking answer sheets: matching answers to puzzles, folders of keys, and scores.

use serde_json::{Value, json};

use crate::support::Scratch;

/// Three 4×4 puzzles, and their solutions.
const PUZZLES: [&str; 3] = ["12..3..22..3..21", "4.2..1.3.2.43.1.", ".31.1..33..1.13."];
const SOLUTIONS: [&str; 3] = ["1234341221434321", "4321214312343412", "2314142332414132"];

fn key() -> String {
    PUZZLES.map(|grid| format!("[[puzzle]]\nkind = 'sudoku'\ngrid = '{grid}'\n")).concat()
}

fn sheet(answers: &[(&str, &str)]) -> String {
    let rows = |grid: &str| [0, 4, 8, 12].map(|at| format!("{}\n", &grid[at..at + 4])).concat();
    answers.iter().map(|(label, grid)| format!("{label}\n{}\n", rows(grid))).collect()
}

fn statuses(answers: &[(&str, &str)]) -> String {
    let scratch = Scratch::with(&[("key.toml", &key()), ("sheet.txt", &sheet(answers))]);
    scratch.run("check sheet.txt --against key.toml -f line").stdout.replace('\n', " ")
}

#[test]
fn a_skipped_or_swapped_answer_costs_no_other() {
    let [one, two, three] = SOLUTIONS;
    assert_eq!(statuses(&[("", two), ("", three)]), "incomplete valid valid ");
    assert_eq!(statuses(&[("", three), ("", one), ("", two)]), "valid valid valid ");
    assert_eq!(statuses(&[("", one), ("", "2314142332414123")]), "valid incomplete invalid ");
    let extra = [("", one), ("", two), ("", three), ("", one)];
    assert_eq!(statuses(&extra), "valid valid valid error ");
}

#[test]
fn a_number_places_an_answer_that_fits_nothing() {
    let answers = [("Puzzle 1", SOLUTIONS[0]), ("Puzzle 3", "1111111111111111")];
    assert_eq!(statuses(&answers), "valid incomplete invalid ");
}

#[test]
fn a_class_is_marked_by_file_name() {
    let all = sheet(&SOLUTIONS.map(|grid| ("", grid)));
    let scratch = Scratch::with(&[
        ("keys/a.toml", &key()),
        ("keys/b.toml", &key()),
        ("keys/d.toml", &key()),
        ("answers/a.txt", &all),
        ("answers/B.txt", &sheet(&[("", SOLUTIONS[2])])),
        ("answers/c.txt", &all),
    ]);
    let ran = scratch.run("check answers --against keys --scores -f json");
    let score = |line| {
        let record: Value = serde_json::from_str(line).unwrap();
        json!([record["status"], record["right"], record["total"]])
    };
    let scores: Vec<_> = ran.stdout.lines().map(score).collect();
    let expected = json!([["incomplete", 1, 3], ["valid", 3, 3], ["error", null, null]]);
    assert_eq!(json!(scores), expected, "{ran:?}");
    assert!(ran.stderr.contains("no key") && ran.stderr.contains("no answers for d"), "{ran:?}");
}

#[test]
fn plain_grids_answer_a_sheet_of_mixed_kinds() {
    let key = "[[puzzle]]\nkind = 'sudoku'\ngrid = '12..3..22..3..21'\n\
        [[puzzle]]\nkind = 'magic-square'\ngrid = '8 1 . / . 5 . / . . .'\n\
        [[puzzle]]\nkind = 'numbrix'\ngrid = '1 . . . 5 / 10 . . . . / . . . . 15'\n";
    let (sudoku, magic) = ("1234\n3412\n2143\n4321\n", "8 1 6\n3 5 7\n4 9 2\n");
    let numbrix = "1 2 3 4 5\n10 9 8 7 6\n11 12 13 14 15\n";
    let statuses = |answers: &[&str]| {
        let scratch = Scratch::with(&[("key.toml", key), ("sheet.txt", &answers.join("\n"))]);
        scratch.run("check sheet.txt --against key.toml -f line").stdout.replace('\n', " ")
    };
    assert_eq!(statuses(&[sudoku, magic, numbrix]), "valid valid valid ");
    assert_eq!(statuses(&[magic, numbrix]), "incomplete valid valid ");
    assert_eq!(statuses(&[numbrix, sudoku]), "valid incomplete valid ");
}

#[test]
fn a_long_file_is_matched_past_a_skipped_answer() {
    let scratch = Scratch::with(&[]);
    scratch.run("generate sudoku --count 250 --seed 1 -o key.sdm").exits(0);
    let solutions = scratch.run("solve key.sdm -f line").stdout;
    let answers: Vec<_> =
        solutions.lines().enumerate().filter(|it| it.0 != 7).map(|it| it.1).collect();
    let ran = scratch.feed("check - --against key.sdm -f line", &answers.join("\n"));
    let faults: Vec<_> = ran.stdout.lines().enumerate().filter(|it| it.1 != "valid").collect();
    assert_eq!((faults, ran.stdout.lines().count()), (vec![(7, "incomplete")], 250));
}
