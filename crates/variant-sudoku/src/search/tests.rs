//! Each stage of the search against the generic backtracker, on random mixtures of every rule.

use std::sync::Arc;

use grid_core::{Backtracker, Engine, Grid, Limits, Position};
use search_kit::Rng;

use super::*;
use crate::network::Relation;
use crate::{BoxShape, Clue, CustomRule, Digits, GlobalRule, Line, VariantSudoku};

/// Boards with more solutions than this are left out, to keep the backtracker quick.
const MAX_SOLUTIONS: u64 = 60;

#[derive(Debug)]
struct EvenSum(Vec<Position>);

impl CustomRule for EvenSum {
    fn cells(&self) -> &[Position] {
        &self.0
    }

    fn holds(&self, digits: &[u32]) -> bool {
        digits.iter().sum::<u32>().is_multiple_of(2)
    }
}

/// An empty board with random boxes, regions or grids, and perhaps a rule of the whole board.
fn random_layout(rng: &mut Rng) -> Option<VariantSudoku> {
    let side = [4, 6, 6][rng.below(3)];
    let mut builder = VariantSudoku::builder(side);
    match rng.below(6) {
        0 => builder = builder.with_boxes(BoxShape::new(side / 2, 2).ok()?),
        1 if side == 4 => {
            builder = builder.with_grids([Position::new(1, 1), Position::new(1 + rng.below(4), 3)])
        }
        2 => {
            let mut ids: Vec<_> = (0..side * side)
                .map(|cell| (cell / side / 2 * 2 + cell % side * 2 / side) as u32)
                .collect();
            (0..2).for_each(|_| ids.swap(rng.below(side * side), rng.below(side * side)));
            builder = builder.with_regions(Grid::from_cells(side, side, ids).ok()?);
        }
        _ => {}
    }
    let rule = GlobalRule::ALL.get(rng.below(3 * GlobalRule::ALL.len()));
    rule.into_iter().fold(builder, |builder, &rule| builder.with_rule(rule)).build().ok()
}

/// A clue of this kind on a random walk. Any sum is the one that it has in `grid`.
fn random_clue(kind: usize, grid: &Grid, side: usize, rng: &mut Rng) -> Clue {
    let mut cells = vec![Position::new(1 + rng.below(side), 1 + rng.below(side))];
    let length = 2 + rng.below(4);
    while cells.len() < length {
        let last = cells[cells.len() - 1];
        let next = Position::new(
            (last.row() + rng.below(3)).clamp(2, side + 1) - 1,
            (last.column() + rng.below(3)).clamp(2, side + 1) - 1,
        );
        if !cells.contains(&next) {
            cells.push(next);
        } else if cells.len() > 1 {
            break;
        }
    }
    let (pair, sum) = ([cells[0], cells[1]], cells.iter().map(|&at| grid[at]).sum());
    let line = [Line::Row, Line::Column][rng.below(2)](cells[0].row());
    match kind {
        0 => Clue::ExtraRegion(cells),
        1 => Clue::Odd(cells[0]),
        2 => Clue::Even(cells[0]),
        3 => Clue::GreaterThan(pair),
        4 => Clue::WhiteDot(pair),
        5 => Clue::BlackDot(pair),
        6 => Clue::X(pair),
        7 => Clue::V(pair),
        8 => Clue::Thermo(cells),
        9 => Clue::Arrow { circle: cells[0], cells: cells[1..].to_vec() },
        10 => Clue::Whisper(cells),
        11 => Clue::Renban(cells),
        12 => Clue::Palindrome(cells),
        13 => Clue::RegionSumLine(cells),
        14 => Clue::Sandwich { line, sum: rng.below(15) as u32 },
        15 => Clue::LittleKiller { cells, sum },
        16 => Clue::Custom(Arc::new(EvenSum(cells))),
        17 => Clue::Cage { cells, sum: None },
        _ => Clue::Cage { cells, sum: Some(sum) },
    }
}

/// Clues and givens from a random filling, and sometimes a clue that the filling breaks.
fn random_board(rng: &mut Rng) -> Option<VariantSudoku> {
    let empty = random_layout(rng)?;
    let (side, mut seeded) = (empty.side(), empty.grid().clone());
    seeded.cells_mut()[rng.below(side)] = 1 + rng.below(side) as u32;
    let filled = empty.with_grid(seeded).ok()?;
    let filled = filled.solve().unwrap_or(filled);
    let mut builder = filled.to_builder().with_overlapping_cages();
    let (kinds, is_spoiled) = ([18, 22, 60][rng.below(3)], rng.below(3) == 0);
    for index in 0..1 + rng.below(2 * side) {
        let kind = rng.below(kinds);
        let tries =
            (0..20).map(|_| builder.clone().with_clue(random_clue(kind, filled.grid(), side, rng)));
        let fits = |builder: &crate::Builder| {
            builder
                .clone()
                .build()
                .is_ok_and(|board| is_spoiled && index == 0 || board.check().conflicts().is_empty())
        };
        builder = { tries }.find(fits).unwrap_or(builder);
    }
    if rng.below(4) == 0 {
        builder = builder.with_allowed_digits(
            Position::new(2, 2),
            Digits(Digits::up_to(side).0 & rng.next_u64() as u16),
        );
    }
    let share = rng.below(side);
    builder
        .with_givens(filled.grid().map(|&digit| if rng.below(14) < share { digit } else { 0 }))
        .build()
        .ok()
}

