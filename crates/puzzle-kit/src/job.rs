//! A verb with its settings, ready to be run on any number of puzzles.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, OnceLock};

use grid_core::{Limits, Progress};

use crate::answer_key::AnswerKey;
use crate::board::Board;
use crate::input::Input;
use crate::kinds::Kind;
use crate::loaded::AnyPuzzle;
use crate::nine_lines::NineLines;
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
    keys: BTreeMap<Option<String>, AnswerKey>,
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
    pub fn with_answer_key(self, puzzles: Vec<AnyPuzzle>) -> Self {
        self.with_any_keys([(None, puzzles)])
    }

    /// Like [`with_answer_key`](Self::with_answer_key) for the puzzles of an input, and much
    /// quicker for a long file of 9×9 lines. The error is that of the first that cannot be read.
    pub fn with_answer_key_from(mut self, puzzles: Input) -> Result<Self, ReadError> {
        let (lines, puzzles) = NineLines::read(puzzles, &self.options);
        let Some(lines) = lines else {
            let puzzles = puzzles.puzzles(&self.options).collect::<Result<_, _>>()?;
            return Ok(self.with_answer_key(puzzles));
        };
        self.keys = [(None, AnswerKey::Lines(lines, OnceLock::new()))].into();
        let kind = self.options.usual_kind();
        Ok(Self { options: self.options.with_kind(kind), ..self })
    }

    /// Takes each input as answers to the puzzles of the file with the same
    /// [`key_name`](Self::key_name), as `--against FOLDER` does.
    pub fn with_answer_keys(self, files: Vec<(String, Vec<AnyPuzzle>)>) -> Self {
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
        self.keys = keys.into_iter().map(|(name, it)| (name, AnswerKey::of(it))).collect();
        let assignments = self.keys.values().flat_map(|key| key.assignments(&self.options));
        let mut kinds = assignments.map(|it| it.puzzle().kind);
        if let Some(kind) = kinds.next().filter(|&first| kinds.all(|kind| kind == first)) {
            self.options = self.options.with_kind(kind);
        }
        self
    }

    /// The puzzles that an input answers, and what to read for it. There are no puzzles if the job
    /// has no keys, or if they have been written beside their answers.
    pub(crate) fn assign(&self, input: Input) -> Result<(&[Assignment], Input), ReadError> {
        if self.keys.is_empty() {
            return Ok((&[], input));
        }
        let name = Self::key_name(&input.name);
        let key = self.keys.get(&None).or_else(|| self.keys.get(&Some(name.clone())));
        let no_key = || ReadError::new(format!("there is no key named {name} to mark it by"));
        let key = key.ok_or_else(no_key)?;
        let paired = match self.verb == Verb::Check && self.bulk_kind().is_some() {
            true => key.write_beside(input, &self.options),
            false => Err(input),
        };
        Ok(match paired {
            Ok(pairs) => (&[], pairs),
            Err(answers) => (key.assignments(&self.options), answers),
        })
    }

    /// The kind of plain 9×9 lines and its empty board, if the options allow bulk calls on them.
    pub(crate) fn bulk_kind(&self) -> Option<(&'static Kind, Board)> {
        let (kind, options) = (self.options.usual_kind(), &self.options);
        let is_nine = options.size().is_none_or(|size| size == (9, 9));
        kind.bulk.filter(|_| is_nine && !options.reader.keeps_columns)?;
        let template = kind.empty((9, 9), options).ok()?;
        template.keys().is_empty().then_some((kind, template))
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
