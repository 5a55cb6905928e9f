//! Unions of houses, for the rule of 45 and the law of leftovers.
//!
//! Houses are numbered as in the [`Layout`]: the rows and then the columns of each grid come first.

use grid_core::Rule;

use super::sets::{BitTable, Cells};
use crate::layout::{Cell, Layout};

/// The most lines side by side that the rule of 45 adds up. Wider bands seldom show more.
const MAX_BAND: usize = 4;

/// The most cells on either side of the law of leftovers. More are too many to compare by eye.
const MAX_LEFTOVERS: usize = 5;

/// The areas whose sums are known: each house, each band of lines, and each two boxes that touch.
pub(super) struct Areas {
    /// The houses of each area, which do not overlap. The single houses come first.
    pub(super) houses: Vec<Cells>,
    /// The cells of each area.
    pub(super) members: BitTable,
}

impl Areas {
    pub(super) fn new(layout: &Layout) -> Self {
        let cells: Vec<&[Cell]> = layout.houses().map(|(_, cells)| cells).collect();
        let mut houses: Vec<Cells> =
            (0..cells.len() as u16).map(|house| Cells::from_iter([house])).collect();
        houses.extend(bands(layout, 2..=MAX_BAND.min(layout.side - 1)));
        let apart = |[one, other]: &[u16; 2]| {
            !cells[usize::from(*one)].iter().any(|cell| cells[usize::from(*other)].contains(cell))
        };
        houses.extend(touching_boxes(layout).into_iter().filter(apart).map(Cells::from_iter));
        let mut members = BitTable::new(houses.len(), layout.cell_count());
        for (area, houses) in houses.iter().enumerate() {
            for &house in houses.iter() {
                cells[usize::from(house)].iter().for_each(|&cell| members.insert(area, cell));
            }
        }
        Self { houses, members }
    }
}

/// A band of lines and as many regions. The cells that only one of the two has hold the same digits.
pub(super) struct Leftovers {
    pub(super) lines: Cells,
    pub(super) regions: Cells,
    /// The cells of the lines that the regions leave out, and those of the regions that stick out.
    pub(super) cells: [Cells; 2],
}

impl Leftovers {
    /// Those of each band with the regions that have most cells in it; none on a board with boxes.
    pub(super) fn all(layout: &Layout) -> Vec<Self> {
        if layout.regions.is_none() {
            return Vec::new();
        }
        let (region_of, cells) = (boxes_of(layout), Vec::from_iter(layout.houses().map(|h| h.1)));
        let cells_of = |houses: Cells| {
            let cells = &cells;
            (0..houses.len()).flat_map(move |index| cells[usize::from(houses[index])]).copied()
        };
        let of_band = |lines: Cells| {
            let mut counts = vec![0; cells.len()];
            cells_of(lines).for_each(|cell| counts[usize::from(region_of[usize::from(cell)])] += 1);
            let mut ranked: Vec<u16> =
                (0..cells.len() as u16).filter(|&house| counts[usize::from(house)] > 0).collect();
            ranked.sort_by_key(|&region| std::cmp::Reverse(counts[usize::from(region)]));
            let mut regions: Cells = ranked.into_iter().take(lines.len()).collect();
            regions.sort_unstable();
            let covered: usize = regions.iter().map(|&region| counts[usize::from(region)]).sum();
            (1..=MAX_LEFTOVERS).contains(&(lines.len() * layout.side - covered)).then(|| {
                let is_left = |&cell: &Cell| !regions.contains(&region_of[usize::from(cell)]);
                let sticks_out = |&cell: &Cell| cells_of(lines).all(|inside| inside != cell);
                let mut cells: [Cells; 2] = [
                    cells_of(lines).filter(is_left).collect(),
                    cells_of(regions).filter(sticks_out).collect(),
                ];
                cells.iter_mut().for_each(|cells| cells.sort_unstable());
                Self { lines, regions, cells }
            })
        };
        bands(layout, 1..=layout.side / 2).filter_map(of_band).collect()
    }
}

/// The bands of rows and of columns in each grid that have these widths, the narrowest first.
fn bands(layout: &Layout, widths: impl Iterator<Item = usize>) -> impl Iterator<Item = Cells> {
    let (side, directions) = (layout.side, 2 * layout.corners.len());
    widths.flat_map(move |width| {
        let starts =
            (0..directions).flat_map(move |lines| lines * side..=(lines + 1) * side - width);
        starts.map(move |start| (start as u16..(start + width) as u16).collect())
    })
}

/// For each cell, a box or region that it lies in.
fn boxes_of(layout: &Layout) -> Vec<u16> {
    let mut boxes = vec![0; layout.cell_count()];
    for (house, (name, cells)) in layout.houses().enumerate() {
        if matches!(name, Rule::Box(_) | Rule::Region(_)) {
            cells.iter().for_each(|&cell| boxes[usize::from(cell)] = house as u16);
        }
    }
    boxes
}

fn touching_boxes(layout: &Layout) -> Vec<[u16; 2]> {
    let (boxes, mut pairs) = (boxes_of(layout), Vec::new());
    for (_, line) in layout.houses().take(2 * layout.side * layout.corners.len()) {
        let steps = line.windows(2).map(|step| [0, 1].map(|end| boxes[usize::from(step[end])]));
        pairs.extend(steps.filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)]));
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}
