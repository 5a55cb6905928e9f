//! Propagating a single board to a fixed point. Here the lanes of a vector are its houses.

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use super::{Constraint, Network, Relation, distinct, pair, permuted};
use crate::digits::MAX_SIDE;
use crate::lanes::Lanes;
use crate::layout::Cell;

const LANES: usize = 32;
const PLACES: [Cell; MAX_SIDE] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Fewer houses than this, or pairs of one relation, are quicker without permutes.
const MIN_PERMUTED: usize = 12;

type Pair = ([Cell; 2], Relation);

/// A network's constraints, sorted by how they are propagated. It serves one board after another.
pub(crate) struct Propagator<'a> {
    network: &'a Network,
    level: Level,
    houses: Vec<&'a [Cell]>,
    pairs: Vec<Pair>,
    /// With the cells of each, and the sum of their masks when it last ran.
    others: Vec<(&'a Constraint, &'a [Cell], u32)>,
    permuted_houses: Vec<permuted::Houses>,
    permuted_pairs: Vec<permuted::Pairs<'a>>,
}

impl Network {
    /// Propagates one board to a fixed point. False if that leaves a cell with no candidate.
    pub(crate) fn propagate(&self, masks: &mut [u16]) -> bool {
        Propagator::new(self, Level::new()).run(masks)
    }
}

impl<'a> Propagator<'a> {
    pub(crate) fn new(network: &'a Network, level: Level) -> Self {
        let count =
            |test: fn(&&Constraint) -> bool| network.constraints.iter().filter(test).count();
        let house_count = count(|constraint| matches!(constraint, Constraint::House(_)));
        let pair_count = count(|constraint| matches!(constraint, Constraint::Pair(..)));
        let (mut houses, mut pairs) =
            (Vec::with_capacity(house_count), Vec::with_capacity(pair_count));
        let mut others = Vec::with_capacity(network.constraints.len() - house_count - pair_count);
        for constraint in &network.constraints {
            match *constraint {
                Constraint::House(cells) => houses.push(cells.of(&network.cells)),
                Constraint::Pair(cells, relation) => pairs.push((cells, relation)),
                _ => others.push((constraint, network.scope(constraint), 0)),
            }
        }
        let (permuted_houses, permuted_pairs) = Default::default();
        let mut sorted =
            Self { network, level, houses, pairs, others, permuted_houses, permuted_pairs };
        if sorted.houses.len() >= MIN_PERMUTED
            && network.domains.len() <= permuted::MAX_CELLS
            && dispatch!(level, simd => has_wide_permutes(simd))
        {
            sorted.permute();
        }
        sorted
    }

    /// Hands the houses, and the pairs of each common relation, to [`permuted`].
    fn permute(&mut self) {
        let batches = self.houses.chunks(LANES);
        self.permuted_houses
            .extend(batches.map(|batch| permuted::Houses::new(batch, self.network.side)));
        self.houses.clear();
        let mut next = 0;
        while next + MIN_PERMUTED <= self.pairs.len() {
            let relation = self.pairs[next].1;
            let alike = self.pairs[next..].iter().filter(|pair| pair.1 == relation);
            if matches!(relation, Relation::SumsTo(_)) || alike.clone().count() < MIN_PERMUTED {
                next += 1;
                continue;
            }
            let (table, cells) = (self.network.table(relation), alike.map(|pair| pair.0));
            self.permuted_pairs.push(permuted::Pairs::new(relation, table, cells));
            self.pairs.retain(|pair| pair.1 != relation);
        }
    }

    /// Propagates one board to a fixed point. False if that leaves a cell with no candidate.
    pub(crate) fn run(&mut self, masks: &mut [u16]) -> bool {
        masks.iter_mut().zip(&self.network.domains).for_each(|(mask, domain)| *mask &= domain);
        self.others.iter_mut().for_each(|(_, _, checksum)| *checksum = u32::MAX);
        if self.permuted_houses.is_empty() {
            dispatch!(self.level, simd => self.run_gathering(simd, masks))
        } else {
            dispatch!(self.level, simd => self.run_permuting(simd, masks))
        }
    }

