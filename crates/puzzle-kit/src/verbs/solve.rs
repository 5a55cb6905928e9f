//! `solve` and `count`.

use grid_core::Outcome;

use super::{Searcher, diagnosis};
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

pub(super) fn count(given: &AnyPuzzle, detail: Detail, searcher: &mut Searcher) -> Record {
    let count = searcher.search(|limits| given.board.count(limits));
    let record = match count.stop() {
        Some(stop) => Record::stopped(stop),
        None if count == 0 => diagnosis::unsolvable(given, detail, searcher),
        None => Record::new(Status::Counted),
    };
    Record { count: Some(count), ..record }
}
