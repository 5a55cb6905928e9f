//! The checks that come before any search, in time about linear in the cells.

use grid_core::{Conflict, Rule};

use crate::check::OTHER_NUMBERS;
use crate::lines::LineTotals;
use crate::stock::Stock;
use crate::{MagicSquare, Numbers, Variant};

/// A square of listed numbers in which a first look has found nothing wrong.
pub(crate) struct Precheck {
    pub(crate) tally: LineTotals,
    pub(crate) stock: Stock,
    pub(crate) sum: i64,
}

impl MagicSquare {
    /// Looks for broken rules, and for numbers that no square of this kind can hold.
    /// `None` if there are none and any numbers may be used.
    pub(crate) fn precheck(&self) -> Result<Option<Precheck>, Conflict> {
        let (tally, mut stock) = (self.lines().tally(self.cells()), Stock::of(self));
        if let Some(conflict) = self.conflicts(&tally, stock.as_mut()).into_iter().next() {
            return Err(conflict);
        }
        let (Some(stock), Some(total)) = (stock, self.total_of_numbers()) else { return Ok(None) };
        let sum = self.sum_of_lines(total).map_err(about_the_numbers)?;
        match self.misfit(&stock, sum) {
            Some(reason) => Err(about_the_numbers(reason)),
            None => Ok(Some(Precheck { tally, stock, sum })),
        }
    }

    /// The sum of each line, if the numbers' total can be shared out among the rows.
    fn sum_of_lines(&self, total: i128) -> Result<i64, String> {
        let order = self.order();
        let sum = (total / order as i128) as i64;
        match (self.options().sum(), self.numbers()) {
            _ if total % order as i128 != 0 => Err(format!(
                "the numbers add up to {total}, which {order} rows cannot share equally"
            )),
            (Some(stated), Numbers::Normal) if stated != sum => Err(format!(
                "the numbers 1 to {} make lines of {sum}, not {stated} ({OTHER_NUMBERS})",
                order * order
            )),
            (Some(stated), _) if stated != sum => {
                Err(format!("the listed numbers make lines of {sum}, not {stated}"))
            }
            _ => Ok(sum),
        }
    }

    /// Why these numbers fill no square of this order and variant, whatever is given.
    fn misfit(&self, stock: &Stock, sum: i64) -> Option<String> {
        let (order, variant) = (self.order(), self.variant());
        let is_spaced = stock.progression().is_some_and(|(_, step)| step != 0);
        if is_spaced && !variant.has_order(order) {
            return Some(match (order, variant) {
                (2, _) => "no magic square of order 2 has four different numbers".to_owned(),
                (3, _) => {
                    "a pandiagonal square of order 3 has the same number in every cell".into()
                }
                _ => format!(
                    "evenly spaced numbers make no {variant} square of order {order}, nor of any \
                     other order that is twice an odd number"
                ),
            });
        }
        let is_unpaired = variant == Variant::Associative && !stock.pairs_up();
        is_unpaired.then(|| {
            format!("the numbers cannot be put in pairs of one total, as lines of {sum} need")
        })
    }
}

pub(crate) fn about_the_numbers(reason: String) -> Conflict {
    Conflict::new(Rule::Numbers, Vec::new(), reason)
}
