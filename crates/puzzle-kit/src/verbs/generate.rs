//! `generate`: a run of puzzles that are all different.
//!
//! A puzzle depends on the seed and its index, and on the earlier ones only if it would repeat one.
//! So a batch of puzzles is made on all the threads, and then looked through in order.

mod climb;
mod pattern;
mod target;

use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use grid_core::{GenerateError, Limits, Recipe};

use super::searcher::{Cores, Searcher};
use crate::board::Board;
use crate::generation::{Generation, Pattern, tenths};
use crate::loaded::AnyPuzzle;
use crate::read_error::ReadError;
use crate::read_options::ReadOptions;
use crate::record::{Record, Status};
use crate::verb::Detail;
use target::Target;

/// The fewest puzzles in a batch for each thread. Threads wait for the slowest at its end.
const MIN_BATCH_PER_THREAD: u64 = 8;

/// A run ends when this many attempts in a row were repeats, plus so many for each puzzle that it
/// has made. A puzzle that is as likely as the others is then missed once in 3,000 runs.
const MIN_REPEATS: u64 = 200;
const REPEATS_PER_PUZZLE: u64 = 8;

/// A new puzzle, or why there is none.
pub(crate) type Made = Result<Record, ReadError>;

/// The puzzles of a [`Generation`] that are still to come.
pub(crate) struct Run<'a> {
    generation: &'a Generation,
    cores: &'a Cores,
    /// The empty board.
    template: Result<AnyPuzzle, ReadError>,
    is_rated: bool,
    /// The index of the next puzzle to make; `None` once the run has ended.
    next: Option<u64>,
    ready: VecDeque<Made>,
    /// A hash of each puzzle so far. Two puzzles with one hash only cost another attempt.
    seen: HashSet<u64>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        generation: &'a Generation,
        options: &ReadOptions,
        cores: &'a Cores,
        detail: Detail,
    ) -> Self {
        let (template, (ready, seen)) = (template(generation, options), Default::default());
        let is_rated = detail > Detail::Bare || generation.grades.len() > 1;
        Self { generation, cores, template, is_rated, next: Some(1), ready, seen }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.next.is_none() && self.ready.is_empty()
    }

    /// The next puzzles: about `wanted`, and at least one unless the run is finished.
    pub(crate) fn next_batch(&mut self, wanted: u64) -> Vec<Made> {
        self.fill(wanted);
        self.ready.drain(..).collect()
    }

    fn fill(&mut self, wanted: u64) {
        let Some(first) = self.next.filter(|_| self.ready.is_empty()) else { return };
        let (threads, is_sorted) = (self.cores.threads as u64, self.generation.grades.len() > 1);
        let size = match threads {
            _ if is_sorted => self.generation.count,
            1 => wanted.max(1),
            _ => wanted.max(MIN_BATCH_PER_THREAD * threads),
        };
        let end = first.saturating_add(size - 1).min(self.generation.count());
        while let Some(first) = self.next.filter(|&next| next <= end) {
            for (index, made) in (first..).zip(self.make_batch(first, end)) {
                let (made, goes_on) = self.without_repeat(index, made);
                let goes_on = goes_on && index < self.generation.count();
                self.next = goes_on.then(|| index + 1);
                self.ready.push_back(made);
                if !goes_on {
                    break;
                }
            }
            self.next.take_if(|_| self.cores.limits.is_cancelled());
        }
        if is_sorted {
            let rating = |made: &Made| Some(tenths(made.as_ref().ok()?.rating()?.value()));
            self.ready.make_contiguous().sort_by_key(|made| rating(made).unwrap_or(u16::MAX));
        }
    }

    /// The first attempts at puzzles `first` to `last`, or at fewer if one of them fails.
    fn make_batch(&self, first: u64, last: u64) -> Vec<Made> {
        let (next, has_failed) = (AtomicU64::new(first), AtomicBool::new(false));
        let threads = (self.cores.threads as u64).min(last - first + 1) as usize;
        let made = search_kit::on_threads(threads, |_| {
            let (mut searcher, mut made) = (Searcher::new(self.cores), Vec::new());
            searcher.set_alone(threads == 1);
            while !has_failed.load(Relaxed)
                && let index = next.fetch_add(1, Relaxed)
                && index <= last
            {
                let puzzle = self.make(&self.generation.attempt(index, 0), &mut searcher);
                has_failed.fetch_or(puzzle.is_err() || self.cores.limits.is_cancelled(), Relaxed);
                made.push((index, puzzle));
            }
            made
        });
        let mut made: Vec<_> = made.into_iter().flatten().collect();
        made.sort_unstable_by_key(|made| made.0);
        made.into_iter().map(|made| made.1).collect()
    }

    /// `made`, or the first later attempt that is no repeat, and whether the run can go on.
    fn without_repeat(&mut self, index: u64, mut made: Made) -> (Made, bool) {
        let max_repeats = MIN_REPEATS + REPEATS_PER_PUZZLE * self.seen.len() as u64;
        for repeats in 1..=max_repeats {
            match made.as_ref().map(fingerprint) {
                Ok(Some(hash)) if !self.seen.insert(hash) => {}
                Ok(_) => return (made, true),
                // If the first cannot be made, trying the rest would only take long.
                Err(_) => return (made, index > 1),
            }
            let searcher = &mut Searcher::new(self.cores);
            searcher.set_alone(true);
            made = self.make(&self.generation.attempt(index, repeats), searcher);
        }
        let message = format!(
            "this size seems to have no more puzzles of this sort: after {} different ones, \
             {max_repeats} further tries gave only repeats",
            self.seen.len()
        );
        (Err(ReadError::new(message)), false)
    }

    fn make(&self, recipe: &Recipe, searcher: &mut Searcher) -> Made {
        let AnyPuzzle { kind, board: template, .. } =
            self.template.as_ref().map_err(Clone::clone)?;
        let target = Target::new(self.generation, recipe, &**template).map_err(ReadError::new)?;
        searcher.begin();
        let search = |limits: &Limits| match &target {
            Some(target) if target.pattern.is_some() => {
                pattern::search(target, &**template, limits)
            }
            Some(target) => climb::search(target, &**template, limits),
            None => template.generate(recipe, limits).map(Ok),
        };
        let record = match searcher.search(search) {
            Ok(Ok(made)) => {
                let (puzzle, solution) = made.into_parts();
                let rate = || searcher.search(|limits| puzzle.rate(limits)).done();
                Record {
                    rating: self.is_rated.then(rate).flatten(),
                    puzzle: Some(AnyPuzzle::bare(kind, puzzle)),
                    solution: Some(solution),
                    ..Record::new(Status::Generated)
                }
            }
            Err(GenerateError::Stopped(stop)) => Record::stopped(stop),
            Ok(Err(unmet)) => return Err(ReadError::new(unmet)),
            Err(error) => return Err(ReadError::new(error)),
        };
        Ok(Record { seed: Some(self.generation.seed()), time: searcher.time(), ..record })
    }
}

