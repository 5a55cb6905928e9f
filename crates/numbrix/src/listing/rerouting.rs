//! Every other route for one long gap of a solution, by depth-first search.
//!
//! The SAT search is slow to fill a wide open area, and a long gap is one. This search starts at
//! the known route and takes it back step by step, so it works on the smallest areas first. A step
//! is refused if it cuts the open cells in two, or leaves a dead end that the path cannot end in.

use grid_core::{Budget, Stop};

use crate::map::{Gap, Map, Path};

pub(super) struct Rerouting {
    map: Map,
    path: Path,
    /// The places in `path` of the cell that the route starts from, and then of its own cells.
    places: Vec<usize>,
    /// The spot that the route must end beside, if any.
    target: Option<usize>,
    /// For each cell of the route so far, a bit for each direction that has been tried from it.
    tried: Vec<u8>,
    is_open: Vec<bool>,
    /// For each spot, the last flood fill that reached it.
    reached: Vec<u64>,
    fills: u64,
}

impl Rerouting {
    pub(super) fn new(map: &Map, gap: &Gap, path: Path) -> Self {
        let (first, last) = (gap.first - 1, gap.last() - 1);
        let (places, target): (Vec<_>, _) = match (gap.before, gap.after) {
            (Some(_), after) => ((first - 1..=last).collect(), after),
            (None, Some(_)) => ((first..=last + 1).rev().collect(), None),
            (None, None) => ((first..=last).collect(), None),
        };
        let taken = |pair: &[usize]| {
            let direction =
                map.around(path[pair[0]].into()).position(|it| it == path[pair[1]].into());
            direction.map_or(0, |direction| 1 << direction)
        };
        let tried = places.windows(2).map(taken).chain([0]).collect();
        let (is_open, reached) = (vec![false; map.tiles.len()], vec![0; map.tiles.len()]);
        Self { map: map.clone(), path, places, target, tried, is_open, reached, fills: 0 }
    }

    /// The numbers that it moves.
    pub(super) fn numbers(&self) -> std::ops::RangeInclusive<u32> {
        let ends = [self.places[1], self.places[self.places.len() - 1]].map(|it| it as u32 + 1);
        ends[0].min(ends[1])..=ends[0].max(ends[1])
    }

    /// The whole path with the next route; `None` if there are no more.
    pub(super) fn next(&mut self, budget: &mut Budget) -> Result<Option<&Path>, Stop> {
        while let Some(depth) = self.tried.len().checked_sub(1) {
            let here = usize::from(self.path[self.places[depth]]);
            let is_new = |&(way, next): &(usize, usize)| {
                self.tried[depth] >> way & 1 == 0 && self.is_open[next]
            };
            let Some((way, next)) = self.map.around(here).enumerate().find(is_new) else {
                self.tried.pop();
                self.is_open[here] = true;
                continue;
            };
            let left = self.places.len() - depth - 2;
            budget.spend(1 + left as u64)?;
            self.tried[depth] |= 1 << way;
            self.is_open[next] = false;
            if !self.may_finish(next, left) {
                self.is_open[next] = true;
                continue;
            }
            self.path[self.places[depth + 1]] = next as u16;
            self.tried.push(0);
            if left == 0 {
                return Ok(Some(&self.path));
            }
        }
        Ok(None)
    }

    /// Whether a route at `head` might still visit the open cells, of which there are `left`.
    fn may_finish(&mut self, head: usize, left: usize) -> bool {
        self.fills += 1;
        let (mut pending, mut found, mut dead_ends) = (vec![head], 0, 0);
        let mut reaches_target = self.target.is_none();
        while let Some(spot) = pending.pop() {
            let mut ways = 0;
            for next in self.map.around(spot) {
                let is_target = Some(next) == self.target;
                reaches_target |= is_target && (spot != head || left == 0);
                ways += usize::from(self.is_open[next] || next == head || is_target);
                if self.is_open[next]
                    && std::mem::replace(&mut self.reached[next], self.fills) != self.fills
                {
                    pending.push(next);
                    found += 1;
                }
            }
            dead_ends += usize::from(spot != head && ways < 2);
        }
        found == left && reaches_target && dead_ends <= usize::from(self.target.is_none())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use grid_core::Limits;

    use super::*;
    use crate::{Moves, Numbrix};

    #[test]
    fn its_routes_agree_with_the_count() {
        let boards = [
            "1 . . . / . . . . / . . . . / . . . .",
            ". . . . / . . . . / . . . 12",
            "1 . . / . . . / . . 9",
        ];
        for (text, moves) in
            boards.into_iter().zip([Moves::Orthogonal, Moves::Orthogonal, Moves::King])
        {
            let board = text.parse::<Numbrix>().unwrap().with_moves(moves);
            let (map, limits) = (Map::new(&board).unwrap(), Limits::new());
            let first = Map::new(&board.solve().unwrap()).unwrap().givens;
            let (mut search, mut all) =
                (Rerouting::new(&map, &map.gaps[0], first.clone()), BTreeSet::from([first]));
            while let Some(path) = search.next(&mut Budget::new(&limits)).unwrap() {
                assert!(
                    board.filled(map.grid(path)).check().is_valid() && all.insert(path.clone())
                );
            }
            assert_eq!(board.count(), all.len() as u64);
        }
    }
}
