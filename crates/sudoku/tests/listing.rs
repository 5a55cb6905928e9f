//! Every solution, against the backtracker.

use std::collections::{BTreeSet, HashSet};

use sudoku::{Count, Engine, Limits, Marks, Puzzle, Recipe, Restricted, Solutions, Stop, Sudoku};

fn cells<P: Puzzle<Cell = u32>>(solutions: Solutions<P>) -> Vec<Vec<u32>> {
    let mut all: Vec<_> = solutions.map(|solution| solution.grid().cells().to_vec()).collect();
    all.sort();
    all
}

/// A generated puzzle without its first few givens.
fn loosened(side: usize, seed: u64, removed: usize) -> Sudoku {
    let made = Sudoku::empty(side).unwrap().generate(&Recipe::new(seed)).unwrap();
    let mut grid = made.puzzle().grid().clone();
    grid.cells_mut().iter_mut().filter(|cell| **cell != 0).take(removed).for_each(|cell| *cell = 0);
    made.puzzle().with_grid(grid).unwrap()
}

fn on(engine: Engine) -> Limits {
    Limits::new().with_engine(engine)
}

#[test]
fn the_engines_agree_with_the_backtracker() {
    for (side, seed) in [4, 6, 9].into_iter().flat_map(|side| (0..8).map(move |seed| (side, seed)))
    {
        let puzzle = loosened(side, seed, seed as usize % 3);
        let expected = cells(puzzle.solutions_within(&on(Engine::Backtrack)));
        assert_eq!(puzzle.count(), expected.len() as u64);
        for engine in [Engine::Auto, Engine::Portable] {
            assert_eq!(cells(puzzle.solutions_within(&on(engine))), expected, "{puzzle:#}");
        }
        let values = |cell| Vec::from_iter(BTreeSet::from_iter(expected.iter().map(|s| s[cell])));
        let candidates = puzzle.true_candidates_within(&Limits::new()).solution();
        assert_eq!(candidates, Some((0..side * side).map(values).collect()));
    }
}

#[test]
fn a_long_listing_has_each_solution_once() {
    let puzzle = loosened(9, 1, 5);
    let all = cells(puzzle.solutions());
    assert!(all.len() > 2000 && all.is_sorted_by(|a, b| a < b));
    assert_eq!(puzzle.count(), all.len() as u64);
}

#[test]
fn candidates_bind_a_listing() {
    for side in [6, 9] {
        let puzzle = loosened(side, 2, 2);
        let mut marks = Marks::new();
        let (at, _) = puzzle.grid().iter().find(|(_, value)| **value == 0).unwrap();
        let kept = puzzle.solve().unwrap().grid()[at];
        marks.set(at, [kept, kept % side as u32 + 1]);
        let mut expected = cells(puzzle.solutions());
        expected.retain(|cells| marks.allows(at, cells[at.column() - 1]));
        let sukaku = Restricted::new(puzzle, marks).unwrap();
        for engine in [Engine::Auto, Engine::Backtrack] {
            assert_eq!(cells(sukaku.solutions_within(&on(engine))), expected);
        }
    }
}

#[test]
fn dead_ends_that_guessing_does_not_see_are_left() {
    // Peter Norvig's puzzles with no solution and with many.
    let [none, many] = [
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
        ".....6....59.....82....8....45........3........6..3.54...325..6..................",
    ]
    .map(|text| text.parse::<Sudoku>().unwrap());
    let limits = Limits::new().with_work(20_000_000).with_solutions(50_000);
    for (puzzle, expected) in [(none, Count::exact(0)), (many, Count::at_least(50_000))] {
        let mut solutions = puzzle.solutions_within(&limits);
        while solutions.next_grid().is_some() {}
        assert_eq!(solutions.found(), expected);
    }
}

#[test]
fn large_boards_are_listed_from_a_corner_outwards() {
    for side in [16, 25, 36] {
        let limits = Limits::new().with_solutions(200);
        let all: HashSet<_> = Sudoku::empty(side).unwrap().solutions_within(&limits).collect();
        assert!(all.len() == 200 && all.iter().all(|solution| solution.check().is_valid()));
    }
    // This has too many blanks to be listed whole, so every corner has its turn.
    let mut grid = Sudoku::empty(36).unwrap().solve().unwrap().grid().clone();
    let is_blank = |cell: usize| (cell * cell * 7 + cell * cell * cell) % 101 < 36;
    (0..36 * 36).filter(|&cell| is_blank(cell)).for_each(|cell| grid.cells_mut()[cell] = 0);
    let puzzle = Sudoku::from_grid(grid).unwrap();
    let all = cells(puzzle.solutions_within(&Limits::new().with_solutions(5000)));
    assert!(puzzle.grid().filled_count() < 36 * 36 - 300);
    assert!(all.len() > 1 && all.is_sorted_by(|a, b| a < b), "{}", all.len());
    assert_eq!(puzzle.count(), all.len() as u64);
}

#[test]
fn distinct_solutions_of_an_empty_board_keep_coming() {
    let limits = Limits::new().with_solutions(1000).with_work(10_000_000);
    assert_eq!(Sudoku::empty(9).unwrap().distinct_solutions_within(&limits).count(), 1000);
    let mut stopped = Sudoku::empty(9).unwrap().solutions_within(&Limits::new().with_work(9_000));
    assert!(stopped.by_ref().count() > 0 && stopped.stop() == Some(Stop::Work));
}
