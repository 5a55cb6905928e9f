//! Squares of any whole numbers: a system of linear Diophantine equations, solved exactly.
//!
//! Each unknown is a vector that says how much it adds to each line. Taking a whole multiple of one
//! vector from another does not change the lattice that they span. So Euclid's algorithm brings
//! them to [`echelon`] form, where the lines' needs can be read off or shown to be outside the
//! lattice. An unknown whose vector becomes 0 on the way gives a vector of the kernel_size: one
//! solution then means endlessly many.
//!
//! What is solved for is the change from a first guess, a constructed square moved to the right
//! sum. So where the solution is not unique, the answer keeps to modest and mostly different
//! numbers.

mod echelon;
mod shorten;

use std::collections::{BTreeMap, BTreeSet};

use grid_core::{Budget, Stop};

use crate::lines::Lines;
use crate::{MagicSquare, Variant, construct};
pub(crate) use echelon::{Echelon, Vector};

/// The unknowns are reduced this many for each line at a time. A large square is settled by its
/// first batch, and the rest keep their guesses.
const BATCH_FOR_EACH_LINE: usize = 8;

/// So many blanks of each line come first, so that the first batch reaches every line.
const AHEAD_FOR_EACH_LINE: usize = 6;

/// Changes this many times larger than what the lines lack are shortened, by up to this many
/// kernel vectors. The work grows with the square of their number.
const MAX_GROWTH: u128 = 8;
const MAX_KERNEL_VECTORS: usize = 24;

/// A solution in whole numbers.
pub(crate) struct IntegerSolution {
    pub(crate) square: MagicSquare,
    /// Changes to cells that lead to another solution; then there is no end to them.
    pub(crate) kernel_vector: Option<Vec<(usize, i128)>>,
}

/// Equations for one square. There is one for each line; opposite cells of an associative
/// square are kept in step by the choice of unknowns.
struct Equations<'a> {
    square: &'a MagicSquare,
    lines: Lines,
    is_paired: bool,
}

/// Something that can change by any whole amount.
#[derive(Clone, Copy)]
enum Unknown {
    /// A blank; in an associative square, the opposite blank changes the other way.
    Blank(usize),
    /// The sum of the lines.
    Sum,
    /// The total of opposite cells, or the centre where there is one, and with it one blank of
    /// each pair that has one.
    Pair,
}

/// Solves a square as if any whole numbers could be used. `None` is a proof that none can.
///
/// Working that outgrows 128 bits, or a solution whose lines outgrow 64, gives [`Stop::Work`].
pub(crate) fn solve(
    square: &MagicSquare,
    budget: &mut Budget,
) -> Result<Option<IntegerSolution>, Stop> {
    budget.spend(square.cells().len() as u64)?;
    let (order, count) = (square.order() as i64, square.cells().len() as i64);
    let givens = square.cells().iter().flatten().map(|&number| i128::from(number));
    let mean = givens.clone().sum::<i128>().checked_div(givens.count() as i128);
    let usual = mean.map_or(order * (count + 1) / 2, |mean| mean as i64 * order);
    let sum = square.sum().unwrap_or(usual);
    let lowest = (sum - order * (count - 1) / 2).div_euclid(order);
    let guess = construct::construct(square.order(), square.variant(), |rank| lowest + rank as i64);
    solve_from(square, guess.unwrap_or_else(|| vec![sum / order; count as usize]), budget)
}

