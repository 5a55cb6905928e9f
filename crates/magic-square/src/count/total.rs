//! A count that several threads add to.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use grid_core::{Budget, Stop};
use search_kit::on_threads;

/// The solutions that all threads have found, and how many are enough.
pub(super) struct SharedCount {
    pub(super) found: AtomicU64,
    pub(super) enough: u64,
}

impl SharedCount {
    pub(super) fn add(&self, more: u64) -> ControlFlow<()> {
        let found = self.found.fetch_add(more, Ordering::Relaxed) + more;
        if found < self.enough { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Has threads take jobs `0..jobs` in turn, each with a worker of its own from `new_worker`,
    /// until there are none left or enough solutions are found. A worker adds its own finds.
    pub(super) fn run_jobs<W: FnMut(usize, &mut Budget) -> Result<(), Stop>>(
        &self,
        jobs: usize,
        budget: &Budget,
        new_worker: impl Fn() -> W + Sync,
    ) -> Result<(), Stop> {
        let (next, limits) = (AtomicUsize::new(0), budget.limits());
        limits.progress().inspect(|progress| progress.begin(jobs as u64));
        // A bound on work must run out at the same point on every run, which takes one thread.
        let threads = if limits.work().is_some() { 1 } else { limits.threads().min(jobs) };
        let outcomes = on_threads(threads, |_| {
            let (mut budget, mut worker) = (budget.clone(), new_worker());
            loop {
                let job = next.fetch_add(1, Ordering::Relaxed);
                if job >= jobs || self.add(0).is_break() {
                    return Ok(());
                }
                worker(job, &mut budget)?;
                limits.progress().inspect(|progress| progress.advance(1));
            }
        });
        outcomes.into_iter().collect()
    }
}
