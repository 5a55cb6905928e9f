//! The keys that it takes to read a board back, for every format that writes them.

use puzzle_read::Numbers;

use super::value::{Field, Value};
use crate::board::DynPuzzle;

/// Hands `put` each key that `board` needs beside its kind and size, in the order of [`Field`].
pub(super) fn each_key(board: &dyn DynPuzzle, mut put: impl FnMut(Field, Value<'_>)) {
    let header = board.header();
    if let Some(boxes) = header.boxes {
        put(Field::Box, Value::Numbers(&[boxes.value.0 as i64, boxes.value.1 as i64]));
    }
    if let Some(symbols) = header.symbols {
        put(Field::Symbols, Value::Text(&symbols.value.to_string()));
    }
    match header.numbers.map(|numbers| numbers.value) {
        Some(Numbers::Any) => put(Field::Numbers, Value::Text("any")),
        Some(Numbers::List(list)) => put(Field::Numbers, Value::Numbers(&list)),
        None => {}
    }
    if let Some(sum) = header.sum {
        put(Field::Sum, Value::Integer(sum.value));
    }
    if let Some(variant) = header.variant {
        put(Field::Variant, Value::Text(&variant.value));
    }
}
