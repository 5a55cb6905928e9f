//! What each command answers, and how it explains a puzzle that is wrong.

use serde_json::json;

use crate::support::{ENDLESS, HARDEST, SOLUTION, Scratch, changed};

/// A puzzle whose first given should be 1.
const MISTYPED: &str =
    "2.63..74.34..91.....9.4...27185..9...9..8.....3...4.6..8.7...56.....21.89..81....";

#[test]
fn solve_shows_the_puzzle_its_solution_and_that_it_is_the_only_one() {
    let ran = Scratch::with(&[("a.txt", HARDEST)]).run("solve a.txt").exits(0);
    assert_eq!(ran.stderr, "");
    ran.says("│ 8  .  . │").says("│[8] 1  2 │").says("Solved in ").says("the only solution");
}

#[test]
fn clashing_givens_are_marked_and_named() {
    let here = Scratch::with(&[("a.txt", &changed(HARDEST, 8, "8"))]);
    here.run("solve a.txt").exits(1).says("│>8<").says("no solution: row 1").says("r1c9");
    assert_eq!(
        here.run("solve a.txt -f json").column("conflicts"),
        json!([[[1, 1], [1, 9], [7, 9]]])
    );
}

#[test]
fn a_mistyped_given_is_found_with_what_was_meant() {
    let here =
        Scratch::with(&[("a.txt", MISTYPED), ("two.txt", &format!("{HARDEST}\n{MISTYPED}"))]);
    here.run("solve a.txt").exits(1).says("r1c1 (2, probably meant 1)");
    here.run("hint a.txt").exits(1).says("no solution");
    let bulk = here.run("solve two.txt -f json").exits(1);
    assert_eq!(bulk.column("suspects"), json!([null, [[1, 1]]]));
    assert_eq!(bulk.column("suspects_complete"), json!([null, true]));
    assert_eq!(here.run("count two.txt").stdout, "1\n0\n");
}

#[test]
fn several_solutions_are_shown_apart_and_the_diagonal_rule_is_suggested() {
    let here = Scratch::with(&[("x.txt", "12..\n....\n....\n...3\n")]);
    here.run("solve x.txt")
        .exits(0)
        .says("more than one solution: two of them differ at r")
        .says("--kind xsudoku");
    assert_eq!(here.run("solve x.txt -f json").column("unique"), json!([false]));
    assert_eq!(here.run("solve x.txt -f json -k xsudoku").column("unique"), json!([true]));
    here.run("rate x.txt").exits(1).says("more than one solution");
}

#[test]
fn a_worksheet_with_too_few_numbers_has_endlessly_many_answers() {
    let here = Scratch::with(&[(
        "a.toml",
        "kind = 'magic-square'\nnumbers = 'any'\ngrid = '. . . / . 0 . / . . .'",
    )]);
    here.run("solve a.toml").exits(0).says("endlessly many");
    assert_eq!(here.run("count a.toml -f json").column("exact"), json!([false]));
}

#[test]
fn a_syntax_error_has_its_place_and_a_caret() {
    let here =
        Scratch::with(&[("a.toml", "kind = 'sudoku'\ngrid = '''\n1234\n3Q12\n....\n....\n'''")]);
    here.run("solve a.toml").exits(2).says("a.toml:4:2: ").says("4 | 3Q12\n  |  ^");
    here.run("solve a.toml --kind numbrix").exits(2).says("--kind says numbrix");
}

#[test]
fn a_class_is_marked_against_the_puzzle() {
    let other: String = SOLUTION
        .chars()
        .map(|digit| match digit {
            '1' => '2',
            '2' => '1',
            _ => digit,
        })
        .collect();
    let here = Scratch::with(&[
        ("puzzle.txt", HARDEST),
        ("class/a.txt", SOLUTION),
        ("class/b.txt", &changed(HARDEST, 1, "1")),
        ("class/c.txt", &changed(HARDEST, 1, "2")),
        ("class/d.txt", &other),
        ("class/e.txt", &changed(SOLUTION, 1, "2")),
        ("class/f.txt", "1234\n3412\n2143\n4321\n"),
    ]);
    let marks = here.run("check class --against puzzle.txt -f json").exits(1);
    let statuses = json!(["valid", "incomplete", "invalid", "invalid", "invalid", "invalid"]);
    assert_eq!(marks.column("status"), statuses);
    let conflicts = marks.column("conflicts");
    assert_eq!([&conflicts[2], &conflicts[4]], [&json!([[1, 2]]); 2]);
    marks.says("no rule is broken yet").says("another puzzle").says("it is 4×4");
    here.run("check class --against missing.txt").exits(2).says("missing.txt");
}

#[test]
fn an_entry_is_wrong_if_none_of_several_solutions_has_it() {
    let here = Scratch::with(&[
        ("puzzle.txt", "12..\n....\n....\n....\n"),
        ("a.txt", "12..\n..3.\n....\n....\n"),
    ]);
    here.run("check a.txt --against puzzle.txt").exits(1).says("cannot be completed").says("r2c3");
}

#[test]
fn a_sheet_that_ends_early_is_incomplete_and_a_filled_hole_is_named() {
    let here = Scratch::with(&[
        ("three.txt", &format!("{HARDEST}\n").repeat(3)),
        ("holes.toml", "kind = 'hidato'\ngrid = '1 x / . .'"),
    ]);
    let marks = here.feed("check --against three.txt", SOLUTION).exits(1);
    assert_eq!(marks.stdout, "valid\nincomplete\nincomplete\n");
    let marks = here.feed("check --against holes.toml -f json", "1 2\n4 3\n").exits(1);
    assert_eq!(marks.column("conflicts"), json!([[[1, 2]]]));
}