/// The solutions from a search that starts at `stage`, sorted.
fn solutions_from(board: &VariantSudoku, stage: Stage, engine: Engine) -> Vec<Vec<u32>> {
    let (mut network, mut searcher, mut found) =
        (Network::default(), Searcher::default(), Vec::new());
    board.rules.constrain(&mut network);
    searcher.start(&board.rules.masks(board.grid()));
    if stage != Stage::Root {
        searcher.strengthen(&network, Effort::Thorough, true);
        searcher.learner = Learner::new(&searcher.strong, &searcher.root);
        searcher.stage = stage;
    }
    // Breaking off at each solution tests resuming too.
    let mut visit = |masks: &[u16]| {
        found.push(board.rules.grid(masks).cells().to_vec());
        ControlFlow::Break(())
    };
    let limits = Limits::new().with_engine(engine);
    while searcher.resume(&network, &mut Budget::new(&limits), &mut visit).unwrap().is_break() {}
    found.sort();
    found
}

#[test]
fn every_stage_agrees_with_the_backtracker() {
    let (mut solvable, mut unsolvable) = (0, 0);
    for seed in 0..500 {
        let Some(board) = random_board(&mut Rng::new(seed)) else { continue };
        let limits = Limits::new().with_solutions(MAX_SOLUTIONS).with_work(200_000);
        let expected = Backtracker::new(board.rules()).count_within(board.grid(), &limits);
        if !expected.is_exact() {
            continue;
        }
        let found = solutions_from(&board, Stage::Root, Engine::Auto);
        assert_eq!(expected, found.len() as u64, "seed {seed}");
        assert!(found.windows(2).all(|pair| pair[0] != pair[1]), "seed {seed}");
        for stage in [Stage::Root, Stage::Lanes(1), Stage::Learning(LEARNING_RUN)] {
            for engine in [Engine::Auto, Engine::Portable] {
                assert_eq!(
                    solutions_from(&board, stage, engine),
                    found,
                    "seed {seed}, {stage:?}, {engine:?}"
                );
            }
        }
        let listed: Vec<_> = board.solutions_within(&Limits::new()).collect();
        assert!(
            listed.len() == found.len()
                && listed.iter().all(|solution| solution.check().is_valid()),
            "seed {seed}"
        );
        assert!(found.is_empty() || board.obstacle().is_none(), "seed {seed}");
        *(if found.is_empty() { &mut unsolvable } else { &mut solvable }) += 1;
    }
    assert!(solvable > 100 && unsolvable > 50, "{solvable} solvable, {unsolvable} not");
}

/// Only a 9×9 fills all the vectors that are permuted, and its windows need a second batch.
#[test]
fn permutes_agree_with_the_portable_path() {
    let (mut alive, mut dead) = (0, 0);
    for seed in 0..60 {
        let rng = &mut Rng::new(seed);
        let rule =
            [GlobalRule::Windows, GlobalRule::AntiKnight, GlobalRule::AntiKing][rng.below(3)];
        let filled = VariantSudoku::builder(9).with_rule(rule).build().unwrap().solve().unwrap();
        let mut network = Network::default();
        filled.rules.constrain(&mut network);
        let (digits, far) = (filled.grid().cells(), network.relation(|a, b| a.abs_diff(b) > 2));
        for _ in 0..rng.below(120) {
            let (a, b) = (rng.below(81), rng.below(81));
            if digits[a] < digits[b] {
                let is_far = digits[b] - digits[a] > 2 && rng.below(2) == 0;
                network.pair([a as u16, b as u16], if is_far { far } else { Relation::Greater });
            }
        }
        let mut masks =
            filled.rules.masks(&filled.grid().map(|&digit| digit * u32::from(rng.below(4) == 0)));
        masks[rng.below(81)] &= rng.next_u64() as u16;
        let [vector, portable] = [Engine::Auto, Engine::Portable].map(|engine| {
            let mut masks = masks.clone();
            Propagator::new(&network, search_kit::level(engine)).run(&mut masks).then_some(masks)
        });
        assert_eq!(vector, portable, "seed {seed}");
        *(if vector.is_some() { &mut alive } else { &mut dead }) += 1;
    }
    assert!(alive > 10 && dead > 5, "{alive} alive, {dead} not");
}

/// Large digits reach the top bits of a lane, where shifts and sums could overflow.
#[test]
fn stages_agree_on_a_board_of_sixteen() {
    let filled = VariantSudoku::builder(16).build().unwrap().solve().unwrap();
    for seed in 0..12 {
        let rng = &mut Rng::new(seed);
        let mut builder = filled.to_builder().with_overlapping_cages();
        for kind in (0..400).map(|index| index % 24) {
            let more = builder.clone().with_clue(random_clue(kind, filled.grid(), 16, rng));
            if kind != 16
                && more.clone().build().is_ok_and(|board| board.check().is_valid())
                && rng.below(4) == 0
            {
                builder = more;
            }
        }
        let board = builder
            .with_givens(filled.grid().map(|&digit| digit * u32::from(rng.below(9) < 5)))
            .build()
            .unwrap();
        let found = solutions_from(&board, Stage::Root, Engine::Auto);
        assert!(found.iter().any(|cells| cells == filled.grid().cells()), "seed {seed}");
        for stage in [Stage::Lanes(1), Stage::Learning(LEARNING_RUN)] {
            assert_eq!(
                solutions_from(&board, stage, Engine::Auto),
                found,
                "seed {seed}, {stage:?}"
            );
        }
    }
}
