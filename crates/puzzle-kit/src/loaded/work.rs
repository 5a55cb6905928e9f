//! Putting a file's candidates, entries and marks on its puzzle.

use grid_core::text::Place;
use grid_core::{Grid, Marks, ParseError};
use puzzle_read::{Cells, Lists, Work};

use super::AnyPuzzle;
use crate::board::Move;
use crate::kinds::at;

impl AnyPuzzle {
    /// Makes these candidates part of the puzzle.
    pub(super) fn restrict(&mut self, lists: &Lists) -> Result<(), ParseError> {
        let candidates = self.read_lists(lists)?;
        if !candidates.is_empty() {
            let board = self.board.with_candidates(&candidates);
            self.board = board.map_err(|error| in_key("candidates", lists.place(), error))?;
        }
        Ok(())
    }

    /// Adds a player's work to the entries so far. `grid` may hold marks in place of its blanks.
    pub(crate) fn add_work(&mut self, work: &Work, grid: Option<&Cells>) -> Result<(), ParseError> {
        let in_grid = grid.and_then(|grid| Lists::in_grid(grid, self.board.cell_count()));
        if let Some(lists) = &work.marks {
            let marks = self.read_lists(lists)?;
            self.play(Move::Marks(&marks))
                .map_err(|error| in_key("marks", lists.place(), error))?;
        } else if let Some(marks) = in_grid.and_then(|lists| self.marks_in_grid(&lists)) {
            self.play(Move::Marks(&marks)).map_err(at(Place::START))?;
        }
        // These come before the entries, so that a wrong entry strikes nothing.
        for &(cell, value) in &work.struck {
            if self.game().candidates_at(cell).is_some() {
                self.strike(cell, value).map_err(at(Place::START))?;
            }
        }
        if let Some(cells) = &work.entries {
            let entries = self.read_entries(cells)?;
            self.set_entries(&entries)
                .map_err(|error| in_key("entries", cells.text.place(), error))?;
        }
        Ok(())
    }

    /// The marks of a pencil-mark grid, whose single symbols are givens. `None` if it is none.
    fn marks_in_grid(&self, lists: &Lists) -> Option<Marks<i64>> {
        self.look().alphabet().filter(|alphabet| alphabet.is_single_character())?;
        let marks = self.read_lists(lists).ok()?;
        let sets = marks.iter().filter(|(_, values)| values.len() > 1);
        let sets: Marks<i64> = sets.map(|(cell, values)| (cell, values.to_vec())).collect();
        (!sets.is_empty()).then_some(sets)
    }

    fn read_lists(&self, lists: &Lists) -> Result<Marks<i64>, ParseError> {
        lists.read(self.size(), self.look().alphabet())
    }

    fn read_entries(&self, cells: &Cells) -> Result<Grid<Option<i64>>, ParseError> {
        let (written, mut entries) = (self.board.read_alike(cells)?, self.entries());
        if written.size() != self.size() {
            let (rows, columns) = self.size();
            return Err(in_key("entries", cells.text.place(), format!("{rows}×{columns} needed")));
        }
        written.filled().for_each(|cell| entries.cells_mut()[cell] = written.value(cell));
        Ok(entries)
    }
}

fn in_key(key: &str, place: Place, error: impl std::fmt::Display) -> ParseError {
    ParseError::new(place, format!("in `{key}`, {error}"))
}
