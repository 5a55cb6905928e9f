//! An algorithm portfolio: five engines take turns, and the first to settle the question wins.
//!
//! No engine is best on every board, and no quick test tells which will be. So each gets a share of
//! every round, and each round is half as long again as the last.

use grid_core::{Budget, Count, Stop};
use search_kit::portfolio::{Enumerator, Event};

use crate::cycles::CycleMerger;
use crate::frontier::{CountStatus, FrontierCounter};
use crate::map::{Map, Path};
use crate::routing::Router;
use crate::sat::{self, SatSearch};
use crate::{bitboard, obstacle};

/// The work that the bitboard search gets before any other engine is set up: enough for nearly
/// every magazine puzzle.
const FIRST_TURN: u64 = 8_000;
/// The SAT search and the frontier count take about this much work for each missing number just to
/// set up, so they wait until their turn is that long.
const SAT_SET_UP: u64 = 400;
const FRONTIER_SET_UP: u64 = 50;
/// The work charged for a round itself, so that a round in which no engine runs still costs some.
const IDLE_ROUND: u64 = 100;
/// Where cycle merging applies, it nearly always succeeds within this work for each missing number,
/// so it goes first. After that it has the same share as routing.
const MERGING_FIRST_TURN: u64 = 3_000;
/// Up to this many solutions are worth listing one by one. For more, the frontier is favoured.
const MAX_LISTED: u64 = 64;
/// An 11×11 Numbrix, the largest that the bitboard search holds in one word. Up to this size that
/// search gets the largest share of the work towards a first solution; above it, routing does.
const ONE_WORD_CELLS: usize = 121;

/// The memory that the SAT search and the frontier count may have between them. The rest of 512 MB
/// is for the other engines, and for the step by which a table outgrows its share.
const MAX_BYTES: usize = 380 << 20;

/// What the search is after.
#[derive(Clone, Copy)]
enum Goal<'a> {
    /// A solution, other than this one if there is one.
    Find(Option<&'a [u16]>),
    /// The number of solutions, up to this many.
    Count(u64),
}

/// What settles a [`Goal`]. A search for a solution that has none ends in a count.
enum Finding {
    Path(Path),
    Count(Count),
}

/// A solution of a map of two cells or more, other than `known`, which must be one.
pub(crate) fn find(
    map: &Map,
    known: Option<&[u16]>,
    seed: u64,
    budget: &mut Budget,
) -> Result<Option<Path>, Stop> {
    Ok(match Scheduler::new(map, Goal::Find(known)).run(seed, budget)? {
        Finding::Path(path) => Some(path),
        Finding::Count(_) => None,
    })
}

/// The number of solutions of a map of two cells or more.
pub(crate) fn count(map: &Map, budget: &mut Budget) -> Count {
    let limit = budget.limits().solutions();
    let mut scheduler = Scheduler::new(map, Goal::Count(limit.unwrap_or(u64::MAX)));
    match scheduler.run(0, budget) {
        Ok(Finding::Count(count)) => count.capped(limit),
        Ok(Finding::Path(_)) => unreachable!("a count does not stop at a path"),
        Err(stop) => Count::stopped(scheduler.most_found, stop),
    }
}

/// An engine, and how it has done so far.
struct Member<'a> {
    enumerator: Box<dyn Enumerator<Solution = Path> + 'a>,
    found: u64,
    spent: u64,
}

impl<'a> Member<'a> {
    fn new(enumerator: Box<dyn Enumerator<Solution = Path> + 'a>) -> Self {
        Self { enumerator, found: 0, spent: 0 }
    }
}

/// The frontier's counter, once it is set up and until it ends, and the work that it has had.
struct FrontierMember {
    counter: Option<FrontierCounter>,
    spent: u64,
}

struct Scheduler<'a> {
    map: &'a Map,
    goal: Goal<'a>,
    /// The most solutions that any one engine has found.
    most_found: u64,
}

impl<'a> Scheduler<'a> {
    fn new(map: &'a Map, goal: Goal<'a>) -> Self {
        Self { map, goal, most_found: 0 }
    }

