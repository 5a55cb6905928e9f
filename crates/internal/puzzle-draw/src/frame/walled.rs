//! A board whose cells hold text of any width, with walls wherever its look has them.
//!
//! ```text
//! ┏15━━━━━┯7━━┓      ┌──────────────────┐
//! ┃ .   4 │ . ┃      │ [3]  (14)9-5  +2 │
//! ```
//!
//! On the left are cages with their sums. On the right are a given, the candidates of a cell, of
//! which 1 and 4 give a step's reason and 5 is removed, and a player's entry.

use std::fmt::Write;

use anstyle::Style;
use grid_core::{Look, Motif, Position};

use super::ink::{Frame, Ink, Screen};
use super::walls::Walls;
use crate::candidates::{Candidates, Part};
use crate::labels::Labels;
use crate::partition::{Partition, square};
use crate::{Diagram, Emphasis};

/// Text with colours in it, and the columns that it takes.
#[derive(Default)]
struct Text {
    styled: String,
    width: usize,
}

impl Text {
    fn push(&mut self, text: &str, style: Style) {
        let _ = write!(self.styled, "{style}{text}{style:#}");
        self.width += text.chars().count();
    }

    /// Adds a label in its colour, or else in its brackets.
    fn push_marked(&mut self, label: &str, ink: Ink, screen: Screen) {
        match (screen.has_colour, ink.brackets()) {
            (true, _) => self.push(label, ink.style()),
            (false, Some([open, close])) => {
                self.push(&format!("{open}{label}{close}"), Style::new())
            }
            (false, None) => self.push(label, Style::new()),
        }
    }
}

/// Whether a board has rules that the compact frame would hide.
pub fn is_variant(look: &Look) -> bool {
    !(look.decorations().is_empty() && look.outside().is_empty() && look.notes().is_empty())
}

/// The board with its values.
pub(super) fn values(frame: &Frame<'_>, screen: Screen) -> String {
    let (board, labels, marks) = (frame.board, Labels::new(frame.board), frame.board.emphases());
    let shaded = Partition::of(board, Motif::Shading);
    let widest = labels.widest() + usize::from(board.entries.is_some());
    let cell = |cell| {
        let (at, ink) = (Position::from_index(cell, board.size().1), frame.ink(cell, &marks));
        let padding = if shaded.group(square(at)).is_some() { "░" } else { " " };
        let has_brackets = !screen.has_colour && ink.brackets().is_some();
        let label = label(board, &labels, cell);
        let mut text = Text::default();
        text.push(&padding.repeat(widest - label.chars().count()), Style::new());
        if !has_brackets {
            text.push(diagonal_mark(board, at).unwrap_or(padding), Style::new());
        }
        text.push_marked(&label, ink, screen);
        text.push(if has_brackets { "" } else { padding }, Style::new());
        text
    };
    table(frame, (0..board.cells.cells().len()).map(cell).collect(), 0).0
}

/// The board with the candidates of its blank cells; `None` if that is too wide for the screen.
pub(super) fn candidates(frame: &Frame<'_>, screen: Screen) -> Option<String> {
    let (board, labels, marks) = (frame.board, Labels::new(frame.board), frame.board.emphases());
    let shown = board.shown_candidates();
    let cell = |cell| {
        let mut text = Text::default();
        // A cell that the step names has its candidates marked instead.
        let is_marked = board.marks.iter().any(|&(at, _)| board.index(at) == cell);
        let ink = frame.ink(cell, &marks);
        match shown.get(&cell) {
            Some(candidates) if is_marked => {
                text.push_marked(
                    &candidate_text(candidates, &labels, Screen::default()).styled,
                    ink,
                    screen,
                );
            }
            Some(candidates) => text = candidate_text(candidates, &labels, screen),
            None if board.cells.cells()[cell].is_some() => {
                let ink = if ink == Ink::Plain && screen.has_colour { Ink::Given } else { ink };
                text.push_marked(&format!("[{}]", labels.text(cell)), ink, screen);
            }
            None => text.push_marked(&label(board, &labels, cell), ink, screen),
        }
        text
    };
    let (grid, width) = table(frame, (0..board.cells.cells().len()).map(cell).collect(), 1);
    (width <= screen.room()).then_some(grid)
}

