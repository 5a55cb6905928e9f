//! A Sudoku variant from another program's form, put into the keys of a puzzle file.
//!
//! The kind that owns those keys checks them, so a reader only translates.

use grid_core::text::{GridText, Place};
use grid_core::{ParseError, Position};

use crate::cells::{Cells, Notation, Stated};
use crate::entry::{Entry, Found};
use crate::options::{Options, Shape};
use crate::value::{Node, Value};

/// The largest side of any Sudoku, which bounds what a short code can make a reader build.
const MAX_SIDE: usize = 64;

/// A puzzle that is being translated.
pub(crate) struct Draft {
    pub(crate) side: usize,
    /// The height and width of a box.
    pub(crate) boxes: Option<(usize, usize)>,
    /// An id for each cell, if regions replace the boxes.
    pub(crate) regions: Option<Vec<i64>>,
    /// A value for each cell; 0 is a blank.
    pub(crate) givens: Vec<i64>,
    /// Where the part that is being read is written.
    pub(crate) place: Place,
    start: Place,
    lists: Vec<(&'static str, Vec<Node>)>,
    rules: Vec<&'static str>,
    diagonals: Vec<Diagonal>,
    caged: Vec<Position>,
}

/// One of the two long diagonals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Diagonal {
    Falling,
    Rising,
}

impl Draft {
    /// An empty board that is written at `place`.
    pub(crate) fn new(side: usize, place: Place) -> Result<Self, ParseError> {
        if !(1..=MAX_SIDE).contains(&side) {
            let message =
                format!("a Sudoku's side is at most {MAX_SIDE}, and this one's is {side}");
            return Err(ParseError::new(place, message));
        }
        let (lists, rules, diagonals, caged) = Default::default();
        let (givens, start) = (vec![0; side * side], place);
        Ok(Self {
            side,
            boxes: None,
            regions: None,
            givens,
            place,
            start,
            lists,
            rules,
            diagonals,
            caged,
        })
    }

