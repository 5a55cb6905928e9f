//! The kernel against the plain rules and clause learning, on the vector path and the portable one.

use grid_core::{Budget, Count, Engine, Limits, Outcome, Stop};
use search_kit::Rng;

use super::{count, solve, solve_other};
use crate::{BoxShape, Layout, Variant, large, random_grid};

const VARIANTS: [Variant; 2] = [Variant::Classic, Variant::Diagonal];
const FAST: [Engine; 2] = [Engine::Auto, Engine::Portable];

fn layout(height: usize, width: usize, variant: Variant) -> Layout {
    Layout { boxes: BoxShape::new(height, width).unwrap(), variant }
}

/// Every layout that the kernel takes.
fn layouts() -> impl Iterator<Item = Layout> {
    let boxes = (2..=8).flat_map(|height| (2..=16 / height).map(move |width| (height, width)));
    let boxes = boxes.filter(|&shape| shape != (3, 3));
    boxes.flat_map(|(height, width)| VARIANTS.map(|variant| layout(height, width, variant)))
}

fn limits(engine: Engine) -> Limits {
    Limits::new().with_engine(engine).with_solutions(12)
}

fn full_grid(layout: Layout, rng: &mut Rng) -> Vec<u8> {
    random_grid(layout, rng, &mut Budget::new(&Limits::new())).unwrap()
}

/// A grid with so many blanks. One time in three a blank then gets any value that its peers lack,
/// which often leaves no solution.
fn puzzle(layout: Layout, blanks: usize, rng: &mut Rng) -> Vec<u8> {
    let mut cells = full_grid(layout, rng);
    let mut order: Vec<usize> = (0..cells.len()).collect();
    rng.shuffle(&mut order);
    order[..blanks].iter().for_each(|&cell| cells[cell] = 0);
    if rng.below(3) == 0 {
        let (cell, mut values) = (order[0], (1..=layout.side() as u8).collect::<Vec<_>>());
        for peer in layout.houses_of(cell).flat_map(|house| layout.cells_of(house)) {
            values.retain(|&value| value != cells[peer]);
        }
        cells[cell] = values[rng.below(values.len())];
    }
    cells
}

fn solves(layout: Layout, puzzle: &[u8], solution: &[u8]) -> bool {
    let has = |house, value| layout.cells_of(house).any(|cell| solution[cell] == value);
    let keeps = |(&given, &value)| given == 0 || given == value;
    layout.houses().all(|house| (1..=layout.side() as u8).all(|value| has(house, value)))
        && puzzle.iter().zip(solution).all(keeps)
}

/// Checks all three entry points on both paths against the right count.
fn check(layout: Layout, puzzle: &[u8], expected: &Count) {
    let outcomes = FAST.map(limits).map(|limits| {
        let budget = &mut Budget::new(&limits);
        assert_eq!(count(layout, puzzle, budget).as_ref(), Some(expected), "{layout:?} {puzzle:?}");
        let Some(first) = solve(layout, puzzle, budget).unwrap().settled().unwrap() else {
            assert_eq!(*expected, 0);
            return None;
        };
        assert!(solves(layout, puzzle, &first));
        match solve_other(layout, puzzle, &first, budget).unwrap().settled().unwrap() {
            Some(other) => assert!(other != first && solves(layout, puzzle, &other)),
            None => assert_eq!(*expected, 1),
        }
        Some(first)
    });
    assert_eq!(outcomes[0], outcomes[1]);
}

fn assert_all_kinds(counts: &[Count]) {
    for kind in [Count::exact(0), Count::exact(1), Count::exact(2), Count::at_least(12)] {
        assert!(counts.contains(&kind), "no puzzle has {kind} solutions");
    }
}

#[test]
fn every_layout_agrees_with_the_backtracker() {
    let (mut rng, plain, mut counts) = (Rng::new(1), limits(Engine::Backtrack), Vec::new());
    for layout in layouts() {
        for _ in 0..12 {
            let most = if layout.side() <= 8 { 75 } else { 42 } * layout.cell_count() / 100;
            let puzzle = puzzle(layout, most - rng.below(most / 4), &mut rng);
            let expected = crate::count(layout, &puzzle, &mut Budget::new(&plain));
            check(layout, &puzzle, &expected);
            counts.push(expected);
        }
    }
    assert_all_kinds(&counts);
}

#[test]
fn boards_that_need_guesses_agree_with_clause_learning() {
    let (mut rng, auto, mut counts) = (Rng::new(2), limits(Engine::Auto), Vec::new());
    for layout in layouts().filter(|layout| layout.side() >= 12) {
        for _ in 0..if layout.boxes.height() == 4 { 60 } else { 10 } {
            let blanks = (52 + rng.below(11)) * layout.cell_count() / 100;
            let puzzle = puzzle(layout, blanks, &mut rng);
            let expected = large::count(layout, &puzzle, &mut Budget::new(&auto));
            check(layout, &puzzle, &expected);
            counts.push(expected);
        }
    }
    assert_all_kinds(&counts);
}

