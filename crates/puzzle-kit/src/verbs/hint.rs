//! `hint` in all its forms. Each starts from the player's entries and marks.

use grid_core::{HintError, Limits, Position, listed};

use super::{Searcher, check, diagnosis};
use crate::board::{DynGame, Move, Step};
use crate::loaded::AnyPuzzle;
use crate::record::{Nudge, Record, Status};
use crate::verb::Detail;

/// The most cells that a nudge names. More would spell the pattern out.
const MAX_NUDGED: usize = 2;

/// The next step. At full detail, one that places nothing is followed up to a placement.
pub(super) fn hint(given: &AnyPuzzle, detail: Detail, searcher: &mut Searcher) -> Record {
    let mut record = advise(given, detail, searcher, |game, limits| game.steps(|_| true, limits));
    let places = |step: &Step| !step.placements().is_empty();
    let is_open = detail == Detail::Full && !record.steps().iter().all(places);
    if let Some(next) = record.next.as_ref().filter(|_| is_open) {
        match searcher.search(|limits| next.game().steps(places, limits)) {
            Ok(steps) => record.follow_up = steps,
            Err(error) => record.remarks.push(format!("No further step was found: {error}.")),
        }
    }
    record
}

/// Every step to the solution.
pub(super) fn explain(given: &AnyPuzzle, detail: Detail, searcher: &mut Searcher) -> Record {
    advise(given, detail, searcher, |game, limits| game.steps(|_| false, limits))
}

/// The technique of the next step and where to look. The record holds nothing else of the step.
pub(super) fn nudge(given: &AnyPuzzle, detail: Detail, searcher: &mut Searcher) -> Record {
    let record = advise(given, detail, searcher, |game, limits| game.steps(|_| true, limits));
    let [step] = record.steps() else { return record };
    let nudge = Nudge { technique: step.technique(), region: region(step) };
    let message = format!("Technique: {}. Look {}.", nudge.technique, nudge.region);
    Record { nudge: Some(nudge), ..Record::saying(Status::Explained, message) }
}

/// Where a step is, without naming a cell that it changes.
fn region(step: &Step) -> String {
    let changes = step.placements().iter().chain(step.removals());
    let targets: Vec<Position> = changes.map(|&(at, _)| at).collect();
    let others = step.evidence().iter().filter(|at| !targets.contains(at));
    let others: Vec<_> = others.take(MAX_NUDGED).collect();
    match (step.houses(), targets.first()) {
        (houses @ [_, ..], _) => format!("in {}", listed(houses, "and")),
        // The evidence for a placement often holds the very value.
        (_, Some(at)) if others.is_empty() || !step.placements().is_empty() => {
            format!("for a cell of row {}", at.row())
        }
        _ => format!("at {}", listed(others, "and")),
    }
}

/// Every step of the technique with this name.
pub(super) fn find(
    name: &str,
    given: &AnyPuzzle,
    detail: Detail,
    searcher: &mut Searcher,
) -> Record {
    let name = match given.board.technique_named(name) {
        Ok(name) => name,
        Err(reason) => return Record::saying(Status::Error, reason + "."),
    };
    let mut record = advise(given, detail, searcher, |game, limits| game.find(&name, limits));
    if record.steps.as_ref().is_some_and(Vec::is_empty) {
        record.message = Some(format!("This position has no step of the technique {name}."));
    }
    record
}

/// The record of the steps that `search` finds, with the position after them.
fn advise(
    given: &AnyPuzzle,
    detail: Detail,
    searcher: &mut Searcher,
    search: impl Fn(&dyn DynGame, &Limits) -> Result<Vec<Step>, HintError>,
) -> Record {
    let game = given.game();
    match searcher.search(|limits| search(&*game, limits)) {
        Ok(steps) => {
            let after = (detail > Detail::Bare).then(|| game.after(Move::Apply(&steps)));
            let after = after.map(|game| game.expect("a step fits the game that it was found in"));
            let next = after.map(|game| AnyPuzzle { game: Some(game), ..given.clone() });
            Record { steps: Some(steps), next, ..Record::new(Status::Explained) }
        }
        Err(HintError::Mistakes(mistakes)) => check::mistaken(&mistakes),
        Err(HintError::DeadEnd) => check::dead_end(given, detail, searcher),
        Err(HintError::Stopped(stop)) => Record::stopped(stop),
        Err(HintError::Ambiguous) => diagnosis::ambiguous(given, detail, searcher),
        Err(_) => diagnosis::suggest_against(given, diagnosis::unsolvable(given, detail, searcher)),
    }
}
