//! Grids of numbers: blanks and holes, gaps and stray separators, and lists of clues.

use super::*;

/// The marks with every blank as a dot.
fn plain(file: &str, options: &Options) -> Vec<String> {
    let is_blank = |mark: &str| ["", "0", "00", "-1", "_", "__", "-", "*"].contains(&mark);
    let row = |row: &str| {
        row.split(' ')
            .map(|mark| if is_blank(mark) { "." } else { mark })
            .collect::<Vec<_>>()
            .join(" ")
    };
    boards(file, options)
        .iter()
        .map(|board| board.split('/').map(row).collect::<Vec<_>>().join("/"))
        .collect()
}

fn path(file: &str) -> Vec<String> {
    plain(file, &options(NUMBRIX))
}

fn magic(file: &str) -> Vec<String> {
    plain(file, &options(MAGIC))
}

const HOLED: &str = "x 1 . ./. . 6 x/10 . . .";

#[test]
fn the_largest_number_tells_holes_from_blanks() {
    let pairs = [
        ("0", "-1"),
        ("-1", "0"),
        ("__", "."),
        (".", "_"),
        ("-", "*"),
        ("?", "#"),
        ("??", "XX"),
        ("0", "-2"),
        ("00", "##"),
        (".", "@"),
    ];
    for (blank, hole) in pairs {
        let rows = || {
            HOLED.split('/').map(|row| {
                row.split(' ').map(|mark| match mark {
                    "." => blank,
                    "x" => hole,
                    _ => mark,
                })
            })
        };
        let text = |gap: &str| {
            rows().map(|row| row.collect::<Vec<_>>().join(gap) + "\n").collect::<String>()
        };
        let list = format!("{:?}", rows().map(Iterator::collect).collect::<Vec<Vec<_>>>());
        let toml = format!("grid = {list}");
        all_give(
            [text(" "), text(","), format!("3 4\n{}", text("\t")), list, toml],
            path,
            &[HOLED],
        );
    }
    all_give(
        ["[XX][ 1][??][??]\n[??][??][ 6][XX]\n[10][??][??][??]\n", ",1,0,0\n0,0,6,\n10,0,0,0\n"],
        path,
        &[HOLED],
    );
    all_give(["# # # #\n# 1 . #\n# 4 . #\n# # # #\n"], path, &["x x x x/x 1 . x/x 4 . x/x x x x"]);
    all_give(["# 1 2 3\n# 6 5 4\n1 . .\n. . 4\n"], path, &["1 . ./. . 4"]);
}

#[test]
fn marks_that_nothing_settles_stay_blanks_with_a_note() {
    for file in ["1 0 -1\n0 0 5\n-1 0 0\n", "1 0 0\n-1 -1 4\n"] {
        let entry = entries(file.as_bytes(), &options(NUMBRIX)).remove(0).unwrap();
        assert!(!marks(&entry).contains('x') && entry.note.unwrap().contains("--blocked"));
    }
    let stated = with(NUMBRIX, |options| options.marks.add_blocked("0"));
    assert_eq!(plain("1 0 0\n-1 -1 4\n", &stated), ["1 x x/. . 4"]);
    let swapped = with(NUMBRIX, |options| {
        options.marks.add_blocked(".");
        options.marks.add_blank("x +");
    });
    assert_eq!(plain("+ + +\n. x 1\n", &swapped), [". . ./x . 1"]);
    all_give(["1 @ .\n. . 3\n", "1 B .\n. . 5\n"], path, &["…--blank or --blocked"]);
    all_give(["x 1 6\n3 5 7\n4 9 2\n"], magic, &["…--blank"]);
}

#[test]
fn a_solution_has_the_holes_of_its_puzzle() {
    let file = "1 0 -1\n0 0 5\nSolution\n1 2 -1\n3 4 5\n";
    let entry = entries(file.as_bytes(), &options(NUMBRIX)).remove(0).unwrap();
    assert_eq!(marks(&Entry::of(entry.solution.unwrap())), "1 2 x/3 4 5");
}

#[test]
fn holes_may_be_left_out_of_rows_that_line_up() {
    let files = ["    1  .  .\n .  .  6\n10  .  .  .\n", "   1  __ __\n__ __ 6\n10 __ __ __\n"];
    all_give(files, path, &[HOLED]);
    all_give(["    1  2\n .  .  .  .\n .  .  . 10\n"], path, &["x 1 2 x/. . . ./. . . 10"]);
    // A cell that is only missing, and a honeycomb.
    assert_eq!(path("1 . .\n. .\n. . 9\n"), ["1 . ./. ./. . 9"]);
    assert!(!path("  1   .\n.   .   .\n  .   7\n")[0].contains('x'));
}

