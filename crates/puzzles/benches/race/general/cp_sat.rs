//! A board as a model for CP-SAT, in the text form of its `CpModelProto`. `cp_sat.py` solves it.

use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use super::Verdict;
use super::choices::Model;
use crate::board::{BLANK, Board, Kind};
use crate::process::{Clock, Program};
use crate::{Result, geometry};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/race/general/cp_sat.py");

/// The time that Python may take to start and to read a model, which is not charged.
const START: Duration = Duration::from_secs(30);

/// What the script prints.
#[derive(Deserialize)]
struct Response {
    status: Status,
    values: Vec<i32>,
    seconds: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Status {
    Optimal,
    Infeasible,
    Unknown,
}

/// The time is the CPU time of the solver's call alone.
pub(super) fn solve(
    python: &Path,
    board: &Board,
    known: &[Vec<i32>],
    limit: Duration,
) -> Result<(Verdict, Duration)> {
    let choices = (board.rules.kind != Kind::MagicSquare).then(|| Model::new(board, known));
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, choices.as_ref().map_or_else(|| integers(board, known), booleans))?;
    let arguments = [SCRIPT, "{}", &limit.as_secs_f64().to_string()].map(String::from);
    let program = Program::new(python, arguments.to_vec());
    let done = program.run(Some(file.path()), (limit.saturating_add(START), 1), Clock::Wall)?;
    if done.was_killed {
        return Ok((Verdict::GaveUp, limit));
    }
    let Response { status, values, seconds } = serde_json::from_str(&done.output)
        .map_err(|error| format!("its answer cannot be read: {error}\n{}", done.complaint))?;
    let verdict = match (status, choices) {
        (Status::Optimal, Some(model)) => {
            let is_true = |variable: i32| values.get(variable as usize - 1) == Some(&1);
            Verdict::Solution(model.decode(board, is_true))
        }
        (Status::Optimal, None) => {
            let mut cells = board.cells.clone();
            blanks(board).into_iter().zip(values).for_each(|(cell, value)| cells[cell] = value);
            Verdict::Solution(cells)
        }
        (Status::Infeasible, _) => Verdict::Unsolvable,
        (Status::Unknown, _) => Verdict::GaveUp,
    };
    Ok((verdict, Duration::try_from_secs_f64(seconds)?))
}

fn booleans(model: &Model) -> String {
    let mut text = "variables { domain: [0, 1] }\n".repeat(model.variable_count());
    for (name, lists) in [("exactly_one", &model.exactly_one), ("bool_or", &model.clauses)] {
        for list in lists {
            // Here variables count from 0, and the negation of the first is −1.
            let literals = Vec::from_iter(list.iter().map(|&it| if it > 0 { it - 1 } else { it }));
            text += &format!("constraints {{ {name} {{ literals: {literals:?} }} }}\n");
        }
    }
    text
}

/// A magic square: a variable for each blank over the unused numbers, all different, and an
/// equation for each line.
fn integers(board: &Board, known: &[Vec<i32>]) -> String {
    let (side, cells, blanks) = (board.side(), &board.cells, blanks(board));
    let unused = Vec::from_iter((1..=cells.len() as i32).filter(|number| !cells.contains(number)));
    let runs = unused.chunk_by(|low, high| low + 1 == *high);
    let domain = Vec::from_iter(runs.flat_map(|run| [run[0], run[run.len() - 1]]));
    let mut text = format!("variables {{ domain: {domain:?} }}\n").repeat(blanks.len());
    let all: String =
        (0..blanks.len()).map(|index| format!("exprs {{ vars: {index} coeffs: 1 }} ")).collect();
    text += &format!("constraints {{ all_diff {{ {all}}} }}\n");
    for line in geometry::lines(side, true) {
        let givens = line.iter().map(|&cell| cells[cell]).filter(|&number| number != BLANK);
        let need = (side * (cells.len() + 1) / 2) as i64 - givens.map(i64::from).sum::<i64>();
        let open = Vec::from_iter(line.iter().filter_map(|cell| blanks.binary_search(cell).ok()));
        let terms = format!("vars: {open:?} coeffs: {:?}", vec![1; open.len()]);
        text += &format!("constraints {{ linear {{ {terms} domain: [{need}, {need}] }} }}\n");
    }
    for solution in known {
        let values = Vec::from_iter(blanks.iter().map(|&cell| solution[cell]));
        text += &format!("constraints {{ table {{ {all} values: {values:?} negated: true }} }}\n");
    }
    text
}

fn blanks(board: &Board) -> Vec<usize> {
    (0..board.cells.len()).filter(|&cell| board.cells[cell] == BLANK).collect()
}
