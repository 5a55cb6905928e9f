//! Counting the squares of order 5 as pairs of orthogonal partitions into magic series, without
//! writing any square down.
//!
//! A *series* is five of the 25 numbers that have the right sum; there are 1,394. A square is a
//! partition of the numbers into series for its rows, another for its columns that meets each row
//! once, and two more series for its diagonals. The order of the rows and of the columns then
//! follows in 32 ways, a change of rows for columns included.
//!
//! The work is shared out by the *cross*: the row and the column of one chosen number, the pivot.
//! A cross has about a thousand row partitions and as many column partitions, which are matched
//! with each other 64 at a time. A series that meets each row and each column once is one of 120
//! permutations, and a table says which two permutations can be the diagonals together.

mod cross;
mod diagonals;
mod series;
mod side;

use fearless_simd::dispatch;
use grid_core::{Budget, Stop};

use super::total::SharedCount;
use crate::precheck::Precheck;
use crate::{MagicSquare, Variant};
use cross::Matcher;
use diagonals::{CellOrbit, Diagonals};
use series::{MIDDLE, Series, all_series};

/// The ways to order five rows and five columns, with rows and columns exchanged or not.
const ORDERS: u64 = 2 * 120 * 120;

/// The steps charged to the budget for one cross.
const WORK_PER_CROSS: u64 = 20_000;

/// A square of order 5 that this method can count: standard or semi-magic, with evenly spaced
/// numbers and one given at most. Counting by orbits of the row and column orders is sound only for
/// these, since a second given or another variant's rules would tell the orders apart.
pub(super) struct OrderFive {
    pivot: u32,
    /// Where the pivot must be, if it is given.
    orbit: Option<CellOrbit>,
    has_diagonals: bool,
}

impl OrderFive {
    pub(super) fn of(square: &MagicSquare, precheck: &Precheck) -> Option<Self> {
        let has_diagonals = square.variant() == Variant::Standard;
        if square.order() != 5 || !(has_diagonals || square.variant() == Variant::Semi) {
            return None;
        }
        let (first, step) = precheck.stock.progression().filter(|&(_, step)| step != 0)?;
        let mut givens = (0..25).filter_map(|cell| Some((cell, square.cells()[cell]?)));
        let given = givens.next();
        givens.next().is_none().then(|| Self {
            pivot: given.map_or(MIDDLE, |(_, number)| ((number - first) / step) as u32),
            orbit: given.map(|(cell, _)| CellOrbit::of(cell / 5, cell % 5)),
            has_diagonals,
        })
    }

    pub(super) fn count(&self, total: &SharedCount, budget: &Budget) -> Result<(), Stop> {
        let series = all_series();
        let crosses = self.crosses(&series);
        let diagonals = self.has_diagonals.then(|| Diagonals::new(self.orbit));
        let squares_for_each = match (self.has_diagonals, self.orbit) {
            (true, None | Some(CellOrbit::Centre)) => 32,
            // The 32 orders take the pivot to the eight cells of its orbit four times each.
            (true, Some(_)) => 4,
            (false, None) => ORDERS,
            (false, Some(_)) => ORDERS / 25,
        };
        let level = search_kit::level(budget.limits().engine());
        let (series, crosses, diagonals) = (&series, &crosses, diagonals.as_ref());
        total.run_jobs(crosses.len(), budget, || {
            let mut matcher = Matcher::default();
            move |job: usize, budget: &mut Budget| {
                let (cross, weight) = crosses[job];
                budget.spend(WORK_PER_CROSS)?;
                let found = dispatch!(level, simd => matcher.count(simd, series, cross, diagonals));
                let _ = total.add(found * weight * squares_for_each);
                Ok(())
            }
        })
    }

    /// The pairs of series that meet in the pivot alone, and how many crosses each stands for. A
    /// cross stands for its complement too only if the pivot is the middle number, which
    /// complementing leaves in place.
    fn crosses(&self, series: &[Series]) -> Vec<([Series; 2], u64)> {
        let pivot = 1 << self.pivot;
        let through: Vec<Series> = series.iter().copied().filter(|s| s & pivot != 0).collect();
        let pairs =
            through.iter().flat_map(|&row| through.iter().map(move |&column| [row, column]));
        let weighted = |cross: [Series; 2]| {
            let mut complement = cross.map(|series| series.reverse_bits() >> 7);
            complement.sort_unstable();
            match cross.cmp(&complement) {
                _ if self.pivot != MIDDLE => Some((cross, 1)),
                std::cmp::Ordering::Less => Some((cross, 2)),
                std::cmp::Ordering::Equal => Some((cross, 1)),
                std::cmp::Ordering::Greater => None,
            }
        };
        pairs
            .filter(|[row, column]| row < column && row & column == pivot)
            .filter_map(weighted)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use grid_core::{Engine, Grid};

    use super::series::numbers_of;
    use super::*;

    /// The squares with the pivot at `(row, column)` and this cross, by the general count.
    fn written_out(cross: [Series; 2], pivot: u32, (row, column): (usize, usize)) -> u64 {
        let orders = |series: Series| {
            let numbers = numbers_of(series & !(1 << pivot));
            let picks = (0..256).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
            let picks = picks.filter(|pick| (0..4).all(|index| pick.contains(&index)));
            picks.map(|pick| pick.map(|index| numbers[index])).collect::<Vec<_>>()
        };
        let mut total = 0;
        for [across, down] in [cross, [cross[1], cross[0]]].map(|lines| lines.map(orders)) {
            for (across, down) in across.iter().flat_map(|a| down.iter().map(move |d| (a, d))) {
                let mut grid = Grid::square(5);
                let cells = grid.cells_mut();
                cells[5 * row + column] = pivot + 1;
                for step in 1..5 {
                    cells[5 * row + (column + step) % 5] = u32::from(across[step - 1]) + 1;
                    cells[5 * ((row + step) % 5) + column] = u32::from(down[step - 1]) + 1;
                }
                total += MagicSquare::try_from(grid).unwrap().count().to_u64().unwrap();
            }
        }
        total
    }

    #[test]
    fn one_cross_agrees_with_the_general_count_in_every_station() {
        let (series, pivot) = (all_series(), 6);
        let (cross, _) =
            OrderFive { pivot, orbit: None, has_diagonals: true }.crosses(&series)[900];
        for (cell, squares_for_each) in [((2, 2), 32), ((1, 3), 4), ((2, 0), 4), ((0, 1), 4)] {
            let table = Diagonals::new(Some(CellOrbit::of(cell.0, cell.1)));
            let expected = written_out(cross, pivot, cell);
            for level in [Engine::Auto, Engine::Portable].map(search_kit::level) {
                let found = dispatch!(level, simd => Matcher::default().count(simd, &series, cross, Some(&table)));
                assert!(found > 0 && found * squares_for_each == expected, "{cell:?}");
            }
        }
    }

    #[test]
    fn every_cross_has_room_for_its_diagonals() {
        let series = all_series();
        assert_eq!(series.len(), 1394);
        for pivot in 0..=MIDDLE {
            let order_five = OrderFive { pivot, orbit: None, has_diagonals: true };
            for (cross, _) in order_five.crosses(&series) {
                let meets = |s: &&Series| cross.iter().all(|line| (*s & line).is_power_of_two());
                assert!(series.iter().filter(meets).count() <= 64 * side::WORDS);
            }
        }
    }
}
