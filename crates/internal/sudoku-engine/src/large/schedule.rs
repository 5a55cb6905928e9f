//! Which engine runs when, and for how long.
//!
//! 1. One quick attempt: local search if the board is sparse, and otherwise belief propagation.
//!    Most boards end here.
//! 2. Full propagation.
//! 3. A [`race`] of clause learning against fresh attempts.
//!
//! All lengths are counted in work, so the answer never depends on the clock.

use grid_core::{Budget, Stop};
use search_kit::portfolio::{Portfolio, Turn, race};

use super::belief::{FactorGraph, FewBeliefs, ManyBeliefs};
use super::domains::Domains;
use super::local_search::LocalSearch;
use super::matching::Contradiction;
use crate::learning::{Learner, SatStatus};

/// A solution, a proof that there is none, or a reason to give up.
pub(super) type SearchResult = Result<Option<Vec<u8>>, Stop>;

/// The largest side on which clause learning alone is best.
pub(super) const MAX_SMALL_SIDE: usize = 16;

/// The share of all values that an open cell has as candidates above which a board is *sparse*,
/// and local search is quicker than beliefs.
const SPARSE_SHARE: f32 = 0.31;

/// The mean candidates in an open cell above which local search gets one attempt in four on a board
/// that is not sparse.
const LOCAL_SEARCH_CANDIDATES: f32 = 9.0;

/// The first attempt's length: in steps of local search for each open cell, or rounds of beliefs.
/// More solves more boards before any deduction; less refuses a hopeless one sooner.
const FIRST_STEPS_PER_CELL: u64 = 800;
const FIRST_ROUNDS: u64 = 400;

/// The rounds of the next attempt. Those after it grow as a square root. Once beliefs have
/// converged, every round has about the same chance, so short attempts waste the convergence; very
/// unequal ones leave threads waiting.
const LATER_ROUNDS: u64 = 550;

/// Steps of proving for each hundred of attempts. More refutes a board sooner on one thread; less
/// solves one sooner, and leaves more for further threads to share.
const PROOF_SHARE: u64 = 20;

/// The same where a proof is the likely end: on a small board, or with a solution ruled out.
const LIKELY_PROOF_SHARE: u64 = 900;

/// The steps of such proving before any attempt. An answer found within them does not depend on
/// floating point, and so is the same on every processor.
const FIRST_PROOF_STEPS: u64 = 20_000_000;

/// The memory that the attempts of all threads may take together.
const ATTEMPT_BYTES: usize = 64 << 20;

/// A solution of `board`: by one quick attempt if it is easy, and otherwise by all means.
pub(super) fn solve(board: &Domains, budget: &mut Budget) -> SearchResult {
    if board.is_full() {
        return Ok(Some(board.values()));
    }
    match quick_attempt(board, 0, budget)? {
        None => solve_completely(board, None, budget),
        found => Ok(found),
    }
}

/// A solution, if the search that suits this board finds one soon. `None` proves nothing.
pub(super) fn quick_attempt(board: &Domains, seed: u64, budget: &mut Budget) -> SearchResult {
    if board.houses.side() <= MAX_SMALL_SIDE {
        Ok(None)
    } else if is_sparse(board) {
        let steps = FIRST_STEPS_PER_CELL * board.open_cells().len() as u64;
        LocalSearch::new(board, seed).run(steps, budget)
    } else {
        let graph = FactorGraph::new(board);
        let steps = FIRST_ROUNDS * FewBeliefs::round_steps(&graph);
        match board.houses.extras().len() {
            0 => FewBeliefs::new(board, &graph, seed).run(steps, budget),
            // Diagonals call for the slowly converging replicas, which only the larger set has.
            _ => ManyBeliefs::new(board, &graph, seed).run(steps, budget),
        }
    }
}

/// A solution of `board` other than `known`, however long that takes.
pub(super) fn solve_completely(
    board: &Domains,
    known: Option<&[u8]>,
    budget: &mut Budget,
) -> SearchResult {
    let Some(board) = deduce(board, budget)? else { return Ok(None) };
    if board.is_full() {
        return Ok(Some(board.values()).filter(|values| Some(&values[..]) != known));
    }
    let mut learner = Learner::new(board.houses, board.candidates());
    known.inspect(|known| learner.exclude(known));
    let expects_proof = known.is_some() || board.houses.side() <= MAX_SMALL_SIDE;
    if expects_proof && let Some(answer) = prove(&mut learner, FIRST_PROOF_STEPS, budget) {
        return answer;
    }
    let proving = if expects_proof { LIKELY_PROOF_SHARE } else { PROOF_SHARE };
    let schedule = Schedule { board: &board, graph: FactorGraph::new(&board), known, proving };
    let threads = 1 + ATTEMPT_BYTES / ManyBeliefs::bytes(&schedule.graph);
    race(&schedule, learner, threads.min(budget.limits().threads()), budget)
}

/// Makes every deduction; `None` if they prove that there is no solution.
pub(super) fn deduce<'a>(
    board: &Domains<'a>,
    budget: &mut Budget,
) -> Result<Option<Domains<'a>>, Stop> {
    let mut board = board.clone();
    while !board.is_full() {
        budget.spend((20 * board.candidates().len() + board.candidate_count()) as u64)?;
        match board.deduce() {
            Ok(true) => {}
            Ok(false) => break,
            Err(Contradiction) => return Ok(None),
        }
    }
    Ok(Some(board))
}

fn is_sparse(board: &Domains) -> bool {
    board.mean_candidates() > SPARSE_SHARE * board.houses.side() as f32
}

fn prove(learner: &mut Learner, steps: u64, budget: &mut Budget) -> Option<SearchResult> {
    match learner.run(steps, budget) {
        Ok(SatStatus::Paused) => None,
        Ok(SatStatus::Satisfied) => Some(Ok(Some(learner.solution()))),
        Ok(SatStatus::Unsatisfiable) => Some(Ok(None)),
        Err(stop) => Some(Err(stop)),
    }
}

/// The turns on a board that the quick attempt did not solve.
struct Schedule<'a> {
    board: &'a Domains<'a>,
    graph: FactorGraph,
    known: Option<&'a [u8]>,
    /// Steps of proving for each hundred of attempts.
    proving: u64,
}

impl Portfolio for Schedule<'_> {
    type Prover = Learner;
    type Output = Option<Vec<u8>>;

    fn lengths(&self, round: u64) -> [u64; 2] {
        let rounds = (LATER_ROUNDS.pow(2) * (1 + 2 * round)).isqrt();
        let attempt = rounds * ManyBeliefs::round_steps(&self.graph);
        [attempt * self.proving / 100, attempt]
    }

    fn prove(&self, learner: &mut Learner, turn: &mut Turn) -> Option<SearchResult> {
        turn.run(|slice, budget| prove(learner, slice, budget))
    }

    fn attempt(&self, round: u64, turn: &mut Turn) -> Option<SearchResult> {
        let is_local = match round % 4 {
            0 | 2 => is_sparse(self.board),
            1 => !is_sparse(self.board) && self.board.mean_candidates() > LOCAL_SEARCH_CANDIDATES,
            _ => false,
        };
        let found = if is_local {
            let mut search = LocalSearch::new(self.board, round + 1);
            turn.run(|slice, budget| search.run(slice, budget).transpose())
        } else {
            let mut beliefs = ManyBeliefs::new(self.board, &self.graph, round + 1);
            turn.run(|slice, budget| beliefs.run(slice, budget).transpose())
        };
        match found? {
            Ok(values) if Some(&values[..]) == self.known => None,
            found => Some(found.map(Some)),
        }
    }
}
