//! A square's lines as linear equations in its blanks.

use std::collections::{BTreeMap, BTreeSet};

use super::echelon::Vector;
use super::integer::Integer;
use crate::lines::Lines;
use crate::{MagicSquare, Variant};

/// So many blanks of each line come first, so that the first batch reaches every line.
const AHEAD_FOR_EACH_LINE: usize = 6;

/// Cells, each with what is to be added to it.
pub(crate) type Changes = Vec<(usize, i128)>;

/// Equations for one square. There is one for each line; opposite cells of an associative
/// square are kept in step by the choice of unknowns.
pub(super) struct Equations<'a> {
    square: &'a MagicSquare,
    lines: Lines,
    is_paired: bool,
}

/// Something that can change by any whole amount.
#[derive(Clone, Copy)]
pub(super) enum Unknown {
    /// A blank; in an associative square, the opposite blank changes the other way.
    Blank(usize),
    /// The sum of the lines.
    Sum,
    /// The total of opposite cells, or the centre where there is one, and with it one blank of
    /// each pair that has one.
    Pair,
}

impl<'a> Equations<'a> {
    pub(super) fn new(square: &'a MagicSquare) -> Self {
        let is_paired = square.variant() == Variant::Associative;
        Self { square, lines: square.lines(), is_paired }
    }

    fn is_blank(&self, cell: usize) -> bool {
        self.square.cells()[cell].is_none()
    }

    fn opposite(&self, cell: usize) -> usize {
        self.square.cells().len() - 1 - cell
    }

    /// The totals of the opposite cells that are both given.
    fn given_pairs(&self) -> impl Iterator<Item = i64> {
        let cells = self.square.cells();
        cells.iter().zip(cells.iter().rev()).filter_map(|(&a, &b)| Some(a? + b?))
    }

    /// The guess with the givens written over it and, in an associative square, with one total for
    /// the pairs that have a blank.
    pub(super) fn with_givens(&self, guess: Vec<i64>, sum: i64) -> Vec<Option<i64>> {
        let givens = self.square.cells().iter();
        let mut cells: Vec<_> =
            givens.zip(guess).map(|(given, guess)| given.or(Some(guess))).collect();
        if self.is_paired {
            let pair = self.given_pairs().next().unwrap_or_else(|| {
                let pair = 2 * sum / self.square.order() as i64;
                // The centre of an odd square is half of a pair.
                pair - pair % 2 * (cells.len() % 2) as i64
            });
            for cell in (0..cells.len()).filter(|&cell| self.follows_its_pair(cell)) {
                let opposite = self.opposite(cell);
                cells[cell] = if cell == opposite {
                    Some(pair / 2)
                } else {
                    cells[opposite].map(|n| pair - n)
                };
            }
        }
        cells
    }

    /// Whether this is the blank of a pair that is settled by the other cell and their total.
    fn follows_its_pair(&self, cell: usize) -> bool {
        let opposite = self.opposite(cell);
        self.is_blank(cell) && (cell >= opposite || !self.is_blank(opposite))
    }

    /// What the guess lacks in each line. `None` if the given pairs already have no one total.
    pub(super) fn deficit(&self, guess: &[Option<i64>], sum: i64) -> Option<Vector> {
        if self.is_paired {
            let mut pairs = guess.iter().flatten().zip(guess.iter().flatten().rev());
            let total = guess[0]? + guess[guess.len() - 1]?;
            pairs.all(|(a, b)| a + b == total).then_some(())?;
        }
        let totals = self.lines.tally(guess).totals;
        let deficit = totals.into_iter().map(|total| i128::from(sum) - i128::from(total));
        Some(Vector::new(deficit.enumerate().map(|(line, deficit)| (self.place(line), deficit))))
    }

    /// Where a line's entry goes in a vector. The highest places are cleared first: rows, then
    /// columns, then diagonals, which keeps the vectors short.
    fn place(&self, line: usize) -> usize {
        self.lines.count() - 1 - line
    }

    /// The unknowns, with a few blanks of every line ahead of the rest.
    pub(super) fn unknowns(&self) -> impl Iterator<Item = Unknown> {
        let is_free =
            |&cell: &usize| self.is_blank(cell) && !(self.is_paired && self.follows_its_pair(cell));
        let last_few =
            |line| self.lines.cells(line).rev().filter(is_free).take(AHEAD_FOR_EACH_LINE);
        let ahead: BTreeSet<usize> = (0..self.lines.count()).flat_map(last_few).collect();
        let first = ahead.clone().into_iter();
        let cells =
            (0..self.square.cells().len()).filter(move |c| is_free(c) && !ahead.contains(c));
        let sum = self.square.options().sum().is_none() && self.square.total_of_numbers().is_none();
        let pair = self.is_paired && self.given_pairs().next().is_none();
        let wide = [(sum, Unknown::Sum), (pair, Unknown::Pair)];
        wide.into_iter()
            .filter(|wide| wide.0)
            .map(|wide| wide.1)
            .chain(first.chain(cells).map(Unknown::Blank))
    }

    /// How the cells change when an unknown rises by 1.
    fn cells_of(&self, unknown: Unknown) -> Vec<(usize, i128)> {
        let count = self.square.cells().len();
        match unknown {
            Unknown::Blank(cell) if self.is_paired => vec![(cell, 1), (self.opposite(cell), -1)],
            Unknown::Blank(cell) => vec![(cell, 1)],
            Unknown::Sum => Vec::new(),
            Unknown::Pair => {
                let step = |cell| if count % 2 == 1 && cell != count / 2 { 2 } else { 1 };
                (0..count).filter(|&c| self.follows_its_pair(c)).map(|c| (c, step(c))).collect()
            }
        }
    }

    /// How each line's total, less the sum, changes when an unknown rises by 1.
    pub(super) fn vector(&self, unknown: Unknown) -> Vector {
        if let Unknown::Sum = unknown {
            return Vector::new((0..self.lines.count()).map(|line| (self.place(line), -1)));
        }
        let lines =
            |(cell, step)| self.lines.through(cell).map(move |line| (self.place(line), step));
        Vector::new(self.cells_of(unknown).into_iter().flat_map(lines))
    }

    /// Changes to unknowns as changes to cells, one for each cell; `None` if one is no `i64`.
    pub(super) fn by_cell(&self, unknowns: &[Unknown], amounts: &[Integer]) -> Option<Changes> {
        let mut cells = BTreeMap::new();
        for (&unknown, amount) in unknowns.iter().zip(amounts).filter(|change| !change.1.is_zero())
        {
            for (cell, step) in self.cells_of(unknown) {
                *cells.entry(cell).or_default() += i128::from(amount.to_i64()?) * step;
            }
        }
        Some(cells.into_iter().collect())
    }
}
