//! An answer sheet: an input that is judged whole, against several puzzles or for a score.

use std::cmp::Reverse;
use std::sync::Arc;

use grid_core::ParseError;
use puzzle_draw::words::list;
use puzzle_read::{Entries, Found, Options, Shape};

use super::piece_writer::PieceWriter;
use crate::loaded::AnyPuzzle;
use crate::record::{Record, Score, Status};
use crate::verb::Verb;
use crate::verbs::{Assignment, match_answers};

/// An entry of a sheet, with the text that its places refer to and that text's first line.
pub(super) struct Answer {
    pub(super) found: Found,
    pub(super) text: Arc<String>,
    pub(super) first_line: usize,
}

/// A sheet's entries. Plain text does not say where a board ends, and the kinds end theirs in
/// different ways, so it is cut in the way that gives the most boards of the puzzles' sizes.
pub(super) fn best_reading(
    read: impl Fn(&Options) -> Entries,
    usual: &Options,
    puzzles: &[Assignment],
) -> Entries {
    let mut sizes: Vec<_> = puzzles.iter().map(|it| it.puzzle()).collect();
    sizes.sort_by_key(|puzzle| (puzzle.kind.name(), puzzle.size()));
    sizes.dedup_by_key(|puzzle| (puzzle.kind.name(), puzzle.size()));
    if sizes.len() == 1 {
        return read(usual);
    }
    let fits = |found: &Found| {
        let cells = found.as_ref().ok().and_then(|entry| entry.grid.as_ref());
        let has_size = |cells, puzzle: &&AnyPuzzle| {
            puzzle.board.read_alike(cells).is_ok_and(|board| board.size() == puzzle.size())
        };
        cells.is_some_and(|cells| sizes.iter().any(|puzzle| has_size(cells, puzzle)))
    };
    let readings = [usual.kind.shape, Shape::SymbolSquare, Shape::NumberGrid].map(|shape| {
        let mut options = usual.clone();
        options.kind.shape = shape;
        options
    });
    let best = readings.iter().min_by_key(|options| Reverse(read(options).filter(fits).count()));
    read(best.unwrap_or(usual))
}

/// Adds a record for each puzzle in its order and for each answer that has none, or one score.
pub(super) fn judge<'job>(
    answers: Vec<Answer>,
    puzzles: &'job [Assignment],
    writer: &mut PieceWriter<'_, 'job>,
) {
    let job = writer.job;
    writer.statuses = (job.verb == Verb::Score).then(Vec::new);
    let write = |writer: &mut PieceWriter<'_, 'job>, answer: Answer| {
        writer.entry(answer.found, || (answer.text.as_str().into(), answer.first_line));
    };
    if puzzles.len() < 2 {
        writer.assignment = puzzles.first();
        answers.into_iter().for_each(|answer| write(writer, answer));
    } else {
        let entries: Vec<_> = answers.iter().map(|answer| answer.found.as_ref().ok()).collect();
        let matched = match_answers(&entries, puzzles, &job.options, writer.searcher);
        let mut answers: Vec<_> = matched.into_iter().zip(answers).collect();
        answers.sort_by_key(|answer| answer.0.unwrap_or(usize::MAX));
        let mut answers = answers.into_iter().peekable();
        for (index, puzzle) in puzzles.iter().enumerate() {
            writer.assignment = Some(puzzle);
            match answers.next_if(|answer| answer.0 == Some(index)) {
                Some((_, answer)) => write(writer, answer),
                None => writer.record(&Assignment::unanswered()),
            }
        }
        for (_, extra) in answers {
            let message = format!("--against has only {} puzzles", puzzles.len());
            let found = extra.found.and_then(|entry| Err(ParseError::new(entry.place, message)));
            write(writer, Answer { found, ..extra });
        }
    }
    if let Some(mut statuses) = writer.statuses.take() {
        statuses.truncate(if puzzles.len() < 2 { usize::MAX } else { puzzles.len() });
        writer.index = 1;
        writer.record(&score(&statuses));
    }
}

/// The record of a sheet whose answers had these statuses.
fn score(statuses: &[Status]) -> Record {
    let numbers = |wanted: Status| -> Vec<usize> {
        (1..).zip(statuses).filter(|it| *it.1 == wanted).map(|it| it.0).collect()
    };
    let score = Score { right: numbers(Status::Valid).len(), total: statuses.len() };
    let (mut message, mut status) =
        (format!("{} of {} right.", score.right, score.total), Status::Valid);
    let faults = [
        (Status::Incomplete, "Unfinished or missing"),
        (Status::Invalid, "Wrong"),
        (Status::Timeout, "Not settled in time"),
        (Status::Error, "Unreadable"),
    ];
    for (fault, words) in faults {
        let numbers = numbers(fault);
        if !numbers.is_empty() {
            message += &format!(" {words}: {}.", list(&numbers));
            status = fault;
        }
    }
    Record { score: Some(score), ..Record::saying(status, message) }
}
