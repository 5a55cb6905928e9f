//! Making puzzles: draw regions if the board has any, fill it at random, and then either cut it
//! into cages or dig its givens out.
//!
//! A puzzle is kept only if sound steps solve it, which proves that it has one solution. Each choice
//! rests on such steps, on a proof or on the seed, so one recipe gives one puzzle everywhere.

mod cages;
mod fill;
mod givens;
mod partition;
mod regions;

use std::borrow::Cow;
use std::sync::Arc;

use grid_core::{Budget, GenerateError, Generated, Grade, Grid, Limits, Recipe};
use search_kit::Rng;

use crate::board::VariantSudoku;
use crate::clue::Clue;
use crate::layout::{Cell, Layout};
use crate::logic::{Cage, Geometry, Ladder};

/// The grids tried for a grade, times the cells in each. A rarer grade is reported as not found.
const CELLS_TRIED: usize = 8_000;

/// The orders in which one grid is dug before another is drawn. New regions are slow to fill.
const DIGS_PER_GRID: usize = 10;

impl VariantSudoku {
    /// A new puzzle with exactly one solution, of this board's kind. Its cells play no part.
    ///
    /// If the board has any cage, the puzzle is a Killer: new cages cover it, and it has no givens.
    /// If it is one grid with regions, the puzzle has new regions. Every other rule and clue stays.
    /// A symmetry is that of the cages in a Killer, and otherwise that of the givens.
    ///
    /// ```
    /// use variant_sudoku::{Clue, Grade, Position, Puzzle, Recipe, VariantSudoku};
    ///
    /// let any_cage = Clue::Cage { cells: vec![Position::new(1, 1)], sum: None };
    /// let template = VariantSudoku::builder(6).with_clue(any_cage).build()?;
    /// let killer = template.generate(&Recipe::new(7).with_grade(Grade::Medium))?;
    /// assert_eq!(killer.puzzle().rate().done().unwrap().grade(), Grade::Medium);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate_within(
        &self,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<Generated<Self>, GenerateError> {
        if let Some(board) = self.classic() {
            let made = board.generate_within(recipe, limits)?;
            return Ok(made.map(|board| Self { grid: board.grid().clone(), ..self.clone() }));
        }
        let (layout, grade) = (&self.rules.layout, recipe.grade());
        let mut orbits = orbits(layout, recipe)?;
        let (rng, budget) = (&mut Rng::new(recipe.seed()), &mut Budget::new(limits));
        let is_cage = |clue: &Clue| matches!(clue, Clue::Cage { .. });
        let is_killer = self.clues().iter().any(is_cage);
        let mut template = Cow::Borrowed(self);
        if is_killer {
            Arc::make_mut(&mut template.to_mut().rules).clues.retain(|clue| !is_cage(clue));
        }
        for _ in 0..CELLS_TRIED.div_ceil(layout.cell_count()) {
            let solution = if self.regions().is_some() && self.grids().len() == 1 {
                regions::filled(&template, rng, budget)?
            } else {
                fill::any(&template, rng, budget)?
            };
            let masks = solution.rules.masks(&solution.grid);
            let ladder = &mut Ladder::new(Geometry::new(&solution.rules), masks);
            if is_killer {
                match cages::cut(ladder, &solution.grid, &orbits, grade, rng, budget)? {
                    Some(cages) => return Ok(killer(&solution, &cages)),
                    None => continue,
                }
            }
            for _ in 0..DIGS_PER_GRID {
                rng.shuffle(&mut orbits);
                if let Some(grid) = givens::dig(ladder, &solution.grid, &orbits, grade, budget)? {
                    return Ok(Generated::new(Self { grid, ..solution.clone() }, solution.clone()));
                }
            }
        }
        Err(GenerateError::GradeNotFound(grade.unwrap_or(Grade::Medium)))
    }
}

/// The groups of cells that the symmetry takes into each other, each in the order of its turns.
fn orbits(layout: &Layout, recipe: &Recipe) -> Result<Vec<Vec<Cell>>, GenerateError> {
    let mut orbits = recipe.symmetry().orbits(layout.rows, layout.columns)?;
    let is_inside = |&cell: &usize| layout.inside()[cell];
    orbits.retain(|orbit| orbit.iter().any(is_inside));
    if !orbits.iter().flatten().all(is_inside) {
        return Err(GenerateError::Impossible("the grids do not lie with that symmetry".into()));
    }
    Ok(orbits
        .into_iter()
        .map(|orbit| orbit.into_iter().map(|cell| cell as Cell).collect())
        .collect())
}

/// The empty board with these cages, and its solution.
fn killer(solution: &VariantSudoku, cages: &[Cage]) -> Generated<VariantSudoku> {
    let (mut rules, layout) = ((*solution.rules).clone(), &solution.rules.layout);
    rules.clues.extend(cages.iter().map(|cage| Clue::Cage {
        cells: cage.cells.iter().map(|&cell| layout.position(cell)).collect(),
        sum: Some(cage.sum),
    }));
    let rules = Arc::new(rules);
    Generated::new(Grid::new(layout.rows, layout.columns), solution.grid.clone())
        .map(|grid| VariantSudoku { rules: Arc::clone(&rules), grid })
}
