//! Quick, simple reasons why a square has no solution.

mod reach;

use grid_core::{Budget, Conflict, Limits, Rule, Stop};

use crate::precheck::{Precheck, about_the_numbers};
use crate::{MagicSquare, Variant, effort, lattice};

/// The work allowed for asking whether any whole numbers at all would do: a twentieth of a second.
const ALGEBRA_WORK: u64 = 5_000_000;

impl MagicSquare {
    /// A quick, simple reason why there is no solution: a broken rule, numbers that do not suit
    /// the square, or a line that cannot be completed. `None` does not promise a solution.
    #[must_use]
    pub fn obstacle(&self) -> Option<Conflict> {
        self.obstacle_within(&mut Budget::new(&Limits::new())).ok().flatten()
    }

    pub(crate) fn obstacle_within(&self, budget: &mut Budget) -> Result<Option<Conflict>, Stop> {
        let in_lines = match self.precheck() {
            Ok(precheck) => precheck.and_then(|s| reach::obstacle(self, &s, &s.stock.left())),
            Err(conflict) => Some(conflict),
        };
        if in_lines.is_some() {
            return Ok(in_lines);
        }
        let count = effort::at_most(ALGEBRA_WORK, budget, |budget| lattice::count(self, budget))?;
        let is_ruled_out = count.is_some_and(|count| count == 0);
        Ok(is_ruled_out
            .then(|| self.centre_obstacle().unwrap_or_else(|| self.in_no_whole_numbers())))
    }

    /// The four lines through the centre of a 3×3 cover it four times and the other cells once.
    fn centre_obstacle(&self) -> Option<Conflict> {
        let sum = self.sum().filter(|_| self.order() == 3 && self.variant() != Variant::Semi)?;
        let rule = "the sum of a 3×3 magic square is three times its centre";
        let text = match self.cells()[4] {
            _ if sum % 3 != 0 => format!("{rule}, and {sum} is not three times a whole number"),
            Some(centre) if 3 * centre != sum => {
                format!("{rule}, so r2c2 must be {}, not {centre}", sum / 3)
            }
            _ => return None,
        };
        Some(Conflict::new(Rule::Numbers, vec![self.position(4)], text))
    }

    fn in_no_whole_numbers(&self) -> Conflict {
        let sum = self.sum().map_or("the same sum".to_owned(), |sum| format!("the sum {sum}"));
        let pairs = match self.variant() {
            Variant::Associative => ", with one total for all opposite cells",
            _ => "",
        };
        about_the_numbers(format!("no whole numbers in the blanks give every line {sum}{pairs}"))
    }
}

/// Whether some line, or some set of parallel lines, cannot be completed from `pool`.
pub(crate) fn is_out_of_reach(square: &MagicSquare, precheck: &Precheck, pool: &[i64]) -> bool {
    reach::obstacle(square, precheck, pool).is_some()
}
