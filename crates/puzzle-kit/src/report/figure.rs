//! A record as something to draw.

use puzzle_draw::picture::Item;

use super::{Format, Reporter};
use crate::record::{Record, Status};

/// `None` for a record that has no board.
pub(super) fn item(reporter: &Reporter, record: &Record) -> Option<Item> {
    let puzzle = record.puzzle.as_ref()?;
    // A sheet has the solution beside the puzzle, which would spoil a new one; a booklet has it
    // at the back.
    let shows_solution = record.status == Status::Solved || reporter.format != Format::Svg;
    let solution = record.solution.as_deref().filter(|_| shows_solution);
    let stated_grade = || Some(puzzle.meta.as_ref()?.get("grade")?.as_str()?.to_owned());
    let grade = record.rating.as_ref().map(|rating| rating.grade().to_string());
    let note = match record.status {
        Status::Unsolvable => Some("No solution."),
        Status::Timeout => Some("Gave up."),
        _ => None,
    };
    Some(Item {
        title: puzzle.title.clone(),
        kind: puzzle.kind.title(),
        grade: grade.or_else(stated_grade),
        rules: puzzle.board.instructions(),
        note: note.map(str::to_owned),
        puzzle: puzzle.board.diagram().into_owned(),
        solution: solution.map(|solution| solution.diagram().into_owned()),
        steps: Vec::new(),
    })
}
