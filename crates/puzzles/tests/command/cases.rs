//! Small inputs with their right answers. Each folder in `tests/data/cases` lists its own in a
//! `cases.json`, whose keys are the fields of [`Case`].

#[expect(dead_code, reason = "the benchmark uses the rest")]
#[path = "../../benches/race/board.rs"]
mod board;

use std::fs;
use std::path::Path;

use board::{BLANK, Board, Rules};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::support::Ran;
use crate::transcript::{data, run_in};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    file: String,
    /// What the case is about.
    why: String,
    /// `solve` if left out.
    command: Option<String>,
    args: Vec<String>,
    /// The status of every record, or a list with one for each.
    status: Value,
    /// A refusal passes too, if its message holds all these words.
    or_refusal: Option<Vec<String>>,
    /// The whole output of `--format line`.
    lines: Option<Vec<String>>,
    /// Each record's solution, in reading order.
    solutions: Option<Vec<Value>>,
    /// With `kind`, a board to judge one of several solutions by. 0 is a blank, -1 a hole.
    puzzle: Option<Vec<Vec<i32>>>,
    kind: Option<String>,
    count: Option<Value>,
    /// JSON fields that the first record has.
    fields: Map<String, Value>,
    /// Cells that are among its `conflicts`.
    conflicts: Vec<Value>,
    /// Words in the output for people.
    says: Vec<String>,
}

#[test]
fn every_case_gets_its_answer() {
    let (mut tried, mut failures) = (0, Vec::new());
    for folder in fs::read_dir(data("cases")).unwrap().map(|entry| entry.unwrap().path()) {
        if !folder.is_dir() {
            continue;
        }
        let list = fs::read(folder.join("cases.json")).unwrap();
        for case in serde_json::from_slice::<Vec<Case>>(&list).unwrap() {
            tried += 1;
            if let Err(fault) = case.check(&folder) {
                let file = folder.join(&case.file);
                failures.push(format!("{}: {fault} ({})", file.display(), case.why));
            }
        }
    }
    assert!(tried > 0);
    assert!(failures.is_empty(), "{} of {tried} failed:\n{}", failures.len(), failures.join("\n"));
}

impl Case {
    fn run(&self, folder: &Path, flags: &[&str]) -> Ran {
        let start = [self.command.as_deref().unwrap_or("solve"), &self.file];
        let args = self.args.iter().map(String::as_str);
        run_in(folder, start.into_iter().chain(args).chain(flags.iter().copied())).into()
    }

    fn check(&self, folder: &Path) -> Result<(), String> {
        let ran = self.run(folder, &["--format", "json"]);
        let records = ran.records();
        if let (Some(2), Some(words)) = (ran.code, &self.or_refusal) {
            let messages: Vec<_> = records.iter().filter_map(|r| r["message"].as_str()).collect();
            return says(&messages.join(" "), words);
        }

        let statuses = match &self.status {
            Value::Array(statuses) => statuses.clone(),
            status => vec![status.clone(); records.len().max(1)],
        };
        equal("the status", ran.column("status"), json!(statuses))?;
        equal("the exit code", json!(ran.code), json!(statuses.iter().map(exit_code).max()))?;
        self.check_first(&records[0])?;
        if let Some(solutions) = &self.solutions {
            equal("the solution", records.iter().map(solution).collect(), json!(solutions))?;
        }
        if let Some(lines) = &self.lines {
            let ran = self.run(folder, &["--format", "line"]);
            equal("the output", ran.stdout.lines().collect(), json!(lines))?;
        }
        if !self.says.is_empty() {
            let ran = self.run(folder, &[]);
            says(&(ran.stdout + &ran.stderr), &self.says)?;
        }
        Ok(())
    }

    fn check_first(&self, record: &Value) -> Result<(), String> {
        if record["status"] == "error" && record["message"].as_str().is_none_or(str::is_empty) {
            return Err("an error has no message".into());
        }
        if let Some(count) = &self.count {
            equal("the count", record["count"].clone(), count.clone())?;
        }
        for (field, value) in &self.fields {
            equal(field, record[field].clone(), value.clone())?;
        }
        let is_named = |cell| record["conflicts"].as_array().is_some_and(|all| all.contains(cell));
        if let Some(cell) = self.conflicts.iter().find(|&cell| !is_named(cell)) {
            return Err(format!("the conflicts {} lack {cell}", record["conflicts"]));
        }
        let Some(puzzle) = &self.puzzle else { return Ok(()) };
        let cells: Vec<Option<i32>> = serde_json::from_value(solution(record)).unwrap();
        let cells: Vec<_> = cells.iter().map(|cell| cell.unwrap_or(BLANK)).collect();
        board(self.kind.as_deref().unwrap(), puzzle)
            .fault(&cells)
            .map_or(Ok(()), |fault| Err(fault.into()))
    }
}

fn board(kind: &str, puzzle: &[Vec<i32>]) -> Board {
    let given = |&value: &i32| (value > 0).then_some(value);
    let rows: Vec<Vec<_>> = puzzle.iter().map(|row| row.iter().map(given).collect()).collect();
    let mut blocked = Vec::new();
    for (values, row) in puzzle.iter().zip(1..) {
        let holes = values.iter().zip(1..).filter(|&(&value, _)| value < 0);
        blocked.extend(holes.map(|(_, column)| [row, column]));
    }
    let rules = json!({ "kind": kind, "puzzle": rows, "blocked": blocked });
    serde_json::from_value::<Rules>(rules).unwrap().into()
}

fn exit_code(status: &Value) -> i32 {
    match status.as_str().expect("a case has a status") {
        "unsolvable" | "invalid" | "incomplete" | "ambiguous" => 1,
        "error" => 2,
        _ => 0,
    }
}

/// A record's solution, in reading order.
fn solution(record: &Value) -> Value {
    let rows = record["solution"].as_array().into_iter().flatten();
    rows.filter_map(Value::as_array).flatten().cloned().collect()
}

fn equal(what: &str, found: Value, expected: Value) -> Result<(), String> {
    if found == expected { Ok(()) } else { Err(format!("{what} is {found}, not {expected}")) }
}

fn says(text: &str, words: &[String]) -> Result<(), String> {
    let unsaid = words.iter().find(|&words| !text.contains(words));
    unsaid.map_or(Ok(()), |words| Err(format!("no {words:?} in {text}")))
}
