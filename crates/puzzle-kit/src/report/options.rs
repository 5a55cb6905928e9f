//! The formats, and the settings of an output.

use std::io;

use puzzle_draw::frame::Screen;
use puzzle_draw::picture::{self, PictureError};

#[cfg(any(feature = "pdf", feature = "png"))]
use super::paper::Font;
use super::paper::Paper;

/// How records are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Boards in frames, and sentences for a person.
    Board,
    /// The bare answer, one line a puzzle.
    Line,
    /// One JSON object a line.
    Json,
    /// A puzzle file.
    Toml,
    /// A table with a header.
    Csv,
    /// One picture of all the boards.
    Svg,
    /// A booklet, with the solutions at the back.
    #[cfg(feature = "pdf")]
    Pdf,
    /// The picture of [`Svg`](Self::Svg) in pixels.
    #[cfg(feature = "png")]
    Png,
    /// One aligned row a puzzle, as the command reports a folder.
    Rows,
}

impl Format {
    /// The formats that have a name, with that name. It is also the extension of most.
    pub const NAMED: &[(&str, Self)] = &[
        ("board", Self::Board),
        ("line", Self::Line),
        ("json", Self::Json),
        ("toml", Self::Toml),
        ("csv", Self::Csv),
        ("svg", Self::Svg),
        #[cfg(feature = "pdf")]
        ("pdf", Self::Pdf),
        #[cfg(feature = "png")]
        ("png", Self::Png),
    ];

    /// The format with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|named| named.0 == name).map(|named| named.1)
    }

    /// Whether it is drawn, and so written all at once.
    pub fn is_picture(self) -> bool {
        !matches!(self, Self::Board | Self::Line | Self::Json | Self::Toml | Self::Csv | Self::Rows)
    }

    /// Whether it is a picture with pages, and so with a back for the answers.
    pub(crate) fn has_pages(self) -> bool {
        self.extension() == "pdf"
    }

    /// The usual extension of a file in this format.
    pub fn extension(self) -> &'static str {
        let is_plain_text = matches!(self, Self::Board | Self::Line);
        let named = Self::NAMED.iter().find(|named| named.1 == self && !is_plain_text);
        named.map_or("txt", |named| named.0)
    }

    /// Whether each record starts with an empty line, which the first of an output leaves out.
    pub(crate) fn has_gaps(self) -> bool {
        matches!(self, Self::Board | Self::Toml)
    }
}

/// How an output is to look.
#[derive(Clone, Debug, Default)]
#[must_use]
#[cfg_attr(not(feature = "pdf"), expect(dead_code, reason = "some are for pages"))]
pub struct WriteOptions {
    format: Option<Format>,
    pub(crate) screen: Screen,
    pub(crate) has_styled_notes: bool,
    pub(crate) has_marks: bool,
    pub(crate) paper: Option<Paper>,
    #[cfg(any(feature = "pdf", feature = "png"))]
    font: Option<Font>,
    pub(crate) per_page: Option<usize>,
}

impl WriteOptions {
    /// The most puzzles on a page.
    pub const MAX_PER_PAGE: usize = picture::MAX_PER_PAGE;

    /// Lines for a file of lines, and boards for anything else, with no colour.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes this format, whatever is read.
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Marks cells with ANSI colours instead of brackets.
    pub fn with_colour(mut self) -> Self {
        self.screen.has_colour = true;
        self
    }

    /// Fits boards and sentences to a terminal of this many columns, which also shows the notes.
    pub fn with_terminal(mut self, columns: usize) -> Self {
        self.screen.width = Some(columns);
        self
    }

    /// Gives the diagnostics among the notes ANSI colours.
    pub fn with_styled_notes(self) -> Self {
        Self { has_styled_notes: true, ..self }
    }

    /// Marks every empty cell with the candidates that the rules and its marks leave it.
    pub fn with_marks(self) -> Self {
        Self { has_marks: true, ..self }
    }

    /// Prints a booklet on this paper.
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { paper: Some(paper), ..self }
    }

    /// Sets a PDF or a PNG in this font, wherever it has the characters.
    #[cfg(any(feature = "pdf", feature = "png"))]
    pub fn with_font(self, font: Font) -> Self {
        Self { font: Some(font), ..self }
    }

    #[cfg(any(feature = "pdf", feature = "png"))]
    pub(crate) fn font(&self) -> Option<&picture::Font> {
        self.font.as_ref().map(|font| &font.0)
    }

    /// Puts this many puzzles on a page of a booklet, from 1 to [`Self::MAX_PER_PAGE`].
    pub fn with_per_page(self, puzzles: usize) -> Self {
        Self { per_page: Some(puzzles.clamp(1, Self::MAX_PER_PAGE)), ..self }
    }

    /// The format, if one was chosen.
    pub fn format(&self) -> Option<Format> {
        self.format
    }
}

impl From<Format> for WriteOptions {
    fn from(format: Format) -> Self {
        Self::new().with_format(format)
    }
}

/// Why an output was not finished.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The format is a picture, and no record has a board.
    #[error("{}", PictureError::Empty)]
    NothingToDraw,
    /// The boards have too many cells for one picture, which is held in memory whole.
    #[error("{}", PictureError::TooLarge)]
    TooMuchToDraw,
    /// The boards would not be legible in the pixels that a PNG is allowed.
    #[error("{}", PictureError::TooManyPixels)]
    TooManyPixels,
    /// The glyphs could not be taken from the font that was given.
    #[error("{}", PictureError::DamagedFont)]
    DamagedFont,
}

impl From<PictureError> for WriteError {
    fn from(error: PictureError) -> Self {
        match error {
            PictureError::Empty => Self::NothingToDraw,
            PictureError::TooLarge => Self::TooMuchToDraw,
            PictureError::TooManyPixels => Self::TooManyPixels,
            PictureError::DamagedFont => Self::DamagedFont,
        }
    }
}
