//! The complete search against the plain rules, and on large boards whose answers are known.

use std::sync::{Arc, atomic::AtomicBool};

use grid_core::{Budget, Count, Engine, Limits, Outcome, Stop};
use search_kit::Rng;

use super::{Domains, Houses, count, random_grid, schedule, solve, solve_other};
use crate::Variant::{self, Classic, Diagonal};
use crate::{BoxShape, Digits, Layout};

fn layout(height: usize, width: usize, variant: Variant) -> Layout {
    Layout { boxes: BoxShape::new(height, width).unwrap(), variant }
}

fn full_grid(layout: Layout, rng: &mut Rng) -> Vec<u8> {
    random_grid(layout, rng, &mut Budget::new(&Limits::new())).unwrap()
}

/// A random grid with about `percent` of its cells kept.
fn puzzle(layout: Layout, percent: usize, rng: &mut Rng) -> Vec<u8> {
    let grid = full_grid(layout, rng);
    grid.into_iter().map(|value| if rng.below(100) < percent { value } else { 0 }).collect()
}

fn solves(layout: Layout, puzzle: &[u8], solution: &[u8]) -> bool {
    let is_whole = |house| {
        let mut values: Vec<u8> = layout.cells_of(house).map(|cell| solution[cell]).collect();
        values.sort_unstable();
        values.into_iter().eq(1..=layout.side() as u8)
    };
    puzzle.iter().zip(solution).all(|(&given, &value)| given == 0 || given == value)
        && layout.houses().all(is_whole)
}

/// Changes a given to a value that clashes with no other given, if there is one.
fn change_a_given(layout: Layout, cells: &mut [u8], rng: &mut Rng) {
    let givens: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] != 0).collect();
    let Some(&cell) = givens.get(rng.below(givens.len())) else { return };
    let peers = || layout.houses_of(cell).flat_map(|house| layout.cells_of(house));
    let fits = |&value: &u8| peers().all(|peer| cells[peer] != value);
    cells[cell] = (1..=layout.side() as u8).find(fits).unwrap_or(cells[cell]);
}

fn plain_count(layout: Layout, cells: &[u8], limits: &Limits) -> Count {
    crate::count(layout, cells, &mut Budget::new(&limits.clone().with_engine(Engine::Backtrack)))
}

#[test]
fn every_answer_agrees_with_the_backtracker() {
    let mut rng = Rng::new(1);
    let mut kinds_seen = [0; 3];
    let sizes =
        [(2, 2, 25), (2, 3, 35), (3, 2, 35), (2, 4, 42), (3, 3, 42), (3, 4, 55), (3, 6, 68)];
    for round in 0..420 {
        let (height, width, percent) = sizes[round % sizes.len()];
        let layout = layout(height, width, [Classic, Diagonal][round % 2]);
        let mut cells = puzzle(layout, percent - 6 * (round % 2), &mut rng);
        if round % 3 == 0 {
            change_a_given(layout, &mut cells, &mut rng);
        }
        let limits = Limits::new().with_solutions([2, 7, 300][rng.below(3)]);
        let expected = plain_count(layout, &cells, &limits);
        let budget = &mut Budget::new(&limits);
        assert_eq!(count(layout, &cells, budget), expected, "{layout:?} {cells:?}");
        kinds_seen[expected.to_u64().unwrap().min(2) as usize] += 1;

        let first = solve(layout, &cells, budget).settled().unwrap();
        assert_eq!(first.is_none(), expected == 0);
        let Some(first) = first else { continue };
        assert!(solves(layout, &cells, &first));
        let other = solve_other(layout, &cells, &first, budget).settled().unwrap();
        assert_eq!(other.is_none(), expected == 1);
        assert!(other.is_none_or(|other| other != first && solves(layout, &cells, &other)));
        let wrong = vec![1; cells.len()];
        assert_eq!(solve_other(layout, &cells, &wrong, budget), Outcome::Solved(first));
    }
    assert!(kinds_seen.iter().all(|&seen| seen > 25), "{kinds_seen:?}");
}

