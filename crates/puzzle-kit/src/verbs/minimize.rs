//! `minimize`: removing givens until none can be spared.

use grid_core::{Analysis, Budget, Generated, Limits};
use puzzle_draw::words::counted;

use super::givens::Givens;
use crate::board::Board;
use crate::loaded::AnyPuzzle;
use crate::record::{Record, Status};

/// The puzzle without each orbit of givens, in reading order, that its one solution can spare. An
/// orbit that is needed stays needed as others go, so one pass is enough.
pub(super) fn minimize(
    puzzle: &Board,
    orbits: &[Vec<usize>],
    limits: &Limits,
) -> Analysis<Generated<Board>> {
    let budget = &mut Budget::new(limits);
    let unique = Analysis::unique(|known: Option<&Board>| match known {
        Some(known) => puzzle.solve_other(&**known, &budget.remaining()).settled(),
        None => puzzle.solve(&budget.remaining()).settled(),
    });
    unique.and_then(|solution| {
        let mut givens = Givens::new(puzzle.clone(), &*solution);
        for orbit in orbits {
            if givens.has(orbit) {
                givens.remove(orbit, budget)?;
            }
        }
        Ok(Generated::new(givens.puzzle, solution))
    })
}

/// The record of `given` with fewer givens. What its `meta` said, such as a grade, may be untrue now.
pub(super) fn record(given: &AnyPuzzle, made: Generated<Board>) -> Record {
    let (board, solution) = made.into_parts();
    let left = board.filled().count();
    let remark = match given.board.filled().count() - left {
        0 => format!("None of its {left} givens can be spared."),
        removed => {
            format!("Removed {}, which leaves {left}.", counted(removed as u64, "given", "givens"))
        }
    };
    Record {
        puzzle: Some(AnyPuzzle {
            title: given.title.clone(),
            ..AnyPuzzle::bare(given.kind, board)
        }),
        solution: Some(solution),
        remarks: vec![remark],
        ..Record::new(Status::Minimized)
    }
}
