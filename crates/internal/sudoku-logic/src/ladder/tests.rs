use std::collections::HashSet;

use sudoku_engine::{Digits, House, Houses};

use super::*;
use crate::deduction::Effect;
use crate::geometry::Geometry;
use crate::marks::Candidate;
use crate::samples::each_hard_position;

#[test]
fn the_ratings_rise_so_that_a_ceiling_can_cut_the_ladder_short() {
    assert!(TIERS.is_sorted_by_key(|tier| tier.lowest));
}

#[test]
fn every_technique_can_be_named_and_listed() {
    for &technique in Technique::ALL {
        assert_eq!(Technique::named(&technique.to_string()), Some(technique));
        assert!(TIERS.iter().any(|tier| tier.lists.contains(&technique)), "{technique}");
    }
    assert!(TIERS.iter().flat_map(|tier| tier.lists).all(|one| Technique::ALL.contains(one)));
}

/// The solver reaches a rare technique only when all before it fail. Here each is asked everywhere.
#[test]
fn every_pattern_is_sound_even_where_an_easier_one_applies() {
    let (mut fruitful, mut techniques) = (HashSet::new(), HashSet::new());
    let patterns = TIERS.partition_point(|tier| tier.lowest < 80);
    each_hard_position(|board, context| {
        for (row, Tier { lowest, find, .. }) in TIERS[..patterns].iter().enumerate() {
            let Some(found) = find(board, context, &Collector::first()).unwrap() else { continue };
            let step = found.tell(board, &|value| value.to_string());
            let is_sound = match &found.effect {
                Effect::Place(truth) => board.has(*truth) && context.is_true(*truth),
                Effect::Remove(gone) => gone.iter().all(|&c| board.has(c) && !context.is_true(c)),
            };
            assert!(is_sound && found.tenths >= *lowest, "{}: {step}", found.technique);
            fruitful.insert(row);
            techniques.insert(found.technique);
        }
    });
    let barren = (0..patterns).filter(|row| !fruitful.contains(row)).map(|row| TIERS[row].lowest);
    let used_up = [10, 17, 20, 23, 25];
    assert_eq!(barren.collect::<Vec<_>>(), used_up, "every other row must have been tested");
    for rare in [Technique::UniqueLoop, Technique::XCycle, Technique::XyChain] {
        assert!(techniques.contains(&rare), "{rare} was never tested");
    }
}

#[test]
fn once_the_effort_is_spent_trial_and_error_finishes_the_puzzle() {
    let mut trials = 0;
    each_hard_position(|board, context| {
        if trials > 20 {
            return;
        }
        let limits = grid_core::Limits::new();
        let truths = board.candidates().filter(|&candidate| context.is_true(candidate));
        let mut solution = vec![0; board.geometry.cells().len()];
        truths.for_each(|truth| solution[truth.cell] = truth.value as u8 + 1);
        let (mut budget, mut board) = (grid_core::Budget::new(&limits), board.clone());
        let mut spent = Context::new(&solution, &mut budget);
        spent.spend(MAX_EFFORT as usize + 1).unwrap();
        while let Some(deduction) = TechniqueSet::ALL.next(&board, &mut spent).unwrap() {
            assert!(deduction.tenths <= 66 || deduction.technique == Technique::TrialAndError);
            trials += usize::from(deduction.technique == Technique::TrialAndError);
            deduction.apply(&mut board);
        }
        assert!(board.is_full());
    });
    assert!(trials > 20);
}

#[test]
fn deadly_patterns_are_used_only_where_digits_may_be_swapped() {
    let mut avoided = 0;
    each_hard_position(|board, context| {
        let (allowed, geometry) = (TechniqueSet { ceiling: 60, unique: true }, board.geometry);
        let is_deadly = |found: Option<Deduction>| {
            use Technique::{BivalueUniversalGrave, UniqueLoop, UniqueRectangle};
            let deadly = [UniqueRectangle, UniqueLoop, BivalueUniversalGrave];
            found.is_some_and(|found| deadly.contains(&found.technique))
        };
        if is_deadly(allowed.next(board, context).unwrap()) {
            let cells = |house| (0..geometry.side()).map(move |at| geometry.cell_at(house, at));
            let list = geometry.houses().map(|house| (geometry.name(house), cells(house)));
            let strict =
                Geometry::from_table(Houses::new(geometry.side(), Digits::Distinguished, list));
            let mut board = board.clone();
            board.geometry = &strict;
            assert!(!is_deadly(allowed.next(&board, context).unwrap()));
            avoided += 1;
        }
    });
    assert!(avoided > 0);
}

/// Without its uniqueness arguments, the ladder must keep any solution's values on any houses.
#[test]
fn reasoning_is_sound_on_jigsaw_boxes_and_an_extra_house() {
    const SIDE: usize = 7;
    let solution: Vec<u8> =
        (0..49).map(|cell| ((2 * (cell / SIDE) + cell) % SIDE) as u8 + 1).collect();
    let (limits, mut rng) = (grid_core::Limits::new(), search_kit::Rng::new(1));
    let mut techniques = HashSet::new();
    for _ in 0..60 {
        // Each box starts as a row, and trades cells with others, value for value.
        let mut boxes: Vec<usize> = (0..49).map(|cell| cell / SIDE).collect();
        for _ in 0..150 {
            let (one, other) = (rng.below(49), rng.below(49));
            if solution[one] == solution[other] {
                boxes.swap(one, other);
            }
        }
        let cells =
            |holds: &dyn Fn(usize) -> bool| (0..49).filter(|&c| holds(c)).collect::<Vec<_>>();
        let list = (0..SIDE)
            .map(|n| (House::Box(n), cells(&|cell| boxes[cell] == n)))
            .chain((0..SIDE).map(|n| (House::Row(n), cells(&|cell| cell / SIDE == n))))
            .chain((0..SIDE).map(|n| (House::Column(n), cells(&|cell| cell % SIDE == n))))
            .chain([(House::MainDiagonal, cells(&|cell| cell / SIDE == cell % SIDE))]);
        let geometry = Geometry::from_table(Houses::new(SIDE, Digits::Interchangeable, list));
        let puzzle: Vec<u8> = solution.iter().map(|&v| v * u8::from(rng.below(4) == 0)).collect();
        let (mut board, mut budget) =
            (PencilMarks::new(&geometry, &puzzle), grid_core::Budget::new(&limits));
        let mut context = Context::new(&solution, &mut budget);
        let allowed = TechniqueSet { ceiling: 64, unique: false };
        while let Some(found) = allowed.hint(&board, &mut context).unwrap() {
            techniques.insert(found.technique);
            found.apply(&mut board);
            for (cell, value) in solution.iter().map(|&v| usize::from(v) - 1).enumerate() {
                let is_kept =
                    board.written(cell) == Some(value) || board.has(Candidate { cell, value });
                assert!(is_kept, "{} lost a true value", found.technique);
            }
        }
    }
    assert!(techniques.len() >= 10, "{techniques:?}");
}