impl Iterator for Run<'_> {
    type Item = Made;

    fn next(&mut self) -> Option<Made> {
        self.fill(1);
        self.ready.pop_front()
    }
}

/// The empty board of the pattern if there is one, and else that which `options` describe.
fn template(generation: &Generation, options: &ReadOptions) -> Result<AnyPuzzle, ReadError> {
    let Some(Pattern(pattern)) = &generation.pattern else { return AnyPuzzle::template(options) };
    let (rows, columns) = pattern.size();
    if options.size().is_some_and(|size| size != (rows, columns)) {
        return Err(ReadError::new(format!("the pattern is {rows}×{columns}, unlike the size")));
    }
    if pattern.kind != options.usual_kind() {
        return AnyPuzzle::template(&options.clone().with_size(rows, columns));
    }
    let board = pattern.board.with_values(&|_| None).map_err(ReadError::new)?;
    Ok(AnyPuzzle::bare(pattern.kind, board))
}

/// A hash of a new puzzle's givens and clues; `None` for a record that has no puzzle.
fn fingerprint(record: &Record) -> Option<u64> {
    let board: &Board = &record.puzzle.as_ref()?.board;
    let (diagram, mut hasher) = (board.diagram(), DefaultHasher::new());
    diagram.cells.hash(&mut hasher);
    format!("{:?}", diagram.look.decorations()).hash(&mut hasher);
    Some(hasher.finish())
}
