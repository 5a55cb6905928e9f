//! `canonical` and `shuffle`.

use grid_core::{Disguise, ParseError, Stop};
use search_kit::Rng;

use super::Searcher;
use crate::loaded::AnyPuzzle;
use crate::record::{Record, Status};

/// The canonical form, with its hash if the records `are_distinct`.
pub(super) fn canonical(
    given: &AnyPuzzle,
    are_distinct: bool,
    searcher: &mut Searcher,
) -> Result<Record, ParseError> {
    let record = match searcher.search(|limits| given.board.canonical_disguise(limits)) {
        Ok(disguise) => disguised(given, &disguise)?,
        Err(Stop::Unsupported) => refusal(given),
        Err(stop) => Record::stopped(stop),
    };
    let form = record.puzzle.as_ref().filter(|_| are_distinct && record.status == Status::Shown);
    Ok(Record { fingerprint: form.map(AnyPuzzle::hash), ..record })
}

/// A disguise that depends on `seed`, the index of the puzzle and the number of the copy.
pub(crate) fn shuffle(given: &AnyPuzzle, seed: u64, place: [u64; 2]) -> Result<Record, ParseError> {
    let mix = |seed: u64, number: u64| Rng::new(seed ^ number).next_u64();
    match given.board.random_disguise(place.into_iter().fold(mix(seed, 0), mix)) {
        Some(disguise) => Ok(Record { seed: Some(seed), ..disguised(given, &disguise)? }),
        None => Ok(refusal(given)),
    }
}

/// The puzzle in disguise, and so too the solution that is written beside it.
fn disguised(given: &AnyPuzzle, disguise: &Disguise) -> Result<Record, ParseError> {
    let Some(puzzle) = given.disguised(disguise) else { return Ok(refusal(given)) };
    let solution =
        given.solution.as_ref().map(|cells| given.board.read_alike(cells)).transpose()?;
    let solution = solution.filter(|solution| solution.size() == given.size());
    let solution = solution.and_then(|solution| solution.disguised(disguise));
    Ok(Record { puzzle: Some(puzzle), solution, ..Record::new(Status::Shown) })
}

fn refusal(given: &AnyPuzzle) -> Record {
    let reason = match given.board.candidates() {
        Some(_) => "candidates",
        None => "rules beyond rows, columns, boxes and diagonals",
    };
    let message = format!(
        "This {} has {reason}, which a disguise would not keep, so it has no canonical form and \
         cannot be shuffled.",
        given.kind.title()
    );
    Record { puzzle: Some(given.clone()), ..Record::saying(Status::Error, message) }
}
