//! The keys that list clues. A new sort of clue is one row of [`CLUE_KEYS`].

use grid_core::text::Place;
use grid_core::{ParseError, Position};
use puzzle_read::{Node, Value};
use variant_sudoku::{Clue, Line};

use super::cells::{cell, cells, pair, quoted, write_cell, write_cells};

/// A key whose value is a list of one sort of clue.
pub(super) struct ClueKey {
    pub(super) name: &'static str,
    read: Read,
    /// One item of the list, if the clue is of this sort.
    write: fn(&Clue) -> Option<Value>,
}

/// How the value of a key divides into clues.
enum Read {
    /// It is a list of cells, each of them a clue.
    Cell(fn(Position) -> Clue),
    /// It is an array with an item for each clue.
    Item(fn(&Node) -> Result<Clue, ParseError>),
}

/// The row of a clue that is nothing but its cells.
macro_rules! of_cells {
    ($name:literal, $clue:ident, each) => {
        of_cells!($name, $clue, Read::Cell(Clue::$clue), |at: &Position| write_cell(*at))
    };
    ($name:literal, $clue:ident, $read:ident) => {
        of_cells!($name, $clue, Read::Item(|node| $read(node).map(Clue::$clue)), write_cells)
    };
    ($name:literal, $clue:ident, $read:expr, $write:expr) => {
        ClueKey {
            name: $name,
            read: $read,
            write: |clue| if let Clue::$clue(cells) = clue { Some($write(cells)) } else { None },
        }
    };
}

pub(super) const CAGES: &str = "cages";

pub(super) const CLUE_KEYS: &[ClueKey] = &[
    of_cells!("extra_regions", ExtraRegion, cells),
    ClueKey { name: CAGES, read: Read::Item(read_cage), write: write_cage },
    of_cells!("odd", Odd, each),
    of_cells!("even", Even, each),
    of_cells!("greater_than", GreaterThan, pair),
    of_cells!("white_dots", WhiteDot, pair),
    of_cells!("black_dots", BlackDot, pair),
    of_cells!("x_marks", X, pair),
    of_cells!("v_marks", V, pair),
    of_cells!("thermos", Thermo, cells),
    ClueKey { name: "arrows", read: Read::Item(read_arrow), write: write_arrow },
    of_cells!("whispers", Whisper, cells),
    of_cells!("renbans", Renban, cells),
    of_cells!("palindromes", Palindrome, cells),
    of_cells!("region_sum_lines", RegionSumLine, cells),
    ClueKey { name: "sandwiches", read: Read::Item(read_sandwich), write: write_sandwich },
    ClueKey { name: "little_killers", read: Read::Item(read_diagonal), write: write_diagonal },
];

/// Clues, and the place where each is written.
#[derive(Default)]
pub(super) struct Clues {
    pub(super) list: Vec<Clue>,
    pub(super) places: Vec<Place>,
}

impl Clues {
    pub(super) fn push(&mut self, clue: Clue, place: Place) {
        self.list.push(clue);
        self.places.push(place);
    }
}

impl ClueKey {
    /// Adds the clues that this key lists in `node`.
    pub(super) fn read(&self, node: &Node, clues: &mut Clues) -> Result<(), ParseError> {
        let count = node.list().map_or(0, <[Node]>::len);
        clues.list.reserve(count);
        clues.places.reserve(count);
        match (&self.read, node.list()) {
            (Read::Cell(clue), None) => {
                cells(node)?.into_iter().for_each(|at| clues.push(clue(at), node.place));
            }
            (Read::Cell(clue), Some(items)) => {
                for item in items {
                    clues.push(clue(cell(item)?), item.place);
                }
            }
            (Read::Item(read), Some(items)) => {
                for item in items {
                    clues.push(read(item)?, item.place);
                }
            }
            (Read::Item(_), None) => {
                let name = self.name;
                return Err(node.error(format!("`{name}` is an array, with an item for each")));
            }
        }
        Ok(())
    }

    /// The value of this key for a board with these clues, if any is of its sort.
    pub(super) fn write(&self, clues: &[Clue]) -> Option<Value> {
        let items: Vec<Value> = clues.iter().filter_map(self.write).collect();
        (!items.is_empty()).then(|| Value::list(items))
    }
}

