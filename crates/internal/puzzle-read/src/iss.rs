//! The strings of the Interactive Sudoku Solver, such as `.Cage~15~R1C1~R1C2.AntiKnight.~R1C3_5`.
//!
//! Each constraint is a dot, its name, and its arguments after `~`. Givens have no name. Rows and
//! columns from 10 are letters. White space between constraints means nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use grid_core::{ParseError, Position};

use crate::cells::Stated;
use crate::draft::{Diagonal, Draft};
use crate::entry::{Entries, Found};
use crate::head::Head;
use crate::options::Options;
use crate::source::{Locator, Piece};
use crate::words::{integers, is_aside, quote};
use crate::work::Lists;

/// The constraints that have no arguments, and their names in `rules`.
const RULES: [(&str, &str); 7] = [
    ("AntiKnight", "anti-knight"),
    ("AntiKing", "anti-king"),
    ("AntiConsecutive", "non-consecutive"),
    ("Windoku", "windows"),
    ("DisjointSets", "disjoint-groups"),
    ("StrictKropki", "all-dots"),
    ("StrictXV", "all-xv"),
];

/// The constraints whose arguments are the cells of one clue, and their keys.
const LINES: [(&str, &str); 5] = [
    ("Thermo", "thermos"),
    ("Renban", "renbans"),
    ("Palindrome", "palindromes"),
    ("RegionSumLine", "region_sum_lines"),
    ("AllDifferent", "extra_regions"),
];

/// The constraints that hold between each cell and every later one beside it, and their keys.
const PAIRS: [(&str, &str); 5] = [
    ("WhiteDot", "white_dots"),
    ("BlackDot", "black_dots"),
    ("X", "x_marks"),
    ("V", "v_marks"),
    ("GreaterThan", "greater_than"),
];

/// Whether the line starts with a constraint, and is not a row of blanks and letters.
pub(crate) fn is_string(line: &str) -> bool {
    let Some(rest) = line.trim().strip_prefix('.') else { return false };
    let rest = rest.strip_prefix('.').unwrap_or(rest);
    if !rest.starts_with(|first: char| first == '~' || first.is_ascii_uppercase()) {
        return false;
    }
    let name = rest.split(['.', '~']).next().unwrap_or_default();
    rest.contains('~') || name == "NoBoxes" || RULES.iter().any(|rule| rule.0 == name)
}

/// Whether a file is one puzzle over several lines, and not a puzzle on each: some line is
/// indented, or has a single constraint.
pub(crate) fn recognises(head: &Head) -> bool {
    let is_part =
        |line: &str| is_string(line) && (!line.starts_with('.') || line.matches('.').count() == 1);
    head.lines().next().is_some_and(is_string)
        && (head.has_extension("iss") || head.lines().any(is_part))
}

pub(crate) fn read_file(text: Arc<String>, options: &Options) -> Entries {
    Box::new(std::iter::once(read(Piece::at_line(&text, 1), options)))
}

pub(crate) fn read(text: Piece, options: &Options) -> Found {
    let mut locator = Locator::new(text);
    let mut constraints = Vec::new();
    for line in text.text.lines().filter(|line| !is_aside(line)) {
        if !line.trim_start().starts_with('.') {
            return Err(locator.piece_of(line).error("a constraint starts with a dot"));
        }
        let parts = line.split('.').map(str::trim).filter(|part| !part.is_empty());
        constraints.extend(parts.map(|part| locator.piece_of(part)));
    }
    let shape = constraints.iter().find(|constraint| constraint.text.starts_with("Shape~"));
    let side = shape.map_or(Ok(9), |&shape| side(shape))?;
    let has_boxes = constraints.iter().all(|constraint| constraint.text != "NoBoxes");
    let mut reader =
        Reader { draft: Draft::new(side, text.place)?, has_boxes, allowed: BTreeMap::new() };
    for constraint in constraints {
        reader.draft.place = constraint.place;
        let mut arguments = constraint.text.split('~').map(str::trim);
        reader.add(arguments.next().unwrap_or_default(), &arguments.collect::<Vec<_>>())?;
    }
    if !has_boxes && reader.draft.regions.is_none() {
        return Err(text.error("`NoBoxes` is supported only with a `Jigsaw` that fills the grid"));
    }
    reader.finish(text, options)
}

