//! The value of a header key, which is the same whether it came from TOML, JSON, CSV or a heading.

use std::fmt;
use std::str::FromStr;

use grid_core::text::{GridText, Place};
use grid_core::{ParseError, Position};
use smol_str::SmolStr;

use crate::cells::{Cells, Notation};
use crate::source::Piece;
use crate::{strings, words};

/// A string up to this long, such as `r12c12`, is not worth a copy of its source.
const MAX_WORD: usize = 6;

/// What a key holds. Its meaning is left to the kind that owns the key.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// JSON's `null` inside a list or a table.
    Null,
    /// A whole number.
    Integer(i64),
    /// A string. Any other single value is kept as it was written.
    Text(SmolStr),
    /// An array.
    List(Vec<Node>),
    /// A table or an object.
    Table(Vec<(SmolStr, Node)>),
}

/// A [`Value`], and where it is written. Nodes are equal if their values are.
#[derive(Clone, Debug)]
pub struct Node {
    /// What it holds.
    pub value: Value,
    /// Where it starts.
    pub place: Place,
    /// The source of a string with its quotes, which gives the places of a grid inside it.
    quoted: Option<Box<str>>,
    notation: Notation,
}

impl Node {
    /// A value that is written at `place`.
    pub fn new(value: impl Into<Value>, place: Place) -> Self {
        Self { value: value.into(), place, quoted: None, notation: Notation::Symbols }
    }

    /// The string `text`, which is written as `source`.
    #[inline]
    pub(crate) fn string(text: impl Into<SmolStr>, source: Piece) -> Self {
        let text = text.into();
        let quoted = (text.len() > MAX_WORD).then(|| source.text.into());
        Self { quoted, ..Self::new(Value::Text(text), source.place) }
    }

    /// The same list, in a format whose rows of numbers hold values and not symbols.
    pub(crate) fn of_values(self) -> Self {
        Self { notation: Notation::Values, ..self }
    }

    /// An error that points at this value.
    pub fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.place, message)
    }

    /// The items of a list.
    pub fn list(&self) -> Option<&[Node]> {
        if let Value::List(items) = &self.value { Some(items) } else { None }
    }

    /// What a table holds under `key`.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Value::Table(fields) = &self.value else { return None };
        fields.iter().find(|(name, _)| name == key).map(|(_, node)| node)
    }

    /// The whole numbers of a number, of a list, or of text such as `2x3` or `1 2 3`.
    pub fn integers<T: FromStr>(&self) -> Option<Vec<T>> {
        words::integers(&self.value.to_string())
    }

    /// The board in grid text or in a list of rows, read as the puzzle's own grid is.
    pub fn cells(&self) -> Result<Cells, ParseError> {
        let text = match (&self.value, &self.quoted) {
            (Value::Text(text), Some(source)) => {
                strings::grid(Piece { text: source, place: self.place }, text, None)?
            }
            (Value::Text(text), None) => Piece { text, place: self.place }.grid(None)?,
            (Value::List(rows), _) => return self.rows_as_cells(rows),
            _ => return Err(self.error("a grid is a string or an array of rows")),
        };
        Ok(text.into())
    }

    fn rows_as_cells(&self, rows: &[Node]) -> Result<Cells, ParseError> {
        let (mut text, mut notation) = (GridText::new(), self.notation);
        let is_one_row = rows.iter().all(|row| row.list().is_none() && !row.holds_row());
        for row in if is_one_row { std::slice::from_ref(self) } else { rows } {
            for cell in row.list().unwrap_or(std::slice::from_ref(row)) {
                match &cell.value {
                    Value::Null => text.push(".", cell.place),
                    Value::Integer(number) => text.push(&number.to_string(), cell.place),
                    Value::Text(_) if row.list().is_none() => {
                        notation = Notation::Symbols;
                        let marks = cell.cells()?.text;
                        marks.marks().for_each(|mark| text.push(mark.text(), mark.place()));
                    }
                    Value::Text(mark) => {
                        notation = Notation::Symbols;
                        text.push(mark.trim(), cell.place);
                    }
                    _ => return Err(cell.error("a cell is a number or a string")),
                }
            }
            text.end_row();
        }
        Ok(Cells { notation, ..text.into() })
    }

    /// Whether it is a string that is too long for one cell.
    fn holds_row(&self) -> bool {
        matches!(&self.value, Value::Text(text) if words::holds_row(text))
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Value {
    /// A list of values that are written nowhere yet.
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(|item| Node::new(item, Place::START)).collect())
    }

    /// A table of values that are written nowhere yet.
    pub fn table<'a>(fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let field = |(name, value): (&str, Self)| (name.into(), Node::new(value, Place::START));
        Self::Table(fields.into_iter().map(field).collect())
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// `[row, column]`.
impl From<Position> for Value {
    fn from(cell: Position) -> Self {
        Self::list([cell.row() as i64, cell.column() as i64])
    }
}

/// The value with no quotes: `any`, `15` or `[2, 3]`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = |index: usize| if index == 0 { "" } else { ", " };
        match self {
            Self::Null => f.write_str("null"),
            Self::Integer(number) => number.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{}", gap(index), item.value)?;
                }
                f.write_str("]")
            }
            Self::Table(fields) => {
                f.write_str("{")?;
                for (index, (name, item)) in fields.iter().enumerate() {
                    write!(f, "{}{name} = {}", gap(index), item.value)?;
                }
                f.write_str("}")
            }
        }
    }
}
