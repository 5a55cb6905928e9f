//! Sudoku variants: their keys, their samples, and what each verb and format makes of them.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::Scratch;

/// A Killer with one solution, typed as a map.
const KILLER: &str = "kind = 'killer'\ncages = '''\naabbcc\ndebffc\ndegghh\ndggijj\ndkkijl\nkkmmml\n'''\n\
                      sums = '10 9 7 12 3 9 16 8 7 12 18 4 11'\n";

/// The samples of the variants, each as a JSON line.
fn samples() -> String {
    let all = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../puzzles");
    let folders = ["killer", "jigsaw", "windoku", "samurai", "variants"].map(|name| all.join(name));
    let shown = Scratch::with(&[]).command("show --format json").args(folders).output().unwrap();
    assert!(shown.status.success(), "{}", String::from_utf8_lossy(&shown.stderr));
    String::from_utf8(shown.stdout).unwrap()
}

/// The puzzles of a text as JSON, with nothing but their rules and givens.
#[track_caller]
pub(crate) fn puzzles(text: &str) -> Vec<Value> {
    let mut records = Scratch::with(&[]).feed("show --format json", text).exits(0).records();
    for record in &mut records {
        let is_other = |key: &str| {
            matches!(key, "source" | "index" | "status" | "seconds" | "title" | "clues")
        };
        record.as_object_mut().unwrap().retain(|key, _| !is_other(key));
    }
    records
}

#[test]
fn the_samples_have_every_rule_and_one_solution_each() {
    let (scratch, samples) = (Scratch::with(&[]), samples());
    let names = "killer jigsaw windoku samurai regions grids extra_regions cages odd even \
                 greater_than white_dots black_dots x_marks v_marks thermos arrows whispers renbans \
                 palindromes region_sum_lines sandwiches little_killers diagonals disjoint-groups \
                 anti-knight anti-king non-consecutive all-white-dots all-dots all-xv";
    for name in names.split(' ') {
        assert!(samples.contains(&format!("\"{name}\"")), "no sample has {name}");
    }
    let counts = scratch.feed("count --limit 2 --format line", &samples).exits(0).stdout;
    assert_eq!(counts, "1\n".repeat(samples.lines().count()));
    let solved = scratch.feed("solve --format toml", &samples).exits(0).stdout;
    scratch.feed("check", &solved).exits(0);
}

#[test]
fn every_format_keeps_the_rules_or_refuses_to_be_read() {
    let scratch = Scratch::with(&[]);
    let is_named_by_kind =
        |line: &&str| line.contains("\"windoku\"") || line.contains("\"samurai\"");
    let samples = samples();
    for format in ["toml", "json", "csv"] {
        let written = scratch.feed(&format!("show --format {format}"), &samples).exits(0).stdout;
        assert_eq!(puzzles(&written), puzzles(&samples), "{format}");
    }
    let keyed: Vec<_> = samples.lines().filter(|line| !is_named_by_kind(line)).collect();
    let lines = scratch.feed("show --format line", &keyed.join("\n")).exits(0).stdout;
    assert_eq!(puzzles(&lines), puzzles(&keyed.join("\n")));
    for sample in samples.lines().filter(is_named_by_kind) {
        let kind = puzzles(sample)[0]["kind"].as_str().unwrap().to_owned();
        let line =
            scratch.feed("show --format line", sample).says(&format!("--kind {kind}")).stdout;
        let again = scratch.feed(&format!("show --format json --kind {kind}"), &line).exits(0);
        assert_eq!(puzzles(&again.stdout), puzzles(sample));
    }
    for sample in samples.lines() {
        let drawn = scratch.feed("show --format board", sample).exits(0).stdout;
        let again = scratch.feed("show --format json", &drawn);
        match again.code {
            Some(0) => assert_eq!(puzzles(&again.stdout), puzzles(sample), "{drawn}"),
            _ => drop(again.says("cannot be read from its drawing")),
        }
    }
}

