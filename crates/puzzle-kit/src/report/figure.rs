//! A record as something to draw.

use grid_core::Position;
use puzzle_draw::picture::{Item, MAX_CELLS};
use puzzle_draw::{Diagram, Emphasis};

use super::{Reporter, position};
use crate::board::Step;
use crate::loaded::AnyPuzzle;
use crate::record::{Record, Status};
use crate::verb::Verb;

/// `None` for a record that has no board.
pub(super) fn item(reporter: &Reporter, record: &Record) -> Option<Item> {
    let puzzle = record.puzzle.as_ref()?;
    // A sheet has the solution beside the puzzle, which would spoil a new one; a booklet has it
    // at the back.
    let shows_solution = record.status == Status::Solved || reporter.format.has_pages();
    let solution = record.solution.as_deref().filter(|_| shows_solution);
    let stated_grade = || Some(puzzle.meta.as_ref()?.get("grade")?.as_str()?.to_owned());
    let grade = record.rating.as_ref().map(|rating| rating.grade().to_string());
    let note = match record.status {
        Status::Unsolvable => Some("No solution."),
        Status::Timeout => Some("Gave up."),
        Status::Solved if *reporter.verb == Verb::Prove => record.remarks.first().map(|it| &**it),
        _ => record.message.as_deref().filter(|_| reporter.verb.is_hint()),
    };
    let mut board = position::as_asked(reporter.verb, reporter.has_marks, puzzle).into_owned();
    if record.candidates.is_some() {
        board = position::with_true_candidates(puzzle, record).into_owned();
    }
    if reporter.verb.is_hint() {
        board.marks = record.conflicts.iter().map(|&at| (at, Emphasis::Wrong)).collect();
    }
    // One step more than a picture can hold is enough to have it refused.
    let room = MAX_CELLS / puzzle.board.cell_count() + 1;
    let follow = !matches!(reporter.verb, Verb::Find(_));
    let steps = puzzle.along(record.steps().iter().take(room), follow);
    Some(Item {
        title: puzzle.title.clone(),
        kind: puzzle.kind.title(),
        grade: grade.or_else(stated_grade),
        rules: puzzle.board.instructions(),
        note: note.map(str::to_owned),
        puzzle: board,
        solution: solution.map(|solution| solution.diagram().into_owned()),
        steps: steps.map(|(before, step)| stage(reporter.verb, &before, step)).collect(),
    })
}

/// The board before a step. A walk leaves out the candidates where the values show it all.
fn stage(verb: &Verb, before: &AnyPuzzle, step: &Step) -> Diagram<'static> {
    let mut board = position::before(before, step);
    let is_filled = |&at: &Position| board.value(before.board.cell(at)).is_some();
    let is_plain =
        !position::needs_candidates(before, step) && step.evidence().iter().all(is_filled);
    if *verb == Verb::Explain && is_plain {
        board.candidates.clear();
    }
    board
}
