//! TOML, JSON, lists, XML and the command's own boards.

use super::*;

fn list(blank: &str, [open, close]: [&str; 2]) -> String {
    let rows = rows(PUZZLE, ", ", blank).into_iter().map(|row| format!("{open}{row}{close}"));
    format!("{open}{}{close}", rows.collect::<Vec<_>>().join(",\n "))
}

#[test]
fn a_toml_grid_is_a_string_or_an_array() {
    let files = [
        format!(
            "[puzzle]\ngrid = \"\"\"\r\n{}\"\"\"",
            grid(PUZZLE, " ", "-").replace('\n', "\r\n")
        ),
        format!("version = 1\n[[puzzle]]\ngrid = '{PUZZLE}'"),
        format!("grid = \"{}\"", rows(PUZZLE, "\\t", ".").join("\\n")),
        format!("kind = 'sudoku'\ngrid = {} # easy", list("\"*\"", ["[", "]"])),
        format!("```toml\nkind\u{a0}= “sudoku”\ngrid = '{PUZZLE}'\n```\n"),
        format!("title = 'Rows'\ngrid = {:?}", rows(PUZZLE, "", ".")),
    ];
    for file in files {
        assert_eq!(sudokus(&file), [PUZZLE], "{file}");
    }
}

#[test]
fn every_key_reaches_the_entry() {
    let entry = only_entry(
        "[puzzle]\nkind = 'magic square'\ntitle = 'T'\nsize = [3, 4]\nbox = [2, 3]\nsymbols = ['A', 'B']\n\
         numbers = [-1, 0x10]\nsum = -7\nvariant = 'semi'\nsolution = '1'\nmeta = { seed = 5 }\n[meta]\nby = 'us'",
    );
    let keys = ["box", "symbols", "numbers", "sum", "variant"].map(|key| stated(&entry, key));
    assert_eq!(keys, ["[2, 3]", "[A, B]", "[-1, 16]", "-7", "semi"]);
    assert_eq!(entry.header.get("variant").unwrap().place.line(), 9);
    assert_eq!((entry.header.size.unwrap().value, entry.title.as_deref()), ((3, 4), Some("T")));
    assert_eq!(entry.meta.unwrap().to_string(), "by = \"us\"\nseed = 5\n");
    assert!(entry.grid.is_none() && entry.solution.is_some());
}

