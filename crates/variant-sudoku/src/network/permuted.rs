//! Propagating houses and pairs on a board that fits three vectors, with whole-vector permutes.
//!
//! ```text
//! board    [ cells 0-31 | cells 32-63 | cells 64-95 ]
//!             │ gather: vector i takes the i-th cell of every house, one house to a lane
//! census   [ placed digits of each house ]   [ digits with one place in each house ]
//!             │ gather: layer k gives every cell the census of its k-th house
//! board
//! ```
//!
//! Pairs of one relation work alike: layer k gives every cell what its k-th partner forbids. All
//! this is only worth while where one instruction permutes 64 bytes.

use fearless_simd::{prelude::*, u16x32};

use super::distinct::{self, Census};
use super::pair::{self, Relation};
use crate::lanes::Lanes;
use crate::layout::Cell;

const LANES: usize = 32;
const VECTORS: usize = 3;
/// The most cells of a board, and so its largest side.
pub(super) const MAX_CELLS: usize = VECTORS * LANES;
const MAX_SIDE: usize = MAX_CELLS.isqrt();

/// The masks of a board. Those past its last cell hold one digit.
pub(super) type Board = [[u16; LANES]; VECTORS];

/// For each lane, the two bytes that a permute takes.
type Sources = [u16; LANES];
/// A source that gives zero.
const NOTHING: u16 = u16::MAX;

fn source(lane: usize) -> u16 {
    lane as u16 * 0x0202 + 0x0100
}

/// For every cell some lanes to read. Layer `k` has each cell's `k`-th.
struct Layers {
    layers: Vec<[Sources; VECTORS]>,
    counts: [u16; MAX_CELLS],
}

impl Layers {
    fn new() -> Self {
        Self { layers: Vec::with_capacity(4), counts: [0; MAX_CELLS] }
    }

    #[inline]
    fn add(&mut self, cell: Cell, lane: usize) {
        let cell = usize::from(cell);
        let layer = usize::from(self.counts[cell]);
        if layer == self.layers.len() {
            self.layers.push([[NOTHING; LANES]; VECTORS]);
        }
        self.layers[layer].as_flattened_mut()[cell] = source(lane);
        self.counts[cell] = self.counts[cell].saturating_add(1);
    }
}

/// Up to 32 houses.
pub(super) struct Houses {
    count: usize,
    side: usize,
    cells: [Sources; MAX_SIDE],
    of_cells: Layers,
}

impl Houses {
    pub(super) fn new(houses: &[&[Cell]], side: usize) -> Self {
        let (mut cells, mut of_cells) = ([[NOTHING; LANES]; MAX_SIDE], Layers::new());
        for (lane, house) in houses.iter().enumerate() {
            for (sources, &cell) in cells.iter_mut().zip(*house) {
                sources[lane % LANES] = source(cell.into());
                of_cells.add(cell, lane);
            }
        }
        Self { count: houses.len(), side, cells, of_cells }
    }

    /// Naked and hidden singles. False if a house cannot hold every digit once.
    #[inline(always)]
    pub(super) fn narrow<S: Simd>(&self, simd: S, board: &mut Board) -> bool {
        let (masks, zero) = (load(simd, board), u16x32::splat(simd, 0));
        let mut census = Census::of_none(zero);
        for sources in &self.cells[..self.side] {
            census.add(gather(masks, sources));
        }
        let holds = u16x32::<S>::bits(census.is_of_house(self.side));
        let (placed, hidden) = (census.placed, !census.shared);
        for (vector, (mask, cells)) in masks.into_iter().zip(board).enumerate() {
            let (mut taken, mut own) = (zero, zero);
            for layer in &self.of_cells.layers {
                let sources = u16x32::from_slice(simd, &layer[vector]).to_bytes();
                taken |= placed.swizzle_dyn_precise(sources);
                own |= hidden.swizzle_dyn_precise(sources);
            }
            distinct::narrowed(mask, !taken, own).store_slice(cells);
        }
        u64::from(!holds) & search_kit::first_bits(self.count) == 0
    }
}

/// Pairs that stand in one relation.
pub(super) struct Pairs<'a> {
    relation: Relation,
    table: &'a [u16],
    /// The partners of the cells that are first in a pair, and of those that are second.
    partners: [Layers; 2],
}

impl<'a> Pairs<'a> {
    pub(super) fn new(
        relation: Relation,
        table: &'a [u16],
        pairs: impl Iterator<Item = [Cell; 2]>,
    ) -> Self {
        let mut partners = [Layers::new(), Layers::new()];
        for [first, second] in pairs {
            partners[0].add(first, second.into());
            partners[1].add(second, first.into());
        }
        Self { relation, table, partners }
    }

    /// Keeps in each cell the digits that go with some digit of each partner.
    #[inline(always)]
    pub(super) fn narrow<S: Simd>(&self, simd: S, board: &mut Board) {
        let masks = load(simd, board);
        let mut forbidden = [masks; 2];
        for (vector, mask) in masks.into_iter().enumerate() {
            let (for_first, for_second) = pair::supports(self.table, self.relation, mask, mask);
            (forbidden[0][vector], forbidden[1][vector]) = (!for_first, !for_second);
        }
        for (vector, (mut mask, cells)) in masks.into_iter().zip(board).enumerate() {
            for (partners, forbidden) in self.partners.iter().zip(forbidden) {
                for layer in &partners.layers {
                    mask &= !gather(forbidden, &layer[vector]);
                }
            }
            mask.store_slice(cells);
        }
    }
}

/// Whether a board has changed, and whether it has a cell with no candidate.
#[inline(always)]
pub(super) fn compare<S: Simd>(simd: S, before: &Board, after: &Board) -> (bool, bool) {
    let ([a, b, c], [x, y, z]) = (load(simd, before), load(simd, after));
    let (changes, empty) = ((a ^ x) | (b ^ y) | (c ^ z), x.is_zero() | y.is_zero() | z.is_zero());
    (!changes.is_zero().all_true(), empty.any_true())
}

#[inline(always)]
fn load<S: Simd>(simd: S, [first, second, third]: &Board) -> [u16x32<S>; VECTORS] {
    [
        u16x32::from_slice(simd, first),
        u16x32::from_slice(simd, second),
        u16x32::from_slice(simd, third),
    ]
}

/// In each lane, the cell that `sources` names.
#[inline(always)]
fn gather<S: Simd>([first, second, third]: [u16x32<S>; VECTORS], sources: &Sources) -> u16x32<S> {
    let (sources, in_third) = (u16x32::from_slice(first.simd, sources), first.all(0x8080));
    let early = first.concat_swizzle_dyn(second, sources.to_bytes());
    let late = third.swizzle_dyn_precise((sources ^ in_third).to_bytes());
    Lanes::choose(sources.is_below(in_third), early, late)
}
