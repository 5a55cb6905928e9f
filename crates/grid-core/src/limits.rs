//! What a caller allows a search: time, work, threads and a way to call it off.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use crate::Stopwatch;

/// Which code does the searching. Every choice gives right answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest engine that this processor can run.
    #[default]
    Auto,
    /// The fast engines, using only instructions that every processor of this family has.
    Portable,
    /// The generic [`Backtracker`](crate::Backtracker) on the plain rules: slow and simple.
    Backtrack,
}

/// How far a long count has come, for another thread to watch. Clones share one reading.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<[AtomicU64; 2]>);

impl Progress {
    /// A reading that no search has written to yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The part that is done, from 0 to 1; `None` while the search cannot tell.
    pub fn fraction(&self) -> Option<f64> {
        let [done, total] = self.0.each_ref().map(|number| number.load(Ordering::Relaxed));
        (total > 0).then(|| done.min(total) as f64 / total as f64)
    }

    /// For searches: starts a job of `total` equal parts.
    pub fn begin(&self, total: u64) {
        self.0[0].store(0, Ordering::Relaxed);
        self.0[1].store(total, Ordering::Relaxed);
    }

    /// For searches: `parts` more are done.
    pub fn advance(&self, parts: u64) {
        self.0[0].fetch_add(parts, Ordering::Relaxed);
    }
}

/// The check of [`Limits::with_interrupt`].
struct Interrupt(AssertUnwindSafe<Box<dyn Fn() -> bool + Send + Sync>>);

impl fmt::Debug for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Interrupt")
    }
}

/// Bounds on one call. The default is one thread and no bound at all.
///
/// ```
/// use std::time::Duration;
/// let limits = grid_core::Limits::new().with_time(Duration::from_secs(2)).with_threads(4);
/// assert_eq!(limits.threads(), 4);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    time: Option<Duration>,
    work: Option<u64>,
    solutions: Option<u64>,
    threads: usize,
    engine: Engine,
    cancel: Option<Arc<AtomicBool>>,
    interrupt: Option<Arc<Interrupt>>,
    clock: Option<fn() -> Duration>,
    progress: Option<Progress>,
}

impl Limits {
    /// One thread and no bounds.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up this long after the call starts. Where there is no [clock](Self::with_clock), the
    /// time is estimated from the [work](Self::with_work) that is done.
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Gives up after this many steps, each very roughly ten nanoseconds. Unlike time, work runs
    /// out at the same point on every run. What a step covers may change between releases.
    pub fn with_work(self, steps: u64) -> Self {
        Self { work: Some(steps), ..self }
    }

    /// Ends a count or a listing at this many solutions, 1 or more, and reports "at least" that
    /// many. A limit of 2 tests for uniqueness. Other calls ignore it.
    pub fn with_solutions(self, solutions: u64) -> Self {
        Self { solutions: Some(solutions.max(1)), ..self }
    }

    /// Lets one hard puzzle use this many threads. The answer does not depend on the number.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Chooses the code that searches.
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Gives up soon after `flag` becomes true.
    pub fn with_cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Gives up as soon as `check` returns true, with [`Stop::Cancelled`](crate::Stop::Cancelled).
    /// The searching threads call it about every tenth of a millisecond, so it needs no thread of
    /// its own. Once it has returned true it should go on doing so.
    pub fn with_interrupt(self, check: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { interrupt: Some(Arc::new(Interrupt(AssertUnwindSafe(Box::new(check))))), ..self }
    }

    /// Tells the time by `now`, which counts from any fixed moment. WebAssembly in a browser has
    /// no clock but one that is supplied in this way.
    pub fn with_clock(self, now: fn() -> Duration) -> Self {
        Self { clock: Some(now), ..self }
    }

    /// Starts measuring by the clock that the time limit goes by.
    pub fn stopwatch(&self) -> Stopwatch {
        Stopwatch::start(self.clock)
    }

    /// Has searches that know their length report to `progress`.
    pub fn with_progress(self, progress: Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// The time allowed, if it is bounded.
    #[inline]
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The work allowed, if it is bounded.
    #[inline]
    pub fn work(&self) -> Option<u64> {
        self.work
    }

    /// The number of solutions at which a count ends, if there is one.
    #[inline]
    pub fn solutions(&self) -> Option<u64> {
        self.solutions
    }

    /// The threads allowed: at least 1.
    #[inline]
    pub fn threads(&self) -> usize {
        self.threads.max(1)
    }

    /// The code that searches.
    #[inline]
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Whether the cancel flag has been raised, or the interrupt asks to stop.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.interrupt.as_ref().is_some_and(|check| (check.0.0)())
    }

    /// Where to report progress, if anyone is watching.
    pub fn progress(&self) -> Option<&Progress> {
        self.progress.as_ref()
    }
}
