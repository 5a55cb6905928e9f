//! Deductions for a square of any numbers: add and subtract lines until one blank is left.

use grid_core::{Budget, Grade, Stop};

use super::reasoner::{Deduction, Reason, Reasoner};
use crate::lattice::{Echelon, Vector};

/// A combination may leave a blank up to this many times over. Each multiple costs a solve.
const MAX_TIMES: i128 = 12;

/// No line is taken more often than this, since nobody could follow such a hint.
const MAX_FACTOR: u64 = 1000;

/// The shortest combination is looked for among this many blanks. More finds shorter hints in a
/// large square, and takes longer over each.
const MAX_TRIED: usize = 40;

/// The shortest combination that is found, if it is no harder than `ceiling`.
pub(super) fn deduce(
    reasoner: &Reasoner,
    ceiling: Grade,
    budget: &mut Budget,
) -> Result<Option<Deduction>, Stop> {
    match shortest(reasoner, budget) {
        Ok(found) => Ok(found.filter(|deduction| deduction.technique(reasoner).grade() <= ceiling)),
        // Working too large to hold is no hint; a limit that was reached still is one.
        Err(_) => budget.spend(0).map(|()| None),
    }
}

fn shortest(reasoner: &Reasoner, budget: &mut Budget) -> Result<Option<Deduction>, Stop> {
    let blanks: Vec<usize> = reasoner.blanks.iter().copied().collect();
    // An unknown sum is one more thing to cancel. Opposite blanks cancel by their known total.
    let sum = reasoner.sum.map(|sum| sum.0);
    let order = reasoner.square.order() as i128;
    let mirror =
        |cell: usize| reasoner.opposite(cell).filter(|&other| other < cell && sum.is_some());
    let place = |cell: usize| blanks.partition_point(|&other| other < cell);
    let vector = |line: usize| {
        let entry =
            |&cell: &usize| mirror(cell).map_or((place(cell), 1), |other| (place(other), -1));
        let unknown_sum = sum.is_none().then_some((blanks.len(), -1));
        Vector::new(reasoner.open[line].iter().map(entry).chain(unknown_sum))
    };
    let need = |line: usize| {
        let sum = i128::from(sum.unwrap_or(0));
        let mirrored = reasoner.open[line].iter().filter(|&&cell| mirror(cell).is_some()).count();
        sum - i128::from(reasoner.totals[line]) - mirrored as i128 * (2 * sum / order)
    };
    let mut echelon = Echelon::new(blanks.len() + 1);
    echelon.add((0..reasoner.lines.count()).map(|line| (line, vector(line))), budget)?;
    let mut best: Option<(usize, Deduction)> = None;
    for &cell in blanks.iter().filter(|&&cell| mirror(cell).is_none()).take(MAX_TRIED) {
        for times in 1..=MAX_TIMES {
            budget.spend(blanks.len() as u64)?;
            let target = Vector::new([(place(cell), times)].into_iter());
            let Some(factors) = echelon.express(&target, budget)? else { continue };
            let factors = echelon.as_given(factors, budget)?.into_iter().map(|factor| {
                factor.to_i64().filter(|factor| factor.unsigned_abs() <= MAX_FACTOR).map(i128::from)
            });
            let Some(factors) = factors.collect::<Option<Vec<_>>>() else { break };
            let lines: Vec<_> =
                factors.into_iter().enumerate().filter(|line| line.1 != 0).collect();
            let add = |total: i128, &(line, factor): &(usize, i128)| {
                total.checked_add(factor.checked_mul(need(line))?)
            };
            let number =
                lines.iter().try_fold(0, add).and_then(|total| (total / times).try_into().ok());
            if let Some(number) = number
                && best.as_ref().is_none_or(|best| lines.len() < best.0)
            {
                best = Some((
                    lines.len(),
                    Deduction { cell, number, reason: Reason::Combination { lines, times } },
                ));
            }
            break;
        }
    }
    Ok(best.map(|best| best.1))
}
