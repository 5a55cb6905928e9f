//! The cells of a board and its houses: the groups that hold every digit once.
//!
//! A cell is its index in the board's rectangle, in reading order. Where grids overlap, some cells
//! of that rectangle are *outside* the board.

use grid_core::{Grid, Position, Rule};
use sudoku_core::BoxShape;

use crate::clue::GlobalRule;
use crate::digits;
use crate::error::{Part, VariantError};

/// The most rows or columns that overlapping grids may span. A cell must fit a `u16`.
const MAX_SPAN: usize = 100;

/// The index of a cell.
pub(crate) type Cell = u16;

/// The shape of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) side: usize,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// The top left cell of each grid.
    pub(crate) corners: Vec<Position>,
    /// The shape of boxes and windows. Regions replace the boxes.
    pub(crate) boxes: Option<BoxShape>,
    /// Each cell's region, numbered from 1 in reading order; 0 outside.
    pub(crate) regions: Option<Grid>,
    is_inside: Vec<bool>,
    house_names: Vec<Rule>,
    /// `side` cells for each house.
    house_cells: Vec<Cell>,
}

impl Layout {
    /// Grids of this side at these corners, with their rows and columns. Boxes or regions follow.
    pub(crate) fn new(side: usize, corners: Vec<Position>) -> Result<Self, VariantError> {
        let (mut rows, mut columns) = (0, 0);
        for (index, &corner) in corners.iter().enumerate() {
            let fits = |start| (1..=MAX_SPAN + 1 - side).contains(&start);
            let fault = |message| Err(VariantError::new(Part::Grid(index), message).at(corner));
            if !fits(corner.row()) || !fits(corner.column()) {
                let span = format!("rows and columns 1 to {MAX_SPAN}");
                return fault(format!("the grid at {corner} does not lie within {span}"));
            }
            if corners[..index].contains(&corner) {
                return fault(format!("there are two grids at {corner}"));
            }
            rows = rows.max(corner.row() + side - 1);
            columns = columns.max(corner.column() + side - 1);
        }
        let houses = corners.len() * (3 * side + 6);
        let mut layout = Self {
            side,
            rows,
            columns,
            corners,
            boxes: None,
            regions: None,
            is_inside: vec![false; rows * columns],
            house_names: Vec::with_capacity(houses),
            house_cells: Vec::with_capacity(houses * side),
        };
        for grid in 0..layout.corners.len() {
            let corner = layout.corners[grid];
            let first = usize::from(layout.cell(corner));
            for row in 0..side {
                layout.is_inside[first + row * columns..][..side].fill(true);
                layout.add_block(Rule::Row(corner.row() + row), first + row * columns, 1, side);
            }
            for column in 0..side {
                layout.add_block(Rule::Column(corner.column() + column), first + column, side, 1);
            }
        }
        Ok(layout)
    }

    /// Divides each grid into boxes. A box that two grids share is one house.
    pub(crate) fn add_boxes(&mut self, shape: BoxShape) {
        let (height, width) = (shape.height(), shape.width());
        let mut firsts = Vec::with_capacity(self.corners.len() * self.side);
        for &corner in &self.corners {
            for top in (0..self.side).step_by(height) {
                let first = usize::from(self.cell(corner)) + top * self.columns;
                firsts.extend((0..height).map(|across| first + across * width));
            }
        }
        firsts.sort_unstable();
        firsts.dedup();
        for (index, first) in firsts.into_iter().enumerate() {
            self.add_block(Rule::Box(index + 1), first, height, width);
        }
    }

    /// Divides the board into the regions of a map, in which any numbers tell them apart.
    pub(crate) fn add_regions(&mut self, mut map: Grid) -> Result<(), VariantError> {
        self.check_size(map.row_count(), map.column_count(), Part::Regions, "map of regions")?;
        let (side, start) = (self.side, self.house_cells.len());
        let mut found: Vec<(u32, usize)> = Vec::with_capacity(side);
        for (cell, id) in map.cells_mut().iter_mut().enumerate() {
            if !self.is_inside[cell] {
                *id = 0;
                continue;
            }
            let region = found.iter().position(|(known, _)| known == id).unwrap_or_else(|| {
                found.push((*id, 0));
                self.house_cells.resize(start + found.len() * side, 0);
                self.house_names.push(Rule::Region(found.len()));
                found.len() - 1
            });
            let size = &mut found[region].1;
            self.house_cells[start + region * side + (*size).min(side - 1)] = cell as Cell;
            *size += 1;
            *id = region as u32 + 1;
        }
        if let Some(region) = found.iter().position(|&(_, size)| size != side) {
            let (at, size) =
                (self.position(self.house_cells[start + region * side]), found[region].1);
            let cells = if size == 1 { "cell" } else { "cells" };
            let message = format!("the region at {at} has {size} {cells}, {side} needed");
            return Err(VariantError::new(Part::Regions, message).at(at));
        }
        self.regions = Some(map);
        Ok(())
    }

