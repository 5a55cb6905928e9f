//! Sudoku reasoning as people do it: hints, ratings and graded puzzles.
//!
//! This crate is internal: it has no stable API. A board is a [`Layout`] and a flat slice of
//! `side × side` values, 1 to `side`, with 0 for a blank.
//!
//! To read it, start at `tiers`, which lists the techniques from the easiest up. A hint is the
//! first that applies, an explanation is one hint after another, and a rating is the hardest step
//! of a way through that keeps to Sukaku Explainer's techniques. On small boards, `screens` spare
//! the techniques most of their searching.

mod bitboards;
mod bits;
mod collector;
mod context;
mod deduction;
mod generate;
mod geometry;
mod ladder;
mod marks;
mod reasoner;
#[cfg(test)]
mod samples;
mod scale;
mod screens;
mod techniques;
mod tiers;
mod words;

use grid_core::{Analysis, Budget, Stop};
use sudoku_engine::Layout;

use context::Context;
pub use generate::{Request, draft, generate};
use geometry::Geometry;
use ladder::TechniqueSet;
use marks::PencilMarks;
pub use reasoner::{Proof, Reasoner, State};
pub use scale::{band, for_length, grade};
pub use sudoku_core::Technique;

/// One deduction, in words.
pub type Step = grid_core::Step<Technique>;
/// How hard a puzzle is for a person.
pub type Rating = grid_core::Rating<Technique>;
/// Gives the symbol that the puzzle's own alphabet has for a value from 1 to `side`.
pub type Symbols<'a> = &'a dyn Fn(u32) -> String;

/// The easiest step that a person could take next; `None` for a full board.
pub fn hint(
    layout: Layout,
    cells: &[u8],
    symbols: Symbols,
    budget: &mut Budget,
) -> Analysis<Option<Step>> {
    reason(layout, cells, budget, |board, context| {
        Ok(TechniqueSet::ALL.hint(board, context)?.map(|deduction| deduction.tell(board, symbols)))
    })
}

/// Every step from the puzzle to its solution.
pub fn explain(
    layout: Layout,
    cells: &[u8],
    symbols: Symbols,
    budget: &mut Budget,
) -> Analysis<Vec<Step>> {
    reason(layout, cells, budget, |board, context| {
        let mut steps = Vec::new();
        while let Some(deduction) = TechniqueSet::ALL.hint(board, context)? {
            steps.push(deduction.tell(board, symbols));
            deduction.apply(board);
        }
        Ok(steps)
    })
}

/// The difficulty of the hardest step on the easiest way through.
pub fn rate(layout: Layout, cells: &[u8], budget: &mut Budget) -> Analysis<Rating> {
    reason(layout, cells, budget, |board, context| {
        let hardest = TechniqueSet::ALL.solve_until(board, context, |board| board.is_full())?;
        Ok(hardest.expect("trial and error applies to any board with a blank").rating())
    })
}

/// Proves that the puzzle has one solution, and then sets to work on its pencil marks.
fn reason<T>(
    layout: Layout,
    cells: &[u8],
    budget: &mut Budget,
    work: impl FnOnce(&mut PencilMarks, &mut Context) -> Result<T, Stop>,
) -> Analysis<T> {
    let unique = Analysis::unique(|known: Option<&Vec<u8>>| match known {
        None => sudoku_engine::solve(layout, cells, budget).settled(),
        Some(known) => sudoku_engine::solve_other(layout, cells, known, budget).settled(),
    });
    unique.and_then(|solution| {
        let geometry = Geometry::new(layout);
        work(&mut PencilMarks::new(&geometry, cells), &mut Context::new(&solution, budget))
    })
}
