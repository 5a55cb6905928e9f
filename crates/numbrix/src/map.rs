//! The board as the engines see it: tiles inside a wall, and the gaps between the givens.
//!
//! A *spot* is an index into the tiles. The wall around the board means that a step from an open
//! spot never needs a test for the edge. A *gap* is a run of missing numbers; solving is finding
//! for each gap a route of the right length, so that the routes share no spot.

use std::mem::replace;

use grid_core::{Grid, Position};

use crate::{Moves, Numbrix};

/// The tile of an empty cell. A given's tile is its number.
pub(crate) const EMPTY: u16 = 0;
/// The tile of a blocked cell, and of the wall around the board.
pub(crate) const WALL: u16 = u16::MAX;

/// A solution: the spot of each number, from 1.
pub(crate) type Path = Vec<u16>;

/// A run of missing numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// The lowest of them.
    pub(crate) first: usize,
    /// How many there are: at least one.
    pub(crate) size: usize,
    /// The spot of the given before them, unless they begin the path.
    pub(crate) before: Option<usize>,
    /// The spot of the given after them, unless they end the path.
    pub(crate) after: Option<usize>,
}

impl Gap {
    pub(crate) fn last(&self) -> usize {
        self.first + self.size - 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) moves: Moves,
    /// How many numbers the path has.
    pub(crate) length: usize,
    pub(crate) tiles: Vec<u16>,
    /// The spot of each number from 1; 0, which is in the wall, where it is missing.
    pub(crate) givens: Path,
    pub(crate) gaps: Vec<Gap>,
    offsets: [isize; 8],
    /// 2³² over the stride, rounded up: multiplying by it finds a spot's row without a division.
    reciprocal: u64,
}

impl Map {
    /// The map of a board; `None` if a number is on it twice.
    pub(crate) fn new(board: &Numbrix) -> Option<Self> {
        let (rows, columns, length) = (board.rows(), board.columns(), board.length());
        let stride = columns + 2;
        let (mut tiles, mut givens) = (vec![WALL; (rows + 2) * stride], vec![0; length]);
        let lines = board.cells().chunks(columns).zip(board.blocked_cells().chunks(columns));
        for (row, (numbers, blocked)) in lines.enumerate() {
            for (spot, (&number, &blocked)) in
                ((row + 1) * stride + 1..).zip(numbers.iter().zip(blocked))
            {
                tiles[spot] = if blocked { WALL } else { number as u16 };
                if number != 0 && replace(&mut givens[number as usize - 1], spot as u16) != 0 {
                    return None;
                }
            }
        }
        let down = stride as isize;
        let offsets = [1, -1, down, -down, down + 1, -down - 1, down - 1, 1 - down];
        let gaps = gaps_of(&givens);
        let (moves, reciprocal) = (board.moves(), (1u64 << 32).div_ceil(stride as u64));
        Some(Self { rows, columns, moves, length, tiles, givens, gaps, offsets, reciprocal })
    }

    /// This map with more givens, each a number and its spot.
    pub(crate) fn with_givens(&self, givens: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut map = self.clone();
        for (number, spot) in givens {
            map.tiles[spot] = number as u16;
            map.givens[number - 1] = spot as u16;
        }
        map.gaps = gaps_of(&map.givens);
        map
    }

    pub(crate) fn has_givens(&self) -> bool {
        self.gaps.first().is_none_or(|gap| gap.size < self.length)
    }

