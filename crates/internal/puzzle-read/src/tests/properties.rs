//! Seeded properties: no input panics or swells, and a slip never yields another puzzle.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;

/// What files are made of, for splicing into them.
const PIECES: [&str; 40] = [
    "\n",
    "\n\n",
    "\r",
    " ",
    "\t",
    ",",
    ";",
    "|",
    "/",
    "#",
    "-",
    "---",
    "+",
    ".",
    "0",
    "7",
    "16",
    "99999999999999999999",
    "x",
    "G",
    "é",
    "\u{a0}",
    "…",
    "│",
    "┌",
    "└",
    "[",
    "]",
    "{",
    "}",
    "\"",
    "'",
    "\"\"\"",
    "\\",
    "=",
    ":",
    "<",
    "3x3:",
    "Solution\n",
    "4×4 Sudoku\n",
];

/// One small file in each format.
fn samples() -> Vec<String> {
    let drawn = board(&only_entry(PUZZLE)).unwrap().to_string();
    vec![
        format!("{PUZZLE} 2.3\n{PUZZLE}\n"),
        format!("Grid 1\n9\n{}", grid(PUZZLE, " ", "-").repeat(2)),
        drawn.replace('.', " "),
        drawn,
        grid(PUZZLE, ",", ""),
        "1..4..1..1..4..1\n".repeat(16),
        format!("kind,title,puzzle\nsudoku,\"a,b\",{PUZZLE}\n"),
        format!(
            "[puzzle]\nsize = 9\nmeta = {{ a = [1] }}\ngrid = \"\"\"\n{}\"\"\"\n",
            grid(PUZZLE, "\\t", ".")
        ),
        "b = [[1, 0], ['.', None]]".to_owned(),
        r#"{"symbols":"1-4","puzzle":[[1,2],[3,4]],"blocked":[[1,1]],"solution":"1\n2"}"#
            .to_owned(),
        format!("<opensudoku><game data=\"{PUZZLE}\"/></opensudoku>"),
        "2x2x:1_2k3a4".to_owned(),
        "4\n2\n1 2 3\n4 4 1\n".to_owned(),
        "   1 __\n__ -1 4\n\n# 0 #\n".to_owned(),
        "n = 2; % size\nb = [| 1, 2, _, _ | 3, _, _, 2 | 2, _, _, 3 | _, _, 2, 1 |];\nf('é')"
            .to_owned(),
        "b:\n  - [1, 0, 0, 0]\n  - [0, 0, 0, 0]\n  - '0 0 0 0'\n  - [0, 0, 0, 2]\n".to_owned(),
        format!("[{}{{}}]", r#"{"v":1,"row":0,"col":1},"#.repeat(15)),
        format!("https://example.org/?a=%41&s={PUZZLE}"),
        "version = 1\n[[puzzle]]\nsize = 4\n[meta]\na = 1\n[puzzle.meta]\n[[puzzle]]\nsize = 4\n"
            .to_owned(),
        "puzzle = [{ size = 4 }, { size = 6 }]\nversion = 1".to_owned(),
        "T: 4×4 Sudoku, symbols 1234\n┌───┐\n│[1]│\n└───┘\n".to_owned(),
    ]
}

fn damaged_file() -> impl Strategy<Value = Vec<u8>> {
    let edits =
        prop::collection::vec((any::<Index>(), 0..6_usize, select(&PIECES[..]), 0..4_usize), 1..6);
    (select(samples()), edits).prop_map(|(sample, edits)| {
        let mut file = sample.into_bytes();
        for (at, removed, piece, times) in edits {
            let at = at.index(file.len() + 1);
            file.splice(at..file.len().min(at + removed), piece.repeat(times).into_bytes());
        }
        file
    })
}

/// Reads the file as a Sudoku and as a Numbrix, and holds what comes out against its size.
fn read_within_bounds(file: &[u8]) -> Result<(), TestCaseError> {
    let lines = 2 + file.iter().filter(|byte| b"\r\n".contains(byte)).count();
    for kind in [SUDOKU, NUMBRIX] {
        let found = entries(file, &options(kind));
        let grids = found.iter().flatten().flat_map(|entry| &entry.grid);
        // A letter of a Solo id stands for up to 26 cells, and a list of clues states its size.
        let grids = grids.filter(|grid| !grid.is_placed);
        prop_assert!(grids.map(|grid| grid.text.marks().len()).sum::<usize>() <= 26 * file.len());
        prop_assert!(found.len() <= file.len() + 1);
        for error in
            found.into_iter().filter_map(|found| found.and_then(|entry| board(&entry)).err())
        {
            prop_assert!((1..=lines).contains(&error.line()) && error.column() >= 1, "{error}");
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(3),
        failure_persistence: None,
        cases: 4000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_gives_entries_or_errors(file in damaged_file()) {
        read_within_bounds(&file)?;
    }

    #[test]
    fn so_does_a_jumble(pieces in prop::collection::vec(select(&PIECES[..]), 0..40)) {
        read_within_bounds(pieces.concat().as_bytes())?;
    }

    #[test]
    fn a_cell_more_or_less_is_always_an_error(
        gap in select(&["", " ", ","][..]),
        blank in select(&[".", "-", "*", "0"][..]),
        row in 0..9_usize,
        is_longer: bool,
    ) {
        let mut rows = rows(PUZZLE, gap, blank);
        if is_longer { rows[row] += &format!("{gap}{blank}") } else { rows[row].replace_range(..1 + gap.len(), "") }
        let found = sudokus(format!("{}\n\n{}", rows.join("\n"), grid(PUZZLE, gap, blank)));
        prop_assert!(found[0].starts_with(&format!("{}:", row + 1)), "{found:?}");
        prop_assert_eq!(&found[1..], [PUZZLE]);
    }
}
