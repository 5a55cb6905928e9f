//! A SAT encoding, solved by conflict-driven clause learning (CDCL): the complete engine for boards
//! too large for the bitboard search.
//!
//! There is a variable for each number on each spot that it can reach, and one for each step from a
//! spot to its neighbour. Steps let a learnt clause such as "the path cannot turn here" hold for
//! all numbers at once.
//!
//! A number far from any given needs very many variables, so the first formulas are relaxations
//! that leave such numbers out and keep only their steps. If a relaxation has no solution, neither
//! has the board. Otherwise a larger formula follows.

use std::borrow::Cow;

use clause_learning::{Formula, Literal, SatStatus, Solver};
use grid_core::{Budget, Stop};
use search_kit::portfolio::{Enumerator, Event};

use crate::map::{Map, Path};
use crate::reach::Reach;

/// The placements in the first formula.
const FIRST_SIZE: usize = 1 << 15;
/// The *links* of the largest formula: its placements times the directions of a step.
const MAX_LINKS: usize = 1 << 20;
/// The memory that a link takes, with its clauses both stated and loaded.
const BYTES_PER_LINK: usize = 320;
/// A relaxation gets this much work for each placement before a larger formula replaces it. More
/// refutes more boards with a small formula, and delays those that need the whole one.
const RELAXATION_WORK: u64 = 400;
/// A budget's steps for stating the clauses of one placement in one direction.
const WORK_PER_LINK: u64 = 6;

pub(crate) struct SatSearch<'a> {
    map: Cow<'a, Map>,
    /// The most placements that the next formula may have; `None` after the largest.
    size: Option<usize>,
    encoding: Option<Encoding>,
    is_at_solution: bool,
}

/// One formula, and the solver that is working on it.
struct Encoding {
    solver: Solver,
    /// For each number from 1, its spots in order, with their variables. Empty if it is left out.
    placements: Vec<Vec<(u16, Literal)>>,
    is_whole: bool,
    work_left: u64,
}

impl<'a> SatSearch<'a> {
    pub(crate) fn new(map: &'a Map) -> Self {
        Self::starting_at(map, FIRST_SIZE)
    }

    /// A search whose first formula has at most `size` placements.
    pub(crate) fn starting_at(map: &'a Map, size: usize) -> Self {
        Self { map: Cow::Borrowed(map), size: Some(size), encoding: None, is_at_solution: false }
    }

    /// A search that outlives its caller.
    pub(crate) fn owning(map: Map) -> Self {
        Self { map: Cow::Owned(map), size: Some(FIRST_SIZE), encoding: None, is_at_solution: false }
    }
}

/// The placements in the largest formula for a map.
fn max_size(map: &Map) -> usize {
    MAX_LINKS / map.offsets().len()
}

/// The most memory that the formulas of a map can take.
pub(crate) fn max_bytes(map: &Map) -> usize {
    let placements = map.empty_spots().count().pow(2).min(max_size(map));
    placements * map.offsets().len() * BYTES_PER_LINK
}

impl Enumerator for SatSearch<'_> {
    type Solution = Path;

    fn advance(&mut self, until: u64, budget: &mut Budget) -> Result<Event, Stop> {
        while budget.spent() < until {
            let Some(encoding) = self.encoding.as_mut().filter(|encoding| encoding.work_left > 0)
            else {
                self.encoding = None;
                let Some(size) = self.size else { break };
                self.encoding = Some(Encoder::new(&self.map).encode(size, budget)?);
                let largest = max_size(&self.map);
                self.size = (size < largest).then(|| largest.min(4 * size));
                continue;
            };
            if std::mem::take(&mut self.is_at_solution) {
                encoding.solver.skip_solution();
            }
            let start = budget.spent();
            match encoding.solver.run(encoding.work_left.min(until - start), budget)? {
                SatStatus::Unsatisfiable => return Ok(Event::Exhausted),
                SatStatus::Satisfied if encoding.is_whole => {
                    self.is_at_solution = true;
                    return Ok(Event::Found);
                }
                SatStatus::Satisfied => encoding.work_left = 0,
                SatStatus::Paused => {
                    encoding.work_left = encoding.work_left.saturating_sub(budget.spent() - start);
                }
            }
        }
        Ok(Event::Paused)
    }

    fn solution(&self) -> Path {
        let Some(Encoding { solver, placements, .. }) = &self.encoding else { return Path::new() };
        let chosen = placements.iter().flatten().filter(|&&(_, placed)| solver.is_true(placed));
        chosen.map(|&(spot, _)| spot).collect()
    }
}

