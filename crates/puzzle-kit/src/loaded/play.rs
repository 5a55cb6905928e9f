//! Playing a puzzle of any kind.

use grid_core::{Conflict, Grid, HintError, Limits, Marks, MoveError, Position};

use super::AnyPuzzle;
use crate::board::{Move, SharedGame, Step};

/// The methods of a [`Game`](grid_core::Game), with the k-th symbol as the value k.
///
/// ```
/// use puzzle_kit::{AnyPuzzle, HintError, Limits, Position};
///
/// let mut game: AnyPuzzle = "12.. / 3..2 / 2..3 / ..21".parse()?;
/// game.set(Position::new(1, 3), 4)?;
/// assert!(matches!(game.hint(&Limits::new()), Err(HintError::Mistakes(_))));
/// game.erase(Position::new(1, 3))?;
/// while let Some(step) = game.hint(&Limits::new())? {
///     game.apply(&step)?;
/// }
/// assert!(game.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl AnyPuzzle {
    /// The values that the player wrote, without the givens.
    pub fn entries(&self) -> Grid<Option<i64>> {
        self.game().entries()
    }

    /// The player's pencil marks.
    pub fn marks(&self) -> Marks<i64> {
        self.game.as_ref().map(|game| game.marks()).unwrap_or_default()
    }

    /// The candidates that are part of the puzzle, as in a Sukaku.
    pub fn candidates(&self) -> Marks<i64> {
        self.board.candidates().unwrap_or_default()
    }

    /// The values that the rules and the marks leave for an empty cell, if they can be listed.
    pub fn candidates_at(&self, at: Position) -> Option<Vec<i64>> {
        self.game().candidates_at(at)
    }

    /// Whether the givens and entries fill the board and break no rule.
    pub fn is_solved(&self) -> bool {
        self.game().board().check().is_valid()
    }

    /// The rules that `value` would break in this cell.
    pub fn conflicts(&self, at: Position, value: i64) -> Result<Vec<Conflict>, MoveError> {
        self.game().conflicts(at, value)
    }

    /// Writes an entry, right or wrong. A given cannot be overwritten.
    pub fn set(&mut self, at: Position, value: i64) -> Result<(), MoveError> {
        self.play(Move::Set(at, value))
    }

    /// Replaces all the entries. The new ones may repeat the givens.
    pub fn set_entries(&mut self, entries: &Grid<Option<i64>>) -> Result<(), MoveError> {
        self.play(Move::Entries(entries))
    }

    /// Takes an entry away.
    pub fn erase(&mut self, at: Position) -> Result<(), MoveError> {
        self.play(Move::Erase(at))
    }

    /// Replaces the marks of a cell. With no values, it has no marks.
    pub fn set_marks(&mut self, at: Position, values: &[i64]) -> Result<(), MoveError> {
        self.play(Move::SetMarks(at, values))
    }

    /// Strikes a value out: the cell's marks become its other candidates.
    pub fn strike(&mut self, at: Position, value: i64) -> Result<(), MoveError> {
        self.play(Move::Strike(at, value))
    }

    /// Marks every empty cell with its candidates.
    pub fn fill_marks(&mut self) {
        self.play(Move::FillMarks).expect("candidates are values of the board");
    }

    /// The easiest step from the entries and marks; `None` once the board is solved.
    pub fn hint(&self, limits: &Limits) -> Result<Option<Step>, HintError> {
        Ok(self.game().steps(|_| true, limits)?.pop())
    }

    /// Each step with the position that it is taken in: after the one before it if they `follow` each
    /// other, and otherwise this one.
    pub(crate) fn along<'a>(
        &self,
        steps: impl Iterator<Item = &'a Step>,
        follow: bool,
    ) -> impl Iterator<Item = (AnyPuzzle, &'a Step)> {
        steps.scan(self.clone(), move |position, step| {
            let before = position.clone();
            if follow {
                position.apply(step).ok()?;
            }
            Some((before, step))
        })
    }

    /// Carries out a step.
    pub fn apply(&mut self, step: &Step) -> Result<(), MoveError> {
        self.play(Move::Apply(std::slice::from_ref(step)))
    }

    /// The game so far, which is a new one if nothing has been played.
    pub(crate) fn game(&self) -> SharedGame {
        self.game.clone().unwrap_or_else(|| self.board.game())
    }

    pub(crate) fn play(&mut self, change: Move<'_>) -> Result<(), MoveError> {
        self.game = Some(self.game().after(change)?);
        Ok(())
    }
}
