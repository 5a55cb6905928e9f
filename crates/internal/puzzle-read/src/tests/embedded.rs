//! Boards inside other programs' JSON, YAML, source text, links and save files.

use super::*;

/// The rows of the puzzle, each between `open` and `close`, with `gap` between them.
fn literal(blank: &str, open: &str, close: &str, gap: &str) -> String {
    rows(PUZZLE, ", ", blank)
        .iter()
        .map(|row| format!("{open}{row}{close}"))
        .collect::<Vec<_>>()
        .join(gap)
}

fn nested() -> String {
    format!("[{}]", literal("0", "[", "]", ",\n  "))
}

fn objects(cell: impl Fn(usize, u32) -> Option<String>) -> Vec<String> {
    PUZZLE
        .chars()
        .enumerate()
        .filter_map(|(at, digit)| cell(at, digit.to_digit(10).unwrap_or(0)))
        .collect()
}

#[test]
fn json_holds_a_board_under_any_name() {
    let (list, flat) = (nested().replace('\n', ""), rows(PUZZLE, ",", "0").join(","));
    let values = objects(|_, digit| Some(format!(r#"{{"v":{digit}}}"#)));
    let played = objects(|_, digit| {
        Some(format!(r#"{{"value":{},"isGiven":{},"notes":[]}}"#, digit.max(1), digit > 0))
    });
    let sparse = objects(|at, digit| {
        (digit > 0).then(|| format!(r#"{{"row":{},"col":{},"value":{digit}}}"#, at / 9, at % 9))
    });
    let in_rows =
        played.chunks(9).map(|row| format!("[{}]", row.join(","))).collect::<Vec<_>>().join(",\n");
    let files = [
        format!(r#"{{"cells": {list}}}"#),
        format!("{{\n\"id\": 7,\n\"dims\": [3, 3],\n\"matrix\": {}\n}}", nested()),
        format!(
            r#"{{"data": {{"today": {{"start": "{PUZZLE}", "end_solution": "{SOLUTION}"}}}}}}"#
        ),
        format!(
            r#"{{"newboard": {{"grids": [{{"value": {list}, "solution": "{SOLUTION}"}}], "message": "All Ok"}}}}"#
        ),
        format!(r#"{{"puzzle": "No. 7", "values": [{flat}], "hash": "{}"}}"#, "0a1b".repeat(16)),
        format!(r#"{{"rows": {:?}}}"#, rows(PUZZLE, "", "0")),
        format!(r#"{{"initial": {list}, "current": "{SOLUTION}"}}"#),
        format!(r#"{{"puzzle": {{"grid": {list}}}, "solution": {{"grid": "{SOLUTION}"}}}}"#),
        format!(r#"{{"status": "ok", "result": {{"board": {list}}}}}"#),
        format!(r#"{{"puzzle": "https://example.org/?p={PUZZLE}"}}"#),
        format!("[{}]", values.join(",")),
        format!("[{in_rows}]"),
        format!(r#"{{"name": "a", "cells": [{}]}}"#, played.join(",")),
        format!(r#"{{"givens": [{}]}}"#, sparse.join(",")),
    ];
    all_give(files, as_sudokus, &[PUZZLE]);
    let tables = [
        format!(r#"{{"easy": ["{PUZZLE}"], "hard": ["{PUZZLE}"]}}"#),
        format!(r#"{{"a": {list}, "b": {list}}}"#),
        format!(r#"{{"grid": [{list}, {list}]}}"#),
        format!(r#"{{"levels": [{{"id": 1, "board": {list}}}, {{"id": 2, "board": {list}}}]}}"#),
        format!(
            r#"{{"quizzes": {{"0": "{PUZZLE}", "1": "{PUZZLE}"}}, "solutions": {{"0": "{SOLUTION}", "1": "{SOLUTION}"}}}}"#
        ),
        format!(r#"{{"columns": ["q"], "data": [["{PUZZLE}"], ["{PUZZLE}"]]}}"#),
        format!("{{\"q\": \"{PUZZLE}\"}}\n{{\"q\": \"{PUZZLE}\"}}\n"),
    ];
    all_give(tables, as_sudokus, &[PUZZLE, PUZZLE]);
    let damaged = [
        format!(r#"{{"easy": ["{}", "{PUZZLE}"]}}"#, &PUZZLE[9..]),
        format!("n = 9\na = {}\nb = {list}\n", list.replacen('0', "oops", 1)),
    ];
    all_give(damaged, as_sudokus, &["…:", PUZZLE]);
}

#[test]
fn a_field_says_which_board_is_the_puzzle() {
    let stated = with(SUDOKU, |options| options.field = Some("Mine".into()));
    let cells = objects(|_, digit| Some(format!(r#"{{"mine":{digit},"other":1}}"#))).join(",");
    let files = [
        format!(r#"{{"puzzle": "{SOLUTION}", "mine": "{PUZZLE}"}}"#),
        format!(r#"{{"a": {{"mine": {{"0": "{PUZZLE}"}}, "yours": {{"0": "{SOLUTION}"}}}}}}"#),
        format!("puzzle,mine\n{SOLUTION},{PUZZLE}\n"),
        format!(
            "theirs = [[1, 2, 3, 4], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]\nmine = {}",
            nested()
        ),
        format!("[{cells}]"),
    ];
    let read = |file: &str, options: &Options| -> Vec<String> {
        let boards = entries(file.as_bytes(), options).into_iter().map(|found| board(&found?));
        boards
            .map(|board| board.map_or_else(|error| describe(&error), |board| format!("{board:#}")))
            .collect()
    };
    all_give(&files, |file| read(file, &stated), &[PUZZLE]);
    all_give(&files[4..], as_sudokus, &["…--field"]);
    all_give(
        [format!(r#"{{"puzzle": "{PUZZLE}"}}"#), format!("puzzle,id\n{PUZZLE},1\n")],
        |file| read(file, &stated),
        &["…Mine"],
    );
}

#[test]
fn a_rule_is_obeyed_or_refused_by_name() {
    let rules = [
        ("cages", r#"[{"sum": 3, "cells": [[1, 1], [1, 2]]}]"#),
        ("thermos", r#"[["r1c1", "r1c2"]]"#),
        ("antiKnight", "true"),
        ("non_consecutive", "1"),
        ("diagonal+", "true"),
        ("zipper", r#"[{"lines": [["R1C1"]]}]"#),
    ];
    for (key, value) in rules {
        let files = [
            format!(r#"{{"puzzle": "{PUZZLE}", "{key}": {value}}}"#),
            format!(r#"{{"{key}": {value}, "start": "{PUZZLE}"}}"#),
            format!(r#"{{"{key}": {value}, "puzzles": [{{"grid": "{PUZZLE}"}}]}}"#),
            format!("puzzle: '{PUZZLE}'\n{key}: {value}\nlist: [1]\n"),
        ];
        all_give(files, as_sudokus, &[&format!("…`{key}` states a rule")]);
    }
    let killers = [
        format!(r#"{{"type": "Killer", "grid": "{PUZZLE}"}}"#),
        format!("variant,puzzle\nKiller,{PUZZLE}\n"),
        format!("https://example.org/Killer?bd={PUZZLE}"),
    ];
    all_give(killers, as_sudokus, &["…`Killer` states a rule"]);
    all_give(
        [
            format!("cages = [(3, [0, 1])]\nboard = {}", nested()),
            format!("puzzle,cages\n{PUZZLE},3:r1c1 r1c2\n"),
        ],
        as_sudokus,
        &["…`cages`"],
    );
    let harmless = r#""cages": [], "diagonal": false, "region": "EU", "type": "classic", "rules": "Normal sudoku rules apply.""#;
    all_give([format!(r#"{{"puzzle": "{PUZZLE}", {harmless}}}"#)], as_sudokus, &[PUZZLE]);
    let wrapped = only_entry(&format!(
        r#"{{"kind": "xsudoku", "size": 1, "puzzles": [{{"grid": "{PUZZLE}", "diagonal": true}}]}}"#
    ));
    assert!(wrapped.header.kind.unwrap().value == "xsudoku" && wrapped.header.size.is_none());
}

#[test]
fn yaml_is_read_in_all_its_styles() {
    let cells = rows(PUZZLE, "\n    - ", "0")
        .iter()
        .map(|row| format!("  - - {row}\n"))
        .collect::<String>();
    let files = [
        format!("board:\n{}\n", literal("0", "  - [", "]", "\n")),
        format!("# mine\n---\n{}\n", literal("~", "- [", "]", "\n")),
        format!("name: Inkala\nstart:\n{cells}"),
        format!("id: 1\ngrid: |\n  {}\n", rows(PUZZLE, " ", ".").join("\n  ")),
        format!(
            "levels:\n  - name: a\n    rows:\n      - \"{}\"\n",
            rows(PUZZLE, "", "0").join("\"\n      - \"")
        ),
        format!("kind: sudoku\npuzzle: {}\nsolution: {SOLUTION}\n", PUZZLE.replace('.', "0")),
    ];
    all_give(files, as_sudokus, &[PUZZLE]);
    let rows = format!("rows:\n- {}\n", rows(PUZZLE, "", "0").join("\n- "));
    assert_eq!(
        format!(
            "{:#}",
            board(
                named_entries(rows.as_bytes(), Some("yml"), &options(SUDOKU))[0].as_ref().unwrap()
            )
            .unwrap()
        ),
        PUZZLE
    );
    all_give([format!("Puzzle:\n{}", grid(PUZZLE, " ", "-"))], as_sudokus, &[PUZZLE]);
}

#[test]
fn source_text_holds_boards_among_its_code() {
    let (list, braces) = (nested(), literal("0", "{", "}", ",\n"));
    let files = [
        format!("n = 3;\nstart = [|\n{}|];\n", literal("_", "", "", "|\n")),
        format!("% data\nN=9;\nx = array2d(1..N, 1..N, [\n{}]);", literal("0", "", "", ",\n")),
        format!("language Essence 1.3\nletting clues be {list}\n"),
        format!(
            "import sys\n\ndef solve(b):\n    for i in range(9):\n        if b[i // 3][i % 3] == 0: pass # don't\n\nboard = {list}\nprint(solve(board))\n"
        ),
        format!("size = 9\nboard = {list}\n"),
        format!("puzzle = {list}\nsolution = '{SOLUTION}'\n"),
        format!(
            "#include <stdio.h>\nint dx[] = {{0, 1, 0, -1}};\nint main() {{\n  int g[9][9] = {{ /* one */\n{braces}}};\n  return 0;\n}}\n"
        ),
        format!(
            "class A {{\n  int[,] b = new int[][] {{\n{}\n}};\n}}",
            literal("0", "new int[] {", "}", ",\n")
        ),
        format!("fn main() {{\n    let b = vec![{}];\n}}", literal("0", "vec![", "]", ",\n")),
        format!("problem(1, [{}]).\n", literal("_", "[", "]", ",\n")),
        format!("(defparameter *b*\n  '({}))", literal("0", "(", ")", "\n").replace(',', "")),
        format!(
            "import a\nimport b\n\nTEXT = \"\"\"\n{}\"\"\"\nrun(TEXT)\n",
            grid(PUZZLE, " ", ".")
        ),
        format!("const x = {{\n  level: 'hard',\n  rows: {:?},\n}};", rows(PUZZLE, "", ".")),
        format!("M = [{}];", literal("0", "", "", ";\n").replace(',', "")),
        format!("id,puzzle\n1,\"{}\"\n", list.replace('\n', "")),
    ];
    all_give(files, as_sudokus, &[PUZZLE]);
    let two = format!("easy = '{PUZZLE}'\nhard = '{PUZZLE}'\nprint(easy)\n");
    let titles = named_entries(two.as_bytes(), Some("py"), &options(SUDOKU))
        .into_iter()
        .map(|entry| entry.unwrap().title.unwrap());
    assert_eq!(titles.collect::<Vec<_>>(), ["easy", "hard"]);
    all_give(
        [format!("n = 9\nboard = {}\n", list.replacen("8, ", "", 1))],
        as_sudokus,
        &["…row 1 has 8 cells"],
    );
}

#[test]
fn a_link_is_its_puzzle_or_else_a_title() {
    let zeros = PUZZLE.replace('.', "0");
    let links = [
        format!("https://example.org/play/?s={zeros}"),
        format!("http://example.org/sudoku.htm?id=12&solution={SOLUTION}&bd={PUZZLE}&x=1"),
        format!("www.example.org/en/play/{zeros}/"),
        format!("https://example.org/#{}", PUZZLE.replace('.', "%2E")),
        format!("https://example.org/where-from\n{}", grid(PUZZLE, "", ".")),
        format!("id,puzzle\n1,https://example.org/{zeros}\n"),
    ];
    all_give(links, as_sudokus, &[PUZZLE]);
    all_give(["https://example.org/solo.html#2x2%3A1_2j2c"], as_sudokus, &["12..........2..."]);
    all_give(["https://example.org/p/AbC123"], as_sudokus, &["…no page is fetched"]);
}

#[test]
fn every_version_of_an_opensudoku_game_gives_its_givens() {
    let game = |version: usize, cell: &str| {
        let cells = objects(|at, digit| {
            let value = if at == 1 { 5 } else { digit };
            let marks = if at != 2 {
                "0"
            } else if version == 1 {
                "2,3,"
            } else {
                "6|"
            };
            Some(
                cell.replace('V', &value.to_string())
                    .replace('M', marks)
                    .replace('E', if digit == 0 { "1" } else { "0" }),
            )
        });
        format!(
            "<opensudoku><game cells_data=\"version: {version}&#10;{}\"/></opensudoku>",
            cells.concat()
        )
    };
    for (version, cell) in (1..).zip(["V|M|E|", "V|M|E|", "V|M|E|", "V|0|M|E|", "V|M|0|3|E|"]) {
        assert_eq!(sudokus(game(version, cell)), [PUZZLE]);
        let work = only_entry(&game(version, cell)).work;
        assert_eq!(work.entries.unwrap().text.marks().nth(1).unwrap().text(), "5");
        let Some(Lists::Values(marks)) = work.marks else {
            panic!("no marks in version {version}")
        };
        assert_eq!(marks.value, [(grid_core::Position::new(1, 3), vec![2, 3])]);
    }
    all_give([game(6, "V|M|E|")], as_sudokus, &["…data version `6`"]);
    all_give([game(4, "V|M|E|")], as_sudokus, &["…not the 81 cells"]);
}

#[test]
fn a_solo_save_is_its_givens_and_the_moves_so_far() {
    let save = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :4:Solo\n\
                PARAMS  :6:2x2xdb\nDESC    :6:1_2j2c\nNSTATES :1:4\nSTATEPOS:1:3\n\
                MOVE    :6:R2,0,3\nMOVE    :6:P0,1,4\nMOVE    :6:R3,0,4\n";
    assert_eq!(sudokus(save), ["12..........2..."]);
    let entry = only_entry(save);
    assert_eq!(entry.header.kind.unwrap().value, "xsudoku");
    assert!(marks(&Entry::of(entry.work.entries.unwrap())).starts_with("0 0 3 0 0"));
    assert!(matches!(entry.work.marks, Some(Lists::Values(marks)) if marks.value.len() == 1));
    all_give([save.replace("4:Solo", "3:Net")], as_sudokus, &["…`Net`"]);
}

#[test]
fn a_sukaku_is_never_a_board_of_side_27() {
    let candidates = "123456789".repeat(40) + "....5...." + &"1.3.5.7.9".repeat(40);
    for file in [
        candidates.clone(),
        format!("id,puzzle\n1,{candidates}"),
        format!(r#"{{"grid":"{candidates}"}}"#),
    ] {
        let sides = entries(file.as_bytes(), &options(SUDOKU))
            .into_iter()
            .filter_map(|found| board(&found.ok()?).ok());
        assert!(sides.map(|board| board.side()).all(|side| side == 9), "{file}");
    }
}
