//! Nested forcing chains, for the hardest puzzles known.
//!
//! A false candidate is supposed and followed until nothing more is forced. Then each candidate
//! that is left is supposed in its turn, and those that fail are ruled out, shortest argument
//! first, until the first supposition fails too. That is far too slow to do for every candidate,
//! so the ones that force most are tried first, and the best of a few is taken.

use std::cmp::Reverse;

use grid_core::Stop;

use crate::Technique;
use crate::context::{Context, Found};
use crate::marks::{Candidate, PencilMarks};
use crate::scale::for_length;
use crate::techniques::inference::{Contradiction, Fact, Propagator, Reach};

/// How many refutations are compared. More gives shorter arguments, and takes longer.
const REFUTATIONS_COMPARED: usize = 6;

/// How many suppositions are tried. More leaves less to trial and error, and takes longer.
const SUPPOSITIONS_TRIED: usize = 120;

pub(crate) fn find(board: &PencilMarks, context: &mut Context) -> Found {
    let mut propagator = Propagator::new(board, Reach::Dynamic);
    let mut starts = Vec::new();
    for start in board.candidates() {
        if !context.is_true(start) {
            propagator.rewind(0);
            let _ = propagator.suppose(Fact::is(start));
            starts.push((Reverse(propagator.depth()), start));
            context.spend(propagator.take_work())?;
        }
    }
    starts.sort_unstable();
    let mut refutations = Vec::new();
    for &(_, start) in starts.iter().take(SUPPOSITIONS_TRIED) {
        if let Some(clash) = refute(&mut propagator, context, start)? {
            refutations.push((propagator.length_of(clash), propagator.refutation(0, clash)));
        }
        if refutations.len() == REFUTATIONS_COMPARED {
            break;
        }
    }
    Ok(refutations.into_iter().min_by_key(|&(length, _)| length).map(|(length, proof)| {
        proof.into_deduction(Technique::NestedForcingChain, 95 + for_length(length as usize))
    }))
}

fn refute(
    propagator: &mut Propagator,
    context: &mut Context,
    start: Candidate,
) -> Result<Option<Contradiction>, Stop> {
    propagator.rewind(0);
    let mut state = propagator.suppose(Fact::is(start));
    while state.is_ok() {
        let (depth, mut failures) = (propagator.depth(), Vec::new());
        for candidate in propagator.undecided() {
            if let Err(clash) = propagator.suppose(Fact::is(candidate)) {
                failures.push((propagator.length_of(clash), candidate));
            }
            propagator.rewind(depth);
            context.spend(propagator.take_work())?;
        }
        if failures.is_empty() {
            return Ok(None);
        }
        failures.sort_unstable();
        for (_, candidate) in failures {
            state = state.and_then(|()| propagator.rule_out_by_trial(candidate));
            context.spend(propagator.take_work())?;
        }
    }
    Ok(state.err())
}
