//! The 9×9 kernel against the plain rules, on the vector path and the portable one.

use std::sync::{Arc, atomic::AtomicBool};

use grid_core::{Budget, Count, Engine, Limits, Outcome, Stop};
use search_kit::Rng;
use sudoku_engine::{Batch, BoxShape, Layout, Variant, count, solve, solve_other};

type Cells = [u8; 81];

const VARIANTS: [Variant; 2] = [Variant::Classic, Variant::Diagonal];
const FAST: [Engine; 2] = [Engine::Auto, Engine::Portable];

/// Peter Norvig's sparse puzzles: one with no solution, and one with very many.
const IMPOSSIBLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
const MANY: &str =
    ".....6....59.....82....8....45........3........6..3.54...325..6..................";

fn layout(variant: Variant) -> Layout {
    Layout { boxes: BoxShape::NINE, variant }
}

fn limits(engine: Engine) -> Limits {
    Limits::new().with_engine(engine).with_solutions(20)
}

fn parse(line: &str) -> Cells {
    std::array::from_fn(|cell| line.as_bytes()[cell].saturating_sub(b'0'))
}

fn solves(variant: Variant, puzzle: &Cells, solution: &[u8]) -> bool {
    let layout = layout(variant);
    let is_whole = |house| (1..=9).all(|v| layout.cells_of(house).any(|cell| solution[cell] == v));
    let keeps = |(&given, &value)| given == 0 || given == value;
    layout.houses().all(is_whole) && puzzle.iter().zip(solution).all(keeps)
}

/// Puzzles with one solution, with many, and, where a clue is changed, mostly with none.
fn puzzles(variant: Variant, number: usize) -> Vec<Cells> {
    let (mut rng, unbounded) = (Rng::new(number as u64), Limits::new());
    let mut puzzles = Vec::new();
    while puzzles.len() < number {
        let mut start = [0; 81];
        (1..=9).for_each(|value| start[rng.below(81)] = value);
        let full = solve(layout(variant), &start, &mut Budget::new(&unbounded));
        let Some(full) = full.solution() else { continue };
        let mut order: Vec<usize> = (0..81).collect();
        rng.shuffle(&mut order);
        let clues = if rng.below(8) == 0 { 76 + rng.below(6) } else { 24 + rng.below(14) };
        let mut puzzle = [0; 81];
        order[..clues].iter().for_each(|&cell| puzzle[cell] = full[cell]);
        if rng.below(3) == 0 {
            puzzle[order[rng.below(81)]] = 1 + rng.below(9) as u8;
        }
        puzzles.push(puzzle);
    }
    puzzles
}

/// The same classic puzzle with its digits, lines, bands and stacks rearranged.
fn disguise(puzzle: &Cells, rng: &mut Rng) -> Cells {
    let mut order = || {
        let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        rng.shuffle(&mut bands);
        bands.iter_mut().for_each(|band| rng.shuffle(band));
        bands.concat()
    };
    let (rows, columns) = (order(), order());
    let (down, across) = [(9, 1), (1, 9)][rng.below(2)];
    let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    rng.shuffle(&mut digits[1..]);
    std::array::from_fn(|i| digits[puzzle[down * rows[i / 9] + across * columns[i % 9]] as usize])
}

#[test]
fn every_path_agrees_with_the_backtracker() {
    for variant in VARIANTS {
        let puzzles = puzzles(variant, 150);
        let expected = Batch::new(variant).count(&puzzles, &limits(Engine::Backtrack)).to_vec();
        for kind in [Count::exact(0), Count::exact(1), Count::exact(2), Count::at_least(20)] {
            assert!(expected.contains(&kind), "no {variant:?} puzzle has {kind} solutions");
        }
        for limits in FAST.map(limits) {
            let mut batch = Batch::new(variant);
            assert_eq!(batch.count(&puzzles, &limits), expected);
            let outcomes = batch.solve(&puzzles, &limits);
            for ((puzzle, expected), outcome) in puzzles.iter().zip(&expected).zip(outcomes) {
                let (layout, budget) = (layout(variant), &mut Budget::new(&limits));
                assert_eq!(count(layout, puzzle, budget), *expected);
                assert_eq!(solve(layout, puzzle, budget), outcome.map(Vec::from));
                assert_eq!(*outcome == Outcome::Unsolvable, *expected == 0);
                let Outcome::Solved(solution) = outcome else { continue };
                assert!(solves(variant, puzzle, solution));
                match solve_other(layout, puzzle, solution, budget).settled().unwrap() {
                    Some(other) => assert!(other != solution && solves(variant, puzzle, &other)),
                    None => assert_eq!(*expected, 1),
                }
            }
        }
    }
}

