//! Sudoku, X-Sudoku and Hexudoku as kinds.

use grid_core::text::{GridText, Place};
use grid_core::{Alphabet, Count, Limits, Outcome, ParseError};
use puzzle_read::{Header, Stated, Traits};
use sudoku::{BoxShape, Options};
use sudoku_family::{Board as Sudoku, Kind};

use super::{BulkSolver, Cells, at, side_of};
use crate::board::{Board, KindBoard, LineForm, erased};

pub(super) const KEYS: &[&str] = &["box", "symbols"];

pub(super) const fn traits(name: &'static str) -> Traits {
    let max_cells = BoxShape::MAX_SIDE * BoxShape::MAX_SIDE;
    Traits { name, is_sudoku: true, max_cells, limit: "a Sudoku's side is at most 64" }
}

pub(super) fn build(kind: Kind, header: &Header, cells: Cells<'_>) -> Result<Board, ParseError> {
    let shape = |boxes: &Stated<(usize, usize)>| {
        let shape = BoxShape::new(boxes.value.0, boxes.value.1).map_err(at(boxes.place))?;
        Ok::<_, ParseError>((shape, boxes.place))
    };
    let boxes = header.boxes.as_ref().map(shape).transpose()?;
    match cells {
        Cells::Written(text) => {
            let mut options = Options::new();
            if let Some(size) = &header.size {
                options = options.with_side(side_of(size.value, size.place)?);
            }
            if let Some((boxes, _)) = boxes {
                options = options.with_boxes(boxes);
            }
            if let Some(symbols) = &header.symbols {
                options = options.with_alphabet(symbols.value.clone());
            }
            Sudoku::from_text(kind, text, &options).map(erased)
        }
        Cells::Empty(size, place) => {
            let mut board = Sudoku::empty(kind, side_of(size, place)?).map_err(at(place))?;
            if let Some((boxes, place)) = boxes {
                board = board.with_boxes(boxes).map_err(at(place))?;
            }
            if let Some(symbols) = &header.symbols {
                board = board.with_alphabet(symbols.value.clone()).map_err(at(symbols.place))?;
            }
            Ok(erased(board))
        }
    }
}

impl KindBoard for Sudoku {
    fn read_alike(&self, text: &GridText) -> Result<Board, ParseError> {
        Self::from_text(self.kind(), text, &self.options()).map(erased)
    }

    fn header(&self) -> Header {
        let place = Place::START;
        let has_usual_boxes = BoxShape::for_side(self.side()) == Ok(self.boxes());
        // From 10 symbols up there are several alphabets to tell apart.
        let is_obvious = self.side() <= 9 || !self.alphabet().is_single_character();
        let is_plain = is_obvious && *self.alphabet() == Alphabet::usual(self.side());
        Header {
            boxes: Some((self.boxes().height(), self.boxes().width()))
                .filter(|_| !has_usual_boxes)
                .map(|value| Stated { value, place }),
            symbols: (!is_plain).then(|| Stated { value: self.alphabet().clone(), place }),
            ..Header::default()
        }
    }

    fn line_form(&self) -> LineForm {
        LineForm::Run
    }

    fn assumption(&self) -> Option<String> {
        Self::assumption(self)
    }

    fn stricter(&self) -> Option<(Board, &'static str)> {
        if self.kind() == Kind::XSudoku {
            return None;
        }
        let advice =
            "With the diagonal rule it has just one: if it is an X-Sudoku, add --kind xsudoku.";
        Some((erased(self.clone().with_kind(Kind::XSudoku).ok()?), advice))
    }
}

macro_rules! bulk {
    ($($batch:ty),*) => {$(
        impl BulkSolver for $batch {
            fn solve(&mut self, puzzles: &[[u8; 81]], limits: &Limits) -> &[Outcome<[u8; 81]>] {
                Self::solve(self, puzzles, limits)
            }

            fn count(&mut self, puzzles: &[[u8; 81]], limits: &Limits) -> &[Count] {
                Self::count(self, puzzles, limits)
            }
        }
    )*};
}

bulk!(sudoku::Batch, xsudoku::Batch);
