//! `canonical`, `shuffle` and `--keep-columns`.

use std::collections::{HashMap, HashSet};

use serde_json::json;

use crate::support::{HARDEST, SOLUTION, Scratch, changed};

fn table(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_disguises_of_every_kind_have_one_form_and_the_same_count() {
    let here = Scratch::with(&[]);
    for puzzle in [
        &format!("grid = '{HARDEST}'"),
        &format!("grid = '{SOLUTION}'"),
        "grid = '12.... / ..3..4 / .5.... / ...6.. / 4....1 / ..2...'",
        "kind = 'xsudoku'\ngrid = '12.. / .... / .... / 2...'",
        "kind = 'hidato'\ngrid = '1 . x / . . . / . 7 . / . . .'",
        "kind = 'magic-square'\ngrid = '1 15 . . / . 6 . . / . . . 5 / . . . .'",
    ] {
        let copies = here.feed("shuffle -n 12 --seed 1 -f json", puzzle).exits(0);
        let different: HashSet<_> =
            copies.records().iter().map(|it| it["puzzle"].to_string()).collect();
        assert!(different.len() > 3);
        for verb in ["canonical", "count"] {
            let own = here.feed(&format!("{verb} -f line"), puzzle).stdout;
            let all = here.feed(&format!("{verb} -f line"), &copies.stdout).stdout;
            assert!(all == own.repeat(12) && own != "error\n", "{puzzle}\n{own}{all}");
        }
    }
}

#[test]
fn distinct_keeps_the_first_of_each_in_order_on_any_threads() {
    let variants = (0..9).map(|cell| changed(HARDEST, cell, &SOLUTION[cell..=cell]) + "\n");
    let here = Scratch::with(&[("nine.txt", &variants.collect::<String>())]);
    let copies = here.run("shuffle nine.txt -n 300 --seed 5").exits(0).stdout;
    assert_eq!(here.run("shuffle nine.txt -n 300 --seed 5 -j 1").stdout, copies);
    // A line with spaces takes the general path, and must meet the same hashes.
    let spaced: Vec<_> = HARDEST.chars().map(String::from).collect();
    here.write("set/a.txt", copies + &spaced.join(" ") + "\n");
    here.write("set/b.txt", HARDEST);
    let forms = here.run("canonical nine.txt").exits(0).stdout;
    for threads in [1, 4] {
        let run = |flags: &str| here.run(&format!("canonical set --distinct -j {threads} {flags}"));
        assert_eq!(run("-f line").exits(0).says("9 shown, 2,693 duplicates").stdout, forms);
        assert_eq!(run("-f json").column("index"), json!(Vec::from_iter((1..2700).step_by(300))));
        run("-f line -o out").exits(0);
        assert_eq!([here.read("out/a.txt"), here.read("out/b.txt")], [&forms, ""]);
    }
}

#[test]
fn a_solution_beside_the_puzzle_is_disguised_with_it() {
    let here = Scratch::with(&[("a.csv", &format!("quizzes,solutions\n{HARDEST},{SOLUTION}\n"))]);
    for verb in ["shuffle -n 3", "canonical"] {
        let records = here.run(&format!("{verb} a.csv -f json")).exits(0);
        let solved = here.feed("solve -f json", &records.stdout).exits(0);
        assert_eq!(solved.column("solution"), records.column("solution"));
    }
}

#[test]
fn rules_that_no_disguise_keeps_are_refused() {
    let killer = "kind = 'killer'\nsize = 4\ncages = [{ sum = 3, cells = 'r1c1 r1c2' }]";
    let here = Scratch::with(&[("a.toml", killer)]);
    for arguments in ["canonical a.toml", "shuffle a.toml -n 2", "canonical a.toml -f json"] {
        here.run(arguments).exits(2).says("no canonical form");
    }
}

#[test]
fn kept_columns_come_through_csv_and_json() {
    let zeros = HARDEST.replace('.', "0");
    let csv = format!(
        "id,puzzle,rating,note\n007,{zeros},-1.5,\"a, \"\"b\"\"\"\n008,{},2,=1+1\n",
        &zeros[1..]
    );
    let here = Scratch::with(&[("a.csv", &csv)]);
    let rows = table(&here.run("count a.csv --keep-columns").exits(2).stdout);
    let fields = |row: usize, names: [&str; 5]| names.map(|name| rows[row][name].clone());
    assert_eq!(
        fields(0, ["id", "puzzle", "rating", "note", "clues"]),
        ["007", &zeros, "-1.5", "a, \"b\"", "21"]
    );
    assert_eq!(
        fields(1, ["id", "status", "rating", "note", "clues"]),
        ["008", "error", "2", "'=1+1", ""]
    );

    here.write("b.csv", format!("id,puzzle,rating\n007,{SOLUTION},9.9\n"));
    let record = &here.run("rate b.csv --keep-columns -f json").exits(0).records()[0];
    assert_eq!([&record["id"], &record["input_rating"]], ["007", "9.9"]);
    assert!(record["rating"].is_number() && record["puzzle"][0][0] == 8, "{record}");
    let row = &table(&here.run("canonical b.csv --keep-columns").exits(0).stdout)[0];
    assert!(row["puzzle"].starts_with("123456789") && row["input_puzzle"] == SOLUTION);
    here.run("count a.csv --keep-columns -f toml").exits(2).says("csv and json");
}

#[test]
fn json_and_plain_lines_have_columns_too() {
    let record = |rest: &str| format!("{{\"grid\": \"{HARDEST}\", {rest}}}");
    let records = ["\"id\": 12, \"tags\": [\n\"a\"]", "\"id\": 13, \"by\": \"me\""].map(record);
    let here = Scratch::with(&[("a.json", &format!("[{}]", records.join(", ")))]);
    let json = here.run("solve a.json --all --keep-columns -f json").exits(0);
    assert_eq!((json.column("id"), json.column("tags")), (json!([12, 13]), json!([["a"], null])));
    let csv = here.run("count typo.txt a.json --keep-columns").exits(2).says("such as `by`");
    assert!(table(&csv.stdout).iter().map(|row| &row["id"]).eq(["", "12", "13"]));
    let lines = here.feed("count --keep-columns", &format!("a7 {HARDEST} 11.9\n").repeat(2));
    let row = &table(&lines.exits(0).stdout)[1];
    assert_eq!([&row["column_1"], &row["puzzle"], &row["column_3"]], ["a7", HARDEST, "11.9"]);
}
