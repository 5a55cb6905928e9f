//! Many 9×9 puzzles in one call.

use grid_core::{Budget, Count, Engine, Limits, Outcome, Stop};

use crate::nine::{LaneSearches, Output};
use crate::search::{self, Kernel};
use crate::{BoxShape, Layout, Variant};

/// Reusable working memory for solving 9×9 puzzles in bulk.
///
/// A puzzle is 81 values in reading order, 0 for a blank; one above 9 makes it unsolvable.
/// Limits apply to each puzzle, and answers come in the order of the puzzles.
#[derive(Debug)]
pub struct Batch {
    layout: Layout,
    searches: LaneSearches,
    outcomes: Vec<Outcome<[u8; 81]>>,
    counts: Vec<Count>,
}

impl Batch {
    /// Working memory for puzzles of this variant.
    pub fn new(variant: Variant) -> Self {
        let layout = Layout { boxes: BoxShape::NINE, variant };
        Self { layout, searches: LaneSearches::default(), outcomes: Vec::new(), counts: Vec::new() }
    }

    /// A solution of each puzzle.
    pub fn solve(&mut self, puzzles: &[[u8; 81]], limits: &Limits) -> &[Outcome<[u8; 81]>] {
        self.outcomes.clear();
        self.outcomes.resize(puzzles.len(), Outcome::Stopped(Stop::Work));
        if self.uses_kernel(limits) {
            let output = Output::Solutions(&mut self.outcomes);
            self.searches.run(self.layout.variant, puzzles, limits, output);
        }
        for (outcome, puzzle) in self.outcomes.iter_mut().zip(puzzles) {
            *outcome = match outcome {
                Outcome::Solved(_) | Outcome::Unsolvable => continue,
                _ if limits.is_cancelled() => Outcome::Stopped(Stop::Cancelled),
                _ => search::solve(self.layout, puzzle, &mut Budget::new(limits))
                    .map(|cells| std::array::from_fn(|cell| cells[cell])),
            };
        }
        &self.outcomes
    }

    /// The number of solutions of each puzzle.
    pub fn count(&mut self, puzzles: &[[u8; 81]], limits: &Limits) -> &[Count] {
        self.counts.clear();
        self.counts.resize_with(puzzles.len(), || Count::stopped(0, Stop::Work));
        if self.uses_kernel(limits) {
            let output = Output::Counts(&mut self.counts);
            self.searches.run(self.layout.variant, puzzles, limits, output);
        }
        for (count, puzzle) in self.counts.iter_mut().zip(puzzles) {
            *count = match count.stop() {
                None => continue,
                _ if limits.is_cancelled() => Count::stopped(0, Stop::Cancelled),
                _ => search::count(self.layout, puzzle, &mut Budget::new(limits)),
            };
        }
        &self.counts
    }

    fn uses_kernel(&self, limits: &Limits) -> bool {
        limits.engine() != Engine::Backtrack && Kernel::sound_for(self.layout) == Some(Kernel::Nine)
    }
}
