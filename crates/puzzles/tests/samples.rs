//! Every sample is solved, by the benchmark's independent rules; and those rules can say no. The
//! variants, which it lacks, are in `command/variants.rs`.

#[expect(dead_code, reason = "the benchmark uses the rest")]
#[path = "../benches/race/board.rs"]
mod board;
#[path = "../benches/race/disguise.rs"]
mod disguise;

use std::path::{Path, PathBuf};
use std::process::Command;

use board::{BLANK, Board, Kind, Rules};
use serde_json::Value;

/// The records for the samples of every kind that the benchmark knows.
fn records(command: &[&str]) -> Vec<Value> {
    let samples: PathBuf = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../puzzles");
    let mut puzzles = Command::new(env!("CARGO_BIN_EXE_puzzles"));
    let kinds = <Kind as clap::ValueEnum>::value_variants().iter();
    let folders = kinds.map(|kind| samples.join(kind.name()));
    let done = puzzles.args(command).args(folders).args(["--format", "json"]).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    serde_json::Deserializer::from_slice(&done.stdout).into_iter().map(Result::unwrap).collect()
}

fn board(record: &Value) -> Board {
    serde_json::from_value::<Rules>(record.clone()).unwrap().into()
}

/// Each sample with its solution and its file's name.
fn solved_samples() -> Vec<(Board, Vec<i32>, String)> {
    let (shown, solved) = (records(&["show"]), records(&["solve"]));
    assert_eq!(shown.len(), solved.len());
    let sample = |(shown, solved): (&Value, &Value)| {
        let rows: Vec<Vec<Option<i32>>> =
            serde_json::from_value(solved["solution"].clone()).unwrap();
        let cells = rows.iter().flatten().map(|cell| cell.unwrap_or(BLANK)).collect();
        (board(shown), cells, shown["source"].to_string())
    };
    shown.iter().zip(&solved).map(sample).collect()
}

#[test]
fn every_sample_is_solved_and_no_spoilt_answer_passes() {
    let samples = solved_samples();
    for kind in <Kind as clap::ValueEnum>::value_variants() {
        assert!(samples.iter().any(|(board, ..)| board.rules.kind == *kind), "no {}", kind.name());
    }
    for (board, solution, source) in samples {
        let folder = format!("{}{}", board.rules.kind.name(), std::path::MAIN_SEPARATOR);
        assert!(source.contains(&folder), "{source} is read as another kind");
        assert_eq!(board.fault(&solution), None, "{source}");

        // With the givens gone, only the rules can object to a swap of the extreme values.
        let empty = Board { cells: vec![BLANK; solution.len()], ..board };
        let open = (0..solution.len()).filter(|&cell| solution[cell] != BLANK);
        let least = open.clone().min_by_key(|&cell| solution[cell]).unwrap();
        let most = open.max_by_key(|&cell| solution[cell]).unwrap();
        let mut spoilt = solution;
        spoilt.swap(least, most);
        assert_ne!(empty.fault(&spoilt), None, "{source}");
    }
}

#[test]
fn a_sample_with_a_grade_has_one_solution() {
    let is_graded = |record: &&Value| {
        let text = std::fs::read_to_string(record["source"].as_str().unwrap()).unwrap();
        text.contains("grade")
    };
    let counted = records(&["count", "--limit", "2"]);
    let graded: Vec<_> = counted.iter().filter(is_graded).collect();
    assert!(!graded.is_empty());
    for record in graded {
        assert_eq!(record["count"], 1, "{}", record["source"]);
    }
}

#[test]
fn a_disguise_keeps_the_rules() {
    let mut rng = search_kit::Rng::new(1);
    let samples = solved_samples();
    let nines: Vec<_> = samples.iter().filter(|(board, ..)| board.is_nine_by_nine()).collect();
    assert!(nines.iter().any(|(board, ..)| board.rules.kind == Kind::Xsudoku));
    for (board, solution, source) in nines {
        let full = Board { cells: solution.clone(), ..board.clone() };
        let answer = disguise::disguised(&full, &mut rng.clone()).cells;
        assert_ne!(&answer, solution);
        assert_eq!(disguise::disguised(board, &mut rng).fault(&answer), None, "{source}");
    }
}
