//! Putting a board together, and refusing one whose rules do not fit it.

use std::sync::Arc;

use grid_core::{Alphabet, Grid, Position};
use sudoku_core::BoxShape;
use sudoku_core::internal::{check_alphabet, check_boxes};

use crate::board::VariantSudoku;
use crate::clue::{Clue, GlobalRule};
use crate::digits::{Digits, MAX_SIDE};
use crate::error::{Part, VariantError};
use crate::layout::Layout;
use crate::rule_set::RuleSet;
use crate::rules::{Meaning, Neighbours, with_meaning};

const MIN_SIDE: usize = 4;

/// The most cells in one clue. The search keeps a sum in 16 bits.
const MAX_CLUE_CELLS: usize = 1000;

/// The parts of a [`VariantSudoku`], in any order. [`build`](Self::build) checks them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    side: usize,
    boxes: Option<BoxShape>,
    regions: Option<Grid>,
    corners: Vec<Position>,
    global_rules: Vec<GlobalRule>,
    clues: Vec<Clue>,
    cages_may_overlap: bool,
    candidates: Vec<(Position, Digits)>,
    alphabet: Option<Alphabet>,
    givens: Option<Grid>,
}

impl VariantSudoku {
    /// Starts a board of `side` digits, from 4 to 16: one empty grid with the usual boxes.
    pub fn builder(side: usize) -> Builder {
        Builder {
            side,
            boxes: None,
            regions: None,
            corners: Vec::new(),
            global_rules: Vec::new(),
            clues: Vec::new(),
            cages_may_overlap: false,
            candidates: Vec::new(),
            alphabet: None,
            givens: None,
        }
    }

    /// A builder that holds all of this board, to make one that differs from it.
    pub fn to_builder(&self) -> Builder {
        let candidates = self.grid.positions().zip(self.allowed_digits().unwrap_or_default());
        let candidates = candidates.filter(|&(at, _)| self.contains(at));
        Builder {
            side: self.side(),
            boxes: self.boxes(),
            regions: self.regions().cloned(),
            corners: self.grids().to_vec(),
            global_rules: self.global_rules().to_vec(),
            clues: self.clues().to_vec(),
            cages_may_overlap: check_cages_apart(self.clues(), &self.rules.layout).is_err(),
            candidates: candidates.map(|(at, &digits)| (at, digits)).collect(),
            alphabet: Some(self.alphabet().clone()),
            givens: Some(self.grid.clone()),
        }
    }
}

impl Builder {
    /// Boxes of this shape.
    pub fn with_boxes(self, boxes: BoxShape) -> Self {
        Self { boxes: Some(boxes), ..self }
    }

    /// Regions in place of boxes. Cells with the same number, which may be any, form a region.
    /// Cells outside the grids are ignored.
    pub fn with_regions(self, regions: Grid) -> Self {
        Self { regions: Some(regions), ..self }
    }

    /// Overlapping grids with these top left cells. The board reaches from `r1c1` to the last row
    /// and column of any.
    pub fn with_grids(self, corners: impl IntoIterator<Item = Position>) -> Self {
        Self { corners: corners.into_iter().collect(), ..self }
    }

    /// The five grids of a Samurai: the one in the middle shares a corner box with each of the
    /// others. Set unusual boxes first.
    pub fn with_samurai_grids(self) -> Self {
        let Some(boxes) = self.boxes.or(BoxShape::for_side(self.side).ok()) else { return self };
        let (down, across) = (boxes.side() - boxes.height(), boxes.side() - boxes.width());
        let corner = |(row, column)| Position::new(1 + row * down, 1 + column * across);
        self.with_grids([(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)].map(corner))
    }

    /// Adds a rule of the whole board.
    pub fn with_rule(mut self, rule: GlobalRule) -> Self {
        self.global_rules.push(rule);
        self
    }

    /// Adds a clue.
    pub fn with_clue(mut self, clue: Clue) -> Self {
        self.clues.push(clue);
        self
    }

    /// Has these clues, in place of any that were added before.
    pub fn with_clues(self, clues: impl IntoIterator<Item = Clue>) -> Self {
        Self { clues: clues.into_iter().collect(), ..self }
    }

    /// Lets a cell lie in several cages. In a Killer that is a slip of the pen, so it is an error
    /// without this.
    pub fn with_overlapping_cages(self) -> Self {
        Self { cages_may_overlap: true, ..self }
    }

    /// Limits a cell of the board to these digits. Users have [`Restricted`](crate::Restricted).
    pub(crate) fn with_allowed_digits(mut self, at: Position, digits: Digits) -> Self {
        self.candidates.push((at, digits));
        self
    }

