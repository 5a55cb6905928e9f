//! Hints are sound and finish the puzzle under any mixture of rules, and they read as they should.

use std::collections::HashSet;
use std::sync::Arc;

use grid_core::Game;
use search_kit::Rng;
use variant_sudoku::{
    Builder, ClassicTechnique, Clue, CustomRule, GlobalRule, Grade, Grid, Line, Position, Puzzle,
    Recipe, Step, Technique, VariantSudoku,
};

#[derive(Debug)]
struct Product(Vec<Position>, u32);

impl CustomRule for Product {
    fn cells(&self) -> &[Position] {
        &self.0
    }

    fn holds(&self, digits: &[u32]) -> bool {
        digits.iter().product::<u32>() == self.1
    }
}

fn at(row: usize, column: usize) -> Position {
    Position::new(row, column)
}

fn killer(side: usize) -> Builder {
    VariantSudoku::builder(side).with_clue(Clue::Cage { cells: vec![at(1, 1)], sum: None })
}

fn jigsaw(side: usize) -> Builder {
    let mut rows = Grid::new(side, side);
    rows.cells_mut().iter_mut().enumerate().for_each(|(cell, id)| *id = (cell / side) as u32);
    VariantSudoku::builder(side).with_regions(rows)
}

fn make(template: Builder, seed: u64, grade: Grade) -> VariantSudoku {
    let recipe = Recipe::new(seed).with_grade(grade);
    template.build().unwrap().generate(&recipe).unwrap().into_parts().0
}

/// A clue of any sort on a random walk. It may not fit the board, or be false.
fn random_clue(solution: &Grid, rng: &mut Rng) -> Clue {
    let side = solution.row_count();
    let mut cells = vec![at(1 + rng.below(side), 1 + rng.below(side))];
    for step in 0..1 + rng.below(3) {
        let mut near = |line: usize| (line + rng.below(3)).clamp(2, side + 1) - 1;
        cells.push(at(near(cells[step].row()), near(cells[step].column())));
    }
    let (pair, digits) =
        ([cells[0], cells[1]], Vec::from_iter(cells.iter().map(|&at| solution[at])));
    let sum = digits.iter().sum();
    match rng.below(18) {
        0 => Clue::Cage { cells, sum: Some(sum) },
        1 => Clue::ExtraRegion(cells),
        2 => Clue::Odd(pair[0]),
        3 => Clue::Even(pair[0]),
        4 => Clue::GreaterThan(pair),
        5 => Clue::WhiteDot(pair),
        6 => Clue::BlackDot(pair),
        7 => Clue::X(pair),
        8 => Clue::V(pair),
        9 => Clue::Thermo(cells),
        10 => Clue::Arrow { circle: cells.remove(0), cells },
        11 => Clue::Whisper(cells),
        12 => Clue::Renban(cells),
        13 => Clue::Palindrome(cells),
        14 => Clue::RegionSumLine(cells),
        15 => Clue::Sandwich { line: Line::Row(pair[0].row()), sum },
        16 => Clue::LittleKiller { cells, sum },
        _ => Clue::Custom(Arc::new(Product(cells, digits.iter().product()))),
    }
}

/// A 6×6 with random true clues, and only the givens that it needs.
fn mixture(seed: u64) -> VariantSudoku {
    use GlobalRule::{AntiKing, AntiKnight, Diagonals, NonConsecutive};
    let rng = &mut Rng::new(seed);
    let template = match [Diagonals, AntiKnight, AntiKing, NonConsecutive].get(rng.below(8)) {
        Some(&rule) => VariantSudoku::builder(6).with_rule(rule),
        None if seed.is_multiple_of(2) => jigsaw(6),
        None => VariantSudoku::builder(6),
    };
    let mut board = template.build().unwrap().generate(&Recipe::new(seed)).unwrap().into_parts().1;
    while board.clues().len() < 3 + seed as usize % 9 {
        let more =
            board.to_builder().with_overlapping_cages().with_clue(random_clue(board.grid(), rng));
        board = more.build().ok().filter(|more| more.check().is_valid()).unwrap_or(board);
    }
    let mut cells: Vec<Position> = board.grid().positions().collect();
    rng.shuffle(&mut cells);
    for at in cells {
        let mut grid = board.grid().clone();
        grid[at] = 0;
        board = board.with_grid(grid).ok().filter(Puzzle::is_unique).unwrap_or(board);
    }
    board
}

