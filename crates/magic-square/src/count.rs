//! Counting solutions, on as many threads as are allowed.
//!
//! A count that does not end at once is cut into jobs by writing every unused number into the
//! first blanks in turn. A square with far more solutions than can be visited is not enumerated at
//! all: different solutions are sampled from the fast engines, for a lower bound.

mod five;
mod total;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use grid_core::{Backtracker, Budget, Count, Engine, Limits, Stop};
use search_kit::Rng;

use crate::search::{self, Residual};
use crate::solve::Prepared;
use crate::{MagicSquare, lattice};
use total::SharedCount;

/// A count is tried in one piece for this many steps before it is cut into jobs. More spares a
/// short count the setting up, and is wasted on a long one.
const WORK_IN_ONE_PIECE: u64 = 3_000_000;

/// Jobs fix two blanks if there are at most this many, and else one. More jobs share out better,
/// but each has to be set up.
const MAX_FOR_TWO_BLANKS: usize = 36;

/// Natural logarithms of an expected number of solutions: one that no search will ever visit, and
/// the margin over the number wanted at which sampling is quicker than enumerating.
const LN_TOO_MANY: f32 = 60.0;
const LN_SAMPLING_MARGIN: f32 = 15.0;

/// Sampled solutions are told apart by a hash each, and no more than this many are kept. A
/// collision can only lower the bound.
const MAX_SAMPLED: usize = 1 << 22;

impl MagicSquare {
    /// How many solutions there are. Rotations and reflections count as different.
    pub fn count(&self) -> Count {
        self.count_within(&Limits::new())
    }

    /// Like [`count`](Self::count), but it may be stopped or end at a number of solutions.
    /// A long count uses the threads that `limits` allow, and reports its progress.
    pub fn count_within(&self, limits: &Limits) -> Count {
        let budget = &mut Budget::new(limits);
        let total = SharedCount {
            found: AtomicU64::new(0),
            enough: limits.solutions().unwrap_or(u64::MAX),
        };
        let mut settled = None;
        let outcome = match self.precheck() {
            Err(_) => Ok(()),
            Ok(None) => match lattice::count(self, budget) {
                Ok(count) => return count.capped(limits.solutions()),
                Err(stop) => Err(stop),
            },
            Ok(Some(_)) if limits.engine() == Engine::Backtrack => {
                return Backtracker::new(self.rules()).count_within(self.grid(), limits);
            }
            Ok(Some(precheck)) => match five::OrderFive::of(self, &precheck) {
                Some(order_five) => order_five.count(&total, budget),
                None => match self.prepare(precheck, &mut settled) {
                    Prepared::Unsolvable => Ok(()),
                    Prepared::Full(_) => return Count::exact(1).capped(limits.solutions()),
                    Prepared::Open(residual) => count_residual(&residual, &total, budget),
                },
            },
        };
        match (total.found.into_inner(), outcome) {
            (found, Err(stop)) if found < total.enough => Count::stopped(found, stop),
            (found, _) => Count::exact(found).capped(limits.solutions()),
        }
    }
}

fn count_residual(
    residual: &Residual,
    total: &SharedCount,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let ln_solutions = search::ln_expected_solutions(residual);
    let wanted = (total.enough.ilog2() + 1) as f32 * std::f32::consts::LN_2;
    let is_sampled = ln_solutions > LN_TOO_MANY
        || (ln_solutions > wanted + LN_SAMPLING_MARGIN && total.enough < MAX_SAMPLED as u64);
    // Each way of counting starts from 0, and the best lower bound is kept if they all stop.
    let mut sampled = 0;
    if is_sampled {
        sample(residual, total, budget)?;
        if total.add(0).is_break() {
            return Ok(());
        }
        sampled = total.found.swap(0, Ordering::Relaxed);
    }
    let until = budget.spent().saturating_add(WORK_IN_ONE_PIECE);
    let mut outcome = enumerate(residual, until, total, budget);
    if outcome == Ok(false) && total.add(0).is_continue() {
        sampled = sampled.max(total.found.swap(0, Ordering::Relaxed));
        outcome = in_jobs(residual, total, budget).map(|()| true);
    }
    total.found.fetch_max(sampled, Ordering::Relaxed);
    outcome.map(drop)
}

/// Adds different solutions until there are enough, or too many to keep, or no more.
fn sample(residual: &Residual, total: &SharedCount, budget: &mut Budget) -> Result<(), Stop> {
    let (mut seen, hasher) = (HashSet::new(), BuildHasherDefault::<DefaultHasher>::default());
    let add_if_new = |answer: Vec<i64>| {
        total.add(seen.insert(hasher.hash_one(answer)).into())?;
        if seen.len() < MAX_SAMPLED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    search::find(residual, search::Wanted::More, &mut Rng::new(0), budget, add_if_new).map(drop)
}

/// Adds solutions one by one, a batch at a time so that threads seldom meet at the total.
fn enumerate(
    residual: &Residual,
    until: u64,
    total: &SharedCount,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let (batch, mut held) = ((total.enough / 1024).clamp(1, 1024), 0);
    let outcome = search::enumerate(residual, until, budget, || {
        held += 1;
        if held < batch { ControlFlow::Continue(()) } else { total.add(std::mem::take(&mut held)) }
    });
    let _ = total.add(held);
    outcome
}

fn in_jobs(residual: &Residual, total: &SharedCount, budget: &mut Budget) -> Result<(), Stop> {
    let square = residual.square;
    if square.obstacle_within(budget)?.is_some() {
        return Ok(());
    }
    let mut numbers: Vec<i64> = residual.unused_numbers().collect();
    numbers.dedup();
    let mut blanks: Vec<usize> =
        (0..square.cells().len()).filter(|&c| square.cells()[c].is_none()).collect();
    let crowding = |&cell: &usize| {
        let lengths = residual.lines.through(cell).map(|line| residual.blanks[line]);
        (lengths.clone().min(), usize::MAX - lengths.count())
    };
    blanks.sort_by_key(crowding);
    blanks.truncate(if residual.pool.len() <= MAX_FOR_TWO_BLANKS { 2 } else { 1 });
    let worker = |mut job: usize, budget: &mut Budget| {
        budget.spend(square.cells().len() as u64)?;
        let mut cells = square.cells().to_vec();
        for &blank in &blanks {
            cells[blank] = Some(numbers[job % numbers.len()]);
            job /= numbers.len();
        }
        let (part, mut settled) = (square.with_cells(cells), None);
        let Ok(Some(precheck)) = part.precheck() else { return Ok(()) };
        match part.prepare(precheck, &mut settled) {
            Prepared::Unsolvable => {}
            Prepared::Full(_) => _ = total.add(1),
            Prepared::Open(residual) => _ = enumerate(&residual, u64::MAX, total, budget)?,
        }
        Ok(())
    };
    let threads = budget.limits().threads().min(search::max_threads(residual));
    let limits = budget.remaining().with_threads(threads);
    total.run_jobs(numbers.len().pow(blanks.len() as u32), &Budget::new(&limits), || worker)
}
