//! Listing every solution, with the bitboard search where it fits and otherwise the SAT search.
//! On a large board with a long gap, the other routes of that gap come first.

mod rerouting;

use grid_core::{Budget, Limits, Solutions, Stop};
use search_kit::listing::{self, Enumeration};
use search_kit::portfolio::{Enumerator, Event};

use crate::map::{Gap, Map, Path};
use crate::sat::SatSearch;
use crate::{Numbrix, bitboard, obstacle};
use rerouting::Rerouting;

/// A gap with this many numbers is rerouted. A shorter one is no trouble to the SAT search.
const LONG_GAP: usize = 64;

impl Numbrix {
    /// Every solution, each once. A path and its reverse are two.
    pub fn solutions(&self) -> Solutions<Self> {
        self.solutions_within(&Limits::new())
    }

    /// Like [`solutions`](Self::solutions), but it may be stopped or end at a number of them.
    pub fn solutions_within(&self, limits: &Limits) -> Solutions<Self> {
        let board = self.clone();
        let build = move |grid| board.with_grid(grid).ok();
        if self.needs_backtracker(limits) {
            return Solutions::by_backtracking(self.grid(), limits, self.rules(), build);
        }
        let all = listing::solutions(self, limits, enumeration);
        let map = Map::new(self).filter(|map| !bitboard::fits(map));
        let gap = map.as_ref().and_then(|map| map.gaps.iter().copied().max_by_key(|gap| gap.size));
        match map.zip(gap).filter(|(_, gap)| gap.size >= LONG_GAP) {
            Some((map, gap)) => {
                Solutions::new(self.grid(), limits, self.rerouting_first(map, gap, all), build)
            }
            None => all,
        }
    }

    /// A search for one solution, then for the other routes of its `gap`, and then for those of
    /// `all` that differ from it elsewhere.
    fn rerouting_first(
        &self,
        map: Map,
        gap: Gap,
        all: Solutions<Self>,
    ) -> impl FnMut(&mut [u32], &mut Budget) -> Result<bool, Stop> + use<> {
        let (board, mut all) = (self.clone(), all.into_search());
        let mut state: Option<(Self, Rerouting)> = None;
        move |cells, budget| {
            let Some((first, rerouting)) = &mut state else {
                let Some(first) = board.find(None, budget)? else { return Ok(false) };
                cells.copy_from_slice(first.cells());
                let path = Map::new(&first).expect("a solution has no number twice").givens;
                state = Some((first, Rerouting::new(&map, &gap, path)));
                return Ok(true);
            };
            if let Some(path) = rerouting.next(budget)? {
                cells.copy_from_slice(map.grid(path).cells());
                return budget.spend(cells.len() as u64 / 8).map(|()| true);
            }
            let moved = rerouting.numbers();
            while all(cells, budget)? {
                if first
                    .cells()
                    .iter()
                    .zip(&*cells)
                    .any(|(was, now)| was != now && !moved.contains(was))
                {
                    return Ok(true);
                }
            }
            Ok(false)
        }
    }
}

fn enumeration(board: &Numbrix, budget: &mut Budget) -> Result<Option<Enumeration<u32>>, Stop> {
    let Some(map) = Map::new(board) else { return Ok(None) };
    if obstacle::find(&map, budget)?.is_some() {
        return Ok(None);
    }
    let mut engine: Box<dyn Enumerator<Solution = Path> + Send> =
        bitboard::enumerator(&map, budget.limits().engine(), 0)
            .unwrap_or_else(|| Box::new(SatSearch::owning(map.clone())));
    let mut reverse: Option<Path> = None;
    Ok(Some(Box::new(move |cells, until, budget| {
        let path = match reverse.take() {
            Some(path) => path,
            None => match engine.advance(until, budget)? {
                Event::Found => {
                    let path = engine.solution();
                    reverse = map.is_halved().then(|| path.iter().rev().copied().collect());
                    path
                }
                event => return Ok(event),
            },
        };
        cells.copy_from_slice(map.grid(&path).cells());
        Ok(Event::Found)
    })))
}
