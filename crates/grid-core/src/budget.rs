//! The meter that holds a running search to its limits.

use std::time::Duration;

use crate::{Limits, Stop, Stopwatch};

/// Steps between looks at the clock and the cancel flag: about a tenth of a millisecond.
const STEPS_BETWEEN_POLLS: u64 = 10_000;

/// What a step is taken to last where there is no clock.
const NANOSECONDS_PER_STEP: u64 = 10;

/// [`Limits`] with the clock running, for people who write a search of their own.
///
/// A search calls [`spend`](Self::spend) as it goes and returns as soon as that fails. A clone,
/// for another thread, has the same deadline and counts its own further work.
#[derive(Clone, Debug)]
pub struct Budget<'a> {
    limits: &'a Limits,
    stopwatch: Stopwatch,
    spent: u64,
    next_poll: u64,
}

/// A [`Budget`] without its limits, for a search that is kept between calls.
#[derive(Clone, Copy)]
pub(crate) struct Meter {
    stopwatch: Stopwatch,
    spent: u64,
    next_poll: u64,
}

impl<'a> Budget<'a> {
    /// Starts the clock.
    #[inline]
    pub fn new(limits: &'a Limits) -> Self {
        let stopwatch = if limits.time().is_some() { limits.stopwatch() } else { Stopwatch::IDLE };
        Self { limits, stopwatch, spent: 0, next_poll: 0 }
    }

    /// Records work, in the steps of [`Limits::with_work`]. Cheap enough for an inner loop.
    /// Once it has failed, it keeps failing.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Stop> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent < self.next_poll { Ok(()) } else { self.poll() }
    }

    /// The work recorded so far.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The limits being kept.
    #[inline]
    pub fn limits(&self) -> &'a Limits {
        self.limits
    }

    /// The limits with only the time and work that are left, to pass to another call.
    pub fn remaining(&self) -> Limits {
        let mut limits = self.limits.clone();
        if let Some(time) = self.time_left() {
            limits = limits.with_time(time);
        }
        if let Some(work) = limits.work() {
            limits = limits.with_work(work.saturating_sub(self.spent));
        }
        limits
    }

    #[inline]
    pub(crate) fn meter(&self) -> Meter {
        Meter { stopwatch: self.stopwatch, spent: self.spent, next_poll: self.next_poll }
    }

    #[inline]
    pub(crate) fn resume(limits: &'a Limits, meter: Meter) -> Self {
        let Meter { stopwatch, spent, next_poll } = meter;
        Self { limits, stopwatch, spent, next_poll }
    }

    fn time_left(&self) -> Option<Duration> {
        let estimate = || Duration::from_nanos(self.spent.saturating_mul(NANOSECONDS_PER_STEP));
        Some(self.limits.time()?.saturating_sub(self.stopwatch.elapsed().unwrap_or_else(estimate)))
    }

    fn poll(&mut self) -> Result<(), Stop> {
        let work = self.limits.work().unwrap_or(u64::MAX);
        if self.limits.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        if self.spent > work {
            return Err(Stop::Work);
        }
        if self.time_left().is_some_and(|time| time.is_zero()) {
            return Err(Stop::Time);
        }
        self.next_poll = self.spent.saturating_add(STEPS_BETWEEN_POLLS).min(work);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

    #[test]
    fn work_runs_out_at_the_step_named() {
        let limits = Limits::new().with_work(25_000);
        let mut budget = Budget::new(&limits);
        assert_eq!((0..).take_while(|_| budget.spend(1).is_ok()).count(), 25_000);
        assert_eq!(budget.spend(0), Err(Stop::Work));
        assert_eq!(budget.remaining().work(), Some(0));
    }

    #[test]
    fn an_interrupt_and_a_supplied_clock_are_polled() {
        let polls = AtomicU64::new(0);
        let limits =
            Limits::new().with_interrupt(move || polls.fetch_add(1, Ordering::Relaxed) > 1);
        let mut budget = Budget::new(&limits);
        let stops = [(); 3].map(|()| budget.spend(STEPS_BETWEEN_POLLS));
        assert_eq!(stops, [Ok(()), Ok(()), Err(Stop::Cancelled)]);

        static HOURS: AtomicU64 = AtomicU64::new(0);
        let now = || Duration::from_secs(3600 * HOURS.fetch_add(1, Ordering::Relaxed));
        let limits = Limits::new().with_clock(now).with_time(Duration::from_secs(5000));
        let mut budget = Budget::new(&limits);
        assert_eq!([(); 2].map(|()| budget.spend(STEPS_BETWEEN_POLLS)), [Ok(()), Err(Stop::Time)]);
    }

    #[test]
    fn without_a_clock_work_stands_for_time() {
        let limits = Limits::new().with_time(Duration::from_millis(1));
        let mut budget = Budget { stopwatch: Stopwatch::IDLE, ..Budget::new(&limits) };
        assert_eq!((budget.spend(50_000), budget.spend(50_000)), (Ok(()), Err(Stop::Time)));
    }

    #[test]
    fn the_first_step_sees_a_raised_flag_or_a_past_deadline() {
        let cancelled = Limits::new().with_cancel(Arc::new(AtomicBool::new(true)));
        assert_eq!(Budget::new(&cancelled).spend(1), Err(Stop::Cancelled));
        let late = Limits::new().with_time(Duration::ZERO);
        assert_eq!(Budget::new(&late).spend(1), Err(Stop::Time));
        let endless = Limits::new().with_time(Duration::MAX);
        assert_eq!(Budget::new(&endless).spend(1), Ok(()));
    }
}
