//! A puzzle with a player's work on it.

mod advice;

use std::fmt;

pub use advice::{HintError, Mistake};

use crate::moves::{MoveError, check_marks, refilled, value_at, written};
use crate::{Cell, Conflict, Grid, Marks, NumberCell, Position, Puzzle, Step, ValueOf};

/// A game in progress: a puzzle's givens, the player's entries, and the player's pencil marks.
///
/// Givens cannot be changed. An entry may be wrong or break a rule, as on paper:
/// [`conflicts`](Self::conflicts) tells what a move would break, and [`hint`](Self::hint) names
/// every mistake before it helps. To undo moves, keep a clone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "position")]
pub struct Game<P: Puzzle> {
    puzzle: P,
    /// The puzzle with the entries written in.
    board: P,
    marks: Marks<ValueOf<P>>,
}

impl<P: Puzzle> Game<P> {
    /// The start of a game.
    pub fn new(puzzle: P) -> Self {
        Self { board: puzzle.clone(), puzzle, marks: Marks::new() }
    }

    /// The game with these entries in place of its own. They may repeat the givens.
    pub fn with_entries(self, entries: &Grid<P::Cell>) -> Result<Self, MoveError> {
        let mut values = Vec::new();
        for (at, cell) in entries.iter() {
            let given = value_at(&self.puzzle, at)?;
            match cell.value() {
                Some(value) if given.is_none_or(|given| given == value) => values.push((at, value)),
                Some(_) => return Err(MoveError::Given(at)),
                None => {}
            }
        }
        Ok(Self { board: written(&self.puzzle, values)?, ..self })
    }

    /// The game with these marks in place of its own. Marks on a given are dropped.
    pub fn with_marks(self, marks: &Marks<ValueOf<P>>) -> Result<Self, MoveError> {
        check_marks(&self.puzzle, marks)?;
        let kept = marks.iter().filter(|&(at, _)| !self.is_given(at));
        Ok(Self { marks: kept.map(|(at, values)| (at, values.iter().copied())).collect(), ..self })
    }

    /// The puzzle as it was set.
    pub fn puzzle(&self) -> &P {
        &self.puzzle
    }

    /// The puzzle with the entries written in.
    pub fn board(&self) -> &P {
        &self.board
    }

    /// The entries without the givens.
    pub fn entries(&self) -> Grid<P::Cell> {
        let mut entries = self.board.grid().clone();
        let cells = entries.cells_mut().iter_mut().zip(self.puzzle.grid().cells());
        cells.filter(|(_, given)| !given.is_empty()).for_each(|(cell, _)| *cell = P::Cell::EMPTY);
        entries
    }

    /// The pencil marks. Those under an entry count again once it is erased.
    pub fn marks(&self) -> &Marks<ValueOf<P>> {
        &self.marks
    }

    /// Whether the cell holds a given.
    pub fn is_given(&self, at: Position) -> bool {
        matches!(value_at(&self.puzzle, at), Ok(Some(_)))
    }

    /// Whether the board is full and breaks no rule.
    pub fn is_solved(&self) -> bool {
        self.board.check().is_valid()
    }

    /// Writes an entry, right or wrong.
    pub fn set(&mut self, at: Position, value: ValueOf<P>) -> Result<(), MoveError> {
        self.board = self.after(at, value)?;
        Ok(())
    }

    /// Takes an entry away.
    pub fn erase(&mut self, at: Position) -> Result<(), MoveError> {
        self.check_playable(at)?;
        let mut grid = self.board.grid().clone();
        grid[at] = P::Cell::EMPTY;
        self.board = refilled(&self.board, grid)?;
        Ok(())
    }

    /// The rules that `value` would break in this cell. A wrong value may break none yet.
    pub fn conflicts(&self, at: Position, value: ValueOf<P>) -> Result<Vec<Conflict>, MoveError> {
        let mut conflicts = self.after(at, value)?.check().conflicts().to_vec();
        conflicts.retain(|conflict| conflict.cells().contains(&at));
        Ok(conflicts)
    }

    /// The values that the rules and the marks leave for a cell, in rising order. `None` for a
    /// cell that is not empty, and for one that may hold any number at all.
    pub fn candidates_at(&self, at: Position) -> Option<Vec<ValueOf<P>>> {
        let is_empty = matches!(value_at(&self.board, at), Ok(None));
        is_empty.then(|| self.marks.narrow(at, self.board.candidates_at(at)))?
    }

    /// Replaces the marks of a cell. With no values, it has no marks.
    pub fn set_marks(&mut self, at: Position, values: &[ValueOf<P>]) -> Result<(), MoveError> {
        self.check_playable(at)?;
        check_marks(&self.puzzle, &Marks::from_iter([(at, values.iter().copied())]))?;
        match values {
            [] => self.marks.clear(at),
            _ => self.marks.set(at, values.iter().copied()),
        }
        Ok(())
    }

    /// Strikes a value out: the cell's marks become its other [candidates](Self::candidates_at).
    pub fn strike(&mut self, at: Position, value: ValueOf<P>) -> Result<(), MoveError> {
        self.check_playable(at)?;
        if let Some(values) = self.candidates_at(at) {
            self.marks.set(at, values.into_iter().filter(|&other| other != value));
        }
        Ok(())
    }

    /// Marks every empty cell with its [candidates](Self::candidates_at).
    pub fn fill_marks(&mut self) {
        self.tidy(self.board.grid().positions());
    }

    /// Carries out a step: writes its values, strikes what it rules out, and takes out of the
    /// marks whatever the new entries forbid.
    pub fn apply<T: Clone>(&mut self, step: &Step<T, ValueOf<P>>) -> Result<(), MoveError> {
        let mut changes = step.placements().iter().chain(step.removals());
        changes.try_for_each(|&(at, _)| self.check_playable(at))?;
        let places = !step.placements().is_empty();
        if places {
            self.board = written(&self.board, step.placements().iter().copied())?;
            step.placements().iter().for_each(|&(at, _)| self.marks.clear(at));
            self.tidy(self.marks.iter().map(|(at, _)| at).collect::<Vec<_>>());
        }
        for &(at, value) in step.removals() {
            // What the new entries rule out by themselves needs no marks.
            if !places || self.candidates_at(at).is_some_and(|values| values.contains(&value)) {
                self.strike(at, value)?;
            }
        }
        Ok(())
    }

    fn tidy(&mut self, cells: impl IntoIterator<Item = Position>) {
        for at in cells {
            if let Some(values) = self.candidates_at(at) {
                self.marks.set(at, values);
            }
        }
    }

    fn after(&self, at: Position, value: ValueOf<P>) -> Result<P, MoveError> {
        self.check_playable(at)?;
        written(&self.board, [(at, value)])
    }

    fn check_playable(&self, at: Position) -> Result<(), MoveError> {
        value_at(&self.puzzle, at)?.map_or(Ok(()), |_| Err(MoveError::Given(at)))
    }
}

/// The board with its entries.
impl<P: Puzzle + fmt::Display> fmt::Display for Game<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}
