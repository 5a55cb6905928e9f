//! All the techniques in order of difficulty, and the solver that takes the easiest that applies.

use std::ops::ControlFlow;

use grid_core::{Budget, Grade, Stop};
use sudoku_core::Technique as Classic;
use sudoku_logic::{band, grade};

use super::classic::{self, ClassicGrid};
use super::deduction::{Deduction, Effect, Step, Tenths, Wanted};
use super::forcing::{Reach, Search, trial};
use super::geometry::{Cage, Geometry};
use super::notes::Notes;
use super::propagation::{easiest, examine, propagate, units};
use super::technique::Technique;

/// How hard a puzzle is for a person.
pub type Rating = grid_core::Rating<Technique>;

/// The work after which the solver stops looking for long chains, and finishes by trial and error.
/// It keeps the hardest boards to seconds.
const MAX_EFFORT: u64 = 200_000_000;

/// The hardest classic step that is sought where the classic reasoner sees only some of the rules.
/// Its forcing chains are then slow to fail, and weaker than those across all the rules.
const MAX_CLASSIC_IN_PART: Tenths = 74;
/// The same where it sees them all: anything but trial and error.
const MAX_CLASSIC: Tenths = 119;

/// The techniques, set up for one board and a solution of it.
///
/// Every step short of trial and error holds in all solutions. So if those steps fill the board,
/// they also prove that it has no other.
pub(crate) struct Ladder<'a> {
    geometry: Geometry<'a>,
    /// As masks.
    solution: Vec<u16>,
    /// Set up when they are first needed.
    grids: Option<Vec<ClassicGrid>>,
}

impl<'a> Ladder<'a> {
    pub(crate) fn new(geometry: Geometry<'a>, solution: Vec<u16>) -> Self {
        Self { geometry, solution, grids: None }
    }

