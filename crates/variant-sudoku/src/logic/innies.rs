//! The rule of 45: whole houses have a known sum, and so have the cages that fill them.
//!
//! The difference falls on the *innies*, the cells of the area that those cages leave over, and on
//! the *outies*, by which they stick out. A cage with blanks on both sides of the border gives
//! either: innies if it is left out of the count, and outies if it is counted.

use grid_core::{capitalised, listed};

use super::cages::remainder;
use super::combinations::{Insight, Sum};
use super::deduction::{Deduction, Effect, Tenths, Wanted};
use super::geometry::Geometry;
use super::notes::{Notes, each_digit};
use super::sets::Cells;
use super::technique::Technique::{self, Innies, InniesAndOuties, Outies};
use super::words::Words;
use crate::digits::{bit, lowest, sum_range};
use crate::layout::Cell;

/// The ratings for one to four innies or outies of one house.
const OF_ONE_HOUSE: [Tenths; 4] = [13, 25, 35, 46];
/// The same, of several houses.
const OF_SEVERAL: [Tenths; 4] = [22, 31, 39, 50];
/// The same, for innies and outies together.
const OF_A_DIFFERENCE: [Tenths; 4] = [Tenths::MAX, 43, 48, 52];

/// The lowest ceiling under which an area of several houses shows anything.
pub(super) const LOWEST_OF_SEVERAL: Tenths = OF_SEVERAL[0];

/// The innies less the outies make the total.
#[derive(Clone, Copy, Default)]
struct Equation {
    innies: Cells,
    outies: Cells,
    total: i32,
}

/// Which cells the cages on the border of an area give.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Inside,
    Outside,
    /// For each cage, the side with fewer blanks.
    Smaller,
}

pub(super) fn examine(
    geometry: &Geometry,
    notes: &Notes,
    area: usize,
    wanted: Wanted,
) -> Option<Deduction> {
    let ratings = if geometry.areas().houses[area].len() == 1 { OF_ONE_HOUSE } else { OF_SEVERAL };
    let max_cells = ratings.iter().take_while(|&&tenths| tenths <= wanted.ceiling).count();
    let (loose, border) = border(geometry, notes, area, max_cells)?;
    let mut easiest: Option<Deduction> = None;
    for (side, technique, ratings) in [
        (Side::Inside, Innies, ratings),
        (Side::Outside, Outies, ratings),
        (Side::Smaller, InniesAndOuties, OF_A_DIFFERENCE),
    ] {
        let Some(equation) =
            Equation::new(geometry, notes, area, (&loose, &border), side, max_cells)
        else {
            continue;
        };
        let tenths = ratings[equation.innies.len() + equation.outies.len() - 1];
        let is_mixed = !equation.innies.is_empty() && !equation.outies.is_empty();
        if is_mixed == (side == Side::Smaller)
            && wanted.takes(technique, tenths)
            && easiest.as_ref().is_none_or(|easiest| tenths < easiest.tenths)
        {
            easiest = equation.deduce(geometry, notes, area, technique, tenths).or(easiest);
        }
    }
    easiest
}

/// The blanks of an area that are in no cage, and the cages with blanks on both sides of its border.
/// `None` if there are none of either, or more than `max` in all.
#[inline]
fn border(geometry: &Geometry, notes: &Notes, area: usize, max: usize) -> Option<(Cells, Cells)> {
    let (areas, mut loose, mut border) = (geometry.areas(), Cells::default(), Cells::default());
    let sticks_out = |&cell: &Cell| notes.is_blank(cell) && !areas.members.contains(area, cell);
    for &house in areas.houses[area].iter() {
        for &cell in geometry.house(house.into()).iter().filter(|&&cell| notes.is_blank(cell)) {
            match geometry.cage_of[usize::from(cell)] {
                None => loose.push(cell),
                Some(cage) if border.contains(&cage) => {}
                Some(cage) if geometry.cages[usize::from(cage)].cells.iter().any(sticks_out) => {
                    border.push(cage);
                }
                Some(_) => {}
            }
            if loose.len() + border.len() > max {
                return None;
            }
        }
    }
    (loose.len() + border.len() > 0).then_some((loose, border))
}

/// The cells of an area.
fn cells_of<'a>(geometry: &'a Geometry, area: usize) -> impl Iterator<Item = Cell> + 'a {
    geometry.areas().houses[area].iter().flat_map(|&house| geometry.house(house.into())).copied()
}

/// What the cells of an area add up to.
fn sum_of(geometry: &Geometry, area: usize) -> i32 {
    geometry.areas().houses[area].len() as i32 * sum_range(geometry.side, geometry.side).0 as i32
}

