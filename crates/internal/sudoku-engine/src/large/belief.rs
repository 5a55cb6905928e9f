//! Loopy belief propagation with reinforcement, for boards that are about half filled.
//!
//! On the factor [`graph`], a [`sweep`] passes sum-product messages. They estimate where each value
//! is in a typical solution, which is the knowledge that a backtracker lacks. Three things turn the
//! estimate into a solver, though an incomplete one.
//!
//! - Exact messages run away to certainties that contradict each other. So a factor may stay empty,
//!   at the odds of its *vacancy weight*, and a variable's *softening* caps its messages.
//! - Every few sweeps each variable *picks* its likeliest place. If that fills every factor, the
//!   board is solved. If not, [`feedback`] changes the *bias* of the picks.
//! - Independent *replicas* share the graph, one in each lane of a vector, each with its own
//!   [`parameters`]. By [`resampling`], the better ones take over from the worse.

mod feedback;
mod graph;
mod lanes;
mod parameters;
mod resampling;
mod sweep;

use fearless_simd::{Simd, dispatch, f32x8, f32x16};
use grid_core::{Budget, Stop};
use search_kit::Rng;

use super::domains::Domains;
pub(super) use graph::FactorGraph;
use lanes::{PerReplica, PickCounts, Replicas, Vector};
use parameters::ReplicaParameters;
pub(super) use parameters::Temperature;
use sweep::Scratch;

/// The random share in the first biases, which sets the replicas apart.
const NOISE: f32 = 0.15;

/// Sweeps between picks. With fewer, feedback acts before the beliefs have answered the last.
const SWEEPS_PER_ROUND: u64 = 3;

/// Rounds between recoveries, which cost a pass over everything.
const ROUNDS_PER_RECOVERY: u64 = 4;

/// The lanes of edges that a sweep renews in one of a budget's steps.
const LANES_PER_STEP: u64 = 40;

/// What it costs to follow an edge at all, in lanes.
const LANES_PER_EDGE: usize = 8;

/// The fewest open cells of a *wide* board, on which a filling has enough independent parts to be
/// repaired bit by bit. On a narrower one it is right or a dead end.
pub(super) const MIN_WIDE_CELLS: usize = 450;

/// For an easy board: eight replicas, which cost little more than one.
pub(super) type FewBeliefs<'a> = Beliefs<'a, 8>;

/// For a hard or diagonal board: sixteen replicas, which share more of the cost of walking the
/// graph.
pub(super) type ManyBeliefs<'a> = Beliefs<'a, 16>;

/// Belief propagation in progress, with `N` replicas.
#[derive(Debug)]
pub(super) struct Beliefs<'a, const N: usize> {
    board: &'a Domains<'a>,
    graph: &'a FactorGraph,
    /// For each edge.
    messages: Vec<PerReplica<N>>,
    picks: Vec<Replicas>,
    /// For each place: a multiplier of its weight, usually 1.
    biases: Vec<PerReplica<N>>,
    /// For each variable.
    softenings: Vec<PerReplica<N>>,
    /// For each factor. Its total is its vacancy weight and all the messages to it.
    vacancies: Vec<PerReplica<N>>,
    totals: Vec<PerReplica<N>>,
    pick_counts: Vec<PickCounts>,
    parameters: ReplicaParameters<N>,
    /// The factors that each replica has lately left empty, on average.
    energies: [f32; N],
    rng: Rng,
    rounds: u64,
}

impl<'a, const N: usize> Beliefs<'a, N> {
    const ALL: Replicas = Replicas::MAX >> (Replicas::BITS as usize - N);

