//! Choosing the order in which the beam fills the blanks.

use grid_core::{Budget, Stop};
use search_kit::Rng;

use crate::search::elimination;
use crate::search::estimate::ln;
use crate::search::network::Network;

/// One more order is tried for each so many squares of width, which keeps the choosing to a few
/// per cent of an attempt.
const WIDTH_FOR_EACH_TRY: usize = 64;

/// Of several filling orders, the one whose last blanks are least constrained. In a small, tightly
/// coupled square it matters more to test every forced blank early, so the order comes from
/// Gaussian elimination.
pub(super) fn best(
    network: &Network,
    is_coupled: bool,
    width: usize,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Vec<usize>, Stop> {
    if is_coupled && network.blank_count() <= elimination::MAX_ELIMINATED {
        budget.spend(elimination::PLANNING_WORK)?;
        return Ok(elimination::order(network, rng));
    }
    let mut best = (f32::INFINITY, Vec::new());
    for _ in 0..=width / WIDTH_FOR_EACH_TRY {
        budget.spend(10 * network.blank_count() as u64)?;
        let order = network.filling_order(rng);
        let tightness = tightness(network, &order);
        if tightness < best.0 {
            best = (tightness, order);
        }
    }
    Ok(best.1)
}

/// How far the ways to place the last blanks fall short of what their lines ask, over all
/// lengths of the end, with the worst counting most. The pool is taken to be as narrow as it can.
fn tightness(network: &Network, order: &[usize]) -> f32 {
    let gap = (network.range() + 1) as f32 / order.len() as f32;
    let mut is_met = vec![false; network.line_count()];
    let (mut lines, mut ways, mut tightness) = (0.0, 0.0, 0.0);
    for (index, &blank) in order.iter().rev().enumerate() {
        let is_new = |&line: &usize| !std::mem::replace(&mut is_met[line], true);
        lines += network.through[blank].iter().filter(is_new).count() as f32;
        let left = index as f32 + 1.0;
        ways += ln(left);
        let shortfall = (lines * ln(gap * left) - ways).max(0.0);
        tightness += shortfall * shortfall * shortfall;
    }
    tightness
}
