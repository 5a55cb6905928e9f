//! Lists of clues: a row, a column and a value on each line, under a line or two of sizes.
//!
//! The sizes are a side, or rows and columns, and then perhaps the number of clues. Rows and columns
//! count from 1, or from 0 if one of them is 0.

use std::sync::Arc;

use grid_core::ParseError;
use grid_core::text::{GridText, Place};

use crate::cells::{Cells, Notation};
use crate::entry::{Entries, Entry, Found};
use crate::head::Head;
use crate::options::{KindInfo, Layout, Options, Shape};
use crate::source::{Cursor, check_cells};
use crate::words::{is_aside, words};

/// Without `--layout`, a larger side is more likely a number in a narrow grid.
const MAX_GUESSED_SIDE: i64 = 256;

/// Without `--layout` or a line of sizes, fewer lines than this are not taken for clues.
const MIN_BARE_CLUES: usize = 4;

/// No longer line is a clue, or the title of a list.
const MAX_LINE: usize = 60;

/// The sides that a Sudoku of no stated size may have.
const USUAL_SIDES: [usize; 5] = [4, 6, 9, 16, 25];

/// A value, and its row and column as they are written.
#[derive(Clone, Copy)]
pub(crate) struct Clue {
    pub(crate) row: i64,
    pub(crate) column: i64,
    pub(crate) value: i64,
    pub(crate) place: Place,
}

/// One puzzle of a file.
#[derive(Default)]
struct List {
    /// The numbers above the clues.
    sizes: Vec<i64>,
    size_lines: usize,
    clues: Vec<Clue>,
}

/// What a line of a list is.
enum Line {
    Sizes(Vec<i64>),
    Triple([i64; 3]),
    /// The names of the columns: where the row, the column and the value are.
    Names([usize; 3]),
    /// An empty row of a spreadsheet.
    Gap,
    Other,
}

impl Line {
    fn of(line: &str) -> Self {
        let line = line.split(['#', '%']).next().unwrap_or_default().to_lowercase();
        if words(&line).next().is_none() && line.matches([',', ';']).count() <= 3 {
            return Self::Gap;
        }
        let mut fields = line.trim_end().trim_end_matches([',', ';']).split([',', ';', '\t']);
        if line.matches([',', ';', '\t']).count() > 3 || fields.any(|field| field.trim().is_empty())
        {
            return Self::Other;
        }
        let is_gap = |gap: char| gap.is_whitespace() || ",;:=()[]{}|\"".contains(gap);
        let words: Vec<&str> = line.split(is_gap).filter(|word| !word.is_empty()).take(4).collect();
        let position = |names: &[&str]| words.iter().position(|word| names.contains(word));
        let row = position(&["row", "r", "y", "i"]);
        let column = position(&["column", "col", "c", "x", "j"]);
        if let (Some(row), Some(column), 3) = (row, column, words.len()) {
            return Self::Names([row, column, 3 - row - column]);
        }
        // `r1c2` and `5x8` are two numbers each.
        let numbers =
            words.iter().flat_map(|word| word.trim_start_matches('r').split(['c', 'x', '×']));
        match numbers
            .map(|number| number.trim_end_matches(".0").parse().ok())
            .collect::<Option<Vec<i64>>>()
        {
            Some(numbers) if matches!(numbers.len(), 1 | 2) => Self::Sizes(numbers),
            numbers => {
                numbers.and_then(|all| all.try_into().ok()).map_or(Self::Other, Self::Triple)
            }
        }
    }
}

impl List {
    /// Takes the next line, unless it is no part of this list. `order` is that of the columns.
    fn take(&mut self, line: &str, number: usize, order: &mut [usize; 3]) -> bool {
        match Line::of(line) {
            Line::Gap => {}
            Line::Triple([0, 0, 0] | [-1, -1, -1]) if !self.clues.is_empty() => {}
            Line::Triple(numbers) => {
                let [row, column, value] = order.map(|at| numbers[at]);
                self.clues.push(Clue { row, column, value, place: Place::new(number, 1) });
            }
            _ if !self.clues.is_empty() => return false,
            Line::Sizes(sizes) => {
                self.sizes.extend(sizes);
                self.size_lines += 1;
            }
            Line::Names(named) => *order = named,
            Line::Other => return self.sizes.is_empty() && is_title(line),
        }
        true
    }

