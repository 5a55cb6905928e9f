//! What every rule can say of itself, and the checks that several rules share.

use grid_core::{Grid, Look, Position};

use crate::layout::{Cell, Layout};
use crate::network::Network;

/// The meaning of one clue.
pub(crate) trait Meaning {
    /// What it is called: `cage`.
    fn name(&self) -> &str;

    /// The cells that it binds.
    fn cells(&self) -> &[Position];

    /// How a message starts: `the cage at r1c1`.
    fn title(&self) -> String {
        match self.cells().first() {
            Some(first) => format!("the {} at {first}", self.name()),
            None => format!("the {}", self.name()),
        }
    }

    /// Whether it may pass through a cell twice.
    fn may_revisit(&self) -> bool {
        false
    }

    /// Why it cannot be on this board, as words to follow the title. It has been seen to have
    /// cells, all on the board.
    fn flaw(&self, _layout: &Layout) -> Option<String> {
        None
    }

    /// The plain check. It is exact on a full grid, and otherwise finds fault only if the blanks
    /// cannot put it right.
    fn fault(&self, reading: &Reading) -> Option<Fault>;

    /// Its propagation: states it to the search.
    fn constrain(&self, layout: &Layout, network: &mut Network);

    /// Its look.
    fn draw(&self, look: Look) -> Look;

    /// Its sentence in the instructions.
    fn sentence(&self) -> String;
}

/// How a rule is broken.
pub(crate) struct Fault {
    pub(crate) cells: Vec<Position>,
    /// The words that follow the rule's title: `adds up to 17, not 16`.
    pub(crate) words: String,
}

impl Fault {
    pub(super) fn new(cells: &[Position], words: String) -> Self {
        Self { cells: cells.to_vec(), words }
    }
}

/// A grid as the plain checks see it, perhaps with one digit on trial.
pub(crate) struct Reading<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) grid: &'a Grid,
    pub(crate) trial: Option<(Position, u32)>,
}

impl Reading<'_> {
    /// The digit in a cell, unless it is blank.
    pub(crate) fn digit(&self, at: Position) -> Option<u32> {
        match self.trial {
            Some((tried, digit)) if tried == at => Some(digit),
            _ => self.grid.get_value(at.row(), at.column()).filter(|&digit| digit != 0),
        }
    }

    /// The cells that are filled, with their digits.
    pub(super) fn filled(&self, cells: &[Position]) -> impl Iterator<Item = (Position, u32)> {
        cells.iter().filter_map(|&at| Some((at, self.digit(at)?)))
    }

    /// The fault of a digit that these cells have twice.
    pub(super) fn repeat(&self, cells: &[Position]) -> Option<Fault> {
        (1..cells.len()).find_map(|index| {
            let (second, digit) = (cells[index], self.digit(cells[index])?);
            let (first, _) = self.filled(&cells[..index]).find(|&(_, other)| other == digit)?;
            Some(Fault::new(
                &[first, second],
                format!("has {digit} twice, at {first} and {second}"),
            ))
        })
    }

    /// The least and the greatest sum of these cells, if a blank may hold any digit.
    pub(super) fn sum_range(&self, cells: &[Position]) -> (u32, u32) {
        let total = |blank| cells.iter().map(|&at| self.digit(at).unwrap_or(blank)).sum();
        (total(1), total(self.layout.side as u32))
    }

    /// The fault of cells that cannot add up to `sum`.
    pub(super) fn wrong_sum(&self, cells: &[Position], sum: u32) -> Option<Fault> {
        let words = match self.sum_range(cells) {
            (least, greatest) if (least..=greatest).contains(&sum) => return None,
            (least, greatest) if least == greatest => format!("adds up to {least}, not {sum}"),
            (least, _) if sum < least => format!("will add up to at least {least}, not {sum}"),
            (_, greatest) => format!("will add up to at most {greatest}, not {sum}"),
        };
        Some(Fault::new(cells, words))
    }
}

/// The cells at these positions.
pub(super) fn cells_at(layout: &Layout, positions: &[Position]) -> impl Iterator<Item = Cell> {
    positions.iter().map(|&at| layout.cell(at))
}

/// The flaw of more cells than there are digits to tell them apart.
pub(super) fn too_long(cells: &[Position], layout: &Layout) -> Option<String> {
    let (count, side) = (cells.len(), layout.side);
    (count > side).then(|| format!("has {count} cells, and there are only {side} digits"))
}

/// The flaw of a sum that lies outside what `count` cells can make.
pub(super) fn impossible_sum(
    sum: u32,
    count: usize,
    (least, greatest): (u32, u32),
) -> Option<String> {
    (sum < least || sum > greatest).then(|| {
        let cells =
            if count == 1 { "one cell makes".to_owned() } else { format!("{count} cells make") };
        let range =
            if least == greatest { least.to_string() } else { format!("{least} to {greatest}") };
        format!("cannot add up to {sum}: {cells} {range}")
    })
}