    pub(crate) fn geometry(&self) -> &Geometry<'a> {
        &self.geometry
    }

    pub(crate) fn set_cages(&mut self, cages: impl IntoIterator<Item = Cage>) {
        self.geometry.set_cages(cages);
        self.grids = None;
    }

    /// The easiest step up to the grade `top`; `None` if the board is full or there is none.
    fn next(
        &mut self,
        notes: &Notes,
        top: Grade,
        budget: &mut Budget,
    ) -> Result<Option<Deduction>, Stop> {
        if notes.is_full() {
            return Ok(None);
        }
        // One grade at a time, so that no grid is searched for chains while another has a pair.
        for &grade in Grade::ALL.iter().filter(|&&grade| grade <= top && grade < Grade::Extreme) {
            let ceiling = *band(grade).end();
            let mut own = easiest(&self.geometry, notes, ceiling, budget)?;
            if own.is_none() && grade == Grade::Expert && self.geometry.tells_digits_apart() {
                own = self.search(notes).best(Reach::SHORT, budget)?;
            }
            let ceiling = own.as_ref().map_or(ceiling, |own| own.tenths.saturating_sub(1));
            if let Some(found) = self.classic(notes, ceiling, budget)?.or(own) {
                return Ok(Some(found));
            }
        }
        if top < Grade::Extreme {
            return Ok(None);
        }
        let sees_all =
            !self.geometry.tells_digits_apart() && self.geometry.rules.layout.corners.len() == 1;
        let ceiling = if sees_all { MAX_CLASSIC } else { MAX_CLASSIC_IN_PART };
        for reach in [None, Some(Reach::SIMPLE), Some(Reach::PATTERNS)] {
            let found = match reach {
                _ if budget.spent() > MAX_EFFORT => None,
                None => self.classic(notes, ceiling, budget)?,
                Some(reach) => self.search(notes).best(reach, budget)?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(trial(notes, &self.solution))
    }

    fn search(&self, notes: &Notes) -> Search<'_> {
        Search::new(&self.geometry, notes, &self.solution)
    }

    /// The easiest classic step in any grid.
    fn classic(
        &mut self,
        notes: &Notes,
        mut ceiling: Tenths,
        budget: &mut Budget,
    ) -> Result<Option<Deduction>, Stop> {
        let mut best = None;
        if ceiling >= classic::LOWEST {
            for grid in self.grids.get_or_insert_with(|| ClassicGrid::all(&self.geometry)) {
                if let Some(found) =
                    grid.next(&self.geometry, notes, &self.solution, ceiling, budget)?
                {
                    ceiling = found.tenths - 1;
                    best = Some(found);
                }
            }
        }
        Ok(best)
    }

    /// Shows `take` one hint after another, until it breaks off or the board is full.
    pub(super) fn walk(
        &mut self,
        mut notes: Notes,
        budget: &mut Budget,
        take: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        while let Some(found) = self.next_sound(&notes, Grade::Extreme, budget)? {
            if take(found.tell(&self.geometry, &notes)).is_break() {
                break;
            }
            found.apply(&self.geometry, &mut notes);
        }
        Ok(())
    }

    /// [`next`](Self::next). A contradiction means that the solution was none, as when a custom
    /// rule's `narrow` is at odds with its `holds`.
    fn next_sound(
        &mut self,
        notes: &Notes,
        top: Grade,
        budget: &mut Budget,
    ) -> Result<Option<Deduction>, Stop> {
        match self.next(notes, top, budget)? {
            Some(found) if found.effect == Effect::Contradiction => Err(Stop::Unsupported),
            found => Ok(found),
        }
    }

    /// The hardest step on the easiest way through. `None` if that is above the grade `top`; the
    /// notes are then left where the steps ran out.
    pub(crate) fn rate(
        &mut self,
        notes: &mut Notes,
        top: Grade,
        budget: &mut Budget,
    ) -> Result<Option<Rating>, Stop> {
        let (mut hardest, mut technique) = (0, None);
        while !notes.is_full() && technique != Some(Technique::Classic(Classic::TrialAndError)) {
            let Some(found) = self.next_sound(notes, top, budget)? else { return Ok(None) };
            found.apply(&self.geometry, notes);
            if found.tenths > hardest {
                (hardest, technique) = (found.tenths, Some(found.technique));
                notes.mark_all_changed(&self.geometry);
            }
            propagate(&self.geometry, notes, hardest, budget)?;
        }
        Ok(Some(Rating::new(hardest, grade(hardest), technique)))
    }

    /// Whether the steps up to the grade `top` fill the board without the classic patterns. That is
    /// much quicker to find out than a rating. If not, the notes are left where the steps ran out.
    pub(crate) fn solves(
        &self,
        notes: &mut Notes,
        top: Grade,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let ceiling = *band(top.min(Grade::Expert)).end();
        notes.mark_all_changed(&self.geometry);
        propagate(&self.geometry, notes, ceiling, budget)?;
        if top >= Grade::Expert && !notes.is_full() {
            let reach = if top == Grade::Expert { Reach::SHORT } else { Reach::SIMPLE };
            *notes = self.search(notes).exhaust(reach, ceiling, budget)?;
        }
        Ok(notes.is_full())
    }

    /// The steps of one technique, whether or not an easier one applies.
    pub(super) fn every(
        &self,
        technique: Technique,
        notes: &Notes,
        budget: &mut Budget,
    ) -> Result<Vec<Step>, Stop> {
        let (geometry, mut found) = (&self.geometry, Vec::new());
        match technique {
            Technique::Classic(Classic::TrialAndError) => {
                found.extend(trial(notes, &self.solution))
            }
            Technique::Classic(classic) => {
                for grid in ClassicGrid::all(geometry) {
                    found.extend(grid.every(geometry, notes, &self.solution, classic, budget)?);
                }
            }
            _ => {}
        }
        if let Some(reach) =
            [Reach::SHORT, Reach::SIMPLE].into_iter().find(|r| r.technique() == technique)
        {
            found.extend(self.search(notes).every(reach, budget)?);
        }
        let look = |unit| examine(geometry, notes, unit, Wanted::only(technique));
        found.extend(units(geometry, Tenths::MAX).filter_map(look));
        let is_new =
            |index: &usize| found[..*index].iter().all(|one| one.effect != found[*index].effect);
        Ok((0..found.len())
            .filter(is_new)
            .map(|index| found[index].tell(geometry, notes))
            .collect())
    }
}
