//! Generating puzzles, by adding givens and then removing the redundant ones.
//!
//! Start from a random path. Reason about it with the techniques of the grade, and add a given
//! whenever they are stuck. Then remove each given that follows from the others. The deductions
//! that finish the puzzle are the proof that it has one solution.

use grid_core::{Budget, Engine, GenerateError, Generated, Grade, Grid, Limits, Recipe, Stop};
use search_kit::Rng;

use crate::logic::Reasoner;
use crate::map::{Map, Path, WALL};
use crate::{Numbrix, portfolio};

/// Attempts at a grade are this over the path's length, within the range `ATTEMPTS`: small boards
/// need many, and they are cheap.
const ATTEMPT_CELLS: usize = 30_000;
const ATTEMPTS: [usize; 2] = [8, 1000];
/// One cell in this many is given before reasoning starts, which keeps the pencil marks few.
const CELLS_PER_FIRST_GIVEN: usize = 8;
/// When stuck, one more given goes in for each this many blanks: a large board is stuck in many
/// places at once.
const BLANKS_PER_GIVEN: usize = 150;
/// The work after which a puzzle keeps its remaining givens, needed or not. Only large boards,
/// from about 25×25, reach it.
const MAX_REMOVAL_WORK: u64 = 100_000_000;
/// Backbite moves for each cell of a path, and the most cells that they may move in all. More leave
/// less trace of the first path, and each takes time linear in its length.
const SHUFFLES_PER_CELL: usize = 30;
const MAX_SHUFFLING: usize = 400_000_000;
/// Paths of at least this length show both their ends at the grades up to medium. On a shorter one
/// that would give too much away.
const MIN_LENGTH_WITH_ENDS: usize = 12;

impl Numbrix {
    /// A new puzzle with this board's size, blocked cells and kind of step, and one solution.
    /// The numbers on this board play no part. With no grade asked for, it is at most hard.
    ///
    /// ```
    /// use numbrix::{Grade, Numbrix, Recipe, Symmetry};
    ///
    /// let recipe = Recipe::new(7).with_grade(Grade::Medium).with_symmetry(Symmetry::Rotate180);
    /// let made = Numbrix::empty(9, 9)?.generate(&recipe)?;
    /// assert_eq!(made.puzzle().count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate(&self, recipe: &Recipe) -> Result<Generated<Self>, GenerateError> {
        self.generate_within(recipe, &Limits::new())
    }

    /// Like [`generate`](Self::generate), but it may be stopped.
    pub fn generate_within(
        &self,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<Generated<Self>, GenerateError> {
        let blank = self.filled(Grid::new(self.rows(), self.columns()));
        let map = Map::new(&blank).expect("a blank board repeats no number");
        let mut orbits = self.orbits(&map, recipe)?;
        // The backtracker would find another path, and a seed is one puzzle whatever the engine.
        let limits = match limits.engine() {
            Engine::Backtrack => &limits.clone().with_engine(Engine::Portable),
            _ => limits,
        };
        let (budget, mut rng) = (&mut Budget::new(limits), Rng::new(recipe.seed()));
        let grade = recipe.grade().unwrap_or(Grade::Hard);
        for _ in 0..(ATTEMPT_CELLS / map.length).clamp(ATTEMPTS[0], ATTEMPTS[1]) {
            let Some(solution) = random_path(&map, &mut rng, budget)? else {
                let why =
                    blank.obstacle().map(|obstacle| format!(": {obstacle}")).unwrap_or_default();
                return Err(GenerateError::Impossible(format!(
                    "no path visits every open cell{why}"
                )));
            };
            rng.shuffle(&mut orbits);
            let puzzle = GivenChooser::new(&map, &solution, &orbits, grade).choose(budget)?;
            let is_wanted = recipe.grade().is_none()
                || Reasoner::new(&puzzle, &solution, budget)?.rating(budget)?.grade() == grade;
            if is_wanted {
                let [puzzle, solution] =
                    [&puzzle.givens, &solution].map(|path| self.filled(map.grid(path)));
                return Ok(Generated::new(puzzle, solution));
            }
        }
        Err(GenerateError::GradeNotFound(grade))
    }

    /// The groups of open spots that are given or blank together.
    fn orbits(&self, map: &Map, recipe: &Recipe) -> Result<Vec<Vec<usize>>, GenerateError> {
        let mut orbits = recipe.symmetry().orbits(self.rows(), self.columns())?;
        orbits.iter_mut().flatten().for_each(|cell| *cell = map.spot(self.position(*cell)));
        orbits.retain(|orbit| orbit.iter().any(|&spot| map.tiles[spot] != WALL));
        if orbits.iter().flatten().any(|&spot| map.tiles[spot] == WALL) {
            let reason = "the blocked cells do not have the symmetry that is asked for";
            return Err(GenerateError::Impossible(reason.into()));
        }
        Ok(orbits)
    }
}