#[test]
fn cells_and_maps_are_written_in_several_ways() {
    let expected = puzzles(r#"{"size": 4, "thermos": [["r1c1", "r1c2"]], "odd": ["r2c1"]}"#);
    assert_eq!(expected[0]["thermos"], json!([["r1c1", "r1c2"]]));
    for keys in
        ["thermos = ['R1C1, r1c2']\nodd = 'r2c1'", "thermos = [[[1, 1], [1, 2]]]\nodd = [[2, 1]]"]
    {
        assert_eq!(puzzles(&format!("size = 4\n{keys}")), expected, "{keys}");
    }
    let rows = json!([[1, 1, 1, 2], [1, 2, 2, 2], [3, 3, 4, 4], [3, 3, 4, 4]]);
    let maps = [
        "'aaab abbb xxyy xxyy'",
        "['aaab', 'abbb', 'ccdd', 'ccdd']",
        "'''\n0 0 0 10\n0 10 10 10\n7 7 8 8\n7 7 8 8'''",
    ];
    for map in maps.map(String::from).into_iter().chain([rows.to_string()]) {
        assert_eq!(
            puzzles(&format!("kind = 'jigsaw'\nregions = {map}"))[0]["regions"],
            rows,
            "{map}"
        );
    }
    let killer = puzzles(KILLER).remove(0);
    assert_eq!(killer["cages"][1], json!({"sum": 9, "cells": ["r1c3", "r1c4", "r2c3"]}));
    let cages_alone = json!({"kind": "killer", "cages": killer["cages"]});
    assert_eq!(puzzles(&cages_alone.to_string()), [killer]);
}

#[test]
fn a_puzzle_with_no_further_rule_is_classic() {
    assert_eq!(puzzles("size = 25\ncages = []\nrules = []"), puzzles("size = 25"));
}

#[test]
fn a_fault_in_a_rule_has_its_place() {
    let cases = [
        (
            "size = 4\nthermos = [\n'r1c1 r1c2',\n'r1c4 r1c5']",
            "4:1",
            "r1c5, which is off the board",
        ),
        ("size = 4\ncages = [\n{ sum = 9, cells = 'r1c1 r1c2' }]", "3:1", "9"),
        (
            "kind = 'killer'\nsize = 4\ncages = [{ cells = 'r1c1 r1c2' },\n{ cells = 'r1c2' }]",
            "4:1",
            "overlap",
        ),
        (
            "kind = 'jigsaw'\nregions = '''\naabb\naabb\nccdd\ncddd'''",
            "5:1",
            "has 3 cells, 4 needed",
        ),
        ("size = 4\nrules = ['anti-king', 'anti-queen']", "2:23", "`anti-queen` is not supported"),
        ("size = 4\ncages = [{ product = 6, cells = 'r1c1' }]", "2:22", "`product`"),
        ("size = 4\nodd = ['r1c1', 'a1']", "2:16", "`a1` is not a cell"),
        ("kind = 'killer'\nsize = 4", "1:8", "needs `cages`"),
        ("kind = 'jigsaw'\ngrid = '1... .... .... ....'", "1:8", "needs `regions`"),
        ("kind = 'hidato'\nsize = 4\nodd = 'r1c1'", "3:7", "means nothing"),
        (&KILLER.replace(" 11'", "'"), "10:8", "13 cages, and `sums` has 12"),
        (&KILLER.replace("12 3 9", "12 30 9"), "4:2", "the cage at r2c2"),
    ];
    for (text, place, words) in cases {
        let scratch = Scratch::with(&[("a.toml", text)]);
        scratch.run("solve a.toml").exits(2).says(&format!("a.toml:{place}:")).says(words);
    }
    Scratch::with(&[]).feed("count --kind jigsaw --size 4", "").exits(2).says("needs `regions`");
}

#[test]
fn a_mistyped_sum_is_a_suspect() {
    let ran = Scratch::with(&[]).feed("solve --format json", &KILLER.replace("16", "15")).exits(1);
    let record = ran.says("the cage at r3c3 (15, probably meant 16)").records().remove(0);
    assert_eq!(record["suspects"], json!([[3, 3], [3, 4], [4, 2], [4, 3]]));
    assert_eq!(record["suspects_complete"], true);

    let sandwich = "grid = '1.3. 3.1. ..4. 4...'\nsandwiches = [{ line = 'r1', sum = 2 }]";
    Scratch::with(&[]).feed("solve --format json", sandwich).says("the sandwich in row 1 (2, ");
}

#[test]
fn check_names_a_broken_rule_in_a_grid_and_in_a_position() {
    for key in ["grid", "entries"] {
        let text = format!(
            "size = 4\ncages = [{{ sum = 4, cells = 'r1c1 r1c2' }}]\n{key} = '14.. .... .... ....'"
        );
        let ran = Scratch::with(&[]).feed("check --format json", &text).exits(1);
        ran.says("the cage at r1c1 adds up to 5, not 4");
    }
}

#[test]
fn candidates_bind_a_variant_and_are_written_with_its_rules() {
    let open = json!({"size": 4, "thermos": ["r1c1 r1c2 r1c3"]});
    let mut bound = open.clone();
    bound["candidates"] = json!([
        [[2], null, null, null],
        [null, null, null, null],
        [null, null, null, null],
        [null, null, null, null]
    ]);
    // A first row belongs to 288 / 24 grids, and the thermometer allows four of them.
    let count = |puzzle: &str| Scratch::with(&[]).feed("count --format line", puzzle).stdout;
    assert_eq!(count(&open.to_string()), "48\n");
    assert_eq!(count(&puzzles(&bound.to_string())[0].to_string()), "12\n");
}