impl Equation {
    /// `None` if it has more than `max_cells`, or innies where only outies are asked for.
    fn new(
        geometry: &Geometry,
        notes: &Notes,
        area: usize,
        (loose, border): (&Cells, &Cells),
        side: Side,
        max_cells: usize,
    ) -> Option<Self> {
        let mut equation = Self { innies: *loose, ..Self::default() };
        let is_inside = |cell: Cell| geometry.areas().members.contains(area, cell);
        for &cage in border.iter() {
            let blanks = remainder(&geometry.cages[usize::from(cage)], notes).0;
            let inside = blanks.iter().filter(|&&cell| is_inside(cell)).count();
            let gives_innies = match side {
                Side::Smaller => 2 * inside <= blanks.len(),
                side => side == Side::Inside,
            };
            for &cell in blanks.iter().filter(|&&cell| is_inside(cell) == gives_innies) {
                if equation.innies.len() + equation.outies.len() == max_cells {
                    return None;
                }
                if gives_innies { &mut equation.innies } else { &mut equation.outies }.push(cell);
            }
        }
        if side == Side::Outside && !loose.is_empty() {
            return None;
        }
        equation.innies.sort_unstable();
        equation.outies.sort_unstable();
        equation.total = sum_of(geometry, area);
        for cell in cells_of(geometry, area).filter(|cell| !equation.innies.contains(cell)) {
            equation.total -= match geometry.cage_of[usize::from(cell)] {
                Some(cage) if notes.is_blank(cell) => {
                    // A cage is counted at the first of its blanks in the area.
                    let (blanks, rest) = remainder(&geometry.cages[usize::from(cage)], notes);
                    if blanks.iter().find(|&&blank| is_inside(blank)) == Some(&cell) {
                        rest
                    } else {
                        0
                    }
                }
                _ => notes.digit(cell) as i32,
            };
        }
        Some(equation)
    }

    /// The cells and their sum, if there are only innies or only outies.
    fn one_sided(&self) -> Option<(Cells, i32)> {
        match (self.innies.is_empty(), self.outies.is_empty()) {
            (_, true) => Some((self.innies, self.total)),
            (true, _) => Some((self.outies, -self.total)),
            _ => None,
        }
    }

    fn deduce(
        self,
        geometry: &Geometry,
        notes: &Notes,
        area: usize,
        technique: Technique,
        tenths: Tenths,
    ) -> Option<Deduction> {
        let all_differ = |cells: &[Cell]| {
            (1..cells.len()).all(|end| cells[..end].iter().all(|&c| geometry.sees(c, cells[end])))
        };
        let (insight, effect) = match self.one_sided() {
            Some((cells, total)) if cells.len() == 1 => {
                match notes.mask(cells[0]) & bit(total as u32) {
                    0 => (None, Effect::Contradiction),
                    digit => (None, Effect::Place(cells[0], digit)),
                }
            }
            Some((cells, total)) if total > 0 && all_differ(&cells) => {
                let sum = Sum { cells, total: total as u32 };
                let (insight, effect) = sum.examine(geometry, notes, Wanted::up_to(Tenths::MAX))?;
                (Some((sum, insight)), effect)
            }
            _ => (None, self.narrow(geometry, notes)?),
        };
        let is_broken = effect == Effect::Contradiction;
        Some(Deduction::new(technique, tenths, effect, move |words| {
            format!(
                "{}. {}",
                self.tell_count(words, area),
                self.tell_rest(words, insight, is_broken)
            )
        }))
    }

    /// Tries every way to fill the cells, and removes the candidates that none uses.
    fn narrow(&self, geometry: &Geometry, notes: &Notes) -> Option<Effect> {
        let cells: Cells = self.innies.iter().chain(self.outies.iter()).copied().collect();
        let mut search = Fillings {
            geometry,
            notes,
            cells,
            innies: self.innies.len(),
            way: [0; 4],
            used: [0; 4],
        };
        search.fill(0, self.total);
        if search.used[0] == 0 {
            return Some(Effect::Contradiction);
        }
        Effect::removing(notes.beyond(cells.iter().copied().zip(search.used)))
    }

