//! What the command writes, it can read again; and text from outside stays text.

use serde_json::{Value, json};

use crate::support::{HARDEST, SOLUTION, Scratch};

/// One small puzzle for each thing that a format has to carry.
const PUZZLES: [&str; 8] = [
    "kind = 'xsudoku'\ntitle = 'Friday: \"à la\" carte, too'\ngrid = '12../3.../..../....'",
    "kind = 'sudoku'\nbox = [3, 2]\ngrid = '12..../....../....../....../....../.....3'",
    "kind = 'sudoku'\nsymbols = 'WXYZ'\ngrid = 'W.../..../..Z./....'",
    "kind = 'hexudoku'\nsize = 16\nsymbols = '1-G'",
    "kind = 'sudoku'\nsize = 12",
    "kind = 'hidato'\ngrid = '1 . x / . . . / x . 7'",
    "kind = 'magic-square'\nnumbers = 'any'\nsum = 0\ngrid = '-3 . . / . 0 . / 1 . .'",
    "kind = 'magic-square'\nvariant = 'semi'\nnumbers = [2, 4, 6, 8, 10, 12, 14, 16, 18]\ngrid = '2 . . / . . . / . . .'",
];

/// All that `show` says of the one puzzle in `text`.
fn meaning(here: &Scratch, text: &str) -> Value {
    let [mut record] = here.feed("show -f json", text).exits(0).records().try_into().unwrap();
    record.as_object_mut().unwrap().remove("seconds");
    record
}

#[test]
fn every_format_with_a_header_reads_back_as_the_same_puzzle() {
    let here = Scratch::with(&[]);
    for puzzle in PUZZLES {
        for format in ["board", "json", "toml", "csv"] {
            let shown = here.feed(&format!("show -f {format}"), puzzle).exits(0).stdout;
            assert_eq!(meaning(&here, &shown), meaning(&here, puzzle), "{shown}");
        }
    }
}

#[test]
fn every_solution_passes_check_in_every_format() {
    let here = Scratch::with(&[]);
    for puzzle in PUZZLES {
        for format in ["board", "json", "toml", "csv"] {
            let solved = here.feed(&format!("solve -f {format}"), puzzle).exits(0).stdout;
            assert_eq!(here.feed("check -f line", &solved).stdout, "valid\n", "{solved}");
        }
    }
}

#[test]
fn a_line_is_the_bare_answer() {
    let here = Scratch::with(&[]);
    assert_eq!(here.feed("solve -f line", PUZZLES[6]).stdout, "-3 4 -1 / 2 0 -2 / 1 -4 3\n");
    assert_eq!(here.feed("show -f line", PUZZLES[5]).stdout, "1 . x / . . . / x . 7\n");
    assert_eq!(here.feed("show -f line", PUZZLES[2]).stdout, "W.........Z.....\n");
}

#[test]
fn meta_survives_conversion_and_a_collection_stays_one() {
    let here = Scratch::with(&[(
        "a.toml",
        &format!("grid = '{HARDEST}'\n[meta]\nby = 'Inkala'\nyear = 2012"),
    )]);
    let file: toml::Table = here.run("solve a.toml -f toml").stdout.parse().unwrap();
    assert_eq!(file["puzzle"]["meta"]["year"].as_integer(), Some(2012));
    let file: toml::Table = here.run("show a.toml a.toml -f toml").stdout.parse().unwrap();
    assert_eq!(file["puzzle"].as_array().map(Vec::len), Some(2));
}

#[test]
fn a_solution_survives_counting_and_chosen_numbers_are_no_fault() {
    let here = Scratch::with(&[]);
    let solved = here.feed("solve -f toml", PUZZLES[7]).stdout;
    let counted = here.feed("count -f toml", &solved).stdout;
    let checked = here.feed("check", &counted).exits(0).says("adds up to 30");
    assert!(!checked.stdout.contains("1 to 9"), "{checked:?}");
}

#[test]
fn titles_and_names_are_neither_formulas_nor_terminal_commands() {
    let answer = format!("title = \"=1+1\\u001b[2J\\u009b\\n\"\ngrid = '{SOLUTION}'");
    let here = Scratch::with(&[("@class/a.toml", &answer)]);
    let sheet = here.run("check @class -f csv").exits(0).stdout;
    let mut reader = csv::Reader::from_reader(sheet.as_bytes());
    let [row] = reader.records().map(Result::unwrap).collect::<Vec<_>>().try_into().unwrap();
    assert!(row[0].starts_with("'@class") && row[5].starts_with("'=1+1"), "{sheet}");
    for format in ["", "-f board", "-f json", "-f toml", "-f csv"] {
        let ran = here.run(&format!("show @class {format}")).exits(0).says("=1+1");
        assert!(!ran.stdout.contains(['\u{1b}', '\u{9b}']), "{format}");
    }
    assert_eq!(here.run("show @class -f json").column("title"), json!(["=1+1\u{1b}[2J\u{9b}\n"]));
}

#[test]
fn a_drawn_position_and_a_drawn_variant_read_back() {
    let entries = format!(".1{}", ".".repeat(79));
    let game = format!("kind = 'sudoku'\ngrid = '{HARDEST}'\nentries = '{entries}'");
    let killer = "kind = 'killer'\nsize = 4\ncages = [{ sum = 3, cells = 'r1c1 r1c2' }]";
    let scratch = Scratch::with(&[("game.toml", &game), ("killer.toml", killer)]);
    for command in
        ["show game.toml", "show game.toml --marks", "hint game.toml", "solve killer.toml"]
    {
        let file = command.split(' ').nth(1).unwrap();
        let wanted = scratch.run(&format!("show {file} -f json"));
        let found = scratch.feed("show -f json", &scratch.run(command).exits(0).stdout).exits(0);
        for field in ["puzzle", "entries", "cages"] {
            assert_eq!(found.column(field), wanted.column(field), "{command}");
        }
    }
    let drawing = scratch.run("show killer.toml").stdout;
    scratch.feed("show", drawing.split("As data").next().unwrap()).exits(2).says("--format toml");
}
