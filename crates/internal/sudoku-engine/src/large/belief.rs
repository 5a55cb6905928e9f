//! Softened belief propagation, for the hard middle between sparse boards and full ones.
//!
//! On the [`graph`], each chooser tells each of its slots how much it wants it (a *claim*), and
//! weighs its places by how little the others want their slots: that is a [`sweep`]. Exact
//! messages soon run away to certainties that contradict each other, so both sides are softened.
//! A slot may stay empty, at the odds of its *slack*, and no claim is surer than its chooser's
//! *doubt* allows. Every few sweeps each chooser picks its best place. If that fills every slot,
//! the board is solved; if not, [`feedback`] keeps the beliefs moving. Independent *replicas*
//! share the graph, one in each lane of a vector and each with its own [`temper`]. It proves
//! nothing.

mod feedback;
mod graph;
mod lanes;
mod sweep;
mod temper;

use fearless_simd::{Simd, dispatch, f32x8, f32x16};
use grid_core::{Budget, Stop};
use search_kit::Rng;

use super::board::Board;
pub(super) use graph::Graph;
use lanes::{Lanes, Replicas, Takers, Vector};
use sweep::Scratch;
use temper::Temper;

/// The random share in the first favours, which sets the replicas apart.
const NOISE: f32 = 0.15;

/// Sweeps between picks. With fewer, feedback acts before the beliefs have answered the last.
const SWEEPS_PER_ROUND: u64 = 3;

/// Rounds between recoveries, which cost a pass over everything.
const ROUNDS_PER_RECOVERY: u64 = 4;

/// The lanes of links that a sweep renews in one of a budget's steps.
const LANES_PER_STEP: u64 = 40;

/// What it costs to follow a link at all, in lanes.
const LANES_PER_LINK: usize = 8;

/// For an easy board: eight replicas, which cost little more than one.
pub(super) type FewBeliefs<'a> = Beliefs<'a, 8>;

/// For a hard or diagonal board: sixteen replicas, which share more of the cost of walking the graph.
pub(super) type ManyBeliefs<'a> = Beliefs<'a, 16>;

/// Belief propagation in progress, with `N` replicas.
#[derive(Debug)]
pub(super) struct Beliefs<'a, const N: usize> {
    board: &'a Board<'a>,
    graph: &'a Graph,
    /// For each link.
    claims: Vec<Lanes<N>>,
    picks: Vec<Replicas>,
    /// For each place: a factor on its weight, usually 1.
    favours: Vec<Lanes<N>>,
    /// For each chooser.
    doubts: Vec<Lanes<N>>,
    /// For each slot. Its total is its slack and all the claims on it.
    slacks: Vec<Lanes<N>>,
    totals: Vec<Lanes<N>>,
    takers: Vec<Takers>,
    temper: Temper<N>,
    rounds: u64,
}

impl<'a, const N: usize> Beliefs<'a, N> {
    const ALL: Replicas = Replicas::MAX >> (Replicas::BITS as usize - N);

    pub(super) fn new(board: &'a Board<'a>, graph: &'a Graph, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let noise: [f32; 512] = std::array::from_fn(|_| rng.unit());
        let mut random = |least: f32, range: f32| {
            let units = &noise[rng.below(noise.len() - N)..][..N];
            Lanes(std::array::from_fn(|lane| least + range * units[lane]))
        };
        let claim = |&slot: &u16| {
            let share = 1.0 / f32::from(graph.degrees[usize::from(slot)]);
            random(0.5 * share, share)
        };
        let claims = graph.slots.iter().map(claim).collect();

        let temper = Temper::new(board.mean_candidates(), board.houses);
        Self {
            board,
            graph,
            claims,
            picks: vec![0; graph.slots.len()],
            favours: graph.crossings.iter().map(|_| random(1.0, NOISE)).collect(),
            doubts: vec![temper.doubt; graph.choosers.len()],
            slacks: vec![temper.slack; graph.degrees.len()],
            totals: vec![temper.slack; graph.degrees.len()],
            takers: vec![Takers::default(); graph.degrees.len()],
            temper,
            rounds: 0,
        }
    }

    /// The cost of a round, in a budget's steps.
    pub(super) fn round_steps(graph: &Graph) -> u64 {
        let lanes = (graph.slots.len() * (N + LANES_PER_LINK)) as u64;
        SWEEPS_PER_ROUND * lanes.div_ceil(LANES_PER_STEP)
    }

    /// The memory that a search takes.
    pub(super) fn bytes(graph: &Graph) -> usize {
        size_of::<Lanes<N>>()
            * (graph.slots.len() + graph.crossings.len() + 3 * graph.degrees.len())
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
        }
        Ok(None)
    }

    /// Sweeps, picks and reacts. Returns the replicas whose picks fill every slot.
    #[inline(always)]
    fn round<S: Simd, V: Vector<S>>(&mut self, simd: S) -> Replicas {
        if self.rounds.is_multiple_of(ROUNDS_PER_RECOVERY) {
            self.recover::<S, V>(simd);
            self.add_up_claims::<S, V>(simd);
        }
        let scratch = &mut Scratch::new(V::splat(simd, 1.0));
        for _ in 1..SWEEPS_PER_ROUND {
            self.sweep::<S, V, false>(simd, scratch);
        }
        self.takers.fill(Takers::default());
        self.sweep::<S, V, true>(simd, scratch);
        // The first picks are little more than the noise that the replicas began with.
        if self.rounds > 0 {
            self.react_to_picks::<S, V>(simd);
        }
        self.rounds += 1;
        self.takers.iter().fold(Self::ALL, |filled, takers| filled & takers.once)
    }

    fn solution(&self, replica: u32) -> Vec<u8> {
        let cells: Vec<usize> = self.board.open_cells().collect();
        let mut values = self.board.values();
        let mut links = self.graph.slots.iter().zip(&self.picks);
        for chooser in &self.graph.choosers {
            for (&slot, picks) in links.by_ref().take(chooser.links()).skip(chooser.lines.into()) {
                if picks >> replica & 1 == 1 {
                    values[cells[usize::from(slot)]] = chooser.value;
                }
            }
        }
        values
    }
}
