//! Exact counting by component decomposition, and cube and conquer.
//!
//! Open cells that share no candidate in any house are independent, so the board falls into
//! *components* whose counts multiply. Clause learning enumerates each component's solutions. One
//! that takes long is split by guesses into *cubes*, which threads count separately.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use grid_core::{Budget, Count, Stop};
use num_bigint::BigUint;
use search_kit::{bits, on_threads};

use super::domains::{Domains, ROW};
use crate::learning::{Learner, SatStatus};

/// Steps that a component gets on one thread before it is split, and what was learned is lost.
const STEPS_ALONE: u64 = 5_000_000;

/// Cubes for each thread. More even out the load, and repeat more of the learning.
const CUBES_PER_THREAD: usize = 16;

/// The candidates that all threads together may hold rules for: about 100 MB.
const MAX_CANDIDATES: usize = 600_000;

/// The memory of a thread's learned clauses at their least room, in candidates.
const LEARNED_CANDIDATES: usize = 14_000;

/// Steps between looks at what other threads have found. More overshoots a limit further.
const SLICE: u64 = 100_000;

/// The solutions of `board`, of which `solution` is one, up to the budget's limit on them.
pub(super) fn count(board: &Domains, solution: &[u8], budget: &mut Budget) -> Count {
    let limit = budget.limits().solutions();
    let may_relabel = board.houses.allows_digit_swaps();
    let named = if may_relabel { cells_of_unused_values(board) } else { Vec::new() };
    let free: Vec<usize> = board.open_cells().filter(|cell| !named.contains(cell)).collect();
    let board = &board.freeing(solution, &free);
    let mut factors: Vec<u64> = (1..=named.len() as u64).collect();
    let mut product = factors.iter().copied().fold(1, u64::saturating_mul);
    for component in components(board) {
        let enough = limit.map_or(u64::MAX, |limit| limit.div_ceil(product));
        let shared = SharedCount { found: AtomicU64::new(0), enough };
        let outcome = shared.count(&board.freeing(solution, &component), budget);
        let found = shared.found.into_inner().max(1);
        factors.push(found);
        product = product.saturating_mul(found);
        match (limit, outcome) {
            (Some(limit), _) if product >= limit => return Count::at_least(limit),
            (_, Err(stop)) => return Count::stopped(product, stop),
            _ => {}
        }
    }
    exact_product(&factors).capped(limit)
}

/// Cells that hold, in some order, the values that are nowhere on the board; none if no house
/// shows which. Those values can be renamed freely, so every order has as many solutions.
fn cells_of_unused_values(board: &Domains) -> Vec<usize> {
    let houses = board.houses;
    let unused = houses.partition(ROW).fold(u64::MAX, |unused, row| unused & board.missing(row));
    let places = |house| {
        let cells = houses.cells_of(house).iter().map(|&cell| usize::from(cell));
        cells.filter(|&cell| board.candidates()[cell] & unused != 0).collect::<Vec<_>>()
    };
    let is_exact = |cells: &Vec<usize>| cells.len() == unused.count_ones() as usize;
    (0..houses.count()).map(places).find(is_exact).unwrap_or_default()
}

/// The open cells, in sets that do not affect each other, smallest first.
fn components(board: &Domains) -> Vec<Vec<usize>> {
    let (houses, candidates) = (board.houses, board.candidates());
    let mut is_seen = vec![false; candidates.len()];
    let mut components = Vec::new();
    for start in board.open_cells() {
        if std::mem::replace(&mut is_seen[start], true) {
            continue;
        }
        let mut component = vec![start];
        let mut next = 0;
        while let Some(&cell) = component.get(next) {
            next += 1;
            for &peer in houses.houses_of(cell).flat_map(|house| houses.cells_of(house)) {
                let peer = usize::from(peer);
                if candidates[peer] & candidates[cell] != 0 && !is_seen[peer] {
                    is_seen[peer] = true;
                    component.push(peer);
                }
            }
        }
        components.push(component);
    }
    components.sort_by_key(Vec::len);
    components
}

/// The solutions of one component, as threads find them.
struct SharedCount {
    found: AtomicU64,
    enough: u64,
}

impl SharedCount {
    fn count(&self, component: &Domains, budget: &mut Budget) -> Result<(), Stop> {
        let most = 1 + MAX_CANDIDATES / (component.candidate_count() + LEARNED_CANDIDATES);
        // Work has to run out at the same point on every run, which rules out sharing it.
        let threads =
            if budget.limits().work().is_some() { 1 } else { budget.limits().threads().min(most) };
        let alone = if threads == 1 { u64::MAX } else { STEPS_ALONE };
        if self.enumerate(component, alone, threads, budget)? {
            return Ok(());
        }
        self.found.store(0, Ordering::Relaxed);
        let cubes = split_into_cubes(component, CUBES_PER_THREAD * threads, budget)?;
        let next = AtomicUsize::new(0);
        let worker = |_| {
            let mut budget = budget.clone();
            while let Some(cube) = cubes.get(next.fetch_add(1, Ordering::Relaxed)) {
                self.enumerate(cube, u64::MAX, threads, &mut budget)?;
            }
            Ok(())
        };
        on_threads(threads, worker).into_iter().collect()
    }

    /// Adds the solutions of `board`, in one thread's share of memory. False if `steps` were too
    /// few.
    fn enumerate(
        &self,
        board: &Domains,
        steps: u64,
        threads: usize,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let end = budget.spent().saturating_add(steps);
        let mut learner = None;
        while self.found.load(Ordering::Relaxed) < self.enough {
            if budget.spent() >= end {
                return Ok(false);
            }
            let new = || Learner::new(board.houses, board.candidates()).among(threads);
            let learner = learner.get_or_insert_with(new);
            match learner.run(SLICE, budget)? {
                SatStatus::Satisfied => {
                    self.found.fetch_add(1, Ordering::Relaxed);
                    learner.skip_solution();
                }
                SatStatus::Unsatisfiable => break,
                SatStatus::Paused => {}
            }
        }
        Ok(true)
    }
}

/// About `wanted` boards that share out the solutions of `board` between them.
fn split_into_cubes<'a>(
    board: &Domains<'a>,
    wanted: usize,
    budget: &mut Budget,
) -> Result<Vec<Domains<'a>>, Stop> {
    let mut cubes = vec![board.clone()];
    while cubes.len() < wanted {
        budget.spend(board.candidates().len() as u64)?;
        cubes.sort_by_key(|cube| cube.open_cells().len());
        let Some(cube) = cubes.pop_if(|cube| !cube.is_full()) else { break };
        let masks = cube.open_cells().map(|cell| (cell, cube.candidates()[cell]));
        let (cell, mask) = masks.min_by_key(|(_, mask)| mask.count_ones()).unwrap_or_default();
        cubes.extend(bits(mask).filter_map(|value| cube.assuming(cell, 1 << value).ok()));
    }
    cubes.reverse();
    Ok(cubes)
}

fn exact_product(factors: &[u64]) -> Count {
    let product: BigUint = factors.iter().product();
    Count::from_digits(&product.to_string()).expect("the text is all digits")
}