struct Encoder<'a> {
    map: &'a Map,
    formula: Formula,
    placements: Vec<Vec<(u16, Literal)>>,
    /// The variable for the step from each spot in each direction, if the path may take it.
    steps: Vec<[Option<Literal>; 8]>,
    /// The spots that a relaxed number may take. Any step between two of them is allowed.
    is_relaxed_spot: Vec<bool>,
    is_left_out: Vec<bool>,
}

impl<'a> Encoder<'a> {
    fn new(map: &'a Map) -> Self {
        Self {
            map,
            formula: Formula::new(),
            placements: vec![Vec::new(); map.length],
            steps: vec![[None; 8]; map.tiles.len()],
            is_relaxed_spot: vec![false; map.tiles.len()],
            is_left_out: vec![false; map.length],
        }
    }

    fn encode(mut self, size: usize, budget: &mut Budget) -> Result<Encoding, Stop> {
        self.choose_numbers(size, budget)?;
        self.place_numbers(budget)?;
        let map = self.map;
        for spot in map.open_spots() {
            for (direction, next) in map.around(spot).enumerate() {
                if self.is_relaxed_spot[spot] && self.is_relaxed_spot[next] {
                    self.step(spot, direction);
                }
            }
        }
        let is_linked = |&index: &usize| !self.is_left_out[index - 1] && !self.is_left_out[index];
        let linked: Vec<_> = (1..map.length).filter(is_linked).collect();
        // Every step must be known before `follow` can rule out those that lead nowhere.
        for are_steps_known in [false, true] {
            for &index in &linked {
                if are_steps_known {
                    self.follow(index - 1, index);
                    self.follow(index, index - 1);
                } else {
                    self.link(index);
                }
                let links = self.placements[index].len() * map.offsets().len();
                budget.spend(links as u64 * WORK_PER_LINK)?;
            }
        }
        self.fill_spots();
        let is_whole = !self.is_left_out.contains(&true);
        let is_last = is_whole || size >= max_size(map);
        let work_left = if is_last { u64::MAX } else { RELAXATION_WORK * size as u64 };
        let solver = Solver::new(self.formula, 0);
        Ok(Encoding { solver, placements: self.placements, is_whole, work_left })
    }

    /// Leaves out the numbers with the most spots, until at most `size` placements remain. The ends
    /// of the path stay, since they decide how many steps a spot has.
    fn choose_numbers(&mut self, size: usize, budget: &mut Budget) -> Result<(), Stop> {
        let (map, mut reach) = (self.map, Reach::new(self.map));
        // Each spot counts for a run of numbers, so only the ends of the runs are noted at first.
        let (mut spots, mut period) = (vec![0i32; map.length + 3], 1);
        for gap in &map.gaps {
            for (_, numbers) in reach.of(gap) {
                spots[numbers.lowest] += 1;
                spots[numbers.beyond] -= 1;
                period = numbers.period;
            }
            budget.spend(reach.work())?;
        }
        (period..spots.len()).for_each(|number| spots[number] += spots[number - period]);
        let mut inner: Vec<_> = (2..map.length).collect();
        inner.sort_by_key(|&number| spots[number]);
        let mut total = 0;
        for number in inner {
            total += spots[number] as usize;
            self.is_left_out[number - 1] = total > size;
        }
        Ok(())
    }

    /// Whether a number or one next to it is left out, so that its steps cannot be worked out.
    fn is_relaxed(&self, number: usize) -> bool {
        self.is_left_out[number.saturating_sub(2)..self.map.length.min(number + 1)].contains(&true)
    }

    /// Gives each number that is not left out exactly one of the spots that it can reach.
    fn place_numbers(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (map, mut reach) = (self.map, Reach::new(self.map));
        let mut spots = vec![Vec::new(); map.length];
        for gap in &map.gaps {
            let kept = (gap.first..=gap.last()).filter(|&number| !self.is_left_out[number - 1]);
            let kept: Vec<_> = kept.map(|number| (number, self.is_relaxed(number))).collect();
            for (spot, numbers) in reach.of(gap) {
                let mut encoded = 0;
                for &(number, is_relaxed) in kept.iter().filter(|kept| numbers.contains(kept.0)) {
                    spots[number - 1].push(spot as u16);
                    encoded += usize::from(!is_relaxed);
                }
                self.is_relaxed_spot[spot] |= encoded < numbers.iter().len();
                budget.spend(2 + kept.len() as u64 / 8)?;
            }
        }
        for (index, mut spots) in spots.into_iter().enumerate() {
            if let Some(spot) = map.given(index + 1) {
                spots.push(spot as u16);
                self.is_relaxed_spot[spot] = self.is_relaxed(index + 1);
            }
            spots.sort_unstable();
            let placements = &mut self.placements[index];
            placements.extend(spots.into_iter().map(|spot| (spot, self.formula.variable())));
            if !self.is_left_out[index] {
                self.formula.exactly_one(placements.iter().map(|&(_, placed)| placed));
            }
        }
        Ok(())
    }