/// A whole number that some digits add up to.
pub(super) fn sum(node: &Node) -> Result<u32, ParseError> {
    let sum = match &node.value {
        Value::Integer(number) => u32::try_from(*number).ok(),
        Value::Text(digits) => digits.trim().parse().ok(),
        _ => None,
    };
    sum.ok_or_else(|| node.error(format!("{} is not a sum", quoted(&node.value.to_string()))))
}

/// The two fields of a clue's table. Any other might be a rule, and so is refused.
fn fields<'a>(
    node: &'a Node,
    clue: &str,
    names: [&str; 2],
) -> Result<[Option<&'a Node>; 2], ParseError> {
    let form = || format!("{clue} is a table of `{}` and `{}`", names[0], names[1]);
    let Value::Table(fields) = &node.value else { return Err(node.error(form())) };
    let mut found = [None; 2];
    for (name, value) in fields {
        let Some(index) = names.iter().position(|known| *known == &**name) else {
            return Err(value.error(format!("unknown key {}; {}", quoted(name), form())));
        };
        found[index] = Some(value).filter(|value| value.value != Value::Null);
    }
    Ok(found)
}

/// Like [`fields`], where neither may be left out.
fn both<'a>(node: &'a Node, clue: &str, names: [&str; 2]) -> Result<[&'a Node; 2], ParseError> {
    match fields(node, clue, names)? {
        [Some(first), Some(second)] => Ok([first, second]),
        [first, _] => {
            Err(node.error(format!("{clue} needs its `{}`", names[usize::from(first.is_some())])))
        }
    }
}

fn read_cage(node: &Node) -> Result<Clue, ParseError> {
    let [total, inside] = fields(node, "a cage", ["sum", "cells"])?;
    let inside = inside.ok_or_else(|| node.error("a cage needs its `cells`"))?;
    Ok(Clue::Cage { cells: cells(inside)?, sum: total.map(sum).transpose()? })
}

fn write_cage(clue: &Clue) -> Option<Value> {
    let Clue::Cage { cells, sum } = clue else { return None };
    let sum = sum.map(|sum| ("sum", i64::from(sum).into()));
    Some(Value::table(sum.into_iter().chain([("cells", write_cells(cells))])))
}

fn read_arrow(node: &Node) -> Result<Clue, ParseError> {
    let [circle, along] = both(node, "an arrow", ["circle", "cells"])?;
    let circle = cell(circle).or_else(|error| match cells(circle).as_deref() {
        Ok(&[only]) => Ok(only),
        Ok([_, _, ..]) => Err(circle.error("an arrow's circle of several cells is not supported")),
        _ => Err(error),
    })?;
    Ok(Clue::Arrow { circle, cells: cells(along)? })
}

fn write_arrow(clue: &Clue) -> Option<Value> {
    let Clue::Arrow { circle, cells } = clue else { return None };
    Some(Value::table([("circle", write_cell(*circle)), ("cells", write_cells(cells))]))
}

fn read_sandwich(node: &Node) -> Result<Clue, ParseError> {
    let [line, total] = both(node, "a sandwich", ["line", "sum"])?;
    let name = line.value.to_string().to_ascii_lowercase();
    let number = |letter| name.trim().strip_prefix(letter)?.parse::<u16>().ok().map(usize::from);
    let wrong = || line.error("`line` is a row or a column, such as \"r3\" or \"c7\"");
    let line = number('r').map(Line::Row).or(number('c').map(Line::Column)).ok_or_else(wrong)?;
    Ok(Clue::Sandwich { line, sum: sum(total)? })
}

fn write_sandwich(clue: &Clue) -> Option<Value> {
    let &Clue::Sandwich { line, sum } = clue else { return None };
    let line = match line {
        Line::Row(row) => format!("r{row}"),
        Line::Column(column) => format!("c{column}"),
    };
    Some(Value::table([("line", line.into()), ("sum", i64::from(sum).into())]))
}

fn read_diagonal(node: &Node) -> Result<Clue, ParseError> {
    let [total, along] = both(node, "a little killer", ["sum", "cells"])?;
    Ok(Clue::LittleKiller { cells: cells(along)?, sum: sum(total)? })
}

fn write_diagonal(clue: &Clue) -> Option<Value> {
    let Clue::LittleKiller { cells, sum } = clue else { return None };
    Some(Value::table([("sum", i64::from(*sum).into()), ("cells", write_cells(cells))]))
}