    /// The spots from one row to the next.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.columns + 2
    }

    /// The change of spot for each direction. Directions `d` and `d ^ 1` are opposites.
    #[inline]
    pub(crate) fn offsets(&self) -> &[isize] {
        &self.offsets[..self.moves.directions()]
    }

    /// The spots one step from an open one, walls included.
    #[inline]
    pub(crate) fn around(&self, spot: usize) -> impl Iterator<Item = usize> + Clone {
        self.offsets().iter().map(move |&offset| spot.wrapping_add_signed(offset))
    }

    /// The open spots one step from an open one.
    #[inline]
    pub(crate) fn neighbours(&self, spot: usize) -> impl Iterator<Item = usize> + Clone {
        self.around(spot).filter(|&next| self.tiles[next] != WALL)
    }

    /// Every spot that the path visits, in reading order.
    pub(crate) fn open_spots(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.tiles.len()).filter(|&spot| self.tiles[spot] != WALL)
    }

    pub(crate) fn empty_spots(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.tiles.len()).filter(|&spot| self.tiles[spot] == EMPTY)
    }

    #[inline]
    pub(crate) fn position(&self, spot: usize) -> Position {
        let row = ((spot as u64 * self.reciprocal) >> 32) as usize;
        Position::new(row, spot - row * self.stride())
    }

    #[inline]
    pub(crate) fn spot(&self, at: Position) -> usize {
        at.row() * self.stride() + at.column()
    }

    /// The fewest steps between two spots when nothing is in the way.
    #[inline]
    pub(crate) fn distance(&self, from: usize, to: usize) -> usize {
        self.moves.distance(self.position(from), self.position(to))
    }

    /// The colour of a spot on a chessboard, 0 or 1.
    pub(crate) fn colour(&self, spot: usize) -> usize {
        let at = self.position(spot);
        (at.row() + at.column()) % 2
    }

    /// The colour that 1 has if steps are orthogonal, and so each changes the colour.
    ///
    /// On a board with no givens and as many cells of each colour, half of the solutions start on
    /// each, and are the reverses of the other half. The engines look at one half only. That is
    /// sound only while no rule tells a path from its reverse, so any given turns it off.
    pub(crate) fn first_colour(&self) -> usize {
        match self.givens.iter().position(|&spot| spot != 0) {
            Some(index) => (self.colour(self.givens[index].into()) + index) % 2,
            None => usize::from(2 * self.dark_count() > self.length),
        }
    }

    /// Whether [`first_colour`](Self::first_colour) leaves out half of the solutions.
    pub(crate) fn is_halved(&self) -> bool {
        self.moves == Moves::Orthogonal && !self.has_givens() && self.length.is_multiple_of(2)
    }

    /// How many open spots have colour 1.
    pub(crate) fn dark_count(&self) -> usize {
        self.open_spots().map(|spot| self.colour(spot)).sum()
    }

    /// The spot of a number, if it is on the path and given.
    #[inline]
    pub(crate) fn given(&self, number: usize) -> Option<usize> {
        self.givens.get(number.wrapping_sub(1)).filter(|&&spot| spot != 0).map(|&spot| spot.into())
    }

    /// The numbers just below and above `number` that are on the path and not given.
    pub(crate) fn missing_beside(&self, number: usize) -> impl Iterator<Item = usize> + Clone {
        let is_missing = |other: &usize| self.givens.get(other.wrapping_sub(1)) == Some(&0);
        [number - 1, number + 1].into_iter().filter(is_missing)
    }

    /// The grid that a path fills, but for the numbers whose spot is 0.
    pub(crate) fn grid(&self, path: &[u16]) -> Grid {
        let mut grid = Grid::new(self.rows, self.columns);
        let cells = grid.cells_mut();
        for (&spot, number) in path.iter().zip(1..) {
            if spot != 0 {
                let at = self.position(spot.into());
                cells[(at.row() - 1) * self.columns + at.column() - 1] = number;
            }
        }
        grid
    }
}

fn gaps_of(givens: &[u16]) -> Vec<Gap> {
    let spot = |number: usize| givens.get(number.wrapping_sub(1)).map(|&spot| usize::from(spot));
    let (mut gaps, mut first) = (Vec::with_capacity(32), 1);
    for run in givens.chunk_by(|&one, &next| one == 0 && next == 0) {
        let size = run.len();
        if run[0] == 0 {
            gaps.push(Gap { first, size, before: spot(first - 1), after: spot(first + size) });
        }
        first += size;
    }
    gaps
}
