//! Plain grids, one after another.

use super::*;

const SMALL: &str = "1..4..1..1..4..1";

fn drawn(line: &str) -> String {
    board(&only_entry(line)).unwrap().to_string() + "\n"
}

#[test]
fn what_stands_above_a_grid_is_not_a_row() {
    let tops = [
        "Grid 01",
        "Wednesday",
        "puzzle_7",
        "No. 5",
        "7.",
        "2020-01-02",
        "9",
        "9 9",
        "9x9",
        "3\n1",
        "Easy\n----",
        "Easy\n=========\n",
        "#DClub night 3\n#B01-02-2020",
        "[Puzzle]",
        "Café (2 stars)",
        "% note",
        "my_puzzle_1",
        "hard-ones",
        "```text",
        "-----------\n",
    ];
    for top in tops {
        for body in
            [grid(PUZZLE, "", "."), grid(PUZZLE, " ", "0"), grid(PUZZLE, ",", ""), drawn(PUZZLE)]
        {
            assert_eq!(
                sudokus(format!("{top}\n{body}{top}\n{body}")),
                [PUZZLE; 2],
                "{top}\n{body}"
            );
        }
    }
    assert_eq!(only_entry(&format!("Café 1\n{}", drawn(PUZZLE))).title.unwrap(), "Café 1");
}

#[test]
fn rows_join_until_they_are_square() {
    let nine = grid(PUZZLE, "", ".");
    let banded =
        rows(PUZZLE, " ", "-").chunks(3).map(|band| band.join("\n") + "\n\n").collect::<String>();
    assert_eq!(sudokus(nine.repeat(5)), [PUZZLE; 5]);
    assert_eq!(sudokus(drawn(PUZZLE).repeat(3)), [PUZZLE; 3]);
    assert_eq!(sudokus(grid(PUZZLE, "", " ")), [PUZZLE]);
    assert_eq!(sudokus(rows(PUZZLE, "\n", "-").join("\n")), [PUZZLE]);
    assert_eq!(sudokus(format!("{nine}\x1a\n")), [PUZZLE]);
    assert_eq!(sudokus(banded.repeat(2)), [PUZZLE; 2]);
    assert_eq!(sudokus(nine.replace('\n', "\n\n")), [PUZZLE]);
    assert_eq!(
        sudokus(format!("{}\n{nine}{PUZZLE}\n", grid(SMALL, " ", "_"))),
        [SMALL, PUZZLE, PUZZLE]
    );
    assert_eq!(sudokus(format!("{PUZZLE}\n\n{nine}")), [PUZZLE; 2]);
    assert_eq!(sudokus(format!("First\n{PUZZLE}\nSecond\n{PUZZLE}\n")), [PUZZLE; 2]);
    assert_eq!(sudokus(rows(PUZZLE, "\n", "0").join("\n")), [PUZZLE]);
    assert_eq!(sudokus([&PUZZLE[..27], &PUZZLE[27..54], &PUZZLE[54..]].join("\n")), [PUZZLE]);
    assert_eq!(sudokus(vec![grid(PUZZLE, ",", ""); 10].join(",,,,,,,,\n")), [PUZZLE; 10]);
}

#[test]
fn a_missing_row_never_shifts_the_boards_after_it() {
    let nine = grid(PUZZLE, "", ".");
    let short = &nine[10..];
    assert_eq!(
        sudokus(format!("{short}\n{nine}")),
        ["8:1: the grid has 8 rows of 9 cells, 9 rows needed", PUZZLE]
    );
    assert_eq!(sudokus(format!("{nine}.........\n\n{nine}"))[1..], [PUZZLE]);
    let unbroken =
        "1:1: 26 rows follow with nothing between them, and do not divide into boards of 9";
    assert_eq!(sudokus(format!("{short}{nine}{nine}")), [unbroken]);
}

#[test]
fn a_spreadsheet_s_margins_are_not_cells() {
    let (sheet, gap) = (grid(PUZZLE, ";", ""), ";;;;;;;;\n");
    let banded: Vec<String> =
        rows(PUZZLE, ";", "").chunks(3).map(|band| band.join("\n") + "\n").collect();
    let trailing = sheet.replace('\n', ";\n");
    for file in [
        format!("Week 1{gap}{gap}{sheet}"),
        format!("{sheet}{gap}{gap}"),
        banded.join(gap),
        trailing,
    ] {
        assert_eq!(sudokus(&file), [PUZZLE], "{file}");
    }
    let inset: String = format!("{gap}{sheet}").lines().map(|row| format!(";{row}\n")).collect();
    assert!(sudokus(inset)[0].starts_with("1:1: this is a 10×10 board, or a 9×9 one"));
    assert!(sudokus(sheet.replacen('8', "n/a", 1))[0].starts_with("1:1: `n/a` is not"));
}

#[test]
fn coordinates_are_not_cells() {
    let labelled = |gap: &str, labels: &str| -> String {
        let rows = labels.chars().zip(rows(PUZZLE, gap, "0"));
        rows.map(|(label, row)| format!("{label}{gap}{row}\n")).collect()
    };
    let files = [
        format!(",0,1,2,3,4,5,6,7,8\n{}", labelled(",", "012345678")),
        format!("  1 2 3 4 5 6 7 8 9\n{}", labelled(" ", "ABCDEFGHI")),
        format!("c0,c1,c2,c3,c4,c5,c6,c7,c8\n{}", grid(PUZZLE, ",", "0")),
        format!("A,B,C,D,E,F,G,H,I\n{}", grid(PUZZLE, ",", "")),
    ];
    for file in files {
        assert_eq!(sudokus(&file), [PUZZLE], "{file}");
    }
    assert!(sudokus(format!("123456789\n{}", grid(PUZZLE, "", ".")))[0].contains("10 rows"));
}

