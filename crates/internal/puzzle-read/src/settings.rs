//! Settings as people write them, on the command line and in a TOML file such as a book's plan.

use std::ops::RangeInclusive;
use std::str::FromStr;

use grid_core::{Grade, ParseError, Symmetry};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::source::{Locator, MAX_NESTING, Piece, scan_brackets, too_deep};
use crate::value::{Node, Value};

/// The grades by name.
pub const GRADES: &[(&str, Grade)] = &[
    ("easy", Grade::Easy),
    ("medium", Grade::Medium),
    ("hard", Grade::Hard),
    ("expert", Grade::Expert),
    ("extreme", Grade::Extreme),
];

/// The symmetries by name.
pub const SYMMETRIES: &[(&str, Symmetry)] = &[
    ("none", Symmetry::None),
    ("rotate180", Symmetry::Rotate180),
    ("rotate90", Symmetry::Rotate90),
    ("mirror", Symmetry::Mirror),
    ("flip", Symmetry::Flip),
    ("diagonal", Symmetry::Diagonal),
    ("antidiagonal", Symmetry::AntiDiagonal),
];

/// `9`, or `5x8`.
pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let size = length(text).map(|side| (side, side)).or_else(|| pair(text).ok());
    size.ok_or("give a side such as 9, or rows and columns such as 5x8")
}

/// `2x3`.
pub fn pair(text: &str) -> Result<(usize, usize), &'static str> {
    let halves = text.split_once(['x', 'X', '×', ',']);
    let pair = halves.and_then(|(height, width)| length(height).zip(length(width)));
    pair.ok_or("give a height and a width, such as 2x3")
}

/// `24`, or `22-26`.
pub fn range<T: FromStr + PartialOrd>(text: &str) -> Result<RangeInclusive<T>, &'static str> {
    let (low, high) = text.split_once(['-', '–']).unwrap_or((text, text));
    let ends = low.trim().parse().ok().zip(high.trim().parse().ok());
    let range = ends.map(|(low, high)| low..=high).filter(|it| !it.is_empty());
    range.ok_or("give a number, or the lowest and the highest with a - between them")
}

fn length(text: &str) -> Option<usize> {
    text.trim().parse().ok().filter(|&length| length > 0)
}

/// A whole TOML file as a table. A fraction, a date or a truth value is kept as it was written.
pub fn read_toml(text: &str) -> Result<Node, ParseError> {
    let whole = Piece::at_line(text, 1);
    scan_brackets(whole, |_| {})?;
    let mut locator = Locator::new(whole);
    let table = DeTable::parse(text).map_err(|error| {
        let place = locator.place(error.span().map_or(0, |span| span.start));
        ParseError::new(place, format!("this is not TOML: {}", error.message()))
    })?;
    node(&Spanned::new(0..0, DeValue::Table(table.into_inner())), &mut locator, MAX_NESTING)
}

fn node(value: &Spanned<DeValue>, locator: &mut Locator, depth: usize) -> Result<Node, ParseError> {
    let source = locator.piece(value.span());
    let depth = depth.checked_sub(1).ok_or_else(|| too_deep(source.place))?;
    let mut inner = |value| node(value, locator, depth);
    let value = match value.get_ref() {
        DeValue::String(text) => return Ok(Node::string(text.to_string(), source)),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| source.text.into(), Value::Integer),
        DeValue::Array(items) => Value::List(items.iter().map(inner).collect::<Result<_, _>>()?),
        DeValue::Table(fields) => {
            let fields = fields
                .iter()
                .map(|(name, item)| Ok((name.get_ref().as_ref().into(), inner(item)?)));
            Value::Table(fields.collect::<Result<_, ParseError>>()?)
        }
        _ => source.text.into(),
    };
    Ok(Node::new(value, source.place))
}