    pub(crate) fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.place, message)
    }

    /// The error for a rule that no key states.
    pub(crate) fn lacks(&self, rule: &str) -> ParseError {
        self.error(format!("the rule {rule} is not supported"))
    }

    /// Adds an item to the list under `key`.
    pub(crate) fn add(&mut self, key: &'static str, item: Value) {
        let item = Node::new(item, self.place);
        match self.lists.iter_mut().find(|(name, _)| *name == key) {
            Some((_, items)) => items.push(item),
            None => self.lists.push((key, vec![item])),
        }
    }

    /// Adds a clue that is nothing but its cells.
    pub(crate) fn add_cells(&mut self, key: &'static str, cells: &[Position]) {
        self.add(key, list(cells));
    }

    pub(crate) fn add_cage(&mut self, sum: Option<i64>, cells: &[Position]) {
        self.caged.extend(cells);
        let sum = sum.map_or(Value::Null, Value::Integer);
        self.add("cages", Value::table([("sum", sum), ("cells", list(cells))]));
    }

    pub(crate) fn add_arrow(&mut self, circle: Position, cells: &[Position]) {
        self.add("arrows", Value::table([("circle", circle.into()), ("cells", list(cells))]));
    }

    /// Adds the sandwich of a line such as `r3`.
    pub(crate) fn add_sandwich(&mut self, sum: i64, line: String) {
        self.add("sandwiches", Value::table([("line", line.into()), ("sum", sum.into())]));
    }

    /// Adds the little killer that starts at `first` and goes on by `step` to the edge.
    pub(crate) fn add_little_killer(&mut self, sum: i64, first: Position, step: (isize, isize)) {
        let cells: Vec<_> = std::iter::successors(Some(first), |&at| self.step(at, step)).collect();
        self.add("little_killers", Value::table([("sum", sum.into()), ("cells", list(&cells))]));
    }

    /// Adds a name to `rules`.
    pub(crate) fn add_rule(&mut self, name: &'static str) {
        self.rules.push(name);
    }

    pub(crate) fn add_diagonal(&mut self, diagonal: Diagonal) {
        if !self.diagonals.contains(&diagonal) {
            self.diagonals.push(diagonal);
        }
    }

    /// The cell so many rows down and columns across, if that is on the board.
    pub(crate) fn step(&self, at: Position, (down, across): (isize, isize)) -> Option<Position> {
        let moved =
            |from: usize, by| from.checked_add_signed(by).filter(|to| (1..=self.side).contains(to));
        Some(Position::new(moved(at.row(), down)?, moved(at.column(), across)?))
    }

    /// The cells that share a side with this one.
    pub(crate) fn neighbours(&self, at: Position) -> Vec<Position> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(|step| self.step(at, step))
            .collect()
    }

    /// The cells of a map that have each id, in the order in which the ids first appear.
    pub(crate) fn groups(&self, ids: &[i64]) -> Vec<(i64, Vec<Position>)> {
        let mut groups: Vec<(i64, Vec<Position>)> = Vec::new();
        for (cell, &id) in ids.iter().enumerate() {
            let at = Position::from_index(cell, self.side);
            match groups.iter_mut().find(|(known, _)| *known == id) {
                Some((_, cells)) => cells.push(at),
                None => groups.push((id, vec![at])),
            }
        }
        groups
    }

    /// A board of values, where 0 is a blank.
    pub(crate) fn cells(&self, values: &[i64]) -> Cells {
        let mut text = GridText::new();
        for row in values.chunks(self.side) {
            row.iter().for_each(|value| text.push(&value.to_string(), self.start));
            text.end_row();
        }
        let boxes = self.boxes.map(|value| Stated { value, place: self.start });
        Cells { notation: Notation::Values, boxes, ..text.into() }
    }

    pub(crate) fn finish(mut self, options: &Options) -> Found {
        let (side, place) = (self.side, self.start);
        self.place = place;
        if options.kind.shape != Shape::SymbolSquare {
            return Err(
                self.error(format!("this holds a Sudoku, and not kind {}", options.kind.name))
            );
        }
        if let [diagonal] = self.diagonals[..] {
            let column = |row| if diagonal == Diagonal::Falling { row } else { side + 1 - row };
            let cells: Vec<_> = (1..=side).map(|row| Position::new(row, column(row))).collect();
            self.add_cells("extra_regions", &cells);
        }
        let mut entry = Entry::of(self.cells(&self.givens));
        let kind = self.kind();
        entry.header.kind = kind.map(|kind| Stated { value: kind.to_owned(), place });
        if self.diagonals.len() == 2 && kind != Some("xsudoku") {
            self.rules.push("diagonals");
        }
        let rules = (!self.rules.is_empty()).then(|| ("rules", Value::list(self.rules)));
        let rows =
            |ids: Vec<i64>| Value::list(ids.chunks(side).map(|row| Value::list(row.to_vec())));
        let regions = self.regions.map(|ids| ("regions", rows(ids)));
        let lists = self.lists.into_iter().map(|(key, items)| (key, Value::List(items)));
        let keys = rules.into_iter().chain(regions).chain(lists);
        entry.header.keys.extend(keys.map(|(key, value)| (key, Node::new(value, place))));
        Ok(entry)
    }

    /// The kind whose name says most about these rules, if that is not plain Sudoku.
    fn kind(&mut self) -> Option<&'static str> {
        let count = self.caged.len();
        self.caged.sort_unstable();
        self.caged.dedup();
        [
            (count == self.givens.len() && count == self.caged.len(), "killer"),
            (self.regions.is_some(), "jigsaw"),
            (self.rules.contains(&"windows"), "windoku"),
            (self.diagonals.len() == 2, "xsudoku"),
        ]
        .into_iter()
        .find_map(|(fits, kind)| fits.then_some(kind))
    }
}

fn list(cells: &[Position]) -> Value {
    Value::list(cells.iter().copied())
}
