//! Listing every solution, with the bitboard search where it fits and otherwise the SAT search.

use grid_core::{Budget, Limits, Solutions, Stop};
use search_kit::listing::{self, Lister};
use search_kit::portfolio::{Enumerator, Event};

use crate::map::{Map, Path};
use crate::sat::SatSearch;
use crate::{Numbrix, bitboard, obstacle};

impl Numbrix {
    /// Every solution, each once. A path and its reverse are two.
    pub fn solutions(&self) -> Solutions<Self> {
        self.solutions_within(&Limits::new())
    }

    /// Like [`solutions`](Self::solutions), but it may be stopped or end at a number of them.
    pub fn solutions_within(&self, limits: &Limits) -> Solutions<Self> {
        if !self.needs_backtracker(limits) {
            return listing::solutions(self, limits, lister);
        }
        let board = self.clone();
        let build = move |grid| board.with_grid(grid).ok();
        Solutions::by_backtracking(self.grid(), limits, self.rules(), build)
    }
}

fn lister(board: &Numbrix, budget: &mut Budget) -> Result<Option<Lister<u32>>, Stop> {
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
