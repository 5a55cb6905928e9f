//! What a setter asks for beyond a recipe, and how far a puzzle is from it.

use std::fmt;
use std::ops::RangeInclusive;

use grid_core::{Analysis, Budget, GenerateError, Generated, Limits, Recipe, Stop, listed};
use search_kit::Rng;

use crate::board::{Board, Draft, DynPuzzle, Step};
use crate::generation::{Generation, tenths};

/// What a missed grade and a missing technique add to the distance, beside tenths of rating.
const DISTANCE_PER_GRADE: u32 = 10;
const DISTANCE_WITHOUT_TECHNIQUE: u32 = 5;

/// A request, checked against the board that it is for.
pub(super) struct Target<'a> {
    generation: &'a Generation,
    pub(super) recipe: Recipe,
    pub(super) clues: RangeInclusive<usize>,
    /// The technique, spelt as the kind's steps name it.
    technique: Option<String>,
    pub(super) pattern: Option<Vec<usize>>,
}

/// A request for which a search of fixed length found no puzzle.
pub(super) struct Unmet(pub(super) String);

/// The end of a search for a [`Target`].
pub(super) type Search = Result<Result<Generated<Board>, Unmet>, GenerateError>;

impl fmt::Display for Unmet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no puzzle with {} turned up in many tries: there may be none", self.0)
    }
}

/// How far `value` lies outside `range`.
pub(super) fn miss(range: &RangeInclusive<usize>, value: usize) -> u32 {
    (range.start().saturating_sub(value) + value.saturating_sub(*range.end())) as u32
}

impl<'a> Target<'a> {
    /// `None` if the recipe says it all. The error is why no puzzle can meet the request.
    pub(super) fn new(
        generation: &'a Generation,
        recipe: &Recipe,
        template: &dyn DynPuzzle,
    ) -> Result<Option<Self>, String> {
        let Generation { clues, rating, technique, pattern, .. } = generation;
        if clues.is_none() && rating.is_none() && technique.is_none() && pattern.is_none() {
            return Ok(None);
        }
        if rating.as_ref().is_some_and(RangeInclusive::is_empty) {
            return Err("the range of ratings is empty".to_owned());
        }
        let technique =
            technique.as_ref().map(|name| template.technique_named(name)).transpose()?;
        let pattern: Option<Vec<_>> = pattern.as_ref().map(|it| it.0.board.filled().collect());
        let clues = clues.clone().unwrap_or(0..=usize::MAX);
        let clues = match &pattern {
            Some(cells) if clues.contains(&cells.len()) => cells.len()..=cells.len(),
            Some(cells) => return Err(format!("the pattern has {} givens", cells.len())),
            None => clues,
        };
        let target = Self { generation, recipe: *recipe, clues, technique, pattern };
        target.check_symmetry(template).map(|()| Some(target))
    }

    /// Refuses a number or a pattern of givens that the board and the symmetry rule out.
    fn check_symmetry(&self, template: &dyn DynPuzzle) -> Result<(), String> {
        let ((rows, columns), look) = (template.size(), template.look());
        let orbits = self.recipe.symmetry().orbits(rows, columns);
        let mut orbits = orbits.map_err(|error| error.to_string())?;
        let is_open = |&cell: &usize| !look.blocked().contains(&template.position(cell));
        orbits.iter_mut().for_each(|orbit| orbit.retain(is_open));
        let open: usize = orbits.iter().map(Vec::len).sum();
        if *self.clues.start() >= open {
            return Err(format!("this board has {open} cells, so a puzzle has fewer givens"));
        }
        if let Some(pattern) = &self.pattern {
            let is_given = |cell: &usize| pattern.binary_search(cell).is_ok();
            let is_whole = |it: &Vec<usize>| it.iter().all(is_given) || !it.iter().any(is_given);
            let reason = "the pattern does not have the symmetry that is asked for";
            return orbits.iter().all(is_whole).then_some(()).ok_or_else(|| reason.to_owned());
        }
        // Taking the largest orbits first reaches every total that can be reached.
        orbits.sort_unstable_by_key(|orbit| std::cmp::Reverse(orbit.len()));
        let fit = |left: usize, orbit: &Vec<usize>| left.checked_sub(orbit.len()).unwrap_or(left);
        let is_reachable = |total| orbits.iter().fold(total, fit) == 0;
        match (*self.clues.start()..=open.min(*self.clues.end())).any(is_reachable) {
            true => Ok(()),
            false => Err(format!("no puzzle with this symmetry has {}", self.clue_phrase())),
        }
    }

