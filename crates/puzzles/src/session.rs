//! The run as its user sees it: how far it has come, Ctrl-C, the summary and the exit code.
//!
//! A process has one run, so this state is global. That lets any thread end the run at once,
//! which matters when another is waiting on a pipe that may never deliver.

mod monitor;
mod signals;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Instant;

use puzzle_kit::{Progress, Status, Totals};

pub(crate) use monitor::{Extent, beside_the_bar, watch};

use crate::atomic;
use crate::lock::lock;
use puzzle_draw::words::{counted, duration, grouped, printable};

static CANCEL: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static SEARCH: LazyLock<Progress> = LazyLock::new(Progress::new);
static RUN_STATE: Mutex<RunState> =
    Mutex::new(RunState { totals: Totals::new(), done: 0, summary: None });

/// What has been reported so far.
struct RunState {
    totals: Totals,
    /// In the units of the run's [`Extent`].
    done: u64,
    summary: Option<Summary>,
}

/// What the summary says beside the totals, and where.
pub(crate) struct Summary {
    pub(crate) start: Instant,
    /// Files that were passed over for their names.
    pub(crate) skipped: u64,
    /// Files that `--resume` passed over.
    pub(crate) up_to_date: u64,
    pub(crate) audience: Audience,
}

/// When and where a summary is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    /// Standard output, as the end of the report.
    Report,
    /// Standard error.
    Always,
    /// Standard error, if there were several puzzles or the run was interrupted.
    Batches,
    Nobody,
}

/// Why a run ends early.
#[derive(Debug)]
pub(crate) enum Failure {
    Error(String),
    /// An error that has had its diagnostic.
    Reported,
    /// Nobody is reading any more, which is no error.
    ClosedPipe,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Error(message)
    }
}

/// The flag that Ctrl-C raises.
pub(crate) fn cancel_flag() -> Arc<AtomicBool> {
    CANCEL.clone()
}

pub(crate) fn is_cancelled() -> bool {
    CANCEL.load(Ordering::Relaxed)
}

/// Where a search that has every core reports how far it is.
pub(crate) fn search_progress() -> Progress {
    SEARCH.clone()
}

pub(crate) fn begin(summary: Summary) {
    lock(&RUN_STATE).summary = Some(summary);
}

/// Counts records that have been reported, and `done` units of the run's extent.
pub(crate) fn advance(totals: Totals, done: u64) {
    let mut state = lock(&RUN_STATE);
    state.totals += totals;
    state.done += done;
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
pub(crate) fn say(line: &str) {
    let line = format!("{line}\n");
    beside_the_bar(|| drop(anstream::stderr().write_all(line.as_bytes())));
}

/// Ends the process. The first thread to get here decides how.
pub(crate) fn end(outcome: Result<(), Failure>) -> ! {
    static ENDING: Mutex<()> = Mutex::new(());
    let _for_good = lock(&ENDING);
    let _no_more_files = atomic::discard_unfinished();
    monitor::remove_bar();
    let code = match outcome {
        Ok(()) => summarise(),
        Err(Failure::ClosedPipe) => 0,
        Err(Failure::Reported) => Status::Error.exit_code(),
        Err(Failure::Error(message)) => {
            let style = anstyle::AnsiColor::BrightRed.on_default().bold();
            say(&format!("{style}error{style:#}: {}", printable(&message)));
            Status::Error.exit_code()
        }
    };
    if is_cancelled() { signals::exit() } else { std::process::exit(code) }
}

/// Prints the summary if one is wanted, and returns the exit code.
fn summarise() -> i32 {
    let (totals, summary) = {
        let mut state = lock(&RUN_STATE);
        (state.totals, state.summary.take())
    };
    let Some(summary) = summary else { return totals.exit_code() };
    let text = || summary.text(&totals);
    match summary.audience {
        Audience::Nobody => {}
        // Standard output may be what the run was waiting for.
        _ if is_cancelled() => say(&format!("Interrupted after {}", text())),
        Audience::Report => match writeln!(io::stdout(), "\n{}", text()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                return Status::Error.exit_code();
            }
            _ => {}
        },
        Audience::Batches if totals.total() < 2 => {}
        Audience::Always | Audience::Batches => say(&text()),
    }
    totals.exit_code()
}

impl Summary {
    /// `12 puzzles in 35 ms: 11 solved, 1 error. Skipped 2 files by name.`
    fn text(&self, totals: &Totals) -> String {
        let (puzzles, time) =
            (counted(totals.total(), "puzzle", "puzzles"), duration(self.start.elapsed()));
        let phrase = |(status, count): (Status, u64)| match status {
            Status::Error => counted(count, "error", "errors"),
            Status::Duplicate => counted(count, "duplicate", "duplicates"),
            Status::Timeout => counted(count, "timeout", "timeouts"),
            _ => format!("{} {status}", grouped(count)),
        };
        let counts: Vec<_> = totals.counts().map(phrase).collect();
        let colon = if counts.is_empty() { "" } else { ": " };
        let mut text = format!("{puzzles} in {time}{colon}{}.", counts.join(", "));
        if self.skipped > 0 {
            text += &format!(" {} skipped by name.", counted(self.skipped, "file", "files"));
        }
        if self.up_to_date > 0 {
            text +=
                &format!(" {} skipped as already done.", counted(self.up_to_date, "file", "files"));
        }
        text
    }
}
