//! An algorithm portfolio: the engines that fill blanks from a list of numbers take turns.
//!
//! No engine wins everywhere, so each has a share of the work that suits the square, and the one
//! that is furthest behind its share goes next (stride scheduling). A complete engine always has a
//! share, so a search that is not stopped ends with a solution or a proof.

mod beam;
mod elimination;
mod estimate;
mod network;
mod propagation;
mod repair;
mod residual;
mod shares;

use std::cell::OnceCell;
use std::ops::ControlFlow;

use grid_core::{Budget, Stop};
use search_kit::Rng;
use search_kit::listing::Enumeration;
use search_kit::portfolio::{Enumerator, Event};

pub(crate) use estimate::ln_expected_solutions;
use network::Network;
pub(crate) use residual::Residual;
use shares::Method;

/// A complete engine's turn lasts this many steps: about a fifth of a millisecond. Longer turns
/// switch less often, and keep the other engines waiting.
const TURN: u64 = 20_000;

/// A search that has taken this many steps, and some more for each cell, stops to look for a
/// simple obstacle. No engine would soon notice one in a square with room to spare.
const OBSTACLE_CHECK_WORK: u64 = 500_000;

/// Which solution a search is after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// Any, and a puzzle nearly always has one.
    First,
    /// Others than those that are known, and there may well be none.
    More,
}

/// Shows `visit` answers, perhaps the same one again, until it breaks off. `None` is a proof that
/// it has been shown them all. There must be a blank.
pub(crate) fn find<B>(
    residual: &Residual,
    wanted: Wanted,
    rng: &mut Rng,
    budget: &mut Budget,
    mut visit: impl FnMut(Vec<i64>) -> ControlFlow<B>,
) -> Result<Option<B>, Stop> {
    let mut members = shares::members(residual, wanted);
    let network = OnceCell::new();
    let network = || network.get_or_init(|| Network::new(residual));
    let (mut propagation, mut elimination, mut beam) = (None, None, None);
    let mut check_due =
        Some(budget.spent() + OBSTACLE_CHECK_WORK + 20 * residual.square.cells().len() as u64);
    while let Some(member) = members.iter_mut().min_by_key(|member| member.charged) {
        let before = budget.spent();
        budget.spend(1)?;
        if check_due.take_if(|due| before >= *due).is_some()
            && residual.square.obstacle_within(budget)?.is_some()
        {
            break;
        }
        let before = budget.spent();
        let answers = match member.method {
            Method::Repair => Vec::from_iter(repair::attempt(residual, rng, budget)?),
            Method::Beam => beam.get_or_insert_with(|| beam::Beam::new(residual)).attempt(
                network(),
                rng,
                budget,
            )?,
            Method::Propagation | Method::Elimination => {
                let engine = if member.method == Method::Propagation {
                    &mut propagation
                } else {
                    &mut elimination
                };
                let engine = engine.get_or_insert_with(|| start(member.method, network(), rng));
                match engine.advance(before.saturating_add(TURN), budget)? {
                    Event::Found => vec![engine.solution()],
                    Event::Paused => Vec::new(),
                    Event::Exhausted => break,
                }
            }
        };
        if answers.is_empty() || matches!(member.method, Method::Propagation | Method::Elimination)
        {
            member.charged += (budget.spent() - before) * member.stride;
        } else {
            // An incomplete engine that is finding answers is charged little, but not nothing: the
            // complete one must still get its turns.
            member.charged += (budget.spent() - before).div_ceil(16);
        }
        if let ControlFlow::Break(end) = answers.into_iter().try_for_each(&mut visit) {
            return Ok(Some(end));
        }
    }
    Ok(None)
}

type Engine<'a> = Box<dyn Enumerator<Solution = Vec<i64>> + Send + 'a>;

self_cell::self_cell!(
    /// A complete engine together with the network that it borrows.
    struct OwnedEngine {
        owner: Network,
        #[not_covariant]
        dependent: Engine,
    }
);

fn start<'a>(method: Method, network: &'a Network, rng: &mut Rng) -> Engine<'a> {
    match method {
        Method::Propagation => propagation::start(network),
        _ => elimination::start(network, rng),
    }
}

/// The engine that finds each solution once. There must be a blank.
pub(crate) fn enumeration(residual: &Residual) -> Enumeration<Option<i64>> {
    let method = shares::enumerator(residual);
    let mut engine = OwnedEngine::new(Network::new(residual), |network| {
        start(method, network, &mut Rng::new(0))
    });
    let (square, restore) = (residual.square.clone(), residual.restorer());
    Box::new(move |cells, until, budget| {
        engine.with_dependent_mut(|_, engine| {
            let event = engine.advance(until, budget)?;
            if event == Event::Found {
                let mut numbers = engine.solution().into_iter().map(&restore);
                for (cell, given) in cells.iter_mut().zip(square.cells()) {
                    *cell = given.or_else(|| numbers.next());
                }
            }
            Ok(event)
        })
    })
}

/// How many threads may [`enumerate`] parts of one square within the memory of one search.
pub(crate) fn max_threads(residual: &Residual) -> usize {
    match shares::enumerator(residual) {
        Method::Propagation => {
            propagation::searches_that_fit(residual.pool.len(), residual.lines.count())
        }
        // The elimination search takes about 200 bytes a cell, with its copy of the square.
        _ => ((1 << 20) / residual.square.cells().len()).max(1),
    }
}

/// Counts solutions one by one, calling `found` for each until it breaks off, or until `budget`
/// has spent `until`. Returns whether all were counted. There must be a blank.
pub(crate) fn enumerate(
    residual: &Residual,
    until: u64,
    budget: &mut Budget,
    mut found: impl FnMut() -> ControlFlow<()>,
) -> Result<bool, Stop> {
    let network = Network::new(residual);
    let mut engine = start(shares::enumerator(residual), &network, &mut Rng::new(0));
    loop {
        match engine.advance(until, budget)? {
            Event::Found if found().is_continue() => {}
            event => return Ok(event == Event::Exhausted),
        }
    }
}
