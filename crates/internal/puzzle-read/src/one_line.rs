//! A puzzle on one line, with perhaps an id, a rating, a comment or its solution beside it.

use crate::entry::{Entry, Found};
use crate::options::Options;
use crate::options::Shape::SymbolSquare;
use crate::packed::{Packed, find_packed, find_solution};
use crate::source::Piece;
use crate::words::quote;
use crate::{codes, links};

/// Whether a line is another program's code for a puzzle, or a link with one in it.
pub(crate) fn is_code(line: &str) -> bool {
    codes::find(line).is_some() || links::holds_puzzle(line)
}

/// Reads a line that should hold one puzzle.
pub(crate) fn read(line: Piece, options: &Options) -> Found {
    if let Some(code) = codes::find(line.text) {
        return (code.read)(line, options);
    } else if links::is_link(line.text) {
        return links::read(line, options);
    }
    let spaced;
    let line = if line.text.is_ascii() {
        line
    } else {
        spaced = line.text.replace(|gap: char| gap.is_whitespace(), " ");
        Piece { text: &spaced, ..line }
    };
    let mut solution = None;
    let cells =
        match find_packed(line.text.as_bytes()).filter(|_| options.kind.shape == SymbolSquare) {
            Some(Packed::At(field)) => {
                solution = find_solution(line.text, &field).map(|field| line.slice(field));
                line.slice(field)
            }
            Some(Packed::Twice(field)) => {
                return Err(line
                    .slice(field)
                    .error("a second puzzle starts here; give each its own line"));
            }
            None if is_prose(line.text) => {
                return Err(line.error(format!("{} is not a puzzle", quote(line.text.trim()))));
            }
            None if options.kind.shape == SymbolSquare => {
                line.slice(0..line.text.find('#').unwrap_or(line.text.len()))
            }
            None => line,
        };
    let grid = cells.grid(options.kind)?;
    if grid.rows().len() == 0 {
        return Err(line.error("there is no puzzle on this line"));
    }
    let solution = solution.map(|field| field.grid(options.kind)).transpose()?;
    Ok(Entry { solution: solution.map(Into::into), ..Entry::of(grid) })
}

/// Whether a short line is words and nothing else, such as `unsolvable`.
fn is_prose(line: &str) -> bool {
    line.len() < 64
        && !line.contains(|mark: char| mark.is_ascii_digit() || matches!(mark, '.' | '/'))
        && line.contains(char::is_alphabetic)
}