#[test]
fn an_answer_is_the_same_in_a_batch_of_any_size() {
    for variant in VARIANTS {
        let (puzzles, mut batch) = (puzzles(variant, 60), Batch::new(variant));
        let whole = batch.solve(&puzzles, &Limits::new()).to_vec();
        for (size, engine) in [1, 3, 7, 8, 9, 17].into_iter().zip(FAST.into_iter().cycle()) {
            let solve = |part| batch.solve(part, &limits(engine)).to_vec();
            assert!(puzzles.chunks(size).flat_map(solve).eq(whole.iter().copied()));
        }
        assert!(batch.solve(&[], &Limits::new()).is_empty());
    }
}

/// A lone search widens with each failure, so these have many solutions and wrong guesses too.
#[test]
fn a_sparse_puzzle_has_the_same_solution_alone_as_in_a_batch() {
    for variant in VARIANTS {
        let (mut rng, mut puzzles) = (Rng::new(3), puzzles(variant, 400));
        for cell in puzzles.as_flattened_mut() {
            *cell *= u8::from(rng.below(4) != 0);
        }
        let whole = Batch::new(variant).solve(&puzzles, &Limits::new()).to_vec();
        for limits in FAST.map(limits) {
            for (puzzle, outcome) in puzzles.iter().zip(&whole) {
                let alone = solve(layout(variant), puzzle, &mut Budget::new(&limits));
                assert_eq!(alone, outcome.map(Vec::from));
            }
        }
    }
}

#[test]
fn a_full_grid_with_two_cells_swapped_is_refused() {
    for variant in VARIANTS {
        let mut batch = Batch::new(variant);
        let full = batch.solve(&[[0; 81]], &Limits::new())[0].solution().unwrap();
        let swap = |pair: usize| {
            let mut cells = full;
            cells.swap(pair / 81, pair % 81);
            cells
        };
        let swapped: Vec<Cells> = (0..81 * 81).map(swap).collect();
        for (cells, count) in swapped.iter().zip(batch.count(&swapped, &Limits::new())) {
            assert_eq!(*count, u64::from(*cells == full));
        }
    }
}

#[test]
fn a_value_above_nine_spoils_its_own_puzzle_only() {
    let mut puzzles = [[0; 81]; 5];
    (puzzles[1][0], puzzles[2][40], puzzles[3][80]) = (10, 33, 255);
    let mut batch = Batch::new(Variant::Classic);
    let solved = batch.solve(&puzzles, &Limits::new()).iter().map(|o| *o != Outcome::Unsolvable);
    assert!(solved.eq([true, false, false, false, true]));
}

#[test]
fn sparse_traps_take_little_work_in_any_disguise() {
    let (mut rng, mut batch) = (Rng::new(1), Batch::new(Variant::Classic));
    let limits = Limits::new().with_solutions(2).with_work(2_000_000);
    for _ in 0..40 {
        let traps = [IMPOSSIBLE, MANY].map(|line| disguise(&parse(line), &mut rng));
        assert_eq!(batch.count(&traps, &limits), [Count::exact(0), Count::at_least(2)]);
        let outcomes = batch.solve(&traps, &limits);
        assert_eq!(outcomes[0], Outcome::Unsolvable);
        assert!(solves(Variant::Classic, &traps[1], &outcomes[1].solution().unwrap()));
    }
}

#[test]
fn a_count_that_is_stopped_says_so_and_keeps_what_it_found() {
    let limits = Limits::new().with_work(50_000);
    let mut batch = Batch::new(Variant::Classic);
    let count = &batch.count(&[[0; 81]], &limits)[0];
    assert_eq!(count.stop(), Some(Stop::Work));
    assert!(count.to_u64() > Some(0));
}

#[test]
fn a_cancelled_batch_proves_nothing() {
    let limits = Limits::new().with_cancel(Arc::new(AtomicBool::new(true)));
    let (puzzles, mut batch) = ([parse(IMPOSSIBLE); 20], Batch::new(Variant::Classic));
    assert_eq!(batch.solve(&puzzles, &limits), [Outcome::Stopped(Stop::Cancelled); 20]);
    assert!(batch.count(&puzzles, &limits).iter().all(|c| c.stop() == Some(Stop::Cancelled)));
}
