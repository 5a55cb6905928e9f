//! Validated settings: the one place where flags are checked against each other and get defaults.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use grid_core::{Grade, Limits, Recipe, Symmetry};
use search_kit::Rng;

use crate::arguments::Inputs;
use crate::kinds::{self, Kind};
use crate::output::Destination;
use crate::picture::Paper;
use crate::report::Format;
use crate::session;
use puzzle_read::Hints;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// More threads than this gain nothing on any machine, and each costs memory.
const MOST_THREADS: usize = 1024;

/// What is to be done with each puzzle.
pub(crate) enum Verb {
    Solve,
    Check { against: Option<PathBuf> },
    Count { limit: Option<u64> },
    Generate(Generation),
    Hint { all: bool },
    Rate,
    Show,
}

/// What `generate` is to make.
pub(crate) struct Generation {
    pub(crate) count: u64,
    pub(crate) seed: u64,
    /// Whether the seed was drawn for this run.
    pub(crate) is_fresh: bool,
    grade: Option<Grade>,
    symmetry: Symmetry,
}

impl Generation {
    /// With no seed, takes a fresh one that is short enough for every JSON reader to keep.
    pub(crate) fn new(
        count: u64,
        grade: Option<Grade>,
        symmetry: Symmetry,
        seed: Option<u64>,
    ) -> Self {
        let is_fresh = seed.is_none();
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 16);
        Self { count, seed, is_fresh, grade, symmetry }
    }

    /// The recipe of one puzzle. It depends on the seed and the index alone, and runs with
    /// neighbouring seeds share no puzzle.
    pub(crate) fn recipe(&self, index: u64) -> Recipe {
        let seed = Rng::new(Rng::new(self.seed).next_u64() ^ index).next_u64();
        let recipe = Recipe::new(seed).with_symmetry(self.symmetry);
        self.grade.map_or(recipe, |grade| recipe.with_grade(grade))
    }
}

/// The flags that say what a header would say.
#[derive(Clone)]
pub(crate) struct Reading {
    pub(crate) kind: Option<&'static Kind>,
    pub(crate) boxes: Option<(usize, usize)>,
    /// The size and the symbols, with what else the readers need.
    pub(crate) hints: Hints,
}

/// Everything that the command line said, apart from the paths to read.
pub(crate) struct Settings {
    pub(crate) verb: Verb,
    pub(crate) reading: Reading,
    /// `None` where the shape of the input decides.
    pub(crate) format: Option<Format>,
    pub(crate) destination: Destination,
    pub(crate) resume: bool,
    pub(crate) paper: Paper,
    pub(crate) per_page: Option<usize>,
    pub(crate) quiet: bool,
    pub(crate) threads: usize,
    /// The limits of one puzzle on one thread.
    pub(crate) limits: Limits,
}

impl Settings {
    pub(crate) fn new(verb: Verb, inputs: Inputs) -> Result<Self, String> {
        let Inputs { kind, resume, options, .. } = inputs;
        let (destination, format) = Destination::choose(options.output, options.format)?;
        let draws = matches!(verb, Verb::Solve | Verb::Show | Verb::Generate(_));
        if format.is_some_and(Format::is_picture) && !draws {
            return Err("svg and pdf are formats of solve, show and generate".into());
        }
        if (options.paper.is_some() || options.per_page.is_some()) && format != Some(Format::Pdf) {
            return Err("--paper and --per-page are for PDF; add -o booklet.pdf".into());
        }

        let mut limits = Limits::new()
            .with_engine(options.engine.unwrap_or_default())
            .with_cancel(session::cancel_flag());
        match options.timeout.unwrap_or(DEFAULT_TIMEOUT) {
            Duration::ZERO => {}
            time => limits = limits.with_time(time),
        }
        if let Verb::Count { limit: Some(limit) } = verb {
            limits = limits.with_solutions(limit);
        }

        let hints = Hints {
            kind: kind.map(|kind| kind.traits),
            size: options.size,
            symbols: options.symbols,
            lookup: |name| kinds::find(name).ok().map(|kind| kind.traits),
        };
        let threads = options.threads.or_else(|| std::thread::available_parallelism().ok());
        Ok(Self {
            verb,
            reading: Reading { kind, boxes: options.boxes, hints },
            format,
            destination,
            resume,
            paper: options.paper.unwrap_or_default(),
            per_page: options.per_page.map(usize::from),
            quiet: options.quiet,
            threads: threads.map_or(1, NonZeroUsize::get).min(MOST_THREADS),
            limits,
        })
    }
}