    pub(super) fn new(
        board: &'a Domains<'a>,
        graph: &'a FactorGraph,
        temperature: Temperature,
        seed: u64,
    ) -> Self {
        let mut rng = Rng::new(seed);
        let noise: [f32; 512] = std::array::from_fn(|_| rng.unit());
        let mut random = |least: f32, range: f32| {
            let units = &noise[rng.below(noise.len() - N)..][..N];
            PerReplica(std::array::from_fn(|lane| least + range * units[lane]))
        };
        let message = |&factor: &u16| {
            let share = 1.0 / f32::from(graph.degrees[usize::from(factor)]);
            random(0.5 * share, share)
        };
        let messages = graph.factors.iter().map(message).collect();

        let parameters = ReplicaParameters::new(board.mean_candidates(), board.houses, temperature);
        Self {
            board,
            graph,
            messages,
            picks: vec![0; graph.factors.len()],
            biases: graph.crossings.iter().map(|_| random(1.0, NOISE)).collect(),
            softenings: vec![parameters.softening; graph.variables.len()],
            vacancies: vec![parameters.vacancy; graph.degrees.len()],
            totals: vec![parameters.vacancy; graph.degrees.len()],
            pick_counts: vec![PickCounts::default(); graph.degrees.len()],
            parameters,
            energies: [0.0; N],
            rng,
            rounds: 0,
        }
    }

    /// The cost of a round, in a budget's steps.
    pub(super) fn round_steps(graph: &FactorGraph) -> u64 {
        let lanes = (graph.factors.len() * (N + LANES_PER_EDGE)) as u64;
        SWEEPS_PER_ROUND * lanes.div_ceil(LANES_PER_STEP)
    }

    /// The memory that a search takes.
    pub(super) fn bytes(graph: &FactorGraph) -> usize {
        size_of::<PerReplica<N>>()
            * (graph.factors.len() + graph.crossings.len() + 3 * graph.degrees.len())
    }

    /// Searches for about `slice` steps, and returns the solution if it gets there.
    pub(super) fn run(&mut self, slice: u64, budget: &mut Budget) -> Result<Option<Vec<u8>>, Stop> {
        let level = search_kit::level(budget.limits().engine());
        // AVX-512 rounds reciprocals its own way, and would part from the portable engine.
        #[cfg(target_arch = "x86_64")]
        let level = level.as_avx2().map_or(level, Simd::level);
        let steps = Self::round_steps(self.graph);
        for _ in 0..slice.div_ceil(steps) {
            budget.spend(steps)?;
            let solved = dispatch!(level, simd => if N == 8 {
                self.round::<_, f32x8<_>>(simd)
            } else {
                self.round::<_, f32x16<_>>(simd)
            });
            if solved != 0 {
                return Ok(Some(self.solution(solved.trailing_zeros())));
            }
            self.resample();
        }
        Ok(None)
    }

    /// Sweeps, picks and reacts. Returns the replicas whose picks fill every factor.
    #[inline(always)]
    fn round<S: Simd, V: Vector<S>>(&mut self, simd: S) -> Replicas {
        if self.rounds.is_multiple_of(ROUNDS_PER_RECOVERY) {
            self.recover::<S, V>(simd);
            self.add_up_messages::<S, V>(simd);
        }
        let scratch = &mut Scratch::new(V::splat(simd, 1.0));
        for _ in 1..SWEEPS_PER_ROUND {
            self.sweep::<S, V, false>(simd, scratch);
        }
        self.pick_counts.fill(PickCounts::default());
        self.sweep::<S, V, true>(simd, scratch);
        // The first picks are little more than the noise that the replicas began with.
        if self.rounds > 0 {
            self.react_to_picks::<S, V>(simd);
        }
        self.rounds += 1;
        self.pick_counts.iter().fold(Self::ALL, |filled, pick_counts| filled & pick_counts.once)
    }

    fn solution(&self, replica: u32) -> Vec<u8> {
        let cells: Vec<usize> = self.board.open_cells().collect();
        let mut values = self.board.values();
        let mut edges = self.graph.factors.iter().zip(&self.picks);
        for variable in &self.graph.variables {
            for (&factor, picks) in
                edges.by_ref().take(variable.edges()).skip(variable.lines.into())
            {
                if picks >> replica & 1 == 1 {
                    values[cells[usize::from(factor)]] = variable.value;
                }
            }
        }
        values
    }
}
