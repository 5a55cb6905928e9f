//! Forcing chains are only ever aimed at what the solution shows to be false, so holding their
//! results against the solution would pass however wrong the reasoning. These tests look at the
//! reasoning itself.

use super::proof::Line;
use super::*;
use crate::board::Choice;
use crate::samples::each_hard_position;
use crate::search::Search;

/// One position in this many is looked at.
const STRIDE: usize = 16;

fn some_positions(mut visit: impl FnMut(&Board, &Search)) {
    let mut count = 0;
    each_hard_position(|board, search| {
        count += 1;
        if count % STRIDE == 0 {
            visit(board, search);
        }
    });
}

#[test]
fn only_truths_follow_from_a_truth() {
    some_positions(|board, search| {
        let truth = |candidate| Fact { candidate, holds: search.is_true(candidate) };
        for reach in [Reach::OneValue, Reach::Static, Reach::Dynamic, Reach::Patterns] {
            let mut tracer = Tracer::new(board, reach);
            for (number, candidate) in board.candidates().enumerate().step_by(3) {
                tracer.rewind(0);
                assert!(tracer.suppose(truth(candidate)).is_ok());
                if reach == Reach::Dynamic && number % 10 == 0 {
                    assert!(
                        board.candidates().all(|other| tracer.rule_out_by_trial(other).is_ok())
                    );
                }
                assert!(tracer.consequences().all(|(fact, _)| fact == truth(fact.candidate)));
            }
        }
    });
}

#[test]
fn a_reader_can_follow_each_refutation_line_by_line() {
    let (mut plain, mut nested) = (0, 0);
    some_positions(|board, search| {
        let mut tracer = Tracer::new(board, Reach::Dynamic);
        for start in board.candidates().filter(|&start| !search.is_true(start)).step_by(4) {
            tracer.rewind(0);
            let by_trial = |tracer: &mut Tracer| {
                board.candidates().try_for_each(|other| tracer.rule_out_by_trial(other))
            };
            if let Err(clash) = tracer.suppose(Fact::is(start)).and_then(|()| by_trial(&mut tracer))
            {
                let proof = tracer.refutation(0, clash);
                replay(board.clone(), &proof);
                let is_nested = proof.lines.iter().any(|line| matches!(line, Line::Refuted(_)));
                *(if is_nested { &mut nested } else { &mut plain }) += 1;
            }
        }
    });
    assert!(plain > 100 && nested > 100, "{plain} plain and {nested} nested");
}

/// Does what a proof says on a board, with no knowledge of the trail that it came from.
fn replay(mut board: Board, proof: &Proof) {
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
