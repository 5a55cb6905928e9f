//! Reasoning from any position, on any table of houses.

use std::ops::ControlFlow;

use grid_core::{Budget, Position, Rule, Stop};
use sudoku_engine::{Houses, Layout};

use crate::context::Context;
use crate::geometry::Geometry;
use crate::ladder::TechniqueSet;
use crate::marks::PencilMarks;
use crate::{Rating, Step, Symbols, Technique};

/// What the caller has proved about the solutions of a [`State`].
#[derive(Clone, Copy, Debug)]
pub enum Proof<'a> {
    /// Nothing. There are no uniqueness techniques and no trial and error, and each step holds in
    /// every solution that there may be.
    Nothing,
    /// This is the only solution with these filled cells. The candidates are a player's marks,
    /// which include it.
    Unique(&'a [u8]),
    /// This is the only solution among the candidates, which are part of the puzzle: a Sukaku.
    UniqueAmongCandidates(&'a [u8]),
}

/// A position to reason from.
#[derive(Clone, Copy, Debug)]
pub struct State<'a> {
    /// Givens and entries alike, since no technique swaps the value of a filled cell. They must
    /// not clash.
    pub cells: &'a [u8],
    /// For each cell, bit `v - 1` for each value `v` that is left; `None` for all. A value that a
    /// filled peer has is dropped in any case.
    pub candidates: Option<&'a [u64]>,
    /// What is known about its solutions.
    pub proof: Proof<'a>,
}

/// The techniques, set up for one shape of board.
pub struct Reasoner {
    geometry: Geometry,
}

impl Reasoner {
    /// For a classic or a diagonal board.
    pub fn new(layout: Layout) -> Self {
        Self { geometry: Geometry::new(layout) }
    }

    /// For a variant. The table's partitions are the boxes or regions, the rows and the columns, in
    /// that order. `peers` are further pairs of cells that must differ, as in a cage.
    ///
    /// Uniqueness techniques are off if there are any such pairs, or if the table does not
    /// [allow digit swaps](Houses::allows_digit_swaps).
    pub fn for_variant(table: Houses, peers: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self { geometry: Geometry::from_table(table).with_peers(peers) }
    }

    /// The same, whose steps count cells from this top left corner, and call the table's houses by
    /// these names.
    pub fn placed(self, corner: Position, names: Vec<Rule>) -> Self {
        Self { geometry: self.geometry.placed(corner, names) }
    }

    /// Shows `visit` one hint after another, until it breaks off, the board is full or, with
    /// [`Proof::Nothing`], no technique applies.
    pub fn walk(
        &self,
        state: State,
        symbols: Symbols,
        budget: &mut Budget,
        mut visit: impl FnMut(Step) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let (mut board, mut context, allowed) = self.start(state, budget);
        while let Some(deduction) = allowed.hint(&board, &mut context)? {
            if visit(deduction.tell(&board, symbols)).is_break() {
                break;
            }
            deduction.apply(&mut board);
        }
        Ok(())
    }

    /// The next hint that is rated at most `ceiling` tenths, with its rating in tenths.
    pub fn next(
        &self,
        state: State,
        ceiling: u16,
        symbols: Symbols,
        budget: &mut Budget,
    ) -> Result<Option<(Step, u16)>, Stop> {
        let (board, mut context, allowed) = self.start(state, budget);
        let found = TechniqueSet { ceiling, ..allowed }.hint(&board, &mut context)?;
        Ok(found.map(|deduction| (deduction.tell(&board, symbols), deduction.tenths)))
    }

    /// Every step of one technique in the position, whether or not an easier one applies. Of steps
    /// with the same effect only the easiest is listed, and of nested forcing chains and of trial
    /// and error only one.
    pub fn steps_using(
        &self,
        state: State,
        technique: Technique,
        symbols: Symbols,
        budget: &mut Budget,
    ) -> Result<Vec<Step>, Stop> {
        let (board, mut context, allowed) = self.start(state, budget);
        let found = allowed.every(technique, &board, &mut context)?;
        Ok(found.iter().map(|deduction| deduction.tell(&board, symbols)).collect())
    }

    /// The hardest step on the easiest way through. `None` if the techniques do not get there,
    /// which takes [`Proof::Nothing`].
    pub fn rate(&self, state: State, budget: &mut Budget) -> Result<Option<Rating>, Stop> {
        let (mut board, mut context, allowed) = self.start(state, budget);
        let hardest = allowed.solve_until(&mut board, &mut context, |board| board.is_full())?;
        Ok(hardest.map(|hardest| hardest.rating()))
    }

    fn start<'a, 'limits>(
        &'a self,
        state: State<'a>,
        budget: &'a mut Budget<'limits>,
    ) -> (PencilMarks<'a>, Context<'a, 'limits>, TechniqueSet) {
        let mut board = PencilMarks::new(&self.geometry, state.cells);
        if let Some(candidates) = state.candidates {
            board.keep_only(candidates);
        }
        let solution = match state.proof {
            Proof::Nothing => &[],
            Proof::Unique(solution) | Proof::UniqueAmongCandidates(solution) => solution,
        };
        let allowed = TechniqueSet { unique: !solution.is_empty(), ..TechniqueSet::ALL };
        let mut context = Context::new(solution, budget);
        if matches!(state.proof, Proof::UniqueAmongCandidates(_)) {
            context.bind_candidates();
        }
        (board, context, allowed)
    }
}
