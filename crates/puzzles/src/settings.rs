//! Validated settings: the one place where flags are checked against each other and get defaults.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use puzzle_draw::words::describe;
use puzzle_kit::{Font, Format, Generation, Limits, ReadOptions, Verb, WriteOptions};
use puzzle_read::{MAX_DOCUMENT, too_large};

use crate::arguments::{Inputs, Request, Solving, VerbCommand};
use crate::destination::Destination;
use crate::session;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// More threads than this gain nothing on any machine, and each costs memory.
const MAX_THREADS: usize = 1024;

/// Everything that the command line said.
pub(crate) struct Settings {
    pub(crate) verb: Verb,
    pub(crate) paths: Vec<PathBuf>,
    /// The file of the puzzles that the inputs answer.
    pub(crate) against: Option<PathBuf>,
    /// The file of the board whose givens `generate` is to imitate.
    pub(crate) pattern: Option<PathBuf>,
    /// The seed of `generate` or `shuffle`, if it was drawn for this run.
    pub(crate) fresh_seed: Option<u64>,
    pub(crate) reading: ReadOptions,
    pub(crate) writing: WriteOptions,
    pub(crate) destination: Destination,
    pub(crate) resume: bool,
    pub(crate) quiet: bool,
    /// The limits of one puzzle, and the threads of the run.
    pub(crate) limits: Limits,
}

impl Settings {
    pub(crate) fn new(command: VerbCommand) -> Result<Self, String> {
        Ok(match command {
            VerbCommand::Solve { solving, inputs } => {
                let verb = match solving {
                    Solving { all: true, distinct, .. } => Verb::SolveAll { distinct },
                    Solving { candidates: true, .. } => Verb::Candidates,
                    Solving { prove: true, .. } => Verb::Prove,
                    _ => Verb::Solve,
                };
                let (settings, limit) =
                    (Self::of(verb, inputs)?, solving.limit.map(NonZeroU64::get));
                Self { limits: given(settings.limits, limit, Limits::with_solutions), ..settings }
            }
            VerbCommand::Canonical { distinct, inputs } => {
                Self::of(Verb::Canonical { distinct }, inputs)?
            }
            VerbCommand::Shuffle { count, seed, inputs } => {
                let fresh_seed = seed.is_none().then(fresh_seed);
                let (seed, count) = (seed.or(fresh_seed).unwrap_or_default(), count.get());
                Self { fresh_seed, ..Self::of(Verb::Shuffle { seed, count }, inputs)? }
            }
            VerbCommand::Check { against, scores, inputs } => Self {
                against,
                ..Self::of(if scores { Verb::Score } else { Verb::Check }, inputs)?
            },
            VerbCommand::Count { limit, inputs } => {
                let settings = Self::of(Verb::Count, inputs)?;
                let limit = limit.map(NonZeroU64::get);
                Self { limits: given(settings.limits, limit, Limits::with_solutions), ..settings }
            }
            VerbCommand::Hint { all, nudge, technique, against, inputs } => {
                let verb = match technique {
                    Some(name) => Verb::Find(name),
                    None if nudge => Verb::Nudge,
                    None if all => Verb::Explain,
                    None => Verb::Hint,
                };
                Self { against, ..Self::of(verb, inputs)? }
            }
            VerbCommand::Rate(inputs) => Self::of(Verb::Rate, inputs)?,
            VerbCommand::Show { marks, inputs } => {
                let settings = Self::of(Verb::Show, inputs)?;
                let writing = if marks { settings.writing.with_marks() } else { settings.writing };
                Self { writing, ..settings }
            }
            VerbCommand::Minimize { symmetry, inputs } => {
                Self::of(Verb::Minimize(symmetry), inputs)?
            }
            VerbCommand::Generate { kind, request, options } => {
                let fresh_seed = request.seed.is_none().then(fresh_seed);
                let generation =
                    generation(request.seed.or(fresh_seed).unwrap_or_default(), &request);
                let inputs = Inputs { kind: Some(kind), options, ..Inputs::default() };
                let settings = Self::of(Verb::Generate(generation), inputs)?;
                Self { fresh_seed, pattern: request.pattern, ..settings }
            }
        })
    }

