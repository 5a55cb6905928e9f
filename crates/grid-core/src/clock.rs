//! Telling the time, also where the standard library cannot.

use std::time::{Duration, Instant};

/// Whether `Instant::now` works here. On bare WebAssembly it traps.
const HAS_SYSTEM_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Measures the time since it was started by [`Limits::stopwatch`](crate::Limits::stopwatch).
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Start);

#[derive(Clone, Copy, Debug)]
enum Start {
    System(Instant),
    Supplied(fn() -> Duration, Duration),
    NoClock,
}

impl Stopwatch {
    /// A stopwatch that never reads a clock.
    pub(crate) const IDLE: Self = Self(Start::NoClock);

    pub(crate) fn start(supplied: Option<fn() -> Duration>) -> Self {
        Self(match supplied {
            Some(now) => Start::Supplied(now, now()),
            None if HAS_SYSTEM_CLOCK => Start::System(Instant::now()),
            None => Start::NoClock,
        })
    }

    /// The time since the start; `None` where there is no clock.
    pub fn elapsed(&self) -> Option<Duration> {
        match self.0 {
            Start::System(start) => Some(start.elapsed()),
            Start::Supplied(now, start) => Some(now().saturating_sub(start)),
            Start::NoClock => None,
        }
    }
}
