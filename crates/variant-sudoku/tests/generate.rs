//! Generated puzzles are proper, have the grade asked for, and look as they should.

use std::collections::BTreeSet;

use variant_sudoku::{
    Builder, Clue, GenerateError, GlobalRule, Grade, Grid, Limits, Position, Puzzle, Recipe, Stop,
    Symmetry, VariantSudoku,
};

fn killer(side: usize) -> Builder {
    let cage = Clue::Cage { cells: vec![Position::new(1, 1)], sum: None };
    VariantSudoku::builder(side).with_clue(cage)
}

fn jigsaw(side: usize) -> Builder {
    let mut rows = Grid::new(side, side);
    rows.cells_mut().iter_mut().enumerate().for_each(|(cell, id)| *id = (cell / side) as u32);
    VariantSudoku::builder(side).with_regions(rows)
}

fn windoku() -> Builder {
    VariantSudoku::builder(9).with_rule(GlobalRule::Windows)
}

fn samurai(side: usize) -> Builder {
    VariantSudoku::builder(side).with_samurai_grids()
}

/// A puzzle, which the search and `rate` have confirmed.
fn make(template: &Builder, recipe: Recipe) -> VariantSudoku {
    let made = template.clone().build().unwrap().generate(&recipe);
    let (puzzle, solution) =
        made.unwrap_or_else(|error| panic!("{recipe:?}: {error}")).into_parts();
    assert!(solution.check().is_valid());
    assert_eq!(puzzle.solve(), Some(solution));
    let rating = puzzle.rate().done().expect("it has one solution");
    assert!(recipe.grade().is_none_or(|grade| grade == rating.grade()), "{recipe:?}: {rating:?}");
    puzzle
}

fn cages(puzzle: &VariantSudoku) -> BTreeSet<BTreeSet<Position>> {
    let cells = |clue: &Clue| match clue {
        Clue::Cage { cells, .. } => Some(cells.iter().copied().collect()),
        _ => None,
    };
    puzzle.clues().iter().filter_map(cells).collect()
}

fn is_connected(cells: &BTreeSet<Position>) -> bool {
    let mut reached = Vec::from_iter(cells.first().copied());
    let touch = |a: &Position, b: &Position| {
        a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1
    };
    while let Some(&next) =
        cells.iter().find(|at| !reached.contains(at) && reached.iter().any(|b| touch(at, b)))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

#[test]
fn every_kind_comes_at_every_grade() {
    for template in [killer(9), killer(6), jigsaw(9), jigsaw(7), windoku(), samurai(6)] {
        for &grade in Grade::ALL {
            let seeds = if grade <= Grade::Hard { 0..4 } else { 0..1 };
            seeds.for_each(|seed| _ = make(&template, Recipe::new(seed).with_grade(grade)));
        }
    }
}

#[test]
fn other_sizes_are_made_too() {
    for template in [killer(4), killer(12), jigsaw(4), jigsaw(5), jigsaw(12), samurai(9)] {
        make(&template, Recipe::new(1));
        make(&template, Recipe::new(2).with_grade(Grade::Easy));
    }
}

#[test]
fn a_killer_has_small_connected_cages_and_no_givens() {
    let mut sizes = Vec::new();
    for seed in 0..20 {
        let puzzle = make(&killer(9), Recipe::new(seed).with_grade(Grade::ALL[seed as usize % 3]));
        assert!(puzzle.grid().cells().iter().all(|&digit| digit == 0));
        assert!(cages(&puzzle).iter().all(is_connected));
        assert_eq!(cages(&puzzle).iter().flatten().collect::<BTreeSet<_>>().len(), 81);
        sizes.extend(cages(&puzzle).iter().map(BTreeSet::len));
    }
    let usual = sizes.iter().filter(|size| (2..=5).contains(*size)).count();
    assert!(usual * 100 >= sizes.len() * 95, "{usual} of {}", sizes.len());
}

#[test]
fn regions_are_connected_and_irregular() {
    for side in 5..=9 {
        let puzzle = make(&jigsaw(side), Recipe::new(3));
        for id in 1..=side as u32 {
            let cells = puzzle.regions().unwrap().iter().filter(|&(_, &own)| own == id);
            let cells: BTreeSet<Position> = cells.map(|(at, _)| at).collect();
            let lines =
                |line: fn(&Position) -> usize| BTreeSet::from_iter(cells.iter().map(line)).len();
            assert!(is_connected(&cells));
            assert!(lines(|at| at.row()) * lines(|at| at.column()) > side, "a rectangle");
        }
    }
}

#[test]
fn a_symmetry_is_that_of_the_cages_or_the_givens() {
    type Image = fn(Position, usize) -> Position;
    let symmetries: [(Symmetry, Image); 3] = [
        (Symmetry::Rotate180, |at, end| Position::new(end - at.row(), end - at.column())),
        (Symmetry::Rotate90, |at, end| Position::new(at.column(), end - at.row())),
        (Symmetry::Mirror, |at, end| Position::new(at.row(), end - at.column())),
    ];
    for (symmetry, image) in symmetries {
        let recipe = Recipe::new(5).with_grade(Grade::Medium).with_symmetry(symmetry);
        let cages = cages(&make(&killer(9), recipe));
        for cage in &cages {
            assert!(cages.contains(&cage.iter().map(|&at| image(at, 10)).collect()));
        }
        for template in [jigsaw(9), samurai(9)] {
            let puzzle = make(&template, recipe);
            let (grid, end) = (puzzle.grid(), puzzle.grid().row_count() + 1);
            assert!(grid.positions().all(|at| (grid[at] == 0) == (grid[image(at, end)] == 0)));
        }
    }
}

#[test]
fn a_template_keeps_its_other_rules() {
    let thermo = Clue::Thermo((1..=4).map(|column| Position::new(2, column)).collect());
    for template in [
        killer(9).with_rule(GlobalRule::Diagonals).with_clue(thermo.clone()),
        jigsaw(9).with_rule(GlobalRule::AntiKnight).with_clue(thermo.clone()),
        VariantSudoku::builder(9).with_rule(GlobalRule::NonConsecutive).with_clue(thermo.clone()),
    ] {
        let puzzle = make(&template, Recipe::new(1));
        assert_eq!(puzzle.global_rules(), template.build().unwrap().global_rules());
        assert!(puzzle.clues().contains(&thermo));
    }
}

#[test]
fn what_cannot_be_made_ends_in_an_error() {
    let error =
        |template: Builder, recipe| template.build().unwrap().generate(&recipe).unwrap_err();
    let extreme = Recipe::new(0).with_grade(Grade::Extreme);
    assert_eq!(error(jigsaw(4), extreme), GenerateError::GradeNotFound(Grade::Extreme));
    let kings = killer(4).with_rule(GlobalRule::AntiKing);
    assert!(matches!(error(kings, Recipe::new(0)), GenerateError::Impossible(_)));
    let askew = VariantSudoku::builder(4).with_grids([Position::new(1, 1), Position::new(3, 3)]);
    let mirrored = Recipe::new(0).with_symmetry(Symmetry::Mirror);
    assert!(matches!(error(askew, mirrored), GenerateError::Impossible(_)));
    let stopped =
        killer(9).build().unwrap().generate_within(&extreme, &Limits::new().with_work(100));
    assert_eq!(stopped.unwrap_err(), GenerateError::Stopped(Stop::Work));
}
