//! A plain text document as lines with roles, and paragraphs of them.

use std::sync::Arc;

use grid_core::ParseError;
use grid_core::text::GridText;

use crate::options::KindInfo;
use crate::roles::{self, Role};
use crate::source::Cursor;

/// A document, and the kind of puzzle that it is read for.
pub(crate) struct Page {
    pub(crate) text: Arc<String>,
    pub(crate) kind: KindInfo,
}

/// Lines with no title and no empty line among them.
#[derive(Clone, Copy)]
pub(crate) struct Paragraph {
    pub(crate) start: Cursor,
    pub(crate) end: Cursor,
    /// How many of its lines are certainly rows.
    pub(crate) rows: usize,
}

impl Paragraph {
    pub(crate) fn line_count(self) -> usize {
        self.end.number - self.start.number
    }
}

impl Page {
    /// The text of the line at `at`; nothing at the end of the document.
    pub(crate) fn text_at(&self, at: Cursor) -> &str {
        at.line(&self.text).map_or("", |(line, _)| line)
    }

    /// The line at `at`, its role, and the start of the next.
    pub(crate) fn line(&self, at: Cursor) -> Option<(&str, Role, Cursor)> {
        let (line, next) = at.line(&self.text)?;
        let before = || Cursor::START.up_to(at, &self.text).text.lines().next_back();
        let neighbours = || [before().unwrap_or_default(), self.text_at(next)];
        Some((line, roles::role_among(line, neighbours, self.kind.shape), next))
    }

    /// The paragraph at `start`, for as long as `takes` the next line, given what it has so far.
    pub(crate) fn paragraph(
        &self,
        start: Cursor,
        takes: impl Fn(Role, Paragraph) -> bool,
    ) -> Paragraph {
        let mut paragraph = Paragraph { start, end: start, rows: 0 };
        while let Some((_, role, next)) = self.line(paragraph.end)
            && !matches!(role, Role::Empty | Role::Title | Role::Whole)
            && takes(role, paragraph)
        {
            paragraph.rows += usize::from(matches!(role, Role::Row | Role::Sizes));
            paragraph.end = next;
        }
        paragraph
    }

    pub(crate) fn grid(&self, paragraph: Paragraph) -> Result<GridText, ParseError> {
        paragraph.start.up_to(paragraph.end, &self.text).grid(self.kind)
    }
}
