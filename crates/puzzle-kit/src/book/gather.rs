//! The puzzles of each chapter: generated or read, all different, and in rising order of rating.

use std::collections::HashSet;

use grid_core::{Grade, Limits};
use puzzle_draw::picture::{MAX_CELLS, PictureError};
use puzzle_draw::words::{counted, printable};
use search_kit::Rng;

use super::plan::{Chapter, Plan, Request, Source};
use crate::generation::{Generation, tenths};
use crate::input::Input;
use crate::job::Job;
use crate::loaded::AnyPuzzle;
use crate::read_error::ReadError;
use crate::record::{Record, Status};
use crate::verb::Verb;

/// A chapter is given up when this many puzzles in a row were in the book already.
const MAX_REPEATS: usize = 500;

/// The files at a path of the plan: one, or all those of a folder.
pub(super) type Open<'a> = &'a mut dyn FnMut(&str) -> Box<dyn Iterator<Item = Input>>;

pub(super) struct Gatherer<'a> {
    plan: &'a Plan,
    limits: &'a Limits,
    open: Open<'a>,
    seeds: Rng,
    /// For each puzzle so far, a hash, and the rules that the hash leaves out.
    seen: HashSet<(u128, String)>,
    cells: usize,
    pub(super) warnings: Vec<String>,
}

impl<'a> Gatherer<'a> {
    pub(super) fn new(plan: &'a Plan, seed: u64, limits: &'a Limits, open: Open<'a>) -> Self {
        let (seen, warnings) = Default::default();
        Self { plan, limits, open, seeds: Rng::new(seed), seen, cells: 0, warnings }
    }

    /// The chapter's puzzles for each copy of the book, each with its solution.
    pub(super) fn gather(&mut self, chapter: &Chapter) -> Result<Vec<Vec<Record>>, ReadError> {
        let seed = self.seeds.next_u64();
        let copies = self.plan.pupils.len().max(1);
        let mut hands = vec![Vec::new(); copies];
        let read = match &chapter.source {
            Source::Files(path) => {
                self.read(chapter, path).map_err(|it| self.plan.error(chapter, it))?
            }
            Source::Generated(_) => Vec::new(),
        };
        let any = chapter.grades.is_empty().then_some(None);
        for grade in chapter.grades.iter().copied().map(Some).chain(any) {
            let mut pool = match &chapter.source {
                Source::Generated(request) => self.generate(chapter, request, grade, seed),
                Source::Files(_) => self.choose(chapter, &read, grade),
            }
            .map_err(|message| self.plan.error(chapter, message))?;
            pool.sort_by_key(rating);
            // Dealt in turn, so that every copy has puzzles from all over the range.
            let is_all = chapter.count.is_none() && matches!(chapter.source, Source::Files(_));
            let count = if is_all { pool.len() } else { chapter.count.unwrap_or(1) };
            let is_short = pool.len() < count * copies;
            for (copy, hand) in hands.iter_mut().enumerate() {
                let index = |turn| {
                    if is_short { (copy * count + turn) % pool.len() } else { turn * copies + copy }
                };
                for record in (0..count).map(|turn| &pool[index(turn)]) {
                    self.cells += record.puzzle().map_or(0, |it| it.board.cell_count());
                    self.check_room(0).map_err(|message| self.plan.error(chapter, message))?;
                    hand.push(record.clone());
                }
            }
        }
        hands.iter_mut().for_each(|hand| hand.sort_by_key(rating));
        Ok(hands)
    }

    fn check_room(&self, cells: usize) -> Result<(), String> {
        let fits = self.cells.saturating_add(cells) <= MAX_CELLS;
        fits.then_some(()).ok_or_else(|| PictureError::TooLarge.to_string())
    }

