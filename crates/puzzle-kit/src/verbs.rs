//! What each verb does with one puzzle.

mod check;
mod diagnosis;
mod disguise;
mod generate;
mod givens;
mod hint;
mod matching;
mod minimize;
mod searcher;
mod solve;

use grid_core::{Analysis, ParseError};

pub(crate) use check::{Assignment, valid_message};
pub(crate) use disguise::shuffle;
pub(crate) use generate::{Made, Run};
pub(crate) use matching::match_answers;
pub(crate) use searcher::{Cores, Searcher};
pub(crate) use solve::end_of_listing;

use crate::board::Board;
use crate::loaded::AnyPuzzle;
use crate::record::{Record, Status};
use crate::verb::{Detail, Verb};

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
        Verb::Solve | Verb::SolveAll { .. } => solve::solve(&given, detail, searcher),
        Verb::Prove => solve::prove(&given, detail, searcher),
        Verb::Candidates => solve::candidates(&given, detail, searcher),
        Verb::Canonical { distinct } => disguise::canonical(&given, *distinct, searcher)?,
        Verb::Shuffle { seed, .. } => shuffle(&given, *seed, [1, 1])?,
        Verb::Count => solve::count(&given, detail, searcher),
        Verb::Check | Verb::Score => check::check(&given, detail, searcher)?,
        Verb::Hint => hint::hint(&given, detail, searcher),
        Verb::Explain => hint::explain(&given, detail, searcher),
        Verb::Nudge => hint::nudge(&given, detail, searcher),
        Verb::Find(technique) => hint::find(technique, &given, detail, searcher),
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
        Analysis::Ambiguous => diagnosis::ambiguous(given, detail, searcher),
    }
}
