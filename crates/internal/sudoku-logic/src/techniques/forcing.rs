//! Forcing chains: suppose something, and follow what it forces.
//!
//! A supposition that leads to a contradiction is false. And where one of several suppositions
//! must be true (the values of a cell, the places of a value, or a candidate and its denial),
//! whatever they all lead to is true. Every supposition is followed once, and the argument with
//! the fewest statements wins.

use std::ops::Range;

use grid_core::Stop;

use crate::Technique;
use crate::bits::Mask;
use crate::collector::Collector;
use crate::context::{Context, Found};
use crate::deduction::Deduction;
use crate::marks::{Candidate, Choice, PencilMarks};
use crate::scale::{Tenths, for_length};
use crate::screens::implications;
use crate::techniques::inference::{Fact, Proof, Propagator, Reach};
use crate::words::{Words, one_of};

/// The outline of an argument.
#[derive(Clone, Copy)]
enum Plan {
    /// This leads to a contradiction.
    Refute(Fact),
    /// Every case leads to this.
    Split(Cases, Fact),
}

/// Suppositions of which one is true.
#[derive(Clone, Copy)]
enum Cases {
    Options(Choice),
    EitherWay(Candidate),
}

impl Cases {
    fn list(self, board: &PencilMarks, into: &mut Vec<Fact>) {
        into.clear();
        match self {
            Self::Options(choice) => into.extend(board.options(choice).map(Fact::is)),
            Self::EitherWay(candidate) => {
                into.extend([Fact::is(candidate), Fact::is_not(candidate)])
            }
        }
    }
}

/// The true facts that each supposition leads to, with the statements that each one takes.
#[derive(Default)]
struct Consequences {
    all: Vec<(Fact, u32)>,
    of_fact: Vec<Range<u32>>,
}

impl Consequences {
    fn of(&self, board: &PencilMarks, supposed: Fact) -> &[(Fact, u32)] {
        let range = &self.of_fact[supposed.index(board)];
        &self.all[range.start as usize..range.end as usize]
    }
}

/// The shortest forcing chain within a reach.
pub(crate) fn find(
    board: &PencilMarks,
    context: &mut Context,
    collector: &Collector,
    reach: Reach,
) -> Found {
    if reach == Reach::Static && context.screens.planes(board).is_some() {
        let (fewest, choices) =
            implications::shortest_splits(board, &|candidate| context.is_true(candidate));
        let options = choices.iter().flat_map(|&choice| board.options(choice)).collect();
        let found = search(board, context, collector, reach, options, &choices)?;
        // A supposition may meet a contradiction before it gets as far as the screen expects.
        if found.0 == fewest {
            return Ok(found.1);
        }
    }
    let values = match reach {
        Reach::OneValue => context.screens.reducible_values(board),
        _ => Mask::MAX,
    };
    let cells = board.geometry.cells();
    let candidates = cells.flat_map(|cell| board.candidates_in(cell, values)).collect();
    let choices: Vec<Choice> = board.choices().filter(|_| reach != Reach::OneValue).collect();
    Ok(search(board, context, collector, reach, candidates, &choices)?.1)
}

/// The shortest that starts from these candidates and choices, and its length.
fn search(
    board: &PencilMarks,
    context: &mut Context,
    collector: &Collector,
    reach: Reach,
    candidates: Vec<Candidate>,
    choices: &[Choice],
) -> Result<(u32, Option<Deduction>), Stop> {
    if candidates.is_empty() {
        return Ok((u32::MAX, None));
    }
    let (mut propagator, mut best) = (Propagator::new(board, reach), (u32::MAX, None));
    let mut listed = Vec::new();
    let mut keep = |best: &mut (u32, Option<Plan>), length, plan| {
        if collector.is_listing() {
            listed.push((length, plan))
        } else {
            *best = (length, Some(plan))
        }
    };
    let (refutes, splits) = (reach != Reach::Static, reach != Reach::OneValue);
    let mut known = Consequences { all: Vec::new(), of_fact: vec![0..0; 2 * board.index_count()] };
    for supposed in candidates.into_iter().flat_map(|c| [Fact::is(c), Fact::is_not(c)]) {
        let is_true = |fact: Fact| context.is_true(fact.candidate) == fact.holds;
        if (!refutes && !supposed.holds) || (!splits && is_true(supposed)) {
            continue;
        }
        propagator.rewind(0);
        if let Err(clash) = propagator.suppose(supposed)
            && refutes
            && propagator.length_of(clash) < best.0
        {
            keep(&mut best, propagator.length_of(clash), Plan::Refute(supposed));
        }
        if splits {
            let start = known.all.len() as u32;
            known.all.extend(
                propagator
                    .consequences()
                    .filter(|&(fact, length)| length < best.0 && is_true(fact)),
            );
            known.of_fact[supposed.index(board)] = start..known.all.len() as u32;
        }
        context.spend(propagator.take_work())?;
    }
    if splits {
        let either_way = board.candidates().filter(|_| refutes).map(Cases::EitherWay);
        let (mut totals_by_fact, mut list) = (vec![(0, 0); 2 * board.index_count()], Vec::new());
        for cases in choices.iter().copied().map(Cases::Options).chain(either_way) {
            cases.list(board, &mut list);
            if let Some((fact, length)) =
                shortest_in_common(board, &known, &list, &mut totals_by_fact)
                && length < best.0
            {
                keep(&mut best, length, Plan::Split(cases, fact));
            }
            context
                .spend(list.iter().map(|&case| known.of(board, case).len()).sum::<usize>() / 4)?;
        }
    }
    for (length, plan) in listed {
        collector.offer(write_out(board, &mut propagator, reach, plan, length));
        context.spend(propagator.take_work())?;
    }
    Ok((best.0, best.1.and_then(|plan| write_out(board, &mut propagator, reach, plan, best.0))))
}

