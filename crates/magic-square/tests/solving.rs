//! Constructing, completing and counting, against known counts and the generic backtracker.

mod common;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use common::{assert_solves, blanked, random_square, read, sparse, try_empty, try_square, variant};
use magic_square::{
    Count, Engine, Limits, MagicSquare, Numbers, Options, Outcome, Progress, Stop, Variant,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_kit::Rng;

/// Far more than any board here needs, so that a fault is a failure and not a hang.
fn ample() -> Limits {
    Limits::new().with_work(500_000_000)
}

#[track_caller]
fn assert_is_solved(puzzle: &MagicSquare) -> MagicSquare {
    let Outcome::Solved(answer) = puzzle.solve_within(&ample()) else {
        panic!("{:?}\n{puzzle}", puzzle.variant())
    };
    assert_solves(puzzle, &answer);
    answer
}

#[test]
fn every_order_that_has_a_square_is_constructed() {
    for order in 1..=45 {
        for &kind in Variant::ALL {
            let empty = try_empty(order, &variant(kind)).unwrap();
            let is_knit = matches!(kind, Variant::Pandiagonal | Variant::Associative);
            if order == 2
                || (is_knit && order % 4 == 2)
                || (order, kind) == (3, Variant::Pandiagonal)
            {
                assert!(empty.solve().is_none() && empty.obstacle().is_some());
                continue;
            }
            let answer = assert_is_solved(&empty);
            let other = empty.solve_other_within(&answer, &ample()).settled().unwrap();
            assert_eq!(other.is_some(), order > 1);
            other
                .inspect(|other| assert_solves(&empty, other))
                .inspect(|other| assert_ne!(*other, answer));
        }
    }
}

#[test]
fn small_counts_are_the_published_ones() {
    // OEIS A006052, A027567 and A081262, each times 8 for rotations and reflections.
    let known = [
        (1, Variant::Standard, 1),
        (2, Variant::Standard, 0),
        (3, Variant::Standard, 8),
        (3, Variant::Semi, 72),
        (4, Variant::Standard, 7040),
        (4, Variant::Pandiagonal, 384),
        (4, Variant::Associative, 384),
        (5, Variant::Pandiagonal, 28_800),
    ];
    for (order, kind, count) in known {
        let empty = try_empty(order, &variant(kind)).unwrap();
        assert_eq!(empty.count_within(&Limits::new().with_threads(2)), count, "{order} {kind}");
    }
}

#[test]
fn order_five_is_counted_on_threads_with_progress() {
    let progress = Progress::new();
    let limits = Limits::new().with_threads(4).with_progress(progress.clone());
    assert_eq!(try_empty(5, &Options::new()).unwrap().count_within(&limits), 2_202_441_792);
    assert_eq!(progress.fraction(), Some(1.0));
}

#[test]
fn a_count_ends_at_its_limit_at_any_order() {
    for order in [4, 5, 6, 9, 40] {
        let empty = try_empty(order, &Options::new()).unwrap();
        assert_eq!(empty.count_within(&ample().with_solutions(50)), Count::at_least(50));
    }
    let cut_short =
        try_empty(8, &Options::new()).unwrap().count_within(&Limits::new().with_work(1_000_000));
    assert!(cut_short.stop() == Some(Stop::Work) && cut_short.to_u64() > Some(0));
}

#[test]
fn squares_of_every_fill_are_completed() {
    let mut rng = Rng::new(1);
    let boards = [
        (6, 25),
        (9, 40),
        (9, 73),
        (12, 72),
        (15, 110),
        (20, 55),
        (20, 200),
        (40, 110),
        (40, 700),
        (150, 200),
        (150, 9000),
    ];
    for (order, blanks) in boards {
        for kind in [Variant::Standard, Variant::Semi] {
            let puzzle = blanked(&random_square(order, &variant(kind), 5), blanks, &mut rng);
            let answer = assert_is_solved(&puzzle);
            assert_eq!(
                puzzle.solve_within(&ample().with_engine(Engine::Portable)),
                Outcome::Solved(answer)
            );
        }
    }
}

#[test]
fn a_square_with_one_solution_among_very_many_near_misses_is_completed() {
    let mut rng = Rng::new(3);
    for seed in 0..6 {
        let puzzle = blanked(&random_square(11, &Options::new(), seed), 38, &mut rng);
        let answer = assert_is_solved(&puzzle);
        let portable = puzzle.solve_within(&ample().with_engine(Engine::Portable));
        assert_eq!(portable, Outcome::Solved(answer));
    }
}

#[test]
fn large_variants_are_completed() {
    let mut rng = Rng::new(2);
    for (order, blanks) in [(7, 40), (8, 58), (9, 60), (12, 120), (33, 1000), (60, 3000), (60, 500)]
    {
        assert_is_solved(&blanked(
            &random_square(order, &variant(Variant::Associative), 1),
            blanks,
            &mut rng,
        ));
    }
    assert_is_solved(&sparse(15, &variant(Variant::Pandiagonal), [(4, 9, 100)]));
    for order in [7, 8, 100, 101] {
        assert_is_solved(&sparse(
            order,
            &variant(Variant::Pandiagonal),
            [(1, 1, 7), (3, 2, 3 * order as i64 + 3)],
        ));
    }
}

#[test]
fn awkward_lines_in_a_large_square_are_completed() {
    let (order, normal) = (200, Options::new());
    assert_is_solved(&sparse(order, &normal, (0..9).map(|k| (1 + k / 3, 4 + k % 3, k as i64 + 1))));
    // Half a row of the smallest numbers needs the very largest for its other half.
    assert_is_solved(&sparse(order, &normal, (1..=100).map(|k| (7, k, k as i64))));
    let full = random_square(order, &normal, 3);
    let given = |row, column| (row, column, full.grid().get_value(row, column).flatten().unwrap());
    for open in [0, 1, 2, 3, 8] {
        let lines = (1 + open..=order).flat_map(|k| [given(20, k), given(k, 30), given(k, k)]);
        assert_is_solved(&sparse(order, &normal, lines));
    }
}

#[test]
fn listed_numbers_are_used_as_often_as_they_are_listed() {
    let list = |numbers: &[i64]| Options::new().with_numbers(Numbers::List(numbers.to_vec()));
    let primes = read("17 89 . / . . . / . . .", &list(&[5, 17, 29, 47, 59, 71, 89, 101, 113]));
    assert_eq!(format!("{:#}", primes.solve().unwrap()), "17 89 71 / 113 59 5 / 47 29 101");
    assert_eq!(try_empty(2, &list(&[7; 4])).unwrap().count(), 1);
    assert_eq!(try_empty(3, &list(&[1, 1, 1, 2, 2, 2, 3, 3, 3])).unwrap().count(), 4);
    let twice: Vec<i64> = (0..144).map(|k| k / 2 * 1_000_000_007 - 9).collect();
    assert_is_solved(&try_empty(12, &list(&twice)).unwrap());
    let is_prime = |n: &i64| (2..*n).all(|d| n % d != 0);
    let odd_primes: Vec<i64> = [1].into_iter().chain((3..).filter(is_prime)).take(144).collect();
    assert_is_solved(&try_empty(12, &list(&odd_primes)).unwrap());
}

#[test]
fn a_search_that_is_stopped_says_so() {
    let puzzle = blanked(&random_square(20, &Options::new(), 1), 90, &mut Rng::new(1));
    assert_eq!(puzzle.solve_within(&Limits::new().with_work(20_000)), Outcome::Stopped(Stop::Work));
    let cancelled = Limits::new().with_cancel(Arc::new(AtomicBool::new(true)));
    assert_eq!(puzzle.solve_within(&cancelled), Outcome::Stopped(Stop::Cancelled));
    let five = try_empty(5, &Options::new()).unwrap();
    assert_eq!(five.count_within(&cancelled).stop(), Some(Stop::Cancelled));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_engines_agree_with_the_backtracker(order in 3..=5_usize, kind in 0..4_usize, seed: u64, blanks in 0..=13_usize, coarseness in 0..3_i64, is_spoilt: bool) {
        let (kind, mut rng) = (Variant::ALL[kind], Rng::new(seed));
        prop_assume!((order, kind) != (3, Variant::Pandiagonal));
        // The sum of two squares is a square, with repeats and gaps among its numbers.
        let [one, other] = [0, 1].map(|k| random_square(order, &variant(kind), seed ^ k));
        let cells = one.grid().cells().iter().zip(other.grid().cells());
        let numbers: Vec<i64> = cells.map(|(a, b)| a.unwrap() - coarseness * b.unwrap()).collect();
        let mut grid = one.grid().clone();
        grid.cells_mut().iter_mut().zip(&numbers).for_each(|(cell, &number)| *cell = Some(number));
        if is_spoilt {
            grid.cells_mut().swap(rng.below(order * order), rng.below(order * order));
        }
        let numbers = if coarseness == 0 { Numbers::Normal } else { Numbers::List(numbers) };
        let full = try_square(grid, &variant(kind).with_numbers(numbers)).unwrap();
        let puzzle = blanked(&full, blanks, &mut rng);

        let count = puzzle.count_within(&Limits::new().with_engine(Engine::Backtrack)).to_u64().unwrap();
        prop_assert_eq!(puzzle.count(), count);
        prop_assert!(puzzle.obstacle().is_none() || count == 0);
        let answer = puzzle.solve();
        prop_assert_eq!(answer.is_some(), count > 0);
        if let Some(answer) = answer {
            assert_solves(&puzzle, &answer);
            let other = puzzle.solve_other_within(&answer, &Limits::new()).solution();
            prop_assert_eq!(other.is_some(), count > 1);
        }
    }
}