#[test]
fn a_key_is_the_same_tree_in_every_format() {
    let cage = Value::table([("cells", Value::list([Value::list([1, 2])])), ("sum", 3.into())]);
    let files = [
        ("size = 4\nbox = [{ sum = 3, cells = [[1, 2]] }]", (2, 16)),
        ("size = 4\n[[box]]\nsum = 3\ncells = [[1, 2]]", (3, 7)),
        (r#"{"size":4,"box":[{"sum":3,"cells":[[1,2]]}]}"#, (1, 25)),
        ("kind,box,puzzle\nsudoku,\"[{\"\"sum\"\":3,\"\"cells\"\":[[1,2]]}]\",1", (2, 17)),
    ];
    for (file, place) in files {
        let node = only_entry(file).header.get("box").unwrap().clone();
        let Value::Table(fields) = &cage else { unreachable!() };
        assert!(
            fields.iter().all(|(key, value)| node.list().unwrap()[0].get(key) == Some(value)),
            "{file}"
        );
        let sum = node.list().unwrap()[0].get("sum").unwrap().place;
        assert_eq!((sum.line(), sum.column()), place, "{file}");
    }
}

#[test]
fn a_key_may_hold_a_grid() {
    let files = [
        ("size = 4\nbox = '''\n1 .\n. 2'''", Notation::Symbols, (4, 3)),
        ("size = 4\nbox = ['1 .', '. 2']", Notation::Symbols, (2, 17)),
        (r#"{"size":4,"box":"1 .\n. 2"}"#, Notation::Symbols, (1, 25)),
        (r#"{"size":4,"box":[[1,null],[null,2]]}"#, Notation::Values, (1, 33)),
    ];
    for (file, notation, place) in files {
        let cells = only_entry(file).header.get("box").unwrap().cells().unwrap();
        let last = cells.text.marks().last().unwrap().place();
        assert_eq!((cells.notation, (last.line(), last.column())), (notation, place), "{file}");
        assert_eq!(marks(&Entry::of(cells)), "1 ./. 2", "{file}");
    }
}

#[test]
fn a_toml_error_points_into_the_file() {
    let cases = [
        ("kind = 'sudoku'\ngrid = '''\n1...\n..Q.\n....\n....'''", "4:3: `Q` is not"),
        ("grid = \"1...\\n....\\n..Q.\\n....\"", "1:23: `Q` is not"),
        (
            "title = 'é'\ngrid = [[1, 0, 0, 0], [0, 7, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]",
            "2:27: `7` is not",
        ),
        ("size = 4\nsymbls = '1234'", "2:1: unknown key `symbls`; did you mean `symbols`?"),
        ("size = 4\nphotographer = 'us'", "2:1: unknown key `photographer`; the keys are"),
        ("size = 4\n[puzle]", "2:2: unknown key `puzle`; did you mean `puzzle`?"),
        ("size = 4\n[puzzle]", "1:1: `size` belongs below"),
        ("version = 2\nnovelty = 1", "1:11: this file is in version 2"),
        ("size = -4", "1:8: `size` is a side"),
        ("size = 4.5", "1:8: `size` cannot be of type float"),
        ("size = 4\nsize = 9", "2:1: this is not valid TOML"),
        ("kind = 'sudoku'", "1:1: a puzzle needs a `grid`"),
        ("size = 4\ngrid = ''", "2:8: this grid has no cells"),
    ];
    for (file, error) in cases {
        assert!(sudokus(file)[0].starts_with(error), "{file}: {:?}", sudokus(file));
    }
    let collection = format!("[[puzzle]]\nsize = 0\n[[puzzle]]\ngrid = '{PUZZLE}'");
    assert_eq!(sudokus(collection)[1], PUZZLE);
}

#[test]
fn lists_are_read_as_programs_write_them() {
    let square = list("0", ["[", "]"]);
    let files = [
        square.replace('\n', ""),
        format!("# a board\nboard = {}", list("-1", ["[", "]"])),
        format!("grid = {}", list("None", ["[", "]"])),
        format!("import numpy as np\nb = np.array({square}, dtype=int)"),
        format!("int board[9][9] =\n{};", list("0", ["{", "}"])),
        list("'.'", ["(", ")"]),
        square.replace(", ", ". ").replace(",\n", "\n"),
        format!("[{}]", rows(PUZZLE, ",", "null").join(",")),
        rows(PUZZLE, ", ", "0").iter().map(|row| format!("[{row}]\n")).collect(),
        format!("{:?}", rows(PUZZLE, "", ".")),
    ];
    for file in files {
        assert_eq!(sudokus(&file), [PUZZLE], "{file}");
    }
    assert_eq!(sudokus(format!("[{square}, {square}]")), [PUZZLE; 2]);
    assert_eq!(sudokus(format!("{:?}", [PUZZLE; 3])), [PUZZLE; 3]);
    assert_eq!(sudokus(format!("{:?}", [PUZZLE, &PUZZLE[40..], PUZZLE]))[2], PUZZLE);
    assert_eq!(sudokus(&square[..square.len() - 1]), ["1:1: this list is never closed"]);
}

#[test]
fn json_values_count_symbols_from_one() {
    let record = r#"{"kind":"sudoku","symbols":"WORD","puzzle":[[1,null,0,4],[0,0,0,0],[0,0,0,0],[0,0,0,2]]}"#;
    assert_eq!(sudokus(format!("{record}\n{record}\n")), ["W..D...........O"; 2]);
    assert_eq!(
        sudokus(format!("{{\"puzzles\": [\n{record},\n{{\"grid\": \"{PUZZLE}\"}}]}}"))[1],
        PUZZLE
    );
    assert_eq!(sudokus(format!("{{\"puzzles\": {:?}}}", [PUZZLE; 2])), [PUZZLE; 2]);
    let foreign = only_entry(&format!(r#"{{"puzzle":17,"Grid":"{PUZZLE}","variant":"classic"}}"#));
    assert!(marks(&foreign) == PUZZLE && foreign.header.keys.is_empty());
    assert_eq!(paths(r#"{"solution":[[1,null],[2,3]],"blocked":[[1,2]]}"#), ["1 x/2 3"]);
    assert!(sudokus(r#"{"status":"timeout"}"#)[0].ends_with("whose status is `timeout`"));
    assert!(sudokus("{\"puzzle\":\n[1,}")[0].starts_with("2:4: this is not valid JSON"));
}

#[test]
fn nesting_is_refused_past_its_limit() {
    let deep = |depth: usize| "[".repeat(depth) + "1" + &"]".repeat(depth);
    let dotted = format!("size = 4\nmeta{} = 1", ".a".repeat(70));
    for file in [
        deep(65),
        "[".repeat(1 << 20),
        format!("size = 4\ngrid = {}", deep(65)),
        format!("{{\"a\":{}}}", deep(64)),
        dotted,
    ] {
        assert!(sudokus(&file)[0].ends_with("nested at most 64 deep"), "{:?}", sudokus(&file));
    }
    assert_eq!(paths(&deep(64)), ["1"]);
}

#[test]
fn opensudoku_games_are_read_and_a_cut_file_is_not_passed() {
    let zeros = PUZZLE.replace('.', "0");
    let saved: String = zeros
        .chars()
        .map(|cell| if cell == '0' { "5|-|1|".to_owned() } else { format!("{cell}|-|0|") })
        .collect();
    let games = format!(
        "<opensudoku><!-- <game data=\"1\"/> -->\n<game data='{zeros}'/>\n<game data=\"version: 1&#10;{saved}\"/>\n"
    );
    assert_eq!(sudokus(format!("{games}</opensudoku>")), [PUZZLE; 2]);
    assert_eq!(sudokus(games)[2], "4:1: the file ends before its XML does");
}

#[test]
fn a_shown_board_keeps_its_heading_and_loses_its_decoration() {
    let shown = "A: b: 2×2 magic square, semi, any numbers, sum 3\n┌──────┐\n│[1]━━2│ 3\n│     ┃│\n│>.<  1│\n└──────┘\n\
                 Solution\n┌────┐\n│ 1 2│\n│ 2 1│\n└────┘\nSolved in 2 µs.\n";
    let entry = only_entry(shown);
    assert_eq!((marks(&entry).as_str(), entry.title.as_deref()), ("1 2/. 1", Some("A: b")));
    assert_eq!(["variant", "numbers", "sum"].map(|key| stated(&entry, key)), ["semi", "any", "3"]);
    assert_eq!(entry.solution.unwrap().text.marks().len(), 4);
}
