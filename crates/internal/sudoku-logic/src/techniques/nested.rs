//! Nested forcing chains, for the hardest puzzles known.
//!
//! A false candidate is supposed and followed until nothing more is forced. Then each candidate
//! that is left is supposed in its turn, and those that fail are ruled out, shortest argument
//! first, until the first supposition fails too. That is far too slow to do for every candidate,
//! so the ones that force most are tried first, and the best of a few is taken.

use std::cmp::Reverse;

use grid_core::Stop;

use crate::Technique;
use crate::board::{Board, Candidate};
use crate::scale::for_length;
use crate::search::{Found, Search};
use crate::techniques::inference::{Clash, Fact, Reach, Tracer};

/// How many refutations are compared. More gives shorter arguments, and takes longer.
const REFUTATIONS_COMPARED: usize = 6;

/// How many suppositions are tried. More leaves less to trial and error, and takes longer.
const SUPPOSITIONS_TRIED: usize = 120;

pub(crate) fn find(board: &Board, search: &mut Search) -> Found {
    let mut tracer = Tracer::new(board, Reach::Dynamic);
    let mut starts = Vec::new();
    for start in board.candidates() {
        if !search.is_true(start) {
            tracer.rewind(0);
            let _ = tracer.suppose(Fact::is(start));
            starts.push((Reverse(tracer.depth()), start));
            search.spend(tracer.take_work())?;
        }
    }
    starts.sort_unstable();
    let mut refutations = Vec::new();
    for &(_, start) in starts.iter().take(SUPPOSITIONS_TRIED) {
        if let Some(clash) = refute(&mut tracer, search, start)? {
            refutations.push((tracer.length_of(clash), tracer.refutation(0, clash)));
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
    tracer: &mut Tracer,
    search: &mut Search,
    start: Candidate,
) -> Result<Option<Clash>, Stop> {
    tracer.rewind(0);
    let mut state = tracer.suppose(Fact::is(start));
    while state.is_ok() {
        let (depth, mut failures) = (tracer.depth(), Vec::new());
        for candidate in tracer.undecided() {
            if let Err(clash) = tracer.suppose(Fact::is(candidate)) {
                failures.push((tracer.length_of(clash), candidate));
            }
            tracer.rewind(depth);
            search.spend(tracer.take_work())?;
        }
        if failures.is_empty() {
            return Ok(None);
        }
        failures.sort_unstable();
        for (_, candidate) in failures {
            state = state.and_then(|()| tracer.rule_out_by_trial(candidate));
            search.spend(tracer.take_work())?;
        }
    }
    Ok(state.err())
}