#[test]
fn pencil_marks_and_double_bars_are_read() {
    let tabled: String =
        rows(PUZZLE, " | ", " ").iter().map(|row| format!("|| {row} ||\n")).collect();
    for file in [grid(PUZZLE, " ", "123456789"), grid(PUZZLE, " ", "{12}"), tabled] {
        assert_eq!(sudokus(&file), [PUZZLE], "{file}");
    }
}

#[test]
fn rows_of_letters_are_not_titles() {
    let letter =
        |cell: usize| char::from(b'a' + ((cell / 25 % 5 * 5 + cell / 125 + cell) % 25) as u8);
    let line: String = (0..625).map(letter).collect();
    assert_eq!(sudokus(format!("Letters\n{}", grid(&line, "", "."))), [line.as_str()]);
    let upper = line.to_uppercase();
    assert_eq!(sudokus(grid(&upper, "", ".")), [upper]);
}

#[test]
fn a_labelled_solution_and_saved_progress_are_no_second_puzzle() {
    let (puzzle, solution) = (grid(PUZZLE, "", "."), grid(SOLUTION, "", "."));
    assert!(only_entry(&format!("{puzzle}\nSolution:\n{solution}")).solution.is_some());
    assert_eq!(sudokus(format!("[Puzzle]\n{puzzle}[State]\n{solution}")), [PUZZLE]);
}

#[test]
fn every_encoding_gives_the_same_board() {
    let text = format!("Café\n{}", grid(PUZZLE, "\u{a0}", "–"));
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let legacy =
        text.chars().map(|character| if character == '–' { 0x96 } else { character as u8 });
    let files = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.replace('\n', "\r").into_bytes(),
        legacy.collect(),
        marked.into_bytes(),
    ];
    for file in files {
        assert_eq!(sudokus(&file), [PUZZLE]);
        assert_eq!(
            entries(&file, &options(SUDOKU))[0].as_ref().unwrap().title.as_deref(),
            Some("Café")
        );
    }
    assert_eq!(sudokus(b"\x89PNG\r\n\x1a\n\0\0"), ["1:1: this is a binary file, not text"]);
    assert_eq!(sudokus(""), ["1:1: the file is empty"]);
    assert_eq!(sudokus("# nothing\nto see\n"), ["1:1: there is no puzzle in this file"]);
}

#[test]
fn an_empty_line_ends_a_board_of_another_kind() {
    assert_eq!(paths("1 . 3\n. . .\n\nNext\n. x 1\n"), ["1 . 3/. . .", ". x 1"]);
    assert_eq!(paths("1 2\n4 3\n\n1\n"), ["1 2/4 3", "1"]);
    assert_eq!(paths("1 2 3\n6 oops 4\n# 2 1\n7 8\n"), ["1 2 3/6 oops 4/x 2 1/7 8"]);
}

#[test]
fn a_line_of_sizes_is_held_against_the_board() {
    assert_eq!(
        paths("2 3\n1 . 3\n. . .\n3\n1 . .\n. . .\n. . 9\n"),
        ["1 . 3/. . .", "1 . ./. . ./. . 9"]
    );
    assert_eq!(
        paths("3\n1 . 3\n. . .\n"),
        ["1:1: this line is read as a size, but the grid below it is 2×3"]
    );
    let tall = only_entry(&format!("3 2\n{}", "......\n".repeat(6)));
    assert_eq!(tall.grid.unwrap().boxes.unwrap().value, (3, 2));
}

#[test]
fn an_oversized_board_is_refused_by_its_limit() {
    let row =
        |side: usize| (1..=side).map(|number| format!("{number} ")).collect::<String>() + "\n";
    for side in [65, 81, 100, 300] {
        let errors = sudokus(row(side).repeat(side));
        assert!(errors.len() == 1 && errors[0].contains("at most 64"), "{side}: {errors:?}");
    }
    assert!(sudokus(format!("{}\n", ". ".repeat(70)).repeat(70))[0].contains("at most 64"));
    let array = |cells| format!("kind = 'sudoku'\ngrid = [{}]", "0, ".repeat(cells));
    assert!(sudokus(array(100_000))[0].contains("at most 64"));
    assert_eq!(sudokus(array(16).replace(' ', &" ".repeat(9000))), [".".repeat(16)]);
    assert_eq!(paths(&row(300).repeat(300)), ["1:1: at most 10,000 cells"]);
}

#[test]
fn every_example_in_the_manual_is_a_solvable_sudoku() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs/formats.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let examples: Vec<&str> =
        manual.split("```text\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() > 10);
    for example in examples {
        for found in entries(example.as_bytes(), &options(SUDOKU)) {
            let board = found.and_then(|entry| board(&entry)).expect(example);
            let solution = board.solve_within(&grid_core::Limits::new()).solution();
            assert!(solution.is_some() && board.grid().filled_count() > 2, "{example}");
        }
    }
}
