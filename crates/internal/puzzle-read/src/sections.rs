//! Cutting a TOML collection into its puzzles before it is parsed.
//!
//! The parser's tree takes up to a hundred times the size of its text, so it gets one puzzle at a time.

use std::ops::Range;

use grid_core::ParseError;

use crate::source::{Piece, scan_brackets};

/// Where the parts of a file are.
#[derive(Default)]
pub(crate) struct Sections {
    /// What belongs to no one puzzle.
    pub(crate) shared: Vec<Range<usize>>,
    /// Each `[[puzzle]]` with all up to the next, or each item of `puzzle = […]`.
    pub(crate) puzzles: Vec<Range<usize>>,
}

impl Sections {
    /// `None` unless the file is a collection.
    pub(crate) fn of(whole: Piece) -> Result<Option<Self>, ParseError> {
        let (text, mut sections) = (whole.text, Self::default());
        let (mut headers, mut array) = (Vec::new(), None);
        scan_brackets(whole, |span| {
            let before = text[..span.start].trim_end_matches([' ', '\t']);
            let name = text[span.clone()].trim_matches(['[', ']', ' ', '\t']);
            if before.is_empty() || before.ends_with('\n') {
                let table =
                    name.split('.').next().unwrap_or_default().trim().trim_matches(['"', '\'']);
                let is_item = text[span.start..].starts_with("[[") && !name.contains('.');
                headers.push((span.start, table == "puzzle", is_item));
            } else if headers.is_empty() && text[span.start..].starts_with('[') {
                let key = before.strip_suffix('=').and_then(|key| key.rsplit('\n').next());
                array = array.take().or(key.filter(|key| key.trim() == "puzzle").map(|_| span));
            }
        })?;
        if let Some(array) = array {
            let inside = array.start + 1..array.end - 1;
            let items = &mut sections.puzzles;
            scan_brackets(whole.slice(inside.clone()), |item| {
                items.push(inside.start + item.start..inside.start + item.end)
            })?;
            // An item that is no table is left to the parser, which says what is wrong with it.
            let starts = items.iter().map(|item| item.start).chain([inside.end]);
            let ends = [inside.start].into_iter().chain(items.iter().map(|item| item.end));
            let mut lines = ends.zip(starts).flat_map(|(end, start)| text[end..start].lines());
            let is_gap = |line: &str| {
                matches!(line.trim_start_matches([',', ' ', '\t']).chars().next(), None | Some('#'))
            };
            if !lines.all(is_gap) || items.iter().any(|item| !text[item.start..].starts_with('{')) {
                return Ok(None);
            }
        }
        let ends = headers.iter().skip(1).map(|header| header.0).chain([text.len()]);
        let mut taken = 0;
        for (&(start, is_puzzle, is_item), end) in headers.iter().zip(ends) {
            match sections.puzzles.last_mut() {
                _ if is_puzzle && is_item => sections.puzzles.push(start..end),
                Some(puzzle) if is_puzzle && text[puzzle.clone()].starts_with("[[") => {
                    // A shared table may stand between a puzzle and its own tables.
                    sections.shared.push(std::mem::replace(&mut puzzle.end, end)..start);
                }
                _ => {}
            }
        }
        for puzzle in &sections.puzzles {
            sections.shared.push(taken..puzzle.start.max(taken));
            taken = puzzle.end;
        }
        sections.shared.push(taken..text.len());
        sections.shared.retain(|range| !range.is_empty());
        sections.shared.sort_by_key(|range| range.start);
        Ok((!sections.puzzles.is_empty()).then_some(sections))
    }

    /// The text of the shared parts, each where it was. Items of an array become zeros.
    pub(crate) fn shared_text(&self, text: &str) -> String {
        let mut shared = String::new();
        for range in &self.shared {
            let gap = range.start.saturating_sub(shared.len());
            let is_item = gap > 0 && !text[shared.len()..].starts_with("[[");
            shared
                .extend(is_item.then_some('0').into_iter().chain(std::iter::repeat(' ')).take(gap));
            shared += &text[range.start.max(shared.len()).min(range.end)..range.end];
        }
        shared
    }
}