#[test]
fn gaps_and_stray_separators_change_no_board() {
    let files = [
        "1 . .\n\n. 5 .\n\n. . 9\n",
        "3\n\n1 ? ?\n\n? 5 ?\n\n? ? 9\n\n",
        "1,,,\n,5,,\n,,9,\n",
        "1,0,0,\n0,5,0\n0,0,9,,\n",
        ",1,0,0\n,0,5,0\n,0,0,9\n",
        "1;;0;0\n0;5;0\n0;0;9\n",
        "1 . . #1\n. 5 .\n. . 9 #2\n",
        "3 3\n1 . .\n. 5 .\n. . 9\n",
    ];
    all_give(files, path, &["1 . ./. 5 ./. . 9"]);
    all_give(files, magic, &["1 . ./. 5 ./. . 9"]);
    let two = "1 . .\n\n. 5 .\n\n. . 9\n\n\n9 . .\n\n. 5 .\n\n. . 1\n";
    all_give([two], path, &["1 . ./. 5 ./. . 9", "9 . ./. 5 ./. . 1"]);
    all_give(
        [two, &two.replace("\n\n\n", "\n\n")],
        magic,
        &["1 . ./. 5 ./. . 9", "9 . ./. 5 ./. . 1"],
    );
    all_give(["1 . 3\n\n3 . .\n"], path, &["1 . 3", "3 . ."]);
    all_give(["2 5 3\n1 . . . 5\n. . . . 6\n"], path, &["1 . . . 5/. . . . 6"]);
}

#[test]
fn clues_are_read_under_any_usual_line_of_sizes() {
    let tops = [
        "4",
        "4 4",
        "4x4",
        "4\n2",
        "4 2",
        "4 4 2",
        "4 4\n2",
        "Monday\n4\n# clues",
        "4\nrow,col,value",
    ];
    let lists = [
        "1 2 7\n4 4 16\n",
        "0,1,7\n3,3,16\n",
        "(1, 2, 7)\n(4, 4, 16)\n",
        "r1c2=7\nr4c4=16\n0 0 0\n",
    ];
    let files = || tops.iter().flat_map(|top| lists.map(|list| format!("{top}\n{list}")));
    let board = ". 7 . ./. . . ./. . . ./. . . 16";
    for kind in [NUMBRIX, MAGIC] {
        let stated = with(kind, |options| options.layout = Some(Layout::Clues));
        all_give(files(), |file| boards(file, &stated), &[board]);
        all_give(
            files().filter(|file| !file.starts_with("4 4 2")),
            |file| boards(file, &options(kind)),
            &[board],
        );
        let others =
            ["4\nvalue,x,y\n7,2,1\n16,4,4\n", r#"{"size": 4, "clues": [[1, 2, 7], [4, 4, 16]]}"#];
        all_give(others, |file| boards(file, &stated), &[board]);
    }
    all_give(["2 3\n1 1 1\n2 3 4\n1 3 3\n2 1 6\n"], path, &["1 . 3/6 . 4"]);
    all_give(["2\n1 1 1\n2\n2 2 4\n0\n"], magic, &["1 ./. .", ". ./. 4"]);
}

#[test]
fn a_sudoku_s_clues_need_no_size() {
    let cells = PUZZLE.chars().enumerate().filter(|&(_, digit)| digit != '.');
    let list: String =
        cells.map(|(cell, digit)| format!("{} {} {digit}\n", cell / 9 + 1, cell % 9 + 1)).collect();
    all_give(
        ["", "9\n", "3\n", "21\n", "9 21\n", "3 3\n", "9 9\n", "row col val\n"]
            .map(|top| format!("{top}{list}")),
        as_sudokus,
        &[PUZZLE],
    );
}

#[test]
fn a_faulty_list_of_clues_is_refused() {
    let stated = with(NUMBRIX, |options| options.layout = Some(Layout::Clues));
    let faults = [
        ("5\n3\n1 1 1\n2 2 5\n", "…3 clues are announced, and 2 follow"),
        ("3\n1 1 1\n4 1 2\n", "…3:1: this clue is outside"),
        ("3\n0 1 1\n3 1 2\n", "…3:1: this clue is outside"),
        ("3\n1 1 1\n1 1 2\n", "…line 2 has given"),
        ("3\n1 1 1\n2 2\n3 3 9\n", "…3:1: a clue is"),
        ("3\nNaN 1 1\n2 2 5\n", "…2:1: a clue is"),
        ("row,col,value\nNaN,1,1\n2,2,5\n", "…2:1: a clue is"),
        ("1 1 1\n2 2 5\n", "…--size"),
        ("99999\n1 1 1\n", "…at most 10,000 cells"),
    ];
    for (file, error) in faults {
        all_give([file], |file| boards(file, &stated), &[error]);
    }
    let (file, grid) = (
        "3\n3\n1 1 1\n2 2 5\n3 3 9\n",
        with(NUMBRIX, |options| options.layout = Some(Layout::Grid)),
    );
    all_give([file], path, &["1 . ./. 5 ./. . 9"]);
    all_give([file], |file| boards(file, &grid), &["1 1 1/2 2 5/3 3 9"]);
    all_give(["1 1 16\n2 2 5\n3 3 9\n4 4 1\n"], magic, &["…--layout clues"]);
}

#[test]
fn a_flat_list_of_numbers_is_folded() {
    let files = [
        "n = 3;\nclue = array2d(1..n, 1..n, [1, 0, 0, 0, 5, 0, 0, 0, 9]);",
        "A = [1 0 0; 0 5 0; 0 0 9];",
        "moves = [(0, 1), (1, 0)]\nsize = 3\nb = [[1, 0, 0], [0, 5, 0], [0, 0, 9]]\nprint(solve(b))\n",
        r#"{"puzzle": [1, 0, 0, 0, 5, 0, 0, 0, 9]}"#,
        r#"{"n": 3, "data": [[1, null, null], [null, 5, null], [null, null, 9]]}"#,
        "kind: numbrix\ngrid: |\n  1 . .\n  . 5 .\n  . . 9\n",
    ];
    all_give(files, path, &["1 . ./. 5 ./. . 9"]);
}