    fn run(&mut self, seed: u64, budget: &mut Budget) -> Result<Finding, Stop> {
        let (map, engine) = (self.map, budget.limits().engine());
        let mut bitboard = bitboard::enumerator(map, engine, seed).map(|it| Member::new(it));
        if let Some(bitboard) = &mut bitboard
            && let Some(finding) = self.take_turn(bitboard, FIRST_TURN, budget)?
        {
            return Ok(finding);
        }
        if obstacle::find(map, budget)?.is_some() {
            return Ok(Finding::Count(Count::exact(0)));
        }
        let missing = map.gaps.iter().map(|gap| gap.size as u64).sum::<u64>();
        let mut merger = CycleMerger::new(map, seed).map(|merger| Member::new(Box::new(merger)));
        if let Some(merger) = &mut merger
            && let Some(finding) = self.take_turn(merger, MERGING_FIRST_TURN * missing, budget)?
        {
            return Ok(finding);
        }
        let mut router = Member::new(Box::new(Router::new(map, engine, seed)));
        let mut sat = Member::new(Box::new(SatSearch::new(map)));
        let mut frontier = FrontierMember { counter: None, spent: 0 };
        let mut unit = FIRST_TURN / 16;
        loop {
            // Every engine may have given up, and the limits must still be seen.
            budget.spend(IDLE_ROUND)?;
            unit = unit.saturating_add(unit / 2);
            let [routing, searching, proving, counting] =
                self.shares(bitboard.is_some()).map(|share| unit.saturating_mul(share));
            let members = [
                (merger.as_mut(), routing),
                (Some(&mut router), routing),
                (bitboard.as_mut(), searching),
                ((proving > SAT_SET_UP * missing).then_some(&mut sat), proving),
            ];
            for (member, allowance) in members {
                if let Some(member) = member
                    && let Some(finding) = self.take_turn(member, allowance, budget)?
                {
                    return Ok(finding);
                }
            }
            if counting > FRONTIER_SET_UP * missing
                && let Some(count) = self.take_frontier_turn(&mut frontier, counting, budget)?
            {
                return Ok(Finding::Count(count));
            }
        }
    }

    /// The shares of routing, the bitboard search, the SAT search and the frontier count. Routing
    /// leads until there is a solution, the complete engines after that, and the frontier count
    /// once there are too many solutions to list.
    fn shares(&self, has_bitboard: bool) -> [u64; 4] {
        let (has_one, has_too_many) = match self.goal {
            Goal::Find(known) => (known.is_some(), false),
            Goal::Count(limit) => {
                (self.most_found > 0, limit > MAX_LISTED && self.most_found > MAX_LISTED)
            }
        };
        match (has_too_many, has_one) {
            (true, _) if !self.map.has_givens() => [1, 1, 1, 48],
            (true, _) => [1, 8, if has_bitboard { 1 } else { 8 }, 16],
            (false, true) => [6, 16, if has_bitboard { 6 } else { 16 }, 1],
            (false, false) => [16, if self.map.length <= ONE_WORD_CELLS { 24 } else { 6 }, 2, 1],
        }
    }

    /// Lets an engine go on until it has spent `allowance` in all its turns.
    fn take_turn(
        &mut self,
        member: &mut Member,
        allowance: u64,
        budget: &mut Budget,
    ) -> Result<Option<Finding>, Stop> {
        let start = budget.spent();
        let until = start.saturating_add(allowance.saturating_sub(member.spent));
        loop {
            match (member.enumerator.advance(until, budget)?, self.goal) {
                (Event::Paused, _) => break,
                (Event::Exhausted, _) => {
                    return Ok(Some(Finding::Count(Count::exact(member.found))));
                }
                (Event::Found, Goal::Find(known)) => {
                    let path = member.enumerator.solution();
                    if known != Some(&path) {
                        return Ok(Some(Finding::Path(path)));
                    }
                }
                (Event::Found, Goal::Count(limit)) => {
                    member.found += 1 + u64::from(self.map.is_halved());
                    self.most_found = self.most_found.max(member.found);
                    if member.found >= limit {
                        return Ok(Some(Finding::Count(Count::at_least(limit))));
                    }
                }
            }
        }
        member.spent += budget.spent() - start;
        Ok(None)
    }

    /// The frontier's turn. It names no solution, so it can only show that none is left to find.
    fn take_frontier_turn(
        &self,
        frontier: &mut FrontierMember,
        allowance: u64,
        budget: &mut Budget,
    ) -> Result<Option<Count>, Stop> {
        let start = budget.spent();
        if frontier.spent == 0 {
            let max_bytes = MAX_BYTES - sat::max_bytes(self.map);
            frontier.counter = FrontierCounter::new(self.map, max_bytes, budget)?;
        }
        let until = start.saturating_add(allowance.saturating_sub(frontier.spent));
        let status =
            frontier.counter.as_mut().map(|counter| counter.run(until, budget)).transpose()?;
        frontier.spent += 1 + budget.spent() - start;
        if !matches!(status, Some(CountStatus::Paused)) {
            frontier.counter = None;
        }
        Ok(match (status, self.goal) {
            (Some(CountStatus::Done(count)), Goal::Count(_)) => Some(count),
            (Some(CountStatus::Done(count)), Goal::Find(known)) => {
                (count == u64::from(known.is_some())).then_some(count)
            }
            _ => None,
        })
    }
}