    fn placement(&self, index: usize, spot: usize) -> Option<Literal> {
        let placements = &self.placements[index];
        let found = placements.binary_search_by_key(&spot, |&(spot, _)| spot.into()).ok()?;
        Some(placements[found].1)
    }

    fn step(&mut self, spot: usize, direction: usize) -> Literal {
        *self.steps[spot][direction].get_or_insert_with(|| self.formula.variable())
    }

    /// Makes the steps that can lead from the number at `index - 1` to the one at `index`.
    fn link(&mut self, index: usize) {
        for which in 0..self.placements[index - 1].len() {
            let (spot, here) = self.placements[index - 1][which];
            for (direction, next) in self.map.around(spot.into()).enumerate() {
                if let Some(there) = self.placement(index, next) {
                    let step = self.step(spot.into(), direction);
                    self.formula.clause([!here, !there, step]);
                }
            }
        }
    }

    /// The step that leaves a spot in a direction, or else the one that arrives from there.
    fn step_at(&self, spot: usize, direction: usize, is_leaving: bool) -> Option<Literal> {
        match is_leaving {
            true => self.steps[spot][direction],
            false => {
                self.steps[spot.wrapping_add_signed(self.map.offsets()[direction])][direction ^ 1]
            }
        }
    }

    /// A number's spot and the step that leaves it, or arrives there, place the number next to it.
    fn follow(&mut self, index: usize, other: usize) {
        let mut options = Vec::new();
        for &(spot, here) in &self.placements[index] {
            for (direction, next) in self.map.around(spot.into()).enumerate() {
                let there = self.placement(other, next);
                if let Some(step) = self.step_at(spot.into(), direction, other > index) {
                    self.formula.clause([!here, !step].into_iter().chain(there));
                }
                options.extend(there);
            }
            self.formula.clause(options.drain(..).chain([!here]));
        }
    }

    /// Gives each spot one number, one way out and one way in.
    fn fill_spots(&mut self) {
        let map = self.map;
        let mut numbers = vec![Vec::new(); map.tiles.len()];
        for &(spot, placed) in self.placements.iter().flatten() {
            numbers[usize::from(spot)].push(placed);
        }
        // Whether the path runs between two spots, in either direction.
        let mut edges = vec![[None; 8]; map.tiles.len()];
        for spot in map.open_spots() {
            let numbers = std::mem::take(&mut numbers[spot]);
            if self.is_relaxed_spot[spot] {
                self.formula.at_most_one(numbers);
            } else {
                self.formula.exactly_one(numbers);
            }
            let ends = [map.length - 1, 0].map(|index| self.placement(index, spot));
            for (end, is_leaving) in ends.into_iter().zip([true, false]) {
                let ways = (0..map.offsets().len()).map(|way| self.step_at(spot, way, is_leaving));
                let ways: Vec<_> = ways.chain([end]).flatten().collect();
                self.formula.exactly_one(ways);
            }
            for (direction, next) in map.around(spot).enumerate().filter(|&(_, next)| next > spot) {
                let edge = match [true, false].map(|way| self.step_at(spot, direction, way)) {
                    [Some(there), Some(back)] => {
                        let edge = self.formula.variable();
                        self.formula.exactly_one([!edge, there, back]);
                        Some(edge)
                    }
                    [there, back] => there.or(back),
                };
                (edges[spot][direction], edges[next][direction ^ 1]) = (edge, edge);
            }
            self.exactly_two(&edges[spot].into_iter().chain(ends).flatten().collect::<Vec<_>>());
        }
    }

    /// Exactly two of these hold. The steps imply it, but not until their direction is known.
    fn exactly_two(&mut self, edges: &[Literal]) {
        for (first, &one) in edges.iter().enumerate() {
            self.formula.clause(edges.iter().copied().filter(|&edge| edge != one));
            for (second, &two) in edges[..first].iter().enumerate() {
                edges[..second].iter().for_each(|&three| self.formula.clause([!one, !two, !three]));
            }
        }
    }
}
