//! Searching with the GIL released, while Python still sees Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use puzzle_kit::Limits;
use pyo3::prelude::*;

use crate::errors::bad_value;

/// How often a search lets Python run its signal handlers. Each look takes the GIL.
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

/// More threads than this gain nothing on any machine.
const MAX_THREADS: usize = 1024;

/// A time limit in seconds, and the threads, where `None` is every core.
pub(crate) type Allowance = (Option<f64>, Option<usize>);

/// The limits of one call, which end when a signal handler raises.
pub(crate) struct Watch {
    pub(crate) limits: Limits,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    is_interrupted: AtomicBool,
    /// When Python last had a look, and what it raised.
    last_look: Mutex<(Option<Instant>, Option<PyErr>)>,
}

impl State {
    /// Runs the signal handlers if that is due. It only has an effect on the main thread.
    fn look(&self) -> bool {
        if let Ok(mut last) = self.last_look.try_lock()
            && last.0.get_or_insert_with(Instant::now).elapsed() >= BETWEEN_LOOKS
            && last.1.is_none()
        {
            *last = (Some(Instant::now()), Python::attach(|py| py.check_signals()).err());
            self.is_interrupted.fetch_or(last.1.is_some(), Relaxed);
        }
        self.is_interrupted.load(Relaxed)
    }
}

impl Watch {
    pub(crate) fn new((timeout, threads): Allowance) -> PyResult<Self> {
        let every_core = || std::thread::available_parallelism().map_or(1, Into::into);
        let threads = threads.unwrap_or_else(every_core);
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(bad_value(format!("threads is from 1 to {MAX_THREADS}")));
        }
        let state = Arc::new(State::default());
        let seen = state.clone();
        let mut limits =
            Limits::new().with_threads(threads).with_interrupt(move || match threads {
                1 => seen.look(),
                _ => seen.is_interrupted.load(Relaxed),
            });
        if let Some(seconds) = timeout {
            if seconds.is_nan() || seconds <= 0.0 {
                return Err(bad_value("timeout is a positive number of seconds, or None"));
            }
            limits =
                limits.with_time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        }
        Ok(Self { limits, state })
    }

    /// Runs `search`. One thread looks for signals as it searches; beside several, this thread does
    /// nothing else.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        search: impl FnOnce(&Limits) -> T + Send,
    ) -> PyResult<T> {
        let answer = py.detach(|| {
            if self.limits.threads() == 1 {
                return search(&self.limits);
            }
            std::thread::scope(|scope| {
                let (until_done, done) = mpsc::channel::<()>();
                let searching = scope.spawn(move || {
                    let _until_done = until_done;
                    search(&self.limits)
                });
                while done.recv_timeout(BETWEEN_LOOKS) == Err(mpsc::RecvTimeoutError::Timeout) {
                    self.state.look();
                }
                searching.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
        let raised = self.state.last_look.lock().ok().and_then(|mut last| last.1.take());
        raised.map_or(Ok(answer), Err)
    }
}