    /// "row 1 adds up to 45. The cages of 12 and 15 plus the 7 in r1c4 make 34".
    fn tell_count(&self, words: &Words, area: usize) -> String {
        let (geometry, notes) = (words.geometry, words.notes);
        let is_inside = |cell: Cell| geometry.areas().members.contains(area, cell);
        let is_counted = |&cage: &u16| {
            let cells = &geometry.cages[usize::from(cage)].cells;
            let is_needed = |&cell: &Cell| is_inside(cell) && notes.is_blank(cell);
            !cells.iter().any(|cell| self.innies.contains(cell))
                && (cells.iter().any(is_needed) || cells.iter().all(|&cell| is_inside(cell)))
        };
        let (mut cages, mut added) = (Vec::new(), Vec::new());
        for cell in cells_of(geometry, area) {
            match geometry.cage_of[usize::from(cell)].filter(is_counted) {
                Some(cage) if !cages.contains(&cage) => cages.push(cage),
                None if !notes.is_blank(cell) => added.push(cell),
                _ => {}
            }
        }
        let cages = Vec::from_iter(cages.iter().map(|&cage| &geometry.cages[usize::from(cage)]));
        cages.iter().for_each(|cage| words.mark(&cage.cells));
        let all_cells = cages.iter().flat_map(|cage| cage.cells.iter().copied());
        let outside = Vec::from_iter(all_cells.filter(|&c| !is_inside(c) && !notes.is_blank(c)));
        let amount = |cells: &[Cell], otherwise: &str| {
            words.mark(cells);
            let sum: u32 = cells.iter().map(|&cell| notes.digit(cell)).sum();
            match cells.len() {
                1..=3 => format!("the {sum} in {}", words.cells(cells, "and")),
                _ => format!("the {sum} {otherwise}"),
            }
        };
        let mut parts = Vec::new();
        let sums = listed(cages.iter().map(|cage| cage.sum), "and");
        let plural = if cages.len() == 1 { "" } else { "s" };
        parts.extend((!cages.is_empty()).then(|| format!("the cage{plural} of {sums}")));
        parts.extend((!added.is_empty()).then(|| amount(&added, "in the other filled cells")));
        let mut count = parts.join(" plus ");
        if !outside.is_empty() {
            count += &format!(", less {} outside,", amount(&outside, "written"));
        }
        let (houses, sum) = (&geometry.areas().houses[area], sum_of(geometry, area));
        let makes = if parts.len() == 1 && cages.len() < 2 { "makes" } else { "make" };
        let adds = if houses.len() == 1 { "adds" } else { "add" };
        let area = format!("{} {adds} up to {sum}", words.houses(houses));
        if parts.is_empty() {
            area
        } else {
            format!("{area}. {} {makes} {}", capitalised(&count), sum - self.total)
        }
    }

    /// "That leaves 11 for r1c8 and r1c9, which can only be 2+9 or 3+8".
    fn tell_rest(&self, words: &Words, insight: Option<(Sum, Insight)>, is_broken: bool) -> String {
        let plus = |cells: &Cells| Vec::from_iter(cells.iter().map(|&c| words.cell(c))).join("+");
        let rest = match self.one_sided() {
            Some((cells, total)) if self.outies.is_empty() => {
                format!("That leaves {total} for {}", words.cells(&cells, "and"))
            }
            Some((cells, total)) => {
                format!("The extra {total} sticks out into {}", words.cells(&cells, "and"))
            }
            None => {
                let by = match self.total {
                    0 => "the same as".into(),
                    total if total > 0 => format!("{total} more than"),
                    total => format!("{} less than", -total),
                };
                let (innies, outies) = (plus(&self.innies), plus(&self.outies));
                format!("What they leave out, {innies}, is then {by} what sticks out, {outies}")
            }
        };
        let cells = Vec::from_iter(self.innies.iter().chain(self.outies.iter()).copied());
        let is_narrowed =
            |&&cell: &&Cell| words.notes.mask(cell).count_ones() < words.geometry.side as u32;
        let facts = listed(cells.iter().filter(is_narrowed).map(|&cell| words.state(cell)), "and");
        match insight {
            Some((sum, insight)) => format!("{rest}, which {}", sum.tell(words, insight)),
            None if is_broken => format!("{rest}, which cannot be"),
            None if cells.len() == 1 || facts.is_empty() => rest,
            None => format!("{rest}. Here {facts}"),
        }
    }
}

/// A search through the ways to fill the innies, which come first, and the outies.
struct Fillings<'a> {
    geometry: &'a Geometry<'a>,
    notes: &'a Notes,
    cells: Cells,
    innies: usize,
    way: [u16; 4],
    /// For each cell, the digits that it has in some way.
    used: [u16; 4],
}

impl Fillings<'_> {
    fn fill(&mut self, index: usize, rest: i32) {
        let (cell, sign) = (self.cells[index], if index < self.innies { 1 } else { -1 });
        let seen = (0..index).filter(|&earlier| self.geometry.sees(self.cells[earlier], cell));
        let free = seen.fold(self.notes.mask(cell), |free, earlier| free & !self.way[earlier]);
        if index + 1 < self.cells.len() {
            for digit in each_digit(free) {
                self.way[index] = digit;
                self.fill(index + 1, rest - sign * lowest(digit) as i32);
            }
        } else if let digit @ 1.. = free & bit((sign * rest) as u32) {
            self.way[index] = digit;
            self.used.iter_mut().zip(self.way).for_each(|(used, digit)| *used |= digit);
        }
    }
}
