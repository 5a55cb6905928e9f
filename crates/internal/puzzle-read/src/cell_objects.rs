//! JSON boards that have an object for each cell, such as `{"value": 5, "given": true}`.

use grid_core::ParseError;
use grid_core::text::GridText;

use crate::cells::{Cells, Notation};
use crate::clues::{self, Clue};
use crate::entry::Entry;
use crate::options::{KindInfo, Options, Shape};
use crate::tokens::plain_mark;
use crate::value::{Node, Value};
use crate::{literals, rules};

/// What programs call the value of a cell, the likeliest first.
const VALUE_NAMES: [&str; 8] = ["value", "val", "digit", "number", "num", "given", "v", "n"];

/// Flags that tell a given from a player's entry, and what each is for a given.
const GIVEN_FLAGS: [(&str, bool); 9] = [
    ("given", true),
    ("fixed", true),
    ("clue", true),
    ("readonly", true),
    ("initial", true),
    ("original", true),
    ("locked", true),
    ("prefilled", true),
    ("editable", false),
];

/// Gives `entry` the board in `list`: rows of cells, all cells in one list, or cells that say
/// where they are.
pub(crate) fn read(
    entry: &mut Entry,
    list: &Node,
    kind: KindInfo,
    options: &Options,
) -> Result<(), ParseError> {
    let items = list.list().unwrap_or_default();
    let rows = if items.iter().all(|item| item.list().is_some()) {
        items
    } else {
        std::slice::from_ref(list)
    };
    let cells = || rows.iter().flat_map(|row| row.list().unwrap_or_default());
    let name = value_name(cells(), options).ok_or_else(|| {
        list.error("these objects may be cells; name the key of their value with --field")
    })?;
    for (key, node) in cells().flat_map(fields).filter(|(key, _)| rules::is_rule(key)) {
        if node.value != Value::Null
            && node.value != "false".into()
            && node.list().is_none_or(|list| !list.is_empty())
        {
            return Err(rules::refusal(key, kind, node.place));
        }
    }
    let flag = GIVEN_FLAGS
        .into_iter()
        .find(|(flag, _)| *flag != name && cells().any(|cell| is_set(cell, flag).is_some()));
    let mark = |cell: &Node| {
        let is_given =
            flag.is_none_or(|(flag, given)| is_set(cell, flag).unwrap_or(false) == given);
        let value = field(cell, &[&name]).filter(|_| is_given);
        value.map_or(".".to_owned(), |value| plain_mark(&value.value.to_string()).to_owned())
    };
    let clue = |cell: &Node| {
        let index = |names: &[&str]| field(cell, names)?.value.to_string().parse().ok();
        let (row, column) = (index(&["row", "r", "y"])?, index(&["column", "col", "c", "x"])?);
        let value = Some(mark(cell))
            .filter(|mark| mark != ".")
            .map_or(Some(0), |mark| mark.parse().ok())?;
        Some(Clue { row, column, value, place: cell.place })
    };
    let size = entry.header.size.as_ref().map(|size| size.value).or(options.size);
    if let Some(clues) = cells().map(clue).collect::<Option<Vec<_>>>().filter(|_| rows.len() == 1) {
        let side = Some(clues.len().isqrt())
            .filter(|side| side * side == clues.len() && clues.iter().any(|clue| clue.value == 0));
        return clues::place(entry, &clues, size.or(side.map(|side| (side, side))), kind);
    }
    let mut text = GridText::new();
    for row in rows {
        row.list().unwrap_or_default().iter().for_each(|cell| text.push(&mark(cell), cell.place));
        text.end_row();
    }
    if kind.shape != Shape::SymbolSquare {
        text = literals::fold(&text, size.map(|size| size.1)).unwrap_or(text);
    }
    let has_strings = cells()
        .any(|cell| field(cell, &[&name]).is_some_and(|node| matches!(node.value, Value::Text(_))));
    let notation = if has_strings { Notation::Symbols } else { Notation::Values };
    entry.grid = Some(Cells { notation, ..text.into() });
    Ok(())
}

fn fields(cell: &Node) -> &[(smol_str::SmolStr, Node)] {
    if let Value::Table(fields) = &cell.value { fields } else { &[] }
}

/// The first of `names` that a cell has. Letter case, `_` and a leading `is` do not matter.
fn field<'a>(cell: &'a Node, names: &[&str]) -> Option<&'a Node> {
    let is_named = |key: &str, name: &str| {
        let plain = key.to_lowercase().replace('_', "");
        key.eq_ignore_ascii_case(name) || plain.strip_prefix("is").unwrap_or(&plain) == name
    };
    names
        .iter()
        .find_map(|name| fields(cell).iter().find(|(key, _)| is_named(key, name)))
        .map(|(_, node)| node)
}

fn is_set(cell: &Node, flag: &str) -> Option<bool> {
    field(cell, &[flag])?.value.to_string().parse().ok()
}

/// The key of `--field`, or a usual one, or the only one.
fn value_name<'a>(
    cells: impl Iterator<Item = &'a Node> + Clone,
    options: &Options,
) -> Option<String> {
    let holds_value = |name: &&str| {
        cells.clone().any(|cell| field(cell, &[name]).is_some() && is_set(cell, name).is_none())
    };
    let mut keys = cells.clone().flat_map(fields).map(|(key, _)| &**key);
    let only = keys.next().filter(|first| keys.all(|key| key == *first));
    options
        .field
        .as_deref()
        .into_iter()
        .chain(VALUE_NAMES)
        .chain(only)
        .find(holds_value)
        .map(str::to_owned)
}
