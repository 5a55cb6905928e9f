//! Each engine on its own against the backtracker, on small random boards.

use std::collections::BTreeSet;

use grid_core::{Backtracker, Budget, Engine, Grid, Limits, Position};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_kit::Rng;
use search_kit::portfolio::{Enumerator, Event};

use crate::cycles::CycleMerger;
use crate::frontier::{CountStatus, FrontierCounter};
use crate::map::{Map, Path};
use crate::routing::Router;
use crate::sat::SatSearch;
use crate::{Moves, Numbrix, Recipe, bitboard};

/// A board of two cells or more. Most have a solution that their givens come from; some then have
/// a given spoilt, and some have blocked cells that leave no path at all.
fn board(seed: u64, moves: Moves, max_cells: usize, cells_per_given: usize) -> Numbrix {
    let mut rng = Rng::new(seed);
    let rows = 1 + rng.below(max_cells.isqrt() + 2);
    let columns = (max_cells / rows).saturating_sub(rng.below(2)).max(2);
    let blank = Numbrix::empty(rows, columns).unwrap().with_moves(moves);
    let mut holes: Vec<Position> = blank.grid().positions().collect();
    rng.shuffle(&mut holes);
    holes.truncate(rng.below(4).min(holes.len() - 2));
    let blank = blank.with_blocked(holes).unwrap();
    let Ok(made) = blank.generate(&Recipe::new(seed)) else { return blank };
    let mut grid: Grid = made.solution().grid().clone();
    grid.cells_mut()
        .iter_mut()
        .for_each(|cell| *cell *= u32::from(rng.below(cells_per_given) == 0));
    let spoilt = grid.cells_mut().iter_mut().find(|cell| **cell != 0).filter(|_| rng.below(3) == 0);
    if let Some(cell) = spoilt {
        *cell = 1 + rng.below(blank.length()) as u32;
    }
    blank.with_grid(grid).unwrap()
}

/// Every path that an engine lists, each checked to be a new solution.
fn listed(
    board: &Numbrix,
    map: &Map,
    enumerator: &mut dyn Enumerator<Solution = Path>,
    work: u64,
) -> BTreeSet<Path> {
    let limits = Limits::new();
    let (budget, mut paths) = (&mut Budget::new(&limits), BTreeSet::new());
    // Short slices also test that an engine can be paused anywhere.
    while budget.spent() < work {
        match enumerator.advance(budget.spent() + 300, budget).unwrap() {
            Event::Exhausted => break,
            Event::Paused => {}
            Event::Found => {
                let path = enumerator.solution();
                assert!(board.filled(map.grid(&path)).check().is_valid(), "{board:#}");
                assert!(
                    map.givens.iter().zip(&path).all(|(&given, &spot)| given == 0 || given == spot)
                );
                assert!(paths.insert(path), "{board:#}");
            }
        }
    }
    paths
}

/// Checks that the engines agree, and returns their count.
fn agreed_count(board: &Numbrix) -> u64 {
    let Some(map) = Map::new(board) else { return 0 };
    let all = listed(board, &map, &mut SatSearch::new(&map), u64::MAX);
    assert_eq!(
        listed(board, &map, &mut SatSearch::starting_at(&map, 4), u64::MAX),
        all,
        "{board:#}"
    );
    for engine in [Engine::Auto, Engine::Portable] {
        if let Some(mut search) = bitboard::enumerator(&map, engine, 0) {
            assert_eq!(listed(board, &map, search.as_mut(), u64::MAX), all, "{board:#}");
        }
    }
    let count = (all.len() as u64) << u32::from(map.is_halved());
    if board.obstacle().is_some() {
        assert_eq!(count, 0, "{board:#}");
        return 0;
    }
    let limits = Limits::new();
    let budget = &mut Budget::new(&limits);
    match FrontierCounter::new(&map, usize::MAX, budget)
        .unwrap()
        .unwrap()
        .run(300_000, budget)
        .unwrap()
    {
        CountStatus::Done(counted) => assert_eq!(counted, count, "{board:#}"),
        _ => assert!(map.length > 20, "{board:#}"),
    }
    if let Some(mut merger) = CycleMerger::new(&map, 0) {
        let (limits, is_solvable) = (Limits::new(), count > 0);
        let event = merger.advance(200_000, &mut Budget::new(&limits)).unwrap();
        assert_eq!(event == Event::Found, is_solvable, "{board:#}");
        assert!(!is_solvable || all.contains(&merger.solution()), "{board:#}");
    }
    let [fast, portable] = [Engine::Auto, Engine::Portable]
        .map(|engine| listed(board, &map, &mut Router::new(&map, engine, 0), 30_000));
    assert!(fast == portable && fast.is_subset(&all), "{board:#}");
    count
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn engines_agree_with_the_backtracker_on_numbrix(seed: u64) {
        let board = board(seed, Moves::Orthogonal, 16, 6);
        prop_assert_eq!(Backtracker::new(board.rules()).count(board.grid()), agreed_count(&board));
    }

    #[test]
    fn engines_agree_with_the_backtracker_on_hidato(seed: u64) {
        let board = board(seed, Moves::King, 10, 4);
        prop_assert_eq!(Backtracker::new(board.rules()).count(board.grid()), agreed_count(&board));
    }
}

#[test]
fn engines_agree_with_each_other_on_boards_of_several_words() {
    let sizes = [(Moves::Orthogonal, 110, 3), (Moves::Orthogonal, 200, 3), (Moves::King, 100, 2)];
    for (moves, cells, cells_per_given) in sizes {
        let boards = (0..16).map(|seed| board(seed, moves, cells, cells_per_given));
        // A board with no path has no givens, and no search refutes unequal colours in good time.
        let counts: Vec<_> = boards
            .filter(|board| !board.grid().is_empty())
            .filter(|board| board.count_within(&Limits::new().with_solutions(200)).is_exact())
            .map(|board| agreed_count(&board))
            .collect();
        assert!(counts.contains(&0) && counts.iter().any(|&count| count > 1), "{counts:?}");
    }
}

#[test]
fn the_frontier_gives_up_close_to_its_limit_on_memory() {
    let map = Map::new(&Numbrix::empty(12, 12).unwrap().with_moves(Moves::King)).unwrap();
    let limits = Limits::new();
    let budget = &mut Budget::new(&limits);
    let mut counter = FrontierCounter::new(&map, 4 << 20, budget).unwrap().unwrap();
    assert!(matches!(counter.run(u64::MAX, budget), Ok(CountStatus::GivenUp)));
    assert!(counter.bytes() < 5 << 20, "{}", counter.bytes());
}
