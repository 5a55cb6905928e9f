//! A board in a frame of box-drawing characters.
//!
//! Values and boxes take the `compact` frame. Candidates and the rules of a variant need the
//! `walled` one, and what neither can draw is `listed` in words below.

mod compact;
mod ink;
mod listed;
#[cfg(test)]
mod tests;
mod walled;
mod walls;

pub use ink::{Frame, Screen};
pub use walled::is_variant;

use crate::Emphasis;
use crate::candidates::Part;
use crate::words::{printable, wrapped};

impl Frame<'_> {
    /// Draws the board as well as `screen` allows, with the words that complete it.
    pub fn write(&self, screen: Screen, out: &mut Vec<u8>) {
        let mut lines = Vec::new();
        match self.candidate_grid(screen) {
            Some(grid) => out.extend(format!("Candidates\n{grid}").bytes()),
            None => {
                match is_variant(&self.board.look) {
                    true => out.extend(walled::values(self, screen).bytes()),
                    false => compact::write(self, screen, out),
                }
                lines = listed::candidates(self.board);
            }
        }
        // An answer stands under its puzzle, which has said all this.
        if self.givens.is_none() {
            lines.extend(listed::rules(self.board));
        }
        let width = screen.width.unwrap_or(usize::MAX);
        for line in lines.iter().flat_map(|line| wrapped(&printable(line), width)) {
            out.extend(line.bytes().chain([b'\n']));
        }
    }

    /// The sentences that explain how a step and a player's entries are set apart, if there are any.
    pub fn legend(&self, screen: Screen) -> Option<String> {
        let has_grid = self.candidate_grid(screen).is_some();
        let step = self.board.step.as_ref().map(|_| match has_grid {
            true => self.candidate_legend(screen),
            false => self.cell_legend(screen).to_owned(),
        });
        let has_entries = (0..self.board.cells.cells().len()).any(|cell| self.board.is_entry(cell));
        let entries = has_entries.then(|| "A + marks your entries.".to_owned());
        step.into_iter().chain(entries).reduce(|step, entries| format!("{step} {entries}"))
    }

    fn cell_legend(&self, screen: Screen) -> &'static str {
        let has_evidence = self.board.emphases().values().any(|&mark| mark == Emphasis::Noted);
        match (screen.has_colour, has_evidence) {
            (false, true) => "The hint is about the cells in > <, and those in ( ) show why.",
            (false, false) => "The hint is about the cells in > <.",
            (true, true) => "The hint is about the green cells, and the yellow ones show why.",
            (true, false) => "The hint is about the green cells.",
        }
    }

    fn candidate_legend(&self, screen: Screen) -> String {
        let shown = self.board.shown_candidates();
        let has = |part| shown.values().flat_map(|cell| cell.values()).any(|&one| one == part);
        let [placed, removed, reason] = match screen.has_colour {
            true => ["The green value is placed", "red candidate is removed", "the yellow ones"],
            false => ["The value in > < is placed", "candidate after - is removed", "those in ( )"],
        };
        let outcome = match (has(Part::Placed), has(Part::Removed)) {
            (true, true) => format!("{placed}, a {removed}"),
            (true, false) => placed.to_owned(),
            (false, _) => format!("A {removed}"),
        };
        let has_evidence = self.board.emphases().values().any(|&mark| mark == Emphasis::Noted);
        match has(Part::Reason) || has_evidence {
            true => format!("{outcome}, and {reason} show why."),
            false => format!("{outcome}."),
        }
    }

    /// The board with candidates in its cells, if they are digits and it fits the screen.
    fn candidate_grid(&self, screen: Screen) -> Option<String> {
        let has_candidates =
            self.board.look.alphabet().is_some() && !self.board.candidates.is_empty();
        has_candidates.then(|| walled::candidates(self, screen)).flatten()
    }
}
