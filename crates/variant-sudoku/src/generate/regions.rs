//! Jigsaw regions, by a Metropolis walk in which two regions trade a cell. The walk prefers short
//! borders, which keeps the regions compact.

use grid_core::{Budget, GenerateError, Grid};
use search_kit::Rng;
use sudoku_core::BoxShape;

use super::fill;
use super::partition::neighbours;
use crate::board::VariantSudoku;
use crate::layout::Cell;
use crate::logic::Cells;

/// The trades that are proposed for each cell. More forgets the first shapes better, and costs time.
const PROPOSALS_PER_CELL: usize = 6;

/// A trade goes ahead once in this many times for each edge that it adds to the borders. Higher
/// gives rounder regions, and lower more straggling ones.
const ODDS_OF_AN_EDGE: usize = 3;

/// The rounds of proposals in which to be rid of rectangles and of straight borders from edge to edge.
const MAX_ROUNDS: usize = 400;

/// The maps that are drawn and then filled, before one is drawn on a full grid instead.
const MAX_MAPS: usize = 100;

/// The starts of the search on each map. Many maps have no solution, which is slow to prove.
const STARTS_PER_MAP: usize = 3;

/// The template's rules with new regions, and a solution of them.
pub(super) fn filled(
    template: &VariantSudoku,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<VariantSudoku, GenerateError> {
    let side = template.side();
    let with_map = |map: &Map| {
        let mut regions = Grid::new(side, side);
        regions.cells_mut().iter_mut().zip(&map.region_of).for_each(|(id, &own)| *id = own as u32);
        let board = template.to_builder().with_regions(regions).build();
        board.map_err(|error| GenerateError::Impossible(error.to_string()))
    };
    let mut map = Map::new(side);
    for _ in 0..MAX_MAPS {
        map.stir(rng, |_, _| true);
        if let Some(solution) = fill::by_guessing(&with_map(&map)?, STARTS_PER_MAP, rng, budget)? {
            return Ok(solution);
        }
    }
    // Regions that trade only cells with the same digit keep a solution, but stay nearer to boxes.
    let not_found =
        || GenerateError::Impossible("no regions that suit these rules turned up".into());
    for _ in 0..MAX_MAPS {
        let mut map = Map::new(side);
        let grid = match fill::any(&with_map(&map)?, rng, budget) {
            Err(GenerateError::Impossible(_)) => return Err(not_found()),
            solution => solution?.grid,
        };
        map.stir(rng, |one, other| {
            grid.cells()[usize::from(one)] == grid.cells()[usize::from(other)]
        });
        let solution = VariantSudoku { grid, ..with_map(&map)? };
        if solution.check().is_valid() {
            return Ok(solution);
        }
    }
    Err(not_found())
}

/// A square that is divided into connected regions of `side` cells.
struct Map {
    side: usize,
    region_of: Vec<usize>,
    /// The cells of each region.
    regions: Vec<Vec<Cell>>,
    /// For each cell, those beside it.
    beside: Vec<Cells>,
    /// For each cell, a bit for its row and one for its column.
    line_bits: Vec<[u32; 2]>,
}

impl Map {
    /// The usual boxes. A side that has none gets runs of a path, which winds through bands of rows.
    fn new(side: usize) -> Self {
        let height = BoxShape::for_side(side).map_or(side.isqrt(), |boxes| boxes.height());
        let mut path = Vec::with_capacity(side * side);
        for (band, top) in (0..side).step_by(height).enumerate() {
            for step in 0..side {
                let column = if band % 2 == 0 { step } else { side - 1 - step };
                let start = path.len();
                path.extend((top..side.min(top + height)).map(|row| (row * side + column) as Cell));
                if step % 2 == 1 {
                    path[start..].reverse();
                }
            }
        }
        let mut region_of = vec![0; side * side];
        path.iter()
            .enumerate()
            .for_each(|(index, &cell)| region_of[usize::from(cell)] = index / side);
        Self {
            side,
            region_of,
            regions: path.chunks(side).map(<[Cell]>::to_vec).collect(),
            beside: (0..side * side)
                .map(|cell| neighbours(cell as Cell, side, side).collect())
                .collect(),
            line_bits: (0..side * side)
                .map(|cell| [1 << (cell / side), 1 << (cell % side)])
                .collect(),
        }
    }

    fn stir(&mut self, rng: &mut Rng, may_trade: impl Fn(Cell, Cell) -> bool) {
        for _ in 0..MAX_ROUNDS {
            (0..PROPOSALS_PER_CELL * self.region_of.len())
                .for_each(|_| self.propose(rng, &may_trade));
            if !self.is_too_regular() {
                return;
            }
        }
    }

    fn region(&self, cell: Cell) -> usize {
        self.region_of[usize::from(cell)]
    }

    fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.beside[usize::from(cell)].iter().copied()
    }

    /// The sides that a cell shares with a region.
    fn contacts(&self, cell: Cell, region: usize) -> usize {
        self.around(cell).filter(|&next| self.region(next) == region).count()
    }

    fn propose(&mut self, rng: &mut Rng, may_trade: &impl Fn(Cell, Cell) -> bool) {
        let one = rng.below(self.region_of.len()) as Cell;
        let ours = self.region(one);
        let across = self.around(one).nth(rng.below(4)).map(|next| self.region(next));
        let Some(theirs) = across.filter(|&region| region != ours) else { return };
        let (before, after) = self.regions[theirs].split_at(rng.below(self.side));
        let fits = |&other: &Cell| may_trade(one, other) && self.contacts(other, ours) > 0;
        let Some(other) = after.iter().chain(before).copied().find(fits) else { return };
        let inner_edges = |map: &Self| {
            map.contacts(one, map.region(one)) + map.contacts(other, map.region(other))
        };
        let edges = inner_edges(self);
        // No region grows beyond two thirds of the board, which would look like a corridor.
        let limits = [ours, theirs]
            .map(|region| (region, self.extent(region).max((2 * self.side).div_ceil(3))));
        self.trade(one, other);
        let added = edges.saturating_sub(inner_edges(self)) as u32;
        let is_fit = |&(region, limit): &(usize, usize)| {
            self.extent(region) <= limit && self.is_connected(region)
        };
        if rng.below(ODDS_OF_AN_EDGE.pow(added)) != 0 || !limits.iter().all(is_fit) {
            self.trade(one, other);
        }
    }

    fn trade(&mut self, one: Cell, other: Cell) {
        for (leaving, joining) in [(one, other), (other, one)] {
            let cells = &mut self.regions[self.region_of[usize::from(leaving)]];
            cells.iter_mut().filter(|cell| **cell == leaving).for_each(|cell| *cell = joining);
        }
        self.region_of.swap(one.into(), other.into());
    }

    fn is_connected(&self, region: usize) -> bool {
        let (mut reached, mut next) = (Cells::from_iter([self.regions[region][0]]), 0);
        while let Some(&cell) = reached.get(next) {
            for beside in self.around(cell) {
                if self.region(beside) == region && !reached.contains(&beside) {
                    reached.push(beside);
                }
            }
            next += 1;
        }
        reached.len() == self.side
    }

    /// The rows and the columns that a region lies in, as sets.
    fn lines(&self, region: usize) -> [u32; 2] {
        let bits = self.regions[region].iter().map(|&cell| self.line_bits[usize::from(cell)]);
        bits.fold([0; 2], |[rows, columns], [row, column]| [rows | row, columns | column])
    }

    /// The greater of a region's height and width.
    fn extent(&self, region: usize) -> usize {
        let [rows, columns] = self.lines(region);
        rows.count_ones().max(columns.count_ones()) as usize
    }

    /// Whether a region is a rectangle, or a straight border runs right across the board.
    fn is_too_regular(&self) -> bool {
        let mut crossed = [0; 2];
        for lines in (0..self.side).map(|region| self.lines(region)) {
            if lines[0].count_ones() * lines[1].count_ones() == self.side as u32 {
                return true;
            }
            crossed = [0, 1].map(|way| crossed[way] | lines[way] & lines[way] >> 1);
        }
        crossed.iter().any(|borders| borders.count_ones() as usize + 1 < self.side)
    }
}
