//! What the readers are told, and what they give back.

use grid_core::text::{GridText, Place};
use grid_core::{Alphabet, ParseError};

/// One puzzle of a file, or what is wrong with it.
pub type Found = Result<Entry, ParseError>;

/// One puzzle as it was written.
#[derive(Clone, Debug)]
pub struct Entry {
    pub place: Place,
    pub header: Header,
    pub title: Option<String>,
    pub meta: Option<toml::Table>,
    /// `None` for an empty board of the header's size.
    pub grid: Option<GridText>,
    pub solution: Option<GridText>,
    /// A choice that the reader made, to tell the user about.
    pub note: Option<String>,
}

/// What a file says about a puzzle beside its cells.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub kind: Option<Stated<String>>,
    /// Rows and columns.
    pub size: Option<Stated<(usize, usize)>>,
    /// Height and width.
    pub boxes: Option<Stated<(usize, usize)>>,
    pub symbols: Option<Stated<Alphabet>>,
    pub numbers: Option<Stated<Numbers>>,
    pub sum: Option<Stated<i64>>,
    pub variant: Option<Stated<String>>,
}

/// A setting, and where the file states it.
#[derive(Clone, Debug)]
pub struct Stated<T> {
    pub value: T,
    pub place: Place,
}

/// The numbers that a magic square may use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Numbers {
    Any,
    List(Vec<i64>),
}

/// What the readers need to know about a kind of puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Traits {
    pub name: &'static str,
    /// Whether its boards are squares of symbols, whose rows join until they are square.
    pub is_sudoku: bool,
    pub max_cells: usize,
    /// The clause that names that limit.
    pub limit: &'static str,
}

/// What the command line says about the puzzles to be read.
#[derive(Clone, Debug)]
pub struct Hints {
    pub kind: Option<Traits>,
    pub size: Option<(usize, usize)>,
    pub symbols: Option<Alphabet>,
    /// The table of kinds, by any spelling of a name.
    pub lookup: fn(&str) -> Option<Traits>,
}

impl Entry {
    /// An entry about which nothing is known yet.
    pub(crate) fn at(place: Place) -> Self {
        let header = Header::default();
        Self { place, header, title: None, meta: None, grid: None, solution: None, note: None }
    }

    /// An entry that is a grid and nothing more.
    pub(crate) fn of(grid: GridText) -> Self {
        let place = grid.place();
        Self { grid: Some(grid), ..Self::at(place) }
    }
}

impl Hints {
    /// The kind that a puzzle with this header is read as.
    pub(crate) fn kind_of(&self, header: &Header) -> Option<Traits> {
        let stated = header.kind.as_ref().and_then(|kind| (self.lookup)(&kind.value));
        stated.or(self.kind).or_else(|| (self.lookup)("sudoku"))
    }

    /// The kind that a puzzle with no header is read as.
    pub(crate) fn default_kind(&self) -> Option<Traits> {
        self.kind_of(&Header::default())
    }

    /// Whether a puzzle with no header is of the Sudoku family.
    pub(crate) fn is_sudoku(&self) -> bool {
        self.kind.is_none_or(|kind| kind.is_sudoku)
    }

    /// The side, if a flag fixes it.
    pub(crate) fn side(&self) -> Option<usize> {
        self.size.map(|(side, _)| side).or_else(|| self.symbols.as_ref()?.symbol_count())
    }
}
