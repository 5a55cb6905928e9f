//! Unique rectangles and loops: cells that must not all come down to the same two values.
//!
//! If every house holds two of the cells or none, and they held only those two values, the
//! values could change places and give a second solution. The search starts at a cell that has
//! only those values, and keeps adding a partner in a house that holds just one of its cells.

use super::guardians::{Conclusion, Guardians, MAX_SUBSET, Use, tell_swap, worthwhile};
use crate::Technique;
use crate::bits::{Cover, Mask, bit, is_pair, is_single, members, size};
use crate::collector::{Collector, Easiest};
use crate::context::{Context, Found};
use crate::deduction::Deduction;
use crate::marks::PencilMarks;
use crate::scale::Tenths;

/// The most cells in a loop. Longer ones are very rare, and slow to rule out on large boards.
const MAX_CELLS: usize = 14;

/// A pattern in the making.
struct Loop<'a> {
    board: &'a PencilMarks<'a>,
    pair: Mask,
    /// Each cell, with which of the two values it takes in one of the two ways to fill them.
    cells: Vec<(usize, usize)>,
    /// For each house, which of the two values its cells have taken.
    taken: Vec<Mask>,
    easiest: Easiest<'a>,
    tried: usize,
}

/// The easiest unique rectangle or loop.
pub(crate) fn find(board: &PencilMarks, context: &mut Context, collector: &Collector) -> Found {
    let taken = vec![0; board.geometry.houses().len()];
    let mut pattern = Loop {
        board,
        pair: 0,
        cells: Vec::new(),
        taken,
        easiest: Easiest::new(collector),
        tried: 0,
    };
    for cell in board.geometry.cells().filter(|&cell| is_pair(board.values(cell))) {
        pattern.pair = board.values(cell);
        pattern.grow(cell, 0);
        context.spend(5 * std::mem::take(&mut pattern.tried))?;
    }
    Ok(pattern.easiest.best)
}

impl Loop<'_> {
    fn grow(&mut self, cell: usize, colour: usize) {
        let (board, geometry) = (self.board, self.board.geometry);
        self.tried += 1;
        if geometry.houses_of(cell).any(|house| self.taken[house] & bit(colour) != 0) {
            return;
        }
        self.cells.push((cell, colour));
        geometry.houses_of(cell).for_each(|house| self.taken[house] ^= bit(colour));
        if self.is_promising() {
            let houses = self.cells.iter().flat_map(|&(cell, _)| geometry.houses_of(cell));
            let partners =
                |house| members(self.pair).fold(!0, |all, v| all & board.places(house, v));
            let lacking = houses.filter(|&house| is_single(self.taken[house]));
            match lacking.map(|house| (house, partners(house))).min_by_key(|&(_, all)| size(all)) {
                None => self.conclude(),
                Some((house, partners)) => {
                    let colour = usize::from(self.taken[house] == bit(0));
                    for next in geometry.cells_at(house, partners) {
                        // A loop is grown from the first of its cells that have no guardian.
                        let earlier = next < self.cells[0].0 && board.values(next) == self.pair;
                        if !earlier && self.cells.iter().all(|&(cell, _)| cell != next) {
                            self.grow(next, colour);
                        }
                    }
                }
            }
        }
        geometry.houses_of(cell).for_each(|house| self.taken[house] ^= bit(colour));
        self.cells.pop();
    }

    fn guardians(&self) -> impl Iterator<Item = (usize, Mask)> {
        let beyond = |&(cell, _): &(usize, usize)| (cell, self.board.values(cell) & !self.pair);
        self.cells.iter().map(beyond).filter(|&(_, values)| values != 0)
    }

    /// Guardians are of use only in two cells at most, or if they are all one value.
    fn is_promising(&self) -> bool {
        let (cells, values) =
            self.guardians().fold((0, 0), |(n, all), (_, values)| (n + 1, all | values));
        (cells <= 2 || is_single(values))
            && self.cells.len() <= MAX_CELLS
            && self.easiest.wants(self.rate().1)
    }

    fn rate(&self) -> (Technique, Tenths) {
        match self.cells.len() {
            ..=4 => (Technique::UniqueRectangle, 45),
            5..=6 => (Technique::UniqueLoop, 46),
            7..=8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        }
    }

    fn conclude(&mut self) {
        let (board, pair, guardians) =
            (self.board, self.pair, Guardians(self.guardians().collect()));
        if guardians.0.is_empty() {
            return;
        }
        let simple = guardians.plain(board).or_else(|| guardians.locked(board));
        let with_subset = || {
            (2..=MAX_SUBSET).find_map(|count| {
                let found = guardians
                    .subsets(board, count)
                    .into_iter()
                    .next()
                    .or_else(|| self.hidden(&guardians, count - 2));
                Some((found?, count as Tenths - 1))
            })
        };
        let found = simple.map(|found| (found, 0)).or_else(with_subset);
        let Some(((how, removals), surcharge)) = found else { return };
        let mut cells: Vec<usize> = self.cells.iter().map(|&(cell, _)| cell).collect();
        cells.sort_unstable();
        let (technique, tenths) = self.rate();
        self.easiest.offer(Deduction::removing(
            technique,
            tenths + surcharge,
            removals,
            move |words| {
                format!("{} {}", tell_swap(words, &cells, pair), guardians.tell(words, how))
            },
        ));
    }

    /// Two cells with guardians have room for only one of the pair, so they count as one place in
    /// a hidden subset of the pair and `others` more values.
    fn hidden(&self, guardians: &Guardians, others: usize) -> Option<Conclusion> {
        let board = self.board;
        guardians.houses(board).filter(|&(_, own)| is_pair(own)).find_map(|(house, own)| {
            let of_pair = members(self.pair).fold(0, |all, value| all | board.places(house, value));
            let conclude = |more: Mask, places: Mask| {
                let (places, values) = ((places | of_pair) & !own, more | self.pair);
                let removals = board.candidates_at(house, places, !values);
                worthwhile(Use::Hidden { house, places, values }, removals)
            };
            if others == 0 {
                return is_single(of_pair & !own).then(|| conclude(0, 0)).flatten();
            }
            let among = board.missing_values(house) & !self.pair & !guardians.values();
            let with_pair = |value| (board.places(house, value) | of_pair) & !own;
            Cover { count: others, span: others + 1 }.find(among, with_pair, conclude)
        })
    }
}
