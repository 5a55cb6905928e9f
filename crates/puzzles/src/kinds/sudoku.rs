//! Sudoku, X-Sudoku and Hexudoku as kinds.

use grid_core::text::{GridText, Place};
use grid_core::{Alphabet, Count, Limits, Outcome, ParseError};
use sudoku::{BoxShape, Options};
use sudoku_family::{Board as Sudoku, Kind};

use super::puzzle::{boxed, verbs};
use super::{Board, BulkSolver, Cells, Look, Puzzle, at, side_of};
use puzzle_read::{Header, Stated, Traits};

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
            Sudoku::from_text(kind, text, &options).map(boxed)
        }
        Cells::Empty(size, place) => {
            let mut board = Sudoku::empty(kind, side_of(size, place)?).map_err(at(place))?;
            if let Some((boxes, place)) = boxes {
                board = board.with_boxes(boxes).map_err(at(place))?;
            }
            if let Some(symbols) = &header.symbols {
                board = board.with_alphabet(symbols.value.clone()).map_err(at(symbols.place))?;
            }
            Ok(boxed(board))
        }
    }
}

verbs!(Sudoku);

impl Puzzle for Sudoku {
    fn read_alike(&self, text: &GridText) -> Result<Board, ParseError> {
        Self::from_text(self.kind(), text, &self.options()).map(boxed)
    }

    fn task(&self) -> String {
        let alphabet = self.alphabet();
        let symbols: Vec<_> =
            (1..=self.side() as u32).map(|value| alphabet.symbol(value).to_string()).collect();
        let in_order = |pair: &[char]| pair[0] as u32 + 1 == pair[1] as u32 || pair == ['9', 'A'];
        let symbols = match Puzzle::symbols(self) {
            Some(characters) if !characters.windows(2).all(in_order) => symbols.join(" "),
            _ => format!("{} to {}", symbols[0], symbols[self.side() - 1]),
        };
        let houses = match self.kind() {
            Kind::XSudoku => "row, column, box and shaded diagonal",
            _ => "row, column and box",
        };
        format!("Fill each {houses} with {symbols}.")
    }

    fn look(&self) -> Look {
        let boxes = Some((self.boxes().height(), self.boxes().width()));
        Look { boxes, diagonals: self.kind() == Kind::XSudoku, path: None }
    }

    fn header(&self) -> Header {
        let place = Place::START;
        let has_usual_boxes = BoxShape::for_side(self.side()) == Ok(self.boxes());
        // From 10 symbols up there are several alphabets to tell apart.
        let is_obvious = self.side() <= 9 || !self.alphabet().is_single_character();
        let is_plain = is_obvious && *self.alphabet() == Alphabet::usual(self.side());
        Header {
            boxes: self
                .look()
                .boxes
                .filter(|_| !has_usual_boxes)
                .map(|value| Stated { value, place }),
            symbols: (!is_plain).then(|| Stated { value: self.alphabet().clone(), place }),
            ..Header::default()
        }
    }

    fn symbols(&self) -> Option<Vec<char>> {
        self.alphabet().is_single_character().then(|| self.alphabet().to_string().chars().collect())
    }

    fn offset(&self) -> i64 {
        let counts_from_zero =
            !self.alphabet().is_single_character() && self.alphabet().value("0") == Some(1);
        -i64::from(counts_from_zero)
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
        Some((boxed(self.clone().with_kind(Kind::XSudoku).ok()?), advice))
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