/// The steps, once each has been held against the solution and they have filled the board.
fn checked_steps(puzzle: &VariantSudoku) -> Vec<Step> {
    let (solution, steps) = (puzzle.solve().unwrap(), puzzle.explain().done().unwrap());
    let (mut grid, mut removed) = (puzzle.grid().clone(), HashSet::new());
    for step in &steps {
        assert!(step.placements().len() + step.removals().len() > 0, "{step}");
        assert!(!step.evidence().is_empty() || !step.houses().is_empty(), "{step}");
        assert!(step.evidence().iter().all(|&at| puzzle.contains(at)), "{step}");
        for &(at, digit) in step.placements() {
            assert_eq!((grid[at], solution.grid()[at]), (0, digit), "{step}");
            assert!(step.to_string().contains(&format!("{at} is {digit}")), "{step}");
            grid[at] = digit;
        }
        for &(at, digit) in step.removals() {
            assert!(solution.grid()[at] != digit && removed.insert((at, digit)), "{step}");
            assert!(step.to_string().contains(&at.to_string()), "{step}");
        }
    }
    assert_eq!(&grid, solution.grid());
    steps
}

fn swaps_digits(technique: Technique) -> bool {
    use ClassicTechnique::{BivalueUniversalGrave, HiddenRectangle, UniqueLoop, UniqueRectangle};
    matches!(
        technique,
        Technique::Classic(UniqueRectangle | UniqueLoop | HiddenRectangle | BivalueUniversalGrave)
    )
}

#[test]
fn every_technique_of_the_variants_is_used_and_sound() {
    let mut puzzles: Vec<VariantSudoku> = (0..150).map(mixture).collect();
    for (seed, &grade) in (0..2).flat_map(|seed| Grade::ALL.iter().map(move |grade| (seed, grade)))
    {
        let windoku = VariantSudoku::builder(9).with_rule(GlobalRule::Windows);
        let samurai = VariantSudoku::builder(6).with_samurai_grids();
        puzzles
            .extend([killer(9), jigsaw(9), windoku, samurai].map(|kind| make(kind, seed, grade)));
    }
    let variants = puzzles.iter().filter(|puzzle| {
        puzzle.global_rules() != [GlobalRule::Diagonals] || !puzzle.clues().is_empty()
    });
    let used: HashSet<Technique> =
        variants.flat_map(checked_steps).map(|step| step.technique()).collect();
    for technique in puzzles[0].techniques() {
        assert!(!technique.to_string().is_empty());
        assert!(
            matches!(technique, Technique::Classic(_)) || used.contains(&technique),
            "{technique}"
        );
        assert!(!(swaps_digits(technique) && used.contains(&technique)), "{technique}");
    }
}

#[test]
fn hints_from_a_players_marks_are_the_steps_of_the_explanation() {
    let puzzles = (0..12)
        .map(mixture)
        .chain([make(killer(6), 0, Grade::Expert), make(jigsaw(6), 0, Grade::Hard)]);
    for puzzle in puzzles {
        let mut game = Game::new(puzzle.clone());
        for step in checked_steps(&puzzle) {
            assert_eq!(game.hint(), Ok(Some(step.clone())));
            let alike = game.find_within(step.technique(), &Default::default()).unwrap();
            assert!(!alike.is_empty(), "{step}");
            game.apply(&step).unwrap();
        }
        assert_eq!(game.hint(), Ok(None));
    }
}

/// Blanks are dug from full grids until a classic reasoner would use uniqueness. A cage on two of
/// them then tells the digits apart, and every argument from a swap must go.
#[test]
fn uniqueness_techniques_are_off_with_sums() {
    let (limits, mut seen) = (Default::default(), 0);
    for seed in 0..40 {
        let mut game = Game::new(make(VariantSudoku::builder(9), seed, Grade::Expert));
        let solution = game.puzzle().solve().unwrap();
        let cells = vec![at(1, 1), at(1, 2)];
        let sum = Some(cells.iter().map(|&at| solution.grid()[at]).sum());
        let mut caged = Game::new(
            game.puzzle().to_builder().with_clue(Clue::Cage { cells, sum }).build().unwrap(),
        );
        while let Some(step) = game.hint().unwrap() {
            if swaps_digits(step.technique()) {
                assert_eq!(caged.find_within(step.technique(), &limits), Ok(vec![]));
                seen += 1;
                break;
            }
            game.apply(&step).unwrap();
            caged.apply(&step).unwrap();
        }
    }
    assert!(seen >= 5, "only {seen} positions had such a step");
}
