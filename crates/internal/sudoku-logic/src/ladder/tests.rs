use std::collections::HashSet;

use super::*;
use crate::deduction::Effect;
use crate::samples::each_hard_position;

#[test]
fn the_rungs_rise_so_that_a_ceiling_can_cut_the_ladder_short() {
    assert!(LADDER.is_sorted_by_key(|(lowest, _)| *lowest));
}

/// A walk reaches a rare technique only when all before it fail. Here each is asked everywhere.
#[test]
fn every_pattern_is_sound_even_where_an_easier_one_applies() {
    let (mut fruitful, mut techniques) = (HashSet::new(), HashSet::new());
    let patterns = LADDER.partition_point(|&(lowest, _)| lowest < 80);
    each_hard_position(|board, search| {
        for (rung, (lowest, finder)) in LADDER[..patterns].iter().enumerate() {
            let Some(found) = finder.find(board, search).unwrap() else { continue };
            let step = found.tell(board, &|value| value.to_string());
            let is_sound = match &found.effect {
                Effect::Place(truth) => board.has(*truth) && search.is_true(*truth),
                Effect::Remove(gone) => gone.iter().all(|&c| board.has(c) && !search.is_true(c)),
            };
            assert!(is_sound && found.tenths >= *lowest, "{}: {step}", found.technique);
            fruitful.insert(rung);
            techniques.insert(found.technique);
        }
    });
    let barren = (0..patterns).filter(|rung| !fruitful.contains(rung)).map(|rung| LADDER[rung].0);
    let used_up = [10, 17, 20, 23, 25];
    assert_eq!(barren.collect::<Vec<_>>(), used_up, "every other rung must have been tested");
    for rare in [Technique::UniqueLoop, Technique::XCycle, Technique::XyChain] {
        assert!(techniques.contains(&rare), "{rare} was never tested");
    }
}

#[test]
fn once_patience_is_gone_trial_and_error_finishes_the_puzzle() {
    let mut trials = 0;
    each_hard_position(|board, search| {
        if trials > 20 {
            return;
        }
        let limits = grid_core::Limits::new();
        let truths = board.candidates().filter(|&candidate| search.is_true(candidate));
        let mut solution = vec![0; board.geometry.cells().len()];
        truths.for_each(|truth| solution[truth.cell] = truth.value as u8 + 1);
        let (mut budget, mut board) = (grid_core::Budget::new(&limits), board.clone());
        let mut weary = Search::new(&solution, &mut budget);
        weary.spend(PATIENCE as usize + 1).unwrap();
        while let Some(deduction) = Rungs::ALL.next(&board, &mut weary).unwrap() {
            assert!(deduction.tenths <= 66 || deduction.technique == Technique::TrialAndError);
            trials += usize::from(deduction.technique == Technique::TrialAndError);
            deduction.apply(&mut board);
        }
        assert!(board.is_full());
    });
    assert!(trials > 20);
}