#[test]
fn every_empty_board_is_filled_with_little_work() {
    let limits = Limits::new().with_work(20_000_000);
    for (height, width) in (2..=32).flat_map(|height| (2..=64 / height).map(move |w| (height, w))) {
        for layout in [Classic, Diagonal].map(|variant| layout(height, width, variant)) {
            let empty = vec![0; layout.cell_count()];
            let solution = solve(layout, &empty, &mut Budget::new(&limits)).solution();
            assert!(solution.is_some_and(|grid| solves(layout, &empty, &grid)), "{layout:?}");
        }
    }
}

#[test]
fn the_answer_is_the_same_on_any_threads_and_either_engine() {
    let mut rng = Rng::new(2);
    let boards =
        [(5, 5, Classic, 46), (5, 5, Diagonal, 44), (4, 7, Classic, 47), (6, 6, Classic, 45)];
    for (height, width, variant, percent) in boards.into_iter().cycle().take(12) {
        let layout = layout(height, width, variant);
        let cells = puzzle(layout, percent, &mut rng);
        let houses = Houses::of_layout(layout);
        let board = Domains::new(&houses, &cells).unwrap();
        let run = |limits: Limits| {
            let budget = &mut Budget::new(&limits);
            (schedule::solve_completely(&board, None, budget), budget.spent())
        };
        let (answer, work) = run(Limits::new());
        assert!(solves(layout, &cells, answer.as_ref().unwrap().as_ref().unwrap()));
        assert_eq!(run(Limits::new().with_threads(5).with_work(work)), (answer.clone(), work));
        assert_eq!(run(Limits::new().with_engine(Engine::Portable)), (answer, work));
        assert_eq!(run(Limits::new().with_threads(3).with_work(work - 1)).0, Err(Stop::Work));
    }
}

#[test]
fn one_changed_clue_is_refuted_on_large_boards() {
    let mut rng = Rng::new(3);
    let limits = Limits::new().with_threads(2);
    let budget = &mut Budget::new(&limits);
    for (layout, percent) in [(layout(5, 5, Classic), 51), (layout(6, 6, Diagonal), 57)] {
        // A cell that has one value in every solution can have no other, whatever the givens say.
        let grid = full_grid(layout, &mut rng);
        let mut cells: Vec<u8> =
            grid.iter().map(|&value| if rng.below(100) < percent { value } else { 0 }).collect();
        while let Some(other) = solve_other(layout, &cells, &grid, budget).settled().unwrap() {
            let cell = (0..grid.len()).find(|&cell| other[cell] != grid[cell]).unwrap();
            cells[cell] = grid[cell];
        }
        for cell in (0..grid.len()).filter(|&cell| cells[cell] == 0).take(6) {
            for value in (1..=layout.side() as u8).filter(|&value| value != grid[cell]) {
                let mut changed = cells.clone();
                changed[cell] = value;
                assert_eq!(solve(layout, &changed, budget), Outcome::Unsolvable);
            }
        }
    }
}

#[test]
fn a_search_that_is_split_into_cubes_does_not_depend_on_threads() {
    let (layout, mut rng) = (layout(5, 5, Classic), Rng::new(10));
    let houses = Houses::of_layout(layout);
    let mut split_searches = [0; 2];
    // The work of a search depends on the processor, and so does the first board that is split.
    for boards in 0..200 {
        if boards >= 8 && !split_searches.contains(&0) {
            break;
        }
        let mut cells = puzzle(layout, 49, &mut rng);
        let first = solve(layout, &cells, &mut Budget::new(&Limits::new())).solution().unwrap();
        // Each given rules out one other solution, until none is left.
        loop {
            let board = Domains::new(&houses, &cells).unwrap();
            let run = |threads| {
                let limits = Limits::new().with_threads(threads);
                let budget = &mut Budget::new(&limits);
                (super::other_solution(&board, &first, budget).unwrap(), budget.spent())
            };
            let (other, work) = run(1);
            assert_eq!(run(3), (other.clone(), work));
            split_searches[usize::from(other.is_some())] += usize::from(work > 2_000_000);
            let Some(other) = other else { break };
            assert!(other != first && solves(layout, &cells, &other));
            let cell = (0..first.len()).find(|&cell| other[cell] != first[cell]).unwrap();
            cells[cell] = first[cell];
        }
    }
    assert!(split_searches.iter().all(|&searches| searches > 0), "{split_searches:?}");
}

