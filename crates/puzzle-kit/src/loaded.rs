//! A puzzle of any kind, and how an entry of a file becomes one.

use std::fmt::{self, Display};

use grid_core::text::{GridText, Place};
use grid_core::{Grid, Look, ParseError};
use puzzle_read::{Entry, Found, Header, Stated};

use crate::board::Board;
use crate::kinds::{Cells, Kind, at};
use crate::read_error::ReadError;
use crate::read_options::ReadOptions;

/// A puzzle of any kind, with what its file said beside it. Clones share the board.
#[derive(Clone)]
pub struct AnyPuzzle {
    pub(crate) kind: &'static Kind,
    pub(crate) board: Board,
    pub(crate) title: Option<String>,
    pub(crate) meta: Option<toml::Table>,
    /// The solution that was written beside it, still unread.
    pub(crate) solution: Option<GridText>,
    pub(crate) notes: Vec<String>,
}

impl AnyPuzzle {
    /// The empty board that `options` describe, by default in the kind's usual size.
    pub fn empty(options: &ReadOptions) -> Result<Self, ReadError> {
        let kind = options.usual_kind();
        let side = (options.boxes.map(|(height, width)| height.saturating_mul(width)))
            .or_else(|| options.hints.symbols.as_ref()?.symbol_count())
            .unwrap_or(kind.usual_side);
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

    /// What its cells hold: the k-th symbol is k, and a blank or blocked cell is `None`.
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

    /// A board with nothing written beside it.
    pub(crate) fn bare(kind: &'static Kind, board: Board) -> Self {
        Self { kind, board, title: None, meta: None, solution: None, notes: Vec::new() }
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
        let mut header = Header::default();
        self.complete(&mut header, options, Place::START)?;
        (self.build)(&header, Cells::Empty(size, Place::START))
    }

    /// Adds the flags to a header, and refuses the keys that mean nothing for this kind.
    fn complete(
        &self,
        header: &mut Header,
        options: &ReadOptions,
        at: Place,
    ) -> Result<(), ParseError> {
        let by = |(rows, columns): &(usize, usize)| format!("{rows}×{columns}");
        merge("size", &mut header.size, &options.hints.size, at, by)?;
        merge("box", &mut header.boxes, &options.boxes, at, by)?;
        merge("symbols", &mut header.symbols, &options.hints.symbols, at, ToString::to_string)?;
        let stated = [
            ("box", header.boxes.as_ref().map(|key| key.place)),
            ("symbols", header.symbols.as_ref().map(|key| key.place)),
            ("numbers", header.numbers.as_ref().map(|key| key.place)),
            ("sum", header.sum.as_ref().map(|key| key.place)),
            ("variant", header.variant.as_ref().map(|key| key.place)),
        ];
        for (key, place) in stated {
            if let Some(place) = place.filter(|_| !self.keys.contains(&key)) {
                let message = format!("`{key}` means nothing for kind {}", self.name());
                return Err(ParseError::new(place, message));
            }
        }
        Ok(())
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

/// The puzzle that an entry describes.
pub(crate) fn load(entry: Entry, options: &ReadOptions) -> Result<AnyPuzzle, ParseError> {
    let Entry { place, mut header, title, meta, grid, solution, note } = entry;
    let kind = kind_of(&header, options)?;
    kind.complete(&mut header, options, place)?;
    let cells = match (&grid, &header.size) {
        (Some(text), _) => Cells::Written(text),
        (None, Some(size)) => Cells::Empty(size.value, size.place),
        (None, None) => {
            return Err(ParseError::new(place, "a puzzle needs a `grid`, or a `size` to be empty"));
        }
    };
    let board = (kind.build)(&header, cells)?;
    if let Some(size) = header.size.filter(|size| size.value != board.size()) {
        let ((rows, columns), (found_rows, found_columns)) = (size.value, board.size());
        let message = format!(
            "the size is given as {rows}×{columns}, but the grid is {found_rows}×{found_columns}"
        );
        return Err(ParseError::new(size.place, message));
    }
    let advice = |assumption| format!("{assumption}; for another alphabet, give --symbols");
    let notes = note.into_iter().chain(board.assumption().map(advice)).collect();
    Ok(AnyPuzzle { kind, board, title, meta, solution, notes })
}

fn merge<T: Clone + PartialEq>(
    key: &str,
    stated: &mut Option<Stated<T>>,
    flag: &Option<T>,
    place: Place,
    show: impl Fn(&T) -> String,
) -> Result<(), ParseError> {
    let Some(flag) = flag else { return Ok(()) };
    let stated = stated.get_or_insert_with(|| Stated { value: flag.clone(), place });
    if stated.value == *flag {
        return Ok(());
    }
    Err(contradiction(key, stated.place, show(&stated.value), show(flag)))
}

fn contradiction(key: &str, place: Place, file: impl Display, flag: impl Display) -> ParseError {
    ParseError::new(place, format!("the file says {key} {file}, but --{key} says {flag}"))
}