/// A random solution of a map with no givens.
///
/// It shuffles by Mansfield's *backbite*: join an end of the path to one of its neighbours, cut
/// the loop that this makes just after the join, and the path has a new end.
fn random_path(map: &Map, rng: &mut Rng, budget: &mut Budget) -> Result<Option<Path>, Stop> {
    if map.length == 1 {
        return Ok(Some(map.open_spots().map(|spot| spot as u16).collect()));
    }
    let Some(mut path) = portfolio::find(map, None, rng.next_u64(), budget)? else {
        return Ok(None);
    };
    for _ in 0..(SHUFFLES_PER_CELL * map.length).min(MAX_SHUFFLING / map.length) {
        let is_at_start = rng.below(2) == 0;
        let end = usize::from(path[if is_at_start { 0 } else { map.length - 1 }]);
        let joined = end.wrapping_add_signed(map.offsets()[rng.below(map.offsets().len())]);
        match path.iter().position(|&spot| usize::from(spot) == joined) {
            Some(index) if is_at_start => path[..index].reverse(),
            Some(index) => path[index + 1..].reverse(),
            None => {}
        }
        budget.spend(1 + map.length as u64 / 32)?;
    }
    if rng.below(2) == 0 {
        path.reverse();
    }
    Ok(Some(path))
}

/// Chooses the givens for one path.
struct GivenChooser<'a> {
    blank: &'a Map,
    solution: &'a [u16],
    grade: Grade,
    /// The groups of numbers that are given together, in random order.
    groups: Vec<Vec<usize>>,
    is_given: Vec<bool>,
}

impl<'a> GivenChooser<'a> {
    fn new(blank: &'a Map, solution: &'a [u16], orbits: &[Vec<usize>], grade: Grade) -> Self {
        let mut numbers = vec![0; blank.tiles.len()];
        solution.iter().zip(1..).for_each(|(&spot, number)| numbers[usize::from(spot)] = number);
        let group = |orbit: &Vec<usize>| orbit.iter().map(|&spot| numbers[spot]).collect();
        let groups = orbits.iter().map(group).collect();
        Self { blank, solution, grade, groups, is_given: vec![false; orbits.len()] }
    }

    fn choose(mut self, budget: &mut Budget) -> Result<Map, Stop> {
        for group in 0..self.groups.len() {
            self.is_given[group] =
                group.is_multiple_of(CELLS_PER_FIRST_GIVEN) || self.is_kept(group);
        }
        self.add_givens(budget)?;
        self.remove_givens(budget)?;
        Ok(self.puzzle())
    }

    /// Beginners look for the ends of the path first.
    fn is_kept(&self, group: usize) -> bool {
        let length = self.blank.length;
        self.grade <= Grade::Medium
            && length >= MIN_LENGTH_WITH_ENDS
            && self.groups[group].iter().any(|&number| number == 1 || number == length)
    }

    fn puzzle(&self) -> Map {
        let given = self.groups.iter().zip(&self.is_given).filter(|&(_, &is_given)| is_given);
        let numbers = given.flat_map(|(group, _)| group);
        self.blank.with_givens(numbers.map(|&number| (number, self.solution[number - 1].into())))
    }

    fn add_givens(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let puzzle = self.puzzle();
        let mut reasoner = Reasoner::new(&puzzle, self.solution, budget)?;
        let mut unused = self.groups.iter().zip(&mut self.is_given);
        while !reasoner.advance(self.grade, |reasoner| reasoner.missing() == 0, budget)? {
            let mut wanted = 1 + reasoner.missing() / BLANKS_PER_GIVEN;
            while wanted > 0
                && let Some((group, is_given)) = unused.next()
            {
                if group.iter().any(|&number| !reasoner.is_written(number)) {
                    (*is_given, wanted) = (true, wanted.saturating_sub(group.len()));
                    group.iter().try_for_each(|&number| reasoner.reveal(number, budget))?;
                }
            }
        }
        Ok(())
    }

    /// A group can go if the rest lead back to it, since the puzzle was solvable from there.
    fn remove_givens(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let start = budget.spent();
        for group in 0..self.groups.len() {
            if !self.is_given[group]
                || self.is_kept(group)
                || budget.spent() - start > MAX_REMOVAL_WORK
            {
                continue;
            }
            self.is_given[group] = false;
            let puzzle = self.puzzle();
            let is_back = |reasoner: &Reasoner| {
                self.groups[group].iter().all(|&number| reasoner.is_written(number))
            };
            // With no givens the reasoner fixes the colour of 1, which would prove too much.
            self.is_given[group] = puzzle.is_halved()
                || !Reasoner::new(&puzzle, self.solution, budget)?
                    .advance(self.grade, is_back, budget)?;
        }
        Ok(())
    }
}