/// The side of a `Shape`, which must be a square with as many digits.
fn side(shape: Piece) -> Result<usize, ParseError> {
    let arguments: Vec<&str> = shape.text.split('~').collect();
    if let Some(&[rows, columns]) = integers::<usize>(arguments[1]).as_deref()
        && rows == columns
        && arguments[2..].iter().all(|digits| digits.trim_start_matches("1-") == rows.to_string())
    {
        return Ok(rows);
    }
    let form = "a grid is square, with as many digits as rows";
    Err(shape.error(format!("{} is not supported: {form}", quote(shape.text))))
}

struct Reader {
    draft: Draft,
    has_boxes: bool,
    /// The digits that `Given`s leave to a cell.
    allowed: BTreeMap<Position, Vec<i64>>,
}

impl Reader {
    fn add(&mut self, name: &str, arguments: &[&str]) -> Result<(), ParseError> {
        let find = |table: &[(&str, &'static str)]| {
            table.iter().find(|row| row.0 == name).map(|row| row.1)
        };
        if let Some(key) = find(&LINES) {
            self.draft.add_cells(key, &self.cells(arguments)?);
        } else if let Some(key) = find(&PAIRS) {
            let cells = self.cells(arguments)?;
            for (index, &first) in cells.iter().enumerate() {
                let later = self
                    .draft
                    .neighbours(first)
                    .into_iter()
                    .filter(|at| cells[index..].contains(at));
                later.for_each(|second| self.draft.add_cells(key, &[first, second]));
            }
        } else if let (Some(rule), []) = (find(&RULES), arguments) {
            self.draft.add_rule(rule);
        } else {
            self.add_other(name, arguments)?;
        }
        Ok(())
    }

    fn add_other(&mut self, name: &str, arguments: &[&str]) -> Result<(), ParseError> {
        match (name, arguments) {
            // A priority only steers that solver's search.
            ("Shape" | "NoBoxes" | "SearchPriority", _) => {}
            ("" | "Given", givens) => givens.iter().try_for_each(|given| self.add_given(given))?,
            ("Diagonal", ["1"]) => self.draft.add_diagonal(Diagonal::Rising),
            ("Diagonal", ["-1"]) => self.draft.add_diagonal(Diagonal::Falling),
            ("Jigsaw", [.., layout]) => self.add_jigsaw(layout)?,
            ("Cage", [sum, cells @ ..]) => {
                let sum = if sum.is_empty() { 0 } else { self.number(sum)? };
                self.draft.add_cage((sum != 0).then_some(sum), &self.cells(cells)?);
            }
            ("Arrow", [circle, cells @ ..]) => {
                self.draft.add_arrow(self.cell(circle)?, &self.cells(cells)?)
            }
            ("Whisper", [gap, ..]) if gap.parse().is_ok_and(|gap: i64| gap != 5) => {
                return Err(self.draft.lacks(&format!("`Whisper` with a difference of {gap}")));
            }
            ("Whisper", ["5", cells @ ..] | cells) => {
                self.draft.add_cells("whispers", &self.cells(cells)?)
            }
            ("Sandwich", [sum, line]) => {
                let (letter, digit) = line.split_at_checked(1).unwrap_or_default();
                let number = usize::from_str_radix(digit, 36).unwrap_or(0);
                self.draft.add_sandwich(self.number(sum)?, format!("{letter}{number}"));
            }
            ("LittleKiller", [sum, first]) => {
                let (first, side) = (self.cell(first)?, self.draft.side);
                // Each edge of the grid has one direction.
                let step = match (first.row(), first.column()) {
                    (_, 1) => (1, 1),
                    (1, _) => (1, -1),
                    (_, column) if column == side => (-1, -1),
                    (row, _) if row == side => (-1, 1),
                    _ => return Err(self.draft.error("a little killer starts at an edge")),
                };
                self.draft.add_little_killer(self.number(sum)?, first, step);
            }
            _ => return Err(self.draft.lacks(&quote(name))),
        }
        Ok(())
    }

    /// `R1C3_5`, or `R1C3_1_3_5` for a choice of digits.
    fn add_given(&mut self, given: &str) -> Result<(), ParseError> {
        let mut parts = given.split('_');
        let at = self.cell(parts.next().unwrap_or_default())?;
        let mut digits: Vec<i64> =
            parts.map(|digit| self.number(digit)).collect::<Result<_, _>>()?;
        digits.retain(|digit| self.allowed.get(&at).is_none_or(|before| before.contains(digit)));
        digits.sort_unstable();
        if digits.first().is_none_or(|&lowest| lowest < 1) {
            return Err(self.draft.error(format!("the givens leave {at} no digit")));
        }
        self.allowed.insert(at, digits);
        Ok(())
    }

    /// Regions replace the boxes only after `NoBoxes`. One piece may be the cells that are left.
    fn add_jigsaw(&mut self, layout: &str) -> Result<(), ParseError> {
        let ids: Vec<i64> = layout.bytes().map(i64::from).collect();
        let (found, needed) = (ids.len(), self.draft.givens.len());
        if found != needed {
            return Err(self
                .draft
                .error(format!("this `Jigsaw` has {found} cells, {needed} needed")));
        }
        if !self.has_boxes && self.draft.regions.is_none() {
            self.draft.regions = Some(ids);
            return Ok(());
        }
        let side = self.draft.side;
        let (whole, rest): (Vec<_>, Vec<_>) =
            self.draft.groups(&ids).into_iter().partition(|(_, cells)| cells.len() == side);
        if rest.len() > 1 {
            return Err(self
                .draft
                .error(format!("the pieces of this `Jigsaw` need {side} cells each")));
        }
        whole.iter().for_each(|(_, cells)| self.draft.add_cells("extra_regions", cells));
        Ok(())
    }

    fn finish(mut self, text: Piece, options: &Options) -> Found {
        let (side, mut candidates) = (self.draft.side, Vec::new());
        let is_every_other =
            |digits: &[i64], first| digits.iter().copied().eq((first..=side as i64).step_by(2));
        for (at, digits) in self.allowed {
            match digits[..] {
                [digit] => self.draft.givens[(at.row() - 1) * side + at.column() - 1] = digit,
                _ if is_every_other(&digits, 1) => self.draft.add("odd", at.into()),
                _ if is_every_other(&digits, 2) => self.draft.add("even", at.into()),
                _ => candidates.push((at, digits)),
            }
        }
        let mut entry = self.draft.finish(options)?;
        let candidates = Stated { value: candidates, place: text.place };
        entry.work.candidates = (!candidates.value.is_empty()).then_some(Lists::Values(candidates));
        Ok(entry)
    }

    fn number(&self, text: &str) -> Result<i64, ParseError> {
        text.parse().map_err(|_| self.draft.error(format!("{} is not a number", quote(text))))
    }

    fn cell(&self, name: &str) -> Result<Position, ParseError> {
        let number = |digit| {
            let number = char::from(digit).to_digit(36)? as usize;
            (1..=self.draft.side).contains(&number).then_some(number)
        };
        let at = match *name.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', column] => number(row).zip(number(column)),
            _ => None,
        };
        at.map(|(row, column)| Position::new(row, column))
            .ok_or_else(|| self.draft.error(format!("{} is not a cell of this grid", quote(name))))
    }

    fn cells(&self, names: &[&str]) -> Result<Vec<Position>, ParseError> {
        names.iter().map(|name| self.cell(name)).collect()
    }
}