#[test]
fn empty_boards_are_filled_and_the_smallest_are_counted() {
    for limits in FAST.map(|engine| Limits::new().with_engine(engine)) {
        let budget = &mut Budget::new(&limits);
        for (variant, expected) in VARIANTS.into_iter().zip([288, 48]) {
            assert_eq!(
                count(layout(2, 2, variant), &[0; 16], budget),
                Some(Count::exact(expected))
            );
        }
        for layout in layouts() {
            let empty = vec![0; layout.cell_count()];
            let solution = crate::solve(layout, &empty, budget).solution().unwrap();
            assert!(solves(layout, &empty, &solution));
        }
    }
}

#[test]
fn two_equal_givens_are_refused_in_any_house() {
    for layout in [layout(2, 3, Variant::Diagonal), layout(4, 2, Variant::Diagonal)] {
        let limits = Limits::new();
        for pair in 0..layout.cell_count().pow(2) {
            let (a, b) = (pair / layout.cell_count(), pair % layout.cell_count());
            let mut cells = vec![0; layout.cell_count()];
            (cells[a], cells[b]) = (1, 1);
            if a != b && layout.houses_of(a).any(|house| layout.houses_of(b).any(|h| h == house)) {
                let outcome = solve(layout, &cells, &mut Budget::new(&limits));
                assert_eq!(outcome, Some(Outcome::Unsolvable));
            }
        }
    }
}

#[test]
fn a_full_grid_is_judged_by_every_house() {
    let (mut rng, limits) = (Rng::new(3), Limits::new());
    for layout in layouts() {
        let (full, side) = (full_grid(layout, &mut rng), layout.side());
        // Swapping two rows can break nothing but boxes and diagonals.
        for row in 0..side {
            let mut cells = full.clone();
            (0..side).for_each(|column| cells.swap(column, row * side + column));
            let expected = Count::exact(solves(layout, &cells, &cells).into());
            assert_eq!(count(layout, &cells, &mut Budget::new(&limits)), Some(expected));
        }
        for too_high in [side as u8 + 1, 255] {
            let mut cells = vec![0; full.len()];
            cells[side] = too_high;
            assert_eq!(solve(layout, &cells, &mut Budget::new(&limits)), Some(Outcome::Unsolvable));
        }
    }
}

#[test]
fn a_hidden_pigeonhole_is_refused_with_little_work_however_many_givens_hide_it() {
    let (mut rng, limits) = (Rng::new(4), Limits::new().with_work(500_000));
    for (givens, variant) in (18..80).zip(VARIANTS.into_iter().cycle()) {
        let (layout, mut cells) = (layout(4, 4, variant), [0; 256]);
        // The first two boxes hold 1 to 9 below the top row, which leaves those eight cells of it.
        for (stack, digit) in (0..18).map(|number| (number / 9, number % 9)) {
            let place = (4 * stack + digit) % 12;
            cells[16 * (1 + place / 4) + 4 * stack + place % 4] = digit as u8 + 1;
        }
        while cells.iter().filter(|&&value| value != 0).count() < givens {
            let (cell, value) = (64 + rng.below(192), 1 + rng.below(16) as u8);
            let mut peers = layout.houses_of(cell).flat_map(|house| layout.cells_of(house));
            if peers.all(|peer| cells[peer] != value) {
                cells[cell] = value;
            }
        }
        assert_eq!(crate::solve(layout, &cells, &mut Budget::new(&limits)), Outcome::Unsolvable);
        assert_eq!(crate::count(layout, &cells, &mut Budget::new(&limits)), 0);
    }
}

#[test]
fn a_count_with_very_many_solutions_is_handed_over() {
    let (layout, mut cells) = (layout(2, 3, Variant::Classic), [0; 36]);
    cells[..5].copy_from_slice(&[1, 2, 3, 4, 5]);
    let limits = Limits::new();
    // The empty board has 28,200,960 solutions, the same number for each first row.
    assert_eq!(crate::count(layout, &cells, &mut Budget::new(&limits)), 28_200_960 / 720);
    cells[4] = 0;
    assert_eq!(count(layout, &cells, &mut Budget::new(&limits)), None);
    assert_eq!(crate::count(layout, &cells, &mut Budget::new(&limits)), 28_200_960 / 360);
}

#[test]
fn a_count_that_is_stopped_says_so_and_keeps_what_it_found() {
    let limits = Limits::new().with_work(50_000);
    let count =
        count(layout(4, 4, Variant::Classic), &[0; 256], &mut Budget::new(&limits)).unwrap();
    assert_eq!(count.stop(), Some(Stop::Work));
    assert!(count.to_u64() > Some(0));
}
