//! A full grid that is divided into cages: connected groups of different digits.
//!
//! Every change is made to all the images of its cells, so the pattern keeps its symmetry.

use grid_core::Grid;
use search_kit::Rng;

use crate::digits::{all, bit, digits};
use crate::layout::Cell;
use crate::logic::{Cage, Cells, for_each_set};

/// The most cells in a cage. A cell that fits in no other may still make it one more.
const MAX_CAGE: usize = 5;

/// What sort of cages to grow.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The sizes to aim for, each as likely as any other in the list.
    pub(super) sizes: &'static [usize],
    /// Of so many neighbours drawn at random, a cage takes that which leaves its sum the fewest
    /// combinations. More makes the puzzle easier.
    pub(super) choices: usize,
}

#[derive(Clone, Copy, Default)]
struct Group {
    cells: Cells,
    digits: u16,
}

pub(super) struct Partition<'a> {
    solution: &'a Grid,
    side: usize,
    /// For each cell, the next in its orbit.
    image: Vec<Cell>,
    /// For each cell, those beside it.
    beside: Vec<Cells>,
    /// For each cell, the first of its cage, under which the cage is kept.
    leader: Vec<Cell>,
    groups: Vec<Group>,
    /// The groups as they were before the join that is being tried.
    undo: Vec<Group>,
}

/// The cells that share a side with a cell of a rectangle.
pub(super) fn neighbours(cell: Cell, rows: usize, columns: usize) -> impl Iterator<Item = Cell> {
    let (width, end) = (columns as Cell, (rows * columns) as Cell);
    let across = [
        (!cell.is_multiple_of(width)).then(|| cell - 1),
        (cell % width + 1 < width).then_some(cell + 1),
    ];
    across
        .into_iter()
        .chain([cell.checked_sub(width), Some(cell + width).filter(|&below| below < end)])
        .flatten()
}

impl<'a> Partition<'a> {
    /// Random cages on the cells of the orbits.
    pub(super) fn new(
        solution: &'a Grid,
        side: usize,
        orbits: &[Vec<Cell>],
        style: Style,
        rng: &mut Rng,
    ) -> Self {
        let count = solution.cells().len();
        let beside = |cell| {
            let cells = neighbours(cell, solution.row_count(), solution.column_count());
            cells.filter(|&next| solution.cells()[usize::from(next)] != 0).collect()
        };
        let mut partition = Self {
            solution,
            side,
            image: vec![0; count],
            beside: (0..count as Cell).map(beside).collect(),
            leader: vec![Cell::MAX; count],
            groups: vec![Group::default(); count],
            undo: Vec::new(),
        };
        for orbit in orbits {
            for (&cell, &next) in orbit.iter().zip(orbit.iter().cycle().skip(1)) {
                partition.image[usize::from(cell)] = next;
            }
        }
        partition.regrow(orbits.concat(), style, rng);
        partition
    }

    /// The cages, in reading order.
    pub(super) fn cages(&self) -> impl Iterator<Item = Cage> {
        let groups =
            (0..).zip(&self.groups).filter(|&(cell, _)| self.leader[usize::from(cell)] == cell);
        groups.map(|(_, group): (Cell, _)| Cage {
            cells: group.cells,
            sum: digits(group.digits).sum(),
        })
    }

    /// Joins the cage of a cell to one beside it. If none will do, it is cut again instead.
    pub(super) fn enlarge(&mut self, cell: Cell, style: Style, rng: &mut Rng) {
        let (mut border, max_size) = (self.border(cell), MAX_CAGE.min(self.side - 1));
        rng.shuffle(&mut border);
        if !border.into_iter().any(|next| self.join(cell, next, max_size)) {
            self.recut(cell, style, rng);
        }
    }

    /// The cells beside the cage of a cell, each once for each side that it shares with the cage.
    fn border(&self, cell: Cell) -> Vec<Cell> {
        let cells = &self.group(cell).cells;
        let beside = cells.iter().flat_map(|&own| self.beside[usize::from(own)].iter());
        beside.copied().filter(|next| !cells.contains(next)).collect()
    }

