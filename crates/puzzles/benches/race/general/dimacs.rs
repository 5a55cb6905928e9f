//! A board as CNF, for a solver that answers in the form of the SAT competitions.

use std::collections::HashSet;
use std::time::Duration;

use super::Verdict;
use super::choices::Model;
use crate::Result;
use crate::arguments::Peer;
use crate::board::{Board, Kind};
use crate::process::{Clock, Program};

/// "At most one" of up to this many literals is a clause for each pair, which needs no new
/// variables. A longer list takes the product encoding, which has fewer clauses.
const MAX_PAIRWISE: usize = 20;

/// The time is that of the whole process, as ours is.
pub(super) fn solve(
    peer: &Peer,
    board: &Board,
    known: &[Vec<i32>],
    limit: Duration,
    clock: Clock,
) -> Result<(Verdict, Duration)> {
    if board.rules.kind == Kind::MagicSquare {
        return Err("magic squares have no CNF here: use --cp-sat".into());
    }
    let model = Model::new(board, known);
    let file = tempfile::Builder::new().suffix(".cnf").tempfile()?;
    std::fs::write(&file, Formula::new(&model).text())?;
    let program = Program::peer(peer, &[("{limit}", limit.as_secs_f64().to_string())]);
    let done = program.run(Some(file.path()), (limit, 1), clock)?;
    let after = |tag| done.output.lines().filter_map(move |line| line.strip_prefix(tag));
    let verdict = match after("s ").next().map(str::trim) {
        _ if done.was_killed || done.time > limit => Verdict::GaveUp,
        Some("SATISFIABLE") => {
            let literals = after("v ").flat_map(str::split_whitespace).map(str::parse);
            let literals = literals.collect::<std::result::Result<HashSet<i32>, _>>()?;
            Verdict::Solution(model.decode(board, |variable| literals.contains(&variable)))
        }
        Some("UNSATISFIABLE") => Verdict::Unsolvable,
        Some(_) => Verdict::GaveUp,
        None => return Err(format!("it wrote no `s` line\n{}", done.complaint).into()),
    };
    Ok((verdict, done.time))
}

struct Formula {
    variables: i32,
    clauses: Vec<Vec<i32>>,
}

impl Formula {
    fn new(model: &Model) -> Self {
        let mut formula =
            Self { variables: model.variable_count() as i32, clauses: model.clauses.clone() };
        for group in &model.exactly_one {
            formula.clauses.push(group.clone());
            formula.at_most_one(group);
        }
        formula
    }

    fn at_most_one(&mut self, literals: &[i32]) {
        if literals.len() <= MAX_PAIRWISE {
            for (index, &first) in literals.iter().enumerate() {
                self.clauses.extend(literals[..index].iter().map(|&second| vec![-first, -second]));
            }
            return;
        }
        // The literals stand in a table, of which at most one row and one column are in use.
        let width = literals.len().isqrt();
        let [rows, columns] = [literals.len().div_ceil(width), width].map(|count| {
            self.variables += count as i32;
            Vec::from_iter(self.variables + 1 - count as i32..=self.variables)
        });
        for (index, &literal) in literals.iter().enumerate() {
            let lines = [rows[index / width], columns[index % width]];
            self.clauses.extend(lines.map(|line| vec![-literal, line]));
        }
        self.at_most_one(&rows);
        self.at_most_one(&columns);
    }

    fn text(&self) -> String {
        let mut text = format!("p cnf {} {}\n", self.variables, self.clauses.len());
        for clause in &self.clauses {
            text.extend(clause.iter().map(|literal| format!("{literal} ")));
            text += "0\n";
        }
        text
    }
}
