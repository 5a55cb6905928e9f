//! General solvers as contestants: any SAT solver that reads DIMACS, and CP-SAT of OR-Tools.
//!
//! Each gets a process for each board. Writing its model is no part of its time.

mod choices;
mod cp_sat;
mod dimacs;

use std::cell::RefCell;
use std::time::Duration;

use crate::Result;
use crate::arguments::Solving;
use crate::board::Board;
use crate::corpus::Corpus;
use crate::judge::{Answer, Judge};
use crate::process::Clock;
use crate::score::{Contestant, Score};
use crate::solving::Question;

/// What a solver says of a model.
enum Verdict {
    Solution(Vec<i32>),
    Unsolvable,
    GaveUp,
}

/// A solver's verdict on a board that must differ from some solutions, and the time that it took.
type Solver<'a> = Box<dyn Fn(&Board, &[Vec<i32>]) -> Result<(Verdict, Duration)> + 'a>;

pub(crate) fn contestants<'a>(
    corpus: &'a Corpus,
    options: &'a Solving,
    judge: &'a RefCell<Judge<'_>>,
) -> Result<Vec<Contestant<'a>>> {
    let (limit, clock) = (options.common.limit, Clock::for_race(&options.common));
    let mut solvers: Vec<(String, Solver<'a>)> = Vec::new();
    for peer in &options.sat {
        let solve =
            move |board: &Board, known: &[_]| dimacs::solve(peer, board, known, limit, clock);
        solvers.push((peer.name.clone(), Box::new(solve)));
    }
    if let Some(python) = &options.cp_sat {
        let solve = move |board: &Board, known: &[_]| cp_sat::solve(python, board, known, limit);
        solvers.push(("CP-SAT".to_owned(), Box::new(solve)));
    }
    if !solvers.is_empty() && !corpus.is_plain() {
        return Err("--sat and --cp-sat need boards of one kind that plain text can hold".into());
    }
    let contestant = |(name, solver): (String, Solver<'a>)| {
        let run = move || {
            let mut score = Score { boards: corpus.boards.len(), ..Score::default() };
            for (index, board) in corpus.boards.iter().enumerate() {
                let (answer, time) = answer(&solver, board, judge.borrow().question(), limit)?;
                judge.borrow_mut().enter(index, answer, &mut score)?;
                score.time += time;
                score.times.push(time);
            }
            Ok(score)
        };
        Contestant { name, run: Box::new(run) }
    };
    Ok(solvers.into_iter().map(contestant).collect())
}

/// A count takes a run for each solution, and one to show that there is no other. An incremental
/// solver would keep what it has learnt from run to run, so only the longest is charged.
fn answer(
    solver: &Solver<'_>,
    board: &Board,
    question: Question,
    limit: Duration,
) -> Result<(Answer, Duration)> {
    let (mut known, mut longest) = (Vec::new(), Duration::ZERO);
    while known.is_empty() || question != Question::Count(known.len() as u64) {
        let (verdict, time) = solver(board, &known)?;
        longest = longest.max(time);
        match verdict {
            Verdict::GaveUp => return Ok((Answer::GaveUp, limit)),
            Verdict::Unsolvable => break,
            Verdict::Solution(cells) if question == Question::Solution => {
                return Ok((Answer::Solution(cells), longest));
            }
            Verdict::Solution(cells) => {
                if let Some(fault) = board.fault(&cells) {
                    return Err(format!("a solution is wrong: {fault}").into());
                }
                known.push(cells);
            }
        }
    }
    Ok((Answer::Count(known.len().to_string()), longest))
}
