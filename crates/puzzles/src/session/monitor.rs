//! The one thread that watches a run: it draws the progress bar, and sees that Ctrl-C ends the
//! run promptly even while a worker waits on a pipe.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use puzzle_draw::words::{counted, grouped};

use super::{RUN_STATE, SEARCH, cancel_flag, end, is_cancelled, signals};
use crate::lock::lock;

/// How often the monitor wakes. With [`GRACE`] it is the longest that Ctrl-C can take.
const TICK: Duration = Duration::from_millis(20);

/// How long the workers have, after Ctrl-C, to stop and report what they have finished.
const GRACE: Duration = Duration::from_millis(50);

/// The ticks from one drawing of the bar to the next.
const TICKS_PER_DRAWING: u32 = 5;

/// A run that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// The steps of a full bar.
const STEPS: u64 = 10_000;

/// The bar, while there is one.
static BAR: Mutex<Bar> = Mutex::new(Bar::NotYet);

enum Bar {
    NotYet,
    Shown(ProgressBar),
    Removed,
}

/// Finds how much there is to do, in any unit; `None` if that cannot be known. It is only asked
/// once a bar is due.
pub(crate) type Extent = Box<dyn FnOnce() -> Option<u64> + Send>;

/// Takes over Ctrl-C, and shows progress if there is an `extent` and a terminal to show it on.
///
/// Searches see Ctrl-C by themselves, so with no bar the monitor is only needed by a run that
/// `may_stall` elsewhere. The others are spared the cost of a thread.
pub(crate) fn watch(extent: Option<Extent>, may_stall: bool) {
    let extent = extent.filter(|_| io::stderr().is_terminal());
    let is_needed = may_stall || extent.is_some();
    // If the monitor cannot start, the signals keep their usual effect, which also ends the run.
    if !is_needed || std::thread::Builder::new().spawn(|| monitor(extent)).is_ok() {
        signals::catch(&cancel_flag());
    }
}

fn monitor(mut extent: Option<Extent>) {
    let start = Instant::now();
    let mut total = None;
    for tick in (1..=TICKS_PER_DRAWING).cycle().take_while(|_| !is_cancelled()) {
        std::thread::sleep(TICK);
        if tick == TICKS_PER_DRAWING && start.elapsed() >= PATIENCE {
            total = total.or_else(|| extent.take().map(|extent| extent()));
            if let Some(total) = total {
                draw(total, start.elapsed());
            }
        }
    }
    std::thread::sleep(GRACE);
    end(Ok(()))
}

fn draw(total: Option<u64>, elapsed: Duration) {
    let (puzzles, done) = {
        let state = lock(&RUN_STATE);
        (state.totals.total(), state.done)
    };
    let fraction = match total {
        _ if puzzles == 0 => SEARCH.fraction(),
        Some(total) => Some((done as f64 / total.max(1) as f64).min(1.0)),
        None => None,
    };
    let mut message = match puzzles {
        0 => "searching".to_owned(),
        _ => {
            let rate = puzzles as f64 / elapsed.as_secs_f64();
            let rate = if rate < 10.0 { format!("{rate:.1}") } else { grouped(rate as u64) };
            format!("{}, {rate}/s", counted(puzzles, "puzzle", "puzzles"))
        }
    };
    message += &format!(", {} so far", clock(elapsed.as_secs_f64()));
    if let Some(fraction) = fraction.filter(|&fraction| fraction > 0.0) {
        message +=
            &format!(", {} left", clock(elapsed.as_secs_f64() * (1.0 - fraction) / fraction));
    }

    // A worker that holds the lock may be waiting on a stopped terminal, and Ctrl-C must not.
    let Ok(mut bar) = BAR.try_lock() else { return };
    if matches!(*bar, Bar::NotYet) {
        *bar = Bar::Shown(ProgressBar::new(STEPS));
    }
    let Bar::Shown(bar) = &*bar else { return };
    let template = if fraction.is_some() {
        "{bar:20} {percent:>3}% {wide_msg}"
    } else {
        "{spinner} {wide_msg}"
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar.clone()
        .with_position((fraction.unwrap_or(0.0) * STEPS as f64) as u64)
        .with_message(message)
        .tick();
}

/// `12 s`, `3 min 5 s`, `2 h 10 min`.
fn clock(seconds: f64) -> String {
    match seconds.round() as u64 {
        seconds @ ..60 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}

/// Writes to the terminal without leaving pieces of the bar behind.
pub(crate) fn beside_the_bar<T>(write: impl FnOnce() -> T) -> T {
    let guard = lock(&BAR);
    match &*guard {
        Bar::Shown(bar) => bar.suspend(write),
        Bar::NotYet if io::stderr().is_terminal() => write(),
        _ => {
            drop(guard);
            write()
        }
    }
}

pub(super) fn remove_bar() {
    if let Bar::Shown(bar) = std::mem::replace(&mut *lock(&BAR), Bar::Removed) {
        bar.finish_and_clear();
    }
}