    /// The rows and columns that the lines above the clues give, if they give any.
    fn size(&mut self, shape: Shape) -> Result<Option<(usize, usize)>, String> {
        // Rows, columns and a count look like a clue.
        if let [first, rest @ ..] = &self.clues[..]
            && self.sizes.is_empty()
            && first.value == rest.len() as i64
            && (shape == Shape::NumberGrid || first.row == first.column)
            && rest.iter().all(|clue| clue.row <= first.row && clue.column <= first.column)
            && !rest.is_empty()
        {
            self.sizes = vec![first.row, first.column, first.value];
            self.clues.remove(0);
        }
        let (count, (last_row, last_column)) = (self.clues.len() as i64, extent(&self.clues));
        let reach = last_row.max(last_column);
        let is_sudoku_side = |side: i64| USUAL_SIDES.contains(&(side as usize)) && side >= reach;
        let has_symbols = shape == Shape::SymbolSquare;
        let miscount = |stated| Err(format!("{stated} clues are announced, and {count} follow"));
        let (rows, columns) = match self.sizes[..] {
            [] => return Ok(None),
            [only] if has_symbols && only == count && !is_sudoku_side(only) => return Ok(None),
            [side] => (side, side),
            [side, stated] if stated == count && last_column <= side => (side, side),
            [height, width] if has_symbols && height < reach && (height.max(width) <= 8) => {
                (height * width, height * width)
            }
            [rows, columns] if rows == columns => (rows, columns),
            [rows, columns]
                if shape == Shape::NumberGrid && (self.size_lines == 1 || last_column > rows) =>
            {
                (rows, columns)
            }
            [side, stated] if stated == count => (side, side),
            [rows, columns, stated] if stated == count => (rows, columns),
            [_, stated] | [_, _, stated] => return miscount(stated),
            _ => return Err("these are too many sizes for a list of clues".to_owned()),
        };
        // A Sudoku's order is the side of its boxes.
        let is_order =
            has_symbols && (2..=8).contains(&rows) && rows == columns && (rows < 4 || rows < reach);
        let size = if is_order { (rows * rows, rows * rows) } else { (rows, columns) };
        match (usize::try_from(size.0), usize::try_from(size.1)) {
            (Ok(rows @ 1..), Ok(columns @ 1..)) => Ok(Some((rows, columns))),
            _ => Err("a size is a whole number from 1".to_owned()),
        }
    }

    /// Whether the lines make sense as clues, and none as a grid three cells wide.
    fn is_plainly_clues(&self, shape: Shape) -> bool {
        let count = self.clues.len();
        let largest = self.sizes.iter().copied().max();
        let limit = match shape {
            Shape::SymbolSquare => largest.unwrap_or(0).saturating_pow(2).clamp(9, 64),
            _ => largest.unwrap_or(MAX_GUESSED_SIDE),
        };
        let fits = |clue: &Clue| {
            [clue.row, clue.column].iter().all(|index| (0..=limit).contains(index))
                && clue.value > 0
        };
        let is_grid = match self.sizes[..] {
            _ if shape == Shape::SymbolSquare => self.sizes.is_empty() && count < MIN_BARE_CLUES,
            [] if shape == Shape::NumberSquare => count < MIN_BARE_CLUES,
            [] => {
                self.clues.iter().all(|clue| clue.value <= 3 * count as i64)
                    || count < MIN_BARE_CLUES
            }
            // As a full grid, rows and columns from 1 would repeat its numbers.
            [_, ..]
                if count >= 3
                    && self.clues.iter().all(|clue| {
                        (1..=3).contains(&clue.row) && (1..=3).contains(&clue.column)
                    }) =>
            {
                false
            }
            [.., 3] if count == 3 => true,
            [.., rows, 3] | [.., 3, rows] => {
                rows == count as i64
                    && shape == Shape::NumberGrid
                    && self.clues.iter().all(|clue| clue.value <= 3 * rows)
            }
            _ => false,
        };
        let is_small = self.sizes.first().is_none_or(|&side| side <= MAX_GUESSED_SIDE);
        count > 0 && !is_grid && is_small && self.clues.iter().all(fits)
    }