/// Like [`solve`], but where the solution is not unique the blanks keep to the numbers of `guess`.
pub(crate) fn solve_from(
    square: &MagicSquare,
    guess: Vec<i64>,
    budget: &mut Budget,
) -> Result<Option<IntegerSolution>, Stop> {
    let is_paired = square.variant() == Variant::Associative;
    let equations = Equations { square, lines: square.lines(), is_paired };
    let own_sum =
        guess.iter().map(|&number| i128::from(number)).sum::<i128>() / square.order() as i128;
    let sum = square.sum().unwrap_or(own_sum as i64);
    let mut cells = equations.with_givens(guess, sum);
    let Some(target) = equations.deficit(&cells, sum) else { return Ok(None) };
    let mut echelon = Echelon::new(equations.lines.count());
    let mut unknowns = equations.unknowns().peekable();
    let changes = loop {
        let batch = unknowns.by_ref().take(BATCH_FOR_EACH_LINE * equations.lines.count());
        echelon.add(batch.map(|unknown| (unknown, equations.vector(unknown))), budget)?;
        let changes = echelon.express(&target, budget)?;
        if unknowns.peek().is_none() || (changes.is_some() && echelon.has_kernel()) {
            break changes;
        }
    };
    let Some(changes) = changes else { return Ok(None) };
    let largest = |entries: &[i128]| entries.iter().map(|entry| entry.unsigned_abs()).max();
    let is_too_large = largest(&changes) > Some(target.largest().saturating_mul(MAX_GROWTH));
    let mut vectors: Vec<_> =
        echelon.kernel().take(if is_too_large { MAX_KERNEL_VECTORS } else { 1 }).collect();
    let kernel_size = vectors.len();
    vectors.push(changes);
    if is_too_large {
        shorten::shorten(&mut vectors, kernel_size, budget)?;
    }
    let by_cell = |amounts: &Vec<i128>| equations.by_cell(echelon.labels(), amounts);
    shift(&mut cells, square.order(), &by_cell(&vectors[kernel_size]))?;
    Ok(Some(IntegerSolution {
        square: square.with_cells(cells),
        kernel_vector: vectors[..kernel_size].first().map(by_cell),
    }))
}

impl IntegerSolution {
    /// Another solution, if there is one.
    pub(crate) fn other(&self) -> Result<Option<MagicSquare>, Stop> {
        let Some(kernel_vector) = &self.kernel_vector else { return Ok(None) };
        let mut cells = self.square.cells().to_vec();
        shift(&mut cells, self.square.order(), kernel_vector)?;
        Ok(Some(self.square.with_cells(cells)))
    }
}

/// Adds to cells, as long as a line of such numbers stays within half of an `i64`.
fn shift(cells: &mut [Option<i64>], order: usize, changes: &[(usize, i128)]) -> Result<(), Stop> {
    let largest = i128::from(i64::MAX) / 2 / order.max(2) as i128;
    for &(cell, change) in changes {
        let number = change.saturating_add(cells[cell].unwrap_or(0).into());
        if !(-largest..=largest).contains(&number) {
            return Err(Stop::Work);
        }
        cells[cell] = Some(number as i64);
    }
    Ok(())
}

impl Equations<'_> {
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
    fn with_givens(&self, guess: Vec<i64>, sum: i64) -> Vec<Option<i64>> {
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
    fn deficit(&self, guess: &[Option<i64>], sum: i64) -> Option<Vector> {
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
    fn unknowns(&self) -> impl Iterator<Item = Unknown> {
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
    fn vector(&self, unknown: Unknown) -> Vector {
        if let Unknown::Sum = unknown {
            return Vector::new((0..self.lines.count()).map(|line| (self.place(line), -1)));
        }
        let lines =
            |(cell, step)| self.lines.through(cell).map(move |line| (self.place(line), step));
        Vector::new(self.cells_of(unknown).into_iter().flat_map(lines))
    }

    /// Changes to unknowns as changes to cells, one for each cell, modulo 2¹²⁸.
    fn by_cell(&self, unknowns: &[Unknown], amounts: &[i128]) -> Vec<(usize, i128)> {
        let mut cells = BTreeMap::new();
        for (&unknown, amount) in unknowns.iter().zip(amounts).filter(|change| *change.1 != 0) {
            for (cell, step) in self.cells_of(unknown) {
                let total: &mut i128 = cells.entry(cell).or_default();
                *total = total.wrapping_add(amount.wrapping_mul(step));
            }
        }
        cells.into_iter().collect()
    }
}
