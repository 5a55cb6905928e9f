//! The solver that climbs the table of techniques, and takes the first that applies.

use grid_core::Stop;

use crate::collector::Collector;
use crate::context::{Context, Found};
use crate::deduction::Deduction;
use crate::marks::PencilMarks;
use crate::scale::{self, Tenths};
use crate::techniques::{singles, trial};
use crate::tiers::{Needs, Purpose, TIERS, Tier};
use crate::{Rating, Technique};

/// The effort after which the solver stops looking for chains, and finishes by trial and error. It
/// is far more than a 9×9 takes, and keeps the hardest large boards to seconds.
const MAX_EFFORT: u64 = 600_000_000;

/// Which techniques may be used.
#[derive(Clone, Copy)]
pub(crate) struct TechniqueSet {
    /// The highest rating allowed.
    pub(crate) ceiling: Tenths,
    /// Whether the puzzle is proved to have one solution.
    pub(crate) unique: bool,
}

impl TechniqueSet {
    /// The whole ladder, which finishes any puzzle that has one solution.
    pub(crate) const ALL: Self = Self { ceiling: Tenths::MAX, unique: true };

    /// The easiest deduction that ratings know; `None` if the board is full or these techniques
    /// are not enough.
    pub(crate) fn next(self, board: &PencilMarks, context: &mut Context) -> Found {
        self.climb(Purpose::Rating, board, context)
    }

    /// The same, with the further patterns that players know.
    pub(crate) fn hint(self, board: &PencilMarks, context: &mut Context) -> Found {
        self.climb(Purpose::Hint, board, context)
    }

    fn climb(self, purpose: Purpose, board: &PencilMarks, context: &mut Context) -> Found {
        if board.is_full() {
            return Ok(None);
        }
        context.screens.begin_step();
        let (first, is_allowed) =
            (Collector::first(), |found: &Deduction| found.tenths <= self.ceiling);
        // The lowest technique looks at each house once, and the others at each cell or more.
        let mut work = board.geometry.side();
        for tier in TIERS.iter().take_while(|tier| tier.lowest <= self.ceiling) {
            if tier.purpose == Purpose::Rating {
                context.spend(std::mem::replace(&mut work, 2 * board.geometry.cells().len()))?;
                if self.admits(tier, board, context)
                    && let Some(found) = (tier.find)(board, context, &first)?
                {
                    return Ok(Some(found).filter(is_allowed));
                }
            } else if tier.purpose <= purpose && self.admits(tier, board, context) {
                let found = context.extra(|context| (tier.find)(board, context, &first))?;
                if let Some(found) = found.filter(is_allowed) {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    fn admits(self, tier: &Tier, board: &PencilMarks, context: &Context) -> bool {
        match tier.needs {
            Needs::Nothing => true,
            Needs::Uniqueness => self.unique,
            Needs::DigitSwaps => self.unique && board.geometry.allows_digit_swaps(),
            Needs::Effort => context.effort() <= MAX_EFFORT,
        }
    }

    /// The deductions of one technique, the easiest first.
    pub(crate) fn every(
        self,
        technique: Technique,
        board: &PencilMarks,
        context: &mut Context,
    ) -> Result<Vec<Deduction>, Stop> {
        context.screens.switch_off();
        let collector = Collector::every(technique);
        for tier in TIERS.iter().filter(|tier| tier.lists.contains(&technique)) {
            if tier.needs == Needs::Effort || self.admits(tier, board, context) {
                collector.offer((tier.find)(board, context, &collector)?);
            }
        }
        Ok(collector.into_list())
    }

    /// Takes the easiest step until `arrived` says so, and rates the hardest of those steps.
    /// `None` if these techniques do not get there. It ends at trial and error: nothing is harder.
    pub(crate) fn solve_until(
        self,
        board: &mut PencilMarks,
        context: &mut Context,
        arrived: impl Fn(&PencilMarks) -> bool,
    ) -> Result<Option<Hardest>, Stop> {
        let mut hardest = Hardest { tenths: 0, technique: None };
        while !arrived(board) && hardest.tenths < trial::TENTHS {
            let Some(deduction) = self.next(board, context)? else { return Ok(None) };
            if deduction.tenths > hardest.tenths {
                hardest =
                    Hardest { tenths: deduction.tenths, technique: Some(deduction.technique) };
            }
            deduction.apply(board);
            if hardest.tenths >= singles::HIDDEN_IN_A_LINE {
                // Hidden singles cannot raise the rating now, and lead to one board in any order.
                let blanks = board.blanks();
                singles::fill(board, false);
                context.spend((blanks - board.blanks()) * board.geometry.side())?;
            }
        }
        Ok(Some(hardest))
    }
}

/// The hardest step on the way.
#[derive(Clone, Copy)]
pub(crate) struct Hardest {
    pub(crate) tenths: Tenths,
    technique: Option<Technique>,
}

impl Hardest {
    pub(crate) fn rating(self) -> Rating {
        // A rating names the family: its number already says whether the ends are grouped.
        let technique = self.technique.map(|technique| match technique {
            Technique::GroupedSkyscraper => Technique::Skyscraper,
            Technique::GroupedTwoStringKite => Technique::TwoStringKite,
            other => other,
        });
        Rating::new(self.tenths, scale::grade(self.tenths), technique)
    }
}

#[cfg(test)]
mod tests;
