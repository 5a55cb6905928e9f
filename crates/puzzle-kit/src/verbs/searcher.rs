//! Runs a worker's searches within the time limit, and lends a hard board every core.
//!
//! A batch of boards is quickest with a thread for each, and one hard board among easy ones with
//! all the threads for itself. Nobody knows which a board is until it is tried, so it first gets
//! a moment on one thread. If that is not enough it starts again on all of them. Since answers
//! do not depend on the number of threads, neither does the output.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use grid_core::{
    Analysis, Count, Disguise, GenerateError, HintError, Limits, Outcome, Progress, Stop,
};

/// How long a board is tried on one thread. A hard board loses this much; with less, boards that
/// are merely slow would be started twice.
const TRIAL: Duration = Duration::from_millis(20);

/// The limits and the threads of a job, which its workers share.
pub(crate) struct Cores {
    /// The limits of one puzzle on one thread.
    pub(crate) limits: Limits,
    pub(crate) threads: usize,
    /// Where the search that has every thread reports how far it is.
    pub(crate) progress: Option<Progress>,
    /// Whether some board of the batch is using every thread. One at a time may.
    are_lent: AtomicBool,
}

impl Default for Cores {
    fn default() -> Self {
        Self { limits: Limits::new(), threads: 1, progress: None, are_lent: false.into() }
    }
}

/// An answer that may be "gave up".
pub(crate) trait Stoppable {
    fn stop(&self) -> Option<Stop>;
}

impl<T> Stoppable for Outcome<T> {
    fn stop(&self) -> Option<Stop> {
        if let Self::Stopped(stop) = self { Some(*stop) } else { None }
    }
}

impl<T> Stoppable for Analysis<T> {
    fn stop(&self) -> Option<Stop> {
        if let Self::Stopped(stop) = self { Some(*stop) } else { None }
    }
}

impl<T> Stoppable for Result<T, GenerateError> {
    fn stop(&self) -> Option<Stop> {
        if let Err(GenerateError::Stopped(stop)) = self { Some(*stop) } else { None }
    }
}

impl<T> Stoppable for Result<T, HintError> {
    fn stop(&self) -> Option<Stop> {
        if let Err(HintError::Stopped(stop)) = self { Some(*stop) } else { None }
    }
}

impl Stoppable for Result<Disguise, Stop> {
    fn stop(&self) -> Option<Stop> {
        self.as_ref().err().copied()
    }
}

impl Stoppable for Count {
    fn stop(&self) -> Option<Stop> {
        Self::stop(self)
    }
}

/// One worker's way to the solvers.
pub(crate) struct Searcher<'a> {
    cores: &'a Cores,
    /// The limits of a first try; `None` if there are no other threads to try with.
    trial: Option<Limits>,
    /// Whether the run has no other puzzle.
    is_alone: bool,
    /// Among hard boards the other workers are busy, so there is nothing to lend.
    last_was_hard: bool,
    time: Duration,
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(cores: &'a Cores) -> Self {
        let (limits, threads) = (&cores.limits, cores.threads);
        let has_time = limits.time().is_none_or(|time| time > 2 * TRIAL);
        let trial = (threads > 1 && has_time).then(|| limits.clone().with_time(TRIAL));
        Self { cores, trial, is_alone: false, last_was_hard: false, time: Duration::ZERO }
    }

    /// Says whether the next puzzle is the only one of the run.
    pub(crate) fn set_alone(&mut self, is_alone: bool) {
        self.is_alone = is_alone;
    }

    /// Turns to the next puzzle.
    pub(crate) fn begin(&mut self) {
        self.last_was_hard = std::mem::take(&mut self.time) > TRIAL;
    }

    /// How long this puzzle's searches have taken.
    pub(super) fn time(&self) -> Duration {
        self.time
    }

    /// Runs a search whose answer the verb needs.
    pub(super) fn search<T: Stoppable>(&mut self, search: impl Fn(&Limits) -> T) -> T {
        let stopwatch = self.cores.limits.stopwatch();
        let answer = match &self.trial {
            _ if self.is_alone => search(&self.on_every_core(self.time)),
            Some(trial) if !self.last_was_hard => match search(trial) {
                answer if answer.stop() != Some(Stop::Time) => answer,
                _ if self.cores.are_lent.swap(true, Ordering::Relaxed) => {
                    search(&self.left_after(self.time + TRIAL))
                }
                _ => {
                    let answer = search(&self.on_every_core(self.time + TRIAL));
                    self.cores.are_lent.store(false, Ordering::Relaxed);
                    answer
                }
            },
            _ if self.time.is_zero() => search(&self.cores.limits),
            _ => search(&self.left_after(self.time)),
        };
        self.time += stopwatch.elapsed().unwrap_or_default();
        answer
    }

    /// Limits for a question on the side. They bound its work, so that it has the same answer on
    /// every run that does not time out.
    pub(super) fn aside(&self, work: u64) -> Limits {
        self.left_after(self.time).with_work(work)
    }

    fn on_every_core(&self, spent: Duration) -> Limits {
        let limits = self.left_after(spent).with_threads(self.cores.threads);
        self.cores.progress.iter().cloned().fold(limits, Limits::with_progress)
    }

    fn left_after(&self, spent: Duration) -> Limits {
        match self.cores.limits.time() {
            Some(time) => self.cores.limits.clone().with_time(time.saturating_sub(spent)),
            None => self.cores.limits.clone(),
        }
    }
}