    /// Writes the digits in these symbols. Sums go by the digits, which count from 1.
    pub fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet: Some(alphabet), ..self }
    }

    /// The givens, with 0 for a blank and for a cell outside the grids.
    pub fn with_givens(self, givens: Grid) -> Self {
        Self { givens: Some(givens), ..self }
    }

    /// The board, or the first part that does not fit it. Givens may break the rules.
    pub fn build(mut self) -> Result<VariantSudoku, VariantError> {
        self.global_rules.sort_unstable();
        self.global_rules.dedup();
        let layout = self.layout()?;
        let Self { side, global_rules, clues, .. } = self;
        let alphabet = self.alphabet.unwrap_or_else(|| Alphabet::usual(side));
        check_alphabet(&alphabet, side)
            .map_err(|error| VariantError::new(Part::Alphabet, error))?;
        for (index, clue) in clues.iter().enumerate() {
            with_meaning(clue, &layout, |meaning| check_clue(meaning, Part::Clue(index), &layout))?;
        }
        if !self.cages_may_overlap {
            check_cages_apart(&clues, &layout)?;
        }
        let candidates = candidate_sets(&self.candidates, &layout);
        let neighbours = global_rules
            .iter()
            .filter_map(|&rule| Neighbours::new(rule, &layout, &clues))
            .collect();
        let givens = self.givens.unwrap_or_else(|| Grid::new(layout.rows, layout.columns));
        let rules = RuleSet { layout, alphabet, global_rules, neighbours, clues, candidates };
        VariantSudoku::new(Arc::new(rules), givens)
    }

    fn layout(&mut self) -> Result<Layout, VariantError> {
        let side = self.side;
        if !(MIN_SIDE..=MAX_SIDE).contains(&side) {
            let message =
                format!("a variant's side is {MIN_SIDE} to {MAX_SIDE}, and this one's is {side}");
            return Err(VariantError::new(Part::Side, message));
        }
        if self.corners.is_empty() {
            self.corners.push(Position::new(1, 1));
        }
        let mut layout = Layout::new(side, std::mem::take(&mut self.corners))?;
        if let Some(boxes) = self.boxes {
            check_boxes(boxes, side).map_err(|error| VariantError::new(Part::Boxes, error))?;
        }
        let boxes = self.boxes.map_or_else(|| BoxShape::for_side(side), Ok);
        if let Some(regions) = self.regions.take() {
            layout.boxes = boxes.ok().filter(|_| self.global_rules.contains(&GlobalRule::Windows));
            layout.add_regions(regions)?;
        } else {
            let needs_regions =
                |error| VariantError::new(Part::Side, format!("{error}, so it needs regions"));
            let boxes = boxes.map_err(needs_regions)?;
            layout.boxes = Some(boxes);
            layout.add_boxes(boxes);
        }
        self.global_rules.iter().try_for_each(|&rule| layout.add_houses_of(rule))?;
        Ok(layout)
    }
}

fn check_clue(meaning: &dyn Meaning, part: Part, layout: &Layout) -> Result<(), VariantError> {
    let error = |words: String| VariantError::new(part, format!("{} {words}", meaning.title()));
    let cells = meaning.cells();
    match cells.len() {
        0 => return Err(error("has no cells".into())),
        1..=MAX_CLUE_CELLS => {}
        count => {
            return Err(error(format!("has {count} cells, and the limit is {MAX_CLUE_CELLS}")));
        }
    }
    for (index, &at) in cells.iter().enumerate() {
        if !layout.contains(at) {
            return Err(error(format!("has {at}, which is off the board")).at(at));
        }
        if cells[..index].contains(&at) && !meaning.may_revisit() {
            return Err(error(format!("has {at} twice")).at(at));
        }
    }
    meaning.flaw(layout).map_or(Ok(()), |words| Err(error(words)))
}

fn check_cages_apart(clues: &[Clue], layout: &Layout) -> Result<(), VariantError> {
    let mut owners: Vec<Option<&Position>> = Vec::new();
    for (index, clue) in clues.iter().enumerate() {
        let Clue::Cage { cells, .. } = clue else { continue };
        owners.resize(layout.cell_count(), None);
        for &at in cells {
            if let Some(other) = owners[usize::from(layout.cell(at))].replace(&cells[0]) {
                let message =
                    format!("the cages at {other} and {} overlap: both have {at}", cells[0]);
                return Err(VariantError::new(Part::Clue(index), message).at(at));
            }
        }
    }
    Ok(())
}

/// One set for each cell, unless no cell is limited.
fn candidate_sets(limits: &[(Position, Digits)], layout: &Layout) -> Option<Vec<Digits>> {
    if limits.is_empty() {
        return None;
    }
    let mut sets = vec![Digits::up_to(layout.side); layout.cell_count()];
    for &(at, digits) in limits {
        sets[usize::from(layout.cell(at))].0 &= digits.0;
    }
    Some(sets)
}
