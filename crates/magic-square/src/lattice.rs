//! Squares of any whole numbers: a system of linear Diophantine equations, solved exactly.
//!
//! Each unknown is a vector that says how much it adds to each line. Taking a whole multiple of one
//! vector from another does not change the lattice that they span. So Euclid's algorithm brings
//! them to [`echelon`] form, where the lines' needs can be read off or shown to be outside the
//! lattice. An unknown whose vector becomes 0 on the way gives a vector of the kernel: one
//! solution then means endlessly many.
//!
//! What is solved for is the change from a first guess, a constructed square moved to the right
//! sum. So where the solution is not unique, the answer keeps to modest and mostly different
//! numbers.

mod echelon;
mod equations;
mod integer;
mod shorten;

use grid_core::{Budget, Count, Stop};

use crate::{MagicSquare, construct};
use echelon::Combination;
pub(crate) use echelon::{Echelon, Vector};
use equations::{Changes, Equations, Unknown};
use integer::Integer;
use shorten::Basis;

/// The unknowns are reduced this many for each line at a time. A large square is settled by its
/// first batch, and the rest keep their guesses.
const BATCH_FOR_EACH_LINE: usize = 8;

/// Changes this many times larger than what the lines lack are shortened.
const MAX_GROWTH: u128 = 8;

/// The kernel vectors that shorten a solution, unless it takes more to bring it within
/// [`MagicSquare::MAX_NUMBER`]. The work grows with the cube of their number.
const USUAL_KERNEL_VECTORS: usize = 24;

/// The entries of all the kernel vectors that are held at once: about 130 MB.
const MAX_KERNEL_ENTRIES: usize = 8 << 20;

/// A solution in whole numbers.
pub(crate) struct IntegerSolution {
    pub(crate) square: MagicSquare,
    /// Whether there are others; then there is no end to them.
    pub(crate) has_others: bool,
    /// Some independent changes that each lead to another solution.
    pub(crate) kernel: Vec<Changes>,
}

/// Equations that are known to have a solution in whole numbers.
struct Solvable<'a> {
    equations: Equations<'a>,
    /// The first guess.
    cells: Vec<Option<i64>>,
    /// The most that a line of the guess is off.
    deficit: u128,
    echelon: Echelon<Unknown>,
    changes: Combination,
}

/// The number of solutions if any whole numbers could be used: none, one or endlessly many.
pub(crate) fn count(square: &MagicSquare, budget: &mut Budget) -> Result<Count, Stop> {
    Ok(match reduce(square, first_guess(square, budget)?, budget)? {
        Some(solvable) if solvable.echelon.has_kernel() => Count::endless(),
        solvable => Count::exact(solvable.is_some().into()),
    })
}

/// Solves a square as if any whole numbers could be used. `None` is a proof that none can.
///
/// A solution whose lines would overflow 64 bits gives [`Stop::TooLarge`].
pub(crate) fn solve(
    square: &MagicSquare,
    budget: &mut Budget,
) -> Result<Option<IntegerSolution>, Stop> {
    solve_from(square, first_guess(square, budget)?, budget)
}

/// Like [`solve`], but where the solution is not unique the blanks keep to the numbers of `guess`.
pub(crate) fn solve_from(
    square: &MagicSquare,
    guess: Vec<i64>,
    budget: &mut Budget,
) -> Result<Option<IntegerSolution>, Stop> {
    let solvable = reduce(square, guess, budget)?;
    solvable.map(|solvable| solvable.solution(square, false, budget)).transpose()
}

/// Like [`solve`], with a reduced basis of the kernel, or of a part of a large one.
pub(crate) fn solve_with_kernel(
    square: &MagicSquare,
    budget: &mut Budget,
) -> Result<Option<IntegerSolution>, Stop> {
    let solvable = reduce(square, first_guess(square, budget)?, budget)?;
    solvable.map(|solvable| solvable.solution(square, true, budget)).transpose()
}

fn first_guess(square: &MagicSquare, budget: &mut Budget) -> Result<Vec<i64>, Stop> {
    budget.spend(square.cells().len() as u64)?;
    let (order, count) = (square.order() as i64, square.cells().len() as i64);
    let givens = square.cells().iter().flatten().map(|&number| i128::from(number));
    let mean = givens.clone().sum::<i128>().checked_div(givens.count() as i128);
    let usual = mean.map_or(order * (count + 1) / 2, |mean| mean as i64 * order);
    let sum = square.sum().unwrap_or(usual);
    let lowest = (sum - order * (count - 1) / 2).div_euclid(order);
    let guess = construct::construct(square.order(), square.variant(), |rank| lowest + rank as i64);
    Ok(guess.unwrap_or_else(|| vec![sum / order; count as usize]))
}

