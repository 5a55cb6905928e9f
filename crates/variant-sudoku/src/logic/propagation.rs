//! Running the techniques that examine one unit: for the easiest step, or to a fixed point.

use grid_core::{Budget, Stop};
use search_kit::bit_set;

use super::deduction::{Deduction, Effect, Tenths, Wanted};
use super::geometry::{Geometry, Unit};
use super::notes::Notes;
use super::technique::Technique;
use super::{cages, clues, houses, innies, leftovers};

/// The work of one look at a unit, in the steps of a [`Budget`].
const WORK_OF_A_LOOK: u64 = 10;

/// The easiest deduction in one unit, or a contradiction.
#[inline]
pub(super) fn examine(
    geometry: &Geometry,
    notes: &Notes,
    unit: Unit,
    wanted: Wanted,
) -> Option<Deduction> {
    match unit {
        Unit::House(house) => houses::examine(geometry, notes, house, wanted),
        Unit::Cage(cage) => cages::examine(geometry, notes, cage, wanted),
        Unit::Constraint(clue) => clues::examine(geometry, notes, clue, wanted),
        Unit::Neighbourhood(cell) => clues::examine_neighbours(geometry, notes, cell, wanted),
        Unit::Area(area) => innies::examine(geometry, notes, area, wanted),
        Unit::Leftovers(band) => leftovers::examine(geometry, notes, band, wanted),
    }
}

/// The areas and leftovers that may show something under this ceiling.
fn unwatched(geometry: &Geometry, ceiling: Tenths) -> impl Iterator<Item = Unit> + use<> {
    let areas = match ceiling {
        _ if geometry.cages.is_empty() => 0,
        ..innies::LOWEST_OF_SEVERAL => geometry.rules.layout.houses().len(),
        _ => geometry.areas().houses.len(),
    };
    let bands = if ceiling < leftovers::LOWEST { 0 } else { geometry.leftovers().len() };
    (0..areas).map(Unit::Area).chain((0..bands).map(Unit::Leftovers))
}

/// Every unit that may show something under this ceiling.
pub(super) fn units<'a>(
    geometry: &'a Geometry,
    ceiling: Tenths,
) -> impl Iterator<Item = Unit> + 'a {
    geometry.watched().iter().copied().chain(unwatched(geometry, ceiling))
}

/// The easiest deduction up to `ceiling`. Of equals, it is the first that writes a digit in.
pub(super) fn easiest(
    geometry: &Geometry,
    notes: &Notes,
    mut ceiling: Tenths,
    budget: &mut Budget,
) -> Result<Option<Deduction>, Stop> {
    let rank = |found: &Deduction| (found.tenths, !matches!(found.effect, Effect::Place(..)));
    let mut best: Option<Deduction> = None;
    for unit in units(geometry, ceiling) {
        budget.spend(WORK_OF_A_LOOK)?;
        if let Some(found) = examine(geometry, notes, unit, Wanted::up_to(ceiling))
            && best.as_ref().is_none_or(|best| rank(&found) < rank(best))
        {
            ceiling = found.tenths;
            best = Some(found);
        }
    }
    Ok(best)
}

/// Why propagation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// Nothing more follows, or the caller has seen enough.
    Quiet,
    Contradiction,
}

/// Takes every step up to `ceiling` that follows from the changed units. The order does not affect
/// where that ends, since no such step is lost by taking another.
pub(crate) fn propagate(
    geometry: &Geometry,
    notes: &mut Notes,
    ceiling: Tenths,
    budget: &mut Budget,
) -> Result<End, Stop> {
    propagate_while(geometry, notes, ceiling, budget, |_, _, _| true)
}

/// [`propagate`], until the blanks among `goal` are filled. Says whether they are.
pub(crate) fn fills(
    geometry: &Geometry,
    notes: &mut Notes,
    goal: &[u16],
    ceiling: Tenths,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let is_open = |notes: &Notes| goal.iter().any(|&cell| notes.is_blank(cell));
    propagate_while(geometry, notes, ceiling, budget, |_, _, notes| is_open(notes))?;
    Ok(!is_open(notes))
}

/// [`propagate`], which shows `go_on` each step that it takes, a contradiction included.
#[inline]
pub(super) fn propagate_while(
    geometry: &Geometry,
    notes: &mut Notes,
    ceiling: Tenths,
    budget: &mut Budget,
    mut go_on: impl FnMut(Unit, Technique, &Notes) -> bool,
) -> Result<End, Stop> {
    let (wanted, mut start) = (Wanted::up_to(ceiling), 0);
    loop {
        let changed = bit_set::first_from(&notes.changed, start)
            .or_else(|| bit_set::first_from(&notes.changed, 0));
        let (unit, found) = if let Some(number) = changed {
            budget.spend(WORK_OF_A_LOOK)?;
            start = number + 1;
            let unit = geometry.watched()[number];
            let Some(found) = examine(geometry, notes, unit, wanted) else {
                bit_set::remove(&mut notes.changed, number);
                continue;
            };
            (unit, found)
        } else {
            let mut looks = 0;
            let found =
                unwatched(geometry, ceiling).take_while(|_| !notes.is_full()).find_map(|unit| {
                    looks += 1;
                    Some((unit, examine(geometry, notes, unit, wanted)?))
                });
            budget.spend(WORK_OF_A_LOOK * looks)?;
            let Some(found) = found else { return Ok(End::Quiet) };
            found
        };
        found.apply(geometry, notes);
        let goes_on = go_on(unit, found.technique, notes);
        if matches!(found.effect, Effect::Contradiction) {
            return Ok(End::Contradiction);
        }
        if !goes_on {
            return Ok(End::Quiet);
        }
    }
}
