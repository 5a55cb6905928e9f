//! Forcing chains across all the rules: suppose a candidate, and take simple steps until a rule
//! breaks. Last of all comes trial and error.

use grid_core::{Budget, Stop};
use sudoku_core::Technique::{DynamicForcingChain, TrialAndError};

use super::clues;
use super::deduction::{Deduction, Effect, Step, Tenths, Wanted};
use super::geometry::{Geometry, Unit};
use super::notes::{Notes, each_digit};
use super::propagation::{End, examine, propagate, propagate_while};
use super::technique::Technique;
use super::words::Words;
use crate::digits::lowest;
use crate::layout::Cell;

/// Above every puzzle that Sukaku Explainer is known to have rated, as in classic Sudoku.
const TRIAL: Tenths = 120;

/// The rating of a short chain by its steps, the last of which is the contradiction.
const SHORT: [Tenths; 4] = [46, 54, 60, 66];

/// How far a supposition is followed.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The hardest step on the way.
    ceiling: Tenths,
    /// The most steps, needed or not. More finds more, and takes longer to find and to read.
    max_steps: usize,
    /// The rating before length counts; `None` for a short chain.
    base: Option<Tenths>,
}

impl Reach {
    pub(super) const SHORT: Self = Self { ceiling: 25, max_steps: 10, base: None };
    pub(super) const SIMPLE: Self = Self { ceiling: 25, max_steps: 120, base: Some(85) };
    pub(super) const PATTERNS: Self =
        Self { ceiling: clues::BLOCKED - 1, max_steps: 300, base: Some(90) };

    pub(super) fn technique(self) -> Technique {
        self.base.map_or(Technique::ShortForcingChain, |_| Technique::Classic(DynamicForcingChain))
    }
}

/// A supposed candidate, and where and how each step from it to a contradiction is found.
#[derive(Clone)]
struct Chain {
    cell: Cell,
    digit: u16,
    ceiling: Tenths,
    steps: Vec<(Unit, Technique)>,
}

impl Chain {
    /// Takes the steps but `skipped` again, and says whether they still end in a contradiction.
    fn replay(
        &self,
        geometry: &Geometry,
        notes: &mut Notes,
        skipped: Option<usize>,
        mut visit: impl FnMut(&Deduction, &Notes),
    ) -> bool {
        notes.place(geometry, self.cell, self.digit);
        for (index, &(unit, technique)) in self.steps.iter().enumerate() {
            let wanted = Wanted { ceiling: self.ceiling, technique: Some(technique) };
            if Some(index) != skipped
                && let Some(found) = examine(geometry, notes, unit, wanted)
            {
                visit(&found, notes);
                if found.effect == Effect::Contradiction {
                    return true;
                }
                found.apply(geometry, notes);
            }
        }
        false
    }

    /// Drops each step that the contradiction can do without, from the last to the first.
    fn prune(&mut self, geometry: &Geometry, notes: &Notes, scratch: &mut Notes) {
        for index in (0..self.steps.len()).rev() {
            scratch.copy_from(notes);
            if self.replay(geometry, scratch, Some(index), |_, _| {}) {
                self.steps.remove(index);
            }
        }
    }

    fn tell(&self, words: &Words, technique: Technique) -> Step {
        let (at, digit) = (words.position(self.cell), words.digit(self.digit));
        let mut lines = vec![format!("Suppose {at} is {digit}.")];
        let mut evidence = vec![at];
        self.replay(words.geometry, &mut words.notes.clone(), None, |found, notes| {
            let step = found.tell(words.geometry, notes);
            evidence.extend(step.placements().iter().map(|placed| placed.0));
            evidence.extend(step.evidence());
            lines.push(step.to_string());
        });
        lines.push(format!("So {at} cannot be {digit}."));
        evidence.sort_unstable();
        evidence.dedup();
        let step = lines.iter().fold(Step::new(technique, ""), |step, line| step.then_saying(line));
        step.removing([(at, lowest(self.digit))]).because_of(evidence)
    }

    fn into_deduction(self, reach: Reach) -> Deduction {
        let tenths = match reach.base {
            // A step is two statements of a classic chain: what is ruled out, and what follows.
            Some(base) => base + sudoku_logic::for_length(2 * self.steps.len()),
            None => SHORT[self.steps.len() - 1],
        };
        let (technique, effect) =
            (reach.technique(), Effect::Remove(vec![(self.cell, self.digit)]));
        Deduction::told_by(technique, tenths, effect, move |words| self.tell(words, technique))
    }
}

/// A search for chains in one position.
pub(super) struct Search<'a> {
    geometry: &'a Geometry<'a>,
    /// With no unit marked as changed, so that only what follows from a supposition is followed.
    notes: Notes,
    scratch: Notes,
    /// It only saves time: there is no point in supposing what is true.
    solution: &'a [u16],
}

