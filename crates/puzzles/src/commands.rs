//! What each command does with one puzzle.

mod check;
mod diagnosis;
mod searcher;
mod solve;

use grid_core::{Analysis, GenerateError, Outcome, ParseError};

pub(crate) use check::Assignment;
pub(crate) use searcher::Searcher;

use crate::kinds::{Board, Given, Kind, Puzzle, Step};
use crate::record::{Record, Status};
use crate::settings::{Generation, Verb};

/// The work for what follows a hint: roughly a second.
const SEQUEL_WORK: u64 = 100_000_000;

/// More steps than this are no longer a hint.
const LONGEST_SEQUEL: usize = 10;

/// How much is worth finding out, which depends on how much the format can say.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// The answer alone.
    Bare,
    /// Also the reason for a no.
    Reasons,
    /// Also whether a solution is the only one.
    Full,
}

/// Carries out `verb` on a puzzle. The error is that of a solution written beside it.
pub(crate) fn run(
    verb: &Verb,
    given: Given,
    detail: Detail,
    searcher: &mut Searcher,
) -> Result<Record, ParseError> {
    searcher.begin();
    let puzzle = &*given.board;
    let record = match verb {
        Verb::Solve => solve::solve(&given, detail, searcher),
        Verb::Count { .. } => solve::count(&given, detail, searcher),
        Verb::Check { .. } => check::check(&given, detail, searcher)?,
        Verb::Hint { all } => {
            let steps = searcher.search(|limits| match all {
                true => puzzle.explain(limits),
                false => puzzle.hint(limits),
            });
            analysed(steps, &given, detail, searcher, |steps| Record {
                sequel: if *all || detail < Detail::Full {
                    Vec::new()
                } else {
                    sequel(&steps, puzzle, searcher)
                },
                steps: Some(steps),
                ..Record::new(Status::Explained)
            })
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
    Ok(Record { given: Some(given), time: searcher.time(), ..record })
}

/// The steps from a hint that places nothing up to one that does. Candidates are not kept in a
/// file, so a player who asked again would get the same hint for ever.
fn sequel(hint: &[Step], puzzle: &dyn Puzzle, searcher: &Searcher) -> Vec<Step> {
    if hint.iter().all(|step| !step.place.is_empty()) {
        return Vec::new();
    }
    let mut steps = puzzle.explain(&searcher.aside(SEQUEL_WORK)).done().unwrap_or_default();
    let placement = steps.iter().take(LONGEST_SEQUEL).position(|step| !step.place.is_empty());
    steps.truncate(placement.map_or(0, |at| at + 1));
    steps.into_iter().skip(hint.len()).collect()
}

/// The record of a question that only a puzzle with one solution can answer.
fn analysed<T>(
    analysis: Analysis<T>,
    given: &Given,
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

/// Makes puzzle number `index` on the empty board `template`.
pub(crate) fn generate(
    generation: &Generation,
    (kind, template): (&'static Kind, &Board),
    index: u64,
    detail: Detail,
    searcher: &mut Searcher,
) -> Result<Record, GenerateError> {
    searcher.begin();
    let recipe = generation.recipe(index);
    let made = searcher.search(|limits| template.generate(&recipe, limits));
    let record = match made.map(|made| made.into_parts()) {
        Ok((puzzle, solution)) => {
            let rate = || searcher.search(|limits| puzzle.rate(limits)).done();
            Record {
                rating: (detail > Detail::Bare).then(rate).flatten(),
                given: Some(Given::bare(kind, puzzle)),
                solution: Some(solution),
                ..Record::new(Status::Generated)
            }
        }
        Err(GenerateError::Stopped(stop)) => Record::stopped(stop),
        Err(error) => return Err(error),
    };
    Ok(Record { seed: Some(generation.seed), time: searcher.time(), ..record })
}
