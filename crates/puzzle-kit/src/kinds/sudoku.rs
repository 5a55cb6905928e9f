//! Sudoku, X-Sudoku and Hexudoku as kinds.

use grid_core::text::Place;
use grid_core::{
    Alphabet, AlphabetError, Count, Engine, Limits, Marks, MoveError, Outcome, ParseError, Recipe,
};
use puzzle_read::{Cells, Heading, Node, Notation, Stated, Value};
use sudoku::{BoxShape, Options, Technique};
use sudoku_family::{Board as Sudoku, Kind, Minlex, Request};

use super::{BulkSolver, Content, at, no_board, side_of};
use crate::board::{Board, Draft, Drafted, KindBoard, LineForm, erased, restricted};
use crate::keys::{Key, KeyValue, Keys};

pub(crate) const BOX: Key<(usize, usize)> =
    Key::new("box", parse_box, |&(height, width)| Value::list([height as i64, width as i64]));
pub(crate) const SYMBOLS: Key<Alphabet> =
    Key::new("symbols", parse_symbols, write_symbols).in_heading(Heading::Named).listing_symbols();

fn parse_box(node: &Node) -> Result<(usize, usize), ParseError> {
    if let Some([height, width]) = node.list()
        && let (&Value::Integer(height @ 1..100), &Value::Integer(width @ 1..100)) =
            (&height.value, &width.value)
    {
        return Ok((height as usize, width as usize));
    }
    match node.integers().as_deref() {
        Some(&[height, width]) => Ok((height, width)),
        _ => Err(node.error("`box` is [height, width], in whole numbers")),
    }
}

fn parse_symbols(node: &Node) -> Result<Alphabet, ParseError> {
    let text = node.value.to_string();
    let is_list = text.starts_with('[');
    let symbols = text.replace(|mark| is_list && matches!(mark, '[' | ']' | '"' | '\''), " ");
    symbols.parse().map_err(at(node.place))
}

/// The stated symbols. Text takes a dot for a blank and a line for a frame, so those are refused.
pub(super) fn symbols(keys: &Keys) -> Result<Option<Stated<Alphabet>>, ParseError> {
    let Some(symbols) = keys.get(&SYMBOLS)? else { return Ok(None) };
    let is_taken = |symbol: &char| matches!(symbol, '.' | '¦' | '─'..='╿');
    match symbols.value.to_string().chars().find(is_taken) {
        Some(symbol) => Err(at(symbols.place)(AlphabetError::Reserved(symbol))),
        None => Ok(Some(symbols)),
    }
}

/// The symbols in a run, or spaced where a run such as `a-c` would mean another alphabet.
fn write_symbols(alphabet: &Alphabet) -> Value {
    let run = alphabet.to_string();
    if run.parse().as_ref() == Ok(alphabet) {
        return run.into();
    }
    run.chars().map(String::from).collect::<Vec<_>>().join(" ").into()
}

/// The boxes that a key, a flag or the format states, and where.
pub(super) fn boxes(
    keys: &Keys,
    content: Content<'_>,
) -> Result<Option<(BoxShape, Place)>, ParseError> {
    let implied = if let Content::Written(cells) = content { cells.boxes.clone() } else { None };
    let shape = |boxes: Stated<(usize, usize)>| {
        let shape = BoxShape::new(boxes.value.0, boxes.value.1).map_err(at(boxes.place))?;
        Ok::<_, ParseError>((shape, boxes.place))
    };
    keys.get_or(&BOX, implied)?.map(shape).transpose()
}

