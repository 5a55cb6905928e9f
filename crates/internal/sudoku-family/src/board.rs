//! A board: its cells, its houses and its alphabet.

use std::fmt;
use std::hash::{Hash, Hasher};

use grid_core::{Alphabet, Grid, Rules};
use sudoku_core::internal::{check_alphabet, check_boxes, check_cells};
use sudoku_core::{BoardError, BoxShape, Options};
use sudoku_engine::{Layout, SudokuRules, Variant};

/// The members of the family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Rows, columns and boxes, at any side.
    Sudoku,
    /// Those and both long diagonals.
    XSudoku,
    /// Sudoku at side 16, 25 or 36.
    Hexudoku,
}

impl Kind {
    /// The houses that its boards have.
    pub const fn variant(self) -> Variant {
        match self {
            Self::XSudoku => Variant::Diagonal,
            Self::Sudoku | Self::Hexudoku => Variant::Classic,
        }
    }

    /// The usual boxes for a board of this kind and side.
    pub(crate) fn boxes(self, side: usize) -> Result<BoxShape, BoardError> {
        let boxes = BoxShape::for_side(side)?;
        if self == Self::Hexudoku && !matches!(side, 16 | 25 | 36) {
            return Err(BoardError::NotHexudoku(side));
        }
        Ok(boxes)
    }
}

/// A choice that the text left open.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Assumption {
    /// Another alphabet fits too.
    Alphabet,
    /// `0` could have been a symbol.
    ZeroIsBlank,
}

/// A square of values from 1 to its side, with 0 for a blank. Givens may clash.
///
/// The methods are documented on the types that [`public_board!`](crate::public_board) makes.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) layout: Layout,
    pub(crate) alphabet: Alphabet,
    pub(crate) grid: Grid,
    pub(crate) assumption: Option<Assumption>,
}

impl Board {
    /// A board with no givens, in the usual boxes and alphabet.
    pub fn empty(kind: Kind, side: usize) -> Result<Self, BoardError> {
        kind.boxes(side)?;
        Self::from_grid(kind, Grid::square(side))
    }

    /// A board with these cells, in the usual boxes and alphabet.
    pub fn from_grid(kind: Kind, grid: Grid) -> Result<Self, BoardError> {
        let side = grid.row_count();
        let layout = Layout { boxes: kind.boxes(side)?, variant: kind.variant() };
        check_cells(&grid, side)?;
        Ok(Self { layout, alphabet: Alphabet::usual(side), grid, assumption: None })
    }

    /// The same rules and alphabet with other cells.
    pub fn with_grid(&self, grid: Grid) -> Result<Self, BoardError> {
        check_cells(&grid, self.side())?;
        Ok(Self { grid, alphabet: self.alphabet.clone(), ..*self })
    }

    /// The same cells in other boxes.
    pub fn with_boxes(self, boxes: BoxShape) -> Result<Self, BoardError> {
        check_boxes(boxes, self.side())?;
        Ok(Self { layout: Layout { boxes, ..self.layout }, ..self })
    }

    /// The same values in other symbols.
    pub fn with_alphabet(self, alphabet: Alphabet) -> Result<Self, BoardError> {
        check_alphabet(&alphabet, self.side())?;
        Ok(Self { alphabet, assumption: None, ..self })
    }

    /// The same cells, boxes and alphabet with the houses of another kind.
    pub fn with_kind(self, kind: Kind) -> Result<Self, BoardError> {
        kind.boxes(self.side())?;
        Ok(Self { layout: Layout { variant: kind.variant(), ..self.layout }, ..self })
    }

    /// The cells.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The number of rows, of columns and of symbols.
    #[inline]
    pub fn side(&self) -> usize {
        self.layout.side()
    }

    /// The kind whose houses it has: a Hexudoku has those of a Sudoku.
    pub fn kind(&self) -> Kind {
        if self.layout.variant == Kind::XSudoku.variant() { Kind::XSudoku } else { Kind::Sudoku }
    }

    /// The shape of the boxes.
    #[inline]
    pub fn boxes(&self) -> BoxShape {
        self.layout.boxes
    }

    /// The symbols.
    #[inline]
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// The options that read other text as a board like this one.
    pub fn options(&self) -> Options {
        Options::new()
            .with_side(self.side())
            .with_boxes(self.boxes())
            .with_alphabet(self.alphabet.clone())
    }

    /// The plain rules.
    pub fn rules(&self) -> impl Rules + Clone + Send + Sync + use<> {
        SudokuRules(self.layout)
    }

    /// The symbol of a value.
    pub(crate) fn name(&self, value: u32) -> String {
        self.alphabet.symbol(value).to_string()
    }

    fn identity(&self) -> (Layout, &Alphabet, &Grid) {
        (self.layout, &self.alphabet, &self.grid)
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// Rows with the boxes ruled, or with `{:#}` one line. Both parse back, but one line does not
/// say what shape the boxes have.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            let drawing = self.grid.draw(|_, &value| self.alphabet.symbol(value).to_string());
            return drawing.with_boxes(self.boxes().height(), self.boxes().width()).fmt(f);
        }
        let gap = if self.alphabet.is_single_character() { "" } else { " " };
        for (cell, &value) in self.grid.cells().iter().enumerate() {
            write!(f, "{}{}", if cell == 0 { "" } else { gap }, self.alphabet.symbol(value))?;
        }
        Ok(())
    }
}
