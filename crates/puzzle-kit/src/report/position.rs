//! A game in progress: its diagrams, and its marks as JSON and TOML.

use grid_core::{Marks, Position};
use puzzle_draw::Diagram;
use puzzle_draw::labels::write_number;

use super::cells::close;
use crate::board::Step;
use crate::loaded::AnyPuzzle;
use crate::record::Record;
use crate::verb::Verb;

/// The most cells of a board whose candidates are all worked out to be shown.
pub(super) const MAX_MARKED_CELLS: usize = 64 * 64;

/// The puzzle with its own candidates, and nothing of a player's.
pub(super) fn puzzle(given: &AnyPuzzle) -> Diagram<'_> {
    let candidates =
        given.board.candidates().map(|marks| lists(given, |at| marks.get(at).map(Vec::from)));
    Diagram { candidates: candidates.unwrap_or_default(), ..given.board.diagram() }
}

/// The puzzle with the candidates that a record has found for its blanks.
pub(super) fn with_true_candidates<'a>(given: &'a AnyPuzzle, record: &Record) -> Diagram<'a> {
    let is_blank = |&at: &Position| given.board.value(given.board.cell(at)).is_none();
    let list = |at| record.candidates.as_ref()?.get(Some(at).filter(is_blank)?).map(Vec::from);
    Diagram { candidates: lists(given, list), ..given.board.diagram() }
}

/// The puzzle with the player's entries, and with the marks if it `has_marks`.
fn game(given: &AnyPuzzle, has_marks: bool) -> Diagram<'_> {
    let mut diagram = puzzle(given);
    let Some(game) = &given.game else { return diagram };
    diagram.entries = Some(game.entries()).filter(|entries| !entries.is_empty());
    if let Some(marks) = Some(game.marks()).filter(|marks| has_marks && !marks.is_empty()) {
        let own = given.candidates();
        diagram.candidates = lists(given, |at| marks.get(at).or(own.get(at)).map(Vec::from));
    }
    diagram
}

/// The board that a verb is about, where it has no step or solution to show.
pub(super) fn as_asked<'a>(verb: &Verb, has_marks: bool, given: &'a AnyPuzzle) -> Diagram<'a> {
    match verb {
        Verb::Show => game(given, has_marks),
        Verb::Check => game(given, true),
        _ if verb.is_hint() => Diagram { has_coordinates: true, ..game(given, true) },
        _ => puzzle(given),
    }
}

/// Whether a step is told in terms of the candidates of a board of symbols.
pub(super) fn needs_candidates(given: &AnyPuzzle, step: &Step) -> bool {
    !(step.removals().is_empty() && step.reasons().is_empty()) && given.look().alphabet().is_some()
}

/// The position before a step, with that step on it.
pub(super) fn before(given: &AnyPuzzle, step: &Step) -> Diagram<'static> {
    let mut diagram = game(given, true).into_owned();
    let is_marked = !diagram.candidates.is_empty() && diagram.look.alphabet().is_some();
    if is_marked || needs_candidates(given, step) {
        let game = given.game();
        diagram.candidates = lists(given, |at| game.candidates_at(at));
    }
    Diagram { step: Some(step.clone()), ..diagram }
}

fn lists(given: &AnyPuzzle, list: impl Fn(Position) -> Option<Vec<i64>>) -> Vec<Vec<i64>> {
    let cells = (0..given.board.cell_count()).map(|cell| given.board.position(cell));
    cells.map(|at| list(at).unwrap_or_default()).collect()
}

/// Marks as rows of lists, with `none` for a cell that has none and `gap` before each row.
pub(super) fn write_marks(
    marks: &Marks<i64>,
    (rows, columns): (usize, usize),
    [none, gap]: [&str; 2],
    out: &mut Vec<u8>,
) {
    out.push(b'[');
    for row in 1..=rows {
        out.extend(gap.bytes().chain([b'[']));
        for column in 1..=columns {
            match marks.get(Position::new(row, column)) {
                None => out.extend(none.bytes()),
                Some(values) => {
                    out.push(b'[');
                    for &value in values {
                        write_number(value, out);
                        out.push(b',');
                    }
                    close(b']', out);
                }
            }
            out.push(b',');
        }
        close(b']', out);
        out.push(b',');
    }
    close(b']', out);
}

/// A 9×9 puzzle with candidates as the usual 729 characters; `None` for any other puzzle.
pub(super) fn sukaku_line(given: &AnyPuzzle) -> Option<Vec<u8>> {
    let is_nine = || given.size() == (9, 9) && given.look().alphabet().is_some();
    let candidates = given.board.candidates().filter(|_| is_nine())?;
    let character = |index: usize| {
        let (cell, value) = (index / 9, index as i64 % 9 + 1);
        let is_left = candidates.allows(given.board.position(cell), value)
            && given.board.value(cell).is_none_or(|given| given == value);
        if is_left { b'0' + value as u8 } else { b'.' }
    };
    Some((0..729).map(character).collect())
}
