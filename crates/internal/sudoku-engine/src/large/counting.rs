//! Exact counting by component decomposition, and cube and conquer.
//!
//! Open cells that share no candidate in any house are independent, so the board falls into
//! *components* whose counts multiply. Clause learning enumerates each component's solutions. One
//! that takes long is split into *cubes*, which threads count separately.

use std::sync::atomic::{AtomicU64, Ordering};

use grid_core::{Budget, Count, Stop};
use num_bigint::BigUint;
use search_kit::portfolio::{Portfolio, Progress, race};

use super::domains::{Domains, ROW};
use crate::learning::{Learner, SatStatus, max_learners};

/// Steps that a component gets before threads are started for it.
const STEPS_ALONE: u64 = 1_000_000;

/// Cubes that are kept open for each thread. More leave threads idle less often, and take memory.
const CUBES_PER_THREAD: usize = 2;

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
        let (found, outcome) =
            SharedCount::of(&board.freeing(solution, &component), enough, budget);
        let found = found.max(1);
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
    width: usize,
}

impl SharedCount {
    /// Counts up to about `enough` solutions, and says why it stopped short if it did.
    fn of(component: &Domains, enough: u64, budget: &mut Budget) -> (u64, Result<(), Stop>) {
        // Work has to run out at the same point on every run, which rules out sharing it.
        let threads = if budget.limits().work().is_some() { 1 } else { budget.limits().threads() };
        let wanted = if threads == 1 { 1 } else { CUBES_PER_THREAD.saturating_mul(threads) };
        let width = wanted.min(max_learners(component.candidate_count()));
        let shared = Self { found: AtomicU64::new(0), enough, width };
        let mut learner = Learner::new(component.houses, component.candidates()).among(width);
        let outcome = match shared.prove(&mut learner, STEPS_ALONE, budget) {
            Ok(Progress::Open) => race(&shared, learner, threads.min(width), budget).map(drop),
            ended => ended.map(drop),
        };
        (shared.found.into_inner(), outcome)
    }
}

impl Portfolio for SharedCount {
    type Cube = Learner;
    /// That there are enough.
    type Output = ();

    fn width(&self) -> usize {
        self.width
    }

    fn prove(
        &self,
        learner: &mut Learner,
        steps: u64,
        budget: &mut Budget,
    ) -> Result<Progress<()>, Stop> {
        let end = budget.spent().saturating_add(steps);
        let wanted = self.enough.saturating_sub(self.found.load(Ordering::Relaxed));
        let mut found = 0;
        let progress = loop {
            if found == wanted {
                break Ok(Progress::Answered(()));
            }
            match learner.run(end.saturating_sub(budget.spent()), budget) {
                Ok(SatStatus::Satisfied) => learner.skip_solution(),
                Ok(SatStatus::Unsatisfiable) => break Ok(Progress::Refuted),
                Ok(SatStatus::Paused) => break Ok(Progress::Open),
                Err(stop) => break Err(stop),
            }
            found += 1;
        };
        self.found.fetch_add(found, Ordering::Relaxed);
        progress
    }

    fn split(&self, learner: &mut Learner) -> Option<Learner> {
        learner.split()
    }
}

fn exact_product(factors: &[u64]) -> Count {
    let product: BigUint = factors.iter().product();
    Count::from_digits(&product.to_string()).expect("the text is all digits")
}
