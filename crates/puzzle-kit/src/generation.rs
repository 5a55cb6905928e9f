//! What a run of new puzzles is to be like.

use std::ops::RangeInclusive;

use grid_core::{Grade, Recipe, Symmetry};
use search_kit::Rng;

use crate::loaded::AnyPuzzle;

/// A run of new puzzles, as `puzzles generate` makes them. A run never repeats a puzzle.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Generation {
    seed: u64,
    /// Of each grade.
    pub(crate) count: u64,
    /// Easiest first; none for puzzles of any grade.
    pub(crate) grades: Vec<Grade>,
    symmetry: Symmetry,
    pub(crate) clues: Option<RangeInclusive<usize>>,
    /// In tenths.
    pub(crate) rating: Option<RangeInclusive<u16>>,
    pub(crate) technique: Option<String>,
    pub(crate) pattern: Option<Pattern>,
}

/// A board whose filled cells are to be the givens.
#[derive(Clone, Debug)]
pub(crate) struct Pattern(pub(crate) AnyPuzzle);

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        let (one, other) = (&*self.0.board, &*other.0.board);
        one.size() == other.size() && one.look() == other.look() && one.filled().eq(other.filled())
    }
}

/// A rating in tenths, which compare exactly.
pub(crate) fn tenths(rating: f64) -> u16 {
    (rating * 10.0).round() as u16
}

impl Generation {
    /// One puzzle of any grade. `seed` is the command's `--seed`.
    pub fn new(seed: u64) -> Self {
        let (grades, symmetry, clues, rating, technique, pattern) = Default::default();
        Self { seed, count: 1, grades, symmetry, clues, rating, technique, pattern }
    }

    /// Asks for this many puzzles of each grade, 1 or more.
    pub fn with_count(self, count: u64) -> Self {
        Self { count: count.max(1), ..self }
    }

    /// Asks for puzzles that `rate` gives this grade.
    pub fn with_grade(self, grade: Grade) -> Self {
        self.with_grades(&[grade])
    }

    /// Asks for puzzles of each of these grades. Several grades come in rising order of rating.
    pub fn with_grades(self, grades: &[Grade]) -> Self {
        let grades = Grade::ALL.iter().copied().filter(|grade| grades.contains(grade)).collect();
        Self { grades, ..self }
    }

    /// Asks for givens in a symmetric pattern.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Asks for so many givens.
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Asks for a rating in this range, to one decimal place.
    pub fn with_rating(self, rating: RangeInclusive<f64>) -> Self {
        Self { rating: Some(tenths(*rating.start())..=tenths(*rating.end())), ..self }
    }

    /// Asks for puzzles whose explanation uses the technique with this name.
    pub fn with_technique(self, name: impl Into<String>) -> Self {
        Self { technique: Some(name.into()), ..self }
    }

    /// Asks for givens exactly where `pattern` has them, on a board of its size and shape.
    pub fn with_pattern(self, pattern: &AnyPuzzle) -> Self {
        Self { pattern: Some(Pattern(pattern.clone())), ..self }
    }

    /// The seed of the run.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many puzzles it has, of all grades together.
    pub fn count(&self) -> u64 {
        self.count.saturating_mul(self.grades.len().max(1) as u64)
    }

    /// The recipe of puzzle number `index`, from 1, for the `generate` of a solver crate. Its seed
    /// is a hash of the run's seed, the index and what is asked for, so runs are unrelated.
    ///
    /// It gives the run's puzzle unless that would be a repeat, several grades are sorted, or the
    /// run asks for more than a recipe can say.
    pub fn recipe(&self, index: u64) -> Recipe {
        self.attempt(index, 0)
    }

    /// The recipe that follows `repeats` others for this index.
    pub(crate) fn attempt(&self, index: u64, repeats: u64) -> Recipe {
        let before = index.saturating_sub(1);
        let grade = self.grades.get((before / self.count) as usize).or(self.grades.last());
        let index = if self.grades.len() > 1 { before % self.count + 1 } else { index };
        let clues = self.clues.iter().flat_map(|it| [it.start(), it.end()].map(|&n| n as u64));
        let rating = self.rating.iter().flat_map(|it| [it.start(), it.end()].map(|&n| n.into()));
        let parts = std::iter::once(index)
            .chain(grade.map(|&grade| grade as u64))
            .chain(clues)
            .chain(rating)
            .chain(self.technique.iter().flat_map(|name| name.bytes().map(u64::from)))
            .chain((repeats > 0).then_some(!repeats));
        let mix = |hash: u64, part: u64| Rng::new(hash ^ part).next_u64();
        let recipe = Recipe::new(parts.fold(mix(self.seed, 0), mix)).with_symmetry(self.symmetry);
        grade.map_or(recipe, |&grade| recipe.with_grade(grade))
    }
}
