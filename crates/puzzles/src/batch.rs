//! A run: from paths to ordered records, on as many threads as help.
//!
//! Each source is a [`task`] that is cut into pieces one after another, while any worker may
//! answer a piece ([`worker`]). The [`queue`] hands the answers to the [`sink`] in input order, and
//! holds the workers back when too many wait. Nothing else is kept, so memory does not grow with
//! the input.

mod nines;
mod pace;
mod queue;
mod reading;
mod sink;
mod task;
mod worker;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Instant;

use crate::commands::Assignment;
use crate::greeting;
use crate::kinds::{Board, KINDS, Kind};
use crate::output::{Destination, Guard, Plan};
use crate::report::{Format, Screen};
use crate::session::{self, Audience, Extent, Failure, Summary};
use crate::settings::{Reading, Settings, Verb};
use crate::sources::{Origin, Source, Sources};

/// A file up to this size is read too quickly for Ctrl-C to have to break in.
const SMALL_FILE: u64 = 10 << 20;

/// What all the workers of a run share. It lives as long as the process.
struct Run {
    settings: &'static Settings,
    /// The flags about boards, with the kind of the puzzles of `--against`.
    reading: Reading,
    sources: Vec<Source>,
    plan: Plan,
    /// The format of every source; `None` where each one's shape decides.
    format: Option<Format>,
    screen: Screen,
    assignments: Vec<Assignment>,
    /// The empty board that `generate` fills.
    template: Option<Board>,
    /// Whether an empty standard input stands for the empty board of `--size`.
    has_fallback: bool,
}

/// Carries out the command on `paths`.
pub(crate) fn run(settings: &'static Settings, paths: Vec<PathBuf>) -> Result<(), Failure> {
    let mut reading = settings.reading.clone();
    let (mut assignments, mut template) = (Vec::new(), None);
    match &settings.verb {
        Verb::Check { against: Some(path) } => {
            assignments = reading::assignments(path, &mut reading)?
        }
        Verb::Generate(_) => template = Some(empty_board(&reading)?),
        _ => {}
    }

    let has_fallback = paths.is_empty() && reading.hints.size.is_some();
    let guard = Guard::new(&settings.destination);
    let mut sources = find_sources(settings, paths, &guard)?;
    let start = Instant::now();
    let is_batch = sources.list.len() > 1 || !sources.folders.is_empty();
    let mut plan = Plan::new(settings, &sources, &guard)?;
    let up_to_date =
        if settings.resume { plan.skip_finished(settings, &mut sources.list) } else { 0 };

    let has_rows = is_batch && matches!(plan, Plan::Shared(_));
    let format = settings.format.or(has_rows.then_some(Format::Rows));
    let audience = match settings.destination {
        Destination::Stdout if format == Some(Format::Rows) => Audience::Report,
        _ if settings.quiet => Audience::Nobody,
        Destination::Stdout if !is_batch => Audience::Batches,
        _ => Audience::Always,
    };
    session::begin(Summary { start, skipped: sources.skipped, up_to_date, audience });

    let screen = settings.destination.screen(settings.format);
    let run: &'static Run = Box::leak(Box::new(Run {
        settings,
        reading,
        sources: sources.list,
        plan,
        format,
        screen,
        assignments,
        template,
        has_fallback,
    }));
    session::watch(run.extent(), !(guard.is_on_disk() && run.reads_one_small_file()));
    let mut sink = sink::Sink::new(run);
    queue::run(&run, run.sources.len(), settings.threads, |delivery| {
        if let Err(failure) = sink.take(delivery) {
            session::end(Err(failure));
        }
    });
    sink.finish()
}

/// With no path, the input is a pipe, the empty board of `--size`, or what the user then names.
fn find_sources(
    settings: &Settings,
    mut paths: Vec<PathBuf>,
    guard: &Guard,
) -> Result<Sources, String> {
    if paths.is_empty() {
        let has_size = settings.reading.hints.size.is_some();
        match settings.verb {
            Verb::Generate(_) => {
                return Ok(Sources::one(Source::unnamed("generated", Origin::Made)));
            }
            _ if has_size && !reading::stdin_is_fed() => {
                return Ok(Sources::one(Source::unnamed("empty", Origin::Made)));
            }
            _ if io::stdin().is_terminal() => paths.push(greeting::ask_for_path()?),
            _ => paths.push("-".into()),
        }
    }
    if paths.iter().filter(|path| path.as_os_str() == "-").count() > 1 {
        return Err("standard input can only be read once".to_owned());
    }
    Ok(Sources::find(paths, &|entry| guard.is_output(entry)))
}

/// The kind of a puzzle that has no header.
fn usual_kind(reading: &Reading) -> &'static Kind {
    reading.kind.unwrap_or(&KINDS[0])
}

/// The empty board that the flags describe, by default in the kind's usual size.
fn empty_board(reading: &Reading) -> Result<Board, String> {
    let kind = usual_kind(reading);
    let side = (reading.boxes.map(|(height, width)| height.saturating_mul(width)))
        .or_else(|| reading.hints.symbols.as_ref()?.symbol_count())
        .unwrap_or(kind.usual_side);
    let size = reading.hints.size.unwrap_or((side, side));
    kind.empty(size, reading).map_err(|error| error.message().to_owned())
}

impl Run {
    fn reads_one_small_file(&self) -> bool {
        let [Source { path, origin: Origin::Named }] = &self.sources[..] else { return false };
        path.metadata().is_ok_and(|data| data.is_file() && data.len() <= SMALL_FILE)
    }

    /// The size of the run for a progress bar, in bytes to read or puzzles to make; `None` where
    /// a bar would be in the way.
    fn extent(&'static self) -> Option<Extent> {
        let is_stdin = |source: &Source| matches!(source.origin, Origin::Stdin);
        if self.settings.quiet || (self.sources.iter().any(is_stdin) && io::stdin().is_terminal()) {
            return None;
        }
        let length = |source: &Source| match source.origin {
            Origin::Stdin | Origin::Made => None,
            Origin::Broken { .. } => Some(0),
            _ => {
                source.path.metadata().map_or(Some(0), |data| data.is_file().then_some(data.len()))
            }
        };
        Some(Box::new(move || match &self.settings.verb {
            Verb::Generate(generation) => Some(generation.count),
            _ => self.sources.iter().map(length).sum(),
        }))
    }
}