/// The fact that all the cases lead to in the fewest statements. `totals_by_fact` is scratch space,
/// which counts the cases and statements for each fact.
fn shortest_in_common(
    board: &PencilMarks,
    known: &Consequences,
    cases: &[Fact],
    totals_by_fact: &mut [(usize, u32)],
) -> Option<(Fact, u32)> {
    let lists = cases.iter().map(|&case| known.of(board, case));
    let fewest = lists.clone().min_by_key(|list| list.len()).filter(|list| !list.is_empty())?;
    fewest.iter().for_each(|&(fact, _)| totals_by_fact[fact.index(board)] = (0, 0));
    for &(fact, length) in lists.flatten() {
        let (cases, total) = &mut totals_by_fact[fact.index(board)];
        (*cases, *total) = (*cases + 1, total.saturating_add(length));
    }
    let totals = fewest.iter().map(|&(fact, _)| (fact, totals_by_fact[fact.index(board)]));
    let common = totals.filter(|&(_, (reached, _))| reached == cases.len());
    common.map(|(fact, (_, total))| (fact, total)).min_by_key(|&(_, total)| total)
}

/// Follows the winning suppositions again, this time keeping the arguments.
fn write_out(
    board: &PencilMarks,
    propagator: &mut Propagator,
    reach: Reach,
    plan: Plan,
    length: u32,
) -> Option<Deduction> {
    let (technique, tenths): (_, Tenths) = match (reach, plan) {
        (Reach::OneValue, _) => (Technique::Nishio, 75),
        (Reach::Static, Plan::Split(Cases::Options(Choice::Cell(_)), _)) => {
            (Technique::CellForcingChain, 80)
        }
        (Reach::Static, _) => (Technique::RegionForcingChain, 80),
        (Reach::Dynamic, _) => (Technique::DynamicForcingChain, 85),
        (Reach::Patterns, _) => (Technique::DynamicForcingChain, 90),
    };
    let tenths = tenths + for_length(length as usize);
    match plan {
        Plan::Refute(supposed) => {
            propagator.rewind(0);
            let clash = propagator.suppose(supposed).err()?;
            Some(propagator.refutation(0, clash).into_deduction(technique, tenths))
        }
        Plan::Split(cases, fact) => {
            let mut list = Vec::new();
            cases.list(board, &mut list);
            let prove = |case| {
                propagator.rewind(0);
                // A contradiction further on takes nothing away from what came before it.
                let _ = propagator.suppose(case);
                propagator.derivation(fact)
            };
            let proofs: Vec<Proof> = list.into_iter().map(prove).collect();
            let reason = move |words: &Words| tell(words, cases, &proofs);
            Some(Deduction::new(technique, tenths, fact.effect(), reason))
        }
    }
}

fn tell(words: &Words, cases: Cases, proofs: &[Proof]) -> String {
    match cases {
        Cases::Options(Choice::Cell(cell)) => words.say(format!("Cell {}.", words.is_one_of(cell))),
        Cases::Options(Choice::Place { house, value }) => {
            let cells = one_of(words.cells_at(house, words.board.places(house, value)));
            words.say(format!(
                "The {} of {} must go in {cells}.",
                words.value(value),
                words.house(house)
            ));
        }
        Cases::EitherWay(_) => {}
    }
    proofs.iter().for_each(|proof| proof.tell(words));
    (if proofs.len() == 2 { "Either way," } else { "In every case," }).to_owned()
}
