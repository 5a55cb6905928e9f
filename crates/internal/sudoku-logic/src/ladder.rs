//! The techniques in order of difficulty, and the solver that always takes the easiest that
//! applies.

use grid_core::Stop;

use crate::context::{Context, Found};
use crate::deduction::Deduction;
use crate::marks::PencilMarks;
use crate::scale::{self, Tenths};
use crate::techniques::inference::Reach;
use crate::techniques::{
    aligned, bug, chains, colouring, fish, forcing, large_wings, locked, nested, singles,
    strong_links, subsets, trial, unique_loops, wings,
};
use crate::{Rating, Technique};

/// The effort after which the solver stops looking for chains, and finishes by trial and error. It
/// is far more than a 9×9 takes, and keeps the hardest large boards to seconds.
const MAX_EFFORT: u64 = 600_000_000;

/// How a technique looks for its deduction.
enum Finder {
    /// One pass over the board.
    Scan(fn(&PencilMarks) -> Option<Deduction>),
    /// A search that meters itself.
    Metered(fn(&PencilMarks, &mut Context) -> Found),
    /// A search that is sound only on a puzzle with one solution.
    IfUnique(fn(&PencilMarks, &mut Context) -> Found),
    /// The same, if it argues that two digits could be swapped: every rule must allow that too.
    DeadlyPattern(fn(&PencilMarks, &mut Context) -> Found),
    /// A search that is left out once [`MAX_EFFORT`] has run out.
    Costly(fn(&PencilMarks, &mut Context) -> Found),
}

impl Finder {
    fn find(&self, board: &PencilMarks, context: &mut Context) -> Found {
        match self {
            Self::Scan(find) => Ok(find(board)),
            Self::Metered(find)
            | Self::IfUnique(find)
            | Self::DeadlyPattern(find)
            | Self::Costly(find) => find(board, context),
        }
    }
}

/// Each technique, with the lowest rating that it gives.
const LADDER: &[(Tenths, Finder)] = &[
    (10, Finder::Scan(singles::hidden)),
    (17, Finder::Scan(locked::direct)),
    (20, Finder::Scan(|board| subsets::direct_hidden(board, 2))),
    (23, Finder::Scan(singles::naked)),
    (25, Finder::Scan(|board| subsets::direct_hidden(board, 3))),
    (26, Finder::Scan(locked::find)),
    (29, Finder::Scan(locked::crossover)),
    (30, Finder::Scan(|board| subsets::naked(board, 2))),
    (32, Finder::Scan(|board| fish::find(board, 2))),
    (34, Finder::Scan(|board| subsets::hidden(board, 2))),
    (36, Finder::Scan(|board| subsets::naked(board, 3))),
    (38, Finder::Scan(|board| fish::find(board, 3))),
    (40, Finder::Scan(|board| subsets::hidden(board, 3))),
    (40, Finder::Metered(|board, context| strong_links::find(board, context, 2))),
    (42, Finder::Scan(|board| wings::find(board, 2))),
    (44, Finder::Scan(|board| wings::find(board, 3))),
    (45, Finder::DeadlyPattern(unique_loops::find)),
    (50, Finder::Scan(|board| subsets::naked(board, 4))),
    (52, Finder::Scan(|board| fish::find(board, 4))),
    (54, Finder::Scan(|board| subsets::hidden(board, 4))),
    (54, Finder::Metered(|board, context| strong_links::find(board, context, 3))),
    (55, Finder::Metered(|board, context| large_wings::find(board, context, 3))),
    (56, Finder::DeadlyPattern(|board, _| Ok(bug::find(board)))),
    (58, Finder::Metered(|board, context| strong_links::find(board, context, 4))),
    (62, Finder::Metered(|board, context| large_wings::find(board, context, 4))),
    (62, Finder::Metered(aligned::pair)),
    (65, Finder::Scan(colouring::find)),
    (65, Finder::Costly(chains::find)),
    (75, Finder::Costly(aligned::triple)),
    (75, Finder::Costly(|board, context| forcing::find(board, context, Reach::OneValue))),
    (80, Finder::Costly(|board, context| forcing::find(board, context, Reach::Static))),
    (85, Finder::Costly(|board, context| forcing::find(board, context, Reach::Dynamic))),
    (90, Finder::Costly(|board, context| forcing::find(board, context, Reach::Patterns))),
    (95, Finder::Costly(nested::find)),
    (trial::TENTHS, Finder::IfUnique(|board, context| Ok(trial::find(board, context)))),
];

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

    /// The easiest deduction; `None` if the board is full or these techniques are not enough.
    pub(crate) fn next(self, board: &PencilMarks, context: &mut Context) -> Found {
        if board.is_full() {
            return Ok(None);
        }
        // The lowest technique looks at each house once, and the others at each cell or more.
        let mut work = board.geometry.side();
        for (_, finder) in LADDER.iter().take_while(|&&(lowest, _)| lowest <= self.ceiling) {
            context.spend(std::mem::replace(&mut work, 2 * board.geometry.cells().len()))?;
            let found = match finder {
                Finder::IfUnique(_) | Finder::DeadlyPattern(_) if !self.unique => None,
                Finder::DeadlyPattern(_) if !board.geometry.allows_digit_swaps() => None,
                Finder::Costly(_) if context.effort() > MAX_EFFORT => None,
                _ => finder.find(board, context)?,
            };
            if let Some(deduction) = found {
                return Ok(Some(deduction).filter(|found| found.tenths <= self.ceiling));
            }
        }
        Ok(None)
    }

    /// The deductions of one technique.
    pub(crate) fn every(
        self,
        technique: Technique,
        board: &PencilMarks,
        context: &mut Context,
    ) -> Result<Vec<Deduction>, Stop> {
        let mut found = Vec::new();
        for (_, finder) in LADDER.iter().filter(|_| !board.is_full()) {
            let may_swap = self.unique && board.geometry.allows_digit_swaps();
            if may_swap || !matches!(finder, Finder::IfUnique(_) | Finder::DeadlyPattern(_)) {
                found.extend(finder.find(board, context)?.filter(|one| one.technique == technique));
            }
        }
        Ok(found)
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
        Rating::new(self.tenths, scale::grade(self.tenths), self.technique)
    }
}

#[cfg(test)]
mod tests;
