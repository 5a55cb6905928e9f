//! Boards as pictures: an SVG sheet, or a PDF booklet with the answers at the back.
//!
//! Nothing here knows a kind of puzzle. `figure` turns a [`Diagram`] into
//! the few shapes of a `scene`, `card` puts words around it, `sheet` and `booklet` arrange
//! the cards, and `svg` and `pdf` write the shapes out.

#[cfg(feature = "pdf")]
mod booklet;
mod card;
mod figure;
mod font;
#[cfg(feature = "pdf")]
mod pdf;
mod scene;
mod sheet;
mod svg;
#[cfg(all(test, feature = "pdf"))]
mod tests;

use crate::Diagram;

/// The most puzzles on a page; beyond it even a 9×9 is too small to read.
pub const MAX_PER_PAGE: usize = 36;

/// The most cells in one picture, which is held in memory whole.
pub const MAX_CELLS: usize = 2_000_000;

/// One puzzle, and the words that go with it.
#[derive(Clone, Debug)]
pub struct Item {
    /// Its own title.
    pub title: Option<String>,
    /// As people say it: `X-Sudoku`.
    pub kind: &'static str,
    /// How hard it is.
    pub grade: Option<String>,
    /// The task, in one short sentence.
    pub rules: String,
    /// Shown under the board, in place of the rules: `No solution.`
    pub note: Option<String>,
    /// The puzzle.
    pub puzzle: Diagram<'static>,
    /// Its solution, if that is to be shown.
    pub solution: Option<Diagram<'static>>,
    /// A hint or a whole explanation: the board before each step, with that step on it. These are
    /// drawn in place of the puzzle.
    pub steps: Vec<Diagram<'static>>,
}

impl Item {
    /// The cells of its board, once for each step.
    pub fn cell_count(&self) -> usize {
        self.puzzle.cells.cells().len() * self.steps.len().max(1)
    }
}

/// The size of a booklet's pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    /// 210 × 297 mm
    #[default]
    A4,
    /// 8½ × 11 in
    Letter,
}

/// A finished file, and what its reader should be told about it.
#[derive(Debug)]
pub struct Picture {
    /// The file.
    pub bytes: Vec<u8>,
    /// What could not be drawn as it was given.
    pub warnings: Vec<String>,
}

/// Why there is no picture.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    /// There are no items.
    #[error("there is no puzzle to draw")]
    Empty,
    /// The items have more than [`MAX_CELLS`].
    #[error("too much to draw: one picture holds at most {MAX_CELLS} cells")]
    TooLarge,
}

/// One SVG document of all the puzzles, each with its solution beside it if it has one.
pub fn svg(items: &[Item]) -> Result<Picture, PictureError> {
    check_size(items)?;
    let mut warnings = Vec::new();
    let scene = sheet::arrange(items, &mut warnings);
    Ok(Picture { bytes: svg::write(&scene).into_bytes(), warnings })
}

/// A booklet of numbered puzzles with the solutions at the back. Without `per_page`, a page holds
/// as many as leave room to write in the cells.
#[cfg(feature = "pdf")]
pub fn pdf(items: &[Item], paper: Paper, per_page: Option<usize>) -> Result<Picture, PictureError> {
    check_size(items)?;
    let mut warnings = Vec::new();
    let pages = booklet::arrange(items, paper, per_page, &mut warnings);
    Ok(Picture { bytes: pdf::write(&pages), warnings })
}

fn check_size(items: &[Item]) -> Result<(), PictureError> {
    match items.iter().map(Item::cell_count).sum() {
        0 => Err(PictureError::Empty),
        1..=MAX_CELLS => Ok(()),
        _ => Err(PictureError::TooLarge),
    }
}
