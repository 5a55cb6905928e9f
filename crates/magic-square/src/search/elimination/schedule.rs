//! The order in which the blanks are filled, and a formula for each that earlier ones force.
//!
//! In a small square the formulas come from Gaussian elimination, which finds such facts as "the
//! corners of a 4×4 add up to its sum". In a large one, each line gives its last blank.

use search_kit::Rng;

use crate::arithmetic::gcd;
use crate::search::network::Network;

/// Elimination is used for up to this many blanks. More finds forced blanks in larger squares, but
/// the work grows with the cube of their size.
pub(crate) const MAX_ELIMINATED: usize = 64;

/// The cheapest of this many orders, each also in a greedy form, is taken. More shorten a long
/// search, and delay a short one.
const ORDERS_TRIED: usize = 3;

/// Formulas are kept this far from overflow: a total plus one more term must fit in an `i64`.
const MAX_TOTAL: i128 = 1 << 62;

/// `divisor × number = constant + Σ factor × (the number at an earlier step)`.
pub(super) struct Formula {
    constant: i64,
    terms: Vec<(usize, i64)>,
    divisor: i64,
}

pub(super) struct ScheduledBlank {
    pub(super) blank: usize,
    pub(super) formula: Option<Formula>,
}

pub(super) struct Schedule {
    pub(super) steps: Vec<ScheduledBlank>,
    /// False if the lines contradict each other, whatever the numbers.
    pub(super) is_consistent: bool,
}

impl Formula {
    /// The right-hand side, with 0 for the steps that have no number yet.
    #[inline]
    pub(super) fn total(&self, numbers: &[i64]) -> i64 {
        let term = |&(step, factor): &(usize, i64)| factor * numbers.get(step).unwrap_or(&0);
        self.constant + self.terms.iter().map(term).sum::<i64>()
    }

    /// The right-hand side so far, and the factor of the next step's number.
    #[inline]
    pub(super) fn split(&self, numbers: &[i64]) -> (i64, i64) {
        let next = self.terms.last().filter(|term| term.0 == numbers.len());
        (self.total(numbers), next.map_or(0, |term| term.1))
    }

    /// The number that goes with a right-hand side, if it is whole.
    #[inline]
    pub(super) fn number(&self, total: i64) -> Option<i64> {
        match self.divisor {
            1 => Some(total),
            2 => (total % 2 == 0).then_some(total / 2),
            divisor => (total % divisor == 0).then(|| total / divisor),
        }
    }
}

impl Schedule {
    pub(super) fn new(network: &Network, rng: &mut Rng) -> Self {
        let tries = if network.blank_count() <= MAX_ELIMINATED { ORDERS_TRIED } else { 0 };
        let both = |_| {
            let plain = Self::by_elimination(network, &network.filling_order(rng))?;
            let greedy =
                plain.most_forcing().and_then(|order| Self::by_elimination(network, &order));
            Some([plain].into_iter().chain(greedy))
        };
        let schedules = (0..tries).filter_map(both).flatten();
        let cheapest = schedules.min_by(|a, b| a.cost(network).total_cmp(&b.cost(network)));
        cheapest.unwrap_or_else(|| Self::by_lines(network, rng))
    }

    /// Roughly how many choices the search opens, if a forced number is unused by chance alone.
    fn cost(&self, network: &Network) -> f64 {
        let span = 1.5 * (network.range() + 1) as f64;
        let (mut ways, mut cost) = (1.0, 0.0);
        for (step, left) in self.steps.iter().zip((1..=self.steps.len()).rev()) {
            ways *= if step.formula.is_some() { left as f64 / span } else { left as f64 };
            cost += ways;
        }
        cost
    }

    /// This schedule's blanks, reordered so that each free one forces as many others as it can.
    /// Choosing a blank forces those that depend on the open choices in proportion to it.
    fn most_forcing(&self) -> Option<Vec<usize>> {
        let free: Vec<usize> =
            (0..self.steps.len()).filter(|&s| self.steps[s].formula.is_none()).collect();
        let dependence = |(index, step): (usize, &ScheduledBlank)| {
            let own = [(index, 1)];
            let terms = step.formula.as_ref().map_or(&own[..], |formula| &formula.terms);
            let factor =
                |&free: &usize| terms.iter().find(|term| term.0 == free).map_or(0, |term| term.1);
            (step.blank, free.iter().map(factor).collect::<Vec<i64>>())
        };
        let mut open: Vec<_> = self.steps.iter().enumerate().map(dependence).collect();
        let mut order = Vec::new();
        loop {
            order.extend(open.extract_if(.., |(_, row)| row.iter().all(|&f| f == 0)).map(|o| o.0));
            for (_, row) in &mut open {
                let common = row.iter().fold(0, |common, &factor| gcd(common, factor));
                let divisor = common * row.iter().find(|&&factor| factor != 0)?.signum();
                if divisor != 1 {
                    row.iter_mut().for_each(|factor| *factor /= divisor);
                }
            }
            let multiples =
                |index: &usize| open.iter().filter(|other| other.1 == open[*index].1).count();
            let Some(best) = (0..open.len()).rev().max_by_key(multiples) else {
                return Some(order);
            };
            let (blank, pivot) = open.remove(best);
            let place = pivot.iter().position(|&factor| factor != 0)?;
            open.iter_mut().try_for_each(|(_, row)| eliminate(row, &pivot, place))?;
            order.push(blank);
        }
    }

