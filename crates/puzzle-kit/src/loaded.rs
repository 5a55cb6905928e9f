//! A puzzle of any kind, and how an entry of a file becomes one.

mod disguises;
mod play;
mod solutions;
mod work;

use std::fmt;

use grid_core::text::Place;
use grid_core::{Grid, Look, ParseError};
use puzzle_read::{Cells, Entry, Found, Header, Stated};

use crate::board::{Board, SharedGame};
use crate::keys::{KeyValue, Keys, contradiction, merge};
use crate::kinds::{Content, Kind, at};
use crate::read_error::ReadError;
use crate::read_options::ReadOptions;
pub(crate) use disguises::RulesHash;
pub use solutions::Solutions;

/// A puzzle of any kind, with a player's work on it and what its file said beside it. Clones
/// share the board.
#[derive(Clone)]
pub struct AnyPuzzle {
    pub(crate) kind: &'static Kind,
    pub(crate) board: Board,
    /// The player's work on `board`; `None` until there is any.
    pub(crate) game: Option<SharedGame>,
    pub(crate) title: Option<String>,
    pub(crate) meta: Option<toml::Table>,
    /// The solution that was written beside it, still unread.
    pub(crate) solution: Option<Cells>,
    pub(crate) notes: Vec<String>,
}

impl AnyPuzzle {
    /// The empty board that `options` describe, by default in the kind's usual size.
    pub fn empty(options: &ReadOptions) -> Result<Self, ReadError> {
        let empty = Self::template(options)?;
        match empty.rule_keys().first() {
            Some((key, _)) => {
                let (kind, key) = (empty.kind.name(), key.name);
                Err(ReadError::new(format!("a {kind} needs `{key}`, so there is no empty one")))
            }
            None => Ok(empty),
        }
    }

    /// The board that tells a generator what `options` ask for. It is empty, but may have a
    /// stand-in for the rules that are to be made up, such as cages.
    pub(crate) fn template(options: &ReadOptions) -> Result<Self, ReadError> {
        let kind = options.usual_kind();
        let side = options.box_cells.or(options.reader.symbol_count).unwrap_or(kind.usual_side);
        let board = kind.empty(options.size().unwrap_or((side, side)), options);
        board.map(|board| Self::bare(kind, board)).map_err(|error| ReadError::new(error.message()))
    }

    /// A puzzle with the same rules and these values, in the form of [`values`](Self::values).
    pub fn with_values(&self, values: &Grid<Option<i64>>) -> Result<Self, ReadError> {
        let (rows, columns) = self.size();
        if (values.row_count(), values.column_count()) != (rows, columns) {
            return Err(ReadError::new(format!("this board is {rows}×{columns}")));
        }
        let board = self.board.with_values(&|cell| values.cells()[cell]);
        board.map(|board| Self::bare(self.kind, board)).map_err(ReadError::new)
    }

    /// The same rules and position, without the title or anything else that its file said.
    pub fn anonymous(&self) -> Self {
        Self { game: self.game.clone(), ..Self::bare(self.kind, self.board.clone()) }
    }

    /// Its kind.
    pub fn kind(&self) -> &'static Kind {
        self.kind
    }

    /// Its title, if its file gives one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Its rows and columns.
    pub fn size(&self) -> (usize, usize) {
        self.board.size()
    }

    /// Its givens: the k-th symbol is k, and a blank or blocked cell is `None`.
    pub fn values(&self) -> Grid<Option<i64>> {
        self.board.diagram().cells.into_owned()
    }

    /// What there is to draw beside the values.
    pub fn look(&self) -> Look {
        self.board.look()
    }

    /// Its rules in a sentence or two.
    pub fn instructions(&self) -> String {
        self.board.instructions()
    }

    /// What had to be assumed to read it.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The keys of the rules that it has beyond those of its kind.
    pub(crate) fn rule_keys(&self) -> Vec<KeyValue> {
        self.board.rule_keys(self.kind.name())
    }

    /// A board with nothing written beside it.
    pub(crate) fn bare(kind: &'static Kind, board: Board) -> Self {
        Self { kind, board, game: None, title: None, meta: None, solution: None, notes: Vec::new() }
    }
}

