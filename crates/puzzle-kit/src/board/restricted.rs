//! A board with candidates that bind, as a board of its kind.

use grid_core::{Grid, Marks, MoveError, ParseError, Puzzle, Restricted};
use puzzle_read::Cells;

use super::game::{marks_as_numbers, own_marks};
use super::{Board, KindBoard, LineForm, StatedSum, erased};
use crate::keys::KeyValue;

/// What a kind answers to [`KindBoard::with_candidates`].
pub(crate) fn restricted<P: Puzzle + KindBoard + 'static>(
    board: &P,
    candidates: &Marks<i64>,
) -> Result<Board, MoveError> {
    Restricted::new(board.clone(), own_marks::<P>(candidates)?).map(erased)
}

impl<P: Puzzle + KindBoard> KindBoard for Restricted<P> {
    fn read_alike(&self, cells: &Cells) -> Result<Board, ParseError> {
        self.board().read_alike(cells)
    }

    fn candidates(&self) -> Option<Marks<i64>> {
        Some(marks_as_numbers(self.candidates()))
    }

    fn usual_name(&self, technique: &str) -> Option<String> {
        self.board().usual_name(technique)
    }

    fn keys(&self) -> Vec<KeyValue> {
        self.board().keys()
    }

    fn rule_keys(&self, kind: &str) -> Vec<KeyValue> {
        self.board().rule_keys(kind)
    }

    fn sums(&self) -> Vec<StatedSum> {
        self.board().sums()
    }

    fn without_sum(&self, sum: &StatedSum) -> Option<Board> {
        let candidates = marks_as_numbers(self.candidates());
        self.board().without_sum(sum)?.with_candidates(&candidates).ok()
    }

    fn line_form(&self) -> LineForm {
        self.board().line_form()
    }

    fn diagram_cells(&self) -> Option<&Grid<Option<i64>>> {
        self.board().diagram_cells()
    }

    fn is_open_ended(&self) -> bool {
        self.board().is_open_ended()
    }

    fn assumption(&self) -> Option<String> {
        self.board().assumption()
    }

    fn remark(&self) -> Option<String> {
        self.board().remark()
    }
}
