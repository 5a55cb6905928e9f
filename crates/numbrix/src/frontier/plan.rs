//! The order in which the frontier takes the cells, and what each of them allows.

use grid_core::{Budget, Position, Stop};

use crate::map::{EMPTY, Map, WALL};
use crate::reach::{NumberRange, Reach};

/// The most gaps that can cross the frontier at once: a label is a byte.
const MAX_LABELS: usize = 250;

/// A gap, as it concerns one cell.
#[derive(Clone, Copy)]
pub(super) struct GapUse {
    /// Names the gap in a key. Gaps that are far apart can reuse a label.
    pub(super) label: u8,
    pub(super) size: u16,
    /// How many of its cells it must have by now, since the later cells are too few for more.
    pub(super) least: u16,
    /// How many of its two ends are not at a given.
    pub(super) free_ends: u8,
    /// Whether the whole path can end on this cell.
    pub(super) may_end: bool,
    /// Whether this is the last cell that concerns it.
    pub(super) is_last: bool,
}

#[derive(Clone, Default)]
pub(super) struct PlannedCell {
    /// Its place in a key. The frontier is a ring, so nothing moves as it advances.
    pub(super) slot: usize,
    pub(super) is_given: bool,
    /// The gaps that can pass through an empty cell, or that must end at a given.
    pub(super) gaps: Vec<GapUse>,
    /// Its neighbours among the later cells.
    pub(super) later: Vec<usize>,
}

pub(super) struct CellOrder {
    /// The open cells, line by line across the board's narrower side.
    pub(super) cells: Vec<PlannedCell>,
    pub(super) slots: usize,
    pub(super) labels: usize,
}

impl CellOrder {
    /// `None` if too many gaps overlap.
    pub(super) fn new(map: &Map, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let width = map.rows.min(map.columns);
        let slots = width + 2;
        let (mut cells, mut spots, mut order) = (vec![], vec![], vec![0; map.tiles.len()]);
        for index in 0..map.rows * map.columns {
            let at = Position::from_index(index, width);
            let turned = Position::new(at.column(), at.row());
            let spot = map.spot(if width == map.columns { at } else { turned });
            if map.tiles[spot] != WALL {
                order[spot] = cells.len();
                let is_given = map.tiles[spot] != EMPTY;
                cells.push(PlannedCell { slot: index % slots, is_given, ..PlannedCell::default() });
                spots.push(spot);
            }
        }
        for (index, (cell, spot)) in cells.iter_mut().zip(spots).enumerate() {
            cell.later
                .extend(map.neighbours(spot).map(|next| order[next]).filter(|&next| next > index));
        }

        let (mut reach, mut spans) = (Reach::new(map), Vec::new());
        for gap in &map.gaps {
            let is_end = |numbers: NumberRange| numbers.contains(1) || numbers.contains(map.length);
            let spots = reach.of(gap).map(|(spot, numbers)| (order[spot], is_end(numbers)));
            let givens = gap.before.into_iter().chain(gap.after).map(|spot| (order[spot], false));
            let mut span: Vec<_> = spots.chain(givens).collect();
            budget.spend(2 * reach.work())?;
            span.sort_unstable();
            spans.push((span, gap));
        }
        spans.sort_by_key(|(span, _)| span.first().copied());
        let mut busy_until: Vec<usize> = Vec::new();
        for (span, gap) in spans {
            let (Some(&(first, _)), Some(&(last, _))) = (span.first(), span.last()) else {
                return Ok(None);
            };
            // A label is reused only once no cell of its last gap can be a neighbour of this one.
            let label =
                busy_until.iter().position(|&end| end + slots < first).unwrap_or_else(|| {
                    busy_until.push(0);
                    busy_until.len() - 1
                });
            if label == MAX_LABELS {
                return Ok(None);
            }
            busy_until[label] = last;
            let free_ends = u8::from(gap.before.is_none()) + u8::from(gap.after.is_none());
            let (label, size) = (label as u8, gap.size as u16);
            let mut least = size;
            for &(index, may_end) in span.iter().rev() {
                cells[index].gaps.push(GapUse {
                    label,
                    size,
                    least,
                    free_ends,
                    may_end,
                    is_last: index == last,
                });
                least = least.saturating_sub((!cells[index].is_given).into());
            }
        }
        Ok(Some(Self { cells, slots, labels: busy_until.len() }))
    }
}
