//! How fast each replica is driven to converge.
//!
//! Beliefs that converge quickly solve an easy board quickly. On a hard board they may converge on
//! a filling that cannot be repaired, and it pays to go slowly, as in annealing. No one pace suits
//! every board, so the replicas range from fast to slow. A pair of constants is the value for the
//! fastest replica, and for the slowest.

use super::lanes::PerReplica;
use crate::Houses;

/// A factor's usual vacancy weight. More tolerates empty factors; less makes the beliefs oscillate.
const VACANCY: [f32; 2] = [0.011, 0.025];

/// A variable's usual softening. More keeps messages from early certainty, and converges later.
const SOFTENING: [f32; 2] = [0.072, 0.095];

/// The share of its bias that an unconverged replica's pick gains, at first. More converges sooner,
/// on a worse filling.
const REINFORCEMENT: [f32; 2] = [0.017, 0.0035];

/// The share of its softening that a clashing variable loses. More commits it sooner.
const SOFTENING_DECAY: [f32; 2] = [0.09, 0.035];

/// The share of the way back to the usual softening that each recovery makes up. Less remembers a
/// clash for longer.
const SOFTENING_RECOVERY: [f32; 2] = [0.037, 0.021];

/// The candidates in an open cell at which those hold as written. With more, beliefs converge more
/// slowly, so they are softened less and reinforced more.
const USUAL_CANDIDATES: f32 = 6.0;

/// Softening grows no further on boards with fewer candidates than this.
const MIN_CANDIDATES: f32 = 5.3;

/// Diagonals tie a board tighter than its candidates show, so it is softened this much more.
const DIAGONAL_SCALE: f32 = 1.1;

/// What a hot search multiplies the softening by, and its decay. More leaves a filling that cannot be
/// repaired sooner, and settles on a good one less often.
const HOT_SOFTENING: f32 = 1.4;
const HOT_DECAY: f32 = 1.35;

/// How readily the replicas leave a filling that they have settled on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::large) enum Temperature {
    /// For a board with many solutions, where some filling nearby is likely to be one.
    Usual,
    /// For a board with few, where most fillings are dead ends.
    Hot,
}

/// The replicas that span the whole range. Fewer than that keep to the fast end.
const FULL_RANGE: usize = 16;

/// Those constants for each replica on one board.
#[derive(Clone, Copy, Debug)]
pub(super) struct ReplicaParameters<const N: usize> {
    pub(super) vacancy: PerReplica<N>,
    pub(super) softening: PerReplica<N>,
    pub(super) reinforcement: PerReplica<N>,
    pub(super) softening_decay: PerReplica<N>,
    pub(super) softening_recovery: PerReplica<N>,
}

impl<const N: usize> ReplicaParameters<N> {
    /// For a board with so many candidates in an open cell.
    pub(super) fn new(candidates: f32, houses: &Houses, temperature: Temperature) -> Self {
        let tightness = if houses.extras().is_empty() { 1.0 } else { DIAGONAL_SCALE };
        let scale = tightness * USUAL_CANDIDATES / candidates.max(MIN_CANDIDATES);
        let range = |[fast, slow]: [f32; 2], power| {
            PerReplica(std::array::from_fn(|lane| {
                let slowness = lane as f32 / (FULL_RANGE - 1) as f32;
                fast * (slow / fast).powf(slowness) * scale.powi(power)
            }))
        };
        // With diagonals, the usual softening is already as much.
        let is_hot = temperature == Temperature::Hot && houses.extras().is_empty();
        let heated = |pair: [f32; 2], factor| if is_hot { pair.map(|x| x * factor) } else { pair };
        Self {
            vacancy: range(VACANCY, 2),
            softening: range(heated(SOFTENING, HOT_SOFTENING), 3),
            reinforcement: range(REINFORCEMENT, -3),
            softening_decay: range(heated(SOFTENING_DECAY, HOT_DECAY), 0),
            softening_recovery: range(SOFTENING_RECOVERY, 0),
        }
    }
}
