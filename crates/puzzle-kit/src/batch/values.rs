//! The bulk solver for puzzles that are already values, as in an array.

use grid_core::{Count, Outcome};

use crate::job::Job;
use crate::kinds;
use crate::verb::Verb;

/// Solves or counts many plain 9×9 puzzles in one call, on one thread and within a job's limits.
/// A puzzle is 81 values, 0 for a blank. The answers are those of [`Job::answer`].
pub struct BulkSolver<'a> {
    solver: Box<dyn kinds::BulkSolver>,
    job: &'a Job,
}

impl<'a> BulkSolver<'a> {
    /// `None` unless the job solves or counts, and its options allow plain 9×9 puzzles of a kind
    /// that has such a solver.
    pub fn new(job: &'a Job) -> Option<Self> {
        let is_wanted = matches!(job.verb, Verb::Solve | Verb::Count) && job.options.is_plain();
        let solver = job.options.usual_kind().bulk.filter(|_| is_wanted)?();
        Some(Self { solver, job })
    }

    /// A solution of each puzzle.
    pub fn solve(&mut self, puzzles: &[[u8; 81]]) -> &[Outcome<[u8; 81]>] {
        self.solver.solve(puzzles, &self.job.cores.limits)
    }

    /// The number of solutions of each puzzle.
    pub fn count(&mut self, puzzles: &[[u8; 81]]) -> &[Count] {
        self.solver.count(puzzles, &self.job.cores.limits)
    }
}
