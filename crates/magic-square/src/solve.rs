//! Solving: refuse what is plainly impossible, construct what is empty, and search for the rest.

use std::ops::ControlFlow;

use grid_core::{Backtracker, Budget, Engine, Limits, Outcome, Stop};
use search_kit::Rng;

use crate::precheck::Precheck;
use crate::search::{self, Residual, Wanted};
use crate::{MagicSquare, Numbers, Variant, construct, lattice, obstacle};

/// With more blanks than this, last blanks are written in and each line's reach is tested before
/// any engine starts. A smaller search would notice the time, and finds these things by itself.
const MANY_BLANKS: usize = 200;

/// What a square of listed numbers comes to before any search.
pub(crate) enum Prepared<'a> {
    Unsolvable,
    Full(&'a MagicSquare),
    Open(Residual<'a>),
}

impl MagicSquare {
    /// A solution; `None` is a proof that there is none.
    ///
    /// With [`Numbers::Any`] a solution may hold numbers beyond [`MAX_NUMBER`](Self::MAX_NUMBER),
    /// though its lines never overflow. Such a square is also the one exception to the proof: it
    /// gives `None` if its solution needs numbers whose lines would overflow, or if the working
    /// outgrows the memory of a search. [`solve_within`](Self::solve_within) tells these apart.
    #[must_use]
    pub fn solve(&self) -> Option<Self> {
        self.solve_within(&Limits::new()).solution()
    }

    /// Like [`solve`](Self::solve), but it may be stopped.
    pub fn solve_within(&self, limits: &Limits) -> Outcome<Self> {
        self.find_other(None, &mut Budget::new(limits)).into()
    }

    /// A solution other than `known`. If `known` is a solution, "unsolvable" proves it unique.
    pub fn solve_other_within(&self, known: &Self, limits: &Limits) -> Outcome<Self> {
        self.find_other(Some(known), &mut Budget::new(limits)).into()
    }

    fn find_other(&self, known: Option<&Self>, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        if budget.limits().engine() != Engine::Backtrack || *self.numbers() == Numbers::Any {
            return self.find(known, budget);
        }
        let (backtracker, limits) = (Backtracker::new(self.rules()), budget.limits());
        let found = match known {
            Some(known) => backtracker.solve_other_within(self.grid(), known.grid(), limits),
            None => backtracker.solve_within(self.grid(), limits),
        };
        found.map(|grid| self.with_cells(grid.cells().to_vec())).settled()
    }

    /// A solution other than `known`, by the fast engines.
    pub(crate) fn find(
        &self,
        known: Option<&Self>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        budget.spend(1)?;
        let is_new = |square: &Self| known.is_none_or(|known| known.grid() != square.grid());
        let Ok(precheck) = self.precheck() else { return Ok(None) };
        let Some(precheck) = precheck else {
            return match lattice::solve(self, budget)? {
                Some(solution) if !is_new(&solution.square) => solution.other(),
                solution => Ok(solution.map(|solution| solution.square)),
            };
        };
        if let Some(square) = construct::around_givens(self, &precheck, is_new) {
            return Ok(Some(square));
        }
        let mut rng = Rng::new(known.is_some().into());
        let wanted = if known.is_some() { Wanted::More } else { Wanted::First };
        self.search(precheck, wanted, &mut rng, budget, is_new)
    }

    /// The first solution that the engines find and `accept` takes.
    pub(crate) fn search(
        &self,
        precheck: Precheck,
        wanted: Wanted,
        rng: &mut Rng,
        budget: &mut Budget,
        mut accept: impl FnMut(&Self) -> bool,
    ) -> Result<Option<Self>, Stop> {
        let mut settled = None;
        let residual = match self.prepare(precheck, &mut settled) {
            Prepared::Unsolvable => return Ok(None),
            Prepared::Full(square) => return Ok(accept(square).then(|| square.clone())),
            Prepared::Open(residual) => residual,
        };
        search::find(&residual, wanted, rng, budget, |answer| {
            let square = residual.completed(&answer);
            debug_assert!(square.check().is_valid());
            if accept(&square) { ControlFlow::Break(square) } else { ControlFlow::Continue(()) }
        })
    }

    /// Gets a square ready for the engines. If numbers are written in first, `settled` keeps it.
    pub(crate) fn prepare<'a>(
        &'a self,
        mut precheck: Precheck,
        settled: &'a mut Option<Self>,
    ) -> Prepared<'a> {
        let blanks: usize = precheck.tally.blanks[..self.order()].iter().sum();
        let has_singles = blanks > MANY_BLANKS && precheck.tally.blanks.contains(&1);
        let mut square = self;
        if has_singles || self.variant() == Variant::Associative {
            let Some(written) = self.with_last_blanks(&mut precheck) else {
                return Prepared::Unsolvable;
            };
            square = settled.insert(written);
            let Ok(Some(again)) = square.precheck() else { return Prepared::Unsolvable };
            precheck = again;
        }
        let pool = precheck.stock.left();
        if pool.is_empty() {
            return Prepared::Full(square);
        }
        if blanks > MANY_BLANKS && obstacle::is_out_of_reach(square, &precheck, &pool) {
            return Prepared::Unsolvable;
        }
        Residual::new(square, &precheck.tally, pool, precheck.sum)
            .map_or(Prepared::Unsolvable, Prepared::Open)
    }

    /// This square with the last blank of every line, and of every pair, written in for as long
    /// as there is one. `None` if one of them needs a number that is not left.
    fn with_last_blanks(&self, precheck: &mut Precheck) -> Option<Self> {
        let (lines, mut cells) = (self.lines(), self.cells().to_vec());
        let Precheck { tally, stock, sum } = precheck;
        let is_paired = self.variant() == Variant::Associative;
        let pair = is_paired.then(|| 2 * *sum / self.order() as i64);
        let partner =
            |cell: usize, number: i64| Some((self.cells().len() - 1 - cell, pair? - number));
        let givens = self.cells().iter().enumerate();
        let mut due: Vec<(usize, i64)> =
            givens.filter_map(|(cell, &given)| partner(cell, given?)).collect();
        due.extend(pair.filter(|_| cells.len() % 2 == 1).map(|pair| (cells.len() / 2, pair / 2)));
        let mut short: Vec<usize> = (0..lines.count()).collect();
        loop {
            while let Some((cell, number)) = due.pop() {
                if cells[cell].is_some() {
                    continue;
                }
                cells[cell] = Some(stock.take(number).then_some(number)?);
                due.extend(partner(cell, number));
                for line in lines.through(cell) {
                    tally.totals[line] += number;
                    tally.blanks[line] -= 1;
                    short.extend((tally.blanks[line] == 1).then_some(line));
                }
            }
            let Some(line) = short.pop() else { return Some(self.with_cells(cells)) };
            if tally.blanks[line] == 1 {
                let last = lines.cells(line).find(|&cell| cells[cell].is_none());
                due.extend(last.map(|cell| (cell, *sum - tally.totals[line])));
            }
        }
    }
}
