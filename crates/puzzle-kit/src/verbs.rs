//! What each verb does with one puzzle.

mod check;
mod diagnosis;
mod generate;
mod givens;
mod minimize;
mod searcher;
mod solve;

use grid_core::{Analysis, Outcome, ParseError};

pub(crate) use check::Assignment;
pub(crate) use generate::{Made, Run};
pub(crate) use searcher::{Cores, Searcher};

use crate::board::{Board, DynPuzzle, Step};
use crate::loaded::AnyPuzzle;
use crate::record::{Record, Status};
use crate::verb::{Detail, Verb};

/// The work for what follows a hint: roughly a second.
const FOLLOW_UP_WORK: u64 = 100_000_000;

/// More steps than this are no longer a hint.
const MAX_FOLLOW_UP: usize = 10;

/// Carries out `verb` on a puzzle. The error is that of a solution written beside it.
pub(crate) fn run(
    verb: &Verb,
    given: AnyPuzzle,
    detail: Detail,
    searcher: &mut Searcher,
) -> Result<Record, ParseError> {
    searcher.begin();
    let puzzle = &*given.board;
    let record = match verb {
        Verb::Solve => solve::solve(&given, detail, searcher),
        Verb::Count => solve::count(&given, detail, searcher),
        Verb::Check => check::check(&given, detail, searcher)?,
        Verb::Hint | Verb::Explain => {
            let is_hint = *verb == Verb::Hint;
            let steps = searcher.search(|limits| match is_hint {
                true => puzzle.hint(limits),
                false => puzzle.explain(limits),
            });
            analysed(steps, &given, detail, searcher, |steps| Record {
                follow_up: match is_hint && detail == Detail::Full {
                    true => follow_up(&steps, puzzle, searcher),
                    false => Vec::new(),
                },
                steps: Some(steps),
                ..Record::new(Status::Explained)
            })
        }
        Verb::Minimize(symmetry) => {
            let (rows, columns) = puzzle.size();
            match symmetry.orbits(rows, columns) {
                Err(error) => Record::saying(Status::Error, error.to_string()),
                Ok(orbits) => {
                    let made =
                        searcher.search(|limits| minimize::minimize(&given.board, &orbits, limits));
                    analysed(made, &given, detail, searcher, |made| minimize::record(&given, made))
                }
            }
        }
        Verb::Rate => {
            let rating = searcher.search(|limits| puzzle.rate(limits));
            analysed(rating, &given, detail, searcher, |rating| Record {
                rating: Some(rating),
                ..Record::new(Status::Rated)
            })
        }
        Verb::Show | Verb::Generate(_) => {
            let solution = given.solution.as_ref().map(|text| puzzle.read_alike(text));
            let fits = |solution: &Board| solution.size() == puzzle.size();
            Record { solution: solution.transpose()?.filter(fits), ..Record::new(Status::Shown) }
        }
    };
    Ok(Record { puzzle: record.puzzle.or(Some(given)), time: searcher.time(), ..record })
}

/// The steps from a hint that places nothing up to one that does. Candidates are not kept in a
/// file, so a player who asked again would get the same hint for ever.
fn follow_up(hint: &[Step], puzzle: &dyn DynPuzzle, searcher: &Searcher) -> Vec<Step> {
    if hint.iter().all(|step| !step.placements().is_empty()) {
        return Vec::new();
    }
    let mut steps = puzzle.explain(&searcher.aside(FOLLOW_UP_WORK)).done().unwrap_or_default();
    let placement = steps.iter().take(MAX_FOLLOW_UP).position(|step| !step.placements().is_empty());
    steps.truncate(placement.map_or(0, |at| at + 1));
    steps.into_iter().skip(hint.len()).collect()
}

/// The record of a question that only a puzzle with one solution can answer.
fn analysed<T>(
    analysis: Analysis<T>,
    given: &AnyPuzzle,
    detail: Detail,
    searcher: &Searcher,
    done: impl FnOnce(T) -> Record,
) -> Record {
    match analysis {
        Analysis::Done(answer) => done(answer),
        Analysis::Unsolvable => diagnosis::unsolvable(given, detail, searcher),
        Analysis::Stopped(stop) => Record::stopped(stop),
        Analysis::Ambiguous if detail == Detail::Bare => Record::new(Status::Ambiguous),
        Analysis::Ambiguous => {
            let mut record = Record::new(Status::Ambiguous);
            let limits = searcher.aside(diagnosis::UNIQUENESS_WORK);
            if let Outcome::Solved(solution) = given.board.solve(&limits) {
                diagnosis::look_for_another(given, &*solution, searcher, &mut record);
            }
            let remarks = std::mem::take(&mut record.remarks);
            let message = if remarks.is_empty() {
                diagnosis::several(given) + "."
            } else {
                remarks.join(" ")
            };
            Record { message: Some(message), unique: None, ..record }
        }
    }
}