    fn into_entry(mut self, start: Place, options: &Options) -> Found {
        let size =
            self.size(options.kind.shape).map_err(|message| ParseError::new(start, message))?;
        let mut entry = Entry::at(start);
        if options.layout.is_none() {
            entry.add_note(
                "this is read as a list of row, column and value; --layout grid reads a grid",
            );
        }
        place(&mut entry, &self.clues, size.or(options.size), options.kind)?;
        Ok(entry)
    }
}

/// Whether a line has a word, and is not a clue with a word among its numbers.
fn is_title(line: &str) -> bool {
    let numbers = words(line).filter(|word| word.parse::<i64>().is_ok()).count();
    let is_clue = numbers >= 3 || (numbers == 2 && words(line).count() == 3);
    !is_clue && line.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 2)
}

/// The last row and the last column that have a clue, as they are written.
fn extent(clues: &[Clue]) -> (i64, i64) {
    clues.iter().fold((0, 0), |(row, column), clue| (row.max(clue.row), column.max(clue.column)))
}

pub(crate) fn recognises(head: &Head) -> bool {
    let (mut list, mut order, shape) = (List::default(), [0, 1, 2], head.options.kind.shape);
    let mut lines = head.lines().peekable();
    while lines.next_if(|line| line.len() <= MAX_LINE && list.take(line, 1, &mut order)).is_some() {
    }
    if let Some(layout) = head.options.layout {
        return layout == Layout::Clues
            && (!list.clues.is_empty()
                || !list.sizes.is_empty()
                || head.lines().any(|line| matches!(Line::of(line), Line::Names(_))));
    }
    let is_of_next_list = |line: &str| match Line::of(line) {
        Line::Other => is_title(line),
        Line::Sizes(_) => !list.sizes.is_empty(),
        Line::Triple(_) | Line::Names(_) | Line::Gap => true,
    };
    // Three givens in a drawn row, or packed groups such as `003 020 600`, are no clue.
    let is_row = |line: &str| {
        let has_room = shape == Shape::SymbolSquare && list.clues.len() <= 9 && line.contains("  ");
        has_room
            || line.contains('|')
            || words(line).any(|word| word.len() > 2 && word.starts_with('0'))
    };
    list.size_lines <= 2
        && !head.options.marks.has_syntax()
        && list.is_plainly_clues(shape)
        && lines.all(|line| line.len() <= MAX_LINE && is_of_next_list(line))
        && !head.lines().filter(|line| !is_title(line)).any(is_row)
}

pub(crate) fn read(text: Arc<String>, options: &Options) -> Entries {
    let (options, mut at, mut order) = (options.clone(), Cursor::START, [0, 1, 2]);
    Box::new(std::iter::from_fn(move || {
        let (mut list, mut start, mut stray) = (List::default(), None, None);
        while let Some((line, next)) = at.line(&text) {
            if !is_aside(line) {
                start.get_or_insert(Place::new(at.number, 1));
                if !list.take(line, at.number, &mut order) {
                    // Two numbers start the next list, unless they are a clue that lacks one.
                    let is_next = match Line::of(line) {
                        Line::Sizes(sizes) => {
                            !list.sizes.is_empty()
                                && (sizes.len() == 1 || list.sizes.len() > list.size_lines)
                        }
                        Line::Names(_) => true,
                        _ => is_title(line) && !list.clues.is_empty(),
                    };
                    if is_next {
                        break;
                    }
                    stray.get_or_insert(Place::new(at.number, 1));
                }
            }
            at = next;
        }
        match stray {
            Some(place) => {
                Some(Err(ParseError::new(place, "a clue is a row, a column and a value")))
            }
            // A lone 0 ends the input of a programming contest.
            None if list.clues.is_empty() && list.sizes.iter().all(|&size| size <= 0) => None,
            None => Some(list.into_entry(start?, &options)),
        }
    }))
}