#[test]
fn paths_are_drawn_and_sums_stand_beside_the_board() {
    let here = Scratch::with(&[("path.txt", "1 .\n4 .\n"), ("sums.txt", "1 5 9\n6 7 2\n8 3 4\n")]);
    here.run("solve path.txt -k numbrix").exits(0).says("│ [1]━━2  │\n│      ┃  │\n│ [4]━━3  │");
    here.run("check sums.txt -k magic-square")
        .exits(1)
        .says("│   15\n")
        .says("┘ ╲ 12!\n  15  15  15\n");
}

#[test]
fn a_count_that_times_out_says_so_and_is_not_exact() {
    let ran =
        Scratch::with(&[("a.toml", ENDLESS)]).run("count a.toml --timeout 0.05 -f json").exits(3);
    assert_eq!((ran.column("status"), ran.column("exact")), (json!(["timeout"]), json!([false])));
}

#[test]
fn a_size_alone_gives_the_empty_board_unless_puzzles_are_piped_in() {
    let here = Scratch::with(&[]);
    assert_eq!(here.run("count --size 4 -f line").stdout, "288\n");
    assert_eq!(here.feed("count --size 4 -f line", "").stdout, "288\n");
    assert_eq!(here.feed("count --size 9", HARDEST).stdout, "1\n");
    here.feed("solve", "").exits(2).says("no puzzle");
}

#[test]
fn a_seed_gives_the_same_graded_puzzles_on_any_number_of_threads() {
    let here = Scratch::with(&[]);
    let fresh = here.run("generate sudoku -n 30 --difficulty easy -j 1 -f json").exits(0);
    let seed = fresh.records()[0]["seed"].to_string();
    let again =
        here.run(&format!("generate sudoku -n 30 --difficulty easy -j 3 -f json --seed {seed}"));
    assert_eq!(fresh.column("puzzle"), again.column("puzzle"));
    assert_ne!(fresh.records()[0]["puzzle"], fresh.records()[1]["puzzle"]);
    assert_eq!(here.feed("rate -f json", &fresh.stdout).column("grade"), json!(vec!["easy"; 30]));
    assert_ne!(
        here.run("generate sudoku -f line").stdout,
        here.run("generate sudoku -f line").stdout
    );
    fresh.says(&format!("--seed {seed}"));
}

#[test]
fn a_recipe_that_cannot_be_made_is_refused_once() {
    let here = Scratch::with(&[]);
    let ran = here.run("generate numbrix -s 3x4 --symmetry rotate90 -n 1000 -o a.pdf").exits(2);
    assert_eq!(ran.stderr.matches("quarter turn").count(), 1);
    assert!(here.files("").is_empty());
}

#[test]
fn the_steps_of_a_full_hint_place_the_solution() {
    let puzzle = changed(MISTYPED, 0, "1");
    let here = Scratch::with(&[("a.txt", &puzzle)]);
    let solution = &here.run("solve a.txt -f json").records()[0]["solution"];
    let steps = &here.run("hint a.txt --all -f json").exits(0).records()[0]["steps"];
    let placed =
        steps.as_array().unwrap().iter().flat_map(|step| step["place"].as_array().unwrap());
    let index = |number: &serde_json::Value| number.as_u64().unwrap() as usize - 1;
    let right = placed.filter(|place| solution[index(&place[0])][index(&place[1])] == place[2]);
    assert_eq!(right.count(), puzzle.matches('.').count());
    here.feed("hint", SOLUTION).exits(0).says("finished");
    here.run("hint a.txt").exits(0).says("Hint (").says(">.<");
}

#[test]
fn a_hint_that_only_rules_out_candidates_goes_on_to_a_placement() {
    let here = Scratch::with(&[(
        "a.txt",
        "6.941.785..56..31....75.2.6.....586151.8.6972.68.71453.5...46.848.56.1.7..61875..",
    )]);
    here.run("hint a.txt").exits(0).says("\nThen (");
    let steps = here.run("hint a.txt -f json").column("steps");
    assert_eq!((steps[0].as_array().unwrap().len(), &steps[0][0]["place"]), (1, &json!([])));
}

#[test]
fn usage_errors_name_the_way_out() {
    let here = Scratch::with(&[("a.txt", HARDEST)]);
    here.run("solve a.txt --kind soduku").exits(2).says("sudoku, xsudoku");
    here.run("a.txt").exits(0).says("Solved in");
    here.run("--kind numbrix --size 3").exits(0).says("Solved in");
    here.run("sovle a.txt").exits(2).says("'solve'");
    here.run("count a.txt -f svg").exits(2).says("no formats of check, count or rate");
    here.run("solve a.txt -f json -o a.csv").exits(2).says("does not match");
    here.run("solve a.txt --paper letter").exits(2).says("PDF");
    here.run("solve -k numbrix -s 4 --box 2x2").exits(2).says("`box` means nothing");
}

#[test]
fn completions_and_the_manual_cover_the_flags() {
    let here = Scratch::with(&[]);
    here.run("completions bash").exits(0).says("--against").says("magic-square");
    here.run("manual")
        .exits(0)
        .says(".TH puzzles 1")
        .says("PUZZLES GENERATE")
        .says("\\-\\-symmetry");
}