    #[inline(always)]
    fn run_gathering<S: Simd>(&mut self, simd: S, masks: &mut [u16]) -> bool {
        let mut places = [u16x32::splat(simd, 0); MAX_SIDE];
        let (mut open_pairs, mut checksum) = (self.pairs.len(), summary(masks).0);
        loop {
            self.narrow_one_by_one(&mut open_pairs, masks);
            for batch in self.houses.chunks(LANES) {
                // A constant side unrolls the loops.
                match self.network.side {
                    9 => narrow_houses(batch, &mut places[..9], masks),
                    side => narrow_houses(batch, &mut places[..side], masks),
                }
            }
            let (after, is_alive) = summary(masks);
            if !is_alive || std::mem::replace(&mut checksum, after) == after {
                return is_alive;
            }
        }
    }

    #[inline(always)]
    fn run_permuting<S: Simd>(&mut self, simd: S, masks: &mut [u16]) -> bool {
        if !has_wide_permutes(simd) {
            unreachable!("nothing is permuted on this processor");
        }
        let (mut board, mut open_pairs): (permuted::Board, _) = ([[1; _]; _], self.pairs.len());
        board.as_flattened_mut()[..masks.len()].copy_from_slice(masks);
        let is_alive = loop {
            let (before, mut holds) = (board, true);
            self.narrow_one_by_one(&mut open_pairs, board.as_flattened_mut());
            for pairs in &self.permuted_pairs {
                pairs.narrow(simd, &mut board);
            }
            for houses in &self.permuted_houses {
                holds &= houses.narrow(simd, &mut board);
            }
            let (has_changed, has_empty_cell) = permuted::compare(simd, &before, &board);
            if !holds || has_empty_cell || !has_changed {
                break holds && !has_empty_cell;
            }
        };
        masks.copy_from_slice(&board.as_flattened()[..masks.len()]);
        is_alive
    }

    /// Runs the first `open_pairs` pairs, and the other constraints whose cells have changed.
    #[inline(always)]
    fn narrow_one_by_one(&mut self, open_pairs: &mut usize, masks: &mut [u16]) {
        // A pair that was placed before its propagator ran has nothing more to say.
        for index in 0..std::mem::take(open_pairs) {
            let (cells, relation) = self.pairs[index];
            let is_placed =
                masks[usize::from(cells[0])].is_single() & masks[usize::from(cells[1])].is_single();
            pair::narrow(self.network.table(relation), cells, relation, masks);
            self.pairs.swap(*open_pairs, index);
            *open_pairs += usize::from(!is_placed);
        }
        for (constraint, cells, last_checksum) in &mut self.others {
            let checksum = cells.iter().map(|&cell| u32::from(masks[usize::from(cell)])).sum();
            if std::mem::replace(last_checksum, checksum) != checksum {
                self.network.apply(constraint, masks);
            }
        }
    }
}

#[inline(always)]
fn has_wide_permutes<S: Simd>(_: S) -> bool {
    S::u16s::LEN == LANES
}

/// The sum of the masks, and whether each has a candidate. Masks only lose bits, so the sum
/// changes whenever one of them does.
#[inline(always)]
fn summary(masks: &[u16]) -> (u32, bool) {
    let (mut checksum, mut least) = (0, u16::MAX);
    for &mask in masks {
        checksum += u32::from(mask);
        least = least.min(mask);
    }
    (checksum, least != 0)
}

/// Gathers one house into each lane of `places`, propagates them all, and scatters them back.
#[inline(always)]
fn narrow_houses<L: Lanes>(houses: &[&[Cell]], places: &mut [L], masks: &mut [u16]) {
    let side = places.len();
    for (lane, house) in houses.iter().enumerate() {
        for (place, &cell) in places.iter_mut().zip(&house[..side]) {
            place.lanes()[lane % LANES] = masks[usize::from(cell)];
        }
    }
    let mut before = [places[0]; MAX_SIDE];
    before[..side].copy_from_slice(places);
    distinct::house(&PLACES[..side], places);
    let mut changed = !places[0].equals(before[0]);
    for (place, &before) in places.iter().zip(&before) {
        changed = changed | !place.equals(before);
    }
    for lane in search_kit::bits(u64::from(L::bits(changed)) & search_kit::first_bits(houses.len()))
    {
        for (place, &cell) in places.iter_mut().zip(&houses[lane][..side]) {
            masks[usize::from(cell)] &= place.lanes()[lane % LANES];
        }
    }
}