    /// Whether no puzzle so far is this one. In a book, nor is any this one in disguise. Worksheets
    /// are less strict: small boards have too few forms for a class, and pupils do not compare them.
    fn is_new(&mut self, puzzle: &AnyPuzzle) -> bool {
        let is_book = self.plan.pupils.is_empty();
        let form = is_book.then(|| puzzle.canonical(self.limits).ok()).flatten();
        let rules =
            puzzle.rule_keys().into_iter().map(|(key, value)| format!("{}={value}", key.name));
        let rules = format!("{:?} {:?}", rules.collect::<Vec<_>>(), puzzle.board.candidates());
        self.seen.insert((form.as_ref().unwrap_or(puzzle).hash(), rules))
    }

    /// Enough new puzzles of one grade for all the copies, or at least for one.
    fn generate(
        &mut self,
        chapter: &Chapter,
        request: &Request,
        grade: Option<Grade>,
        seed: u64,
    ) -> Result<Vec<Record>, String> {
        let count = chapter.count.unwrap_or(1);
        let wanted = count.saturating_mul(self.plan.pupils.len().max(1));
        let pattern =
            request.pattern.as_ref().map(|path| self.pattern(chapter, path)).transpose()?;
        let template = pattern.clone().map_or_else(|| AnyPuzzle::template(&chapter.reading), Ok);
        let cells = template.map_err(|error| error.message().to_owned())?.board.cell_count();
        self.check_room(wanted.saturating_mul(cells))?;

        // The first run is of the very length, so that no thread makes a puzzle too many.
        let seed = request.seed.unwrap_or(seed);
        let runs = [(seed, wanted as u64), (!seed, u64::from(u32::MAX))].map(|(seed, count)| {
            let run = Generation::new(seed).with_count(count).with_grades(grade.as_slice());
            let run = request.symmetry.into_iter().fold(run, Generation::with_symmetry);
            let run = request.clues.clone().into_iter().fold(run, Generation::with_clues);
            let run = request.rating.clone().into_iter().fold(run, Generation::with_rating);
            let run = request.technique.iter().fold(run, Generation::with_technique);
            self.job(Verb::Generate(pattern.iter().fold(run, Generation::with_pattern)), chapter)
        });
        let (mut pool, mut repeats) = (Vec::new(), 0);
        let mut reason = "this size seems to have no more puzzles of this sort".to_owned();
        for record in runs.iter().flat_map(Job::generate) {
            match record.puzzle().filter(|_| record.status == Status::Generated) {
                Some(puzzle) if self.is_new(puzzle) => {
                    pool.push(Record { seed: None, ..record });
                    repeats = 0;
                }
                Some(_) => repeats += 1,
                None => {
                    reason = record.message.unwrap_or(reason);
                    break;
                }
            }
            if pool.len() == wanted || repeats == MAX_REPEATS {
                break;
            }
        }
        self.accept(chapter, pool, count, &reason)
    }

    /// The puzzles of one grade among those that were read.
    fn choose(
        &mut self,
        chapter: &Chapter,
        read: &[Record],
        grade: Option<Grade>,
    ) -> Result<Vec<Record>, String> {
        let wanted = chapter.count.map(|count| count.saturating_mul(self.plan.pupils.len().max(1)));
        let has_grade =
            |record: &&Record| grade.is_none() || record.rating().map(|it| it.grade()) == grade;
        let (mut pool, mut repeats) = (Vec::new(), 0);
        for record in read.iter().filter(has_grade) {
            match record.puzzle() {
                _ if Some(pool.len()) == wanted => break,
                Some(puzzle) if self.is_new(puzzle) => pool.push(record.clone()),
                _ => repeats += 1,
            }
        }
        if repeats > 0 {
            let puzzles = counted(repeats, "puzzle", "puzzles");
            self.warn(
                chapter,
                &format!("left out {puzzles} that the book has already, perhaps in disguise"),
            );
        }
        let sort = grade.map(|grade| format!("{grade} ")).unwrap_or_default();
        let reason = format!("the files have no further {sort}puzzle with exactly one solution");
        match chapter.count {
            Some(count) => self.accept(chapter, pool, count, &reason),
            None if pool.is_empty() => Err(reason),
            None => Ok(pool),
        }
    }

