//! Boards whose stated alphabet has punctuation in it, such as `+-×÷`.
//!
//! A row of such symbols looks like a ruled line or a comment. So where a text has nothing but
//! symbols and dots, every one of them is a cell.

use std::sync::Arc;

use grid_core::text::{GridText, Place};

use crate::entry::{Entries, Entry, Header};
use crate::head::Head;
use crate::options::Options;
use crate::source::{Cursor, Piece};

/// The symbols that the file or the user states, if there is punctuation among them.
pub(crate) fn symbols(header: &Header, options: &Options) -> Option<String> {
    let key = options.all_keys().iter().find(|key| key.is_alphabet);
    let own = key.and_then(|key| header.get(key.name)).map(|node| node.value.to_string());
    // `0-F` is a range.
    let has_punctuation = |symbols: &String| symbols.len() > 3 && symbols.contains(is_punctuation);
    own.or_else(|| options.symbols.clone()).filter(has_punctuation)
}

/// Typographic dots and dashes count, and full-width forms: grid text reads them as others.
fn is_punctuation(mark: char) -> bool {
    mark.is_ascii_punctuation() && !"[],".contains(mark)
        || matches!(mark, '·' | '•' | '∙' | '⋅' | '□' | '…' | '−' | '‐'..='―' | '！'..='～')
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, '─'..='╿')
}

fn is_literal(text: &str, symbols: &str) -> bool {
    text.chars().all(|mark| mark == '.' || is_gap(mark) || (symbols.contains(mark) && mark != ','))
}

/// A cell for each symbol and dot of a text that has nothing else, if they make a square.
pub(crate) fn grid(piece: Piece, symbols: Option<&str>) -> Option<GridText> {
    symbols.filter(|symbols| is_literal(piece.text, symbols))?;
    let mut grid = GridText::new();
    for (line, number) in piece.text.lines().zip(1..) {
        for (mark, column) in line.chars().zip(1..).filter(|&(mark, _)| !is_gap(mark)) {
            grid.push(mark.encode_utf8(&mut [0; 4]), piece.place_of(Place::new(number, column)));
        }
        grid.end_row();
    }
    let (rows, cells) = (grid.rows().len(), grid.marks().len());
    (cells > 0 && cells.isqrt().pow(2) == cells && (rows == 1 || rows * rows == cells))
        .then_some(grid)
}

/// Whether a file has a whole board of the user's symbols on each line.
pub(crate) fn recognises(head: &Head) -> bool {
    let (symbols, side) = (symbols(&Header::default(), head.options), head.options.side());
    symbols.zip(side).is_some_and(|(symbols, side)| {
        let start = head.bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let first = String::from_utf8_lossy(start);
        first.trim().chars().count() == side.saturating_pow(2) && is_literal(&first, &symbols)
    })
}

pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    let (symbols, kind) = (symbols(&Header::default(), options), options.kind);
    let mut at = Cursor::START;
    Box::new(std::iter::from_fn(move || {
        let (line, next) =
            at.lines(&text).find(|(line, _)| !line.trim().is_empty() && !line.starts_with('#'))?;
        let line = Piece::at_line(line, next.number - 1);
        at = next;
        Some(grid(line, symbols.as_deref()).map_or_else(|| line.grid(kind), Ok).map(Entry::of))
    }))
}
