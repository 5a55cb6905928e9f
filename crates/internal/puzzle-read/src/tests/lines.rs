//! Files with one puzzle a line.

use super::*;

fn is_lines(head: &str) -> bool {
    matches!(sniff(head.as_bytes(), false, None, &options(SUDOKU)), Sniff::Lines(_))
}

#[test]
fn notes_beside_a_puzzle_are_not_cells() {
    let (zeros, spaced) = (PUZZLE.replace('.', "0"), rows(PUZZLE, " ", "-").join(" "));
    let lines = [
        format!("{PUZZLE} 2.3"),
        format!("{PUZZLE}\tED=7.1/1.2/1.2 # 21 clues"),
        format!("0045129077310045 {zeros}  1.2\r"),
        format!("{PUZZLE}:1:{SOLUTION}"),
        format!("{SOLUTION},{PUZZLE};set-07"),
        format!("\"{PUZZLE}\""),
        format!("Inkala\u{a0}{}", PUZZLE.replace('.', "–")),
        rows(PUZZLE, "", ".").join(" "),
        rows(PUZZLE, "", ".").join("/"),
        rows(PUZZLE, ",", "0").join(","),
        format!("{spaced} # 2.3"),
        spaced,
    ];
    for line in &lines {
        assert!(is_lines(&format!("{line}\n")), "{line}");
    }
    assert_eq!(sudokus(format!("\u{feff}# week 12\n\n{}", lines.join("\n"))), [PUZZLE; 12]);
}

#[test]
fn a_damaged_line_keeps_its_place_among_the_others() {
    let file = format!(
        "{}\n{PUZZLE}\nunsolvable\n{},{SOLUTION}\n{PUZZLE} {PUZZLE}\n",
        &PUZZLE[..40],
        &PUZZLE[1..]
    );
    let expected = [
        "1:40: 40 cells, 81 needed",
        PUZZLE,
        "3:1: `unsolvable` is not a puzzle",
        "4:80: 80 cells, 81 needed",
        "5:83: a second puzzle starts here; give each its own line",
    ];
    assert!(is_lines(&file));
    assert_eq!(sudokus(file), expected);
}

#[test]
fn a_title_or_a_count_at_the_top_is_passed_over_with_a_note() {
    for top in ["49151", "2", "Hard puzzles"] {
        let file = format!("{top}\n{PUZZLE}\n{PUZZLE}\n");
        let Sniff::Lines(format) = sniff(file.as_bytes(), true, None, &options(SUDOKU)) else {
            panic!()
        };
        assert!(format.note().unwrap().contains(top));
        assert_eq!(sudokus(file), [PUZZLE; 2]);
    }
}

#[test]
fn qqwing_s_statistics_are_no_puzzles() {
    let remarks = "The solution to the puzzle is unique.\nNumber of Givens: 21\nDifficulty: Expert";
    let file = format!("{PUZZLE}\n{remarks}\n{PUZZLE}\n2 puzzles generated in 0.07 seconds.\n");
    assert_eq!(sudokus(file), [PUZZLE; 2]);
}

#[test]
fn no_row_of_a_table_and_no_numbered_line_is_dropped() {
    for first in ["1,", "1,n/a", "oops"] {
        let found = sudokus(format!("id,puzzle\n{first}\n#2,{PUZZLE}\n3,{PUZZLE}\n"));
        assert!(found[0].starts_with("2:") && found[1..] == [PUZZLE; 2], "{found:?}");
    }
    assert_eq!(
        sudokus(format!("Puzzle #1: {PUZZLE}\n{PUZZLE}\nPuzzle #3: {PUZZLE}\n")),
        [PUZZLE; 3]
    );
    assert_eq!(sudokus(format!("Sudoku, easy\n{}", grid(PUZZLE, ",", ""))), [PUZZLE]);
}

#[test]
fn a_solution_beside_a_puzzle_goes_with_it() {
    for file in [format!("{PUZZLE}:1:{SOLUTION}"), format!("{PUZZLE}\nSolution\n{SOLUTION}\n")] {
        assert_eq!(
            only_entry(&file).solution.unwrap().text.marks().next().unwrap().text(),
            SOLUTION
        );
    }
}