    /// `pool`, unless it lacks the `count` puzzles of even one copy. `reason` is why it has no more.
    fn accept(
        &mut self,
        chapter: &Chapter,
        pool: Vec<Record>,
        count: usize,
        reason: &str,
    ) -> Result<Vec<Record>, String> {
        let found = counted(pool.len() as u64, "different puzzle", "different puzzles");
        match pool.len() {
            0 => return Err(reason.to_owned()),
            length if length < count => {
                return Err(format!("found only {found} of {count}: {reason}"));
            }
            length if length < count * self.plan.pupils.len() => {
                self.warn(
                    chapter,
                    &format!("found only {found}, so some pupils share one: {reason}"),
                );
            }
            _ => {}
        }
        Ok(pool)
    }

    /// The puzzles at `path` that have one solution, each with it and its rating. With a `count`,
    /// reading stops once there are enough even if many turn out to be repeats.
    fn read(&mut self, chapter: &Chapter, path: &str) -> Result<Vec<Record>, String> {
        let jobs = [Verb::Solve, Verb::Rate].map(|verb| self.job(verb, chapter));
        let spare = MAX_REPEATS + self.seen.len();
        let enough = chapter.count.map(|count| spare + count * self.plan.pupils.len().max(1));
        let (mut records, mut counts) = (Vec::new(), vec![0; chapter.grades.len().max(1)]);
        for input in (self.open)(path) {
            let name = input.name.clone();
            for (puzzle, number) in input.puzzles(&chapter.reading).zip(1..) {
                let puzzle = puzzle.map_err(|error| format!("{name}: {error}"))?;
                let solved = jobs[0].run(puzzle.clone());
                let fault = match (solved.status, solved.unique) {
                    (Status::Solved, Some(true)) => None,
                    (Status::Solved, Some(false)) => Some("has more than one solution"),
                    (Status::Unsolvable, _) => Some("has no solution"),
                    _ => Some("was not proved to have exactly one solution"),
                };
                if self.limits.is_cancelled() {
                    return Err("interrupted".to_owned());
                } else if let Some(fault) = fault {
                    self.warn(
                        chapter,
                        &format!("left out puzzle {number} of {name}, which {fault}"),
                    );
                    continue;
                }
                let rating = jobs[1].run(puzzle).rating;
                let has_grade =
                    |&grade: &Grade| rating.as_ref().is_some_and(|it| it.grade() == grade);
                let grade = chapter.grades.iter().position(has_grade);
                let Some(grade) = grade.or(chapter.grades.is_empty().then_some(0)) else {
                    continue;
                };
                if enough.is_none_or(|enough| counts[grade] < enough) {
                    counts[grade] += 1;
                    let Record { puzzle, solution, .. } = solved;
                    records.push(Record { puzzle, solution, rating, ..Record::new(Status::Shown) });
                }
                if counts.iter().all(|&count| Some(count) == enough) {
                    return Ok(records);
                }
            }
        }
        Ok(records)
    }

    fn pattern(&mut self, chapter: &Chapter, path: &str) -> Result<AnyPuzzle, String> {
        let mut puzzles = (self.open)(path).flat_map(|it| it.puzzles(&chapter.reading));
        match (puzzles.next(), puzzles.next()) {
            (Some(puzzle), None) => puzzle.map_err(|error| format!("{path}: {error}")),
            _ => Err(format!("{path} must hold exactly one pattern")),
        }
    }

    fn job(&self, verb: Verb, chapter: &Chapter) -> Job {
        Job::new(verb).with_options(chapter.reading.clone()).with_limits(self.limits.clone())
    }

    fn warn(&mut self, chapter: &Chapter, warning: &str) {
        let line = chapter.place.line();
        self.warnings.push(format!("warning: the chapter at line {line}: {}", printable(warning)));
    }
}

/// In tenths. A puzzle that could not be rated in time is taken for the hardest.
fn rating(record: &Record) -> u16 {
    record.rating().map_or(u16::MAX, |rating| tenths(rating.value()))
}