    fn of(verb: Verb, inputs: Inputs) -> Result<Self, String> {
        let mut reading = reading(&inputs);
        let Inputs { paths, resume, keep_columns, options, .. } = inputs;
        let (destination, mut format) =
            Destination::choose(options.output.clone(), options.format)?;
        if keep_columns {
            if !matches!(format.get_or_insert(Format::Csv), Format::Csv | Format::Json) {
                return Err("--keep-columns is for the formats csv and json".into());
            }
            reading = reading.with_kept_columns();
        }
        if format.is_some_and(Format::is_picture) && !verb.has_picture() {
            return Err(
                "svg, png and pdf draw boards, so they are no formats of check, count or rate"
                    .into(),
            );
        }
        if (options.paper.is_some() || options.per_page.is_some()) && format != Some(Format::Pdf) {
            return Err("--paper and --per-page are for PDF; add -o booklet.pdf".into());
        }
        if options.font.is_some() && !matches!(format, Some(Format::Pdf | Format::Png)) {
            return Err("--font is for PDF and PNG; an SVG uses its viewer's fonts".into());
        }
        let font = options.font.as_deref().map(font).transpose()?;
        let writing = given(WriteOptions::new(), format, WriteOptions::with_format);
        let writing = given(writing, font, WriteOptions::with_font);
        let writing = given(writing, options.paper, WriteOptions::with_paper);
        let writing = given(writing, options.per_page.map(Into::into), WriteOptions::with_per_page);
        Ok(Self {
            verb,
            paths,
            against: None,
            pattern: None,
            fresh_seed: None,
            reading,
            writing: destination.fit(writing.with_styled_notes()),
            destination,
            resume,
            quiet: options.quiet,
            limits: limits(options.threads, options.timeout)
                .with_engine(options.engine.unwrap_or_default()),
        })
    }
}

/// Reads a font's file.
pub(crate) fn font(path: &Path) -> Result<Font, String> {
    Font::new(read_file(path)?).map_err(|error| format!("{}: {error}", path.display()))
}

/// The whole of a file or a pipe that holds settings, such as a font or a plan.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    let (mut bytes, name) = (Vec::new(), path.display());
    let read = File::open(path)
        .and_then(|file| file.take(MAX_DOCUMENT as u64 + 1).read_to_end(&mut bytes));
    match read {
        Ok(length) if length > MAX_DOCUMENT => Err(format!("{name}: {}", too_large().message())),
        Ok(_) => Ok(bytes),
        Err(error) => Err(format!("{name}: cannot be read: {}", describe(&error))),
    }
}

fn reading(inputs: &Inputs) -> ReadOptions {
    let options = &inputs.options;
    let reading = given(ReadOptions::new(), inputs.kind, ReadOptions::with_kind);
    let reading = given(reading, options.size, |it, (rows, columns)| it.with_size(rows, columns));
    let reading = given(reading, options.boxes, |it, (height, width)| it.with_boxes(height, width));
    let reading = given(reading, options.sum, ReadOptions::with_sum);
    let reading = given(reading, options.numbers.as_ref(), ReadOptions::with_numbers);
    let reading = given(reading, options.variant, ReadOptions::with_variant);
    let reading = given(reading, inputs.blank.as_deref(), ReadOptions::with_blank);
    let reading = given(reading, inputs.blocked.as_deref(), ReadOptions::with_blocked);
    let reading = given(reading, inputs.layout, ReadOptions::with_layout);
    let reading = given(reading, inputs.field.as_deref(), ReadOptions::with_field);
    given(reading, options.symbols.clone(), ReadOptions::with_symbols)
}

fn generation(seed: u64, request: &Request) -> Generation {
    let generation = Generation::new(seed)
        .with_count(request.count.get())
        .with_grades(&request.difficulty)
        .with_symmetry(request.symmetry);
    let generation = given(generation, request.clues.clone(), Generation::with_clues);
    let generation = given(generation, request.rating.clone(), Generation::with_rating);
    given(generation, request.technique.clone(), Generation::with_technique)
}

pub(crate) fn limits(threads: Option<NonZeroUsize>, timeout: Option<Duration>) -> Limits {
    let threads = threads.or_else(|| std::thread::available_parallelism().ok());
    let limits = Limits::new()
        .with_threads(threads.map_or(1, NonZeroUsize::get).min(MAX_THREADS))
        .with_cancel(session::cancel_flag());
    let time = Some(timeout.unwrap_or(DEFAULT_TIMEOUT)).filter(|time| !time.is_zero());
    given(limits, time, Limits::with_time)
}

/// A seed that is short enough for every JSON reader to keep.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 16
}

/// Applies a flag to `settings` if it was given.
pub(crate) fn given<S, T>(settings: S, flag: Option<T>, apply: impl FnMut(S, T) -> S) -> S {
    flag.into_iter().fold(settings, apply)
}