    /// Adds to each grid the houses of a rule, if it is one that has any.
    pub(crate) fn add_houses_of(&mut self, rule: GlobalRule) -> Result<(), VariantError> {
        let (side, columns) = (self.side, self.columns);
        let needs_boxes = || VariantError::new(Part::Rule(rule), format!("{rule} needs boxes"));
        let mut number = 0;
        for grid in 0..self.corners.len() {
            let first = usize::from(self.cell(self.corners[grid]));
            match rule {
                GlobalRule::Diagonals => {
                    self.add(Rule::MainDiagonal, (0..side).map(|i| first + i * columns + i));
                    let last = first + side - 1;
                    self.add(Rule::AntiDiagonal, (0..side).map(|i| last + i * columns - i));
                }
                GlobalRule::Windows => {
                    let shape = self.boxes.ok_or_else(needs_boxes)?;
                    let (height, width) = (shape.height(), shape.width());
                    for top in (1..side - height).step_by(height + 1) {
                        for left in (1..side - width).step_by(width + 1) {
                            number += 1;
                            let corner = first + top * columns + left;
                            self.add_block(Rule::Window(number), corner, height, width);
                        }
                    }
                }
                GlobalRule::DisjointGroups => {
                    let shape = self.boxes.filter(|_| self.regions.is_none());
                    let shape = shape.ok_or_else(needs_boxes)?;
                    let (height, width) = (shape.height(), shape.width());
                    for place in 0..side {
                        number += 1;
                        let first = first + place / width * columns + place % width;
                        let cell = |i| first + i / height * height * columns + i % height * width;
                        self.add(Rule::DisjointGroup(number), (0..side).map(cell));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The houses that follow from the windows of square boxes. The windows split the rows of a
    /// grid into bands, and the rows between them make one more; so do the columns. Each band of
    /// rows meets each band of columns in a house.
    pub(crate) fn hidden_windows(&self) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        let size =
            self.boxes.filter(|shape| shape.height() == shape.width()).map_or(0, BoxShape::width);
        let line =
            move |band, i| if band == 0 { i * (size + 1) } else { band * (size + 1) - size + i };
        self.corners.iter().flat_map(move |&corner| {
            let bands = (0..size).map(|band| (0, band)).chain((1..size).map(|band| (band, 0)));
            bands.map(move |(rows, columns)| {
                let starts = (0..size)
                    .map(move |i| usize::from(self.cell(corner)) + line(rows, i) * self.columns);
                starts.flat_map(move |start| {
                    (0..size).map(move |i| (start + line(columns, i)) as Cell)
                })
            })
        })
    }

    fn add_block(&mut self, name: Rule, first: usize, height: usize, width: usize) {
        let columns = self.columns;
        if width == 1 {
            return self.add(name, (0..height).map(|row| first + row * columns));
        }
        self.house_names.push(name);
        for start in (0..height).map(|row| first + row * columns) {
            self.house_cells.extend(start as Cell..(start + width) as Cell);
        }
    }

    fn add(&mut self, name: Rule, cells: impl Iterator<Item = usize>) {
        self.house_names.push(name);
        self.house_cells.extend(cells.map(|cell| cell as Cell));
    }

    /// Refuses a grid of anything that is not the size of the board.
    pub(crate) fn check_size(
        &self,
        rows: usize,
        columns: usize,
        part: Part,
        name: &str,
    ) -> Result<(), VariantError> {
        if (rows, columns) == (self.rows, self.columns) {
            return Ok(());
        }
        let needed = format!("{}×{} needed", self.rows, self.columns);
        Err(VariantError::new(part, format!("the {name} is {rows}×{columns}, {needed}")))
    }

    /// The cells of the rectangle, outside ones included.
    pub(crate) fn cell_count(&self) -> usize {
        self.is_inside.len()
    }

    /// The mask of every digit.
    pub(crate) fn all_digits(&self) -> u16 {
        digits::all(self.side)
    }

    /// The cell at a position within the rectangle.
    #[inline]
    pub(crate) fn cell(&self, at: Position) -> Cell {
        ((at.row() - 1) * self.columns + at.column() - 1) as Cell
    }

    pub(crate) fn position(&self, cell: Cell) -> Position {
        Position::from_index(cell.into(), self.columns)
    }

    /// For each cell of the rectangle, whether it belongs to a grid.
    pub(crate) fn inside(&self) -> &[bool] {
        &self.is_inside
    }

    /// Whether any position at all is a cell of a grid.
    #[inline]
    pub(crate) fn contains(&self, at: Position) -> bool {
        (1..=self.rows).contains(&at.row())
            && (1..=self.columns).contains(&at.column())
            && self.is_inside[usize::from(self.cell(at))]
    }

    /// The cells of the grids, in reading order.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> {
        let cells = (0..self.cell_count()).filter(|&cell| self.is_inside[cell]);
        cells.map(|cell| self.position(cell as Cell))
    }

    /// Every house, with its name.
    pub(crate) fn houses(&self) -> impl ExactSizeIterator<Item = (Rule, &[Cell])> + Clone {
        self.house_names.iter().copied().zip(self.house_cells.chunks_exact(self.side))
    }

    /// The first box or region that a cell lies in.
    pub(crate) fn box_of(&self, at: Position) -> Option<Rule> {
        let mut boxes =
            self.houses().filter(|(name, _)| matches!(name, Rule::Box(_) | Rule::Region(_)));
        boxes.find(|(_, cells)| cells.contains(&self.cell(at))).map(|(name, _)| name)
    }
}
