//! Grids inside the quoted strings of TOML and JSON.

use grid_core::ParseError;
use grid_core::text::{GridText, Place};

use crate::options::KindInfo;
use crate::source::{Locator, Piece};

/// The grid in a TOML or JSON string whose value is `text` and which is written as `source`.
pub(crate) fn grid(
    source: Piece,
    text: &str,
    kind: Option<KindInfo>,
) -> Result<GridText, ParseError> {
    let quotes = if source.text.len() >= 6
        && (source.text.starts_with("\"\"\"") || source.text.starts_with("'''"))
    {
        3
    } else {
        1
    };
    let inside = source.slice(quotes..source.text.len() - quotes);
    if source.text.starts_with('\'') || !inside.text.contains('\\') {
        return inside.grid(kind);
    }
    // Escapes have moved the marks. Nearly all are written as themselves, so find each in turn.
    let (mut locator, mut from) = (Locator::new(inside), 0);
    let grid = Piece::at_line(text, 1).grid(kind).map_err(|error| source.error(error.message()))?;
    let places: Vec<Place> = grid
        .marks()
        .map(|mark| {
            let start = skip_to(inside.text, from, mark.text());
            from = start.map_or(from, |start| start + mark.text().len());
            locator.place(start.unwrap_or(from))
        })
        .collect();
    let mut places = places.into_iter();
    Ok(grid.map_places(|_| places.next().unwrap_or(source.place)))
}

/// Where `mark` is next written, outside any escape and not far from `from`.
fn skip_to(source: &str, from: usize, mark: &str) -> Option<usize> {
    /// More than a ruled line and its indents.
    const MAX_DISTANCE: usize = 1024;
    let bytes = source.as_bytes();
    let is_escaped = |at: usize| at > 0 && bytes[at - 1] == b'\\';
    (from..bytes.len())
        .take(MAX_DISTANCE)
        .find(|&at| bytes[at..].starts_with(mark.as_bytes()) && !is_escaped(at))
}
