//! Maps, which give each cell a letter or a number: of regions, and of cages with their sums.

use std::collections::HashMap;

use grid_core::text::{GridText, Mark, Place};
use grid_core::{Grid, ParseError, Position};
use puzzle_read::{Node, Value};
use variant_sudoku::Clue;

use super::cells::{quoted, words};
use super::clues::{Clues, sum};

/// The ids of a map of regions.
pub(super) fn regions(node: &Node) -> Result<Grid, ParseError> {
    if let Some(grid) = numbered_rows(node) {
        return Ok(grid);
    }
    let mut ids = HashMap::new();
    letters(node)?.to_grid(|mark| {
        let next = ids.len() as u32;
        Ok(*ids.entry(mark.text().to_owned()).or_insert(next))
    })
}

pub(super) fn write_regions(regions: &Grid) -> Value {
    Value::list(regions.rows().map(|row| Value::list(row.iter().map(|&id| i64::from(id)))))
}

/// Where a map has the letter of this cell.
pub(super) fn place_in(node: &Node, at: Position) -> Option<Place> {
    let letters = letters(node).ok()?;
    let mut row = letters.rows().nth(at.row().checked_sub(1)?)?;
    row.nth(at.column().checked_sub(1)?).map(Mark::place)
}

/// Whether `cages` is a map, and not a list of tables.
pub(super) fn is_map(node: &Node) -> bool {
    let first = node.list().map_or(Some(node), <[Node]>::first);
    first.is_some_and(|first| matches!(first.value, Value::Text(_) | Value::List(_)))
}

/// Adds the cages of a map, and returns its rows and columns. A cage is a group of cells with
/// the same letter that share sides, and a blank is in no cage.
pub(super) fn cages(
    map: &Node,
    sums: Option<&Node>,
    clues: &mut Clues,
) -> Result<(usize, usize), ParseError> {
    let forms = "`cages` is a list of `{ sum, cells }`, or a map of letters beside `sums`";
    let (sums, letters) = (sums.ok_or_else(|| map.error(forms))?, letters(map)?);
    let shape: Grid = letters.to_grid(|_| Ok(0))?;
    let cages = groups(&letters.marks().collect::<Vec<_>>(), shape.column_count());
    let sums = match &sums.value {
        Value::Table(_) => sums_by_letter(sums, &cages)?,
        _ => sums_in_order(sums, cages.len())?,
    };
    for (cage, node) in cages.into_iter().zip(sums) {
        let is_absent = node.value == Value::Null || node.value == Value::from("?");
        let sum = if is_absent { None } else { Some(sum(&node)?) };
        clues.push(Clue::Cage { cells: cage.cells, sum }, cage.letter.place());
    }
    Ok((shape.row_count(), shape.column_count()))
}

/// Neighbouring cells with one letter, in reading order.
struct Group<'a> {
    letter: Mark<'a>,
    cells: Vec<Position>,
}

/// The groups of a map, by flood fill, in the reading order of their first cells.
fn groups<'a>(marks: &[Mark<'a>], columns: usize) -> Vec<Group<'a>> {
    let mut is_taken: Vec<bool> = marks.iter().map(|mark| mark.is_blank()).collect();
    let mut groups = Vec::new();
    for (first, &letter) in marks.iter().enumerate() {
        let (mut cells, mut open) = (Vec::new(), vec![first]);
        while let Some(cell) = open.pop() {
            if is_taken.get(cell) != Some(&false) || marks[cell].text() != letter.text() {
                continue;
            }
            is_taken[cell] = true;
            cells.push(Position::from_index(cell, columns));
            open.extend(cell.checked_sub(columns).into_iter().chain([cell + columns]));
            open.extend((cell % columns > 0).then(|| cell - 1));
            open.extend((cell % columns + 1 < columns).then_some(cell + 1));
        }
        cells.sort_unstable();
        groups.extend((!cells.is_empty()).then_some(Group { letter, cells }));
    }
    groups
}

fn sums_by_letter(table: &Node, cages: &[Group]) -> Result<Vec<Node>, ParseError> {
    let mut firsts = HashMap::new();
    let sum_of = |Group { letter, cells }: &Group| {
        let (name, at) = (quoted(letter.text()), cells[0]);
        if let Some(other) = firsts.insert(letter.text().to_owned(), at) {
            let advice = "give each its own letter, or list the sums in reading order";
            return Err(letter.error(format!("{name} is two cages, at {other} and {at}; {advice}")));
        }
        let missing = || letter.error(format!("`sums` has no sum for the cage {name} at {at}"));
        table.get(letter.text()).cloned().ok_or_else(missing)
    };
    let sums = cages.iter().map(sum_of).collect::<Result<_, _>>()?;
    let Value::Table(fields) = &table.value else { return Ok(sums) };
    match fields.iter().find(|(name, _)| !firsts.contains_key(&**name)) {
        Some((name, sum)) => Err(sum.error(format!("the map has no cage {}", quoted(name)))),
        None => Ok(sums),
    }
}

fn sums_in_order(node: &Node, cages: usize) -> Result<Vec<Node>, ParseError> {
    let sums: Vec<Node> = match node.list() {
        Some(items) => items.to_vec(),
        None => words(&node.value.to_string()).map(|sum| Node::new(sum, node.place)).collect(),
    };
    if sums.len() != cages {
        return Err(node.error(format!("the map has {cages} cages, and `sums` has {}", sums.len())));
    }
    Ok(sums)
}

/// Equal rows of small numbers, which is what programs write, read without making text of them.
fn numbered_rows(node: &Node) -> Option<Grid> {
    let rows = node.list()?;
    let columns = rows.first()?.list()?.len();
    let mut ids = Vec::with_capacity(rows.len().min(columns) * columns);
    for row in rows {
        for id in row.list().filter(|row| row.len() == columns)? {
            let Value::Integer(id) = id.value else { return None };
            ids.push(u32::try_from(id).ok()?);
        }
    }
    Grid::from_cells(rows.len(), columns, ids).ok()
}

/// A mark for each cell, whether the rows have spaces between their letters or are one line.
fn letters(node: &Node) -> Result<GridText, ParseError> {
    let text = node.cells()?.text;
    let (rows, marks) = (text.rows().len(), text.marks().len());
    // Letters with no spaces make far fewer marks than a board of so many rows has cells.
    let is_packed = if rows == 1 {
        marks < 16 || marks.isqrt().pow(2) != marks
    } else {
        2 * marks <= rows * rows
    };
    let cells = |mark| -> Vec<Mark> {
        if is_packed { Mark::characters(mark).collect() } else { vec![mark] }
    };
    let mut rows: Vec<Vec<Mark>> = text.rows().map(|row| row.flat_map(cells).collect()).collect();
    if let [line] = &rows[..] {
        rows = line.chunks(line.len().isqrt().max(1)).map(<[Mark]>::to_vec).collect();
    }
    let mut letters = GridText::new();
    for row in rows {
        row.iter().for_each(|mark| letters.push(mark.text(), mark.place()));
        letters.end_row();
    }
    Ok(letters)
}
