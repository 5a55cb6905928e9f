//! How fast each replica is driven to set.
//!
//! Beliefs that set quickly solve an easy board quickly. On a hard board they may set on a filling
//! that cannot be mended, and it pays to stay soft for longer, as in annealing. No one pace suits
//! every board, so the replicas range from hasty to patient. A pair of constants is the
//! value for the hastiest replica, and for the most patient.

use super::lanes::Lanes;
use crate::Houses;

/// A slot's usual slack. More forgives empty slots; less makes the beliefs swing.
const SLACK: [f32; 2] = [0.011, 0.025];

/// A chooser's usual doubt.
const DOUBT: [f32; 2] = [0.072, 0.095];

/// The share of its favour that a vague replica's pick gains, at first.
const ENCOURAGEMENT: [f32; 2] = [0.017, 0.0035];

/// The share of its doubt that a clashing chooser loses.
const FIRMING: [f32; 2] = [0.09, 0.035];

/// The share of the way back to the usual doubt that each recovery makes up.
const DOUBT_RECOVERY: [f32; 2] = [0.037, 0.021];

/// The candidates in an open cell at which those hold as written. With more, beliefs are slower
/// to set, so they are softened less and encouraged more.
const USUAL_CANDIDATES: f32 = 6.0;

/// Softening grows no further on boards with fewer candidates than this.
const FEWEST_CANDIDATES: f32 = 5.3;

/// Diagonals tie a board tighter than its candidates show, so it is softened this much more.
const DIAGONAL_SOFTNESS: f32 = 1.1;

/// The replicas that span the whole range. Fewer than that keep to the hasty end.
const FULL_RANGE: usize = 16;

/// Those constants for each replica on one board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Temper<const N: usize> {
    pub(super) slack: Lanes<N>,
    pub(super) doubt: Lanes<N>,
    pub(super) encouragement: Lanes<N>,
    pub(super) firming: Lanes<N>,
    pub(super) doubt_recovery: Lanes<N>,
}

impl<const N: usize> Temper<N> {
    /// For a board with so many candidates in an open cell.
    pub(super) fn new(candidates: f32, houses: &Houses) -> Self {
        let tightness = if houses.extras().is_empty() { 1.0 } else { DIAGONAL_SOFTNESS };
        let softness = tightness * USUAL_CANDIDATES / candidates.max(FEWEST_CANDIDATES);
        let range = |[hasty, patient]: [f32; 2], power| {
            Lanes(std::array::from_fn(|lane| {
                let patience = lane as f32 / (FULL_RANGE - 1) as f32;
                hasty * (patient / hasty).powf(patience) * softness.powi(power)
            }))
        };
        Self {
            slack: range(SLACK, 2),
            doubt: range(DOUBT, 3),
            encouragement: range(ENCOURAGEMENT, -3),
            firming: range(FIRMING, 0),
            doubt_recovery: range(DOUBT_RECOVERY, 0),
        }
    }
}
