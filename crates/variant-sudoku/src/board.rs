//! A board: its rules and its cells.

use std::fmt;
use std::sync::Arc;

use grid_core::{Alphabet, Grid, Position, Rules};
use sudoku_core::BoxShape;

use crate::clue::{Clue, GlobalRule};
use crate::digits::Digits;
use crate::error::{Part, VariantError};
use crate::rule_set::{PlainRules, RuleSet};

/// A Sudoku with any mixture of further rules, solved or not. Its verbs are those of
/// [`Puzzle`](crate::Puzzle), and [`builder`](Self::builder) makes one.
///
/// Digits count from 1. A blank holds 0, and so does a cell between overlapping grids. The digits
/// may break the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias("killer", "jigsaw", "samurai", "windoku"))]
pub struct VariantSudoku {
    pub(crate) rules: Arc<RuleSet>,
    pub(crate) grid: Grid,
}

impl VariantSudoku {
    /// These rules with these cells.
    pub(crate) fn new(rules: Arc<RuleSet>, grid: Grid) -> Result<Self, VariantError> {
        let layout = &rules.layout;
        layout.check_size(grid.row_count(), grid.column_count(), Part::Givens, "grid")?;
        let largest = |&inside: &bool| if inside { layout.side as u32 } else { 0 };
        let mut cells = grid.cells().iter().zip(layout.inside());
        if let Some(cell) = cells.position(|(&digit, inside)| digit > largest(inside)) {
            let (at, digit) = (layout.position(cell as u16), grid.cells()[cell]);
            let message = match layout.inside()[cell] {
                true => format!("{at} holds {digit}, and the largest value is {}", layout.side),
                false => format!("{at} holds {digit}, and lies outside every grid"),
            };
            return Err(VariantError::new(Part::Givens, message).at(at));
        }
        Ok(Self { rules, grid })
    }

    /// The board of these rules whose cells are those of masks that each hold one digit.
    pub(crate) fn with_masks(&self, masks: &[u16]) -> Self {
        Self { rules: Arc::clone(&self.rules), grid: self.rules.grid(masks) }
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The same rules with other cells.
    pub fn with_grid(&self, grid: Grid) -> Result<Self, VariantError> {
        Self::new(Arc::clone(&self.rules), grid)
    }

    /// The number of digits, and the side of each grid.
    pub fn side(&self) -> usize {
        self.rules.layout.side
    }

    /// The shape of the boxes; `None` where regions replace them and no window needs it.
    pub fn boxes(&self) -> Option<BoxShape> {
        self.rules.layout.boxes
    }

    /// Each cell's region, numbered from 1 in reading order, if regions replace the boxes.
    pub fn regions(&self) -> Option<&Grid> {
        self.rules.layout.regions.as_ref()
    }

    /// The top left cell of each grid: just `r1c1`, unless grids overlap.
    pub fn grids(&self) -> &[Position] {
        &self.rules.layout.corners
    }

    /// Whether this cell belongs to one of the grids.
    pub fn contains(&self, at: Position) -> bool {
        self.rules.layout.contains(at)
    }

    /// The rules of the whole board, sorted.
    pub fn global_rules(&self) -> &[GlobalRule] {
        &self.rules.global_rules
    }

    /// The clues, in the order in which they were added.
    pub fn clues(&self) -> &[Clue] {
        &self.rules.clues
    }

    /// The digits that each cell is limited to, in reading order, if the puzzle limits any.
    pub(crate) fn allowed_digits(&self) -> Option<&[Digits]> {
        self.rules.candidates.as_deref()
    }

    /// The symbols.
    pub fn alphabet(&self) -> &Alphabet {
        &self.rules.alphabet
    }

    /// The plain rules, for a [`Backtracker`](crate::Backtracker).
    pub fn rules(&self) -> impl Rules + Clone + Send + Sync + use<> {
        PlainRules(Arc::clone(&self.rules))
    }
}

/// The digits alone, in rows. [`look`](crate::Puzzle::look) describes the rest.
impl fmt::Display for VariantSudoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = |at, &digit: &u32| match self.contains(at) {
            true => self.alphabet().symbol(digit).to_string(),
            false => " ".to_owned(),
        };
        self.grid.draw(label).fmt(f)
    }
}