impl fmt::Debug for AnyPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("AnyPuzzle");
        fields.field("kind", &self.kind.name()).field("title", &self.title);
        fields.field("values", &self.values()).finish_non_exhaustive()
    }
}

impl Kind {
    /// The empty board that the flags describe.
    pub(crate) fn empty(
        &self,
        size: (usize, usize),
        options: &ReadOptions,
    ) -> Result<Board, ParseError> {
        let keys = Keys { header: &Header::default(), flags: &options.keys, place: Place::START };
        self.board(&keys, Content::Empty(size, Place::START))
    }

    /// Makes a board, unless a key is stated that means nothing for this kind.
    fn board(&self, keys: &Keys, content: Content<'_>) -> Result<Board, ParseError> {
        let is_own = |name: &str| self.info.keys.iter().any(|key| key.name == name);
        if let Some((name, place)) = keys.stated().find(|(name, _)| !is_own(name)) {
            let message = format!("`{name}` means nothing for kind {}", self.name());
            return Err(ParseError::new(place, message));
        }
        (self.build)(keys, content)
    }
}

/// The kind of an entry: what its header says, or else the flag, or else the first in the table.
fn kind_of(header: &Header, options: &ReadOptions) -> Result<&'static Kind, ParseError> {
    let Some(name) = &header.kind else { return Ok(options.usual_kind()) };
    let kind = Kind::named(&name.value).map_err(at(name.place))?;
    match options.kind {
        Some(flag) if flag != kind => {
            Err(contradiction("kind", name.place, kind.name(), flag.name()))
        }
        _ => Ok(kind),
    }
}

/// Whether the file or the caller says what kind an entry is.
pub(crate) fn is_kind_stated(found: &Found, options: &ReadOptions) -> bool {
    options.kind.is_some() || found.as_ref().is_ok_and(|entry| entry.header.kind.is_some())
}

/// A note on the puzzle that starts at `place`.
pub(crate) fn at_line(place: Place, note: &str) -> String {
    format!("line {}: {note}", place.line())
}

/// The puzzle that an entry describes.
pub(crate) fn load(entry: Entry, options: &ReadOptions) -> Result<AnyPuzzle, ParseError> {
    let Entry { place, mut header, title, meta, grid, solution, work, note, .. } = entry;
    let kind = kind_of(&header, options)?;
    let flag = options.size().map(|value| Stated { value, place });
    header.size = merge("size", header.size, flag, |(rows, columns)| format!("{rows}×{columns}"))?;
    let content = match (&grid, &header.size) {
        (Some(cells), _) => Content::Written(cells),
        (None, Some(size)) => Content::Empty(size.value, size.place),
        (None, None) => Content::Unstated(place),
    };
    let board = kind.board(&Keys { header: &header, flags: &options.keys, place }, content)?;
    if let Some(size) = header.size.filter(|size| size.value != board.size()) {
        let ((rows, columns), (found_rows, found_columns)) = (size.value, board.size());
        let message = format!(
            "the size is given as {rows}×{columns}, but the grid is {found_rows}×{found_columns}"
        );
        return Err(ParseError::new(size.place, message));
    }
    let advice = |assumption| format!("{assumption}; for another alphabet, give --symbols");
    let notes = note.into_iter().chain(board.assumption().map(advice));
    let notes = notes.map(|note| at_line(place, &note)).collect();
    let mut puzzle = AnyPuzzle { kind, board, game: None, title, meta, solution, notes };
    if let Some(candidates) = &work.candidates {
        puzzle.restrict(candidates)?;
    }
    puzzle.add_work(&work, grid.as_ref())?;
    Ok(puzzle)
}
