//! Bad input, explained: `file:line:column`, and the line with a caret under the fault.

use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use grid_core::ParseError;
use grid_core::text::{Place, Setting};
use puzzle_draw::words::{is_control, printable};

/// After this many diagnostics have shown their line, each further one takes a single line.
const MAX_EXCERPTS: usize = 50;

/// The characters shown on each side of the caret.
const EXCERPT_REACH: usize = 200;

/// Counts the diagnostics that have shown their line.
#[derive(Default)]
pub(crate) struct Excerpts(AtomicUsize);

/// Why there is no puzzle where there should be one. Displays with its line and column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    message: String,
    place: Option<Place>,
    /// The line around the fault, and the bytes of it to put the caret under.
    excerpt: Option<(String, Range<usize>)>,
}

impl ReadError {
    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where it is wrong; `None` for a fault of the input as a whole.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// The error as a compiler shows one, after the `name` of its file. It has ANSI colours if
    /// it `is_styled`.
    pub fn diagnostic(&self, name: Option<&str>, is_styled: bool) -> String {
        let title = match (name, self.place) {
            (Some(name), Some(at)) => {
                format!("{name}:{}:{}: {}", at.line(), at.column(), self.message)
            }
            (Some(name), None) => format!("{name}: {}", self.message),
            (None, _) => self.message.clone(),
        };
        let title = Level::ERROR.primary_title(printable(&title));
        let group = match self.excerpt.clone().zip(self.place) {
            Some(((line, caret), place)) => title.element(
                Snippet::source(line)
                    .line_start(place.line())
                    .annotation(AnnotationKind::Primary.span(caret)),
            ),
            None => annotate_snippets::Group::with_title(title),
        };
        let renderer = if is_styled { Renderer::styled() } else { Renderer::plain() };
        renderer.term_width(110).render(&[group])
    }

    /// A fault of an input as a whole.
    pub(crate) fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), place: None, excerpt: None }
    }

    /// A fault at a place. The message gains the flag that would settle it, unless that is the
    /// kind and `kind_is_stated`.
    pub(crate) fn of(error: &ParseError, kind_is_stated: bool) -> Self {
        let advice = match error.setting() {
            Some(Setting::Kind) if !kind_is_stated => {
                "; if it is no Sudoku, give --kind numbrix, hidato or magic-square"
            }
            Some(Setting::Size) => "; for another size, give --size",
            Some(Setting::Box) => "; for other boxes, give --box",
            Some(Setting::Symbols) => {
                "; for another alphabet, give --symbols, and for another blank, --blank"
            }
            _ => "",
        };
        let message = format!("{}{advice}", error.message());
        Self { message, place: Some(error.place()), excerpt: None }
    }

    /// The error with its line of `text`, whose first line has the number beside it.
    pub(crate) fn in_text(self, text: (&str, usize), excerpts: &Excerpts) -> Self {
        let has_room = excerpts.0.fetch_add(1, Ordering::Relaxed) < MAX_EXCERPTS;
        Self { excerpt: has_room.then(|| self.excerpt_of(text)).flatten(), ..self }
    }

    fn excerpt_of(&self, (text, first_line): (&str, usize)) -> Option<(String, Range<usize>)> {
        let place = self.place?;
        let line = text.lines().nth(place.line().checked_sub(first_line)?)?;
        let column = place.column().saturating_sub(1);
        let skipped = column.saturating_sub(EXCERPT_REACH);
        let safe = |c| if is_control(c) && c != '\t' { char::REPLACEMENT_CHARACTER } else { c };
        let line: String = line.chars().skip(skipped).take(2 * EXCERPT_REACH).map(safe).collect();
        let caret = match line.char_indices().nth(column - skipped) {
            Some((start, character)) => start..start + character.len_utf8(),
            None => line.len()..line.len(),
        };
        (!line.trim().is_empty()).then_some((line, caret))
    }
}

impl std::error::Error for ReadError {}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place {
            write!(f, "line {}, column {}: ", place.line(), place.column())?;
        }
        f.write_str(&self.message)
    }
}
