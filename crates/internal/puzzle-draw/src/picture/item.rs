//! What there is to draw of one puzzle.

use grid_core::capitalised;

use super::text::printable;
use crate::Diagram;

/// One puzzle, and the words that go with it.
#[derive(Clone, Debug)]
pub struct Item {
    /// Its own title.
    pub title: Option<String>,
    /// As people say it: `X-Sudoku`.
    pub kind: &'static str,
    /// How hard it is.
    pub grade: Option<String>,
    /// The task, in one short sentence.
    pub rules: String,
    /// Shown under the board, in place of the rules: `No solution.`
    pub note: Option<String>,
    /// The puzzle.
    pub puzzle: Diagram<'static>,
    /// Its solution, if that is to be shown.
    pub solution: Option<Diagram<'static>>,
    /// A hint or a whole explanation: the board before each step, with that step on it. These are
    /// drawn in place of the puzzle.
    pub steps: Vec<Diagram<'static>>,
}

impl Item {
    /// The cells of its board, once for each step.
    pub fn cell_count(&self) -> usize {
        self.puzzle.cells.cells().len() * self.steps.len().max(1)
    }

    /// `Sudoku 9×9 · hard`.
    pub(super) fn description(&self) -> String {
        let (rows, columns) = self.puzzle.size();
        let board = format!("{} {rows}×{columns}", capitalised(self.kind));
        match &self.grade {
            Some(grade) => format!("{board} · {}", printable(grade)),
            None => board,
        }
    }

    /// Its title, if it has one with anything in it.
    pub(super) fn shown_title(&self) -> Option<String> {
        self.title.as_deref().map(printable).filter(|title| !title.is_empty())
    }
}
