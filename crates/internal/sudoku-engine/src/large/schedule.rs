//! Which engine runs when, and for how long.
//!
//! 1. One quick attempt: local search if the board is sparse, and otherwise belief propagation.
//!    Most boards end here.
//! 2. Full propagation.
//! 3. A trial of clause learning and failed-literal probing, which shows how near a proof is.
//! 4. A [`race`] of clause learning against fresh attempts, in shares that follow from that.
//!
//! All lengths are counted in work, so the answer never depends on the clock.

use grid_core::{Budget, Stop};
use search_kit::portfolio::{Portfolio, Progress, Round, STRETCH_STEPS, Turn, race};

use super::belief::{FactorGraph, FewBeliefs, MIN_WIDE_CELLS, ManyBeliefs, Temperature};
use super::domains::Domains;
use super::local_search::LocalSearch;
use super::matching::Contradiction;
use crate::learning::{Learner, SatStatus, max_learners};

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

/// The steps of clause learning before the race. More judge better how near a proof is, and delay
/// the attempts.
const TRIAL_STEPS: u64 = 800_000;

/// The mean glue in that trial at which proving starts with as much work as the attempts. More
/// refutes a board sooner; less solves one sooner.
const EVEN_GLUE: f32 = 5.2;

/// Each unit of glue above that divides the share of proving by this.
const SHARE_PER_GLUE: f32 = 6.0;

/// Candidates that the trial rules out show local contradictions, which clause learning sees and
/// beliefs do not. Their share of all candidates, times this, is taken off the glue.
const GLUE_PER_RULED_OUT: f32 = 60.0;

/// Failed attempts make a proof the likelier end: its share grows by its first value in this many.
const ROUNDS_PER_SHARE: f32 = 8.0;

/// Bounds on the steps of proving for each step of attempts. Where a proof is the likely end, on a
/// small board or with a solution ruled out, it has the greater from the start.
const MIN_PROOF_SHARE: f32 = 0.03;
const MAX_PROOF_SHARE: f32 = 9.0;

/// The steps of such proving before any attempt. An answer found within them does not depend on
/// floating point, and so is the same on every processor.
const FIRST_PROOF_STEPS: u64 = 20_000_000;

/// The cubes that a proof keeps open, on any number of threads. More lets more threads share it,
/// and learns more clauses twice.
const CUBES: usize = 4;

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
            0 => FewBeliefs::new(board, &graph, Temperature::Usual, seed).run(steps, budget),
            // Diagonals call for the slowly converging replicas, which only the larger set has.
            _ => ManyBeliefs::new(board, &graph, Temperature::Usual, seed).run(steps, budget),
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
    let width = CUBES.min(max_learners(2 * board.candidate_count()));
    let mut learner = Learner::new(board.houses, board.candidates());
    known.inspect(|known| learner.exclude(known));
    match prove(&mut learner, TRIAL_STEPS, budget)? {
        Progress::Answered(solution) => return Ok(Some(solution)),
        Progress::Refuted => return Ok(None),
        Progress::Open => {}
    }
    let (mut share, mut first_proof_steps) = (MAX_PROOF_SHARE, FIRST_PROOF_STEPS);
    if known.is_none() && board.houses.side() > MAX_SMALL_SIDE {
        let ruled_out = learner.probe(budget)? as f32 / board.candidate_count() as f32;
        (share, first_proof_steps) = (first_share(learner.mean_glue(), ruled_out), 0);
    }
    let graph = FactorGraph::new(&board);
    let threads = budget.limits().threads().min(1 + ATTEMPT_BYTES / ManyBeliefs::bytes(&graph));
    let schedule = Schedule { board: &board, graph, known, width, share, first_proof_steps };
    race(&schedule, learner.among(width), threads, budget)
}

/// The steps of proving for each step of attempts, after a trial that had this mean glue and ruled
/// out this share of the candidates.
fn first_share(glue: f32, ruled_out: f32) -> f32 {
    let distance = glue - GLUE_PER_RULED_OUT * ruled_out - EVEN_GLUE;
    SHARE_PER_GLUE.powf(-distance).clamp(MIN_PROOF_SHARE, 1.0)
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

fn prove(
    learner: &mut Learner,
    steps: u64,
    budget: &mut Budget,
) -> Result<Progress<Vec<u8>>, Stop> {
    Ok(match learner.run(steps, budget)? {
        SatStatus::Paused => Progress::Open,
        SatStatus::Satisfied => Progress::Answered(learner.solution()),
        SatStatus::Unsatisfiable => Progress::Refuted,
    })
}

/// The turns on a board that the quick attempt did not solve.
struct Schedule<'a> {
    board: &'a Domains<'a>,
    graph: FactorGraph,
    known: Option<&'a [u8]>,
    width: usize,
    /// Steps of proving for each step of attempts, at first.
    share: f32,
    /// The least steps of proving before the first attempt.
    first_proof_steps: u64,
}

impl Portfolio for Schedule<'_> {
    type Cube = Learner;
    type Output = Vec<u8>;

    fn width(&self) -> usize {
        self.width
    }

    fn prove(
        &self,
        learner: &mut Learner,
        steps: u64,
        budget: &mut Budget,
    ) -> Result<Progress<Vec<u8>>, Stop> {
        prove(learner, steps, budget)
    }

    fn split(&self, learner: &mut Learner) -> Option<Learner> {
        learner.split()
    }

    fn round(&self, round: u64) -> Round {
        let rounds = (LATER_ROUNDS.pow(2) * (1 + 2 * round)).isqrt();
        let attempt_steps = rounds * ManyBeliefs::round_steps(&self.graph);
        let share = (self.share * (1.0 + round as f32 / ROUNDS_PER_SHARE)).min(MAX_PROOF_SHARE);
        let mut proof_steps = (share * attempt_steps as f32) as u64;
        if round == 0 {
            proof_steps = proof_steps.max(self.first_proof_steps);
        }
        Round { stretches: proof_steps / STRETCH_STEPS, attempt_steps }
    }

    fn attempt(&self, round: u64, turn: &mut Turn) -> Option<Result<Vec<u8>, Stop>> {
        let is_local = match round % 4 {
            0 | 2 => is_sparse(self.board),
            1 => !is_sparse(self.board) && self.board.mean_candidates() > LOCAL_SEARCH_CANDIDATES,
            _ => false,
        };
        let found = if is_local {
            let mut search = LocalSearch::new(self.board, round + 1);
            turn.run(|slice, budget| search.run(slice, budget).transpose())
        } else {
            // A wide board that resists may have many solutions or few, so both kinds take turns.
            let is_hot = self.board.open_cells().len() >= MIN_WIDE_CELLS && round % 2 == 1;
            let temperature = if is_hot { Temperature::Hot } else { Temperature::Usual };
            let mut beliefs = ManyBeliefs::new(self.board, &self.graph, temperature, round + 1);
            turn.run(|slice, budget| beliefs.run(slice, budget).transpose())
        };
        match found? {
            Ok(values) if Some(&values[..]) == self.known => None,
            found => Some(found),
        }
    }
}