    /// Grows new cages in place of the one around a cell and one beside that.
    pub(super) fn recut(&mut self, cell: Cell, style: Style, rng: &mut Rng) {
        let (mut cells, border) = (self.group(cell).cells.to_vec(), self.border(cell));
        if !border.is_empty() {
            cells.extend(self.group(border[rng.below(border.len())]).cells.iter());
        }
        let mut next = 0;
        while let Some(image) = cells.get(next).map(|&cell| self.image[usize::from(cell)]) {
            if !cells.contains(&image) {
                cells.push(image);
            }
            next += 1;
        }
        self.regrow(cells, style, rng);
    }

    fn group(&self, cell: Cell) -> &Group {
        &self.groups[usize::from(self.leader[usize::from(cell)])]
    }

    fn size(&self, cell: Cell) -> usize {
        self.group(cell).cells.len()
    }

    fn digit(&self, cell: Cell) -> u16 {
        bit(self.solution.cells()[usize::from(cell)])
    }

    /// Makes a cage of cells that are in reading order.
    fn store(&mut self, group: Group) {
        group.cells.iter().for_each(|&cell| self.leader[usize::from(cell)] = group.cells[0]);
        self.groups[usize::from(group.cells[0])] = group;
    }

    /// Takes these whole cages apart, and grows others from their cells.
    fn regrow(&mut self, mut cells: Vec<Cell>, style: Style, rng: &mut Rng) {
        for &cell in &cells {
            self.store(Group { cells: Cells::from_iter([cell]), digits: self.digit(cell) });
        }
        rng.shuffle(&mut cells);
        for &cell in &cells {
            if self.size(cell) == 1 {
                let size = style.sizes[rng.below(style.sizes.len())].min(self.side - 1);
                while self.size(cell) < size && self.grow(cell, style, rng) {}
            }
        }
        for &cell in &cells {
            if self.size(cell) == 1 {
                let mut beside = self.beside[usize::from(cell)];
                beside.sort_by_key(|&next| self.size(next));
                _ = beside.iter().any(|&next| self.join(cell, next, MAX_CAGE + 1));
            }
        }
    }

    /// Adds a lone neighbour to the cage of a cell, if it can.
    fn grow(&mut self, cell: Cell, style: Style, rng: &mut Rng) -> bool {
        let (group, mut free) = (self.group(cell), Cells::default());
        for &next in group.cells.iter().flat_map(|&own| self.beside[usize::from(own)].iter()) {
            if self.size(next) == 1 && group.digits & self.digit(next) == 0 {
                free.push(next);
            }
        }
        let combinations = |&next: &Cell| {
            let (sum, mut count) = (digits(group.digits | self.digit(next)).sum(), 0);
            for_each_set(group.cells.len() + 1, sum, all(self.side), |_| count += 1);
            count
        };
        rng.shuffle(&mut free);
        let choice = match style.choices {
            1 => free.first().copied(),
            choices => free.iter().copied().take(choices).min_by_key(combinations),
        };
        choice.is_some_and(|next| self.join(cell, next, MAX_CAGE))
    }

    /// Joins the cages of two cells, and those of their images, unless a cage would then repeat a
    /// digit or have more than `max_size` cells.
    fn join(&mut self, one: Cell, other: Cell, max_size: usize) -> bool {
        self.undo.clear();
        let mut pair = [one, other];
        loop {
            let [mut ours, theirs] = pair.map(|cell| *self.group(cell));
            if ours.cells[0] != theirs.cells[0] {
                if ours.digits & theirs.digits != 0
                    || ours.cells.len() + theirs.cells.len() > max_size
                {
                    while let Some(group) = self.undo.pop() {
                        self.store(group);
                    }
                    return false;
                }
                self.undo.extend([ours, theirs]);
                theirs.cells.iter().for_each(|&cell| ours.cells.push(cell));
                ours.cells.sort_unstable();
                self.store(Group { digits: ours.digits | theirs.digits, ..ours });
            }
            pair = pair.map(|cell| self.image[usize::from(cell)]);
            if pair == [one, other] {
                return true;
            }
        }
    }
}
