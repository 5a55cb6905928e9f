//! Which engines suit a square, and what share of the work each gets.

use super::estimate::ln_expected_solutions;
use super::residual::Residual;
use super::{Wanted, beam, elimination, propagation, repair};
use crate::Variant;

/// Above this logarithm of the expected number of solutions, the engines that prove nothing lead.
const LN_MANY_SOLUTIONS: f32 = 10.0;

/// Above this logarithm, the propagation search goes first but the beam has the larger share.
const LN_SEVERAL_SOLUTIONS: f32 = 2.0;

/// A square that chance alone would give no solution may have been cut from one. The beam finds
/// that one sooner than propagation does, down to this logarithm for each blank. Below it, lines are
/// short enough for propagation to settle most of them.
const LN_PLANTED_FOR_EACH_BLANK: f32 = -0.6;

/// Up to this many blanks a complete engine is done before the beam has made its plan.
const FEW_BLANKS: usize = 16;

/// Repair goes first if its [`chance`](repair::chance) is above the first of these, and has no
/// share below the second.
const REPAIR_LEADS: f64 = 0.1;
const REPAIR_MIN_CHANCE: f64 = 1e-5;

/// Repair also goes first with this many blanks a row, as it then has many rows to swap with.
const MANY_BLANKS_A_ROW: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Repair,
    Beam,
    Propagation,
    Elimination,
}

/// An engine of the portfolio, and the work that it has been charged.
pub(super) struct Member {
    pub(super) method: Method,
    /// What one step of its work is charged: the inverse of its share.
    pub(super) stride: u64,
    /// One that starts with a charge waits until the others have done that much.
    pub(super) charged: u64,
}

/// The engines that suit a square. Of equals, the earlier goes first.
pub(super) fn members(residual: &Residual, wanted: Wanted) -> Vec<Member> {
    let (blanks, order, chance) =
        (residual.pool.len(), residual.square.order(), repair::chance(residual));
    let ln_solutions = if chance > 1.0 { f32::INFINITY } else { ln_expected_solutions(residual) };
    let has_repair = ln_solutions > LN_MANY_SOLUTIONS && chance > REPAIR_MIN_CHANCE;
    let is_planted = wanted == Wanted::First
        && (LN_PLANTED_FOR_EACH_BLANK * blanks as f32..=LN_SEVERAL_SOLUTIONS)
            .contains(&ln_solutions);
    let has_beam =
        (ln_solutions > 0.0 || is_planted) && blanks > FEW_BLANKS && beam::fits(residual);
    let repair_leads =
        has_repair && (chance > REPAIR_LEADS || blanks >= MANY_BLANKS_A_ROW * order || !has_beam);
    let wait = 1_000 + 100 * blanks as u64;

    let mut members = Vec::new();
    let mut add = |method, (stride, charged)| members.push(Member { method, stride, charged });
    if has_repair {
        add(Method::Repair, if repair_leads { (1, 0) } else { (8, 4 * wait) });
    }
    if has_beam {
        let waits = repair_leads || ln_solutions <= LN_MANY_SOLUTIONS;
        add(Method::Beam, (1, wait * if is_planted { 16 } else { waits.into() }));
    }
    let is_reserve = ln_solutions > LN_MANY_SOLUTIONS && (has_repair || has_beam);
    let stride = match has_beam {
        true if ln_solutions > LN_SEVERAL_SOLUTIONS => 4,
        true if is_planted => 2,
        _ => 1,
    };
    let share = if is_reserve { (16, 20 * wait) } else { (stride, 0) };
    let has_propagation = propagation::fits(blanks, residual.lines.count());
    if has_propagation {
        add(Method::Propagation, share);
    }
    if !has_propagation || suits_elimination(residual) {
        add(Method::Elimination, share);
    }
    members
}

/// The engine that visits all of a square's solutions soonest.
pub(super) fn enumerator(residual: &Residual) -> Method {
    let propagates = !suits_elimination(residual)
        && propagation::fits(residual.pool.len(), residual.lines.count());
    if propagates { Method::Propagation } else { Method::Elimination }
}

/// Whether elimination finds enough forced blanks to beat the propagation search.
fn suits_elimination(residual: &Residual) -> bool {
    let is_coupled =
        matches!(residual.square.variant(), Variant::Pandiagonal | Variant::Associative);
    let is_open = 2 * residual.pool.len() > residual.square.cells().len();
    residual.pool.len() <= elimination::MAX_ELIMINATED && (is_coupled || is_open)
}
