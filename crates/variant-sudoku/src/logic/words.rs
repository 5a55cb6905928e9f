//! The phrases that explanations are made of.
//!
//! Every cell and house that a reason names is remembered, so that what is marked on the board
//! matches the text.

use std::cell::RefCell;
use std::collections::BTreeSet;

use grid_core::{Position, Rule, listed};

use super::geometry::Geometry;
use super::notes::Notes;
use crate::digits::{all, digits, lowest};
use crate::layout::Cell;

/// Names things in one position, in the board's own alphabet.
pub(super) struct Words<'a> {
    pub(super) geometry: &'a Geometry<'a>,
    pub(super) notes: &'a Notes,
    cells: RefCell<BTreeSet<Cell>>,
    houses: RefCell<Vec<Rule>>,
}

impl<'a> Words<'a> {
    pub(super) fn new(geometry: &'a Geometry<'a>, notes: &'a Notes) -> Self {
        Self { geometry, notes, cells: RefCell::default(), houses: RefCell::default() }
    }

    /// The cells and the houses named or marked so far.
    pub(super) fn marked(&self) -> (Vec<Cell>, Vec<Rule>) {
        (self.cells.borrow().iter().copied().collect(), self.houses.borrow().clone())
    }

    /// Marks cells on the board without naming them.
    pub(super) fn mark(&self, cells: &[Cell]) {
        self.cells.borrow_mut().extend(cells);
    }

    pub(super) fn position(&self, cell: Cell) -> Position {
        self.geometry.rules.layout.position(cell)
    }

    /// "r1c3".
    pub(super) fn cell(&self, cell: Cell) -> String {
        self.mark(&[cell]);
        self.position(cell).to_string()
    }

    /// "r1c3 and r1c4", with this conjunction.
    pub(super) fn cells(&self, cells: &[Cell], conjunction: &str) -> String {
        listed(cells.iter().map(|&cell| self.cell(cell)), conjunction)
    }

    /// "2, 5 or 7", with this conjunction.
    pub(super) fn digits(&self, mask: u16, conjunction: &str) -> String {
        listed(digits(mask).map(|digit| self.geometry.rules.alphabet.symbol(digit)), conjunction)
    }

    /// The one digit of a mask.
    pub(super) fn digit(&self, mask: u16) -> String {
        self.digits(mask, "")
    }

    /// "2, 5 or 7", or "3 to 8" for a long run.
    fn choice(&self, mask: u16) -> String {
        let (first, count) = (lowest(mask) - 1, mask.count_ones());
        if count < 4 || mask >> first != all(count as usize) {
            return self.digits(mask, "or");
        }
        format!("{} to {}", self.digit(1 << first), self.digit(1 << (first + count - 1)))
    }

    /// "row 3". Where grids overlap, a line is told from its namesake by its first cell.
    pub(super) fn house(&self, house: usize) -> String {
        self.houses(&[house as u16])
    }

    /// "rows 1 to 3", "boxes 1 and 2". Several lines are side by side.
    pub(super) fn houses(&self, houses: &[u16]) -> String {
        let (geometry, rules) = (self.geometry, self.geometry.rules);
        let names: Vec<Rule> =
            houses.iter().map(|&h| geometry.house_names[usize::from(h)]).collect();
        let title = |name: &Rule| match *name {
            Rule::Clue(number) => rules.with_meaning(number - 1, |meaning| meaning.title()),
            name => name.to_string(),
        };
        let link = if names.len() == 2 { "and" } else { "to" };
        let mut text = match names[..] {
            [Rule::Row(first), .., Rule::Row(last)] => format!("rows {first} {link} {last}"),
            [Rule::Column(first), .., Rule::Column(last)] => {
                format!("columns {first} {link} {last}")
            }
            [Rule::Region(_), _, ..] => format!("regions {}", listed(numbers(&names), "and")),
            [Rule::Box(_), _, ..] => format!("boxes {}", listed(numbers(&names), "and")),
            _ => listed(names.iter().map(title), "and"),
        };
        let corners = &rules.layout.corners;
        if corners.len() > 1 && matches!(names[0], Rule::Row(_) | Rule::Column(_)) {
            let corner = corners[usize::from(houses[0]) / (2 * geometry.side)];
            text += &format!(" of the grid at {corner}");
        }
        self.houses.borrow_mut().extend(names.iter().filter(|name| !matches!(name, Rule::Clue(_))));
        text
    }

    /// "r1c3 is 5", "r1c3 is 2 or 5" or "r1c3 is not 9", for all that the cell can take.
    pub(super) fn state(&self, cell: Cell) -> String {
        let mask = self.notes.mask(cell);
        match all(self.geometry.side) & !mask {
            gone if gone.count_ones() <= 2 && gone.count_ones() < mask.count_ones() => {
                format!("{} is not {}", self.cell(cell), self.choice(gone))
            }
            _ => format!("{} is {}", self.cell(cell), self.choice(mask)),
        }
    }

    /// "r1c3 and r1c4 cannot be 5, and r2c1 can only be 1 or 2": each in the shorter way.
    pub(super) fn cannot_be(&self, removals: &[(Cell, u16)]) -> String {
        let mut groups: Vec<((&str, u16), Vec<Cell>)> = Vec::new();
        for &(cell, gone) in removals {
            let left = self.notes.mask(cell) & !gone;
            let says = match left != 0 && left.count_ones() < gone.count_ones() {
                true => ("can only be", left),
                false => ("cannot be", gone),
            };
            match groups.iter_mut().find(|(shared, _)| *shared == says) {
                Some((_, cells)) => cells.push(cell),
                None => groups.push((says, vec![cell])),
            }
        }
        let clause = |((verb, mask), cells): &((&str, u16), Vec<Cell>)| {
            format!("{} {verb} {}", self.cells(cells, "and"), self.choice(*mask))
        };
        let clauses: Vec<String> = groups.iter().map(clause).collect();
        clauses.join(if clauses.len() == 2 { ", and " } else { "; " })
    }
}

/// The numbers of some boxes or regions.
fn numbers(names: &[Rule]) -> impl Iterator<Item = usize> {
    names.iter().filter_map(|name| match *name {
        Rule::Box(number) | Rule::Region(number) => Some(number),
        _ => None,
    })
}
