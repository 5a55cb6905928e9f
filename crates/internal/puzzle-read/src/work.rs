//! What a file says of a game in progress, and of the candidates that bind a puzzle.

use grid_core::text::{GridText, Mark, Place};
use grid_core::{Alphabet, Marks, ParseError, Position};

use crate::cells::{Cells, Notation, Stated};
use crate::value::{Node, Value};
use crate::words::quote;

/// The characters of the smallest Sudoku.
const MIN_GRID_TEXT: usize = 16;

/// What is written in the cells of a puzzle beside its givens.
#[derive(Clone, Debug, Default)]
pub struct Work {
    /// The player's values, in the form of the grid. They may repeat the givens.
    pub entries: Option<Cells>,
    /// The player's pencil marks.
    pub marks: Option<Lists>,
    /// The values that the puzzle itself allows.
    pub candidates: Option<Lists>,
    /// Values that the player has struck from those that the givens allow.
    pub struck: Vec<(Position, i64)>,
}

/// A list of values for each of some cells. An empty list is the same as none.
#[derive(Clone, Debug)]
pub enum Lists {
    /// Cells with their values, where the k-th symbol is k.
    Values(Stated<Vec<(Position, Vec<i64>)>>),
    /// A pencil-mark grid: the symbols of each cell in a run.
    Text(GridText),
    /// Rows of lists, in which a number is a value and a string is a run of symbols.
    Rows(Node),
}

impl Work {
    /// Whether a player has written or struck anything, as far as the file says.
    pub fn is_played(&self) -> bool {
        self.entries.is_some() || self.marks.is_some() || !self.struck.is_empty()
    }
}

/// Whether a value could be a whole board's worth. Other programs use the names of these keys for
/// scores and counts.
pub(crate) fn could_be_grid(node: &Node) -> bool {
    match &node.value {
        Value::List(items) => items.iter().all(|item| !matches!(item.value, Value::Table(_))),
        Value::Text(text) => text.len() >= MIN_GRID_TEXT,
        _ => false,
    }
}

impl Lists {
    /// The value of the key `name`.
    pub(crate) fn of(name: &str, node: Node) -> Result<Self, ParseError> {
        match node.value {
            Value::List(_) => Ok(Self::Rows(node)),
            Value::Text(_) => Ok(Self::Text(node.cells()?.text)),
            _ => Err(node.error(format!("`{name}` is rows of lists, or a pencil-mark grid"))),
        }
    }

    /// The marks of a grid of so many cells, if it may have sets of marks for its blanks.
    pub fn in_grid(grid: &Cells, cells: usize) -> Option<Self> {
        let may_have_sets = grid.notation == Notation::Symbols
            && grid.text.marks().len() == cells
            && grid.text.marks().any(|mark| mark.text().len() > 1);
        may_have_sets.then(|| Self::Text(grid.text.clone()))
    }

    /// Where it starts.
    pub fn place(&self) -> Place {
        match self {
            Self::Values(values) => values.place,
            Self::Text(text) => text.place(),
            Self::Rows(node) => node.place,
        }
    }

    /// The rows and columns, if it is written in rows.
    pub(crate) fn size(&self) -> Option<(usize, usize)> {
        let size = match self {
            Self::Values(_) => None,
            Self::Text(text) => Some((text.rows().len(), text.rows().next()?.len())),
            Self::Rows(node) => Some((node.list()?.len(), node.list()?.first()?.list()?.len())),
        };
        size.filter(|&(rows, columns)| rows > 1 && columns > 0)
    }

    /// The lists, for a board of this size. With no `alphabet` its cells hold numbers.
    pub fn read(
        &self,
        size: (usize, usize),
        alphabet: Option<&Alphabet>,
    ) -> Result<Marks<i64>, ParseError> {
        let lists: Vec<Vec<i64>> = match self {
            Self::Values(cells) => return Ok(without_empty(cells.value.iter().cloned())),
            Self::Text(text) => {
                let rows = text.rows().map(|row| (row.clone().next().map(Mark::place), row.len()));
                check_rows(rows, size, text.place())?;
                let read = |mark: Mark| run(mark.text(), mark.place(), alphabet);
                text.marks().map(read).collect::<Result<_, _>>()?
            }
            Self::Rows(node) => {
                let cells = cells_of(node, size)?.into_iter();
                cells.map(|cell| list(cell, alphabet)).collect::<Result<_, _>>()?
            }
        };
        let positions = (0..).map(|index| Position::from_index(index, size.1));
        Ok(without_empty(positions.zip(lists)))
    }
}

fn without_empty(cells: impl Iterator<Item = (Position, Vec<i64>)>) -> Marks<i64> {
    cells.filter(|(_, values)| !values.is_empty()).collect()
}

/// The cells in a list of rows, or in one flat list.
fn cells_of(node: &Node, size: (usize, usize)) -> Result<Vec<&Node>, ParseError> {
    let rows = node.list().unwrap_or_default();
    if rows.is_empty() || (size.1 > 1 && rows.len() == size.0 * size.1) {
        return Ok(rows.iter().collect());
    }
    let lengths = rows.iter().map(|row| (Some(row.place), row.list().map_or(0, <[Node]>::len)));
    check_rows(lengths, size, node.place)?;
    Ok(rows.iter().flat_map(|row| row.list().unwrap_or_default()).collect())
}

/// Refuses rows, given by their places and lengths, that are neither the board's nor all in one.
fn check_rows(
    found: impl ExactSizeIterator<Item = (Option<Place>, usize)>,
    (rows, columns): (usize, usize),
    start: Place,
) -> Result<(), ParseError> {
    let needed = match found.len() {
        1 => rows * columns,
        count if count == rows => columns,
        count => return Err(ParseError::new(start, format!("{count} rows, {rows} needed"))),
    };
    let wrong = (1..).zip(found).find(|(_, (_, length))| *length != needed);
    wrong.map_or(Ok(()), |(row, (place, length))| {
        let message = format!("row {row} has {length} cells, {needed} needed");
        Err(ParseError::new(place.unwrap_or(start), message))
    })
}

fn list(cell: &Node, alphabet: Option<&Alphabet>) -> Result<Vec<i64>, ParseError> {
    let mut values = Vec::new();
    for item in cell.list().unwrap_or(std::slice::from_ref(cell)) {
        match &item.value {
            Value::Null => {}
            Value::Integer(value) => values.push(*value),
            Value::Text(text) => values.extend(run(text.trim(), item.place, alphabet)?),
            _ => return Err(item.error("the marks of a cell are a list of whole numbers")),
        }
    }
    Ok(values)
}

/// The values in one cell of a pencil-mark grid. Symbols of several characters stand alone.
fn run(text: &str, place: Place, alphabet: Option<&Alphabet>) -> Result<Vec<i64>, ParseError> {
    let value = |symbol: &str| {
        let value = match alphabet {
            Some(alphabet) => alphabet.value(symbol).map(i64::from),
            None => symbol.parse().ok(),
        };
        let is_blank = symbol.chars().all(|mark| ".-_*0xX{}()".contains(mark));
        let unknown = || ParseError::new(place, format!("{} is not a value", quote(symbol)));
        (value.is_some() || !is_blank).then(|| value.ok_or_else(unknown))
    };
    match alphabet.is_some_and(Alphabet::is_single_character) {
        true if text == "-1" => Ok(Vec::new()),
        true => text.chars().filter_map(|symbol| value(symbol.encode_utf8(&mut [0; 4]))).collect(),
        false => value(text).into_iter().collect(),
    }
}
