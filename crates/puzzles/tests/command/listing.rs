//! `solve --all`, `--candidates` and `--prove`.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::support::{HARDEST, SOLUTION, Scratch, changed};

/// A Sudoku with two solutions, which differ in the first two cells of rows 1 and 3.
const TWO: &str = "..34 / 3412 / ..43 / 4321";

fn two() -> Scratch {
    Scratch::with(&[("two.txt", TWO)])
}

#[test]
fn every_kind_lists_as_many_solutions_as_it_counts() {
    let killer = "kind = 'killer'\nsize = 4\ncages = [{ sum = 3, cells = 'r1c1 r1c2' }]";
    let free = ", [[], [], [], []]".repeat(3);
    let sukaku = format!("size = 4\ncandidates = [[[1, 2], [], [], []]{free}]");
    let here = Scratch::with(&[("killer.toml", killer), ("sukaku.toml", &sukaku)]);
    let boards = [
        "-s 4",
        "-k xsudoku -s 4",
        "-k numbrix -s 3x4",
        "-k hidato -s 2x3",
        "-k magic-square -s 3",
    ];
    for board in boards.into_iter().chain(["killer.toml", "sukaku.toml"]) {
        let count = here.run(&format!("count {board} -f line")).exits(0).stdout;
        let all = here.run(&format!("solve {board} --all -f line")).exits(0);
        let different: HashSet<_> = all.stdout.lines().collect();
        assert_eq!(format!("{}\n", different.len()), count, "{board}");
        assert_eq!((all.stdout.lines().count(), &*all.stderr), (different.len(), ""));
    }
    let distinct = here.run("solve -k magic-square -s 3 --all --distinct -f line");
    assert_eq!(distinct.stdout.lines().count(), 1);
}

#[test]
fn every_format_has_a_record_for_each_solution() {
    let here = two();
    assert_eq!(here.run("solve two.txt --all -f json").exits(0).column("number"), json!([1, 2]));
    here.run("solve two.txt --all").exits(0).says("# solution 2").says("That is all: 2 solutions");
    for format in ["board", "line", "json", "csv", "toml"] {
        let all = here.run(&format!("solve two.txt --all -f {format}")).exits(0).stdout;
        assert_eq!(here.feed("check -f line", &all).stdout, "valid\nvalid\n", "{all}");
    }
    here.run("solve two.txt --all -o all.svg").exits(0);
    assert!(here.read("all.svg").len() > here.run("solve two.txt -f svg").stdout.len() * 3 / 2);
}

#[test]
fn a_listing_that_is_cut_short_says_so() {
    let here = two();
    let limited = here.run("solve -s 9 --all --limit 3 -f json").exits(0).says("may be more");
    assert_eq!(limited.column("exact"), json!([null, null, false]));
    assert_eq!(here.run("solve two.txt --all --limit 3 -f line").exits(0).stderr, "");
    let late =
        here.run("solve -s 16 --all --timeout 0.05 -f json").exits(3).says("cut short after");
    let (records, last) = (late.records(), late.records().pop().unwrap());
    assert_eq!((&last["status"], &last["count"]), (&json!("timeout"), &json!(records.len() - 1)));
    here.run("solve -k magic-square -s 3 --numbers any --all --limit 5")
        .exits(0)
        .says("endlessly many");
    here.feed("solve --all -f board", &changed(HARDEST, 1, "8")).exits(1).says("has no solution");
    here.run("solve two.txt --limit 2").exits(2).says("--all");
}

#[test]
fn solutions_stream_until_the_reader_leaves() {
    let here = Scratch::with(&[]);
    let mut command = here.command("solve -s 9 --all --timeout 0 -f line");
    let mut child = command.stdin(std::process::Stdio::null()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().take(20_000);
    assert_eq!(lines.map(Result::unwrap).collect::<HashSet<_>>().len(), 20_000);
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn long_listings_of_several_puzzles_come_in_order_on_any_threads() {
    let open = |rows: usize| format!("{}{}\n", ".".repeat(9 * rows), &SOLUTION[9 * rows..]);
    let here = Scratch::with(&[("a.txt", &[5, 0, 6, 2, 5, 1].map(open).concat())]);
    let [one, four] = [1, 4].map(|threads| {
        here.run(&format!("solve a.txt --all --limit 3000 -j {threads}"))
            .exits(0)
            .says("6 solved")
            .stdout
    });
    assert!(one == four && one.lines().count() > 3000);
}

#[test]
fn candidates_are_what_each_cell_has_in_some_solution() {
    let here = two();
    let record = &here.run("solve two.txt --candidates -f json").exits(0).records()[0];
    assert_eq!(record["candidates"][0], json!([[1, 2], [1, 2], [3], [4]]));
    assert_eq!(record["unique"], false);
    let line = here.run("solve two.txt --candidates -f line").stdout;
    assert_eq!(line, "12 12 3 4 / 3 4 1 2 / 12 12 4 3 / 4 3 2 1\n");
    here.run("solve two.txt --candidates").exits(0).says("differ in 4 cells");
    let toml = here.run("solve two.txt --candidates -f toml").stdout;
    assert_eq!(here.feed("count -f line", &toml).stdout, "2\n");
    let magic = here.run("solve -k magic-square -s 3 --candidates -f line").stdout;
    assert!(magic.contains("/ 1,3,7,9 5 1,3,7,9 /"), "{magic}");
    here.run("solve -k magic-square -s 3 --numbers any --candidates").exits(1).says("no end");
}

#[test]
fn prove_settles_uniqueness_in_every_format() {
    let lines =
        format!("{HARDEST}\n{}\n{}\n", changed(HARDEST, 0, "."), TWO.replace([' ', '/'], ""));
    let here = Scratch::with(&[("a.txt", &lines), ("paths.txt", "1 . . / . . .\n1 . / 4 .\n")]);
    let run = |format: &str| here.run(&format!("solve a.txt --prove -f {format}")).exits(0);
    assert_eq!(run("json").column("unique"), json!([true, false, false]));
    assert_eq!(run("csv").stdout.matches(",false,").count(), 2);
    assert_eq!(run("toml").stdout.matches("unique = false").count(), 2);
    let line = run("line").stdout;
    assert!(
        line.starts_with(&format!("{SOLUTION} # unique\n")) && line.ends_with(" # ambiguous\n")
    );
    assert_eq!(here.feed("check", &line).exits(0).stdout, "valid\n".repeat(3));
    let paths = here.run("solve paths.txt -k numbrix --prove -f line").exits(0).stdout;
    assert_eq!(
        here.feed("check -k numbrix -f line", &paths).stdout,
        "valid\n".repeat(2),
        "{paths}"
    );
}
