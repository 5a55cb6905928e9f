//! Short linear combinations of all the houses and sums, found by Gaussian elimination.
//!
//! In reduced row echelon form, each row has one pivot cell and is zero at all the others. A short
//! combination shows up as a row whenever just one of its cells is a pivot, so the search is a
//! random walk that exchanges one pivot at a time, as in information set decoding.

use std::collections::BTreeSet;

use search_kit::Rng;

use super::equations::Equation;

/// Pivots are 1 or -1, so that rows stay whole. A row whose coefficients pass this is dropped.
const MAX_COEFFICIENT: u16 = 100;

#[derive(Clone)]
struct Row {
    coefficients: Vec<i16>,
    total: i32,
}

impl Row {
    fn new(equation: &Equation, cells: usize) -> Self {
        let mut coefficients = vec![0; cells];
        equation.added.iter().for_each(|&cell| coefficients[usize::from(cell)] += 1);
        equation.subtracted.iter().for_each(|&cell| coefficients[usize::from(cell)] -= 1);
        Self { coefficients, total: equation.total }
    }

    /// The sum and the greatest of the sizes of the coefficients.
    fn norms(&self) -> (usize, u16) {
        let sizes = self.coefficients.iter().map(|coefficient| coefficient.unsigned_abs());
        (sizes.clone().map(u32::from).sum::<u32>() as usize, sizes.max().unwrap_or(0))
    }

    /// The equation, with the sign that adds its first cell.
    fn equation(&self) -> Equation {
        let sign = self.coefficients.iter().find(|&&c| c != 0).map_or(1, |c| c.signum());
        let mut equation = Equation { total: i32::from(sign) * self.total, ..Equation::default() };
        for (cell, &coefficient) in (0..).zip(&self.coefficients) {
            let side =
                if sign * coefficient > 0 { &mut equation.added } else { &mut equation.subtracted };
            side.extend(std::iter::repeat_n(cell, coefficient.unsigned_abs().into()));
        }
        equation
    }
}

/// Combinations of `equations`, other than those themselves, that have at most `max_cells` cells.
/// The shortest come first. `work` bounds the coefficients that are looked at.
pub(super) fn short_combinations(
    equations: &[Equation],
    cells: usize,
    max_cells: usize,
    work: usize,
) -> Vec<Equation> {
    let mut rows: Vec<_> = equations.iter().map(|equation| Row::new(equation, cells)).collect();
    rows.retain(|row| row.norms().1 <= MAX_COEFFICIENT);
    let known: BTreeSet<_> = rows.iter().map(Row::equation).collect();
    let (mut found, mut rng, mut units) = (BTreeSet::new(), Rng::new(0), Vec::new());
    let (mut spent, mut step) = (0, 0);
    while spent < work && !rows.is_empty() {
        (spent, step) = (spent + cells, step + 1);
        let chosen = step % rows.len();
        let pivot_row = rows[chosen].clone();
        units.clear();
        units.extend((0..cells).filter(|&cell| pivot_row.coefficients[cell].abs() == 1));
        let Some(&pivot) = units.get(rng.below(units.len())) else { continue };
        let mut index = 0;
        rows.retain_mut(|row| {
            let factor = row.coefficients[pivot] * pivot_row.coefficients[pivot];
            index += 1;
            if factor == 0 || index - 1 == chosen {
                return true;
            }
            spent += cells;
            row.coefficients
                .iter_mut()
                .zip(&pivot_row.coefficients)
                .for_each(|(c, p)| *c -= factor * p);
            let Some(total) = pivot_row
                .total
                .checked_mul(factor.into())
                .and_then(|part| row.total.checked_sub(part))
            else {
                return false;
            };
            row.total = total;
            let (length, largest) = row.norms();
            if length <= max_cells && (length > 0 || total != 0) {
                found.insert(row.equation());
            }
            length > 0 && largest <= MAX_COEFFICIENT
        });
    }
    let mut found: Vec<_> = found.difference(&known).cloned().collect();
    found.sort_by_key(Equation::len);
    found
}
