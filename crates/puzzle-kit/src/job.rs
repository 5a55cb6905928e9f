//! A verb with its settings, ready to be run on any number of puzzles.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use grid_core::{Limits, Progress};

use crate::loaded::AnyPuzzle;
use crate::read_error::{Excerpts, ReadError};
use crate::read_options::ReadOptions;
use crate::record::Record;
use crate::verb::{Detail, Verb};
use crate::verbs::{self, Assignment, Cores, Run, Searcher};

/// A verb, the limits of each puzzle, and how to read. Threads may share one.
#[must_use]
pub struct Job {
    pub(crate) verb: Verb,
    pub(crate) options: ReadOptions,
    pub(crate) cores: Cores,
    /// The puzzles that inputs answer, by the input's name or under `None` for every input.
    keys: BTreeMap<Option<String>, Vec<Assignment>>,
    pub(crate) excerpts: Excerpts,
    /// Output buffers that have been written, kept so that their pages are touched only once.
    pub(crate) spare_buffers: Mutex<Vec<Vec<u8>>>,
}

impl Job {
    /// The verb on one thread, with no limits.
    pub fn new(verb: Verb) -> Self {
        Self {
            verb,
            options: ReadOptions::new(),
            cores: Cores::default(),
            keys: BTreeMap::new(),
            excerpts: Excerpts::default(),
            spare_buffers: Mutex::default(),
        }
    }

    /// Reads inputs with these options. They also describe the board that is generated.
    pub fn with_options(self, options: ReadOptions) -> Self {
        Self { options, ..self }
    }

    /// Holds each puzzle to these limits. In a batch, the threads go to one hard puzzle at a time.
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.cores.threads = limits.threads();
        self.cores.limits = limits.with_threads(1);
        self
    }

    /// Has the search that is using all the threads report to `progress`.
    pub fn with_progress(mut self, progress: Progress) -> Self {
        self.cores.progress = Some(progress);
        self
    }

    /// Takes what is read as answers to `puzzles`, as `--against` does. With several puzzles, each
    /// answer is matched to one by its number and by how well it fits.
    pub fn with_assignments(self, puzzles: Vec<AnyPuzzle>) -> Self {
        self.with_any_keys([(None, puzzles)])
    }

    /// Takes each input as answers to the puzzles of the file with the same
    /// [`key_name`](Self::key_name), as `--against FOLDER` does.
    pub fn with_keys(self, files: Vec<(String, Vec<AnyPuzzle>)>) -> Self {
        self.with_any_keys(files.into_iter().map(|(name, it)| (Some(Self::key_name(&name)), it)))
    }

    /// What pairs a file of answers with its key: its name in lower case, without folder and extension.
    pub fn key_name(file: &str) -> String {
        Path::new(file).file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// If the puzzles have one kind, so have the answers.
    fn with_any_keys(
        mut self,
        keys: impl IntoIterator<Item = (Option<String>, Vec<AnyPuzzle>)>,
    ) -> Self {
        let assign = |puzzles: Vec<_>| puzzles.into_iter().map(Assignment::new).collect();
        self.keys = keys.into_iter().map(|(name, puzzles)| (name, assign(puzzles))).collect();
        let mut kinds = self.keys.values().flatten().map(|it| it.puzzle().kind);
        if let Some(kind) = kinds.next().filter(|&first| kinds.all(|kind| kind == first)) {
            self.options = self.options.with_kind(kind);
        }
        self
    }

    /// The puzzles that the input with this name answers; none if the job has no keys.
    pub(crate) fn assignments(&self, input: &str) -> Result<&[Assignment], ReadError> {
        if self.keys.is_empty() {
            return Ok(&[]);
        }
        let name = Self::key_name(input);
        let key = self.keys.get(&None).or_else(|| self.keys.get(&Some(name.clone())));
        let no_key = || ReadError::new(format!("there is no key named {name} to mark it by"));
        key.map(Vec::as_slice).ok_or_else(no_key)
    }

    /// What it does.
    pub fn verb(&self) -> &Verb {
        &self.verb
    }

    /// How it reads.
    pub fn options(&self) -> &ReadOptions {
        &self.options
    }

    /// Runs the verb on one puzzle, and finds out all that a record can say. A verb that has
    /// several records for a puzzle gives one of them; see [`AnyPuzzle::solutions`].
    pub fn run(&self, puzzle: AnyPuzzle) -> Record {
        self.run_to(Detail::Full, puzzle)
    }

    /// Like [`run`](Self::run), but finds out only the answer, as the `line` format does: no reason
    /// for a no, and no second solution.
    pub fn answer(&self, puzzle: AnyPuzzle) -> Record {
        self.run_to(Detail::Bare, puzzle)
    }

    fn run_to(&self, detail: Detail, puzzle: AnyPuzzle) -> Record {
        let record = verbs::run(&self.verb, puzzle, detail, &mut self.searcher());
        record.unwrap_or_else(|error| ReadError::of(&error, true).into())
    }

    /// Judges `answer` as an answer to `puzzle`, and names the cells that are wrong.
    pub fn mark(&self, puzzle: &AnyPuzzle, answer: &AnyPuzzle) -> Record {
        let (board, title) = (&*answer.board, answer.title.clone());
        Assignment::new(puzzle.clone()).mark(board, title, Detail::Full, &mut self.searcher())
    }

    /// The puzzles of [`Verb::Generate`], each with its solution and rating. Other verbs have none.
    pub fn generate(&self) -> impl Iterator<Item = Record> {
        self.generate_to(Detail::Full)
    }

    /// The same puzzles without their ratings, which can take longer than making them.
    pub fn generate_unrated(&self) -> impl Iterator<Item = Record> {
        self.generate_to(Detail::Bare)
    }

    fn generate_to(&self, detail: Detail) -> impl Iterator<Item = Record> {
        let generation = if let Verb::Generate(it) = &self.verb { Some(it) } else { None };
        let run = generation.map(|it| Run::new(it, &self.options, &self.cores, detail));
        run.into_iter().flatten().map(|made| made.unwrap_or_else(Record::from))
    }

    fn searcher(&self) -> Searcher<'_> {
        let mut searcher = Searcher::new(&self.cores);
        searcher.set_alone(true);
        searcher
    }
}