    /// A puzzle to start from, which `rng` chooses; `None` if the kind's own long search failed.
    pub(super) fn draft(
        &self,
        template: &dyn DynPuzzle,
        rng: &mut Rng,
        limits: &Limits,
    ) -> Result<Option<Generated<Board>>, GenerateError> {
        let recipe = Recipe::new(rng.next_u64()).with_symmetry(self.recipe.symmetry());
        let recipe = self.recipe.grade().map_or(recipe, |grade| recipe.with_grade(grade));
        let draft = Draft {
            max_clues: *self.clues.end(),
            rating: self.generation.rating.clone(),
            technique: self.technique.as_deref(),
            pattern: self.pattern.as_deref(),
        };
        template
            .draft(&recipe, &draft, limits)
            .unwrap_or_else(|| template.generate(&recipe, limits).map(Some))
    }

    /// How far a puzzle with one solution is from the grade, the rating and the technique.
    pub(super) fn distance(&self, puzzle: &dyn DynPuzzle, budget: &Budget) -> Result<u32, Stop> {
        fn done<T>(analysis: Analysis<T>) -> Result<T, Stop> {
            match analysis {
                Analysis::Done(answer) => Ok(answer),
                Analysis::Stopped(stop) => Err(stop),
                Analysis::Unsolvable | Analysis::Ambiguous => Err(Stop::Unsupported),
            }
        }
        let (wanted, mut distance) = (&self.generation.rating, 0);
        if wanted.is_some() || self.recipe.grade().is_some() {
            let rating = done(puzzle.rate(&budget.remaining()))?;
            if let Some(grade) = self.recipe.grade() {
                distance += DISTANCE_PER_GRADE * (grade as u32).abs_diff(rating.grade() as u32);
            }
            if let Some(wanted) = wanted {
                let wanted = usize::from(*wanted.start())..=usize::from(*wanted.end());
                distance += miss(&wanted, tenths(rating.value()).into());
            }
        }
        if let Some(technique) = &self.technique {
            let uses = |steps: Vec<_>| steps.iter().any(|it: &Step| it.technique() == *technique);
            let is_met = distance == 0 && uses(done(puzzle.explain(&budget.remaining()))?);
            distance += if is_met { 0 } else { DISTANCE_WITHOUT_TECHNIQUE };
        }
        Ok(distance)
    }

    /// The request in words, for a search that failed.
    pub(super) fn unmet(&self) -> Unmet {
        let Generation { clues, rating, .. } = self.generation;
        let rating = rating.as_ref().map(|it| [it.start(), it.end()].map(|&n| f64::from(n) / 10.0));
        let parts = [
            self.pattern.as_ref().map(|_| "this pattern".to_owned()),
            clues.as_ref().map(|_| self.clue_phrase()),
            self.recipe.grade().map(|grade| format!("the grade {grade}")),
            rating.map(|[low, high]| format!("a rating from {low:.1} to {high:.1}")),
            self.technique.as_ref().map(|name| format!("the technique {name}")),
        ];
        Unmet(listed(parts.into_iter().flatten(), "and"))
    }

    fn clue_phrase(&self) -> String {
        match (self.clues.start(), self.clues.end()) {
            (low, high) if low == high => format!("{low} givens"),
            (low, high) => format!("{low} to {high} givens"),
        }
    }
}
