//! Boards as pictures: an SVG or PNG sheet, or a PDF with the answers at the back.
//!
//! Nothing here knows a kind of puzzle. `figure` turns a [`Diagram`] into the few shapes of a
//! `scene`, and `card` puts words around it. `sheet` arranges cards on one sheet, `booklet` and
//! `book` on pages, and `walk` the steps of a hint on either. `svg`, `pdf` and `png` write the
//! shapes out.

#[cfg(feature = "pdf")]
mod book;
#[cfg(feature = "pdf")]
mod booklet;
mod card;
mod figure;
#[cfg(feature = "fonts")]
mod font;
mod item;
mod metrics;
#[cfg(feature = "pdf")]
mod pages;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "png")]
mod png;
mod role;
mod scene;
#[cfg(feature = "pdf")]
mod section;
mod sheet;
mod svg;
#[cfg(all(test, feature = "pdf"))]
mod tests;
mod text;
mod walk;

#[cfg(feature = "pdf")]
pub use book::{Book, Chapter, Contents, Worksheet};
#[cfg(feature = "fonts")]
pub use font::{Font, FontError};
pub use item::Item;
#[cfg(feature = "pdf")]
pub use pages::PageSetup;

use crate::labels::Labels;
use crate::{Diagram, spoken};
use figure::Figure;
use metrics::ViewerFonts;
use scene::Scene;

/// The most puzzles on a page; beyond it even a 9×9 is too small to read.
pub const MAX_PER_PAGE: usize = 36;

/// The most cells in one picture, which is held in memory whole.
pub const MAX_CELLS: usize = 2_000_000;

/// The space around a bare board, as a part of a cell's side: enough for its heavy border.
const RIM: f32 = 0.08;

/// A finished file, and what its reader should be told about it.
#[derive(Debug)]
pub struct Picture {
    /// The file.
    pub bytes: Vec<u8>,
    /// What could not be drawn as it was given.
    pub warnings: Vec<String>,
}

/// A board with no words around it, for a page that lays cells of its own over it.
#[derive(Clone, Debug)]
pub struct BareBoard {
    /// The SVG document. Each shape has its role as its class.
    pub svg: String,
    /// The width and height of its view box.
    pub size: [f32; 2],
    /// The left and top of the first cell, in the same units.
    pub origin: [f32; 2],
    /// The side of every cell.
    pub cell_side: f32,
    /// Each cell's value as it is written, or nothing.
    pub values: Vec<String>,
    /// Each cell in words.
    pub descriptions: Vec<String>,
    /// The symbols that a cell may hold; none where it holds any number.
    pub symbols: Vec<String>,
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
    /// The sheet would not be legible in the pixels that a PNG is allowed.
    #[error("too much for one PNG; an SVG or a PDF holds more")]
    TooManyPixels,
    /// The glyphs could not be taken from the user's font.
    #[error("the font is damaged, and cannot be embedded")]
    DamagedFont,
}

/// One SVG document of all the puzzles, each with its solution beside it if it has one.
pub fn svg(items: &[Item]) -> Result<Picture, PictureError> {
    check_size(items)?;
    let mut warnings = Vec::new();
    let scene = sheet::arrange(items, &ViewerFonts, &mut warnings);
    Ok(Picture { bytes: svg::write(&scene).into_bytes(), warnings })
}

/// The board alone. Its geometry depends on its size, its look and whether it has coordinates, and
/// so stays the same while a player works on it.
pub fn bare_board(board: &Diagram<'_>) -> BareBoard {
    let (figure, cell_side) = (Figure::new(board, board, &ViewerFonts), sheet::CELL_SIDE);
    let size = figure.extent().map(|cells| ((cells + 2.0 * RIM) * cell_side).ceil());
    let origin = [0, 1].map(|axis| (figure.margins()[axis] + RIM) * cell_side);
    let mut scene = Scene { name: "Board".into(), width: size[0], height: size[1], shapes: vec![] };
    figure.draw(&mut scene, origin, cell_side);

    let labels = Labels::new(board);
    let value = |cell| board.value(cell).map(|value| labels.of_value(value)).unwrap_or_default();
    let symbols = 1..=board.symbol_count().unwrap_or(0) as i64;
    BareBoard {
        svg: svg::write(&scene),
        size,
        origin,
        cell_side,
        values: (0..board.cells.cells().len()).map(value).collect(),
        descriptions: spoken::descriptions(board, &labels),
        symbols: symbols.map(|value| labels.of_value(value)).collect(),
    }
}

/// The sheet of [`svg`] in pixels, with its text in `font` wherever that has the characters.
#[cfg(feature = "png")]
pub fn png(items: &[Item], font: Option<&Font>) -> Result<Picture, PictureError> {
    check_size(items)?;
    let (font, mut warnings) = (font::Typeface::new(font), Vec::new());
    let scene = sheet::arrange(items, &font, &mut warnings);
    Ok(Picture { bytes: png::write(&scene, &font).ok_or(PictureError::TooManyPixels)?, warnings })
}

/// A booklet of numbered puzzles with the solutions at the back.
#[cfg(feature = "pdf")]
pub fn pdf(items: &[Item], setup: PageSetup, font: Option<&Font>) -> Result<Picture, PictureError> {
    check_size(items)?;
    print("Puzzles", setup, font, |pages| booklet::arrange(items, pages))
}

/// A book, or a set of worksheets, as a PDF.
#[cfg(feature = "pdf")]
pub fn book(book: &Book, setup: PageSetup, font: Option<&Font>) -> Result<Picture, PictureError> {
    check_size(book.items())?;
    print(&book.title, setup, font, |pages| book.arrange(pages))
}

#[cfg(feature = "pdf")]
fn print(
    title: &str,
    setup: PageSetup,
    font: Option<&Font>,
    arrange: impl FnOnce(&mut pages::Pages<'_>),
) -> Result<Picture, PictureError> {
    let font = font::Typeface::new(font);
    let mut pages = pages::Pages::new(setup, &font);
    arrange(&mut pages);
    let bytes = pdf::write(title, &pages.scenes, &font).map_err(|_| PictureError::DamagedFont)?;
    // Each worksheet would repeat the warnings of the first.
    let mut seen = std::collections::HashSet::new();
    pages.warnings.retain(|warning| seen.insert(warning.clone()));
    Ok(Picture { bytes, warnings: pages.warnings })
}

fn check_size<'a>(items: impl IntoIterator<Item = &'a Item>) -> Result<(), PictureError> {
    match items.into_iter().map(Item::cell_count).sum() {
        0 => Err(PictureError::Empty),
        1..=MAX_CELLS => Ok(()),
        _ => Err(PictureError::TooLarge),
    }
}