#[test]
fn hidden_pigeonholes_on_nearly_empty_boards_are_refused_at_once() {
    let limits = Limits::new().with_work(10_000_000);
    for size in [5, 6, 8] {
        let side = size * size;
        // The top left box must put `size` values in its top row, and one cell there is taken.
        let mut crowded_box = vec![0; side * side];
        crowded_box[0] = side as u8;
        for (row, place) in (1..size).flat_map(|row| (0..size).map(move |place| (row, place))) {
            crowded_box[row * side + row * size + place] = place as u8 + 1;
        }
        // The value 1 has only `size - 1` columns for the first rows of `size` bands.
        let mut crowded_columns = vec![0; side * side];
        for band in 0..size {
            let taken = (0..side).filter(|column| column % size != 0 || *column == 0);
            for (place, column) in taken.enumerate() {
                crowded_columns[band * size * side + column] =
                    ((place + band) % (side - 1)) as u8 + 2;
            }
        }
        for cells in [crowded_box, crowded_columns] {
            let layout = layout(size, size, Classic);
            assert!(
                Domains::new(&Houses::of_layout(layout), &cells).is_ok(),
                "singles do not see it"
            );
            assert_eq!(solve(layout, &cells, &mut Budget::new(&limits)), Outcome::Unsolvable);
        }
    }
}

#[test]
fn independent_swaps_multiply_beyond_64_bits() {
    // Here the exclusive or of two values is the same all along a pair of rows, so any two cells
    // side by side in a box are half of a rectangle whose values can be swapped.
    let layout = layout(8, 8, Classic);
    let value = |row: usize, column: usize| (row % 8 * 8 + row / 8) ^ column;
    let mut cells: Vec<u8> = (0..4096).map(|cell| value(cell / 64, cell % 64) as u8 + 1).collect();
    let (mut blanked, mut rectangles) = ([0u64; 64], 0);
    let mut rng = Rng::new(4);
    // No row has two rectangles, or a column two with a value in common: they are independent.
    while rectangles < 70 {
        let (row, column) = (2 * rng.below(32), rng.below(64));
        let corners = [(row, column), (row, column ^ 8), (row + 1, column), (row + 1, column ^ 8)];
        let mut trial = cells.clone();
        corners.iter().for_each(|&(row, column)| trial[row * 64 + column] = 0);
        let houses = Houses::of_layout(layout);
        let board = Domains::new(&houses, &trial).unwrap();
        let pair = 1 << value(row, column) | 1 << value(row + 1, column);
        if blanked[row / 8] & pair == 0 && board.candidate_count() == 8 * (rectangles + 1) {
            (cells, rectangles) = (trial, rectangles + 1);
            blanked[row / 8] |= pair;
        }
    }
    let found = count(layout, &cells, &mut Budget::new(&Limits::new()));
    assert_eq!(found, Count::from_digits(&(1u128 << 70).to_string()).unwrap());
}

#[test]
fn empty_boards_have_their_published_counts() {
    let limits = Limits::new().with_work(100_000_000);
    for (height, width, variant, grids) in
        [(2, 2, Classic, 288), (2, 3, Classic, 28_200_960), (3, 2, Diagonal, 8640)]
    {
        let layout = layout(height, width, variant);
        let empty = vec![0; layout.cell_count()];
        assert_eq!(count(layout, &empty, &mut Budget::new(&limits)), grids);
    }
}

