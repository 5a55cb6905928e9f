//! First drafts for a setter's request: puzzles with few givens, or that need a technique.
//!
//! A draft has one solution and comes as close to the request as is quick here. The caller adds
//! and moves givens to meet the rest.

use std::ops::RangeInclusive;

use grid_core::{Budget, GenerateError, Generated, Recipe, Stop};
use search_kit::Rng;
use sudoku_engine::{Layout, Variant};

use super::by_search;
use super::digger::{Digger, Orbit};
use super::few_clues::Vicinity;
use super::graded::{MAX_SIDE_BY_SEARCH, generate};
use crate::Technique;
use crate::context::Context;
use crate::geometry::Geometry;
use crate::ladder::TechniqueSet;
use crate::scale::{self, Tenths};
use crate::techniques::singles;
use crate::tiers;

/// No classic 9×9 with one solution has fewer givens, as McGuire, Tugemann and Civario proved.
const MIN_CLUES_OF_A_NINE: usize = 17;

/// About the share of the cells that digging leaves given: 25 on a 9×9. More need no walk.
const PERCENT_LEFT_BY_DIGGING: usize = 31;

/// The grids from which a walk towards few givens starts: some ten seconds on a 9×9.
const MAX_WALKS: usize = 300;

/// The hardest step allowed while a technique is sought, and the grids tried under each ceiling.
/// Low ceilings come first: they are quick, and they leave the technique among the hardest steps.
const CEILINGS: [(Tenths, usize); 4] = [(34, 400), (44, 1500), (69, 4000), (Tenths::MAX, 1000)];

/// The givens that are tried where hints first get stuck, for one that leads to the technique. More
/// needs fewer grids, but finds little that is new.
const GIVENS_TRIED: usize = 16;

/// The highest ceiling under which such a try is much quicker than a new grid.
const MAX_CEILING_FOR_TRIES: Tenths = 44;

/// What a setter asks for beside the recipe.
#[derive(Clone, Debug)]
pub struct Request<'a> {
    /// The most givens.
    pub max_clues: usize,
    /// The rating, in tenths.
    pub rating: Option<RangeInclusive<u16>>,
    /// A technique that the hints must use.
    pub technique: Option<Technique>,
    /// The cells that are to be given.
    pub pattern: Option<&'a [usize]>,
}

/// A puzzle that is near the request; `None` if a long search found none.
pub fn draft(
    layout: Layout,
    recipe: &Recipe,
    request: &Request,
    budget: &mut Budget,
) -> Result<Option<Generated<Vec<u8>>>, GenerateError> {
    if let Some(reason) = obstacle(layout, recipe, request) {
        return Err(GenerateError::Impossible(reason));
    }
    let (side, mut rng) = (layout.side(), Rng::new(recipe.seed()));
    let wants_few = request.max_clues <= layout.cell_count() * PERCENT_LEFT_BY_DIGGING / 100;
    if side > MAX_SIDE_BY_SEARCH
        || request.pattern.is_some()
        || !(wants_few || request.technique.is_some())
    {
        let rating = request
            .rating
            .as_ref()
            .map(|tenths| tenths.start() + rng.below(tenths.len()) as Tenths);
        let grade = recipe.grade().or(rating.map(scale::grade));
        let recipe = grade.map_or(*recipe, |grade| recipe.with_grade(grade));
        return generate(layout, &recipe, budget).map(Some);
    }
    let geometry = Geometry::new(layout);
    let mut orbits = recipe.symmetry().orbits(side, side)?;
    let mut vicinity = Vicinity::new(layout, &geometry);
    let ceilings: Vec<_> = match wants_few {
        true => vec![Tenths::MAX; MAX_WALKS],
        false => {
            let lowest = request.technique.map_or(0, tiers::lowest_rating);
            let ceilings = CEILINGS.iter().filter(|&&(tenths, _)| tenths >= lowest);
            ceilings.flat_map(|&(tenths, grids)| vec![tenths; grids]).collect()
        }
    };
    for ceiling in ceilings {
        let solution = sudoku_engine::random_grid(layout, &mut rng, budget)?;
        rng.shuffle(&mut orbits);
        let mut digger = Digger::new(layout, &geometry, &solution);
        by_search::dig(&mut digger, &orbits, None, budget)?;
        if let Some(technique) = request.technique.filter(|_| !wants_few) {
            if ease_until_solved(&mut digger, &orbits, technique, ceiling, budget)? {
                return Ok(Some(Generated::new(digger.into_puzzle(), solution)));
            }
        } else if let Some(puzzle) =
            vicinity.descend(digger.into_puzzle(), &orbits, request.max_clues, &mut rng, budget)?
        {
            let solution = sudoku_engine::solve(layout, &puzzle, budget).settled()?;
            return Ok(solution.map(|solution| Generated::new(puzzle, solution)));
        }
    }
    Ok(None)
}