impl<'a> Search<'a> {
    pub(super) fn new(geometry: &'a Geometry<'a>, notes: &Notes, solution: &'a [u16]) -> Self {
        let mut notes = notes.clone();
        notes.changed.fill(0);
        Self { geometry, scratch: notes.clone(), notes, solution }
    }

    /// The false candidates, those of the cells with the fewest first.
    fn suppositions(&self) -> Vec<(Cell, u16)> {
        let mut cells: Vec<Cell> = self.notes.blanks().collect();
        cells.sort_by_key(|&cell| self.notes.mask(cell).count_ones());
        let wrong = |cell: Cell| self.notes.mask(cell) & !self.solution[usize::from(cell)];
        cells.into_iter().flat_map(|c| each_digit(wrong(c)).map(move |digit| (c, digit))).collect()
    }

    fn follow(
        &mut self,
        (cell, digit): (Cell, u16),
        reach: Reach,
        budget: &mut Budget,
    ) -> Result<Option<Chain>, Stop> {
        let (geometry, ceiling, mut steps) = (self.geometry, reach.ceiling, Vec::new());
        self.scratch.copy_from(&self.notes);
        self.scratch.place(geometry, cell, digit);
        let end = propagate_while(geometry, &mut self.scratch, ceiling, budget, |unit, how, _| {
            steps.push((unit, how));
            steps.len() < reach.max_steps
        })?;
        Ok((end == End::Contradiction).then_some(Chain { cell, digit, ceiling, steps }))
    }

    /// The chain, with only the steps that it needs, unless it is too long for its reach.
    fn finish(&mut self, mut chain: Chain, reach: Reach) -> Option<Deduction> {
        chain.prune(self.geometry, &self.notes, &mut self.scratch);
        (reach.base.is_some() || chain.steps.len() <= SHORT.len())
            .then(|| chain.into_deduction(reach))
    }

    /// A chain for each candidate that has one.
    pub(super) fn every(
        &mut self,
        reach: Reach,
        budget: &mut Budget,
    ) -> Result<Vec<Deduction>, Stop> {
        let mut found = Vec::new();
        for supposition in self.suppositions() {
            let chain = self.follow(supposition, reach, budget)?;
            found.extend(chain.and_then(|chain| self.finish(chain, reach)));
        }
        Ok(found)
    }

    /// The easiest short chain; of longer ones, that which comes to its contradiction soonest.
    pub(super) fn best(
        &mut self,
        mut reach: Reach,
        budget: &mut Budget,
    ) -> Result<Option<Deduction>, Stop> {
        if reach.base.is_none() {
            // The shortest chains are sought first, since that takes a fraction of the time.
            let quick = self.every(Reach { max_steps: 2, ..reach }, budget)?;
            let all = if quick.is_empty() { self.every(reach, budget)? } else { quick };
            return Ok(all.into_iter().min_by_key(|found| found.tenths));
        }
        let mut best = None;
        for supposition in self.suppositions() {
            if let Some(chain) = self.follow(supposition, reach, budget)?
                && chain.steps.len() <= reach.max_steps
            {
                reach.max_steps = chain.steps.len() - 1;
                best = Some(chain);
            }
        }
        Ok(best.and_then(|chain| self.finish(chain, reach)))
    }

    /// Removes every candidate that a chain refutes, in any order, and takes the steps up to
    /// `ceiling` that follow.
    pub(super) fn exhaust(
        mut self,
        reach: Reach,
        ceiling: Tenths,
        budget: &mut Budget,
    ) -> Result<Notes, Stop> {
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for (cell, digit) in self.suppositions() {
                if self.notes.candidates(cell) & digit != 0
                    && let Some(chain) = self.follow((cell, digit), reach, budget)?
                    && (reach.base.is_some() || self.finish(chain, reach).is_some())
                {
                    self.notes.remove(self.geometry, cell, digit);
                    propagate(self.geometry, &mut self.notes, ceiling, budget)?;
                    has_moved = true;
                }
            }
        }
        Ok(self.notes)
    }
}

/// The search that proved the solution unique has shown that every other digit of every cell fails.
/// This step reports that for a cell with the fewest candidates, and says what it is.
pub(super) fn trial(notes: &Notes, solution: &[u16]) -> Option<Deduction> {
    let cell = notes.blanks().min_by_key(|&cell| notes.mask(cell).count_ones())?;
    let effect = Effect::Place(cell, solution[usize::from(cell)]);
    Some(Deduction::new(Technique::Classic(TrialAndError), TRIAL, effect, move |words| {
        format!(
            "no simple pattern applies here. Cell {} may be {}, and a search to the very end finds \
             a solution for only one of these",
            words.cell(cell),
            words.digits(words.notes.mask(cell), "or")
        )
    }))
}
