//! What the readers are told: the kinds of puzzle that there are, and what the user has stated.

use std::sync::Arc;

use crate::marks::StatedMarks;

/// How the boards of a kind are written. This decides where one ends in plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A square of symbols, as in a Sudoku. The cells need no gaps between them, a whole board
    /// may stand on one line, and rows join until they are square.
    SymbolSquare,
    /// A square of numbers with gaps between them. A line end or `/` ends a row.
    NumberSquare,
    /// A rectangle of numbers, written likewise. It may have holes, and its numbers count its open
    /// cells.
    NumberGrid,
}

/// How the lines of a plain text file hold its puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// As rows of cells, or whole, but never as clues.
    Grid,
    /// A row, a column and a value on each line.
    Clues,
    /// Every line is a puzzle, and none is a title.
    Lines,
}

/// What the readers need to know about a kind of puzzle.
#[derive(Clone, Copy, Debug)]
pub struct KindInfo {
    /// Its name in headers and flags.
    pub name: &'static str,
    /// How its boards are written.
    pub shape: Shape,
    /// The header keys that it takes, beside those that every kind has.
    pub keys: &'static [KeyInfo],
    /// The cells of its largest board.
    pub max_cells: usize,
    /// The clause that names that limit in an error.
    pub limit: &'static str,
}

/// What the readers need to know about a header key that belongs to a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyInfo {
    /// Its name in TOML and JSON, and that of its CSV column.
    pub name: &'static str,
    /// How it appears in the heading above a drawn board.
    pub heading: Heading,
    /// Whether it lists the symbols of the cells, which are then never taken for a frame.
    pub is_alphabet: bool,
}

/// How a key appears in the heading above a drawn board, after the size and the kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// Not at all.
    Omitted,
    /// As its name and then its value.
    Named,
    /// Like [`Self::Named`], but a value that is a word comes first, as an adjective does.
    Noun,
    /// As its value alone. A kind has one such key at most.
    Bare,
}

/// How to read puzzles whose files do not say.
#[derive(Clone, Debug)]
pub struct Options {
    kinds: Arc<[KindInfo]>,
    keys: Arc<[KeyInfo]>,
    /// The kind of a puzzle with no header.
    pub kind: KindInfo,
    /// Rows and columns, if the user has stated them.
    pub size: Option<(usize, usize)>,
    /// How many symbols a board has, if the user has listed them.
    pub symbol_count: Option<usize>,
    /// Those symbols.
    pub symbols: Option<String>,
    /// The marks that the user has given a meaning.
    pub marks: StatedMarks,
    /// The layout, if it is not to be told from the content.
    pub layout: Option<Layout>,
    /// The key, the column or the variable that holds the puzzle.
    pub field: Option<String>,
    /// Whether an entry is to have the fields of its record as they are written.
    pub keeps_columns: bool,
}

impl KindInfo {
    /// Whether this is its name. Letter case, `-`, `_` and spaces do not matter.
    pub fn is_named(&self, name: &str) -> bool {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|letter| !"-_ ".contains(*letter)).flat_map(char::to_lowercase)
        }
        let is_plain = name.bytes().all(|byte| byte.is_ascii_lowercase());
        if is_plain {
            self.name.bytes().filter(|&byte| byte != b'-').eq(name.bytes())
        } else {
            letters(self.name).eq(letters(name))
        }
    }
}

impl Options {
    /// Options for files that may name any of `kinds`, and are otherwise of `kind`.
    pub fn new(kinds: impl IntoIterator<Item = KindInfo>, kind: KindInfo) -> Self {
        let (kinds, mut keys) = (Arc::from_iter(kinds), Vec::new());
        for key in kinds.iter().flat_map(|kind: &KindInfo| kind.keys) {
            if !keys.contains(key) {
                keys.push(*key);
            }
        }
        Self {
            kinds,
            keys: keys.into(),
            kind,
            size: None,
            symbol_count: None,
            symbols: None,
            marks: StatedMarks::default(),
            layout: None,
            field: None,
            keeps_columns: false,
        }
    }

    pub(crate) fn find_kind(&self, name: &str) -> Option<KindInfo> {
        self.kinds.iter().find(|kind| kind.is_named(name)).copied()
    }

    /// The keys of all kinds, each once.
    pub(crate) fn all_keys(&self) -> &[KeyInfo] {
        &self.keys
    }

    /// The side of a square of symbols, if the user has fixed it.
    pub(crate) fn side(&self) -> Option<usize> {
        self.size.map(|(side, _)| side).or(self.symbol_count)
    }
}