/// Takes the grid of an entry for clues, if it is a list of triples in some other format.
pub(crate) fn place_rows(
    entry: &mut Entry,
    kind: KindInfo,
    options: &Options,
) -> Result<(), ParseError> {
    let Some(grid) = entry.grid.as_ref().filter(|grid| !grid.is_placed) else { return Ok(()) };
    let mut clues = Vec::new();
    for marks in grid.text.rows() {
        let place = marks.clone().next().map_or(entry.place, |mark| mark.place());
        let numbers: Option<Vec<i64>> = marks.map(|mark| mark.text().parse().ok()).collect();
        let Some(&[row, column, value]) = numbers.as_deref() else {
            return Err(ParseError::new(place, "a clue is a row, a column and a value"));
        };
        clues.push(Clue { row, column, value, place });
    }
    let size = entry.header.size.as_ref().map(|size| size.value).or(options.size);
    place(entry, &clues, size, kind)
}

/// Gives `entry` the board that has these clues.
pub(crate) fn place(
    entry: &mut Entry,
    clues: &[Clue],
    size: Option<(usize, usize)>,
    kind: KindInfo,
) -> Result<(), ParseError> {
    let first = i64::from(clues.iter().all(|clue| clue.row != 0 && clue.column != 0));
    let (last_row, last_column) = extent(clues);
    let usual = || {
        let largest = clues.iter().map(|clue| clue.value).max().unwrap_or(0);
        let needed = (last_row.max(last_column) - first).saturating_add(1).max(largest);
        let side = USUAL_SIDES.into_iter().find(|&side| side as i64 >= needed)?;
        (kind.shape == Shape::SymbolSquare).then_some((side, side))
    };
    let Some((rows, columns)) = size.or_else(usual) else {
        let message = "this list of row, column and value has no line of sizes; give --size, \
                       and --layout clues or --layout grid";
        return Err(ParseError::new(entry.place, message));
    };
    check_cells(rows.saturating_mul(columns), kind, entry.place)?;
    if first == 1 && last_row < rows as i64 && last_column < columns as i64 && !clues.is_empty() {
        entry.add_note("no clue is in the last row or column, and they are counted from 1");
    }
    let mut placed = Vec::with_capacity(clues.len());
    for clue in clues {
        let index =
            |at: i64, end| usize::try_from(at.saturating_sub(first)).ok().filter(|&at| at < end);
        let Some((row, column)) = index(clue.row, rows).zip(index(clue.column, columns)) else {
            let message =
                format!("this clue is outside the {rows}×{columns} board, counting from {first}");
            return Err(ParseError::new(clue.place, message));
        };
        placed.push((row * columns + column, clue));
    }
    placed.sort_by_key(|&(cell, _)| cell);
    placed.dedup_by_key(|(cell, clue)| (*cell, clue.value));
    if let Some([(_, one), (_, other)]) = placed.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        let message =
            format!("line {} has given this cell the value {}", one.place.line(), one.value);
        return Err(ParseError::new(other.place, message));
    }
    let (mut text, mut placed) = (GridText::new(), placed.into_iter().peekable());
    for cell in 0..rows * columns {
        match placed.next_if(|&(at, _)| at == cell) {
            Some((_, clue)) => text.push(&clue.value.to_string(), clue.place),
            None => text.push(".", entry.place),
        }
        if (cell + 1).is_multiple_of(columns) {
            text.end_row();
        }
    }
    entry.grid = Some(Cells { notation: Notation::Values, is_placed: true, ..text.into() });
    Ok(())
}
