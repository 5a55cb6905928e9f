//! The provided ways to list solutions, on a kind that has nothing but plain rules.

#[path = "../examples/latin_square.rs"]
#[expect(dead_code, reason = "the example has a `main`")]
mod example;

use std::collections::{BTreeSet, HashSet};

use example::LatinSquare;
use grid_core::{Count, Disguise, Grid, Limits, Puzzle, Stop};

fn square(givens: &[(usize, u32)]) -> LatinSquare {
    let mut grid = Grid::square(4);
    givens.iter().for_each(|&(cell, value)| grid.cells_mut()[cell] = value);
    LatinSquare(grid)
}

fn all(puzzle: &LatinSquare) -> Vec<Vec<u32>> {
    puzzle.solutions().map(|solution| solution.grid().cells().to_vec()).collect()
}

const GIVENS: [&[(usize, u32)]; 5] =
    [&[], &[(0, 1)], &[(1, 2), (6, 1)], &[(0, 1), (15, 1), (5, 2)], &[(0, 1), (1, 1)]];

#[test]
fn every_solution_comes_once() {
    for puzzle in GIVENS.map(square) {
        let listed = all(&puzzle);
        assert_eq!(puzzle.count(), listed.len() as u64);
        assert_eq!(listed.iter().collect::<HashSet<_>>().len(), listed.len());
        assert!(puzzle.solutions().all(|solution| solution.check().is_valid()));
    }
}

#[test]
fn distinct_solutions_have_one_of_each_set_of_images() {
    let least_image = |cells: &[u32]| {
        let image = |it: Disguise| it.sources().iter().map(|&cell| cells[cell]).collect::<Vec<_>>();
        Disguise::isometries(4, 4).map(image).min().unwrap()
    };
    for puzzle in GIVENS.map(square) {
        let sets: BTreeSet<_> = all(&puzzle).iter().map(|cells| least_image(cells)).collect();
        let distinct = puzzle.distinct_solutions_within(&Limits::new());
        let mut listed: Vec<_> = distinct.map(|one| least_image(one.grid().cells())).collect();
        listed.sort();
        assert_eq!(listed, Vec::from_iter(sets));
    }
}

#[test]
fn true_candidates_are_the_values_of_all_solutions() {
    for puzzle in GIVENS.map(square) {
        let listed = all(&puzzle);
        let values = |cell| Vec::from_iter(BTreeSet::from_iter(listed.iter().map(|s| s[cell])));
        let expected = (!listed.is_empty()).then(|| (0..16).map(values).collect());
        assert_eq!(puzzle.true_candidates_within(&Limits::new()).settled(), Ok(expected));
    }
}

#[test]
fn a_listing_says_how_it_ended() {
    let ending = |limits: Limits| {
        let mut solutions = square(&[]).solutions_within(&limits);
        (solutions.by_ref().count() as u64, solutions.found())
    };
    assert_eq!(ending(Limits::new()), (576, Count::exact(576)));
    assert_eq!(ending(Limits::new().with_solutions(5)), (5, Count::at_least(5)));
    let (listed, found) = ending(Limits::new().with_work(5_000));
    assert!(listed > 0 && found == Count::stopped(listed, Stop::Work), "{found:?}");
}