/// `None` is a proof that there is no solution.
fn reduce<'a>(
    square: &'a MagicSquare,
    guess: Vec<i64>,
    budget: &mut Budget,
) -> Result<Option<Solvable<'a>>, Stop> {
    let (equations, lines) = (Equations::new(square), square.lines().count());
    let own_sum =
        guess.iter().map(|&number| i128::from(number)).sum::<i128>() / square.order() as i128;
    let sum = square.sum().unwrap_or(own_sum as i64);
    let cells = equations.with_givens(guess, sum);
    let Some(target) = equations.deficit(&cells, sum) else { return Ok(None) };
    let mut echelon = Echelon::new(lines);
    let mut unknowns = equations.unknowns().peekable();
    let changes = loop {
        let batch = unknowns.by_ref().take(BATCH_FOR_EACH_LINE * lines);
        echelon.add(batch.map(|unknown| (unknown, equations.vector(unknown))), budget)?;
        let changes = echelon.express(&target, budget)?;
        if unknowns.peek().is_none() || (changes.is_some() && echelon.has_kernel()) {
            break changes;
        }
    };
    drop(unknowns);
    let deficit = target.largest();
    Ok(changes.map(|changes| Solvable { equations, cells, deficit, echelon, changes }))
}

impl Solvable<'_> {
    /// Works out the numbers, and makes them small if they are not or if it `needs_basis`.
    fn solution(
        self,
        square: &MagicSquare,
        needs_basis: bool,
        budget: &mut Budget,
    ) -> Result<IntegerSolution, Stop> {
        let Self { equations, mut cells, deficit, echelon, changes } = self;
        let exceeds =
            |bound: u128, amounts: &[Integer]| amounts.iter().any(|n| n.magnitude() > bound);
        let is_huge = |amounts: &[Integer]| exceeds(MagicSquare::MAX_NUMBER as u128, amounts);
        let mut changes = echelon.as_given(changes, budget)?;
        let mut basis = Basis::new();
        let mut wanted = match needs_basis || exceeds(deficit.saturating_mul(MAX_GROWTH), &changes)
        {
            true => USUAL_KERNEL_VECTORS,
            false => 1,
        };
        let mut kernel = echelon.kernel().peekable();
        while let Some(vector) = kernel.next() {
            basis.add(echelon.as_given(vector, budget)?, budget)?;
            let held = basis.vectors().len();
            if held * changes.len() > MAX_KERNEL_ENTRIES {
                return Err(Stop::Memory);
            }
            if held == wanted || kernel.peek().is_none() {
                if wanted > 1 {
                    changes = basis.shorten(changes, budget)?;
                }
                if !is_huge(&changes) && !is_huge(&basis.vectors()[0]) {
                    break;
                }
                wanted += USUAL_KERNEL_VECTORS;
            }
        }
        let by_cell = |amounts: &Vec<Integer>| equations.by_cell(echelon.labels(), amounts);
        shift(&mut cells, square.order(), &by_cell(&changes).ok_or(Stop::TooLarge)?, 1)?;
        Ok(IntegerSolution {
            square: square.with_cells(cells),
            has_others: echelon.has_kernel(),
            kernel: basis.vectors().iter().filter_map(by_cell).collect(),
        })
    }
}

impl IntegerSolution {
    /// Another solution, if there is one.
    pub(crate) fn other(&self) -> Result<Option<MagicSquare>, Stop> {
        if !self.has_others {
            return Ok(None);
        }
        let mut cells = self.square.cells().to_vec();
        shift(&mut cells, self.square.order(), self.kernel.first().ok_or(Stop::TooLarge)?, 1)?;
        Ok(Some(self.square.with_cells(cells)))
    }
}

/// Makes `changes` so many `times`, as long as a line of such numbers stays within half of an
/// `i64`.
pub(crate) fn shift(
    cells: &mut [Option<i64>],
    order: usize,
    changes: &Changes,
    times: i64,
) -> Result<(), Stop> {
    let largest = i128::from(i64::MAX) / 2 / order.max(2) as i128;
    for &(cell, change) in changes {
        let change = change.saturating_mul(times.into());
        let number = change.saturating_add(cells[cell].unwrap_or(0).into());
        if !(-largest..=largest).contains(&number) {
            return Err(Stop::TooLarge);
        }
        cells[cell] = Some(number as i64);
    }
    Ok(())
}
