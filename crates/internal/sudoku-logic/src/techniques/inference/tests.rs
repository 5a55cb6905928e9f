//! Forcing chains are only ever aimed at what the solution shows to be false, so holding their
//! results against the solution would pass however wrong the reasoning. These tests look at the
//! reasoning itself.

use super::proof::Line;
use super::*;
use crate::context::Context;
use crate::marks::Choice;
use crate::samples::each_hard_position;

/// One position in this many is looked at.
const STRIDE: usize = 16;

fn some_positions(mut visit: impl FnMut(&PencilMarks, &Context)) {
    let mut count = 0;
    each_hard_position(|board, context| {
        count += 1;
        if count % STRIDE == 0 {
            visit(board, context);
        }
    });
}

#[test]
fn only_truths_follow_from_a_truth() {
    some_positions(|board, context| {
        let truth = |candidate| Fact { candidate, holds: context.is_true(candidate) };
        for reach in [Reach::OneValue, Reach::Static, Reach::Dynamic, Reach::Patterns] {
            let mut propagator = Propagator::new(board, reach);
            for (number, candidate) in board.candidates().enumerate().step_by(3) {
                propagator.rewind(0);
                assert!(propagator.suppose(truth(candidate)).is_ok());
                if reach == Reach::Dynamic && number % 10 == 0 {
                    assert!(
                        board.candidates().all(|other| propagator.rule_out_by_trial(other).is_ok())
                    );
                }
                assert!(propagator.consequences().all(|(fact, _)| fact == truth(fact.candidate)));
            }
        }
    });
}

#[test]
fn a_reader_can_follow_each_refutation_line_by_line() {
    let (mut plain, mut nested) = (0, 0);
    some_positions(|board, context| {
        let mut propagator = Propagator::new(board, Reach::Dynamic);
        for start in board.candidates().filter(|&start| !context.is_true(start)).step_by(4) {
            propagator.rewind(0);
            let by_trial = |propagator: &mut Propagator| {
                board.candidates().try_for_each(|other| propagator.rule_out_by_trial(other))
            };
            if let Err(clash) =
                propagator.suppose(Fact::is(start)).and_then(|()| by_trial(&mut propagator))
            {
                let proof = propagator.refutation(0, clash);
                replay(board.clone(), &proof);
                let is_nested = proof.lines.iter().any(|line| matches!(line, Line::Refuted(_)));
                *(if is_nested { &mut nested } else { &mut plain }) += 1;
            }
        }
    });
    assert!(plain > 100 && nested > 100, "{plain} plain and {nested} nested");
}

/// Does what a proof says on a board, with no knowledge of the trail that it came from.
fn replay(mut board: PencilMarks, proof: &Proof) {
    board.place(proof.supposed.candidate);
    for line in &proof.lines {
        match line {
            Line::Last(candidate, choice) => {
                assert!(board.options(*choice).all(|option| option == *candidate));
                board.place(*candidate);
            }
            Line::Refuted(inner) => {
                replay(board.clone(), inner);
                board.remove(inner.supposed.candidate);
            }
            Line::Pattern(..) | Line::Rival(_) => panic!("not part of a dynamic refutation"),
        }
    }
    let emptied = proof.emptied.unwrap();
    assert_eq!(board.options(emptied).count(), 0);
    match emptied {
        Choice::Cell(cell) => assert_eq!(board.written(cell), None),
        Choice::Place { house, value } => assert_eq!(board.missing_values(house) >> value & 1, 1),
    }
}