#[test]
fn threads_share_a_count() {
    // One given keeps a sixth of the grids, and a second in no house of the first is either the
    // same value or one of five others, which are alike.
    let layout = layout(2, 3, Classic);
    let count_with = |second, threads| {
        let mut cells = vec![0; 36];
        (cells[0], cells[35]) = (1, second);
        let limits = Limits::new().with_threads(threads);
        count(layout, &cells, &mut Budget::new(&limits)).to_u64().unwrap()
    };
    assert_eq!(count_with(1, 1) + 5 * count_with(2, 3), 28_200_960 / 6);
}

#[test]
fn a_limit_is_reached_on_a_board_that_only_beliefs_can_solve() {
    let layout = layout(6, 6, Classic);
    let cells = puzzle(layout, 46, &mut Rng::new(7));
    let limits = Limits::new().with_solutions(2000).with_work(100_000_000);
    assert_eq!(count(layout, &cells, &mut Budget::new(&limits)), Count::at_least(2000));
}

#[test]
fn a_search_that_is_stopped_proves_nothing() {
    let layout = layout(6, 6, Classic);
    let cells = puzzle(layout, 51, &mut Rng::new(5));
    let cancelled = Limits::new().with_cancel(Arc::new(AtomicBool::new(true)));
    let outcome = solve(layout, &cells, &mut Budget::new(&cancelled));
    assert_eq!(outcome, Outcome::Stopped(Stop::Cancelled));
    let short = Limits::new().with_work(2_000_000);
    let found = count(layout, &[0; 36 * 36], &mut Budget::new(&short));
    assert!(found.stop() == Some(Stop::Work) && found.to_u64() > Some(1000));
}

#[test]
fn values_above_the_side_have_no_solution() {
    for value in [26, 64, 65, 255] {
        let mut cells = vec![0; 625];
        cells[7] = value;
        let outcome = solve(layout(5, 5, Classic), &cells, &mut Budget::new(&Limits::new()));
        assert_eq!(outcome, Outcome::Unsolvable);
    }
}

#[test]
fn random_grids_reach_every_grid_of_side_4() {
    let mut rng = Rng::new(6);
    for layout in [Classic, Diagonal].map(|variant| layout(2, 2, variant)) {
        let grids: std::collections::HashSet<_> =
            (0..5000).map(|_| full_grid(layout, &mut rng)).collect();
        assert!(grids.iter().all(|grid| solves(layout, &[0; 16], grid)));
        assert_eq!(plain_count(layout, &[0; 16], &Limits::new()), grids.len() as u64);
    }
}

#[test]
fn a_seed_gives_the_same_grid_on_every_machine() {
    let last_row = |layout: Layout| {
        full_grid(layout, &mut Rng::new(8)).split_off(layout.cell_count() - layout.side())
    };
    assert_eq!(
        (last_row(layout(3, 3, Classic)), last_row(layout(3, 4, Diagonal))),
        (vec![1, 4, 3, 8, 6, 2, 7, 9, 5], vec![7, 4, 2, 6, 9, 3, 11, 12, 5, 1, 8, 10],)
    );
}

#[test]
fn digits_are_swapped_only_where_the_rules_allow_it() {
    let layout = layout(2, 2, Classic);
    let solution = full_grid(layout, &mut Rng::new(9));
    for (digits, swaps) in [(Digits::Interchangeable, true), (Digits::Distinguished, false)] {
        let list = layout.houses().map(|house| (house, layout.cells_of(house)));
        let houses = Houses::new(4, digits, list);
        let board = Domains::new(&houses, &[0; 16]).unwrap();
        assert_eq!(super::Swaps::new(&board, &solution).is_some(), swaps);
        assert_eq!(super::count_from(&board, &solution, &mut Budget::new(&Limits::new())), 288);
    }
}
