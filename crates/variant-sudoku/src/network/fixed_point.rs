//! Propagating a single board to a fixed point. Here the lanes of a vector are its houses.

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use super::{Constraint, Network, distinct, pair};
use crate::digits::MAX_SIDE;
use crate::lanes::Lanes;
use crate::layout::Cell;

const LANES: usize = 32;
const PLACES: [Cell; MAX_SIDE] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

impl Network {
    /// Propagates one board to a fixed point. False if that leaves a cell with no candidate.
    pub(crate) fn propagate(&self, masks: &mut [u16]) -> bool {
        self.propagate_on(Level::new(), masks)
    }

    /// [`propagate`](Self::propagate), with these vector instructions.
    pub(crate) fn propagate_on(&self, level: Level, masks: &mut [u16]) -> bool {
        dispatch!(level, simd => self.fixed_point(u16x32::splat(simd, 0), masks))
    }

    #[inline(always)]
    fn fixed_point<L: Lanes>(&self, zero: L, masks: &mut [u16]) -> bool {
        // Masks only lose bits, so a sum of them changes whenever one of them does.
        let mut checksum = 0;
        for (mask, domain) in masks.iter_mut().zip(&self.domains) {
            *mask &= domain;
            checksum += u32::from(*mask);
        }
        let count = |test: fn(&&Constraint) -> bool| self.constraints.iter().filter(test).count();
        let mut houses =
            Vec::with_capacity(count(|constraint| matches!(constraint, Constraint::House(_))));
        let mut pairs =
            Vec::with_capacity(count(|constraint| matches!(constraint, Constraint::Pair(..))));
        let mut others = Vec::with_capacity(
            self.constraints.len().saturating_sub(houses.capacity() + pairs.capacity()),
        );
        for constraint in &self.constraints {
            match *constraint {
                Constraint::House(cells) => houses.push(cells.of(&self.cells)),
                Constraint::Pair(cells, relation) => pairs.push((cells, relation)),
                _ => others.push((constraint, self.scope(constraint), u32::MAX)),
            }
        }
        let mut places = [zero; MAX_SIDE];
        loop {
            // A pair that was placed before its propagator ran has nothing more to say.
            let mut kept = 0;
            for index in 0..pairs.len() {
                let (cells, relation) = pairs[index];
                let is_placed = masks[usize::from(cells[0])].is_single()
                    & masks[usize::from(cells[1])].is_single();
                pair::narrow(self.table(relation), cells, relation, masks);
                pairs[kept] = (cells, relation);
                kept += usize::from(!is_placed);
            }
            pairs.truncate(kept);
            for (constraint, cells, last_checksum) in &mut others {
                let checksum = cells.iter().map(|&cell| u32::from(masks[usize::from(cell)])).sum();
                if std::mem::replace(last_checksum, checksum) != checksum {
                    self.apply(constraint, masks);
                }
            }
            for batch in houses.chunks(LANES) {
                // A constant side unrolls the loops.
                match self.side {
                    9 => narrow_houses(batch, &mut places[..9], masks),
                    6 => narrow_houses(batch, &mut places[..6], masks),
                    side => narrow_houses(batch, &mut places[..side], masks),
                }
            }
            let (before, mut least) = (std::mem::take(&mut checksum), u16::MAX);
            for &mask in &*masks {
                checksum += u32::from(mask);
                least = least.min(mask);
            }
            if least == 0 || checksum == before {
                return least != 0;
            }
        }
    }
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
