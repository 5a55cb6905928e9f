//! Squares of any whole numbers.

mod common;

use common::{any, assert_solves, blanked, random_square, read, sparse, try_empty, try_square};
use magic_square::{Backtracker, Grid, Limits, MagicSquare, Variant};
use search_kit::Rng;

#[test]
fn zero_and_negatives_are_numbers() {
    let puzzle = read("-1 4 - / - 0 - / - - -", &any().with_sum(0));
    assert_eq!(format!("{:#}", puzzle.solve().unwrap()), "-1 4 -3 / -2 0 2 / 3 -4 1");
    assert_eq!(puzzle.count(), 1);
}

#[test]
fn the_sum_is_found_even_with_no_full_line() {
    let puzzle = read(". 27 . / 9 . . / . . 18", &any());
    assert!(puzzle.count().is_endless());
    let puzzle = read(". 27 6 / 9 . . / . . .", &any());
    assert_eq!(format!("{:#}", puzzle.solve().unwrap()), "12 27 6 / 9 15 21 / 24 3 18");
    assert_eq!((puzzle.sum(), puzzle.count().to_u64()), (None, Some(1)));
}

#[test]
fn an_answer_in_fractions_is_no_answer() {
    let thirds = read("5 . . / . . . / . . .", &any().with_sum(20));
    assert_eq!(thirds.solve(), None);
    assert!(thirds.obstacle().unwrap().to_string().contains("three times"));
    // A corner is the average of the two far edges.
    let halves = read(". . . / . . 1 / . 2 .", &any());
    assert!(halves.count() == 0 && halves.obstacle().is_some());
    let odd = try_empty(4, &any().with_variant(Variant::Pandiagonal).with_sum(35));
    assert_eq!(odd.unwrap().solve(), None);
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let most = MagicSquare::MAX_NUMBER;
    let puzzle = sparse(3, &any(), [(1, 1, -most), (1, 2, -most), (2, 2, most)]);
    let answer = puzzle.solve().unwrap();
    assert_solves(&puzzle, &answer);
    assert_eq!(answer.grid().get_value(1, 3), Some(Some(5 * most)));
}

#[test]
fn any_part_of_a_square_is_completed_and_freedom_is_real() {
    let mut rng = Rng::new(4);
    for order in (1..=10).chain([24]) {
        for (index, &kind) in Variant::ALL.iter().cycle().take(24).enumerate() {
            let full = random_square(order, &any().with_variant(kind), index as u64 / 8);
            let stated = full.options().clone().with_sum(full.sum().unwrap());
            let full = if index % 8 < 4 {
                full
            } else {
                try_square(full.grid().clone(), &stated).unwrap()
            };
            let blanks =
                if index < 16 { rng.below(3 * order) } else { rng.below(order * order + 1) };
            let puzzle = blanked(&full, blanks, &mut rng);
            let answer = puzzle
                .solve_within(&Limits::new())
                .solution()
                .unwrap_or_else(|| panic!("{kind}\n{puzzle}"));
            assert_solves(&puzzle, &answer);
            match puzzle.solve_other_within(&answer, &Limits::new()).settled().unwrap() {
                Some(other) => {
                    assert_solves(&puzzle, &other);
                    assert!(other != answer && puzzle.count().is_endless());
                }
                None => assert!(answer == full && puzzle.count() == 1),
            }
        }
    }
}

#[test]
fn small_worksheets_agree_with_the_backtracker() {
    let (mut rng, mut proofs) = (Rng::new(5), 0);
    for round in 0..120 {
        let options = any().with_variant(Variant::ALL[round % 4]).with_sum(rng.below(7) as i64);
        let cells = (0..9).map(|_| (rng.below(3) == 0).then(|| rng.below(4) as i64)).collect();
        let puzzle = try_square(Grid::from_cells(3, 3, cells).unwrap(), &options).unwrap();
        if let Some(answer) = puzzle.solve() {
            assert_solves(&puzzle, &answer);
            continue;
        }
        let limits = Limits::new().with_work(300_000);
        let found = Backtracker::new(puzzle.rules()).solve_within(puzzle.grid(), &limits).settled();
        assert!(!matches!(found, Ok(Some(_))), "{puzzle:?}");
        proofs += usize::from(found.is_ok());
    }
    assert!(proofs > 40, "{proofs}");
}

#[test]
fn a_tight_pandiagonal_worksheet_is_completed() {
    let mut rng = Rng::new(6);
    for order in [13, 17, 19, 21] {
        let full = random_square(order, &any().with_variant(Variant::Pandiagonal), 1);
        for blanks in 4 * order - 8..4 * order + 8 {
            let puzzle = blanked(&full, blanks, &mut rng);
            let answer = puzzle.solve_within(&Limits::new()).solution();
            assert_solves(&puzzle, &answer.unwrap_or_else(|| panic!("{order} {blanks}")));
        }
    }
}

/// A pandiagonal puzzle of these numbers, with about four blanks in every line.
fn tangled(order: usize, numbers: Vec<i64>, rng: &mut Rng) -> MagicSquare {
    let mut cells: Vec<_> = numbers.into_iter().map(Some).collect();
    let (mut places, mut blanks) = (Vec::from_iter(0..cells.len()), vec![0; 4 * order]);
    rng.shuffle(&mut places);
    for (most, &cell) in (1..=4).flat_map(|most| places.iter().map(move |cell| (most, cell))) {
        let (row, column) = (cell / order, cell % order);
        let lines = [row, column, row + column, row + order - column];
        let lines = [0, 1, 2, 3].map(|family| family * order + lines[family] % order);
        if cells[cell].is_some() && lines.iter().all(|&line| blanks[line] < most) {
            lines.iter().for_each(|&line| blanks[line] += 1);
            cells[cell] = None;
        }
    }
    let spare = places.iter().filter(|&&cell| cells[cell].is_some());
    let missing = (4 * order).saturating_sub(blanks[..order].iter().sum());
    spare.take(missing).copied().collect::<Vec<_>>().iter().for_each(|&cell| cells[cell] = None);
    let grid = magic_square::Grid::from_cells(order, order, cells).unwrap();
    try_square(grid, &any().with_variant(Variant::Pandiagonal)).unwrap()
}

#[test]
fn working_beyond_128_bits_ends_in_an_answer() {
    let mut rng = Rng::new(1);
    for order in [23, 31, 41, 61] {
        // In a square of prime order, every line meets each of these once.
        let terms: Vec<_> = (0..order).map(|_| rng.below(1000) as i64).collect();
        let term = |cell: usize, slope: usize| terms[(cell / order + slope * cell) % order];
        let numbers = (0..order * order).map(|cell| term(cell, 2) + term(cell, 5)).collect();
        let puzzle = tangled(order, numbers, &mut rng);
        assert!(puzzle.count().is_endless());
        assert_solves(&puzzle, &puzzle.solve().unwrap());
    }
}

#[test]
fn a_solution_beyond_64_bits_is_counted_and_said_to_be_too_large() {
    use magic_square::{Limits, Outcome, Stop};

    let mut rng = Rng::new(1);
    let numbers =
        (0..71 * 71).map(|_| rng.below(MagicSquare::MAX_NUMBER as usize) as i64).collect();
    let puzzle = tangled(71, numbers, &mut rng);
    let stated = puzzle.options().clone().with_sum(0);
    let puzzle = puzzle.with_options(&stated).unwrap();
    assert!(puzzle.count().is_endless());
    assert_eq!(puzzle.solve_within(&Limits::new()), Outcome::Stopped(Stop::TooLarge));
    assert_eq!(puzzle.solve(), None);
}
