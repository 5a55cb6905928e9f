//! A run: from paths to ordered records, on as many threads as help.
//!
//! The kit cuts each source into pieces one after another, while any thread may answer a piece
//! ([`work`]). The [`queue`] hands the answers to the [`sink`] in input order, and holds the threads
//! back when too many wait. Nothing else is kept, so memory does not grow with the input.

mod queue;
mod sink;
mod work;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Instant;

use puzzle_kit::{Format, Job, Verb};

use crate::destination::Destination;
use crate::output::{Guard, Plan};
use crate::session::{self, Audience, Extent, Failure, Summary};
use crate::settings::Settings;
use crate::sources::{Origin, Source, Sources};
use crate::{greeting, named_files, stdin};

/// A file up to this size is read too quickly for Ctrl-C to have to break in.
const SMALL_FILE: u64 = 10 << 20;

/// What all the workers of a run share. It lives as long as the process.
struct Run {
    settings: Settings,
    job: Job,
    sources: Vec<Source>,
    plan: Plan,
    /// Whether an empty standard input stands for the empty board of `--size`.
    has_fallback: bool,
}

/// Carries out the command.
pub(crate) fn run(mut settings: Settings) -> Result<(), Failure> {
    let job = job(&settings)?;
    let paths = std::mem::take(&mut settings.paths);
    let has_fallback = paths.is_empty() && settings.reading.size().is_some();
    let guard = Guard::new(&settings.destination);
    let mut sources = find_sources(&settings, paths, &guard)?;
    if let Some(folder) =
        settings.against.as_deref().filter(|path| path.is_dir() && !sources.folders.is_empty())
    {
        named_files::note_absent(folder, &sources.list);
    }
    let start = Instant::now();
    let is_batch = sources.list.len() > 1 || !sources.folders.is_empty();
    let mut plan = Plan::new(&settings, &sources, &guard)?;
    let up_to_date =
        if settings.resume { plan.skip_finished(&settings, &mut sources.list) } else { 0 };

    let has_rows = is_batch && matches!(plan, Plan::Shared(_));
    if has_rows && settings.writing.format().is_none() {
        settings.writing = settings.writing.with_format(Format::Rows);
    }
    let audience = match settings.destination {
        Destination::Stdout if settings.writing.format() == Some(Format::Rows) => Audience::Report,
        _ if settings.quiet => Audience::Nobody,
        Destination::Stdout if !is_batch => Audience::Batches,
        _ => Audience::Always,
    };
    session::begin(Summary { start, skipped: sources.skipped, up_to_date, audience });

    let (threads, sources) = (settings.limits.threads(), sources.list);
    let run: &'static Run = Box::leak(Box::new(Run { settings, job, sources, plan, has_fallback }));
    let draws = run.settings.writing.format().is_some_and(Format::is_picture);
    session::watch(run.extent(), draws || !(guard.is_on_disk() && run.reads_one_small_file()));
    let mut sink = sink::Sink::new(run);
    queue::run(&run, run.sources.len(), threads, |delivery| {
        if let Err(failure) = sink.take(delivery) {
            session::end(Err(failure));
        }
    });
    sink.finish()
}

/// The kit's side of the run. Settings that it cannot carry out are refused here, before any output.
fn job(settings: &Settings) -> Result<Job, Failure> {
    let verb = match (settings.verb.clone(), &settings.pattern) {
        (Verb::Generate(generation), Some(path)) => {
            match &named_files::read_all(path, &settings.reading)?[..] {
                [pattern] => Verb::Generate(generation.with_pattern(pattern)),
                _ => return Err(format!("{} holds more than one pattern", path.display()).into()),
            }
        }
        (verb, _) => verb,
    };
    let job = Job::new(verb)
        .with_options(settings.reading.clone())
        .with_limits(settings.limits.clone())
        .with_progress(session::search_progress());
    job.validate(&settings.writing).map_err(|error| error.to_string())?;
    Ok(match &settings.against {
        Some(path) => named_files::assign(job, path)?,
        None => job,
    })
}

/// With no path, the input is a pipe, the empty board of `--size`, or what the user then names.
fn find_sources(
    settings: &Settings,
    mut paths: Vec<PathBuf>,
    guard: &Guard,
) -> Result<Sources, String> {
    if paths.is_empty() {
        let has_size = settings.reading.size().is_some();
        match settings.verb {
            Verb::Generate(_) => {
                return Ok(Sources::one(Source::unnamed("generated", Origin::Made)));
            }
            _ if has_size && !stdin::is_fed() => {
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
            Verb::Generate(generation) => Some(generation.count()),
            _ => self.sources.iter().map(length).sum(),
        }))
    }
}
