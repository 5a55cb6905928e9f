//! What a full square is, whatever it was meant to be.

use std::fmt;

use crate::lines::Lines;
use crate::stock::Stock;
use crate::{MagicSquare, Numbers, Variant, wording};

/// What can be said of a full square whose rows and columns share a sum.
///
/// Displays as a full sentence: `Every row and column adds up to 15: the square is only
/// semi-magic.`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Properties {
    order: usize,
    sum: i64,
    magic: bool,
    pandiagonal: bool,
    associative: bool,
    normal: bool,
}

impl Properties {
    /// What each row and column adds up to.
    pub fn sum(&self) -> i64 {
        self.sum
    }

    /// Whether both diagonals have that sum too. If not, the square is only semi-magic.
    pub fn is_magic(&self) -> bool {
        self.magic
    }

    /// Whether all the diagonals have that sum, the broken ones too.
    pub fn is_pandiagonal(&self) -> bool {
        self.pandiagonal
    }

    /// Whether all pairs of cells opposite through the centre have one sum.
    pub fn is_associative(&self) -> bool {
        self.associative
    }

    /// Whether the numbers are 1 to n², once each.
    pub fn is_normal(&self) -> bool {
        self.normal
    }

    fn sentence(&self, mention_numbers: bool) -> String {
        let lines = if self.magic { "row, column and diagonal" } else { "row and column" };
        let kinds = [
            (self.magic, "magic"),
            (!self.magic, "only semi-magic"),
            (self.pandiagonal, "pandiagonal"),
            (self.associative, "associative"),
        ];
        let kinds = wording::list(kinds.iter().filter(|kind| kind.0).map(|kind| kind.1), "and");
        let numbers = format!(", but its numbers are not 1 to {}", self.order * self.order);
        let numbers = if mention_numbers { &numbers } else { "" };
        format!("Every {lines} adds up to {}: the square is {kinds}{numbers}.", self.sum)
    }
}

impl MagicSquare {
    /// What the square is, whatever its options say. `None` unless it is full and at least
    /// semi-magic.
    pub fn properties(&self) -> Option<Properties> {
        let (order, cells) = (self.order(), self.cells());
        let tally = Lines::new(order, Variant::Pandiagonal).tally(cells);
        let sum = tally.totals[0];
        let agree = |totals: &[i64]| totals.iter().all(|&total| total == sum);
        if !self.grid().is_full() || !agree(&tally.totals[..2 * order]) {
            return None;
        }
        let numbers = cells.iter().flatten();
        let mut pairs = numbers.clone().zip(numbers.clone().rev()).map(|(a, b)| a + b);
        let first_pair = pairs.next();
        let mut stock = Stock::normal(order);
        Some(Properties {
            order,
            sum,
            magic: agree(&[tally.totals[2 * order], tally.totals[3 * order]]),
            pandiagonal: agree(&tally.totals),
            associative: pairs.all(|pair| Some(pair) == first_pair),
            normal: numbers.clone().all(|&number| stock.take(number)),
        })
    }

    /// The [`properties`](Self::properties) as a sentence for someone who knows the options: it
    /// points out numbers other than 1 to n² only where those were asked for.
    ///
    /// ```
    /// use magic_square::{MagicSquare, Numbers, Options};
    ///
    /// let ones: MagicSquare = "1 1 / 1 1".parse()?;
    /// assert!(ones.remark().unwrap().ends_with("associative, but its numbers are not 1 to 4."));
    /// let ones = ones.with_options(&Options::new().with_numbers(Numbers::Any))?;
    /// assert!(ones.remark().unwrap().ends_with("associative."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn remark(&self) -> Option<String> {
        let properties = self.properties()?;
        Some(properties.sentence(!properties.normal && *self.numbers() == Numbers::Normal))
    }
}

impl fmt::Display for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence(!self.normal))
    }
}