/// `14(59)-7`, with commas where a candidate takes more than one character.
fn candidate_text(candidates: &Candidates, labels: &Labels<'_>, screen: Screen) -> Text {
    let separator = if labels.are_symbols() { "" } else { "," };
    let mut parts: Vec<_> = candidates.iter().collect();
    if !screen.has_colour {
        parts.sort_by_key(|&(_, &part)| part == Part::Removed);
    }
    let mut text = Text::default();
    for run in parts.chunk_by(|one, next| one.1 == next.1) {
        let values: Vec<_> = run.iter().map(|&(&value, _)| labels.of_value(value)).collect();
        let values = values.join(separator);
        text.push(if text.width > 0 { separator } else { "" }, Style::new());
        match run[0].1 {
            Part::Plain => text.push(&values, Style::new()),
            Part::Reason => text.push_marked(&values, Ink::Marked(Emphasis::Noted), screen),
            Part::Placed => text.push_marked(&values, Ink::Marked(Emphasis::Target), screen),
            Part::Removed if screen.has_colour => {
                text.push_marked(&values, Ink::Marked(Emphasis::Wrong), screen);
            }
            Part::Removed => text.push(&format!("-{values}"), Style::new()),
        }
    }
    text
}

fn label(board: &Diagram<'_>, labels: &Labels<'_>, cell: usize) -> String {
    let at = Position::from_index(cell, board.size().1);
    match board.look.outside().binary_search(&at) {
        Ok(_) => " ".to_owned(),
        Err(_) if board.is_entry(cell) => format!("+{}", labels.text(cell)),
        Err(_) => labels.text(cell),
    }
}

fn diagonal_mark(board: &Diagram<'_>, at: Position) -> Option<&'static str> {
    let mark = match (at.row() == at.column(), at.row() + at.column() == board.size().1 + 1) {
        (true, true) => "╳",
        (true, false) => "╲",
        (false, true) => "╱",
        (false, false) => return None,
    };
    board.look.has_diagonals().then_some(mark)
}

/// The cells between their walls, with `gap` spaces on each side of a wall and between cells, and
/// the width of it all.
fn table(frame: &Frame<'_>, cells: Vec<Text>, gap: usize) -> (String, usize) {
    let walls = Walls::new(frame.board, is_variant(&frame.board.look));
    let (rows, columns) = frame.board.size();
    let (rows, columns) = (rows as isize, columns as isize);
    let cell = |row, column| &cells[(row * columns + column) as usize];
    let has_wall =
        evenly(columns, |column| (0..rows).any(|row| walls.left_of([row, column]) != ' '));
    let is_ruled =
        evenly(rows, |row| (0..columns).any(|column| walls.above([row, column], 1) != " "));
    let name = |column| if frame.indent() > 0 { format!("c{}", column + 1) } else { String::new() };
    let lead = |column: isize| if has_wall[column as usize] { gap } else { 0 };
    let width = |column| {
        let texts = (0..rows).map(|row| lead(column) + cell(row, column).width + gap);
        let above = (0..rows).map(|row| walls.width_above([row, column]));
        texts.chain(above).fold(lead(column) + name(column).len() + gap, usize::max)
    };
    let widths: Vec<_> = (0..columns).map(width).collect();

    let mut text = String::new();
    let mut line =
        |start: String, wall: &dyn Fn(isize) -> char, inside: &dyn Fn(isize, usize) -> String| {
            let mut line = start;
            for column in 0..=columns {
                line.extend(has_wall[column as usize].then(|| wall(column)));
                line.extend(widths.get(column as usize).map(|&width| inside(column, width)));
            }
            if !line.trim_end().is_empty() {
                text.extend([line.trim_end(), "\n"]);
            }
        };
    let indent = || " ".repeat(frame.indent());
    line(indent(), &|_| ' ', &|column, width| {
        format!("{:width$}", " ".repeat(lead(column)) + &name(column))
    });
    for row in 0..=rows {
        if is_ruled[row as usize] {
            let above = |column, width| walls.above([row, column], width);
            line(indent(), &|column| walls.corner([row, column]), &above);
        }
        if row < rows {
            let padded = |column, width| {
                let (Text { styled, width: taken }, lead) = (cell(row, column), lead(column));
                format!("{}{styled}{}", " ".repeat(lead), " ".repeat(width - lead - taken))
            };
            line(frame.row_name(row as usize + 1), &|column| walls.left_of([row, column]), &padded);
        }
    }
    let wall_count = has_wall.iter().filter(|&&has_wall| has_wall).count();
    (text, frame.indent() + wall_count + widths.iter().sum::<usize>())
}

/// Which of the lines from 0 to `last` are drawn: the used ones if they are evenly spaced, as those
/// of boxes are, and otherwise all, so that the cells stay evenly spaced.
fn evenly(last: isize, is_used: impl Fn(isize) -> bool) -> Vec<bool> {
    let used: Vec<_> = (0..=last).filter(|&line| is_used(line)).collect();
    let is_even = used.windows(3).all(|three| three[1] - three[0] == three[2] - three[1]);
    (0..=last).map(|line| !is_even || used.contains(&line)).collect()
}
