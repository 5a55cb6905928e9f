//! A random solution of an empty board.
//!
//! The fast search is no use for that: which solution it finds first may differ between processors.

use grid_core::{Budget, GenerateError, Grid, Stop};
use search_kit::Rng;
use sudoku_engine::{Layout, Variant};

use crate::board::VariantSudoku;
use crate::digits::digits;
use crate::logic::{End, Geometry, Notes, propagate};

/// The hardest step that is taken after each guess. Harder ones save guesses, and cost more.
const CEILING: u16 = 29;

/// The wrong guesses before the search starts again. A bad early guess is slow to come to light.
const MAX_FAILURES: usize = 16;

/// The fresh starts before every guess is put to the complete search instead.
const MAX_STARTS: usize = 60;

/// A solution of these rules, however hard it is to find.
pub(super) fn any(
    template: &VariantSudoku,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<VariantSudoku, GenerateError> {
    if let Some(boxes) = template.boxes().filter(|_| template.global_rules().is_empty())
        && template.classic().is_some()
    {
        let layout = Layout { boxes, variant: Variant::Classic };
        let cells = sudoku_engine::random_grid(layout, rng, budget)?;
        let mut solution = template.clone();
        solution
            .grid
            .cells_mut()
            .iter_mut()
            .zip(cells)
            .for_each(|(cell, digit)| *cell = digit.into());
        return Ok(solution);
    }
    match by_guessing(template, MAX_STARTS, rng, budget)? {
        Some(solution) => Ok(solution),
        None => by_proofs(template, rng, budget)?
            .ok_or_else(|| GenerateError::Impossible("no grid obeys all of these rules".into())),
    }
}

/// Depth-first search with random guesses and restarts. `None` proves nothing.
pub(super) fn by_guessing(
    template: &VariantSudoku,
    starts: usize,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Option<VariantSudoku>, Stop> {
    let geometry = &Geometry::new(&template.rules);
    let empty = Notes::new(geometry, &vec![0; template.rules.layout.cell_count()]);
    for _ in 0..starts {
        let (mut stack, mut failures) = (vec![empty.clone()], 0);
        while let Some(notes) = stack.last_mut().filter(|_| failures < MAX_FAILURES) {
            if propagate(geometry, notes, CEILING, budget)? == End::Contradiction {
                failures += 1;
                stack.pop();
                continue;
            }
            let Some(cell) = notes.blanks().min_by_key(|&cell| notes.mask(cell).count_ones())
            else {
                return Ok(Some(template.with_masks(notes.masks())));
            };
            let (digit, mut guess) = (1 << rng.bit_of(notes.mask(cell).into()), notes.clone());
            notes.remove(geometry, cell, digit);
            guess.place(geometry, cell, digit);
            stack.push(guess);
        }
    }
    Ok(None)
}

/// Gives each cell in turn the first of its digits, in a random order, that leaves a solution.
/// `None` proves that there is none.
fn by_proofs(
    template: &VariantSudoku,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Option<VariantSudoku>, Stop> {
    let layout = &template.rules.layout;
    let mut board =
        VariantSudoku { grid: Grid::new(layout.rows, layout.columns), ..template.clone() };
    let solve = |board: &VariantSudoku| board.solve_within(&budget.remaining()).settled();
    let Some(mut witness) = solve(&board)? else { return Ok(None) };
    for at in layout.positions() {
        let mut order: Vec<u32> = digits(layout.all_digits()).collect();
        rng.shuffle(&mut order);
        for digit in order {
            board.grid[at] = digit;
            if witness.grid[at] == digit {
                break;
            }
            if let Some(solution) = solve(&board)? {
                witness = solution;
                break;
            }
        }
    }
    Ok(Some(board))
}
