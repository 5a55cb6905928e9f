//! `solve` in its forms, and `count`.

use grid_core::{Count, Outcome, Stop};
use puzzle_draw::words::counted;

use super::Searcher;
use super::diagnosis::{self, ONLY};
use crate::loaded::AnyPuzzle;
use crate::record::{Record, Status};
use crate::verb::Detail;

pub(super) fn solve(given: &AnyPuzzle, detail: Detail, searcher: &mut Searcher) -> Record {
    match searcher.search(|limits| given.board.solve(limits)) {
        Outcome::Solved(solution) => {
            let mut record = Record::new(Status::Solved);
            if detail == Detail::Full {
                diagnosis::look_for_another(given, &*solution, searcher, &mut record);
            }
            Record { solution: Some(solution), ..record }
        }
        Outcome::Unsolvable => diagnosis::unsolvable(given, detail, searcher),
        Outcome::Stopped(stop) => Record::stopped(stop),
    }
}

/// A solution, and whether it is the only one. That may take all the time that there is.
pub(super) fn prove(given: &AnyPuzzle, detail: Detail, searcher: &mut Searcher) -> Record {
    let record = solve(given, detail, searcher);
    let Some(solution) = record.solution.as_ref().filter(|_| record.unique.is_none()) else {
        return record;
    };
    match searcher.search(|limits| given.board.solve_other(&**solution, limits)).settled() {
        Ok(None) => Record { unique: Some(true), remarks: vec![ONLY.to_owned()], ..record },
        Ok(Some(_)) | Err(Stop::TooLarge) => {
            Record { unique: Some(false), remarks: vec![diagnosis::several(given) + "."], ..record }
        }
        Err(stop) => {
            let remarks = vec!["It has a solution, which may not be the only one.".to_owned()];
            Record { solution: record.solution, remarks, ..Record::stopped(stop) }
        }
    }
}

pub(super) fn candidates(given: &AnyPuzzle, detail: Detail, searcher: &mut Searcher) -> Record {
    match searcher.search(|limits| given.board.true_candidates(limits)) {
        Outcome::Solved(candidates) => {
            let open = candidates.iter().filter(|(_, values)| values.len() > 1).count() as u64;
            let remark = match open {
                0 => ONLY.to_owned(),
                _ => format!("Its solutions differ in {}.", counted(open, "cell", "cells")),
            };
            let (unique, candidates) = (Some(open == 0), Some(candidates));
            Record { unique, candidates, remarks: vec![remark], ..Record::new(Status::Solved) }
        }
        Outcome::Unsolvable => diagnosis::unsolvable(given, detail, searcher),
        Outcome::Stopped(Stop::TooLarge)
            if searcher.search(|it| given.board.count(it)).is_endless() =>
        {
            let kind = given.kind.title();
            let message =
                format!("This {kind} has endlessly many solutions, so its candidates have no end.");
            Record { unique: Some(false), ..Record::saying(Status::Ambiguous, message) }
        }
        Outcome::Stopped(stop) => Record::stopped(stop),
    }
}

/// The record that closes a listing, which has `found` solutions before it.
pub(crate) fn end_of_listing(
    given: &AnyPuzzle,
    found: Count,
    detail: Detail,
    searcher: &Searcher,
) -> Record {
    match found.stop() {
        Some(stop) => Record { count: Some(found), ..Record::stopped(stop) },
        None if found == 0 => diagnosis::unsolvable(given, detail, searcher),
        None => Record { count: Some(found), ..Record::new(Status::Solved) },
    }
}

pub(super) fn count(given: &AnyPuzzle, detail: Detail, searcher: &mut Searcher) -> Record {
    let count = searcher.search(|limits| given.board.count(limits));
    let record = match count.stop() {
        Some(stop) => Record::stopped(stop),
        None if count == 0 => diagnosis::unsolvable(given, detail, searcher),
        None => Record::new(Status::Counted),
    };
    Record { count: Some(count), ..record }
}
