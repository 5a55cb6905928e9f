//! A race over a range of numbers, whose cubes are parts of the range.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use grid_core::{Budget, Limits, Stop};
use search_kit::portfolio::{Portfolio, Progress, Round, Turn, race};

const STEPS_PER_NUMBER: u64 = 30_000;
const NUMBERS: u64 = 2000;

/// A search for any of `wanted`. The attempt of the `lucky` round answers with `NUMBERS`.
struct Scan {
    wanted: Vec<u64>,
    lucky: u64,
    width: usize,
    looks: AtomicU64,
}

impl Portfolio for Scan {
    type Cube = Range<u64>;
    type Output = u64;

    fn width(&self) -> usize {
        self.width
    }

    fn prove(
        &self,
        cube: &mut Range<u64>,
        _steps: u64,
        budget: &mut Budget,
    ) -> Result<Progress<u64>, Stop> {
        let Some(number) = cube.next() else { return Ok(Progress::Refuted) };
        self.looks.fetch_add(1, Ordering::Relaxed);
        budget.spend(STEPS_PER_NUMBER)?;
        std::thread::yield_now();
        Ok(if self.wanted.contains(&number) { Progress::Answered(number) } else { Progress::Open })
    }

    fn split(&self, cube: &mut Range<u64>) -> Option<Range<u64>> {
        let (middle, end) = (cube.start + (cube.end - cube.start) / 3, cube.end);
        cube.end = middle;
        Some(middle..end)
    }

    fn round(&self, round: u64) -> Round {
        Round { stretches: round % 7, attempt_steps: 500_000 }
    }

    fn attempt(&self, round: u64, _turn: &mut Turn) -> Option<Result<u64, Stop>> {
        (round == self.lucky).then_some(Ok(NUMBERS))
    }
}

/// The answer, the work that it was charged, and the numbers that were looked at.
fn scan(
    wanted: &[u64],
    lucky: u64,
    width: usize,
    limits: Limits,
) -> (Result<Option<u64>, Stop>, u64, u64) {
    let scan = Scan { wanted: wanted.to_vec(), lucky, width, looks: AtomicU64::new(0) };
    let mut budget = Budget::new(&limits);
    let answer = race(&scan, 0..NUMBERS, limits.threads(), &mut budget);
    (answer, budget.spent(), scan.looks.into_inner())
}

#[test]
fn a_refutation_looks_at_everything_once() {
    for (width, threads) in [(1, 1), (1, 3), (4, 1), (4, 2), (5, 8)] {
        let (answer, _, looks) = scan(&[], u64::MAX, width, Limits::new().with_threads(threads));
        assert_eq!((answer, looks), (Ok(None), NUMBERS));
    }
}

#[test]
fn the_answer_and_its_work_are_the_same_on_any_threads() {
    let mut rng = search_kit::Rng::new(1);
    let mut winners = [0; 3];
    for _ in 0..40 {
        let wanted = [(); 3].map(|()| rng.below(3 * NUMBERS as usize) as u64);
        let lucky = rng.below(100) as u64;
        let (answer, work, _) = scan(&wanted, lucky, 4, Limits::new());
        winners[answer.unwrap().map_or(0, |number| 1 + usize::from(number == NUMBERS))] += 1;
        for threads in [2, 5] {
            let limits = Limits::new().with_threads(threads);
            let (again, same_work, _) = scan(&wanted, lucky, 4, limits.clone());
            assert_eq!((again, same_work), (answer, work));
            assert_eq!(scan(&wanted, lucky, 4, limits.with_work(work - 1)).0, Err(Stop::Work));
        }
    }
    assert!(winners.iter().all(|&wins| wins > 0), "{winners:?}");
}