/// Why no puzzle can meet the request, if there is a simple reason.
fn obstacle(layout: Layout, recipe: &Recipe, request: &Request) -> Option<String> {
    let (side, is_classic) = (layout.side(), layout.variant == Variant::Classic);
    if side == 9 && is_classic && request.max_clues < MIN_CLUES_OF_A_NINE {
        return Some(format!("a 9×9 with one solution has at least {MIN_CLUES_OF_A_NINE} givens"));
    }
    if request.max_clues < side - 1 {
        let least = side - 1;
        return Some(format!("with fewer than {least} givens, two symbols could change places"));
    }
    if let Some((grade, rating)) = recipe.grade().zip(request.rating.as_ref()) {
        let band = scale::band(grade);
        if band.end() < rating.start() || rating.end() < band.start() {
            return Some(format!("no {grade} puzzle has such a rating"));
        }
    }
    match request.technique.filter(|_| is_classic) {
        Some(technique @ (Technique::FinnedXWing | Technique::SashimiXWing)) => {
            return Some(format!(
                "hints never use a {technique}, since each is also a skyscraper or a grouped \
                 skyscraper; ask for one of those"
            ));
        }
        Some(Technique::Crossover) => return Some("a crossover needs diagonals".to_owned()),
        _ => {}
    }
    let pattern = request.pattern.filter(|_| is_classic)?;
    type LineOf = fn(usize, usize) -> usize;
    let lines: [(_, _, LineOf); 2] = [
        ("rows", layout.boxes.height(), |cell, side| cell / side),
        ("columns", layout.boxes.width(), |cell, side| cell % side),
    ];
    lines.into_iter().find_map(|(name, per_box, line_of)| {
        let is_empty = |&line: &usize| pattern.iter().all(|&cell| line_of(cell, side) != line);
        let empty: Vec<_> = (0..side).filter(is_empty).collect();
        let pair = empty.windows(2).find(|pair| pair[0] / per_box == pair[1] / per_box)?;
        let (one, other) = (pair[0] + 1, pair[1] + 1);
        Some(format!(
            "the pattern leaves {name} {one} and {other} empty, so they could change places"
        ))
    })
}

/// Puts givens back wherever hints up to `ceiling` are stuck, and says whether they use
/// `technique` once they solve the puzzle.
fn ease_until_solved<'a>(
    digger: &mut Digger<'a>,
    orbits: &[Orbit],
    technique: Technique,
    ceiling: Tenths,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let hints = TechniqueSet { ceiling, ..TechniqueSet::ALL };
    let mut context = Context::new(digger.solution, budget);
    let mut follow_hints = |digger: &Digger<'a>| {
        let (mut board, mut is_used) = (digger.board(), false);
        while let Some(deduction) = hints.hint(&board, &mut context)? {
            is_used |= deduction.technique == technique;
            deduction.apply(&mut board);
            if !matches!(technique, Technique::FullHouse | Technique::HiddenSingle) {
                singles::fill(&mut board, false);
            }
        }
        Ok::<_, Stop>((board, is_used))
    };
    let (mut board, mut is_used) = follow_hints(digger)?;
    let mut first_tries = if ceiling <= MAX_CEILING_FOR_TRIES { GIVENS_TRIED } else { 1 };
    while !board.is_full() {
        let helps = |orbit: &&Orbit| orbit.iter().any(|&cell| board.written(cell).is_none());
        let helpful: Vec<&Orbit> = orbits.iter().rev().filter(helps).collect();
        // Most givens would make the technique needless, so once it is used they are all tried.
        let tries = if is_used { usize::MAX } else { std::mem::replace(&mut first_tries, 1) };
        let tries = tries.min(helpful.len());
        for (orbit, tried) in helpful.into_iter().zip(1..) {
            digger.toggle(orbit);
            (board, is_used) = follow_hints(digger)?;
            if is_used || tried == tries {
                break;
            }
            digger.toggle(orbit);
        }
    }
    Ok(is_used)
}