    /// A blank that ends two lines gets the formula of one; the search tests the other.
    fn by_lines(network: &Network, rng: &mut Rng) -> Self {
        let mut step_of = vec![usize::MAX; network.blank_count()];
        let mut open = network.line_lengths();
        let step = |(index, blank): (usize, usize)| {
            let mut formula = None;
            for line in network.through[blank].iter() {
                open[line] -= 1;
                if open[line] == 0 {
                    let others = network.members(line).filter(|&other| other != blank);
                    let mut terms: Vec<_> = others.map(|other| (step_of[other], -1)).collect();
                    terms.sort_unstable();
                    formula = Some(Formula { constant: network.needs[line], terms, divisor: 1 });
                }
            }
            step_of[blank] = index;
            ScheduledBlank { blank, formula }
        };
        let steps = network.filling_order(rng).into_iter().enumerate().map(step).collect();
        Self { steps, is_consistent: true }
    }

    /// Solves for the latest blanks in terms of the earliest, and then moves each forced blank
    /// up to just after the last free one that it depends on. `None` if the numbers grow too large.
    fn by_elimination(network: &Network, order: &[usize]) -> Option<Self> {
        let count = order.len();
        let equation = |line: usize| {
            let factor = |&blank: &usize| network.through[blank].iter().any(|l| l == line).into();
            order.iter().map(factor).chain([network.needs[line]]).collect::<Vec<i64>>()
        };
        let mut unsolved: Vec<_> = (0..network.line_count()).map(equation).collect();
        let mut solved: Vec<Option<Vec<i64>>> = vec![None; count];
        for place in (0..count).rev() {
            let Some(index) = unsolved.iter().position(|row| row[place] != 0) else { continue };
            let pivot = unsolved.swap_remove(index);
            for row in unsolved.iter_mut().chain(solved.iter_mut().flatten()) {
                eliminate(row, &pivot, place)?;
            }
            solved[place] = Some(pivot);
        }
        let mut places: Vec<usize> = (0..count).collect();
        places.sort_by_key(|&place| match &solved[place] {
            Some(row) => (row[..place].iter().rposition(|&factor| factor != 0), true),
            None => (Some(place), false),
        });
        let largest = i128::from(network.range());
        let mut steps = Vec::new();
        for (index, &place) in places.iter().enumerate() {
            let formula = solved[place].as_ref().map(|row| {
                let sign = row[place].signum();
                let factors = places[..index].iter().map(|&earlier| -sign * row[earlier]);
                let terms = factors.enumerate().filter(|term| term.1 != 0).collect();
                Formula { constant: sign * row[count], terms, divisor: row[place].abs() }
            });
            if let Some(Formula { constant, terms, .. }) = &formula {
                let reach: i128 = terms.iter().map(|term| i128::from(term.1).abs() * largest).sum();
                (reach + i128::from(*constant).abs() < MAX_TOTAL).then_some(())?;
            }
            steps.push(ScheduledBlank { blank: order[place], formula });
        }
        Some(Self { steps, is_consistent: unsolved.iter().all(|row| row[count] == 0) })
    }
}

/// Takes a multiple of `pivot` from a multiple of `row`, so that its entry at `place` is 0.
fn eliminate(row: &mut [i64], pivot: &[i64], place: usize) -> Option<()> {
    let (scale, times) = (pivot[place], row[place]);
    if times == 0 {
        return Some(());
    }
    for (entry, other) in row.iter_mut().zip(pivot) {
        *entry = entry.checked_mul(scale)?.checked_sub(other.checked_mul(times)?)?;
        entry.checked_abs()?;
    }
    if scale.abs() > 1 {
        let common = row.iter().fold(0, |common, &entry| gcd(common, entry)).max(1);
        row.iter_mut().for_each(|entry| *entry /= common);
    }
    Some(())
}
