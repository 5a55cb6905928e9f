//! Handing a board to the search that suits it.

use std::ops::ControlFlow;

use grid_core::{Backtracker, Budget, Count, Engine, Grid, Limits, Outcome, Solutions, Stop};
use sudoku_family::{Board, Kind};

use crate::board::VariantSudoku;
use crate::clue::GlobalRule;
use crate::network::Network;
use crate::search::{Searcher, Visitor};

/// The most solutions that a listing finds ahead. Each pause empties the lanes of the search.
const MAX_BATCH: usize = 1024;

impl VariantSudoku {
    /// A solution. `None` is a proof that there is none.
    pub fn solve(&self) -> Option<Self> {
        self.solve_within(&Limits::new()).solution()
    }

    /// A solution, unless `limits` stop the search first.
    pub fn solve_within(&self, limits: &Limits) -> Outcome<Self> {
        match self.classic() {
            Some(board) => {
                board.solve_within(limits).map(|found| self.with_solution(found.grid().clone()))
            }
            None => self.find(None, limits),
        }
    }

    /// A solution other than `known`. `Unsolvable` proves that there is no other.
    pub fn solve_other_within(&self, known: &Self, limits: &Limits) -> Outcome<Self> {
        let classic = self
            .classic()
            .and_then(|board| Some((board.with_grid(known.grid.clone()).ok()?, board)));
        match classic {
            Some((known, board)) => board
                .solve_other_within(&known, limits)
                .map(|found| self.with_solution(found.grid().clone())),
            None => self.find(Some(&known.grid), limits),
        }
    }

    /// The number of solutions.
    pub fn count(&self) -> Count {
        self.count_within(&Limits::new())
    }

    /// The number of solutions, as far as `limits` allow.
    pub fn count_within(&self, limits: &Limits) -> Count {
        if let Some(board) = self.classic() {
            return board.count_within(limits);
        }
        if limits.engine() == Engine::Backtrack {
            return Backtracker::new(self.rules()).count_within(&self.grid, limits);
        }
        let (enough, mut found) = (limits.solutions().unwrap_or(u64::MAX), 0);
        let end = self.search(limits, &mut |_| {
            found += 1;
            if found < enough { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        match end {
            Ok(ControlFlow::Continue(())) => Count::exact(found),
            Ok(ControlFlow::Break(())) => Count::at_least(found),
            Err(stop) => Count::stopped(found, stop),
        }
    }

    /// Every solution, one after another, in constant memory.
    pub fn solutions_within(&self, limits: &Limits) -> Solutions<Self, u32> {
        let board = self.clone();
        if let Some(classic) = self.classic() {
            let solutions = grid_core::Puzzle::solutions_within(&classic, limits);
            return solutions.wrapped(move |found| board.with_solution(found.grid().clone()));
        }
        let build = move |grid| board.with_grid(grid).ok();
        if limits.engine() == Engine::Backtrack {
            return Solutions::by_backtracking(&self.grid, limits, self.rules(), build);
        }
        let (rules, mut network, mut searcher) =
            (self.rules.clone(), Network::default(), Searcher::default());
        rules.constrain(&mut network);
        searcher.start(&rules.masks(&self.grid));
        let (mut found, mut batch) = (Vec::new(), 1);
        let search = move |cells: &mut [u32], budget: &mut Budget| {
            if found.is_empty() {
                let room = batch * cells.len();
                batch = MAX_BATCH.min(2 * batch);
                let end = searcher.resume(&network, budget, &mut |masks| {
                    found.extend_from_slice(masks);
                    if found.len() < room {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                });
                // What was found before a stop is still listed.
                if found.is_empty() {
                    return end.map(|_| false);
                }
            }
            let last = found.len() - cells.len();
            rules.write(&found[last..], cells);
            found.truncate(last);
            Ok(true)
        };
        Solutions::new(&self.grid, limits, search, build)
    }

    /// The same board for the classic kernels, if it has no rule that they lack. Their shortcuts
    /// swap digits, which is sound only then.
    pub(crate) fn classic(&self) -> Option<Board> {
        let rules = &*self.rules;
        let kind = match rules.global_rules[..] {
            [] => Kind::Sudoku,
            [GlobalRule::Diagonals] => Kind::XSudoku,
            _ => return None,
        };
        let is_plain = rules.clues.is_empty()
            && rules.candidates.is_none()
            && rules.layout.regions.is_none()
            && rules.layout.cell_count() == self.side() * self.side();
        let boxes = self.boxes().filter(|_| is_plain)?;
        let board = Board::from_grid(kind, self.grid.clone()).ok()?.with_boxes(boxes).ok()?;
        board.with_alphabet(self.alphabet().clone()).ok()
    }

    fn find(&self, other_than: Option<&Grid>, limits: &Limits) -> Outcome<Self> {
        if limits.engine() == Engine::Backtrack {
            let solver = Backtracker::new(self.rules());
            let outcome = match other_than {
                Some(known) => solver.solve_other_within(&self.grid, known, limits),
                None => solver.solve_within(&self.grid, limits),
            };
            return outcome.map(|grid| self.with_solution(grid));
        }
        let mut found = None;
        let end = self.search(limits, &mut |masks| {
            found = Some(self.with_masks(masks)).filter(|found| Some(&found.grid) != other_than);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        end.map(|_| found).into()
    }

    /// Shows `visit` each solution once, as masks, until it breaks off.
    pub(crate) fn search(&self, limits: &Limits, visit: Visitor) -> Result<ControlFlow<()>, Stop> {
        let (budget, mut network) = (&mut Budget::new(limits), Network::default());
        self.rules.constrain(&mut network);
        Searcher::default().run(&network, &self.rules.masks(&self.grid), budget, visit)
    }

    fn with_solution(&self, grid: Grid) -> Self {
        Self { rules: self.rules.clone(), grid }
    }
}