#[test]
fn a_table_has_its_puzzle_in_any_column() {
    let tables = [
        format!("quizzes,solutions\n{PUZZLE},{SOLUTION}\n"),
        format!("Solution;Puzzle;\n{SOLUTION};{PUZZLE};\n"),
        format!("id,note,puzzle\n7,\"a, \"\"b\"\"\",\"{PUZZLE}\"\n"),
        format!("id,note,puzzle\n7,\"two\nlines\",{PUZZLE}\n"),
        format!("Week 1,\n,\npuzzle,solution\n{PUZZLE},{SOLUTION}\n"),
        format!("puzzle,cells\n7,{PUZZLE}\n"),
        format!("first\tsecond\n{PUZZLE}\t{SOLUTION}\n"),
    ];
    for table in tables {
        assert_eq!(sudokus(&table), [PUZZLE], "{table}");
    }
    assert_eq!(
        sudokus(format!("puzzle,solution\n{PUZZLE},\n,{SOLUTION}\n"))[1],
        "3:1: there is no puzzle in this record; --field names where it is"
    );
}

#[test]
fn the_quick_look_at_a_line_agrees_with_reading_it() {
    for header in ["", "id,puzzle,solution\n"] {
        let file = format!("{header}1,{PUZZLE},{SOLUTION}\n\n# {PUZZLE}\n-----\n2,{PUZZLE}\r\n");
        let Sniff::Lines(format) = sniff(file.as_bytes(), true, None, &options(SUDOKU)) else {
            panic!()
        };
        for line in file.split('\n').map(str::as_bytes) {
            let read =
                format.read_line(line, 1, &options(SUDOKU)).map(|found| marks(&found.unwrap()));
            assert_eq!(format.holds_puzzle(line), read.is_some());
            assert_eq!(
                format.nine_field(line).map(|field| &field[..]),
                read.as_ref().map(String::as_bytes)
            );
        }
    }
}

#[test]
fn sixteen_lines_of_sixteen_are_one_board_unless_a_size_says_otherwise() {
    let small = "1..4..1..1..4..1\n";
    assert_eq!(sudokus(small.repeat(3)), [small.trim(); 3]);
    assert_eq!(sudokus(small.repeat(17)), [small.trim(); 17]);
    assert!(only_entry(&small.repeat(16)).note.unwrap().contains("--size 4"));
    let mut sized = options(SUDOKU);
    sized.size = Some((4, 4));
    assert_eq!(entries(small.repeat(16).as_bytes(), &sized).len(), 16);
    assert!(matches!(sniff(small.as_bytes(), false, None, &sized), Sniff::Lines(_)));
    assert!(matches!(sniff(small.as_bytes(), false, None, &options(SUDOKU)), Sniff::NeedMore));
    assert_eq!(sudokus(format!("{}\n{PUZZLE}\n", ".".repeat(16))).len(), 2);
}

#[test]
fn other_kinds_end_their_rows_with_slashes() {
    assert_eq!(paths("1 . / . 3\n1 2 3/6 5 4\n"), ["1 ./. 3", "1 2 3/6 5 4"]);
}

#[test]
fn solo_ids_give_boxes_and_diagonals() {
    let entry = only_entry("2x3x:1_2z3e4a\n");
    assert_eq!(entry.header.kind.as_ref().unwrap().value, "xsudoku");
    assert_eq!(format!("{:#}", board(&entry).unwrap()), format!("12{}3.....4.", ".".repeat(26)));
    assert_eq!(sudokus("2x2:1_2c\n"), ["1:1: 5 cells, 16 needed"]);
    assert!(sudokus("3x3k:zzzc,a_a\n")[0].contains("edges"));
}

#[test]
fn an_overlong_line_is_refused_by_name() {
    assert_eq!(sudokus("1".repeat(2 << 20)), ["1:1: a line of this file is at most 1 MiB"]);
}
