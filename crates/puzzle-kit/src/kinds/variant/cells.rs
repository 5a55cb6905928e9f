//! Cells and lists of cells, in every way that a key may write them.

use grid_core::{ParseError, Position};
use puzzle_read::{Node, Value};

const CELL_FORMS: &str = "a cell is \"r1c2\" or [1, 2]";

/// `"r1c2"` or `[1, 2]`.
#[inline]
pub(super) fn cell(node: &Node) -> Result<Position, ParseError> {
    match &node.value {
        Value::Text(name) => short_name(name).map_or_else(|| named(name.trim(), node), Ok),
        _ => row_and_column(node).ok_or_else(|| node.error(CELL_FORMS)),
    }
}

/// An array of cells, or one string of their names.
pub(super) fn cells(node: &Node) -> Result<Vec<Position>, ParseError> {
    match &node.value {
        Value::Text(names) => words(names).map(|name| named(name, node)).collect(),
        Value::List(items) => {
            let mut cells = Vec::with_capacity(items.len());
            for item in items {
                cells.push(cell(item)?);
            }
            Ok(cells)
        }
        _ => Err(node.error("a list of cells is \"r1c1 r1c2\", or an array of cells")),
    }
}

/// A list of exactly two cells.
pub(super) fn pair(node: &Node) -> Result<[Position; 2], ParseError> {
    match node.list() {
        Some([first, second]) => Ok([cell(first)?, cell(second)?]),
        _ => <[Position; 2]>::try_from(cells(node)?)
            .map_err(|cells| node.error(format!("a pair is 2 cells, not {}", cells.len()))),
    }
}

/// A cell by its name.
pub(super) fn write_cell(at: Position) -> Value {
    at.to_string().into()
}

pub(super) fn write_cells(cells: &[Position]) -> Value {
    Value::list(cells.iter().copied().map(write_cell))
}

/// What stands between spaces and commas.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|gap: char| gap.is_whitespace() || gap == ',').filter(|word| !word.is_empty())
}

/// A little of the user's text, for a message.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", text.chars().take(40).flat_map(char::escape_debug).collect::<String>())
}

fn row_and_column(node: &Node) -> Option<Position> {
    let number = |node: &Node| match node.value {
        Value::Integer(number) => u16::try_from(number).ok().map(usize::from),
        _ => None,
    };
    let [row, column] = node.list()? else { return None };
    Some(Position::new(number(row)?, number(column)?))
}

/// A cell of a 9×9 board, as programs write it.
#[inline]
fn short_name(name: &str) -> Option<Position> {
    let &[b'r', row @ b'0'..=b'9', b'c', column @ b'0'..=b'9'] = name.as_bytes() else {
        return None;
    };
    Some(Position::new(usize::from(row - b'0'), usize::from(column - b'0')))
}

fn named(name: &str, node: &Node) -> Result<Position, ParseError> {
    let number = |digits: &str| digits.parse::<u16>().ok().map(usize::from);
    let parts = name.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    (parts.and_then(|(row, column)| Some(Position::new(number(row)?, number(column)?))))
        .ok_or_else(|| node.error(format!("{} is not a cell; {CELL_FORMS}", quoted(name))))
}