pub(super) fn build(kind: Kind, keys: &Keys, content: Content<'_>) -> Result<Board, ParseError> {
    let boxes = boxes(keys, content)?;
    // Files of format version 1 may state any alphabet, and must go on opening.
    let is_in_file = keys.header.get(SYMBOLS.info.name).is_some();
    let symbols = if is_in_file { keys.get(&SYMBOLS)? } else { symbols(keys)? };
    match content {
        Content::Written(cells) => {
            let mut options = Options::new();
            if let Some(size) = &keys.header.size {
                options = options.with_side(side_of(size.value, size.place)?);
            }
            if let Some((boxes, _)) = boxes {
                options = options.with_boxes(boxes);
            }
            read(kind, cells, options, symbols.map(|symbols| symbols.value))
        }
        Content::Unstated(place) => Err(no_board(place)),
        Content::Empty(size, place) => {
            let mut board = Sudoku::empty(kind, side_of(size, place)?).map_err(at(place))?;
            if let Some((boxes, place)) = boxes {
                board = board.with_boxes(boxes).map_err(at(place))?;
            }
            if let Some(symbols) = symbols {
                board = board.with_alphabet(symbols.value).map_err(at(symbols.place))?;
            }
            Ok(erased(board))
        }
    }
}

/// Reads cells in `alphabet`. With none, symbols give their own and values get the usual one.
fn read(
    kind: Kind,
    cells: &Cells,
    options: Options,
    alphabet: Option<Alphabet>,
) -> Result<Board, ParseError> {
    let board = match (cells.notation, alphabet) {
        (Notation::Symbols, None) => Sudoku::from_text(kind, &cells.text, &options),
        (Notation::Symbols, Some(alphabet)) => {
            Sudoku::from_text(kind, &cells.text, &options.with_alphabet(alphabet))
        }
        (Notation::Values, alphabet) => {
            let alphabet = alphabet.unwrap_or_else(|| Alphabet::usual(cells.side()));
            Sudoku::from_text(kind, &cells.spell(&alphabet), &options.with_alphabet(alphabet))
        }
    };
    board.map(erased)
}

impl KindBoard for Sudoku {
    fn with_candidates(&self, candidates: &Marks<i64>) -> Result<Board, MoveError> {
        restricted(self, candidates)
    }

    fn usual_name(&self, technique: &str) -> Option<String> {
        Technique::named(technique).map(|technique| technique.to_string())
    }

    fn read_alike(&self, cells: &Cells) -> Result<Board, ParseError> {
        read(self.kind(), cells, self.options(), Some(self.alphabet().clone()))
    }

    fn keys(&self) -> Vec<KeyValue> {
        let has_usual_boxes = BoxShape::for_side(self.side()) == Ok(self.boxes());
        // From 10 symbols up there are several alphabets to tell apart.
        let is_obvious = self.side() <= 9 || !self.alphabet().is_single_character();
        let is_plain = is_obvious && *self.alphabet() == Alphabet::usual(self.side());
        let boxes = (self.boxes().height(), self.boxes().width());
        let boxes = (!has_usual_boxes).then(|| BOX.with(&boxes));
        boxes.into_iter().chain((!is_plain).then(|| SYMBOLS.with(self.alphabet()))).collect()
    }

    fn line_form(&self) -> LineForm {
        LineForm::Run
    }

    fn assumption(&self) -> Option<String> {
        Self::assumption(self)
    }

    fn draft(&self, recipe: &Recipe, draft: &Draft, limits: &Limits) -> Option<Drafted> {
        let Draft { max_clues, pattern, .. } = *draft;
        let (rating, technique) =
            (draft.rating.clone(), draft.technique.and_then(Technique::named));
        let made = self.draft(recipe, &Request { max_clues, rating, technique, pattern }, limits);
        Some(made.map(|made| made.map(|made| made.map(erased))))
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
    ($($batch:ty: $has_minlex:literal),*) => {$(
        impl BulkSolver for $batch {
            fn solve(&mut self, puzzles: &[[u8; 81]], limits: &Limits) -> &[Outcome<[u8; 81]>] {
                Self::solve(self, puzzles, limits)
            }

            fn count(&mut self, puzzles: &[[u8; 81]], limits: &Limits) -> &[Count] {
                Self::count(self, puzzles, limits)
            }

            fn minlex(&self, engine: Engine) -> Option<Minlex> {
                $has_minlex.then(|| Minlex::new(engine))
            }
        }
    )*};
}

bulk!(sudoku::Batch: true, xsudoku::Batch: false);
